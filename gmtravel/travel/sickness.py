"""Laying sickness on a crew, and telling it in one table."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.ship import S, Ship
from gmtravel.common.report import Block, Grid, Line, Row
from gmtravel.common.wording import listed, number
from gmtravel.travel.context import Sickness

MOST_ROWS = 12


def sickened(ship: Ship[S], sick: Iterable[Sickness]) -> Ship[S]:
    """A new bout of a condition takes the place of an old one, unless it is marked to add up."""
    gained: dict[str, list[Condition]] = {}
    for each in sick:
        gained.setdefault(each.person, []).extend(each.conditions)
    crew = []
    for person in ship.crew if gained else ():
        if new := gained.get(person.name):
            renewed = {each.name for each in new if each.begun(ship.now) and not each.stacks}
            kept = [c for c in person.conditions if c.peril or not {c.name, c.stage_of} & renewed]
            crew.append(person._replace(conditions=(*kept, *new)))
    return ship.with_people(*crew) if crew else ship


def known_sick(sick: Iterable[Sickness], players: bool) -> list[Sickness]:
    return [each for each in sick if not (players and each.conditions[0].secret)]


def sick_list(sick: Sequence[Sickness], calendar: Calendar, now: float) -> list[Block]:
    """Each case with a line to narrate; or, if they are many, a count of each condition."""
    if len(sick) > MOST_ROWS:
        lasting = [each for each in sick if not each.conditions[-1].over(now)]
        rest = sick_list(lasting, calendar, now) if len(lasting) <= MOST_ROWS else []
        return [_summary(sick), *([Line()] if rest else []), *rest]
    rows = [row for each in sick for row in _rows(each, calendar, now)]
    lines = []
    for each in sick:
        if each.narration:
            lines.append(Line(each.narration, "quiet"))
        if each.prompt:
            lines.append(Line(f"For you, on {each.person}: {each.prompt}", "quiet", "referee"))
    grid = Grid(
        ("Leg" if any(each.leg for each in sick) else "", "Who", "Condition", "Effect", "Lasts"),
        rows,
    )
    return [grid, *([Line()] if lines else []), *dict.fromkeys(lines)] if rows else []


def sick_facts(sick: Iterable[Sickness], now: float) -> list[dict[str, Any]]:
    return [
        {"name": each.person, **condition_facts(condition, now)}
        for each in sick
        for condition in each.conditions
    ]


def condition_facts(condition: Condition, now: float) -> dict[str, Any]:
    end = condition.end
    return {
        "condition": condition.name,
        "effect": condition.effect,
        "hours": None if end is None else end - condition.start,
        "hours_left": None if end is None else max(0, end - max(now, condition.start)),
    }


def _rows(sickness: Sickness, calendar: Calendar, now: float) -> Iterator[Row]:
    who = (str(sickness.leg or ""), sickness.person)
    for stage, each in enumerate(sickness.conditions):
        then = "then " if each.start > sickness.conditions[0].start else ""
        cells = (then + each.label, each.effect, _lasts(each, calendar, now))
        yield Row((*(("", "") if stage else who), *cells), "plain" if each.over(now) else "warn")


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


def _summary(sick: Sequence[Sickness]) -> Grid:
    who: dict[str, list[str]] = {}
    for each in sick:
        who.setdefault(each.conditions[0].label, []).append(each.person)
    ranked = sorted(who.items(), key=lambda item: -len(item[1]))
    rows = [
        Row((name, number(len(people)), listed(dict.fromkeys(people), most=2)))
        for name, people in ranked
    ]
    return Grid(("Condition", "Cases>", "Who"), rows)
