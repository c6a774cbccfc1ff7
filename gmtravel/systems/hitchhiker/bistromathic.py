"""The Bistromathic drive: the fastest there is, when the bill comes out right."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from gmtravel.campaign.conditions import Condition
from gmtravel.charts.places import Leg
from gmtravel.common.measures import time_in
from gmtravel.common.options import Option
from gmtravel.common.records import Amount, Commas
from gmtravel.common.report import Line
from gmtravel.dice.rolls import Call, Rolls
from gmtravel.systems.hitchhiker.base import ASTROGATION
from gmtravel.systems.hitchhiker.gurps import THREE_DICE
from gmtravel.systems.hitchhiker.hopping import HoppingDrive
from gmtravel.systems.hitchhiker.rules import Engine
from gmtravel.systems.hitchhiker.settings import Skill, Throttled
from gmtravel.travel.trip import ARRIVED, Aftermath, Passage, Trip

_RULE = "hitchhiker.bistromathic"
CAROUSING = Call("carousing", "Carousing", _RULE, "A helper", dice=THREE_DICE)
DOWNTIME = Call("downtime", "How long the drive is down", _RULE)


class BistroSettings(Throttled):
    warmup: Annotated[
        Amount, time_in("min"), Option("Minutes at table beforehand: +1 for each 10.", "MINUTES")
    ] = 0
    helpers: Annotated[
        tuple[Skill, ...],
        Field(max_length=10),
        Commas,
        Option("Each helper's Carousing: 12,10.", "N"),
    ] = ()


BistroTrip = Trip[BistroSettings]


class Bistromathic(HoppingDrive[BistroSettings]):
    name = "bistromathic"
    title = "Bistromathic drive"
    settings = BistroSettings
    calls = (ASTROGATION, CAROUSING, DOWNTIME)
    endings = ("no-jump", "drive-failure")

    @property
    def engine(self) -> Engine:
        return self.rules.bistromathic.engine

    def top_speed(self, ship: BistroSettings) -> float:
        return self.rules.bistromathic.speed

    def prep_hours(self, trip: BistroTrip, leg: Leg) -> float:
        return trip.settings.warmup / 60

    def modifiers(self, trip: BistroTrip, leg: Leg) -> Iterable[tuple[str, float]]:
        rule = self.rules.bistromathic
        yield "warm-up", min(rule.most_warmup_bonus, trip.settings.warmup // rule.warmup_minutes)
        yield "distance", -(leg.distance // rule.parsecs_per_penalty)

    def best_case(self, trip: BistroTrip, leg: Leg) -> int:
        return self.check(trip, leg).target + len(trip.settings.helpers)

    def navigate(self, trip: BistroTrip, leg: Leg, rolls: Rolls) -> Passage:
        helped = (
            rolls.check(CAROUSING, self.gurps(("Carousing", n))) for n in trip.settings.helpers
        )
        check = self.check(trip, leg, ("helpers", sum(1 if verdict else -1 for verdict in helped)))
        prep = self.prep_hours(trip, leg)
        if check.target < self.rules.checks.least_skill and not trip.bars.override:
            return Passage("no-jump", prep)
        if verdict := self.astrogate(trip, check, rolls):
            return Passage(ARRIVED, prep + self.travel_hours(trip, leg))
        return Passage("drive-failure" if verdict.critical else "no-jump", prep)

    def aftermath(
        self, trip: BistroTrip, leg: Leg, passage: Passage, rolls: Rolls
    ) -> Aftermath[BistroSettings]:
        ship, rule = trip.ship, self.rules.bistromathic
        if passage.outcome == ARRIVED:
            return Aftermath(ship, remark=f"Within {rule.lands_within_au:g} AU of the mark.")
        if passage.outcome == "no-jump":
            return Aftermath(ship, [Line("The bill will not add up. It must all start again.")])
        minutes = rolls.amount(DOWNTIME, rule.downtime_minutes)
        down = Condition("drive down", ship.now, ship.now + minutes / 60, bars=True)
        line = Line(f"The waiters walk out, for {trip.calendar.span(minutes / 60)}.", "bad")
        return Aftermath(ship.suffering(down), [line], facts={"downtime_minutes": minutes})

    def penalty_step(self, trip: BistroTrip, legs: Sequence[Leg]) -> float:
        return self.rules.bistromathic.parsecs_per_penalty

    def expected_hours(self, trip: BistroTrip, leg: Leg) -> float:
        helping = sum(2 * self.gurps(("Carousing", n)).chance() - 1 for n in trip.settings.helpers)
        check = self.check(trip, leg, ("helpers", round(helping)))
        down = check.chance_of("critical-failure") * self.rules.bistromathic.downtime_minutes.mean()
        tries = 1 / max(check.chance(), 1e-15)
        return tries * (self.prep_hours(trip, leg) + down / 60) + self.travel_hours(trip, leg)
