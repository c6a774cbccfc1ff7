"""The Void drive, as the planner and the voyage see it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Literal

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.people import CrewSpec, Person
from gmtravel.charts.places import Leg
from gmtravel.charts.routing.query import Reach
from gmtravel.common.names import match
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import number
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import calls, navigation, planning, timing
from gmtravel.systems.frontier.navigation import VoidTrip, how_flown
from gmtravel.systems.frontier.rules import FrontierRules
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.systems.frontier.symptoms import Onset, death_roll
from gmtravel.systems.frontier.transit import VoidShip, transit
from gmtravel.travel.drive import ORDINARY_LANES, Drive
from gmtravel.travel.trip import ARRIVED, Aftermath, Deed, Estimate, Passage, Way

SCORES = {
    "STR": ("Strength",),
    "STA": ("Stamina",),
    "DEX": ("Dexterity", "DX"),
    "RS": ("Reaction Speed", "Reaction"),
    "INT": ("Intuition",),
    "LOG": ("Logic",),
    "PER": ("Personality",),
    "LDR": ("Leadership",),
}
_SKILLS = {
    "astrogation": ("astrogator",),
    "medical": ("medic",),
    "psycho-social": ("psycho-sociologist", "psycho-sociology"),
    "technician": ("technical", "tech"),
    "engineering": ("engineer",),
    "computer": ("computers",),
}


class VoidDrive(Drive[VoidSettings]):
    name = "void"
    title = "Void drive"
    unit = "ly"
    settings = VoidSettings
    calls = calls.VOYAGE
    outcomes = {ARRIVED: "Arrived", "misjump": "Misjump", "no-jump": "The circuit failed to jump"}
    grounds = ("frontier.timing", "frontier.jump_speed", "frontier.plot_hours_per_ly")
    calendar = "galactic-standard"
    lead_heading = "To Void"
    off_lane_advice = "--uncharted allows a new route."
    finding = "frontier locate"

    def __init__(self, rules: FrontierRules) -> None:
        self.rules = rules

    @cached_property
    def crew_spec(self) -> CrewSpec:
        races = tuple(self.rules.races)
        average = self.rules.passenger_score
        return CrewSpec(SCORES, _SKILLS, required=("INT", "STA"), average=average, races=races)

    @property
    def stock_crew(self) -> tuple[Person, ...]:
        scores = dict.fromkeys(SCORES, self.rules.passenger_score)
        skills = {"astrogation": self.rules.hired_astrogator}
        return (Person("Astrogator", "Astrogator", "human", scores, skills),)

    @property
    def doom(self) -> Mapping[str, str]:
        return {}

    def first_leg_differs(self, trip: VoidTrip) -> bool:
        return trip.settings.escape

    def reach(self, trip: VoidTrip) -> Reach:
        lanes: Literal["too", "only"] = "too" if trip.settings.uncharted else "only"
        kinds = ORDINARY_LANES | {"express"}
        return Reach(self.rules.longest_leg, lanes, kinds, first_leg_free=True, rounded=1)

    def estimate(self, trip: VoidTrip, leg: Leg) -> Estimate:
        rules, ship, light_years = self.rules, trip.settings, leg.distance
        phases = timing.phases(rules, light_years, how_flown(rules, trip, leg))
        fuel = timing.fuel_burned(rules, ship)
        doubled = rules.timing == "knight-hawks"
        return Estimate(
            phases.before_launch,
            phases.accelerating + phases.braking,
            fuel,
            phases.to_void,
            facts={"void_in": phases.to_void, "thrust": timing.steady_thrust(rules, light_years)},
            totals={
                "plot_hours": timing.full_plot_hours(rules, light_years) * (2 if doubled else 1),
                "void_seconds": rules.void_seconds_per_ly * light_years,
                "fuel_cost": fuel * timing.fuel_price(rules, ship),
            },
        )

    def bars(self, trip: VoidTrip, legs: Sequence[Leg]) -> Iterable[str]:
        return planning.bars(self.rules, trip, legs)

    def ways(self, trip: VoidTrip, legs: Sequence[Leg]) -> Iterable[Way]:
        return planning.ways(self.rules, trip)

    def describe(self, trip: VoidTrip, legs: Sequence[Leg]) -> Report:
        return planning.describe(self.rules, trip, legs)

    def working(self, trip: VoidTrip, leg: Leg) -> str:
        flying = how_flown(self.rules, trip, leg)
        phases = timing.phases(self.rules, leg.distance, flying)
        span = trip.calendar.span
        whole = timing.full_plot_hours(self.rules, leg.distance)
        return (
            f"{span(phases.to_void)} to the Void at pace {flying.pace}, with "
            f"{number(phases.plotted)} of {number(whole)} hours plotted; then "
            f"{span(phases.braking)} braking at ADF {flying.brake}."
        )

    def prepare(self, trip: VoidTrip, rolls: Rolls) -> VoidShip:
        ship = trip.settings
        if not trip.kept or ship.circuit_life is not None or ship.circuit != "fitted":
            return trip.ship
        return trip.ship.refitted(circuit_life=self.true_life(ship.circuit_estimate, rolls))

    def true_life(self, estimate: int | None, rolls: Rolls) -> int:
        if estimate is None:
            return max(0, rolls.roll(calls.LIFE, self.rules.circuit_life))
        call = calls.LIFE._replace(rule="frontier.salvage_life")
        return max(0, estimate * rolls.roll(call, self.rules.salvage_life) // 100)

    def navigate(self, trip: VoidTrip, leg: Leg, rolls: Rolls) -> Passage:
        rules, ship = self.rules, trip.settings
        hours = timing.phases(rules, leg.distance, how_flown(rules, trip, leg)).whole
        outcome = navigation.outcome_of(rules, trip, leg, rolls)
        passage = Passage(outcome, hours, timing.fuel_burned(rules, ship))
        if outcome == "no-jump":
            return passage._replace(changes={"worn": True, "wear_noticed": True})
        spent = {"circuit": "gone"} if ship.circuit == "rigged" else {}
        passage = passage._replace(changes={"circuit_jumps": ship.circuit_jumps + 1, **spent})
        if outcome == ARRIVED:
            return passage
        reached = navigation.misjump_offset(rules, leg, rolls)
        return passage._replace(reached=reached, snap=rules.misjump.within or 1e-9, lost=True)

    def aftermath(
        self, trip: VoidTrip, leg: Leg, passage: Passage, rolls: Rolls
    ) -> Aftermath[VoidSettings]:
        rules, ship = self.rules, trip.ship
        if passage.outcome == "no-jump":
            return Aftermath(ship)
        if ship.settings.jumps_between_overhauls:
            ship = ship.refitted(jumps_since_overhaul=ship.settings.jumps_since_overhaul + 1)
        crossed = transit(rules, ship, rolls, rules.void_seconds_per_ly * leg.distance)
        ship = crossed.spinning
        events = list(crossed.events)
        flying = how_flown(rules, trip, leg)
        phases = timing.phases(rules, leg.distance, flying)
        percent = timing.breakdown_percent(rules, ship.settings, flying, phases)
        if broke := bool(percent) and rolls.happens(calls.BREAKDOWN, percent):
            events.append(Line("Breakdown! What breaks is the referee's call.", "bad"))
        if navigation.too_little_plot(rules, leg, phases.plotted):
            events.append(Line("There was too little plot for any chance.", "bad"))
        if trip.settings.circuit == "gone":
            events.append(Line("The jury-rigged circuit has burned out.", "warn"))
        new_route = bool(ship.place.key) and not leg.bare and not leg.lane
        if charted := new_route and passage.outcome == ARRIVED:
            events.append(Line("The new route is charted, in this direction.", "good"))
        spun = crossed.spinners and trip.calendar.span((crossed.spinners.end or 0) - ship.now)
        return Aftermath(
            ship,
            events,
            crossed.sick,
            f"Star spinners: {spun}." if spun else "",
            charted=charted,
            facts={
                "transits": [{**crossed.facts(players=True), "breakdown": broke}],
                "breakdown_chance": percent / 100,
            },
            secrets={"transits": [{**crossed.facts(players=False), "breakdown": broke}]},
        )

    def status(self, trip: VoidTrip) -> Report:
        from gmtravel.systems.frontier.wear import status

        return status(self.rules, trip.settings)

    def fuel_name(self, trip: VoidTrip) -> str:
        return "units" if trip.settings.ion else "pellets"

    def fuel_cost(self, trip: VoidTrip, amount: float) -> tuple[float, str]:
        return amount * timing.fuel_price(self.rules, trip.settings), "Cr"

    def fall_due(self, person: Person, condition: Condition, rolls: Rolls) -> tuple[Person, Line]:
        return death_roll(self.rules, person, condition, rolls)

    def afflict(self, trip: VoidTrip, person: Person, name: str, rolls: Rolls) -> list[Condition]:
        symptom = match(name, self.rules.symptoms, "symptom")
        return list(Onset(self.rules, trip.ship, rolls).stages(person, symptom, trip.ship.now))

    def cures(self, person: Person) -> Iterable[str]:
        symptoms = (self.rules.symptoms.get(each.name) for each in person.conditions)
        return [word for symptom in symptoms if symptom for word in symptom.care]

    def treat(self, trip: VoidTrip, person: Person, how: str, rolls: Rolls) -> Deed:
        from gmtravel.systems.frontier.care import treat

        return treat(self.rules, trip, person, how, rolls)
