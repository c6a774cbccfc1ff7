"""What time does to a ship and its crew: illness begins, threatens and wears off."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence

from gmtravel.campaign.conditions import Condition, lasting
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import Crew, Person
from gmtravel.campaign.ship import S, Ship
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.context import Act, Context, Halts, Happened
from gmtravel.travel.drive import Drive
from gmtravel.travel.events import FellIll, Recovered

Ailment = tuple[Person | None, Condition]


def later(ship: Ship[S], hours: float, aboard: float) -> Ship[S]:
    """Move a ship's clock on. `aboard` is the share of the time that its crew live through."""
    unlived = round(ship.unlived + hours * (1 - aboard), 9)
    return ship._replace(clock=round(ship.clock + hours, 9), unlived=unlived)


def recovered(ship: Ship[S]) -> tuple[Ship[S], list[Ailment]]:
    """Give the ship without the conditions that have run their course, and list those."""
    if passed := [(person, each) for person, each in ship.ailments() if each.over(ship.now)]:
        crew = Crew(person.recovered(ship.now) for person in ship.crew)
        ship = ship._replace(crew=crew, conditions=lasting(ship.conditions, ship.now))
    return ship, passed


def recoveries(passed: Iterable[Ailment]) -> Iterator[Recovered]:
    who: dict[tuple[str, bool, str], dict[str, None]] = {}
    for person, each in passed:
        name = person.name if person else ""
        who.setdefault((each.name, each.secret, ""), {})[name] = None
        if each.parting:
            who.setdefault((each.name, True, each.parting), {})[name] = None
    for (name, secret, parting), people in who.items():
        yield Recovered(
            condition=name,
            people=tuple(people),
            parting=parting,
            audience="referee" if secret else "all",
        )


def perils_due(ship: Ship[S]) -> Iterator[tuple[Person, Condition]]:
    for person in ship.crew:
        for each in person.conditions:
            if each.peril and each.bites <= ship.now + 1e-6:
                yield person, each


def face_perils(drive: Drive[S], ship: Ship[S], rolls: Rolls, groups_only: bool) -> Happened[S]:
    """Make each roll that a condition has brought due, such as a death roll."""
    changed: dict[str, Person] = {}
    events = []
    for person, peril in perils_due(ship):
        person = changed.get(person.name, person)
        if not person.dead and (person.group or not groups_only):
            paid = tuple(c._replace(peril="") if c is peril else c for c in person.conditions)
            person, event = drive.care.fall_due(person._replace(conditions=paid), peril, rolls)
            changed[person.name] = person
            events.append(event.with_fields({"at": ship.clock}))
    return ship.with_people(*changed.values()) if changed else ship, events


def sickened(ship: Ship[S], sick: Iterable[FellIll]) -> Ship[S]:
    """Give people their new conditions. A repeated condition replaces the old, unless it stacks."""
    gained: dict[str, list[Condition]] = {}
    for each in sick:
        gained.setdefault(each.person, []).extend(each.conditions)
    crew = []
    for person in ship.crew if gained else ():
        if new := gained.get(person.name):
            new = [_added_up(person, each, ship.now) if each.points else each for each in new]
            renewed = {each.name for each in new if each.begun(ship.now) and not each.stacks}
            kept = [c for c in person.conditions if c.peril or not {c.name, c.stage_of} & renewed]
            crew.append(person._replace(conditions=(*kept, *new)))
    return ship.with_people(*crew) if crew else ship


def _added_up(person: Person, damage: Condition, now: float) -> Condition:
    for old in person.conditions:
        if old.name == damage.name and not old.over(now):
            end = None if damage.end is None or old.end is None else damage.end + old.end - now
            damage = damage._replace(points=damage.points + old.points, end=end)
    score = person.scores.get(damage.taken_from, 0)
    reached = f"that is all of {damage.taken_from} {score}" if 0 < score <= damage.points else ""
    return damage._replace(note=reached)


def beginning(ship: Ship[S], names: Collection[str]) -> list[FellIll]:
    """Give the cases of the named conditions that begin at this moment."""
    return [
        FellIll(person=person.name, conditions=(each,))
        for person, each in (ship.ailments() if names else ())
        if person and each.name in names and math.isclose(each.start, ship.now, abs_tol=1e-6)
    ]


def as_told(sick: Sequence[FellIll], ship: Ship[S]) -> Iterator[FellIll]:
    """Tell of new illness, for each audience. The players hear of no secret condition or prompt.

    `ship` must already have the new conditions.
    """
    crew = {person.name: person for person in ship.crew} if sick else {}
    for each in sick:
        person = crew[each.person]
        if any(condition.points for condition in each.conditions):
            totals = {condition.name: condition for condition in person.conditions}
            conditions = tuple(totals.get(c.name, c) for c in each.conditions)
            each = each.with_fields({"conditions": conditions})
        if person.group:
            untold = {} if each.scene else {"prompt": "", "narration": ""}
            each = each.with_fields({"group": person.group, **untold})
        if each.conditions[0].secret or each.prompt:
            yield each.with_fields({"audience": "referee"})
        if not each.conditions[0].secret:
            yield each.with_fields({"audience": "players", "prompt": ""}) if each.prompt else each


def spend(ctx: Context[S], hours: float, events: Iterable[Event]) -> Act:
    """Make the act of a job that takes some hours."""
    return Act(list(events), ctx.ship, halts=Halts(after_hours=hours, waits=True))
