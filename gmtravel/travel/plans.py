"""A route costed for one way of flying it: its time, its chance and its fuel."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from gmtravel.campaign.ship import Settings
from gmtravel.campaign.voyage import Progress
from gmtravel.charts.places import Leg
from gmtravel.common.quantities import Distance
from gmtravel.travel.context import Context, Estimate
from gmtravel.travel.drive import Drive
from gmtravel.travel.leg_odds import flawless_chance
from gmtravel.travel.legs import all_hops, hops
from gmtravel.travel.routes import Journey


class Costed(NamedTuple):
    """So many like hops, all within one stage."""

    stage: int
    leg: Leg
    repeats: int
    estimate: Estimate
    chance: float


class Plan(NamedTuple):
    journey: Journey
    runs: Sequence[Costed]

    @property
    def jumps(self) -> int:
        return sum(run.repeats for run in self.runs)

    @property
    def distance(self) -> Distance:
        legs = self.journey.legs
        return Distance(round(sum(leg.distance for leg in legs), 9), legs[0].unit)

    @property
    def layover_hours(self) -> float:
        return sum(stage.layover_hours for stage in self.journey.stages)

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
    def drive_facts(self) -> dict[str, Any]:
        totals: dict[str, float] = {}
        for run in self.runs:
            for name, amount in run.estimate.totals.items():
                totals[name] = totals.get(name, 0) + amount * run.repeats
        return {**self.runs[0].estimate.facts, **totals}


def cost(drive: Drive[Any], ctx: Context[Any], journey: Journey) -> Plan:
    all_hops(drive, ctx, journey.legs)  # refuses a voyage that is past the limit
    known: dict[tuple[Leg, Settings, bool], tuple[Estimate, float, Settings]] = {}
    runs: list[Costed] = []
    settings = ctx.settings
    differs = drive.first_leg_differs(ctx)
    for index, stage in enumerate(journey.stages):
        for leg, repeats in hops(drive, ctx, stage.leg):
            if (key := (drive.counted(leg), settings, differs and not runs)) not in known:
                ship = ctx.ship._replace(settings=settings)
                then = ctx._replace(ship=ship, progress=Progress(first=key[2]))
                known[key] = (drive.estimate(then, leg), *flawless_chance(drive, then, leg))
            estimate, chance, settings = known[key]
            runs.append(Costed(index, leg, repeats, estimate, chance))
    return Plan(journey, runs)


def totals(plan: Plan) -> dict[str, Any]:
    names = ("jumps", "chance", "hours", "prep_hours", "travel_hours", "layover_hours", "fuel")
    return {**{name: getattr(plan, name) for name in names}, **plan.drive_facts}


def plan_facts(plan: Plan) -> dict[str, Any]:
    distance, unit = plan.distance
    return {"distance": distance, "unit": unit, **totals(plan), "legs": list(_leg_facts(plan))}


def _leg_facts(plan: Plan) -> Iterator[dict[str, Any]]:
    origin = plan.journey.start.name
    for index, runs in groupby(plan.runs, lambda run: run.stage):
        stage = plan.journey.stages[index]
        left = stage.leg.distance
        for run in runs:
            for _ in range(run.repeats):
                left = round(left - run.leg.distance, 6)
                to = f"{Distance(left, run.leg.unit)} short" if left > 0 else stage.place.name
                yield {
                    "from": origin,
                    "to": to,
                    "distance": run.leg.distance,
                    "hours": run.estimate.hours,
                    "chance": run.chance,
                    "fuel": run.estimate.fuel,
                    "lane": run.leg.lane,
                    "refuel": (left <= 0 and stage.refuel) or None,
                    **run.estimate.facts,
                    **run.estimate.totals,
                }
                origin = to
