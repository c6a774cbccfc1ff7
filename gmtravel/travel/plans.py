"""A route costed for one way of flying it: its time, its chance and its fuel; and other ways."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmtravel.campaign.ship import S, Settings
from gmtravel.campaign.voyage import Progress
from gmtravel.charts.places import Leg, Route
from gmtravel.common.errors import BadInput
from gmtravel.common.options import parameters_of
from gmtravel.common.quantities import Distance
from gmtravel.common.wording import typed
from gmtravel.travel.bars import bars
from gmtravel.travel.context import Context, Estimate, Way
from gmtravel.travel.drive import Drive
from gmtravel.travel.leg_odds import flawless_chance
from gmtravel.travel.legs import all_hops, hops


class Costed(NamedTuple):
    """So many like hops, all within one stage."""

    stop: int
    leg: Leg
    repeats: int
    estimate: Estimate
    chance: float


class Plan(NamedTuple):
    route: Route
    runs: Sequence[Costed]

    @property
    def jumps(self) -> int:
        return sum(run.repeats for run in self.runs)

    @property
    def distance(self) -> Distance:
        legs = self.route.legs
        return Distance(round(sum(leg.distance for leg in legs), 9), legs[0].unit)

    @property
    def layover_hours(self) -> float:
        return sum(stop.layover_hours for stop in self.route.stops)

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

    @property
    def chance(self) -> float:
        chance = 1.0
        for run in self.runs:
            chance *= run.chance**run.repeats
        return float(f"{chance:.14g}")

    @property
    def drive_facts(self) -> dict[str, object]:
        totals: dict[str, float] = {}
        for run in self.runs:
            for name, amount in run.estimate.totals.items():
                totals[name] = totals.get(name, 0) + amount * run.repeats
        return {**self.runs[0].estimate.facts, **totals}


def cost(drive: Drive[S], ctx: Context[S], route: Route) -> Plan:
    all_hops(drive, ctx, route.legs)  # refuses a voyage that is past the limit
    known: dict[tuple[Leg, Settings, bool], tuple[Estimate, float, Settings]] = {}
    runs: list[Costed] = []
    settings: Settings = ctx.settings
    differs = drive.first_leg_differs(ctx)
    for index, stop in enumerate(route.stops):
        for leg, repeats in hops(drive, ctx, stop.leg):
            if (key := (drive.counted(leg), settings, differs and not runs)) not in known:
                then = ctx.with_settings(dict(settings))._replace(progress=Progress(first=key[2]))
                known[key] = (drive.estimate(then, leg), *flawless_chance(drive, then, leg))
            estimate, chance, settings = known[key]
            runs.append(Costed(index, leg, repeats, estimate, chance))
    return Plan(route, runs)


class Compared(NamedTuple):
    """One of the ways to fly a route."""

    way: Way
    flags: str
    plan: Plan
    barred: Sequence[str]
    asked: bool


def compare(drive: Drive[S], ctx: Context[S], plan: Plan, usual: Settings) -> Iterator[Compared]:
    """`usual` is how the ship flies with no options typed. Each way's flags are against that."""
    ways = list(drive.ways(ctx, plan.route.legs))
    if not any(ctx.settings.with_values(way.changes) == ctx.settings for way in ways):
        changed = {name: getattr(ctx.settings, name) for way in ways for name in way.changes}
        ways.insert(0, Way("As asked", changed))
    options = parameters_of(drive.settings)
    seen = set()
    for way in ways:
        other = ctx.with_settings(way.changes)
        if other.settings in seen:
            continue
        seen.add(other.settings)
        changed = {name: new for name, new in way.changes.items() if new != getattr(usual, name)}
        flags = typed(*(word for name in changed for word in options[name].words(changed[name])))
        if other.settings == ctx.settings:
            yield Compared(way, flags, plan, (), asked=True)
            continue
        try:
            barred = list(dict.fromkeys(bars(drive, other, plan.route.stops)))
            yield Compared(way, flags, cost(drive, other, plan.route), barred, asked=False)
        except BadInput:
            continue  # past the limit on rolls, so no way to fly at all
