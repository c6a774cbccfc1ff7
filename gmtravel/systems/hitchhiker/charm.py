"""The Charm drive: a crystal that is drawn to starlight, if not always the right star's."""

import math
from collections.abc import Iterator, Sequence

from gmtravel.charts.places import Leg
from gmtravel.common.quantities import KM_IN_AN_AU
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.hitchhiker import events
from gmtravel.systems.hitchhiker.base import ASTROGATION, DailyDrive, Day, Throttled
from gmtravel.travel.context import ARRIVED, Context, Step

ASTRAY = RollSpec("astray", "Time spent on the wrong star", "hitchhiker.charm")
_GRAVITY = 9.80665  # metres a second, each second

CharmContext = Context[Throttled]


class Charm(DailyDrive[Throttled]):
    name = "charm"
    title = "Charm drive"
    settings = Throttled
    roll_specs = (ASTROGATION, ASTRAY)
    outcomes = (ARRIVED, events.OFF_COURSE)
    manoeuvre_engines = "not needed"
    local = True

    def travel_hours(self, ctx: CharmContext, leg: Leg) -> float:
        if leg.unit != "au":
            return super().travel_hours(ctx, leg)
        thrust = _GRAVITY * self.rules.charm.gravities  # to halfway, and then braking
        return 2 * math.sqrt(leg.distance * KM_IN_AN_AU * 1000 / thrust) / 3600

    def day(self, ctx: CharmContext, leg: Leg) -> Day:
        if leg.unit == "au":
            return Day(leg.distance, self.travel_hours(ctx, leg), last=True)
        return super().day(ctx, leg)

    def navigate(self, ctx: CharmContext, leg: Leg, rolls: Rolls) -> Step:
        day, rule = self.day(ctx, leg), self.rules.charm
        if self.astrogate(ctx, self.check(ctx, leg), rolls):
            return day.flown()
        if leg.unit == "au":
            minutes = rolls.amount(ASTRAY, rule.astray_minutes)
            return day.flown(minutes / 60)._replace(events=[events.TimeWasted(minutes=minutes)])
        hours = rolls.amount(ASTRAY, rule.astray_hours)
        return day.flown(2 * hours)._replace(events=[events.WrongStar(hours=hours)])

    def notes(self, ctx: CharmContext, legs: Sequence[Leg]) -> Iterator[str]:
        yield "A failure only wastes time: the ship gets there in the end."
