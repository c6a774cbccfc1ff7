"""The drives whose astrogator rolls once a day: Quark, Black Hole, Charm and Bad News."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.charts.places import Leg, Offset
from gmtravel.common.options import Option, Options
from gmtravel.common.quantities import KM_IN_AN_AU
from gmtravel.common.records import Count, Positive, Whole
from gmtravel.common.wording import percent
from gmtravel.dice.checks import Check
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.hitchhiker import base, events
from gmtravel.systems.hitchhiker.base import ASTROGATION, BEARING, DAY, THREE_DICE, G
from gmtravel.travel.context import ARRIVED, Aftermath, Context, Job, Outcome, Step
from gmtravel.travel.legs import CLOCK, strayed


class Day(NamedTuple):
    """A day's run, or the part of one that finishes a leg."""

    parsecs: float
    hours: float
    last: bool

    @classmethod
    def at(cls, speed: float, leg: Leg) -> "Day":
        if leg.distance <= speed * (1 + 1e-12):
            return cls(leg.distance, DAY * leg.distance / speed, last=True)
        return cls(speed, DAY, last=False)

    def flown(self, delay: float = 0) -> Step:
        if self.last:
            return Step(ARRIVED, self.hours + delay)
        return Step(None, self.hours + delay, reached=Offset(self.parsecs))

    def scattered(self, parsecs: int, rolls: Rolls) -> Step:
        if parsecs <= 0:
            return self.flown()
        # From the leg's very end, the way left is the same on every bearing.
        clock = rolls.aside(BEARING, CLOCK) if self.last else rolls.roll(BEARING, CLOCK)
        reached = strayed(self.parsecs, parsecs, clock)
        wide = events.Scattered(scatter_pc=parsecs)
        return Step(None, self.hours, reached=reached, events=[wide])


class DailyDrive(base.GurpsDrive[G]):
    daily = True
    outcomes: Sequence[Outcome] = (ARRIVED, events.OFF_COURSE)
    manoeuvre_engines = "not needed"

    def day(self, ctx: Context[G], leg: Leg) -> Day:
        return Day.at(self.speed(ctx.settings), leg)


QUARK_SCATTER = RollSpec("scatter", "Parsecs off course", "hitchhiker.quark")
PILOTING = RollSpec(
    "piloting", "Piloting, not to crash", "hitchhiker.quark", "The pilot", dice=THREE_DICE
)


class QuarkSettings(base.GurpsSettings):
    pilot: Annotated[base.Skill | None, Option("Piloting.", "N")] = None


QuarkContext = Context[QuarkSettings]


class Quark(DailyDrive[QuarkSettings]):
    """The Quark drive: as fast as you dare, and it steers like livestock."""

    name = "quark"
    title = "Quark drive"
    settings = QuarkSettings
    roll_specs = (ASTROGATION, QUARK_SCATTER, BEARING, PILOTING)
    outcomes = (ARRIVED, events.CRASHED, events.OFF_COURSE)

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
        step = day.scattered(rolls.roll(QUARK_SCATTER, self.rules.quark.scatter), rolls)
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
        speeds = self.just_under(ctx, "speed", step, self.top_speed(ctx.settings))
        lengths = dict.fromkeys((None, ctx.settings.hop_length))
        return [{"hop_length": length, **speed} for length in lengths for speed in speeds]

    def notes(self, ctx: QuarkContext, legs: Sequence[Leg]) -> Iterator[str]:
        botched = self.check(ctx, legs[0]).chance_of("critical-failure")
        crash = botched * (1 - self.piloting(ctx)[1].chance())
        yield f"Astrogation is rolled each day. The daily chance of a crash is {percent(crash)}."
        yield f"Fine manoeuvres are at {self.rules.quark.fine_manoeuvres}."


HOLE_SCATTER = RollSpec("scatter", "Parsecs off course", "hitchhiker.black_hole")


class BlackHoleSettings(base.GurpsSettings):
    drive_size: Annotated[Positive, Option("The drive's size, in cubic yards.", "CY")] = 1000
    unpowered: Annotated[bool, Option("The power is off, so the alarms do not work.")] = False


BlackHoleContext = Context[BlackHoleSettings]


class BlackHole(DailyDrive[BlackHoleSettings]):
    """The Black Hole drive, which needs no power and may cease to exist."""

    name = "black-hole"
    title = "Black Hole drive"
    settings = BlackHoleSettings
    roll_specs = (ASTROGATION, HOLE_SCATTER, BEARING)

    def engines_needed(self, ship: BlackHoleSettings) -> int:
        return 1

    def top_speed(self, ship: BlackHoleSettings) -> float:
        rule = self.rules.black_hole
        return min(rule.speed * ship.drive_size / ship.tons, rule.most_speed)

    def fit(self, ship: BlackHoleSettings) -> base.Fit:
        cost = self.rules.black_hole.cost * ship.drive_size / self.rules.black_hole.size
        return base.Fit(1, cost, 0, ship.drive_size, 0, self.top_speed(ship))

    def navigate(self, ctx: BlackHoleContext, leg: Leg, rolls: Rolls) -> Step:
        day = self.day(ctx, leg)
        if verdict := self.astrogate(ctx, self.check(ctx, leg), rolls):
            return day.flown()
        missed = {"missed": -verdict.margin}
        return day.scattered(rolls.roll(HOLE_SCATTER, self.rules.black_hole.scatter, missed), rolls)

    def notes(self, ctx: BlackHoleContext, legs: Sequence[Leg]) -> Iterator[str]:
        yield "Astrogation is rolled daily. After damage or a bad repair, use `hitchhiker smef`."
        if ctx.settings.unpowered:
            modifier = self.rules.black_hole.unpowered_modifier
            yield f"With no power the alarms are dead, and Engineer and Mechanic are at {modifier}."


ASTRAY = RollSpec("astray", "Time spent on the wrong star", "hitchhiker.charm")
_GRAVITY = 9.80665  # metres a second, each second

CharmContext = Context[base.GurpsSettings]


class Charm(DailyDrive[base.GurpsSettings]):
    """The Charm drive: a crystal that is drawn to starlight, if not always the right star's."""

    name = "charm"
    title = "Charm drive"
    settings = base.GurpsSettings
    roll_specs = (ASTROGATION, ASTRAY)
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


SPEED = RollSpec("speed", "The day's parsecs", "hitchhiker.bad_news")
SETBACK = RollSpec("setback", "Parsecs lost", "hitchhiker.bad_news")


class NewsSettings(base.GurpsSettings):
    odious: Annotated[Whole, Option("Astrogator's Odious Personal Habits points.", "N")] = 0
    charisma: Annotated[Count, Option("The astrogator's levels of Charisma.", "N")] = 0


NewsContext = Context[NewsSettings]


def _limited(parsecs: float, ship: NewsSettings) -> float:
    """Keep a day's rolled run within the ship's speed limit."""
    return min(max(0, parsecs), ship.speed or math.inf)


class BadNews(DailyDrive[NewsSettings]):
    """The Bad News drive, which is unwelcome wherever it arrives."""

    name = "bad-news"
    title = "Bad News drive"
    settings = NewsSettings
    roll_specs = (ASTROGATION, SPEED, SETBACK)
    manoeuvre_engines = "optional"
    why_hopeless = ": on average the ship loses ground, or barely gains any"

    def top_speed(self, ship: NewsSettings) -> float:
        return self.speed(ship.with_values({"speed": None}))

    def speed(self, ship: NewsSettings) -> float:
        """Give the average run on a good day."""
        runs = self.rules.bad_news.speed.chances().items()
        return max(round(sum(_limited(run, ship) * chance for run, chance in runs), 9), 1e-9)

    def full_speed(self, ship: NewsSettings) -> float:
        return max(self.rules.bad_news.speed.chances())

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
        return check.chance() * self.speed(ctx.settings) - lost

    def most_steps(self, ctx: NewsContext) -> int:
        most = super().most_steps(ctx)
        return most if self.drift(ctx) > 0 else min(most, self.rules.bad_news.patience_days)

    def navigate(self, ctx: NewsContext, leg: Leg, rolls: Rolls) -> Step:
        rule = self.rules.bad_news
        if verdict := self.astrogate(ctx, self.check(ctx, leg), rolls):
            return Day.at(_limited(rolls.roll(SPEED, rule.speed), ctx.settings), leg).flown()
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
