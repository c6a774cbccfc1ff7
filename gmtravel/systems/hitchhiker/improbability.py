"""The Infinite Improbability drive."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import Ship
from gmtravel.charts.places import Leg
from gmtravel.common.blocks import Line
from gmtravel.common.options import About, Option
from gmtravel.common.records import Counting
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.hitchhiker import base, events
from gmtravel.systems.hitchhiker.base import ASTROGATION, BEARING, THREE_DICE
from gmtravel.systems.hitchhiker.rules import HitchhikerRules
from gmtravel.travel.context import ARRIVED, Aftermath, Context, Step
from gmtravel.travel.events import FellIll

_RULE = "hitchhiker.improbability"
SCATTER = RollSpec("scatter", "How far off the improbable place is", _RULE)
PLACE = RollSpec("place", "An improbable place", "hitchhiker.places")
DIMENSION = RollSpec("dimension", "Another dimension", "hitchhiker.dimensions")
TOLERANCE = RollSpec("tolerance:", "Improbability tolerance", _RULE, "player", dice=THREE_DICE)
EFFECT = RollSpec("effect:", "What improbability does", "hitchhiker.oddities")
HULL = RollSpec("hull", "What happens to an unproofed hull", "hitchhiker.unproofed")
ASTRAY_IN_PROBABILITY = "another dimension"
_EFFECTS = {  # for each result of the roll against HT: its table, and the condition that it gives
    "failure": ("oddities", "oddity"),
    "critical-failure": ("misfortunes", "misfortune"),
    "critical-success": ("gifts", "gift"),
}


class ImprobableSettings(base.Throttled):
    iq: Annotated[Counting | None, Option("Calculate by hand, with this IQ.", "N")] = None
    hop: Annotated[bool, Option("The drive is fitted for probability hops.")] = False
    unproofed: Annotated[bool, Option("The hull has no Improbability Proofing.")] = False
    heart: Annotated[bool, Option("The drive's one-pound heart is in its place.")] = True
    damaged: Annotated[bool, About("The drive needs repair.")] = False


ImprobableContext = Context[ImprobableSettings]


def improbable_place(rules: HitchhikerRules, rolls: Rolls) -> tuple[str, Event]:
    """Roll an improbable place, and give its name and the event that describes it."""
    text = rolls.table(PLACE, rules.places)
    return text.partition(":")[0], events.Improbable(row=text, scene="elsewhere")


class Improbability(base.HoppingDrive[ImprobableSettings]):
    name = "improbability"
    title = "Infinite Improbability drive"
    settings = ImprobableSettings
    roll_specs = (ASTROGATION, SCATTER, BEARING, PLACE, DIMENSION, TOLERANCE, EFFECT, HULL)
    outcomes = (ARRIVED, events.ELSEWHERE, events.OTHER_DIMENSION)

    def fit(self, ship: ImprobableSettings) -> base.Fit:
        fit = super().fit(ship)
        times = self.rules.probability_hop.fitting if ship.hop else 1
        return fit._replace(cost=fit.cost * times, mass=fit.mass * times, size=fit.size * times)

    def prep_hours(self, ctx: ImprobableContext, leg: Leg) -> float:
        rule, iq = self.rules.improbability, ctx.settings.iq
        return (max(1, rule.hand_minutes - iq) if iq else rule.computer_minutes) / 60

    def modifiers(self, ctx: ImprobableContext, leg: Leg) -> Iterable[tuple[str, float]]:
        yield "distance", -(leg.distance // self.rules.improbability.parsecs_per_penalty)

    def faults(self, ctx: ImprobableContext) -> Iterator[str]:
        if not ctx.settings.heart:
            yield "Without its heart, the drive is dead. When it is back, type `set heart yes`."
        if ctx.settings.damaged:
            modifier = self.rules.improbability.repair_modifier
            repairs = f"Repairs are at {modifier}, in a Normality suit"
            yield f"The drive is damaged. {repairs}; then `set damaged no`."

    def navigate(self, ctx: ImprobableContext, leg: Leg, rolls: Rolls) -> Step:
        hours = self.estimate(ctx, leg).hours
        if verdict := self.astrogate(ctx, self.check(ctx, leg), rolls):
            return Step(ARRIVED, hours)
        if verdict.critical:
            return Step(events.OTHER_DIMENSION, hours)
        parsecs = rolls.amount(SCATTER, self.rules.improbability.scatter)
        return Step(events.ELSEWHERE, hours, reached=base.scattered(leg, parsecs, rolls))

    def aftermath(
        self, ctx: ImprobableContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[ImprobableSettings]:
        ship, told, place = ctx.ship, [], ""
        if step.outcome == events.ELSEWHERE:
            place, event = improbable_place(self.rules, rolls)
            told.append(event)
        elif step.outcome == events.OTHER_DIMENSION:
            ship, event = self.shifted(ship, rolls)
            told.append(event)
        if ship.settings.unproofed:
            befalls = rolls.table(HULL, self.rules.unproofed)
            ship = ship.suffering(Condition("improbable hull", ship.now, note=befalls))
            told.append(events.Improbable(row=befalls))
        return Aftermath(ship, told, list(self._tolerance(ship, rolls)), place_name=place)

    def shifted(
        self, ship: Ship[ImprobableSettings], rolls: Rolls
    ) -> tuple[Ship[ImprobableSettings], Event]:
        differs = rolls.table(DIMENSION, self.rules.dimensions)
        away = Condition(ASTRAY_IN_PROBABILITY, ship.now, note=differs)
        arrival = events.Improbable(row=differs, scene="other-dimension")
        return ship.rid_of(away.name).suffering(away), arrival

    def _tolerance(self, ship: Ship[ImprobableSettings], rolls: Rolls) -> Iterator[FellIll]:
        for person in ship.living:
            grade = rolls.check(TOLERANCE.of(person.name), self.resist(ship, person)).grade
            if grade in _EFFECTS:
                table, name = _EFFECTS[grade]
                spec = EFFECT.of(person.name)._replace(rule=f"hitchhiker.{table}")
                note = rolls.table(spec, getattr(self.rules, table))
                condition = Condition(name, ship.now, note=note, stacks=True)
                cause = "Halfway, improbability peaked, and everyone rolled against HT."
                yield FellIll(person=person.name, conditions=(condition,), narration=cause)

    def penalty_step(self, ctx: ImprobableContext, legs: Sequence[Leg]) -> float:
        return self.rules.improbability.parsecs_per_penalty

    def notes(self, ctx: ImprobableContext, legs: Sequence[Leg]) -> Iterator[str | Line]:
        yield "Halfway, everyone rolls against HT."
        if ctx.settings.unproofed:
            yield Line("The hull is not proofed, so something will happen to it.", "warn")
