"""A route costed for one way of flying it: time, chance, fuel, and what bars it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gmtravel.campaign.ship import Settings
from gmtravel.campaign.voyage import Progress, Stage
from gmtravel.charts.places import Leg
from gmtravel.common.quantities import Distance
from gmtravel.common.wording import number
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import all_hops, hops, length
from gmtravel.travel.odds import flawless_chance
from gmtravel.travel.routes import Journey
from gmtravel.travel.trip import Estimate, Trip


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


def cost(drive: Drive[Any], trip: Trip[Any], journey: Journey) -> Plan:
    all_hops(drive, trip, journey.legs)  # refuses a voyage that is past the limit
    known: dict[tuple[Leg, Settings, bool], tuple[Estimate, float, Settings]] = {}
    runs: list[Costed] = []
    settings, differs = trip.settings, drive.first_leg_differs(trip)
    for index, stage in enumerate(journey.stages):
        for leg, repeats in hops(drive, trip, stage.leg):
            if (key := (leg, settings, differs and not runs)) not in known:
                ship = trip.ship._replace(settings=settings)
                then = trip._replace(ship=ship, progress=Progress(first=key[2]))
                known[key] = (drive.estimate(then, leg), *flawless_chance(drive, then, leg))
            estimate, chance, settings = known[key]
            runs.append(Costed(index, leg, repeats, estimate, chance))
    return Plan(journey, runs)


def bars(drive: Drive[Any], trip: Trip[Any], stages: Sequence[Stage]) -> Iterator[str]:
    """Every reason why the ship may not set out on these stages."""
    ship, legs = trip.ship, [stage.leg for stage in stages]
    for condition in ship.conditions:
        if condition.bars and condition.begun(ship.now) and not condition.over(ship.now):
            wait = trip.calendar.span(condition.end - ship.now) if condition.end else ""
            fix = f"It passes in {wait}: `advance` lets time go by." if wait else condition.note
            yield f"The ship cannot jump: {condition.name}. {fix}".strip()
    longest = Distance(drive.reach(trip).range, drive.unit)
    for leg, _ in all_hops(drive, trip, legs):
        if length(leg).to(drive.unit) > longest.amount * (1 + 1e-9):
            yield f"A leg of {length(leg)} is beyond the drive's range of {longest}."
    yield from drive.bars(trip, legs)
    yield from _fuel_bars(drive, trip, stages)


def _fuel_bars(drive: Drive[Any], trip: Trip[Any], stages: Sequence[Stage]) -> Iterator[str]:
    tank, fuel = trip.ship.tank, trip.ship.fuel
    if tank is None or fuel is None:
        return
    for stage in stages:
        runs = hops(drive, trip, stage.leg)
        needed = sum(drive.estimate(trip, leg).fuel * count for leg, count in runs)
        if needed > fuel + 1e-9:
            fix = "`refuel` first." if needed <= tank else f"The tank holds only {number(tank)}."
            yield (
                f"The leg to {stage.place.name} needs {number(needed)} {drive.fuel_name(trip)} of "
                f"fuel, and the ship would have {number(fuel)}. {fix}"
            )
            return
        fuel = tank if stage.refuel else fuel - needed
