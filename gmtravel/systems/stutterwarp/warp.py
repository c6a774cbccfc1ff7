"""The stutterwarp, as the planner and the voyage see it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from gmtravel.campaign.people import CrewSpec, Person
from gmtravel.charts.places import Leg
from gmtravel.common.errors import BadInput
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import number, percent
from gmtravel.dice.checks import Check, Result, Verdict
from gmtravel.dice.explore import Explorer
from gmtravel.dice.formula import Formula
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.stutterwarp import build, stalls, trips, wear
from gmtravel.systems.stutterwarp.rules import StutterRules
from gmtravel.systems.stutterwarp.settings import StutterSettings
from gmtravel.systems.stutterwarp.stalls import Run, StutterTrip
from gmtravel.travel.drive import Drive
from gmtravel.travel.trip import ARRIVED, Aftermath, Estimate, Passage, Way

_STOCK_CREW = (("Chief engineer", 3), ("Second engineer", 3), ("Third engineer", 2))
_STOCK_PILOT = 2
_SKILLS = {
    "stutterwarp": ("engineer", "engineering", "stutterwarp maintenance"),
    "piloting": ("pilot",),
    "electronics": (),
    "sensors": (),
}


class Stutterwarp(Drive[StutterSettings]):
    name = "stutterwarp"
    title = "stutterwarp"
    unit = "pc"
    settings = StutterSettings
    calls = (
        *(trips.MAINTENANCE, trips.PILOTING, trips.MEANDER, trips.EFFICIENCY, stalls.PROMPT),
        *(stalls.PROGRESS, stalls.CYCLE, stalls.MISHAP, stalls.OVERHEAT, stalls.HITS),
    )
    outcomes = {ARRIVED: "Arrived", "stalled": "Stalled", "destroyed": "Lost with all hands"}
    grounds = ("stutterwarp.speed", "stutterwarp.tasks", "stutterwarp.fuel")
    local = True
    fuel_unit = "tons"
    step_name = "Shift"

    def __init__(self, rules: StutterRules) -> None:
        self.rules = rules

    @cached_property
    def crew_spec(self) -> CrewSpec:
        return CrewSpec({"shift": ("watch",)}, _SKILLS)

    @property
    def stock_crew(self) -> tuple[Person, ...]:
        engineers = (
            Person(name, name, skills={"stutterwarp": level}) for name, level in _STOCK_CREW
        )
        return (Person("Pilot", "Pilot", skills={"piloting": _STOCK_PILOT}), *engineers)

    def estimate(self, trip: StutterTrip, leg: Leg) -> Estimate:
        rules = self.rules
        check = trips.maintenance_check(self.rules, trip, leg)
        meander = _mean_meander(trips.zone_of(rules, trip, leg).percent, trips.pilot(trip)[0])
        slowdown = _mean_slowdown(rules, check, leg._replace(distance=1))
        rate = trips.best_seconds_per_au(rules, trip, leg) * slowdown
        run = Run(rules, trip._replace(progress=trip.progress._replace(begun=False)), leg, meander)
        passage = run.passage(ARRIVED, hours := run.hours_for(leg.distance, rate))
        rolls = math.ceil(hours / rules.crew.shift_hours) if trips.by_shifts(rules, leg) else 1
        facts = {"dm": check.bonus, "target": check.target, "seconds_per_au": rate}
        return Estimate(0, passage.hours, passage.fuel, run.field_hours, rolls, facts)

    def bars(self, trip: StutterTrip, legs: Sequence[Leg]) -> Iterator[str]:
        ship, nearest = trip.settings, self.rules.diameters.nanojump
        if ship.diameters is not None and ship.diameters < nearest:
            yield f"Within {nearest:g} diameters each jump is rolled alone: `stutterwarp nanojump`."
        if build.drive_tons(self.rules, ship) >= ship.tons:
            raise BadInput(f"A hull of {number(ship.tons)} tons is too small to hold the drive.")
        yield from wear.faults(self.rules, ship)

    def first_needs(self, ship: build.StutterShip) -> Iterable[str]:
        needs = {"overhaul": ship.settings.needs_overhaul, "service": ship.settings.needs_service}
        needs["sensors"] = ship.settings.sensors_down
        return [f"stutterwarp {job}" for job, needed in needs.items() if needed]

    def ways(self, trip: StutterTrip, legs: Sequence[Leg]) -> Iterable[Way]:
        for safety in (0, 1, 2, 4):
            lost = self.chance_of_loss(trip.refitted(safety=safety), legs)
            yield Way("Safer" if safety else "Flat out", {"safety": safety}, {"loss_chance": lost})

    def chance_of_loss(self, trip: StutterTrip, legs: Sequence[Leg]) -> float:
        lost, going = 0.0, 1.0
        for leg in legs:
            if not trips.by_shifts(self.rules, leg):
                check = trips.maintenance_check(self.rules, trip, leg)
                lost += going * check.chance_of("critical-failure")
                going *= check.chance() * (trips.skill_on_watch(self.rules, trip, leg) > 0)
        return lost

    def describe(self, trip: StutterTrip, legs: Sequence[Leg]) -> Report:
        rules, ship = self.rules, trip.settings
        lost = self.chance_of_loss(trip, legs)
        check = trips.maintenance_check(rules, trip, legs[0])
        fuel = sum(self.estimate(trip, leg).fuel for leg in legs)
        all_hands = f"The chance of losing the ship with all hands is {percent(lost)}."
        warnings = [all_hands] if lost else []
        lines = [Line(deadly, "bad") for deadly in (*warnings, *dangers(ship))]
        if trips.skill_on_watch(rules, trip, legs[0]) <= 0:
            lines.append(Line("The crew are unskilled, so the drive is sure to stall.", "bad"))
        thrust = min(ship.thrust, max(0.5, ship.thrust - 1))
        lines += [
            Line(f"Maintenance: {check}. The fuel is {percent_of(fuel, ship.tons)} of the hull."),
            Line(
                "With the field up: no firing, active sensors, transmitting or EVA; "
                f"{number(thrust)} G, half agility, and the ship is easily seen.",
                "quiet",
            ),
        ]
        return Report(lines, {"loss_chance": lost, "dangers": list(dangers(ship))})

    def working(self, trip: StutterTrip, leg: Leg) -> str:
        speed = self.rules.speed
        slowing = build.slowing(self.rules, trip.ship)
        best = f"{speed.days_per_parsec:g} days a parsec"
        if leg.unit == "au":
            best = f"{speed.seconds_per_au:g} s an AU"
        field = trip.calendar.span(2 * self.rules.field_minutes / 60)
        times = f"× {slowing} for doublings, × the task's result and the meander"
        return f"{best} at best, {times}, + {field} for the field."

    def navigate(self, trip: StutterTrip, leg: Leg, rolls: Rolls) -> Passage:
        return trips.step(self.rules, trip, leg, rolls)

    def aftermath(
        self, trip: StutterTrip, leg: Leg, passage: Passage, rolls: Rolls
    ) -> Aftermath[StutterSettings]:
        return stalls.aftermath(self.rules, trip, passage, rolls)

    def status(self, trip: StutterTrip) -> Report:
        return wear.status(self.rules, trip)


def dangers(ship: StutterSettings) -> Iterator[str]:
    if ship.atmosphere:
        yield "Deadly: an atmosphere would merge with the air in every cabin, suit and bottle."
    if ship.black_globe:
        yield "Deadly: raising the black globe would vaporise the ship in seconds."
    if ship.jump_drive:
        yield "Deadly: the one ship that tried this with a jump drive aboard was never seen again."
    if not ship.good_sensors:
        yield "Unsafe: without excellent passive sensors, the ship cannot avoid collisions."


def percent_of(part: float, whole: float) -> str:
    return f"{100 * part / whole:,.0f}%"


@lru_cache(maxsize=64)
def _mean_meander(percent: Formula, skill: int) -> float:
    return percent.mean({"skill": skill})


@lru_cache(maxsize=256)
def _mean_slowdown(rules: StutterRules, check: Check, leg: Leg) -> float:
    """Over the ways to succeed; or, where there are none, as if it had been scraped."""
    results = [pair for pair in check.results() if pair[0].passed] or [(Result("success", 0), 1.0)]
    means = (
        chance * trips.slowdown(rules, leg, Verdict(each), Explorer()) for each, chance in results
    )
    return sum(means) / sum(chance for _, chance in results)
