"""Describes a voyage: first its outcome, then its legs, then the crew's health."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from gmtravel import systems
from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.events import Event, GameEvent
from gmtravel.charts.chart import UNCHARTED
from gmtravel.common.blocks import Block, Line, Tone
from gmtravel.common.wording import counted, number, sentence
from gmtravel.render.sick_list import sick_list
from gmtravel.travel import events
from gmtravel.travel.context import ARRIVED, UNDER_WAY
from gmtravel.travel.legs import is_charted

Words = Callable[[Sequence[Event]], list[Block]]
FUEL_SOURCES = {
    "refined": "with refined fuel",
    "unrefined": "with unrefined fuel",
    "gas-giant": "from a gas giant",
    "water": "from water",
}
_MOST_LEGS = 6  # past this, quiet legs collapse
_MOST_EVENTS = 14
_MOST_OTHERS = 6
_LINE = 79


class _Leg:
    """One leg's share of the events."""

    def __init__(self, number: int, departed: events.Departed, ended: float) -> None:
        self.number, self.departed = number, departed
        self.began = (departed.at if departed.began is None else departed.began) or 0
        self.ended = ended
        self.end = events.LegEnded(outcome=UNDER_WAY)
        self.navigated = events.Navigated(steps=0)
        self.routine: list[Event] = []
        self.notable: list[Event] = []


def voyage_story(told: Sequence[Event], calendar: Calendar, words: Words) -> Iterator[Block]:
    stopped = next(each for each in reversed(told) if isinstance(each, events.VoyageStopped))
    legs: list[_Leg] = []
    sick, others = [], []
    for event in told:
        if isinstance(event, events.Departed):
            legs.append(_Leg(len(legs) + 1, event, stopped.at or 0))
        elif isinstance(event, events.LegEnded):
            legs[-1].end, legs[-1].ended = event, event.at or 0
        elif isinstance(event, events.Navigated):
            legs[-1].navigated = event
        elif isinstance(event, events.FellIll):
            sick.append((str(len(legs)), event))
        elif not event.step:
            others.append(event)
        else:
            routine = isinstance(event, GameEvent) and event.routine
            (legs[-1].routine if routine else legs[-1].notable).append(event)
    orders = [each for each in others if isinstance(each, events.Reordered)]
    others = [each for each in others if not isinstance(each, events.Reordered)]
    yield from (*_headline(stopped, legs, calendar), Line(), *words(orders))
    step = systems.game_of(stopped.drive).step
    yield from (*clipped(list(_legs(legs, step, calendar, words))), *words(others), Line())
    yield from sick_list([(leg if legs[1:] else "", each) for leg, each in sick], calendar)


def as_one_voyage(seen: Sequence[Event], *, timed: bool) -> list[Event]:
    """Join the events of a voyage's entries, leaving out its halts and its dice.

    `timed` takes the hours from the entries. Use it only if the whole voyage was played.
    """
    stops = [each for each in seen if isinstance(each, events.VoyageStopped)]
    folded = events.VoyageStopped | events.TimeSpent | events.Halted | events.Reordered
    told: list[Event] = []
    first = next((each for each in seen if isinstance(each, events.Departed)), None)
    for event in seen:
        if isinstance(event, events.FellIll):
            told.append(event.with_fields({"now": event.conditions[0].start}))
        elif not (
            isinstance(event, folded | events.Navigated)
            or (isinstance(event, events.Recovered) and not event.parting)
            or (isinstance(event, events.Described) and stops and event.place != stops[-1].place)
            or (isinstance(event, events.Departed) and event.resumed and event is not first)
        ):
            told.append(event)
    if not stops or not first:
        return told
    began = (stops[0].at or 0) - stops[0].hours if timed else first.began or first.at or 0
    hours = round((stops[-1].at or 0) - began, 9)
    unlived = sum(each.hours - each.aboard_hours for each in stops) if timed else 0
    return [*told, stops[-1].with_fields({"hours": hours, "aboard_hours": hours - unlived})]


def meanwhile(stopped: Sequence[events.VoyageStopped], calendar: Calendar) -> Iterator[Line]:
    """Say how dispatched ships' voyages ended. The ships that need the referee come first."""
    for end in sorted(stopped, key=lambda end: (not end.goal, end.at or 0))[:_MOST_OTHERS]:
        said = f"Meanwhile, {calendar.date(end.at or 0)}: {end.ship_name}"
        outcome = systems.headline(end.drive, end.outcome).lower()
        if end.held:
            yield Line(f"{said} is held at {end.place.name}. {end.held}", "bad")
        elif end.goal or end.lost:
            yield Line(f"{said} stops ({outcome}). Its place: {end.place.name}.", "bad")
        else:
            yield Line(
                f"{said} is at {end.place.name}{f' ({outcome})' * (end.outcome != ARRIVED)}."
            )
    if more := stopped[_MOST_OTHERS:]:
        yield Line(f"And {counted(len(more), 'more ship')}: see `ship list`.", "quiet")


def _headline(
    end: events.VoyageStopped, legs: Sequence[_Leg], calendar: Calendar
) -> Iterator[Line]:
    tone: Tone = (
        "good" if end.outcome == ARRIVED else "title" if end.outcome == UNDER_WAY else "bad"
    )
    yield Line(f"{_what_happened(end, legs)} after {calendar.span(end.hours)}.", tone)
    said = [f"It is {calendar.date(end.at or 0)}."]
    if abs(end.hours - end.aboard_hours) > 1e-6:
        said.append(f"Aboard, {calendar.span(max(0, end.aboard_hours))} passed.")
    yield Line(" ".join((*said, *whereabouts(end))))
    yield from secrets(end)


def secrets(end: events.VoyageStopped) -> Iterator[Line]:
    """Give what only the referee knows of how a voyage stands."""
    if end.forced:
        yield Line("It went wrong by the referee's ruling, not by the dice.", "quiet")
    if end.lost and end.audience == "referee":
        nameless = end.place.at if end.place.name == UNCHARTED.name else None
        at = f", at {', '.join(map(number, nameless[:2]))}" if nameless else ""
        yield Line(f"Only you know where it is: {end.place.name}{at}.", "warn")
    if end.coming:
        yield Line(f"Unknown to the crew, this leg will end: {end.coming}.", "warn")


def _what_happened(end: events.VoyageStopped, legs: Sequence[_Leg]) -> str:
    if end.outcome == UNDER_WAY:
        where = f"under way to {end.next_stop}" if end.next_stop else end.place.name
        if end.just_jumped:
            return f"Just past the jump, {where},"
        return sentence(where) if end.launched else "In port"
    last, outcome = legs[-1], systems.headline(end.drive, end.outcome)
    to = last.departed.to
    if last.departed.bare or not to.key:
        return outcome
    if not last.end.arrived:
        return f"{outcome} on the way to {to.name},"
    if outcome.startswith(ARRIVED.headline):
        return f"{outcome} at {to.name}"
    return f"Arrived at {to.name} ({outcome.lower()})"


def whereabouts(end: events.VoyageStopped) -> Iterator[str]:
    if not end.goal or end.next_stop:
        return
    if end.lost:
        yield "The ship is lost."
    elif not end.interrupted:
        yield f"The voyage to {end.goal} is not finished."
    elif not end.left:
        yield "The ship has not moved."
    else:
        if is_charted(end.place) and end.left.unit != "au":
            yield f"The ship's position is now: {end.place.name}."
        yield f"It is {end.left} from the end of this leg."


def _legs(legs: Sequence[_Leg], step: str, calendar: Calendar, words: Words) -> Iterator[Block]:
    def is_quiet(leg: _Leg) -> bool:
        return leg.end.outcome == ARRIVED and not words(leg.notable)

    already_said: list[Block] = []  # a routine sentence is not repeated on later legs

    def new_words(routine: Sequence[Event]) -> list[Block]:
        new = [each for each in words(routine) if each not in already_said]
        already_said.extend(new)
        return new

    for quiet, grouped in groupby(legs, is_quiet):
        alike = list(grouped)
        if quiet and len(alike) > 1 and len(legs) > _MOST_LEGS:
            took = calendar.span(alike[-1].ended - alike[0].began)
            said = (counted(len(alike), "quiet leg"), _ends(alike[0], alike[-1]), took)
            yield Line(f"{', '.join(filter(None, said))}.")
            continue
        for leg in alike:
            yield from _leg(leg, len(legs) > 1, calendar, new_words)
            for event in leg.notable:
                prefix = f"  {step} {event.step}: " if leg.navigated.steps > 1 else "  "
                for block in words([event]):
                    yield (
                        block._replace(text=prefix + block.text)
                        if isinstance(block, Line)
                        else block
                    )


def _ends(first: _Leg, last: _Leg) -> str:
    origin, to = first.departed.origin, last.departed.to
    charted = is_charted(origin) and is_charted(to) and not last.departed.bare
    return f"{origin.name} to {to.name}" if charted else ""


def _leg(leg: _Leg, numbered: bool, calendar: Calendar, words: Words) -> Iterator[Line]:
    took = calendar.span(leg.ended - leg.began) + " so far" * (leg.end.outcome == UNDER_WAY)
    parts = (_ends(leg, leg), str(leg.departed.distance), took)
    title = f"{f'Leg {leg.number}: ' * numbered}{sentence(', '.join(filter(None, parts)))}."
    source = f" {FUEL_SOURCES[leg.departed.source]}" if leg.departed.source else " first"
    said = [f"Refuelled{source}."] * leg.departed.refuelled
    if leg.navigated.steps > 1:
        said.append(f"{counted(leg.navigated.steps, 'roll')} to navigate.")
    else:
        said += map(_check, leg.navigated.checks)
    said += [each.text for each in words(leg.routine) if isinstance(each, Line)]
    rolled = " ".join(said)
    if len(title + rolled) < _LINE:
        yield Line(f"{title} {rolled}".strip())
    else:
        yield from (Line(title), Line(f"  {rolled}"))


def _check(check: events.CheckResult) -> str:
    """Describe one roll, such as `Risk jump: 34 against 80, success.`"""
    if not isinstance(check.value, int):
        return f"{check.about}: {check.value}, as ruled."
    total = f"{check.value + check.bonus}" + f" ({check.value}{check.bonus:+})" * bool(check.bonus)
    return f"{check.about}: {total} against {check.target}, {check.result.replace('-', ' ')}."


def clipped(blocks: Sequence[Block], hint: str = ": `why` has every roll") -> list[Block]:
    """Shorten the story of a long voyage to its first and last lines."""
    if len(blocks) <= 2 * _MOST_EVENTS:
        return list(blocks)
    more = Line(f"  ... {len(blocks) - _MOST_EVENTS:,} more lines{hint}.", "quiet")
    return [*blocks[: _MOST_EVENTS // 2], more, *blocks[-_MOST_EVENTS // 2 :]]
