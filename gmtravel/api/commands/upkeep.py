"""Between jumps: passing time, treatment, fuel and `set`."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.options import ABOARD, ROLLING, RULING
from gmtravel.api.session import Session
from gmtravel.api.triggers import as_an_arrival
from gmtravel.campaign.conditions import known_conditions
from gmtravel.campaign.people import Person
from gmtravel.common.errors import BadInput, Barred, Refusal, located
from gmtravel.common.money import Money
from gmtravel.common.options import Argument, Option, Time
from gmtravel.common.records import AnyCase, Positive
from gmtravel.common.wording import typed
from gmtravel.travel import fuel
from gmtravel.travel.context import Act, Halts

HELP_PANEL = "Between jumps"


@command("advance 1d3h", *ABOARD, *ROLLING, "halt", kind="plays", gives=results.Waited)
def advance(
    session: Session,
    time: Annotated[
        Time | None, Argument("How long, such as 3h or 2d10h.", "TIME", repeat=True, joined=" ")
    ] = None,
    until: Annotated[str, Option("Let time pass until this date.", "DATE")] = "",
) -> Act:
    """Let time pass.

    Conditions wear off, and any roll that is due is made. During a leg, the ship keeps flying.
    At a stop, the ship waits.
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
        str,
        Argument("The treatment. Default: the first that helps.", "HOW", repeat=True, joined=" "),
    ] = "",
) -> Act:
    """Treat someone who is ill.

    If you name a group, one member who can be helped is treated. Anyone in danger comes first.
    """
    person, *others = session.ship.people(who)
    if others:
        return _treat_one_of(session, [person, *others], how)
    if person.dead:
        raise Barred(
            f"{person.name} is dead. `{typed('set', person.name, 'alive')}` would undo that."
        )
    return session.drive.care.treat(session.ctx, person, how, session.rolls)


def _treat_one_of(session: Session, group: Sequence[Person], how: str) -> Act:
    def faces_no_roll(person: Person) -> bool:
        return not any(each.peril for each in known_conditions(person.conditions, session.players))

    cases: dict[frozenset[str], Person] = {}  # the first person with each set of conditions
    for person in sorted(group, key=faces_no_roll):
        if known := known_conditions(person.conditions, session.players):
            cases.setdefault(frozenset(each.name for each in known), person)
    if not cases:
        raise Barred(f"Nobody in {group[0].group} is ill.")
    reasons: list[str] = []
    act = None
    for person in cases.values():
        try:
            if (act := session.drive.care.treat(session.ctx, person, how, session.rolls)).ship:
                break
        except Refusal as refusal:
            reasons += refusal.reasons
    if act:  # it may only say that the treatment is not needed
        return act
    raise Barred(f"No treatment would help anyone in {group[0].group}.", *reasons[:3])


@command("refuel", *ABOARD, *ROLLING, "override", kind="plays")
def refuel(
    session: Session,
    amount: Annotated[
        Positive | None, Argument("How much fuel. Default: fill the tank.", "AMOUNT")
    ] = None,
    source: Annotated[
        fuel.Source,
        AnyCase,
        Option("refined, unrefined, gas-giant or water.", "SOURCE", flag="--from"),
    ] = "any",
    skim: Annotated[bool, Option("Take free fuel from a gas giant or water.")] = False,
    price: Annotated[
        Annotated[Money, Field(ge=0)] | None, Option("Pay this for each ton or unit.", "AMOUNT")
    ] = None,
) -> Act:
    """Fill the tank with the best fuel available here."""
    if skim and source != "any":
        raise BadInput("--skim and --from both choose the fuel, so give only one of them.")
    source = "wilderness" if skim else source
    return fuel.refuel(session.drive, session.ctx, amount, source, price, session.rolls)


@command("service", *ABOARD, *ROLLING, *RULING, kind="plays", gives=results.Waited)
def service(session: Session) -> Act:
    """Do the drive's routine upkeep, such as an overhaul.

    The time passes, and any cost is paid. To have this done whenever it is due, add --maintain to
    a voyage.
    """
    from gmtravel.travel import maintenance

    return maintenance.service(session.drive, session.ctx, session.rolls)


@command("set place Cassidine", *ABOARD, *ROLLING, kind="plays")
def set_(
    session: Session,
    what: Annotated[
        str,
        Argument("place, date, fuel, tank, funds, supplies, price, a setting or a person.", "WHAT"),
    ],
    value: Annotated[str, Argument("Its new value.", "VALUE", repeat=True, joined=" ")],
) -> Act:
    """Set the ship's place, date or fuel, or someone's health.

    For a person: `set Mara fever`, `set Mara no fever`, `set Mara well` or `set Mara dead`.
    `set Mara STA 28` records a wound and keeps the maximum, which `crew edit` changes.

    For the ship: `set tank 40`, `set ship holed` or `set ship no holed`. `ship show` lists the
    other settings.
    """
    from gmtravel.travel.set_value import set_value

    act = set_value(session.drive, session.ctx, what, value, session.rolls)
    return as_an_arrival(session, act) if "place" in act.stated else act
