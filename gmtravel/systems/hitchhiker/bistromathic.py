"""The Bistromathic drive: the fastest there is, when the bill comes out right."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from gmtravel.campaign.conditions import Condition
from gmtravel.charts.places import Leg
from gmtravel.common.options import Option, time_in
from gmtravel.common.records import Amount, Commas
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.hitchhiker import events
from gmtravel.systems.hitchhiker.base import ASTROGATION, THREE_DICE, HoppingDrive, Skill, Throttled
from gmtravel.systems.hitchhiker.rules import Engine
from gmtravel.travel.context import ARRIVED, Aftermath, Context, Step

_RULE = "hitchhiker.bistromathic"
CAROUSING = RollSpec("carousing", "Carousing", _RULE, "A helper", dice=THREE_DICE)
DOWNTIME = RollSpec("downtime", "How long the drive is down", _RULE)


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


BistroContext = Context[BistroSettings]


class Bistromathic(HoppingDrive[BistroSettings]):
    name = "bistromathic"
    title = "Bistromathic drive"
    settings = BistroSettings
    roll_specs = (ASTROGATION, CAROUSING, DOWNTIME)
    outcomes = (ARRIVED, events.NO_JUMP, events.DRIVE_FAILURE)

    @property
    def engine(self) -> Engine:
        return self.rules.bistromathic.engine

    def top_speed(self, ship: BistroSettings) -> float:
        return self.rules.bistromathic.speed

    def prep_hours(self, ctx: BistroContext, leg: Leg) -> float:
        return ctx.settings.warmup / 60

    def modifiers(self, ctx: BistroContext, leg: Leg) -> Iterable[tuple[str, float]]:
        rule = self.rules.bistromathic
        yield "warm-up", min(rule.most_warmup_bonus, ctx.settings.warmup // rule.warmup_minutes)
        yield "distance", -(leg.distance // rule.parsecs_per_penalty)

    def best_case(self, ctx: BistroContext, leg: Leg) -> int:
        return self.check(ctx, leg).target + len(ctx.settings.helpers)

    def navigate(self, ctx: BistroContext, leg: Leg, rolls: Rolls) -> Step:
        helped = (
            rolls.check(CAROUSING, self.gurps(("Carousing", n))) for n in ctx.settings.helpers
        )
        check = self.check(ctx, leg, ("helpers", sum(1 if verdict else -1 for verdict in helped)))
        prep = self.prep_hours(ctx, leg)
        if check.target < self.rules.checks.least_skill and not ctx.bars.override:
            return Step(events.NO_JUMP, prep)
        if verdict := self.astrogate(ctx, check, rolls):
            return Step(ARRIVED, prep + self.travel_hours(ctx, leg))
        if not verdict.critical:
            return Step(events.NO_JUMP, prep)
        minutes = rolls.amount(DOWNTIME, self.rules.bistromathic.downtime_minutes)
        left = events.WaitersLeft(downtime_minutes=minutes)
        return Step(events.DRIVE_FAILURE, prep, downtime_hours=minutes / 60, events=[left])

    def aftermath(
        self, ctx: BistroContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[BistroSettings]:
        ship = ctx.ship
        if step.outcome == ARRIVED:
            return Aftermath(ship, [events.NearTheMark(au=self.rules.bistromathic.lands_within_au)])
        if step.outcome == events.NO_JUMP:
            return Aftermath(ship, [events.BillWrong()])
        down = Condition("drive down", ship.now, ship.now + step.downtime_hours, bars=True)
        return Aftermath(ship.suffering(down))

    def penalty_step(self, ctx: BistroContext, legs: Sequence[Leg]) -> float:
        return self.rules.bistromathic.parsecs_per_penalty
