"""Tells the story of an entry, for the screen after a command, the log and `status`.

A voyage is told as its outcome, then its legs, then the crew's health.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from gmtravel import systems
from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.events import Event, GameEvent
from gmtravel.charts.chart import UNCHARTED
from gmtravel.common.blocks import Block, Grid, Line, Tone, tidied
from gmtravel.common.wording import counted, number, sentence
from gmtravel.render import money
from gmtravel.render.event_text import FUEL_SOURCES, all_of, in_order, sentences
from gmtravel.render.sick_list import sick_list
from gmtravel.travel import events
from gmtravel.travel.context import ARRIVED, UNDER_WAY
from gmtravel.travel.legs import is_charted

# These can happen while a ship waits to leave, and are told after the voyage's headline.
_BEFORE_LEAVING = (
    events.Reordered
    | events.Met
    | events.Encountered
    | events.ReminderDue
    | events.Paid
    | events.ContractMissed
)
_MOST_LEGS = 6  # past this, quiet legs collapse
_MOST_EVENTS = 14
_MOST_OTHERS = 6
_LINE = 79
_TONES: dict[str, Tone] = {ARRIVED: "good", UNDER_WAY: "title"}  # any other outcome is bad


def story(seen: Sequence[Event], calendar: Calendar) -> list[Block]:
    """Describe the events that the reader may know of. The first line is a title."""
    own = [event for event in seen if not event.explains and event.ship == seen[0].ship]
    last = [event for event in own if isinstance(event, events.Overridden | events.Halted)]
    told = [event for event in own if not isinstance(event, events.Overridden | events.Halted)]
    others = _meanwhile([event for event in seen if event.ship != seen[0].ship], calendar)
    return tidied([*_own_story(told, calendar), Line(), *others, *in_order(last, calendar)])


def _own_story(told: Sequence[Event], calendar: Calendar) -> Iterator[Block]:
    first = told[0] if told else None
    flown = {(each.at, each.hours) for each in all_of(events.VoyageStopped, told)}
    if isinstance(first, events.TimeSpent) and (first.at, first.hours) not in flown:
        later = f"{calendar.span(first.hours)} later, it is {calendar.date(first.at or 0)}."
        yield Line(later, "title")
    starts = [n for n, event in enumerate(told) if isinstance(event, events.Departed)]
    if flown:
        start = starts[0] if starts and not isinstance(first, _BEFORE_LEAVING) else 0
        yield from in_order(told[:start], calendar)
        yield from _voyage(told[start:], calendar)
        return
    if starts and not isinstance(first, events.OldStory):
        yield Line(f"Under way to {all_of(events.Departed, told)[-1].to.name}.", "title")
    yield from in_order(told, calendar)


def _meanwhile(others: Sequence[Event], calendar: Calendar) -> Iterator[Line]:
    """Say what happened to dispatched ships. The voyages that need the referee come first."""
    stopped = all_of(events.VoyageStopped, others)
    for end in sorted(stopped, key=lambda end: (not end.goal, end.at or 0))[:_MOST_OTHERS]:
        secret = " (secret)" if end.audience == "referee" else ""
        said = f"Meanwhile{secret}, {calendar.date(end.at or 0)}: {end.ship_name}"
        outcome = systems.headline(end.drive, end.outcome).lower()
        if end.held:
            yield Line(f"{said} is held at {end.place.name}. {end.held}", "bad")
        elif end.goal or end.lost:
            yield Line(f"{said} stops ({outcome}). Its place: {end.place.name}.", "bad")
        else:
            mishap = "" if end.outcome == ARRIVED else f", after a mishap ({outcome})"
            yield Line(f"{said} is at {end.place.name}{mishap}.")
    if more := stopped[_MOST_OTHERS:]:
        yield Line(f"And {counted(len(more), 'more ship')}: see `ship list`.", "quiet")
    for met in all_of(events.Encountered, others):
        date = calendar.date(met.at or 0)
        yield Line(f"Encounter for {met.ship_name}, {date}: {met.text}", "warn")
    for notice in all_of(events.Notice, others):
        yield Line(f"{notice.ship_name}: {scene_text(notice, calendar)}", "warn")


def scene_text(event: Event, calendar: Calendar, *, players: bool = False) -> str:
    if isinstance(event, events.Paid):
        return next(money.payments([event])).text
    if isinstance(event, events.FellIll):
        condition = event.conditions[0].title
        if event.person in event.narration:
            return f"{sentence(condition)}: {event.narration}"
        return f"{event.person}: {condition}. {event.narration}".strip()
    return " ".join(sentences(in_order([event], calendar, players=players)))


def titled(blocks: Sequence[Block]) -> tuple[str, list[Block]]:
    first, *rest = blocks or [Line()]
    trimmed = (each.trimmed() if isinstance(each, Grid) else each for each in rest)
    return first.text if isinstance(first, Line) else "", tidied(trimmed)


def title_of(seen: Sequence[Event], calendar: Calendar) -> str:
    return titled(story([e for e in seen if not isinstance(e, events.FellIll)], calendar))[0]


def workings(seen: Iterable[Event], calendar: Calendar) -> Iterator[str]:
    """For `why`: where each leg's time came from."""
    leg = ""
    for event in seen:
        if isinstance(event, events.Departed):
            leg = f"A leg of {event.distance}: "
        elif isinstance(event, events.OldWorking):
            yield from event.working
        elif event.explains and isinstance(event, GameEvent):
            yield from (leg + text for text in sentences(event.words(calendar.span)))


# A voyage.


class _Leg:
    """One leg's share of the events."""

    def __init__(self, number: int, departed: events.Departed, ended: float) -> None:
        self.number, self.departed = number, departed
        self.began, self.ended = leg_began(departed), ended
        self.end = events.LegEnded(outcome=UNDER_WAY)
        self.navigated = events.Navigated(steps=0)
        self.routine: list[Event] = []
        self.notable: list[Event] = []


def leg_began(leg: events.Departed) -> float:
    return (leg.at if leg.began is None else leg.began) or 0


def _voyage(told: Sequence[Event], calendar: Calendar) -> Iterator[Block]:
    stopped = all_of(events.VoyageStopped, told)[-1]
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
        elif isinstance(event, GameEvent) and event.routine:
            legs[-1].routine.append(event)
        else:
            legs[-1].notable.append(event)
    yield from _headline(stopped, legs, calendar)
    yield Line()
    yield from in_order(all_of(events.Reordered, others), calendar)
    step = systems.game_of(stopped.drive).step
    yield from clipped(list(_legs(legs, step, calendar)), hint=": `why` has every roll")
    yield from in_order([e for e in others if not isinstance(e, events.Reordered)], calendar)
    yield Line()
    yield from sick_list([(leg if legs[1:] else "", each) for leg, each in sick], calendar)


def _headline(end: events.VoyageStopped, legs: list[_Leg], calendar: Calendar) -> Iterator[Line]:
    tone = _TONES.get(end.outcome, "bad")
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
    if last.departed.bare or not is_charted(to):
        return outcome
    if not last.end.arrived:
        return f"{outcome} on the way to {to.name},"
    alike = [leg for leg in legs if leg.end.outcome == end.outcome]
    if alike and (mishap := alike[-1]) is not last:
        return f"Arrived at {to.name} ({outcome.lower()} at {mishap.departed.to.name})"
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


def _legs(legs: Sequence[_Leg], step: str, calendar: Calendar) -> Iterator[Block]:
    def is_quiet(leg: _Leg) -> bool:
        return leg.end.outcome == ARRIVED and not any(in_order(leg.notable, calendar))

    already_said: list[Block] = []  # a routine sentence is not repeated on later legs
    for quiet, grouped in groupby(legs, is_quiet):
        alike = list(grouped)
        if quiet and len(alike) > 1 and len(legs) > _MOST_LEGS:
            took = calendar.span(alike[-1].ended - alike[0].began)
            said = (counted(len(alike), "quiet leg"), _ends(alike[0], alike[-1]), took)
            yield Line(f"{', '.join(filter(None, said))}.")
            continue
        for leg in alike:
            routine = [each for each in in_order(leg.routine, calendar) if each not in already_said]
            already_said += routine
            yield from _leg(leg, len(legs) > 1, routine, calendar)
            for event in leg.notable:
                prefix = f"  {step} {event.step}: " if leg.navigated.steps > 1 else "  "
                for block in in_order([event], calendar):
                    if isinstance(block, Line):
                        block = block._replace(text=prefix + block.text)
                    yield block


def _ends(first: _Leg, last: _Leg) -> str:
    origin, to = first.departed.origin, last.departed.to
    charted = is_charted(origin) and is_charted(to) and not last.departed.bare
    return f"{origin.name} to {to.name}" if charted else ""


def _leg(leg: _Leg, numbered: bool, routine: list[Block], calendar: Calendar) -> Iterator[Line]:
    took = calendar.span(leg.ended - leg.began) + " so far" * (leg.end.outcome == UNDER_WAY)
    parts = (_ends(leg, leg), str(leg.departed.distance), took)
    title = f"{f'Leg {leg.number}: ' * numbered}{sentence(', '.join(filter(None, parts)))}."
    source = f" {FUEL_SOURCES[leg.departed.source]}" if leg.departed.source else " first"
    said = [f"Refuelled{source}."] if leg.departed.refuelled else []
    if leg.navigated.steps > 1:
        said.append(f"{counted(leg.navigated.steps, 'roll')} to navigate.")
    else:
        said += map(_check, leg.navigated.checks)
    said += [each.text for each in routine if isinstance(each, Line)]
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


def clipped(blocks: Sequence[Block], hint: str = "") -> list[Block]:
    """Shorten the story of a long voyage to its first and last lines."""
    if len(blocks) <= 2 * _MOST_EVENTS:
        return list(blocks)
    more = Line(f"  ... {len(blocks) - _MOST_EVENTS:,} more lines{hint}.", "quiet")
    return [*blocks[: _MOST_EVENTS // 2], more, *blocks[-_MOST_EVENTS // 2 :]]
