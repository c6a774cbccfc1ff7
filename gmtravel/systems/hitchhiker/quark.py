"""The Quark drive: as fast as you dare, and it steers like livestock."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from gmtravel.campaign.conditions import Condition
from gmtravel.charts.places import Leg, Offset
from gmtravel.common.options import Option
from gmtravel.common.report import Facts, Line
from gmtravel.common.wording import percent
from gmtravel.dice.checks import Check
from gmtravel.dice.rolls import Call, Rolls
from gmtravel.systems.hitchhiker.base import ASTROGATION, BEARING, DAY
from gmtravel.systems.hitchhiker.daily import DailyDrive
from gmtravel.systems.hitchhiker.gurps import THREE_DICE
from gmtravel.systems.hitchhiker.rules import Engine
from gmtravel.systems.hitchhiker.settings import Skill, Throttled
from gmtravel.travel.trip import Aftermath, Passage, Trip

_RULE = "hitchhiker.quark"
SCATTER = Call("scatter", "Parsecs off course", _RULE)
PILOTING = Call("piloting", "Piloting, not to crash", _RULE, "The pilot", dice=THREE_DICE)


class QuarkSettings(Throttled):
    pilot: Annotated[Skill | None, Option("Piloting.", "N")] = None


QuarkTrip = Trip[QuarkSettings]


class Quark(DailyDrive[QuarkSettings]):
    name = "quark"
    title = "Quark drive"
    settings = QuarkSettings
    calls = (ASTROGATION, SCATTER, BEARING, PILOTING)
    endings = ("crashed", "off-course")
    manoeuvre_engines = "not needed"

    @property
    def engine(self) -> Engine:
        return self.rules.quark.engine

    def top_speed(self, ship: QuarkSettings) -> float:
        rule = self.rules.quark
        speed = rule.speed * rule.tons * self.engines(ship) / max(ship.tons, rule.tons)
        return min(speed, rule.most_speed)

    def modifiers(self, trip: QuarkTrip, leg: Leg) -> Iterable[tuple[str, float]]:
        yield (
            "the day's run",
            -(self.day(trip, leg).parsecs // self.rules.quark.parsecs_per_penalty),
        )

    def piloting(self, trip: QuarkTrip) -> tuple[Call, Check]:
        level, name = trip.ship.best("piloting", trip.settings.pilot, self.rules.stock_skill)
        modifier = self.rules.quark.piloting_modifier
        return PILOTING.by(name), self.gurps(("Piloting", level), ("the emergency", modifier))

    def navigate(self, trip: QuarkTrip, leg: Leg, rolls: Rolls) -> Passage:
        day = self.day(trip, leg)
        if verdict := self.astrogate(trip, self.check(trip, leg), rolls):
            return day.flown()
        if verdict.critical and not rolls.check(*self.piloting(trip)):
            return Passage("crashed", day.hours, reached=Offset(day.parsecs / 2))
        passage = day.scattered(rolls.roll(SCATTER, self.rules.quark.scatter), rolls)
        return passage._replace(
            detail=passage.detail + (" A crash, nearly." if verdict.critical else "")
        )

    def aftermath(
        self, trip: QuarkTrip, leg: Leg, passage: Passage, rolls: Rolls
    ) -> Aftermath[QuarkSettings]:
        if passage.outcome != "crashed":
            return super().aftermath(trip, leg, passage, rolls)
        wreck = Condition(
            "crashed", trip.ship.now, note="Once it flies: `set ship no crashed`.", bars=True
        )
        line = Line("The ship hits something. What, and how hard, is the referee's call.", "bad")
        return Aftermath(trip.ship.suffering(wreck), [line])

    def candidates(self, trip: QuarkTrip, legs: Sequence[Leg]) -> Iterable[Facts]:
        speeds = self.just_under(
            trip, self.rules.quark.parsecs_per_penalty, self.top_speed(trip.settings)
        )
        return [{"speed": speed} for speed in (None, *reversed(speeds))]

    def daily_crash(self, trip: QuarkTrip, leg: Leg) -> float:
        botched = self.check(trip, leg).chance_of("critical-failure")
        return botched * (1 - self.piloting(trip)[1].chance())

    def expected_hours(self, trip: QuarkTrip, leg: Leg) -> float:
        check = self.check(trip, leg)
        hours = self.with_setbacks(
            trip, leg, (1 - check.chance()) * self.rules.quark.scatter.mean()
        )
        spared: float = (1 - self.daily_crash(trip, leg)) ** max(1, hours / DAY)
        return hours / spared if spared else float("inf")

    def notes(self, trip: QuarkTrip, legs: Sequence[Leg]) -> Iterator[str]:
        yield f"A roll each day, and {percent(self.daily_crash(trip, legs[0]))} a day to crash."
        yield f"Fine manoeuvres are at {self.rules.quark.fine_manoeuvres}."
