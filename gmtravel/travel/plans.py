"""The time, chance and fuel of a route, for each way of flying it."""

import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gmtravel.campaign.ship import S, Settings
from gmtravel.campaign.voyage import Progress, Voyage
from gmtravel.charts.places import Leg, Route, Stop
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.options import Options, parameters_of
from gmtravel.common.quantities import Distance
from gmtravel.common.wording import typed
from gmtravel.routing.query import SOURCES
from gmtravel.travel.bars import route_bars
from gmtravel.travel.context import Context, Estimate, Way
from gmtravel.travel.drive import Drive
from gmtravel.travel.leg_odds import flawless_chance
from gmtravel.travel.legs import all_hops, hops, layover
from gmtravel.travel.maintenance import Due, as_planned, due_at
from gmtravel.travel.new_orders import reordered
from gmtravel.travel.times import mean
from gmtravel.travel.tracks import calls_ahead

_SLOW = 8  # times its mean, which few voyages take


class Costed(NamedTuple):
    """A number of equal jumps within one leg, with their estimate and chance."""

    stop: int
    leg: Leg
    repeats: int
    estimate: Estimate
    chance: float


class Plan(NamedTuple):
    route: Route
    runs: Sequence[Costed]
    wait: float = 0  # before its first leg, if the ship is laying over
    due: Sequence[Due] = ()  # the upkeep that is due at each place that the ship leaves
    given: Route | None = None  # the route before any upkeep made its stops longer

    @property
    def jumps(self) -> int:
        return sum(run.repeats for run in self.runs)

    @property
    def distance(self) -> Distance:
        legs = self.route.legs
        return Distance(round(sum(leg.distance for leg in legs), 9), legs[0].unit)

    @property
    def layover_hours(self) -> float:
        return self.wait + sum(stop.layover_hours for stop in self.route.stops)

    @property
    def prep_hours(self) -> float:
        return self.layover_hours + sum(run.estimate.prep_hours * run.repeats for run in self.runs)

    @property
    def travel_hours(self) -> float:
        return sum(run.estimate.travel_hours * run.repeats for run in self.runs)

    @property
    def hours(self) -> float:
        return self.prep_hours + self.travel_hours

    @property
    def fuel(self) -> float:
        return sum(run.estimate.fuel * run.repeats for run in self.runs)

    def fuel_left(self, tank: float, aboard: float) -> float:
        """Give the fuel on arrival, for a ship that has some `aboard` before it leaves."""
        fillings = (self.route.refuel, *(stop.refuel for stop in self.route.stops[:-1]))
        last = max((leg for leg, source in enumerate(fillings) if source), default=None)
        burnt = sum(run.estimate.fuel * run.repeats for run in self.runs if run.stop >= (last or 0))
        return max(0, round((aboard if last is None else tank) - burnt, 9))

    @property
    def chance(self) -> float:
        chance = math.prod(run.chance**run.repeats for run in self.runs)
        return float(f"{chance:.14g}")

    @property
    def drive_facts(self) -> dict[str, object]:
        totals: dict[str, float] = {}
        for run in self.runs:
            for name, amount in run.estimate.totals.items():
                totals[name] = totals.get(name, 0) + amount * run.repeats
        return {**self.runs[0].estimate.facts, **totals}


def cost(drive: Drive[S], ctx: Context[S], route: Route, *, in_port: bool = True) -> Plan:
    all_hops(drive, ctx, route.legs)  # refuses a voyage that is past the limit
    known: dict[Hashable, tuple[Estimate, float, Settings]] = {}
    runs: list[Costed] = []
    stops: list[Stop] = []
    ctx = ctx.later(route.wait)
    then, differs = ctx, drive.first_leg_differs(ctx)
    due, delay = list[Due](), 0.0
    if in_port:
        due += due_at(drive, ctx, route.start, ctx.stayed)
        then, delay = as_planned(drive, ctx, route.start, ctx.stayed)
    first = then
    for index, stop in enumerate(route.stops):
        for leg, repeats in hops(drive, then, stop.leg):
            progress = Progress(first=False) if runs else ctx.progress
            start = progress if differs or progress.memo else None
            key = (drive.counted(leg), then.settings, start, drive.era(then))
            if key not in known:
                then = then._replace(progress=progress)
                estimate = drive.estimate(then.flying(leg), leg)
                known[key] = estimate, *flawless_chance(drive, then, leg)
            estimate, chance, settings = known[key]
            runs.append(Costed(index, leg, repeats, estimate, chance))
            then = then.under(settings).later(estimate.hours * repeats)
        stay = more = 0.0
        if index + 1 < len(route.stops):
            stay = layover(drive, then, stop)
            due += due_at(drive, then.later(stay), stop.place, stay)
            then, more = as_planned(drive, then.later(stay), stop.place, stay)
        stops.append(stop._replace(layover_hours=stay + more))
    plan = Plan(route._replace(stops=tuple(stops)), runs, route.wait + delay, due, route)
    if len(runs) == len(stops) > 1 and drive.era(ctx) != drive.era(ctx.later(_SLOW * plan.hours)):
        return plan._replace(runs=list(_as_they_age(drive, first, plan)))
    return plan


def _as_they_age(drive: Drive[S], ctx: Context[S], plan: Plan) -> Iterator[Costed]:
    """Time the legs of a drive that ages, for which each leg depends on those before it."""
    from gmtravel.travel.odds import Forecast

    chance, hours = 1.0, 0.0
    arrivals = Forecast(drive, ctx, flawless=True).arrivals(plan.route.stops)
    for run, stop, times in zip(plan.runs, plan.route.stops, arrivals, strict=True):
        if run.stop and times:
            taken = mean(times) - hours - run.estimate.prep_hours
            share = taken / run.estimate.travel_hours if run.estimate.travel_hours else 1
            estimate = run.estimate._replace(travel_hours=taken, fuel=run.estimate.fuel * share)
            run = run._replace(estimate=estimate)
        reached = sum(times.values())
        yield run._replace(chance=min(1, reached / chance)) if chance else run
        chance = reached
        hours = mean(times) + stop.layover_hours if times else hours


def cost_from_now(drive: Drive[S], ctx: Context[S], voyage: Voyage) -> Plan:
    """Cost the rest of a voyage. A step that is already rolled is taken to have gone well."""
    source = next((each for each in SOURCES["any"] if each == voyage.refuel), None)
    route = Route(ctx.ship.place, voyage.stops, source)
    ctx = ctx._replace(in_port_since=voyage.in_port_since(ctx.ship.clock))
    now = ctx._replace(progress=voyage.progress)
    if not voyage.launched:
        plan = cost(drive, now.later(voyage.wait), route)
        return plan._replace(wait=voyage.wait + plan.wait)
    plan = cost(drive, now, route, in_port=False)
    first, *rest = plan.runs
    landing = voyage.landing
    arrives = calls_ahead(drive, ctx.aboard(ctx.ship._replace(voyage=voyage)))[1].arrived
    estimate = first.estimate._replace(
        prep_hours=0,
        travel_hours=arrives - ctx.ship.clock,
        lead_hours=0 if landing else voyage.wait,
        fuel=0 if landing else first.estimate.fuel,
    )
    chance = float(landing.there) if landing and landing.outcome else first.chance
    if (voyage.new_orders or (landing and plan.due)) and voyage.stops[1:]:
        stop, stay = voyage.stops[0], layover(drive, ctx, voyage.stops[0])
        then = ctx._replace(progress=Progress(voyage.new_orders), in_port_since=arrives)
        then = then.later(arrives + stay - ctx.ship.clock)
        onward = cost(drive, then, Route(stop.place, voyage.stops[1:]))
        stops = (stop._replace(layover_hours=stay + onward.wait), *onward.route.stops)
        plan = plan._replace(route=route._replace(stops=stops), due=onward.due)
        rest = [run._replace(stop=run.stop + 1) for run in onward.runs]
    return plan._replace(runs=[first._replace(estimate=estimate, chance=chance), *rest])


class Compared(NamedTuple):
    """One of the ways to fly a route."""

    way: Way
    flags: str
    plan: Plan
    barred: Sequence[str]
    asked: bool


def each_way(
    drive: Drive[S], ctx: Context[S], legs: Sequence[Leg], usual: Settings
) -> Iterator[tuple[Way, str, Context[S]]]:
    """Give each way to fly some legs, with the flags that choose it. One is the way asked for."""
    ways = list(drive.ways(ctx, legs))
    if not any(ctx.settings.with_values(way.changes) == ctx.settings for way in ways):
        changed = {name: getattr(ctx.settings, name) for way in ways for name in way.changes}
        ways.insert(0, Way("As asked", changed))
    seen = set()
    for way in ways:
        other = ctx.with_settings(way.changes)
        if other.settings not in seen:
            seen.add(other.settings)
            unusual = {k: value for k, value in way.changes.items() if value != getattr(usual, k)}
            yield way, as_flags(drive, unusual), other


def as_flags(drive: Drive[S], settings: Options) -> str:
    options = parameters_of(drive.settings)
    return typed(*(word for name, value in settings.items() for word in options[name].words(value)))


def compare(drive: Drive[S], ctx: Context[S], plan: Plan, usual: Settings) -> Iterator[Compared]:
    for way, flags, other in each_way(drive, ctx, plan.route.legs, usual):
        if other.settings == ctx.settings:
            yield Compared(way, flags, plan, (), asked=True)
            continue
        with suppress(BadInput):  # past the limit on rolls, so no way to fly at all
            barred = list(dict.fromkeys(route_bars(drive, other, plan.route)))
            costed = cost(drive, other, plan.given or plan.route)
            yield Compared(way, flags, costed, barred, asked=False)


def compare_from_now(drive: Drive[S], was: Context[S], ctx: Context[S]) -> Iterator[Compared]:
    """Compare the ways to fly the rest of a voyage. `was` has its orders until now."""
    voyage = ctx.ship.voyage
    assert voyage
    legs = [stop.leg for stop in voyage.stops]
    if planned := ctx.settings == was.settings and any(leg.way for leg in legs):
        yield Compared(Way("As planned", {}), "", cost_from_now(drive, was, voyage), (), asked=True)
    for way, flags, other in each_way(drive, ctx, legs, was.settings):
        changed = [k for k, value in other.settings if value != getattr(was.settings, k)]
        if planned and not changed:  # it takes some option to replace a deadline's plan
            changed = list(way.changes)[:1]
            flags = as_flags(drive, {name: way.changes[name] for name in changed})
        asked = other.settings == ctx.settings and not planned
        quiet = other if asked else other.quiet()
        try:
            plan = cost_from_now(drive, other, reordered(drive, was, quiet, changed))
            yield Compared(way, flags, plan, (), asked)
        except Barred as refusal:
            if asked:
                raise
            yield Compared(way, flags, cost_from_now(drive, was, voyage), refusal.reasons, asked)
