"""The ways to fly one route, side by side."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gmtravel.campaign.ship import Settings
from gmtravel.common.errors import BadInput
from gmtravel.common.options import parameters_of
from gmtravel.common.report import Block, Grid, Line, Row
from gmtravel.common.wording import number, percent, typed
from gmtravel.travel.bars import bars
from gmtravel.travel.context import Context, Way
from gmtravel.travel.drive import Drive
from gmtravel.travel.plans import Plan, cost, totals


class Compared(NamedTuple):
    way: Way
    flags: str
    plan: Plan
    barred: Sequence[str]
    asked: bool


def compare(
    drive: Drive[Any], ctx: Context[Any], plan: Plan, usual: Settings
) -> Iterator[Compared]:
    ways = list(drive.ways(ctx, plan.journey.legs))
    if not any(ctx.settings.but(**way.changes) == ctx.settings for way in ways):
        changed = {name: getattr(ctx.settings, name) for way in ways for name in way.changes}
        ways.insert(0, Way("As asked", changed))
    options = parameters_of(drive.settings)
    seen = set()
    for way in ways:
        other = ctx.refitted(**way.changes)
        if other.settings in seen:
            continue
        seen.add(other.settings)
        changed = {name: new for name, new in way.changes.items() if new != getattr(usual, name)}
        flags = typed(*(word for name in changed for word in options[name].words(changed[name])))
        if other.settings == ctx.settings:
            yield Compared(way, flags, plan, (), asked=True)
            continue
        try:
            barred = list(dict.fromkeys(bars(drive, other, plan.journey.stages)))
            yield Compared(way, flags, cost(drive, other, plan.journey), barred, asked=False)
        except BadInput:
            continue  # past the limit on rolls, so no way to fly at all


def side_by_side(drive: Drive[Any], ctx: Context[Any], ways: Sequence[Compared]) -> Iterator[Block]:
    if len(ways) < 2:
        return
    reasons = list(dict.fromkeys(reason for way in ways for reason in way.barred))
    span = ctx.calendar.span
    fuel = any(each.plan.fuel for each in ways)
    rows = []
    for way, flags, plan, barred, asked in ways:
        marks = ",".join(str(reasons.index(reason) + 1) for reason in barred)
        cells = (
            f"{'>' if asked else ' '} {way.name}",
            flags,
            span(plan.hours),
            span(plan.runs[0].estimate.lead_hours) if drive.lead_heading else "",
            f"no ({marks})" if marks else percent(plan.chance),
            number(plan.fuel) if fuel else "",
        )
        rows.append(Row(cells, "title" if asked else "quiet" if marks else "plain"))
    lead = f"{drive.lead_heading}>" if drive.lead_heading else ""
    yield Line()
    yield Grid(("  Way", "Option", "Time>", lead, "Chance>", "Fuel>" if fuel else ""), rows)
    yield from (Line(f"({mark}) {reason}", "warn") for mark, reason in enumerate(reasons, 1))


def way_facts(compared: Compared) -> dict[str, Any]:
    way, flags, plan, barred, _ = compared
    return {
        "name": way.name,
        "flags": flags,
        "barred": " ".join(barred) or None,
        **totals(plan),
        **way.facts,
    }
