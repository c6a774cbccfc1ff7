"""`odds`: the chance of each outcome over a route, and how long it may take."""

from collections.abc import Iterator
from typing import Any

from gmtravel.common.report import Block, Grid, Line, Report, Row, bar
from gmtravel.common.wording import counted, percent
from gmtravel.travel import times
from gmtravel.travel.bars import bars
from gmtravel.travel.context import ARRIVED, Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import all_hops
from gmtravel.travel.odds import Forecast, Odds
from gmtravel.travel.plans import cost
from gmtravel.travel.plotting import route_title
from gmtravel.travel.routes import Journey

_BAD_CASE = 0.9
_BARS = 7


def forecast(drive: Drive[Any], ctx: Context[Any], journey: Journey, how: Forecast) -> Report:
    ctx.bars.enforce(bars(drive, ctx, journey.stages))
    plan = cost(drive, ctx, journey)
    odds = how.of(all_hops(drive, ctx, journey.legs), plan.layover_hours)
    rows = [
        Row((name, percent(chance), bar(chance)), "good" if name == ARRIVED else "plain")
        for name, chance in odds.outcomes.items()
    ]
    bands = times.histogram(odds.times, _BARS)
    there = percent(round(sum(odds.times.values()), 12))
    cleanly = percent(odds.outcomes.get(ARRIVED, 0))
    arrives = f"{there} to arrive" + (f", {cleanly} without mishap" if cleanly != there else "")
    blocks: list[Block] = [Line(f"{route_title(plan)}: {arrives}", "title"), Line()]
    blocks += [
        Grid(("Outcome", "Chance>", ""), rows),
        Line(),
        *_timing(ctx, odds, bands),
        _method(odds),
    ]
    facts: dict[str, Any] = {
        "outcomes": {**dict.fromkeys(drive.outcomes, 0.0), **odds.outcomes},
        "method": "sampled" if odds.samples else "exact",
        "margin": odds.margin,
        "samples": odds.samples,
        "typical_hours": times.quantile(odds.times, 0.5) if odds.times else None,
        "bad_case_hours": times.quantile(odds.times, _BAD_CASE) if odds.times else None,
        "mean_hours": times.mean(odds.times) if odds.times else None,
        "histogram": [each._asdict() for each in bands],
    }
    return Report(blocks, facts)


def _timing(ctx: Context[Any], odds: Odds, bands: list[times.Bar]) -> Iterator[Block]:
    span = ctx.calendar.span
    if not bands:
        yield Line("It is hopeless: the ship does not get there.", "bad")
    elif len(odds.times) == 1:
        yield Line(f"If it gets there, it always takes {span(bands[0].low)}.")
    else:
        typical, bad = (span(times.quantile(odds.times, share)) for share in (0.5, _BAD_CASE))
        yield Line(f"If it gets there: typically {typical}; one time in ten, {bad} or more.")
        tallest = max(band.chance for band in bands)
        rows = []
        for low, high, chance in bands:
            until = span(high) if high > low else ""
            rows.append(Row((span(low), until, percent(chance), bar(chance / tallest))))
        yield from (Line(), Grid(("From>", "To>", "Chance>", ""), rows), Line())


def _method(odds: Odds) -> Line:
    if odds.samples:
        tries = counted(odds.samples, "try", "tries")
        margin = f"{100 * odds.margin:.1f}"
        said = f"Sampled, from {tries}: each chance is within {margin} points, 19 times in 20."
        return Line(said, "quiet")
    times_too = "; the times are sampled" if odds.timed_by_sample else ""
    return Line(f"The chances are exact{times_too}.", "quiet")
