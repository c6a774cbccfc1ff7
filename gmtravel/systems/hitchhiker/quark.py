"""The Quark drive: as fast as you dare, and it steers like livestock."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from gmtravel.campaign.conditions import Condition
from gmtravel.charts.places import Leg, Offset
from gmtravel.common.options import Option, Options
from gmtravel.common.wording import percent
from gmtravel.dice.checks import Check
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.hitchhiker import base, events
from gmtravel.systems.hitchhiker.base import ASTROGATION, BEARING, THREE_DICE
from gmtravel.travel.context import ARRIVED, Aftermath, Context, Job, Step

_RULE = "hitchhiker.quark"
SCATTER = RollSpec("scatter", "Parsecs off course", _RULE)
PILOTING = RollSpec("piloting", "Piloting, not to crash", _RULE, "The pilot", dice=THREE_DICE)


class QuarkSettings(base.Throttled):
    pilot: Annotated[base.Skill | None, Option("Piloting.", "N")] = None


QuarkContext = Context[QuarkSettings]


class Quark(base.DailyDrive[QuarkSettings]):
    name = "quark"
    title = "Quark drive"
    settings = QuarkSettings
    roll_specs = (ASTROGATION, SCATTER, BEARING, PILOTING)
    outcomes = (ARRIVED, events.CRASHED, events.OFF_COURSE)
    manoeuvre_engines = "not needed"

    def top_speed(self, ship: QuarkSettings) -> float:
        rule = self.rules.quark
        speed = rule.speed * rule.tons * self.engines(ship) / max(ship.tons, rule.tons)
        return min(speed, rule.most_speed)

    def modifiers(self, ctx: QuarkContext, leg: Leg) -> Iterable[tuple[str, float]]:
        parsecs = self.day(ctx, leg).parsecs
        yield "the day's run", -(parsecs // self.rules.quark.parsecs_per_penalty)

    def jobs(self, ctx: QuarkContext) -> Iterator[Job]:
        yield from super().jobs(ctx)
        yield Job("piloting", "--pilot", ctx.settings.pilot is not None, self.rules.stock_skill)

    def piloting(self, ctx: QuarkContext) -> tuple[RollSpec, Check]:
        level, name = ctx.ship.best("piloting", ctx.settings.pilot, self.rules.stock_skill)
        modifier = self.rules.quark.piloting_modifier
        return PILOTING.by(name), self.gurps(("Piloting", level), ("the emergency", modifier))

    def navigate(self, ctx: QuarkContext, leg: Leg, rolls: Rolls) -> Step:
        day = self.day(ctx, leg)
        if verdict := self.astrogate(ctx, self.check(ctx, leg), rolls):
            return day.flown()
        if verdict.critical and not rolls.check(*self.piloting(ctx)):
            return Step(events.CRASHED, day.hours, reached=Offset(day.parsecs / 2))
        step = day.scattered(rolls.roll(SCATTER, self.rules.quark.scatter), rolls)
        if verdict.critical:
            return step._replace(events=[*step.events, events.NearlyCrashed()])
        return step

    def aftermath(
        self, ctx: QuarkContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[QuarkSettings]:
        if step.outcome != events.CRASHED:
            return super().aftermath(ctx, leg, step, rolls)
        note = "After the repair, type `set ship no crashed`."
        wreck = Condition("crashed", ctx.ship.now, note=note, bars=True)
        return Aftermath(ctx.ship.suffering(wreck), [events.Crashed()])

    def candidates(self, ctx: QuarkContext, legs: Sequence[Leg]) -> Iterable[Options]:
        step = self.rules.quark.parsecs_per_penalty
        speeds = self.just_under(ctx, step, self.top_speed(ctx.settings))
        return [{"speed": speed} for speed in (None, *reversed(speeds))]

    def notes(self, ctx: QuarkContext, legs: Sequence[Leg]) -> Iterator[str]:
        botched = self.check(ctx, legs[0]).chance_of("critical-failure")
        crash = botched * (1 - self.piloting(ctx)[1].chance())
        yield f"Astrogation is rolled each day. The daily chance of a crash is {percent(crash)}."
        yield f"Fine manoeuvres are at {self.rules.quark.fine_manoeuvres}."
