"""What the article leaves to arithmetic: the time to expect, and the quickest way to fly."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gmtravel.charts.places import Leg
from gmtravel.common.report import Line, Report
from gmtravel.dice.checks import Check
from gmtravel.travel.context import Context, Way
from gmtravel.travel.legs import hops

if TYPE_CHECKING:
    from gmtravel.systems.hitchhiker.base import GurpsDrive

_HOPELESS = 20  # times the trip's own length
_GRACE_HOURS = 24


def expected_trip(drive: "GurpsDrive[Any]", ctx: Context[Any], legs: Sequence[Leg]) -> float:
    runs = (run for leg in legs for run in hops(drive, ctx, leg))
    return sum(drive.expected_hours(ctx, hop) * count for hop, count in runs)


def best_way(drive: "GurpsDrive[Any]", ctx: Context[Any], legs: Sequence[Leg]) -> Way | None:
    ways = []
    for changes in drive.candidates(ctx, legs):
        if not drive.is_beyond_skill(other := ctx.refitted(**changes), legs):
            hours = expected_trip(drive, other, legs)
            ways.append(Way("Quickest", changes, {"expected_hours": finite(hours)}))
    return min(ways, key=lambda way: way.facts["expected_hours"] or math.inf, default=None)


def describe(drive: "GurpsDrive[Any]", ctx: Context[Any], legs: Sequence[Leg]) -> Report:
    span = ctx.calendar.span
    expected = expected_trip(drive, ctx, legs)
    first = hops(drive, ctx, legs[0])[0][0]
    lines = [Line(f"Astrogation: {_worked(drive.check(ctx, first))}.")]
    flawless = sum(drive.estimate(ctx, leg).hours for leg in legs)
    hopeless = expected > _HOPELESS * flawless + _GRACE_HOURS
    if hopeless:
        lines.append(Line(f"As asked, this trip is hopeless{drive.why_hopeless}.", "bad"))
    else:
        lines.append(Line(f"With failures, expect about {span(expected)}."))
    best = best_way(drive, ctx, legs)
    if best and (hours := best.facts["expected_hours"]) and hours < expected * (1 - 1e-9):
        lines.append(Line(f"With {flag_of(best)}, expect about {span(hours)}.", "good"))
    lines += [Line(note, "quiet") for note in drive.notes(ctx, legs)]
    return Report(lines, {"expected_hours": finite(expected), "hopeless": hopeless})


def finite(hours: float) -> float | None:
    return hours if hours < 1e15 else None


def flag_of(way: Way) -> str:
    ((name, value),) = way.changes.items()
    return f"--{name.replace('_', '-')} {value:g}" if value else f"no --{name.replace('_', '-')}"


def _worked(check: Check) -> str:
    if len(check.working) < 2:
        return f"{check.target} or less"
    terms = ", ".join(f"{reason} {amount:+g}" for reason, amount in check.working)
    return f"{check.target} or less ({terms.replace('skill +', 'skill ')})"
