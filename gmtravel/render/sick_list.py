"""The people who have fallen ill, as a table or as sentences."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.conditions import Condition
from gmtravel.common.blocks import Block, Grid, Line, Row
from gmtravel.common.wording import counted, listed, number
from gmtravel.travel.events import FellIll

MOST_ROWS = 12
_MOST_SCENES = 3
_BRIEF = 1  # hours. A longer illness may still be running when the log is read
_UNITS = {"y": "year", "d": "day", "h": "hour", "min": "minute", "s": "second"}
Case = tuple[str, FellIll]  # with its leg's number, if there were several


def sick_list(cases: Sequence[Case], calendar: Calendar) -> list[Block]:
    """List each case with a line to read aloud. If there are many, count each condition."""
    if any(each.group for _, each in cases):
        named = [case for case in cases if not case[1].group]
        return [*sick_list(named, calendar), *_groups([each for _, each in cases if each.group])]
    if len(cases) > MOST_ROWS:
        lasting = [(leg, each) for leg, each in cases if not each.conditions[-1].over(each.now)]
        rest = sick_list(lasting, calendar) if len(lasting) <= MOST_ROWS else []
        return [_summary(cases), Line(), *rest]
    rows = [row for case in cases for row in _rows(*case, calendar)]
    lines = _narrations([_marked_if_over(each) for _, each in cases])
    headings = ("Leg" * any(leg for leg, _ in cases), "Who", "Condition", "Effect", "Lasts")
    return [Grid(headings, rows), Line(), *dict.fromkeys(lines)] if rows else []


def sick_sentences(cases: Sequence[FellIll], calendar: Calendar, *, effects: bool) -> list[Block]:
    """Say who had what, and for how long. Groups and long lists are counted instead."""
    if in_groups := [each for each in cases if each.group]:
        named = [each for each in cases if not each.group]
        return [*sick_sentences(named, calendar, effects=effects), *_groups(in_groups)]
    if len(cases) > MOST_ROWS:
        return sick_list([("", at_onset(each)) for each in cases], calendar)

    def told(each: Condition, first: Condition) -> str:
        lasted = math.inf if each.end is None else each.end - each.start
        opening = "Then:" if each.start > first.start else "Also:"
        if each is first:
            opening = "had" if lasted < _BRIEF else "fell ill with"
        effect = _effect(each, calendar) if effects else ""
        said = f"{opening} {each.label} ({effect})" if effect else f"{opening} {each.label}"
        if each.end is None:
            return f"{said}, which lasts until it is treated."
        length = long_span(lasted, calendar) if lasted else "a moment"
        return f"{said} for {length}." if lasted < _BRIEF else f"{said}, which lasts {length}."

    alike: dict[str, list[str]] = {}
    for case in cases:
        said = " ".join(told(each, case.conditions[0]) for each in case.conditions)
        alike.setdefault(said, []).append(case.person)
    lines = [Line(f"{listed(dict.fromkeys(who))} {said}") for said, who in alike.items()]
    return [*lines, *dict.fromkeys(_narrations(cases))]


def how_many_have(counts: Counter[str]) -> str:
    """Count a group's conditions, such as `3 with nausea, 1 with fever`."""
    said = (
        f"{count:,} dead" if label == "dead" else f"{count:,} with {label}"
        for label, count in counts.most_common()
    )
    return ", ".join(said)


def at_onset(case: FellIll) -> FellIll:
    """Give a case as it stood when it began, with all of its time still to run."""
    return case.with_fields({"now": case.conditions[0].start})


def long_span(hours: float, calendar: Calendar) -> str:
    """Write a length of time in words, such as `8 days and 3 hours`."""
    parts = re.findall(r"([\d,.e-]+) (\w+)", calendar.for_screens().span(hours))
    said = (counted(float(n.replace(",", "")), _UNITS[unit]) for n, unit in parts)
    return listed(said)


def _marked_if_over(case: FellIll) -> FellIll:
    """A line to read aloud is in the present tense, so say if its illness has already passed."""
    if case.narration and all(each.over(case.now) for each in case.conditions):
        return case.with_fields({"narration": f"Earlier: {case.narration}"})
    return case


def _narrations(cases: Sequence[FellIll]) -> Iterator[Line]:
    """Give each line to read aloud once, however many people it describes, then any prompts."""
    alike: dict[str, list[FellIll]] = {}
    for each in (each for each in cases if each.narration):
        alike.setdefault(each.narration.replace(each.person, ""), []).append(each)
    for first, *rest in alike.values():
        others = dict.fromkeys(each.person for each in rest if each.person != first.person)
        also = f" The same goes for {listed(others)}." if others else ""
        yield Line(first.narration + also, "quiet")
    for each in (each for each in cases if each.prompt):
        yield Line(f"Referee's note on {each.person}: {each.prompt}", "quiet")


def _groups(cases: Sequence[FellIll]) -> Iterator[Line]:
    """Count each condition in each group of people, and narrate only the scenes."""
    for group in dict.fromkeys(each.group for each in cases):
        ill = dict.fromkeys((c.person, c.conditions[0].label) for c in cases if c.group == group)
        counts = Counter(label for _, label in ill)
        yield Line(f"{group}: {how_many_have(counts)}.", "warn")
    scenes = [each for each in cases if each.scene]
    for each in scenes[:_MOST_SCENES]:
        yield Line(each.narration or f"{each.person}: {each.conditions[0].label}.", "quiet")


def _rows(leg: str, case: FellIll, calendar: Calendar) -> Iterator[Row]:
    for stage, each in enumerate(case.conditions):
        then = "then " if each.start > case.conditions[0].start else ""
        cells = (then + each.label, _effect(each, calendar), _lasts(each, calendar, case.now))
        who = ("", "") if stage else (leg, case.person)
        yield Row((*who, *cells), "plain" if each.over(case.now) else "warn")


def _effect(condition: Condition, calendar: Calendar) -> str:
    peril = condition.peril and f"{condition.peril} when it starts"
    effect = "; ".join(filter(None, (condition.effect, "cannot work" * condition.disables, peril)))
    return f"after {calendar.span(condition.delay)}: {effect}" if condition.delay else effect


def _lasts(condition: Condition, calendar: Calendar, now: float) -> str:
    if condition.end is None:
        return "until treated"
    if condition.end == condition.start:
        return "a moment"
    whole = calendar.span(condition.end - condition.start)
    if condition.over(now):
        return f"{whole}, over"
    if condition.start < now - 1e-6:
        return f"{whole}, {calendar.span(condition.end - now)} left"
    return whole


def _summary(cases: Sequence[Case]) -> Grid:
    who: dict[str, list[str]] = {}
    for _, each in cases:
        who.setdefault(each.conditions[0].label, []).append(each.person)
    rows = [
        Row((name, number(len(people)), listed(dict.fromkeys(people), most=2)))
        for name, people in sorted(who.items(), key=lambda item: -len(item[1]))
    ]
    return Grid(("Condition", "Cases>", "Who"), rows)
