"""Time passes: conditions wear off, and the rolls that they owe fall due."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.people import Crew, Person
from gmtravel.campaign.ship import S, Ship
from gmtravel.common.report import Line
from gmtravel.common.wording import listed
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.drive import Drive

Ailment = tuple[Person | None, Condition]


class Elapsed(NamedTuple, Generic[S]):
    ship: Ship[S]
    hours: float  # fewer than were asked for, if it stopped for a peril
    events: Sequence[Line] = ()
    passed: Sequence[Ailment] = ()
    waiting: Sequence[Ailment] = ()


def pass_time(
    drive: Drive[S],
    ship: Ship[S],
    hours: float,
    rolls: Rolls,
    *,
    aboard: float = 1,
    stop_for_perils: bool = False,
) -> Elapsed[S]:
    """A peril that is due already is rolled. One that comes due can stop the clock instead."""
    ship, events = _settled(drive, ship, rolls)
    end = _later(ship, hours, aboard)
    coming = [each.bites for _, each in _perils(end)]
    if coming and stop_for_perils:
        hours = min(hours, (min(coming) - ship.now) / aboard)
        end = _later(ship, hours, aboard)
    elif coming:
        end, more = _settled(drive, end, rolls)
        events += more
    passed = [(person, each) for person, each in end.ailments() if each.over(end.now)]
    events += [
        Line(f"{person.name if person else ship.name}: {each.parting}", "warn", "referee")
        for person, each in passed
        if each.parting
    ]
    return Elapsed(_rid_of_passed(end) if passed else end, hours, events, passed, [*_perils(end)])


def passing_lines(passed: Sequence[Ailment]) -> Iterator[Line]:
    """What has worn off, on one line; and on another, what the players never knew of."""
    for secret in (False, True):
        who: dict[str, dict[str, None]] = {}
        for person, each in passed:
            if each.secret == secret:
                who.setdefault(each.name, {})[person.name if person else "the ship"] = None
        over = "; ".join(f"{name} ({listed(people, most=3)})" for name, people in who.items())
        if over:
            yield Line(f"Now over: {over}.", "good", "referee" if secret else "all")


def _later(ship: Ship[S], hours: float, aboard: float) -> Ship[S]:
    unlived = round(ship.unlived + hours * (1 - aboard), 9)
    return ship._replace(clock=round(ship.clock + hours, 9), unlived=unlived)


def _perils(ship: Ship[Any]) -> Iterator[tuple[Person, Condition]]:
    for person in ship.crew:
        for each in person.conditions:
            if each.peril and each.bites <= ship.now + 1e-6:
                yield person, each


def _settled(drive: Drive[S], ship: Ship[S], rolls: Rolls) -> tuple[Ship[S], list[Line]]:
    changed: dict[str, Person] = {}
    events = []
    for person, peril in _perils(ship):
        person = changed.get(person.key, person)
        if not person.dead:
            paid = (c._replace(peril="") if c is peril else c for c in person.conditions)
            person, line = drive.fall_due(person._replace(conditions=tuple(paid)), peril, rolls)
            changed[person.key] = person
            events.append(line)
    return ship.with_people(*changed.values()) if changed else ship, events


def _rid_of_passed(ship: Ship[S]) -> Ship[S]:
    def lasting(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
        return tuple(each for each in conditions if not each.over(ship.now))

    crew = Crew(person._replace(conditions=lasting(person.conditions)) for person in ship.crew)
    return ship._replace(crew=crew, conditions=lasting(ship.conditions))
