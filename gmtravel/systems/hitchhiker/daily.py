"""Drives that roll each day, and go on until they arrive or something dire happens."""

from typing import NamedTuple

from gmtravel.charts.places import Leg, Offset
from gmtravel.common.report import Line
from gmtravel.common.wording import number
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.hitchhiker.base import BEARING, DAY, G, GurpsDrive
from gmtravel.travel.straying import CLOCK, strayed
from gmtravel.travel.trip import ARRIVED, Aftermath, Passage, Trip


class Day(NamedTuple):
    """A day's run, or the part of one that finishes a leg."""

    parsecs: float
    hours: float
    last: bool

    @classmethod
    def at(cls, speed: float, leg: Leg) -> "Day":
        last = leg.distance <= speed * (1 + 1e-12)
        if last:
            return cls(leg.distance, DAY * leg.distance / speed, last=True)
        return cls(speed, DAY, last=False)

    def flown(self, delay: float = 0, news: str = "") -> Passage:
        if self.last:
            return Passage(ARRIVED, self.hours + delay, detail=news)
        return Passage(None, self.hours + delay, reached=Offset(self.parsecs), detail=news)

    def scattered(self, parsecs: int, rolls: Rolls) -> Passage:
        if parsecs <= 0:
            return self.flown()
        # From the leg's very end, the way left is the same on every bearing.
        clock = rolls.aside(BEARING, CLOCK) if self.last else rolls.roll(BEARING, CLOCK)
        reached = strayed(self.parsecs, parsecs, clock)
        news = f"{number(parsecs)} pc off course."
        return Passage(
            None, self.hours, reached=reached, facts={"scatter_pc": parsecs}, detail=news
        )


class DailyDrive(GurpsDrive[G]):
    step_name = "Day"

    def day(self, trip: Trip[G], leg: Leg) -> Day:
        return Day.at(self.speed(trip.settings), leg)

    def with_setbacks(self, trip: Trip[G], leg: Leg, parsecs_lost: float) -> float:
        """The expected hours, if each day loses so many parsecs on average."""
        speed = self.speed(trip.settings)
        if parsecs_lost >= speed:
            return float("inf")
        rolls = max(1, leg.distance / speed)
        return DAY * (leg.distance / speed + rolls * parsecs_lost / (speed - parsecs_lost))

    def aftermath(self, trip: Trip[G], leg: Leg, passage: Passage, rolls: Rolls) -> Aftermath[G]:
        return Aftermath(trip.ship, [Line(passage.detail, "warn")] if passage.detail else [])
