"""The Black Hole drive, which needs no power and may cease to exist."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from gmtravel.charts.places import Leg
from gmtravel.common.options import Option
from gmtravel.common.records import Positive
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.hitchhiker import events
from gmtravel.systems.hitchhiker.base import ASTROGATION, BEARING, DailyDrive, Fit, Throttled
from gmtravel.systems.hitchhiker.rules import Engine
from gmtravel.travel.context import ARRIVED, Context, Step

SCATTER = RollSpec("scatter", "Parsecs off course", "hitchhiker.black_hole")


class BlackHoleSettings(Throttled):
    drive_size: Annotated[Positive, Option("The drive's size, in cubic yards.", "CY")] = 1000
    unpowered: Annotated[bool, Option("The power is off, so the alarms do not work.")] = False


BlackHoleContext = Context[BlackHoleSettings]


class BlackHole(DailyDrive[BlackHoleSettings]):
    name = "black-hole"
    title = "Black Hole drive"
    settings = BlackHoleSettings
    roll_specs = (ASTROGATION, SCATTER, BEARING)
    outcomes = (ARRIVED, events.OFF_COURSE)
    manoeuvre_engines = "not needed"

    @property
    def engine(self) -> Engine:
        rule = self.rules.black_hole
        return Engine.model_construct(cost=rule.cost, mass=0, size=rule.size)

    def top_speed(self, ship: BlackHoleSettings) -> float:
        rule = self.rules.black_hole
        return min(rule.speed * ship.drive_size / ship.tons, rule.most_speed)

    def fit(self, ship: BlackHoleSettings) -> Fit:
        cost = self.engine.cost * ship.drive_size / self.engine.size
        return Fit(1, cost, 0, ship.drive_size, 0, self.top_speed(ship))

    def navigate(self, ctx: BlackHoleContext, leg: Leg, rolls: Rolls) -> Step:
        day = self.day(ctx, leg)
        if verdict := self.astrogate(ctx, self.check(ctx, leg), rolls):
            return day.flown()
        missed = {"missed": -verdict.margin}
        return day.scattered(rolls.roll(SCATTER, self.rules.black_hole.scatter, missed), rolls)

    def notes(self, ctx: BlackHoleContext, legs: Sequence[Leg]) -> Iterator[str]:
        yield "Astrogation is rolled daily. After damage or a bad repair, use `hitchhiker smef`."
        if ctx.settings.unpowered:
            modifier = self.rules.black_hole.unpowered_modifier
            yield f"With no power the alarms are dead, and Engineer and Mechanic are at {modifier}."
