"""The hyperdrive: no time aboard, and a good deal outside."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.ship import Ship
from gmtravel.charts.places import Leg
from gmtravel.common.blocks import Facts, Line
from gmtravel.common.options import Option, length_in
from gmtravel.common.records import Amount, Commas
from gmtravel.common.wording import counted, number
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.routing.query import Reach
from gmtravel.systems.hitchhiker import base, events
from gmtravel.systems.hitchhiker.base import ASTROGATION, BEARING, DAY, THREE_DICE
from gmtravel.travel.context import ARRIVED, Aftermath, Context, Step
from gmtravel.travel.drive import ORDINARY_LANES
from gmtravel.travel.events import FellIll

_SICKNESS = "hitchhiker.hyperspace_sickness"
SCATTER = RollSpec("scatter", "Parsecs off course", "hitchhiker.hyperdrive")
HEALTH = RollSpec("sickness:", "Hyperspace sickness", _SICKNESS, "player", dice=THREE_DICE)
FATIGUE = RollSpec("fatigue:", "Fatigue", _SICKNESS)
INJURY = RollSpec("injury:", "Injury", _SICKNESS)
Names = tuple[str, ...]


class HyperSettings(base.Throttled):
    express: Annotated[bool, Option("Take a hyperspatial express route.", once=True)] = False
    couch: Annotated[
        Names, Commas, Option("Put these people in crash-couches, or all.", "WHO", repeat=True)
    ] = ()
    curled: Annotated[
        Names, Commas, Option("These people curl up for the trip, or all.", "WHO", repeat=True)
    ] = ()
    from_star: Annotated[
        Amount | None, length_in("au"), Option("The distance to the nearest star.", "AU", once=True)
    ] = None
    from_planet: Annotated[
        Amount | None,
        length_in("au"),
        Option("The distance to the nearest planet.", "AU", once=True),
    ] = None


HyperContext = Context[HyperSettings]


class Hyperdrive(base.HoppingDrive[HyperSettings]):
    name = "hyperdrive"
    title = "hyperdrive"
    settings = HyperSettings
    roll_specs = (ASTROGATION, SCATTER, BEARING, HEALTH, FATIGUE, INJURY)
    outcomes = (ARRIVED, events.OFF_COURSE)

    def top_speed(self, ship: HyperSettings) -> float:
        return DAY * self.rules.hyperdrive.tons * self.engines(ship) / ship.tons

    def reach(self, ctx: HyperContext) -> Reach:
        return Reach(math.inf, lane_kinds=ORDINARY_LANES | {"express"})

    def faster(self, ctx: HyperContext, leg: Leg) -> float:
        """How many times faster than plain hyperspace the leg is."""
        return self.rules.express.faster if is_express(ctx, leg) else 1

    def travel_hours(self, ctx: HyperContext, leg: Leg) -> float:
        return super().travel_hours(ctx, leg) / self.faster(ctx, leg)

    def prep_hours(self, ctx: HyperContext, leg: Leg) -> float:
        return self.travel_hours(ctx, leg) * self.rules.hyperdrive.setup_minutes / 60

    def totals(self, ctx: HyperContext, leg: Leg) -> Facts:
        energy = self.rules.hyperdrive.mwh_per_ton_parsec * ctx.settings.tons * leg.distance
        toll = self.rules.express.toll * leg.distance if is_express(ctx, leg) else 0
        return {"energy_mwh": energy, "toll": toll}

    def leg_costs(self, ctx: HyperContext, leg: Leg) -> Iterator[tuple[str, float]]:
        yield "The express route's toll", self.totals(ctx, leg)["toll"]

    def modifiers(self, ctx: HyperContext, leg: Leg) -> Iterable[tuple[str, float]]:
        days = round(self.travel_hours(ctx, leg) / self.rules.hyperdrive.hours_per_penalty, 9)
        yield "days outside", -math.floor(days)
        yield "extra engines", 1 - self.engines(ctx.settings)

    def faults(self, ctx: HyperContext) -> Iterator[str]:
        ship, rule = ctx.settings, self.rules.hyperdrive
        ctx.ship.named((*ship.couch, *ship.curled))
        for body, near, clear in (
            ("star", ship.from_star, rule.clear_of_star_au),
            ("planet", ship.from_planet, rule.clear_of_planet_au),
        ):
            if near is not None and near < clear:
                yield f"No ship enters or leaves hyperspace within {clear:g} AU of a {body}."

    def navigate(self, ctx: HyperContext, leg: Leg, rolls: Rolls) -> Step:
        prep = self.prep_hours(ctx, leg)
        if self.astrogate(ctx, self.check(ctx, leg), rolls):
            return Step(ARRIVED, prep + self.travel_hours(ctx, leg), aboard_hours=0)
        engines = {"engines": self.engines(ctx.settings)}
        parsecs = rolls.amount(SCATTER, self.rules.hyperdrive.scatter, engines)
        if is_express(ctx, leg):
            parsecs = min(parsecs, leg.distance / self.faster(ctx, leg))
        reached = base.scattered(leg, parsecs, rolls)
        outside = self.travel_hours(ctx, leg._replace(distance=math.hypot(*reached)))
        wide = [events.Scattered(scatter_pc=parsecs)]
        return Step(events.OFF_COURSE, prep + outside, reached=reached, aboard_hours=0, events=wide)

    def aftermath(
        self, ctx: HyperContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[HyperSettings]:
        toll = self.totals(ctx, leg)["toll"]
        # A ship with an account is told of the payment instead.
        paid = [events.TollPaid(toll=toll)] if toll and ctx.ship.funds is None else []
        return Aftermath(ctx.ship, paid, list(self._sickness(ctx.ship, rolls)))

    def _sickness(self, ship: Ship[HyperSettings], rolls: Rolls) -> Iterator[FellIll]:
        rule, now = self.rules.hyperspace_sickness, ship.now
        couched, curled = {*ship.named(ship.settings.couch)}, {*ship.named(ship.settings.curled)}
        for person in (each for each in ship.living if each.name not in couched):
            check = self.resist(ship, person, ("curled up", rule.curled * (person.name in curled)))
            if verdict := rolls.check(HEALTH.of(person.name), check):
                continue
            points = rolls.roll(FATIGUE.of(person.name), rule.fatigue)
            rested = now + points * rule.minutes_per_fatigue / 60
            ills = [Condition("fatigue", now, rested, points=points, taken_from="ST")]
            if -verdict.margin >= rule.injured_by:
                points = rolls.roll(INJURY.of(person.name), rule.injury)
                ills.append(Condition("injury", now, points=points, taken_from="HT"))
            cause = (
                f"Hyperspace sickness: {person.name} had no crash-couch, "
                f"and missed a roll against HT by {-verdict.margin}."
            )
            yield FellIll(person=person.name, conditions=tuple(ills), narration=cause)

    def penalty_step(self, ctx: HyperContext, legs: Sequence[Leg]) -> float:
        slowest = min(self.faster(ctx, leg) for leg in legs)
        hours = self.rules.hyperdrive.hours_per_penalty
        return self.top_speed(ctx.settings) * slowest * hours / DAY

    def notes(self, ctx: HyperContext, legs: Sequence[Leg]) -> Iterator[str | Line]:
        energy = sum(self.totals(ctx, leg)["energy_mwh"] for leg in legs)
        toll = sum(self.totals(ctx, leg)["toll"] for leg in legs)
        near = self.rules.hyperdrive.clear_of_planet_au
        yield f"Only the set-up time passes aboard. The trip uses {number(energy)} MWh."
        yield f"The ship comes out about {near:g} AU from its target."
        if express := sum(leg.distance for leg in legs if is_express(ctx, leg)):
            stations = express // self.rules.express.station_every
            passes = f", and it passes {counted(stations, 'service station')}" if stations else ""
            yield Line(f"The express route's toll is ${number(toll)}{passes}.")


def is_express(ctx: HyperContext, leg: Leg) -> bool:
    return ctx.settings.express or leg.lane == "express"
