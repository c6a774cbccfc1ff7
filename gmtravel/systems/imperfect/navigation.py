"""A jump at warp: plotting the course, the two checks, and what happens if the pilot fails."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import Ship, changes
from gmtravel.charts.places import Leg, Offset
from gmtravel.common.names import match
from gmtravel.common.wording import number
from gmtravel.dice.checks import REFEREE, Check, Modifier, Verdict, working
from gmtravel.dice.dice import D100
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.imperfect import events
from gmtravel.systems.imperfect.cards import deck_in_play, field_specs
from gmtravel.systems.imperfect.checks import TachyonContext, roller_for
from gmtravel.systems.imperfect.rules import ImperfectRules
from gmtravel.systems.imperfect.settings import TachyonSettings, Trace
from gmtravel.travel.context import ARRIVED, Aftermath, Outcome, Step
from gmtravel.travel.legs import CLOCK, strayed

COURSE = RollSpec("course", "Course", "imperfect.routes", "The astrogator", navigation=True)
PILOT = RollSpec("pilot", "Piloting", "imperfect.pilot", "The pilot", navigation=True)
PILOT_CARD = RollSpec("pilot", "The pilot's card", "imperfect.deck", "The pilot")
LOST_CARD = RollSpec("lost", "The card for being lost", "imperfect.lost", "The pilot", secret=True)
MISS_CARD = RollSpec("miss", "The card for the miss", "imperfect.miss", "The pilot")
CATASTROPHE = RollSpec(
    "catastrophe", "Warp Engineering", "imperfect.catastrophe", "The warp engineer"
)
BEARING = RollSpec(
    "lost.bearing", "Which way the ship is thrown", "imperfect.lost", secret=True, dice=CLOCK
)
RISE = RollSpec("lost.rise", "How steeply up or down", "imperfect.lost", secret=True, dice=D100)
_CARDS = field_specs(PILOT_CARD, LOST_CARD, MISS_CARD)
ROLL_SPECS = (COURSE, PILOT, CATASTROPHE, BEARING, RISE, *_CARDS)
_HALF_TURN = 6
_TRACES_KEPT = 3


class _Flown(NamedTuple):
    piloting: Verdict
    light_years: float


class Jump:
    """One ship on one leg, with the people who plot it and fly it."""

    def __init__(self, rules: ImperfectRules, ctx: TachyonContext, leg: Leg) -> None:
        self.rules = rules
        self.ctx = ctx
        self.leg = leg
        self.settings = ctx.settings
        self.astrogator = roller_for(rules, ctx.ship, "astrogation", ctx.settings.skill)
        self.pilot = roller_for(rules, ctx.ship, "piloting", ctx.settings.pilot)

    @cached_property
    def route(self) -> str:
        """The kind of route: the one that was typed, or else the chart's."""
        charted = self.leg.lane or self.settings.off_lane
        if self.leg.lane and charted not in self.rules.routes:
            charted = "lane"
        return match(self.settings.route or charted, self.rules.routes, "kind of route called")

    def course_bars(self) -> Iterator[str]:
        """Yield the reasons why the chosen course does not fit this leg's route or length."""
        course, distance = self.settings.course_in_use(), self.leg.distance
        if not course or not course.route:
            return
        written = f"The course {course.name} was written for"
        if course.route != self.route:
            yield f"{written} a {course.route}, and this is a {self.route}."
        if distance > course.light_years * (1 + 1e-9):
            yield f"{written} {number(course.light_years)} ly, and this is {number(distance)} ly."

    def plot_hours(self) -> float:
        rules, ship, skill = self.rules, self.settings, self.astrogator.skill
        rating = ship.course_rating or rules.routes[self.route].hours
        if course := ship.course_in_use():
            rating = course.rating
        hours = rating * self.leg.distance / rules.plotting.stretch
        if ship.computer and not ship.by_hand:
            hours *= rules.time_factor(skill + (skill >= 1)) / (ship.computer + 1)
        else:
            hours *= rules.time_factor(skill)
        return hours * (1 - ship.rush / 100)

    def course_check(self) -> Check:
        ship, rule = self.settings, self.rules.course
        usual = (f"a {self.route}", self.rules.routes[self.route].course)
        return self.astrogator.check(
            ("a gravity well", rule.near_well) if ship.near_well else usual,
            ("rushing", ship.rush // rule.rush_step),
            ("poor charts", ship.poor_charts),
            ("other ships' jumps", ship.crowded),
        )

    def pilot_check(self, *, accurate: bool) -> Check:
        ship, rule, base = self.settings, self.rules.pilot, self.rules.routes[self.route].pilot
        return self.pilot.check(
            (f"a {self.route}", base),
            ("a long jump", rule.long if self.leg.distance > rule.long_jump else 0),
            ("an inaccurate course", 0 if accurate else rule.inaccurate),
            ("a narrow window", ship.narrow),
            ("the MultiComp", rule.computer if ship.computer > base else 0),
            (REFEREE, -self.ctx.mod),
        )

    def fly(self, rolls: Rolls) -> Step:
        rules, ship = self.rules, self.settings
        plotted = rolls.check(COURSE.by(self.astrogator.name), self.course_check())
        flown = rolls.check(PILOT.by(self.pilot.name), self.pilot_check(accurate=bool(plotted)))
        prep = self.plot_hours()
        hours = prep + ship.warp_hours(rules, self.leg.distance)
        arrival = Step(ARRIVED, hours, detail=_Flown(flown, self.leg.distance))
        if flown:
            return arrival
        missed_by = 0 if plotted else -plotted.margin
        parts = ship.breakdown_parts + working(("the course", missed_by))
        told = [events.BreakdownNumber(parts=parts)]
        outcome, light_years = self._fate(parts, missed_by, rolls)
        if outcome == events.INACCURATE:
            return arrival._replace(outcome=outcome, there=True, events=told)
        if outcome == events.BREAKDOWN:
            broken = changes(TachyonSettings, warp_broken=True)
            return Step(outcome, prep, changes=broken, events=told)
        if outcome == events.COLD_SHUTDOWN:
            return Step(outcome, prep, events=told)
        hours = prep + ship.warp_hours(rules, light_years, ship.top_speed)
        reached = any_direction(light_years, rolls)
        detail = _Flown(flown, light_years)
        return Step(outcome, hours, reached=reached, lost=True, events=told, detail=detail)

    def _fate(
        self, breakdown: tuple[Modifier, ...], missed_by: int, rolls: Rolls
    ) -> tuple[Outcome, float]:
        """Draw a failed pilot's cards, and return the outcome and the light-years thrown.

        `breakdown` is the breakdown number, of which `missed_by` comes from a failed course.
        """
        deck = deck_in_play(self.rules.deck, rolls)
        if deck.draw(PILOT_CARD).beats(breakdown):
            return events.INACCURATE, 0
        deck.shuffle()
        card = deck.draw(LOST_CARD)
        if safe := card.beats(breakdown):
            return events.INACCURATE, 0
        if not safe.made_by(-missed_by):  # at or under the number, even without the course's part
            engineer = roller_for(self.rules, self.ctx.ship, "warp-engineering")
            spec = CATASTROPHE.by(engineer.name)
            if self.ctx.in_campaign and not engineer.name:
                spec = spec._replace(about=f"{spec.about}, with an assumed skill")
            if not rolls.check(spec, engineer.check(("difficult", self.rules.checks.difficult))):
                return events.BREAKDOWN, 0
        impulse = card.read("impulse")
        return events.LOST if impulse else events.COLD_SHUTDOWN, impulse * self.settings.top_speed

    def aftermath(self, step: Step, rolls: Rolls) -> Aftermath[TachyonSettings]:
        ship, mask, ends_at = self.ctx.ship, self.settings.mask, self.ctx.ends_at
        if step.outcome == events.BREAKDOWN:
            return Aftermath(ship, [events.WarpBroke()])
        if step.outcome == events.COLD_SHUTDOWN:
            cold = Condition("cold shutdown", ship.now, note="the referee decides when it ends")
            return Aftermath(ship.rid_of(cold.name).suffering(cold), [events.WentCold()])
        assert isinstance(step.detail, _Flown)
        flown, light_years = step.detail
        signature = self.rules.pilot.mask * (mask if flown and flown.made_by(mask) else -mask)
        told: list[Event] = [events.Signature(signature=signature)]
        if step.outcome == events.INACCURATE:
            told.append(self._miss(flown.critical, rolls))
        if step.lost:
            told.append(events.Thrown(lost_distance=light_years, audience="referee"))
        hours = step.hours - self.plot_hours()
        trace = Trace(ship.place, ship.clock, ends_at, light_years, hours, signature, step.lost)
        return Aftermath(leaving(ship.rid_of("cold shutdown"), trace), told)

    def _miss(self, critical: bool, rolls: Rolls) -> events.Missed:
        ship, cube = self.settings, self.rules.miss.cube_ls
        deck = deck_in_play(self.rules.deck, rolls)
        card = deck.draw(MISS_CARD)
        miss = card.read("impulse") // (1 + ship.narrow) * cube
        if not ship.exact_miss:
            return events.Missed(miss_ls=miss)
        clock, height = card.read("clock"), 0.0
        toward_well = ship.well_at and (clock - ship.well_at) % CLOCK.sides in (10, 11, 0, 1, 2)
        if toward_well and not critical:
            clock = (clock + _HALF_TURN - 1) % CLOCK.sides + 1
        if card.read("toggle"):
            while (second := deck.draw(MISS_CARD)).read("clock") % _HALF_TURN == 0:
                continue
            height = second.read("impulse") // (1 + ship.narrow) * cube
            height *= 1 if second.read("clock") < _HALF_TURN else -1
        return events.MissedExactly(miss_ls=miss, miss_clock=clock, miss_height_ls=height or 0)


def any_direction(light_years: float, rolls: Rolls) -> Offset:
    """Roll an offset of this length, with every direction in space equally likely."""
    clock = rolls.amount(BEARING, CLOCK)
    rise = rolls.amount(RISE, D100)
    return strayed(0, light_years, clock, (2 * rise - D100.sides - 1) / D100.sides)


def leaving(ship: Ship[TachyonSettings], trace: Trace) -> Ship[TachyonSettings]:
    return ship.refitted(TachyonSettings, traces=(*ship.settings.traces, trace)[-_TRACES_KEPT:])
