"""Flare riding: from star to star, on a heat-sink."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from gmtravel.charts.places import Leg
from gmtravel.common.errors import BadInput
from gmtravel.common.options import About, Option
from gmtravel.common.wording import listed
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.routing.query import Reach
from gmtravel.systems.hitchhiker import base, events
from gmtravel.systems.hitchhiker.base import ASTROGATION, BEARING, DAY
from gmtravel.travel.context import ARRIVED, Aftermath, Context, Estimate, Step
from gmtravel.travel.drive import ORDINARY_LANES
from gmtravel.travel.legs import CLOCK, strayed

_RULE = "hitchhiker.flare"
WAIT = RollSpec("wait", "Waiting for a flare", _RULE)
SCATTER = RollSpec("scatter", "Parsecs flung from the star", _RULE)


class FlareSettings(base.Throttled):
    star: Annotated[
        str, Option("The star's spectral class. Default: the chart's.", "CLASS", once=True)
    ] = ""
    winged: Annotated[bool, Option("The hull is winged.")] = True
    heat_sink: Annotated[bool, About("The ship has its heat-sink.")] = True


FlareContext = Context[FlareSettings]


class Flare(base.HoppingDrive[FlareSettings]):
    name = "flare"
    title = "flare riding"
    settings = FlareSettings
    roll_specs = (ASTROGATION, WAIT, SCATTER, BEARING)
    outcomes = (ARRIVED, events.OFF_COURSE, events.DRIVE_FAILURE)

    def reach(self, ctx: FlareContext) -> Reach:
        return Reach(self.rules.flare.range, lane_kinds=ORDINARY_LANES, by_star=True)

    def prep_hours(self, ctx: FlareContext, leg: Leg) -> float:
        return self.rules.flare.wait_minutes.mean() / 60

    def estimate(self, ctx: FlareContext, leg: Leg) -> Estimate:
        return super().estimate(ctx, leg)._replace(lead_hours=0)  # the wait is itself rolled

    def modifiers(self, ctx: FlareContext, leg: Leg) -> Iterable[tuple[str, float]]:
        classes, typed = self.rules.flare.classes.upper(), ctx.settings.star.strip()[:1].upper()
        if typed and typed not in classes:
            raise BadInput(f"--star {ctx.settings.star}: the classes are {listed(classes)}.")
        easiest = max(0, classes.find(self.rules.flare.easiest.upper()))
        if star := typed or leg.star.upper():
            farthest = max(easiest, len(classes) - 1 - easiest)
            steps = abs(classes.index(star) - easiest) if star in classes else farthest
            yield f"a class {star} star", -steps

    def faults(self, ctx: FlareContext) -> Iterator[str]:
        if not ctx.settings.winged:
            yield "Only a winged hull can ride a flare."
        if not ctx.settings.heat_sink:
            yield "The heat-sink is gone. When a new one is fitted, type `set heat-sink yes`."

    def navigate(self, ctx: FlareContext, leg: Leg, rolls: Rolls) -> Step:
        wait = rolls.amount(WAIT, self.rules.flare.wait_minutes) / 60
        if verdict := self.astrogate(ctx, self.check(ctx, leg), rolls):
            return Step(ARRIVED, wait + self.travel_hours(ctx, leg))
        if verdict.critical:
            return Step(events.DRIVE_FAILURE, wait, events=[events.HeatSinkLost(damage_rolls=1)])
        parsecs = rolls.amount(SCATTER, self.rules.flare.scatter)
        reached = strayed(0, parsecs, rolls.roll(BEARING, CLOCK))
        hours = wait + DAY * parsecs / self.top_speed(ctx.settings)
        flung = events.Flung(scatter_pc=parsecs)
        return Step(events.OFF_COURSE, hours, reached=reached, events=[flung])

    def aftermath(
        self, ctx: FlareContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[FlareSettings]:
        if step.outcome != events.DRIVE_FAILURE:
            return Aftermath(ctx.ship)
        ship = ctx.ship.refitted(FlareSettings, heat_sink=False)
        return Aftermath(ship.suffering(base.heavy_damage(ship.now, 1)))

    def notes(self, ctx: FlareContext, legs: Sequence[Leg]) -> Iterator[str]:
        yield "The ship can stop dead anywhere. Losing power adds 2 × 10^14 tons to it."
