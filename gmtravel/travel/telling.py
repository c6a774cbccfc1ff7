"""A flight as it is told: the outcome first, then the legs, then the crew."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from gmtravel.campaign.ship import Ship
from gmtravel.common.report import Block, Line, Report, Tone, for_both, seen_by
from gmtravel.common.wording import counted, listed, number
from gmtravel.dice.live import Roll
from gmtravel.travel.flight import Flight, LegFlown
from gmtravel.travel.legs import is_charted, length
from gmtravel.travel.passing import passing_lines
from gmtravel.travel.sickness import known_sick, sick_facts, sick_list
from gmtravel.travel.standing import way_on
from gmtravel.travel.trip import ARRIVED, UNDER_WAY, Deed

_MOST_LEGS = 6  # past this, quiet legs collapse
_MOST_EVENTS = 14


def told(flight: Flight[Any]) -> Deed:
    facts, secrets = _facts(flight, players=True), _facts(flight, players=False)
    report = Report(for_both(lambda players: list(_story(flight, players))), facts, secrets)
    advice = list(way_on(flight.drive, flight.ship))
    advice[:0] = [Line(reason, "warn") for reason in flight.held]
    deed = Deed(report, flight.ship, flight.trail, flight.lanes, advice=advice)
    return deed._replace(working=list(flight.working), grounds=flight.drive.grounds)


def describe_check(roll: Roll) -> str:
    """`Risk jump: 34 against 80, success.`"""
    if not isinstance(roll.value, int):
        return f"{roll.about}: {roll.value}, as ruled."
    total = f"{roll.value}{roll.bonus:+}" if roll.bonus else str(roll.value)
    return f"{roll.about}: {total} against {roll.target}, {roll.result.replace('-', ' ')}."


def _story(flight: Flight[Any], players: bool) -> Iterator[Block]:
    ship = flight.ship.known() if players else flight.ship
    yield from _headline(flight, ship)
    legs = _clipped(list(_legs(flight, players)))
    gained = {condition for each in flight.sick for condition in each.conditions}
    before = {condition for _, condition in flight.trip.ship.ailments()}
    passed = passing_lines([pair for pair in flight.passed if pair[1] in before - gained])
    yield from (Line(), *legs, *flight.events, *passed)
    if sick := known_sick(flight.sick, players):
        yield from (Line(), *sick_list(sick, flight.trip.calendar, ship.now))


def _headline(flight: Flight[Any], ship: Ship[Any]) -> Iterator[Line]:
    calendar, outcome, voyage = flight.trip.calendar, flight.outcome, ship.voyage
    when = f"after {calendar.span(flight.hours)}, on {calendar.date(ship.clock)}"
    place, tone = ship.whereabouts, _tone(outcome)
    if outcome == UNDER_WAY:
        yield Line(f"{place[0].upper()}{place[1:]} {when}.", tone)
    elif flight.legs and flight.legs[-1].stage.place == ship.place and not flight.ship.lost:
        at = f" at {place}" if is_charted(ship.place) and not flight.legs[-1].stage.leg.bare else ""
        yield Line(f"{flight.drive.outcomes[outcome]}{at} {when}.", tone)
    else:
        yield Line(f"{flight.drive.outcomes[outcome]} {when}.", tone)
        yield from _where(flight, ship)
    if voyage and voyage.landing and voyage.landing.outcome not in (None, ARRIVED):
        yield Line(f"Unknown to the crew, this leg will end: {voyage.landing.outcome}.", "warn")
    elif voyage and not voyage.launched and not voyage.astray:
        yield Line(f"The voyage to {voyage.goal.name} is not finished.")
    if lived := flight.ship.unlived - flight.trip.ship.unlived:
        yield Line(f"Aboard, {calendar.span(max(0, flight.hours - lived))} passed.")


def _where(flight: Flight[Any], ship: Ship[Any]) -> Iterator[Line]:
    voyage, place = ship.voyage, ship.place
    left = (
        f", with {length(leg)} of the leg left"
        if voyage and (leg := voyage.stages[0].leg).distance
        else ""
    )
    if flight.ship.lost:
        yield Line("The ship is lost.", audience="players")
        at = f" near ({', '.join(map(number, place.at[:2]))})" if place.at else ""
        yield Line(f"The ship is lost. Secretly, it is at: {place.name}{at}.", audience="referee")
    elif place == flight.legs[-1].origin and not (voyage and voyage.choices):
        yield Line(
            f"The ship is {f'still at {place.name}' if is_charted(place) else 'where it was'}."
        )
    elif voyage:
        named = f"Position: {place.name}" if is_charted(place) or not left else "Off the chart"
        yield Line(f"{named}{left}.")


def _tone(outcome: str) -> Tone:
    return "good" if outcome == ARRIVED else "title" if outcome == UNDER_WAY else "bad"


def _legs(flight: Flight[Any], players: bool) -> Iterator[Block]:
    def is_quiet(leg: LegFlown) -> bool:
        return leg.outcome == ARRIVED and not seen_by((block for _, block in leg.events), players)

    for quiet, grouped in groupby(flight.legs, is_quiet):
        legs = list(grouped)
        if quiet and len(legs) > 1 and len(flight.legs) > _MOST_LEGS:
            took = flight.trip.calendar.span(legs[-1].ended - legs[0].began)
            yield Line(
                f"{counted(len(legs), 'quiet leg')}{_ends(legs[0], legs[-1], ', ')}, {took}."
            )
        else:
            yield from (block for leg in legs for block in _leg(flight, leg, players))


def _ends(first: LegFlown, last: LegFlown, before: str = "") -> str:
    charted = is_charted(first.origin) and is_charted(last.stage.place) and not last.stage.leg.bare
    return f"{before}{first.origin.name} to {last.stage.place.name}" if charted else ""


def _leg(flight: Flight[Any], leg: LegFlown, players: bool) -> Iterator[Block]:
    took, name = flight.trip.calendar.span(leg.ended - leg.began), flight.drive.step_name
    said = [", ".join(filter(None, (_ends(leg, leg), str(length(leg.stage.leg)), took))) + "."]
    if leg.steps > 1 and name:
        said.append(f"{counted(leg.steps, 'roll')} to navigate.")
    elif checks := [roll for roll in leg.checks if not (players and roll.secret)]:
        said += [describe_check(roll) for roll in checks[-3:]]
    yield Line(" ".join(filter(None, (*said, leg.remark))))
    for step, block in leg.events:
        for shown in seen_by([block], players):
            prefix = f"  {name} {step}: " if name and leg.steps > 1 else "  "
            yield shown._replace(text=prefix + shown.text) if isinstance(shown, Line) else shown


def _clipped(blocks: Sequence[Block]) -> list[Block]:
    """A long voyage keeps its start and its end."""
    if len(blocks) <= 2 * _MOST_EVENTS:
        return list(blocks)
    more = Line(f"  ... {len(blocks) - _MOST_EVENTS:,} more lines: `why` has every roll.", "quiet")
    return [*blocks[: _MOST_EVENTS // 2], more, *blocks[-_MOST_EVENTS // 2 :]]


def _facts(flight: Flight[Any], *, players: bool) -> dict[str, Any]:
    ship = flight.ship.known() if players else flight.ship
    voyage = ship.voyage
    return {
        "outcome": flight.outcome,
        "hours": flight.hours,
        "aboard_hours": round(ship.now - flight.trip.ship.now, 9),
        "location": ship.whereabouts,
        "date": flight.trip.calendar.date(ship.clock),
        "fuel": flight.fuel,
        "finished": voyage is None,
        "distance_left": sum(s.leg.distance for s in voyage.stages) if voyage else 0,
        "legs": [
            {"from": leg.origin.name, "to": leg.stage.place.name, "outcome": leg.outcome}
            for leg in flight.legs
        ],
        "choices": [
            {"name": word, "cost": cost} for word, cost in (voyage.choices if voyage else ())
        ],
        "waiting": listed(person.name for person, _ in flight.waiting if person) or None,
        "sickness": sick_facts(known_sick(flight.sick, players), ship.now),
        **(flight.facts if players else flight.secrets),
    }
