"""What the eight drives have in common: the Astrogation roll, engines and hops."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.people import CrewSpec, Person
from gmtravel.campaign.ship import Ship
from gmtravel.charts.places import Leg
from gmtravel.common.quantities import Distance
from gmtravel.common.report import Facts, Report
from gmtravel.common.wording import counted, number
from gmtravel.dice.checks import REFEREE, Check, Verdict, working
from gmtravel.dice.rolls import Call, Rolls
from gmtravel.systems.hitchhiker import advice
from gmtravel.systems.hitchhiker.gurps import THREE_DICE, success_roll
from gmtravel.systems.hitchhiker.rules import Engine, HitchhikerRules
from gmtravel.systems.hitchhiker.settings import GurpsSettings, Throttled
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import hops
from gmtravel.travel.straying import CLOCK
from gmtravel.travel.trip import ARRIVED, Estimate, Trip, Way

DAY = 24
AVERAGE = 10  # of any attribute that is not on the sheet

ASTROGATION = Call(
    "astrogation",
    "Astrogation",
    "hitchhiker.checks",
    "The astrogator",
    navigation=True,
    dice=THREE_DICE,
)
BEARING = Call("bearing", "Which way the ship strays", "hitchhiker.scatter", dice=CLOCK)
_HEADLINES = {
    ARRIVED: "Arrived",
    "no-jump": "Going nowhere",
    "off-course": "Off course",
    "elsewhere": "Somewhere else entirely",
    "other-dimension": "In another dimension",
    "crashed": "Crashed",
    "drive-failure": "Drive failure",
}


G = TypeVar("G", bound=GurpsSettings)


class Fit(NamedTuple):
    """A drive as it is built into one hull."""

    engines: int
    cost: float
    mass: float
    size: float
    power_mw: float
    speed: float


class GurpsDrive(Drive[G]):
    unit = "pc"
    calendar = "gregorian"
    endings: Sequence[str]  # the outcomes that it can have, besides arriving
    manoeuvre_engines = "needed"
    why_hopeless = ""

    def __init__(self, rules: HitchhikerRules) -> None:
        self.rules = rules
        self.outcomes = {outcome: _HEADLINES[outcome] for outcome in (ARRIVED, *self.endings)}
        self.grounds = (self.key,)

    @property
    def key(self) -> str:
        return f"hitchhiker.{self.name.replace('-', '_')}"

    @cached_property
    def crew_spec(self) -> CrewSpec:
        scores = {
            "ST": ("Strength",),
            "DX": ("Dexterity",),
            "IQ": ("Intelligence",),
            "HT": ("Health",),
        }
        skills = {
            "astrogation": ("astrogator",),
            f"astrogation-{self.name}": (f"astrogation ({self.name})",),
            "piloting": ("pilot",),
        }
        return CrewSpec(scores, skills, average=AVERAGE)

    @property
    def stock_crew(self) -> tuple[Person, ...]:
        skills = dict.fromkeys(("astrogation", "piloting"), self.rules.stock_skill)
        return (Person("Astrogator", "Astrogator", "", {"IQ": AVERAGE, "HT": AVERAGE}, skills),)

    # The build.

    @property
    @abstractmethod
    def engine(self) -> Engine: ...

    @abstractmethod
    def top_speed(self, ship: G) -> float:
        """In parsecs a day."""

    def speed(self, ship: G) -> float:
        throttle = ship.speed if isinstance(ship, Throttled) else None
        return min(self.top_speed(ship), throttle or math.inf)

    def engines_needed(self, ship: G) -> int:
        return math.ceil(round(ship.tons / (self.engine.carries or ship.tons), 9)) or 1

    def engines(self, ship: G) -> int:
        return ship.engines or self.engines_needed(ship)

    def fit(self, ship: G) -> Fit:
        engine, count = self.engine, self.engines(ship)
        power = engine.mw + engine.mw_per_ton * ship.tons + engine.mw_per_cy * ship.volume
        cost, mass, size = count * engine.cost, count * engine.mass, count * engine.size
        return Fit(count, cost, mass, size, power, self.top_speed(ship))

    # The roll.

    def modifiers(self, trip: Trip[G], leg: Leg) -> Iterable[tuple[str, float]]:
        return ()

    def astrogator(self, trip: Trip[G]) -> tuple[int, str]:
        speciality = f"astrogation-{self.name}"
        skill = speciality if trip.ship.skilled(speciality) else "astrogation"
        return trip.ship.best(skill, trip.settings.skill, self.rules.stock_skill)

    def check(self, trip: Trip[G], leg: Leg, *more: tuple[str, float]) -> Check:
        level = self.astrogator(trip)[0]
        return self.gurps(("skill", level), *self.modifiers(trip, leg), *more, (REFEREE, trip.mod))

    def gurps(self, *modifiers: tuple[str, float]) -> Check:
        return success_roll(self.rules.checks, working(*modifiers))

    def astrogate(self, trip: Trip[G], check: Check, rolls: Rolls) -> Verdict:
        return rolls.check(ASTROGATION.by(self.astrogator(trip)[1]), check)

    def resist(self, ship: Ship[G], person: Person, *modifiers: tuple[str, float]) -> Check:
        return self.gurps(("HT", ship.scores(person).get("HT", AVERAGE)), *modifiers)

    # Planning.

    def prep_hours(self, trip: Trip[G], leg: Leg) -> float:
        return 0

    def travel_hours(self, trip: Trip[G], leg: Leg) -> float:
        return DAY * leg.distance / self.speed(trip.settings)

    def totals(self, trip: Trip[G], leg: Leg) -> Facts:
        return {}

    def estimate(self, trip: Trip[G], leg: Leg) -> Estimate:
        prep = self.prep_hours(trip, leg)
        travel = self.travel_hours(trip, leg)
        facts = {"speed": self.speed(trip.settings), "target": self.check(trip, leg).target}
        rolls = math.ceil(travel / DAY) if self.step_name else 1
        return Estimate(prep, travel, 0, prep, rolls, facts, self.totals(trip, leg))

    def hop_length(self, trip: Trip[G]) -> float | None:
        return trip.settings.hop_length

    def best_case(self, trip: Trip[G], leg: Leg) -> int:
        return self.check(trip, leg).target

    def is_beyond_skill(self, trip: Trip[G], legs: Sequence[Leg]) -> bool:
        flown = {hop for leg in legs for hop, _ in hops(self, trip, leg)}
        return any(self.best_case(trip, hop) < self.rules.checks.least_skill for hop in flown)

    def bars(self, trip: Trip[G], legs: Sequence[Leg]) -> Iterator[str]:
        ship = trip.settings
        if self.engines(ship) < (needed := self.engines_needed(ship)):
            yield f"A ship of {number(ship.tons)} tons needs {counted(needed, 'engine')}."
        if self.is_beyond_skill(trip, legs):
            best = advice.best_way(self, trip, legs)
            fix = (
                f"Try {advice.flag_of(best)}."
                if best
                else "No --hop-length or --speed would mend that."
            )
            least = self.rules.checks.least_skill
            yield f"Effective skill is under {least}, so there is no try. {fix}"

    # What the advice is worked out from.

    def candidates(self, trip: Trip[G], legs: Sequence[Leg]) -> Iterable[Facts]:
        """The hop lengths or speeds that are worth comparing."""
        return ()

    def just_under(self, trip: Trip[G], step: float, most: float) -> list[float]:
        """For each size of penalty that could be borne, the most that incurs no more."""
        steps = range(1, max(0, self.astrogator(trip)[0] + trip.mod) + 8)
        edges = (step * count for count in steps if step * count <= most)
        return [math.ceil(edge) - 1 if step > 2 else float(f"{edge * 0.99:.3g}") for edge in edges]

    @abstractmethod
    def expected_hours(self, trip: Trip[G], leg: Leg) -> float:
        """For one hop, failures and all. Infinite if the ship is never likely to finish it."""

    def ways(self, trip: Trip[G], legs: Sequence[Leg]) -> Iterable[Way]:
        return filter(None, [advice.best_way(self, trip, legs)])

    def notes(self, trip: Trip[G], legs: Sequence[Leg]) -> Iterable[str]:
        return ()

    def describe(self, trip: Trip[G], legs: Sequence[Leg]) -> Report:
        return advice.describe(self, trip, legs)

    def working(self, trip: Trip[G], leg: Leg) -> str:
        span = trip.calendar.span
        speed = Distance(self.speed(trip.settings), "pc")
        prep = self.prep_hours(trip, leg)
        travel = self.travel_hours(trip, leg)
        return f"{span(prep)} to prepare and {span(travel)} under way, at {speed} a day."


def heavy_damage(now: float, rolls_owed: int) -> Condition:
    owed = f"{counted(rolls_owed, 'roll')} owed on the table in GURPS Space"
    return Condition("heavy damage", now, note=owed)
