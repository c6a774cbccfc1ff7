"""A flight as it is told: the outcome first, then the legs, then the crew."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from gmtravel.campaign.ship import Ship
from gmtravel.charts.chart import UNCHARTED
from gmtravel.common.report import Block, Line, Report, Tone, for_both, seen_by
from gmtravel.common.wording import counted, number, sentence
from gmtravel.dice.live import Roll, known_rolls
from gmtravel.travel.context import ARRIVED, UNDER_WAY, Act
from gmtravel.travel.flight import Flight, LegFlown
from gmtravel.travel.legs import is_charted, length
from gmtravel.travel.onward import way_on
from gmtravel.travel.passing import passing_lines
from gmtravel.travel.sickness import known_sick, sick_facts, sick_list

_MOST_LEGS = 6  # past this, quiet legs collapse
_MOST_EVENTS = 14
_LINE = 79


def told(flight: Flight[Any]) -> Act:
    facts = _facts(flight, players=True)
    secrets = _facts(flight, players=False)
    report = Report(for_both(lambda players: list(_story(flight, players))), facts, secrets)
    advice = list(way_on(flight.drive, flight.ship))
    advice[:0] = [Line(reason, "warn") for reason in flight.held]
    act = Act(report, flight.ship, flight.trail, flight.lanes, advice=advice)
    return act._replace(working=list(flight.working), rule_keys=flight.drive.rule_keys)


def describe_check(roll: Roll) -> str:
    """`Risk jump: 34 against 80, success.`"""
    if not isinstance(roll.value, int):
        return f"{roll.about}: {roll.value}, as ruled."
    total = str(roll.value + roll.bonus)
    if roll.bonus:
        total += f" ({roll.value}{roll.bonus:+})"
    return f"{roll.about}: {total} against {roll.target}, {roll.result.replace('-', ' ')}."


def _story(flight: Flight[Any], players: bool) -> Iterator[Block]:
    ship = flight.ship.known() if players else flight.ship
    yield from _headline(flight, ship)
    legs = _clipped(list(_legs(flight, players)))
    gained = {condition for each in flight.sick for condition in each.conditions}
    before = {condition for _, condition in flight.ctx.ship.ailments()} - gained
    passed = passing_lines([pair for pair in flight.passed if pair[1] in before])
    yield from (Line(), *legs, *flight.events, *passed)
    if sick := known_sick(flight.sick, players):
        sick = sick if len(flight.legs) > 1 else [each._replace(leg=0) for each in sick]
        yield from (Line(), *sick_list(sick, flight.ctx.calendar, ship.now))


def _headline(flight: Flight[Any], ship: Ship[Any]) -> Iterator[Line]:
    calendar, voyage = flight.ctx.calendar, ship.voyage
    after = f"after {calendar.span(flight.hours)}."
    yield Line(f"{_what_happened(flight, ship)} {after}", _tone(flight.outcome))
    said = [f"It is {calendar.date(ship.clock)}."]
    if unlived := flight.ship.unlived - flight.ctx.ship.unlived:
        said.append(f"Aboard, {calendar.span(max(0, flight.hours - unlived))} passed.")
    yield Line(" ".join(filter(None, (*said, *_where(flight, ship)))))
    if flight.ctx.must_misjump:
        yield Line("It went wrong by your word, whatever the dice.", "quiet", "referee")
    if ship.lost:
        nameless = ship.place.at if ship.place.name == UNCHARTED.name else None
        at = f", at {', '.join(map(number, nameless[:2]))}" if nameless else ""
        yield Line(f"Secretly, its place is {ship.place.name}{at}.", "warn", "referee")
    if voyage and voyage.landing and voyage.landing.outcome not in (None, ARRIVED):
        yield Line(f"Unknown to the crew, this leg will end: {voyage.landing.outcome}.", "warn")


def _what_happened(flight: Flight[Any], ship: Ship[Any]) -> str:
    if flight.outcome == UNDER_WAY and flight.halts.at_jump and ship.voyage and ship.voyage.landing:
        return f"Just past the jump, {ship.whereabouts},"
    if flight.outcome == UNDER_WAY:
        return sentence(ship.whereabouts) if ship.voyage and ship.voyage.launched else "In port"
    stage = flight.legs[-1].stage
    words = flight.drive.outcomes.get(flight.outcome, "Given up")
    if stage.leg.bare or not stage.place.key:
        return words
    if not flight.legs[-1].arrived:
        return f"{words} on the way to {stage.place.name},"
    if words.startswith("Arrived"):
        return f"{words} at {stage.place.name}"
    return f"Arrived at {stage.place.name} ({words.lower()})"


def _where(flight: Flight[Any], ship: Ship[Any]) -> Iterator[str]:
    voyage, place = ship.voyage, ship.place
    if not voyage or voyage.under_way:
        return
    if ship.lost:
        yield "The ship is lost."
    elif not voyage.astray and not voyage.choices:
        yield f"The voyage to {voyage.goal.name} is not finished."
    elif (leg := voyage.stages[0].leg) == flight.legs[-1].stage.leg:
        yield "The ship is where it was."
    else:
        if is_charted(place) and leg.unit != "au":
            yield f"The ship's place is now: {place.name}."
        yield f"{length(leg)} of the leg is left."


def _tone(outcome: str) -> Tone:
    return "good" if outcome == ARRIVED else "title" if outcome == UNDER_WAY else "bad"


def _legs(flight: Flight[Any], players: bool) -> Iterator[Block]:
    def is_quiet(leg: LegFlown) -> bool:
        return leg.outcome == ARRIVED and not seen_by((block for _, block in leg.events), players)

    for quiet, grouped in groupby(flight.legs, is_quiet):
        legs = list(grouped)
        if quiet and len(legs) > 1 and len(flight.legs) > _MOST_LEGS:
            took = flight.ctx.calendar.span(legs[-1].ended - legs[0].began)
            yield Line(
                f"{counted(len(legs), 'quiet leg')}{_ends(legs[0], legs[-1], ', ')}, {took}."
            )
        else:
            yield from (block for leg in legs for block in _leg(flight, leg, players))


def _ends(first: LegFlown, last: LegFlown, before: str = "") -> str:
    charted = is_charted(first.origin) and is_charted(last.stage.place) and not last.stage.leg.bare
    return f"{before}{first.origin.name} to {last.stage.place.name}" if charted else ""


def _leg(flight: Flight[Any], leg: LegFlown, players: bool) -> Iterator[Block]:
    took = flight.ctx.calendar.span(leg.ended - leg.began)
    name = flight.drive.step_name
    title = sentence(", ".join(filter(None, (_ends(leg, leg), str(length(leg.stage.leg)), took))))
    if leg.steps > 1 and name:
        said = [f"{counted(leg.steps, 'roll')} to navigate."]
    else:
        last_tries = {roll.label: roll for roll in known_rolls(leg.checks, players)}
        said = [describe_check(roll) for roll in last_tries.values()]
    rolled = " ".join(
        filter(None, ("Refuelled first." if leg.refuelled else "", *said, leg.remark))
    )
    title = f"Leg {leg.number}: {title}." if len(flight.legs) > 1 else f"{title}."
    if len(title + rolled) < _LINE:
        yield Line(f"{title} {rolled}".strip())
    else:
        yield from (Line(title), Line(f"  {rolled}"))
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
        "aboard_hours": round(ship.now - flight.ctx.ship.now, 9),
        "location": ship.whereabouts,
        "date": flight.ctx.calendar.date(ship.clock),
        "fuel": flight.fuel,
        "finished": voyage is None,
        "distance_left": sum(s.leg.distance for s in voyage.stages) if voyage else 0,
        "legs": [
            {
                "from": leg.origin.name,
                "to": leg.stage.place.name,
                "outcome": leg.outcome,
                "arrived": leg.arrived,
            }
            for leg in flight.legs
        ],
        "choices": [
            {"name": word, "cost": cost} for word, cost in (voyage.choices if voyage else ())
        ],
        "waiting": [person.name for person, _ in flight.waiting if person],
        "sickness": sick_facts(known_sick(flight.sick, players), ship.now),
        **(flight.facts if players else flight.secrets),
    }
