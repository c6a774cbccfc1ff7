"""Between jumps: time, care, fuel, the referee's word, and notes."""

from typing import Annotated

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.options import ABOARD, ROLLING
from gmtravel.api.session import Session
from gmtravel.common.errors import BadInput, Barred, located
from gmtravel.common.options import Argument, Option, Time
from gmtravel.common.records import AnyCase, Positive
from gmtravel.travel import fuel
from gmtravel.travel.context import Act, Halts

HELP_PANEL = "Between jumps"


@command("advance 1d3h", *ABOARD, *ROLLING, "halt", kind="plays", gives=results.Waited)
def advance(
    session: Session,
    time: Annotated[
        Time | None, Argument("Such as 3h or 2d10h.", "TIME", repeat=True, joined=" ")
    ] = None,
    until: Annotated[str, Option("Instead, up to this date.", "DATE")] = "",
) -> Act:
    """Let time pass. Conditions wear off, and any roll that falls due is made.

    In mid-leg the voyage is flown for that long. At a stop the ship waits.
    """
    calendar, now = session.calendar, session.ship.clock
    if (time is None) != bool(until):
        raise BadInput("Say how long, such as 3d; or else give --until DATE.")
    with located("--until" if until else "TIME"):
        hours = (
            calendar.clock_at(until) - now
            if time is None
            else calendar.hours_in(time, now, session.roll_time)
        )
        if until and hours <= 0:
            raise BadInput(f"it is {calendar.date(now)} already.")
    halts = Halts(after_hours=hours, scenes=session.common.halt, waits=True)
    return Act((), session.ctx.ship, halts=halts)


@command("treat Mara drugs", *ABOARD, *ROLLING, "override", kind="plays")
def treat(
    session: Session,
    who: Annotated[str, Argument("The patient.", "WHO")],
    how: Annotated[
        str, Argument("The care; else the first that helps.", "HOW", repeat=True, joined=" ")
    ] = "",
) -> Act:
    """Care for someone who is ill."""
    person = session.ship.person(who)
    if person.dead:
        raise Barred(f"{person.name} is dead. `set` can overrule that.")
    return session.drive.care.treat(session.ctx, person, how, session.rolls)


@command("refuel", *ABOARD, *ROLLING, "override", kind="plays")
def refuel(
    session: Session,
    amount: Annotated[Positive | None, Argument("How much; else all that fits.", "AMOUNT")] = None,
    source: Annotated[
        fuel.Source,
        AnyCase,
        Option("refined, unrefined, gas-giant or water.", "SOURCE", flag="--from"),
    ] = "any",
) -> Act:
    """Take on the best fuel that is there, in the time that it takes."""
    return fuel.refuel(session.drive, session.ctx, amount, source, session.rolls)


@command("set place Cassidine", *ABOARD, *ROLLING, kind="plays")
def set_(
    session: Session,
    what: Annotated[str, Argument("place, date, fuel, lost, ship, a setting or a person.", "WHAT")],
    value: Annotated[str, Argument("Its new value.", "VALUE", repeat=True, joined=" ")],
) -> Act:
    """Change anything that play changes, by your word.

    `set Mara fever`, `set Mara no fever`, `set Mara well` and `set Mara dead` change a person.
    `set ship holed` and `set ship no holed` change the ship. `ship show` lists the settings, and
    `crew edit` changes scores and skills.
    """
    from gmtravel.travel.set_value import set_value

    return set_value(session.drive, session.ctx, what, value, session.rolls)
