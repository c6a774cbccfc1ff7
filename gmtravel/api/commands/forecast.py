"""A voyage before it is flown: its plot, and its odds."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated

from pydantic import Field

from gmtravel import results
from gmtravel.api.command import ABOARD, ROLLING, RULING, command
from gmtravel.api.itinerary import Legs, Places, StopAfter, StopAtJump, places_meant, routes_for
from gmtravel.api.request import Request
from gmtravel.common.options import Option
from gmtravel.common.quantities import Distance
from gmtravel.travel import times
from gmtravel.travel.bars import bars
from gmtravel.travel.legs import all_hops
from gmtravel.travel.plans import Compared, Plan, compare, cost
from gmtravel.travel.routes import Alternatives, first_legs

Samples = Annotated[
    Annotated[int, Field(ge=1, le=1_000_000)] | None, Option("Tries, where odds are sampled.", "N")
]
_PLOT_ONLY = ("places", "alternatives", "campaign", "ship", "players")
_BAD_CASE = 0.9
_BARS = 7


@command('plot Prenglar "White Light" --adf 2', *ABOARD, *RULING, voyage=True)
def plot(request: Request, places: Places, alternatives: Alternatives = 0) -> results.Plot:
    """The route, its dates and odds, and the ways to fly it side by side."""
    drive, ctx, places = request.drive, request.ctx, places_meant(request, places)
    route, *others = routes_for(request, places, alternatives)
    ctx.bars.enforce(bars(drive, ctx, route.stops))
    plan = cost(drive, ctx, route)
    described = drive.describe(ctx, route.legs)
    here = route.start.is_at(request.ship.place)
    fields = {
        **_route(plan),
        "drive": drive.name,
        "arrival": ctx.calendar.date(ctx.ship.clock + plan.hours),
        "options": list(map(_way, compare(drive, ctx, plan, request.ship.settings))),
        "alternatives": [_route(cost(drive, ctx, other)) for other in others],
        **described.facts,
        "_plan": plan,
        "_calendar": ctx.calendar,
        "_departs": ctx.ship.clock,
        "_lead_heading": drive.lead_heading,
        "_notes": described.blocks,
        "_fuel_unit": drive.fuel_name(ctx),
        "_fuel_price": drive.fuel_cost(ctx, plan.fuel),
        "_fuel_aboard": ctx.ship.fuel,
        "_command": _as_a_jump(request, places[-1:] if request.file and here else places),
        "_away": bool(request.file and not here),
    }
    return results.Plot(**fields)


def _as_a_jump(request: Request, places: Sequence[str]) -> list[str]:
    """The options that name the campaign and the ship are left to the caller."""
    known, typed = request.parameters, request.typed
    options = (known[name].words(typed[name]) for name in typed if name not in _PLOT_ONLY)
    return ["jump", *places, *(word for words in options for word in words)]


def _totals(plan: Plan) -> dict[str, object]:
    return {**{name: getattr(plan, name) for name in results.Totals.kinds}, **plan.drive_facts}


def _route(plan: Plan) -> results.PlannedRoute:
    distance, unit = plan.distance
    route = {"distance": distance, "unit": unit, "legs": list(_legs(plan)), "_plan": plan}
    return results.PlannedRoute(**route, **_totals(plan))  # type: ignore[arg-type]


def _way(compared: Compared) -> results.WayToFly:
    way, flags, plan, barred, _ = compared
    fields = {"name": way.name, "flags": flags, "barred": " ".join(barred) or None, **_totals(plan)}
    return results.WayToFly(**{**fields, **way.facts}, _compared=compared)


def _legs(plan: Plan) -> Iterator[results.PlannedLeg]:
    origin = plan.route.start.name
    for index, runs in groupby(plan.runs, lambda run: run.stop):
        stop = plan.route.stops[index]
        left = stop.leg.distance
        for run in (each for each in runs for _ in range(each.repeats)):
            left = round(left - run.leg.distance, 6)
            leg = results.PlannedLeg(
                from_=origin,
                to=f"{Distance(left, run.leg.unit)} short" if left > 0 else stop.place.name,
                distance=run.leg.distance,
                hours=run.estimate.hours,
                chance=run.chance,
                fuel=run.estimate.fuel,
                lane=run.leg.lane,
                refuel=stop.refuel or None if left <= 0 else None,
            )
            yield leg.with_fields({**run.estimate.facts, **run.estimate.totals})
            origin = leg.to


@command("odds 8ly --adf 3 --skill 2", *ABOARD, *RULING, *ROLLING, "dry_run", voyage=True)
def odds(
    request: Request,
    places: Places,
    legs: Legs = None,
    samples: Samples = None,
    stop_after: StopAfter = None,
    at_jump: StopAtJump = False,
) -> results.Odds:
    """The chance of each outcome over a whole route, and how long it may take.

    It takes all that `jump` takes, but the odds are those before any dice, and past any halt.
    """
    from gmtravel.travel.odds import Forecast

    if request.options.roll or stop_after or at_jump:
        request.warnings.append("These odds take no account of --roll, or of a halt.")
    drive, ctx = request.drive, request.ctx
    route = first_legs(drive, ctx, routes_for(request, places)[0], legs)
    ctx.bars.enforce(bars(drive, ctx, route.stops))
    plan = cost(drive, ctx, route)
    with request.host.progress("Sampling") as watch:
        forecast = Forecast(drive, ctx, request.options.seed or 0, samples, watch)
        found = forecast.of(all_hops(drive, ctx, route.legs), plan.layover_hours)
    taken = found.times
    return results.Odds(
        outcomes={**dict.fromkeys(map(str, drive.outcomes), 0.0), **found.outcomes},
        method="sampled" if found.samples else "exact",
        margin=found.margin,
        samples=found.samples,
        gets_there=round(sum(taken.values()), 12),
        typical_hours=times.quantile(taken, 0.5) if taken else None,
        bad_case_hours=times.quantile(taken, _BAD_CASE) if taken else None,
        mean_hours=times.mean(taken) if taken else None,
        histogram=times.histogram(taken, _BARS),
        _timed_by_sample=found.timed_by_sample,
        _plan=plan,
        _calendar=ctx.calendar,
    )
