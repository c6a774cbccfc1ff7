"""The table of the people who have fallen ill."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.conditions import Condition
from gmtravel.common.blocks import Block, Grid, Line, Row
from gmtravel.common.wording import listed, number
from gmtravel.travel.events import FellIll

MOST_ROWS = 12
_MOST_SCENES = 3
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
    lines = list(_narrations([each for _, each in cases if each.narration]))
    for _, each in cases:
        if each.prompt:
            lines.append(Line(f"Referee's note on {each.person}: {each.prompt}", "quiet"))
    headings = ("Leg" * any(leg for leg, _ in cases), "Who", "Condition", "Effect", "Lasts")
    return [Grid(headings, rows), Line(), *dict.fromkeys(lines)] if rows else []


def _narrations(cases: Sequence[FellIll]) -> Iterator[Line]:
    """Give each line to read aloud once, however many people it describes."""
    alike: dict[str, list[FellIll]] = {}
    for each in cases:
        alike.setdefault(each.narration.replace(each.person, ""), []).append(each)
    for first, *rest in alike.values():
        others = dict.fromkeys(each.person for each in rest if each.person != first.person)
        also = f" The same goes for {listed(others)}." if others else ""
        yield Line(first.narration + also, "quiet")


def _groups(cases: Sequence[FellIll]) -> Iterator[Line]:
    """Count each condition in each group of people, and narrate only the scenes."""
    for group in dict.fromkeys(each.group for each in cases):
        ill = dict.fromkeys((c.person, c.conditions[0].label) for c in cases if c.group == group)
        counts = Counter(label for _, label in ill)
        yield Line(
            f"{group}: {', '.join(f'{n:,} {label}' for label, n in counts.most_common())}.", "warn"
        )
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
