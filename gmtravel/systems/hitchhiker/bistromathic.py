"""The Bistromathic drive: the fastest there is, when the bill comes out right."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from pydantic import Field

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.people import Person
from gmtravel.charts.places import Leg
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Option, time_in
from gmtravel.common.records import Amount, Commas
from gmtravel.dice.checks import Check
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.hitchhiker import base, events
from gmtravel.systems.hitchhiker.base import ASTROGATION, AVERAGE, THREE_DICE
from gmtravel.travel.context import ARRIVED, Aftermath, Context, Step

_RULE = "hitchhiker.bistromathic"
CAROUSING = RollSpec("carousing", "Carousing", _RULE, "A helper", dice=THREE_DICE)
DOWNTIME = RollSpec("downtime", "How long the drive is down", _RULE)
Helper = Annotated[base.Skill | str, Field(union_mode="left_to_right")]


class BistroSettings(base.Throttled):
    warmup: Annotated[
        Amount, time_in("min"), Option("Minutes of warm-up, for a bonus to the roll.", "MINUTES")
    ] = 0
    helpers: Annotated[
        tuple[Helper, ...],
        Field(max_length=10),
        Commas,
        Option("Helpers' names or Carousing skills: Oolon,12.", "WHO"),
    ] = ()


BistroContext = Context[BistroSettings]


class Bistromathic(base.HoppingDrive[BistroSettings]):
    name = "bistromathic"
    title = "Bistromathic drive"
    settings = BistroSettings
    roll_specs = (ASTROGATION, CAROUSING, DOWNTIME)
    outcomes = (ARRIVED, events.NO_JUMP, events.DRIVE_FAILURE)

    def prep_hours(self, ctx: BistroContext, leg: Leg) -> float:
        return ctx.settings.warmup / 60

    def modifiers(self, ctx: BistroContext, leg: Leg) -> Iterable[tuple[str, float]]:
        rule = self.rules.bistromathic
        yield "warm-up", min(rule.most_warmup_bonus, ctx.settings.warmup // rule.warmup_minutes)
        yield "distance", -(leg.distance // rule.parsecs_per_penalty)

    def best_case(self, ctx: BistroContext, leg: Leg) -> int:
        return self.check(ctx, leg).target + len(ctx.settings.helpers)

    def _helpers(self, ctx: BistroContext) -> Iterator[tuple[RollSpec, Check]]:
        for count, helper in enumerate(ctx.settings.helpers, 1):
            if isinstance(helper, int):
                name, terms = "", [("Carousing", helper)]
            else:
                person = ctx.ship.person(helper)
                name, terms = person.name, self._carousing(ctx, person)
            spec = CAROUSING._replace(about=f"Carousing ({name or f'helper {count}'})")
            yield spec.by(name), self.gurps(*terms)

    def _carousing(self, ctx: BistroContext, person: Person) -> list[tuple[str, int]]:
        if "carousing" in person.skills:
            return [("Carousing", person.skills["carousing"])]
        health = ctx.ship.scores(person).get("HT", AVERAGE)
        return [("HT", health), ("no Carousing", self.rules.carousing_default)]

    def faults(self, ctx: BistroContext) -> Iterator[str]:
        people = [ctx.ship.person(each) for each in ctx.settings.helpers if isinstance(each, str)]
        for person in people:
            if people.count(person) > 1:
                raise BadInput(f"--helpers names {person.name} twice.")
            if not person.can_work(ctx.ship.now):
                yield f"{person.name} is not well enough to help."

    def navigate(self, ctx: BistroContext, leg: Leg, rolls: Rolls) -> Step:
        helped = (rolls.check(*helper) for helper in self._helpers(ctx))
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
