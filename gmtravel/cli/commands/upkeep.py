"""Between jumps: time, care, fuel, the referee's word, and notes."""

from typing import Annotated

from gmtravel.cli.command import ABOARD, ROLLING, command
from gmtravel.cli.desk import Desk
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.options import Argument, Option
from gmtravel.common.records import Positive
from gmtravel.common.report import Line, Report
from gmtravel.travel import upkeep
from gmtravel.travel.context import Act

Words = tuple[str, ...]


@command("advance 1d3h", *ABOARD, *ROLLING, kind="plays")
def advance(
    desk: Desk, time: Annotated[Words, Argument("Such as 3h or 2d10h.", "TIME", repeat=True)]
) -> Act:
    """Let time pass. Conditions wear off, and any roll that falls due is made."""
    return upkeep.advance(desk.drive, desk.ctx, desk.calendar.hours_in(" ".join(time)), desk.rolls)


@command("treat Mara drugs", *ABOARD, *ROLLING, "override", kind="plays")
def treat(
    desk: Desk,
    who: Annotated[str, Argument("The patient.", "WHO")],
    how: Annotated[
        Words, Argument("The care; leave it out to see what helps.", "HOW", repeat=True)
    ] = (),
) -> Act:
    """Care for someone who is ill."""
    person = desk.ship.person(who)
    if person.dead:
        raise Barred(f"{person.name} is dead. `set` can overrule that.")
    return desk.drive.treat(desk.ctx, person, " ".join(how), desk.rolls)


@command("refuel", *ABOARD, "override", kind="plays")
def refuel(
    desk: Desk,
    amount: Annotated[Positive | None, Argument("How much; else all that fits.", "AMOUNT")] = None,
) -> Act:
    """Take on fuel."""
    return upkeep.refuel(desk.drive, desk.ctx, amount)


@command("set place Cassidine", *ABOARD, *ROLLING, kind="plays")
def set_(
    desk: Desk,
    what: Annotated[str, Argument("place, date, fuel, lost, ship, a setting or a person.", "WHAT")],
    value: Annotated[Words, Argument("Its new value.", "VALUE", repeat=True)],
) -> Act:
    """Change anything that play changes, by your word.

    `set Mara fever`, `set Mara no fever`, `set Mara well` and `set Mara dead` change a person.
    `set ship holed` and `set ship no holed` change the ship. `ship show` lists the settings, and
    `crew edit` changes scores and skills.
    """
    from gmtravel.travel.fiat import decree

    return decree(desk.drive, desk.ctx, what, " ".join(value), desk.rolls)


@command('note "The customs officer takes a bribe."', "ship", kind="plays")
def note(
    desk: Desk,
    text: Annotated[Words, Argument("What to write.", "TEXT", repeat=True)],
    secret: Annotated[bool, Option("Keep it out of the players' log.")] = False,
) -> Act:
    """Write a line in the log."""
    if not (said := " ".join(text).strip()):
        raise BadInput("The note is empty.")
    report = Report([Line(said)], {"text": said, "secret": secret})
    return Act(
        report,
        desk.ship,
        secret=secret,
        advice=[Line("Noted in secret." if secret else "Noted.", "quiet")],
    )
