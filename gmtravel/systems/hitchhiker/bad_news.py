"""The Bad News drive, which is unwelcome wherever it arrives."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from gmtravel.campaign.conditions import Condition
from gmtravel.charts.places import Leg, Offset
from gmtravel.common.options import Option
from gmtravel.common.records import Count, Whole
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.hitchhiker import events
from gmtravel.systems.hitchhiker.base import ASTROGATION, DAY, DailyDrive, Day, GurpsSettings
from gmtravel.travel.context import ARRIVED, Aftermath, Context, Step

_RULE = "hitchhiker.bad_news"
SPEED = RollSpec("speed", "The day's parsecs", _RULE)
SETBACK = RollSpec("setback", "Parsecs lost", _RULE)


class NewsSettings(GurpsSettings):
    odious: Annotated[Whole, Option("Astrogator's Odious Personal Habits points.", "N")] = 0
    charisma: Annotated[Count, Option("The astrogator's levels of Charisma.", "N")] = 0


NewsContext = Context[NewsSettings]


class BadNews(DailyDrive[NewsSettings]):
    name = "bad-news"
    title = "Bad News drive"
    settings = NewsSettings
    roll_specs = (ASTROGATION, SPEED, SETBACK)
    outcomes = (ARRIVED, events.OFF_COURSE)
    manoeuvre_engines = "optional"
    why_hopeless = ": on average the ship loses ground, or barely gains any"

    def top_speed(self, ship: NewsSettings) -> float:
        return max(self.rules.bad_news.speed.mean(), 1e-9)

    def modifiers(self, ctx: NewsContext, leg: Leg) -> Iterable[tuple[str, float]]:
        # The sheet writes a disadvantage as negative points, and a referee may copy that.
        yield "odious habits", abs(ctx.settings.odious) // self.rules.bad_news.odious_points
        yield "Charisma", -ctx.settings.charisma

    def drift(self, ctx: NewsContext) -> float:
        """The parsecs gained on an average day."""
        rule = self.rules.bad_news
        check = self.check(ctx, Leg(1, self.unit))
        lost = check.chance_of("failure") * rule.setback.mean()
        lost += check.chance_of("critical-failure") * rule.critical_setback.mean()
        return check.chance() * rule.speed.mean() - lost

    def most_steps(self, ctx: NewsContext) -> int:
        most = super().most_steps(ctx)
        return most if self.drift(ctx) > 0 else min(most, self.rules.bad_news.patience_days)

    def navigate(self, ctx: NewsContext, leg: Leg, rolls: Rolls) -> Step:
        rule = self.rules.bad_news
        if verdict := self.astrogate(ctx, self.check(ctx, leg), rolls):
            return Day.at(max(0, rolls.roll(SPEED, rule.speed)), leg).flown()
        lost = rolls.roll(SETBACK, rule.critical_setback if verdict.critical else rule.setback)
        return Step(None, DAY, reached=Offset(-lost), events=[events.SetBack(parsecs=lost)])

    def aftermath(
        self, ctx: NewsContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[NewsSettings]:
        if step.outcome != ARRIVED:
            return Aftermath(ctx.ship)
        arrival = ctx.lands_at
        note = f"reactions {self.rules.bad_news.reactions}"
        midnight = arrival + ctx.calendar.rest_of_day(ctx.ship.clock + step.hours)
        unwelcome = Condition("unwelcome", arrival, midnight, note=note)
        ship = ctx.ship.rid_of(unwelcome.name).suffering(unwelcome)
        return Aftermath(ship, [events.Unwelcome(reactions=self.rules.bad_news.reactions)])

    def notes(self, ctx: NewsContext, legs: Sequence[Leg]) -> Iterator[str]:
        fine = self.rules.bad_news.fine_manoeuvres
        yield "Astrogation is rolled each day. The ship cannot use stealth, and is easily detected."
        yield f"Without manoeuvre engines, fine manoeuvres and docking are at {fine}."
