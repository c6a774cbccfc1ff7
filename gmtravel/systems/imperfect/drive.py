"""The tachyon drive, as the planner and the voyage see it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import CrewSpec
from gmtravel.campaign.ship import Ship, changes
from gmtravel.charts.places import Leg
from gmtravel.common.blocks import Grid, Line, Report, Row
from gmtravel.common.wording import listed, percent
from gmtravel.dice.checks import Verdict, working
from gmtravel.dice.live import Given
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.routing.query import Reach
from gmtravel.systems.imperfect import course, events, pilot_failure
from gmtravel.systems.imperfect.cards import field_specs
from gmtravel.systems.imperfect.checks import TachyonContext, roller_for
from gmtravel.systems.imperfect.rules import ImperfectRules
from gmtravel.systems.imperfect.settings import TachyonSettings, Trace
from gmtravel.travel.context import ARRIVED, Aftermath, Context, Estimate, Job, Step, Way
from gmtravel.travel.drive import ORDINARY_LANES, Drive

COURSE = RollSpec("course", "Course", "imperfect.routes", "The astrogator", navigation=True)
PILOT = RollSpec("pilot", "Piloting", "imperfect.pilot", "The pilot", navigation=True)
_TRACES_KEPT = 3
_SKILLS = {
    "astrogation": ("astrogator", "navigation", "navigator"),
    "piloting": ("pilot", "helm"),
    "sensors": ("sensor", "sensor operations", "sensor ops"),
    "programming": ("programmer", "computer", "computers"),
    "engineering": ("engineer",),
    "tisa-engineering": ("tisa", "tisa engineer", "engineering (tisa)"),
    "warp-engineering": ("warp", "warp engineer", "engineering (warp)"),
}


class _Flown(NamedTuple):
    piloting: Verdict
    light_years: float


class Tachyon(Drive[TachyonSettings]):
    name = "tachyon"
    title = "tachyon drive"
    unit = "ly"
    settings = TachyonSettings
    roll_specs = (
        *(COURSE, PILOT, pilot_failure.CATASTROPHE, pilot_failure.BEARING, pilot_failure.RISE),
        *field_specs(pilot_failure.PILOT_CARD, pilot_failure.LOST_CARD, pilot_failure.MISS_CARD),
    )
    outcomes = events.OUTCOMES
    rule_keys = ("imperfect.plotting", "imperfect.skill_discount", "imperfect.speed")
    calendar = "gregorian"
    lead_heading = "Warps after"
    crew_spec = CrewSpec({"die": ("trait", "trait die")}, _SKILLS)
    misjump_rolls: Mapping[str, Given] = {PILOT.label: "failure"}

    def __init__(self, rules: ImperfectRules) -> None:
        self.rules = rules

    def reach(self, ctx: TachyonContext) -> Reach:
        return Reach(math.inf, lane_kinds=ORDINARY_LANES | {*self.rules.routes})

    def why_not_local(self, ctx: Context[TachyonSettings]) -> str:
        return (
            "The tachyon drive only jumps between stars. Within a system a ship flies on its "
            "TISA drive. Try `imperfect move --speed 100`."
        )

    def estimate(self, ctx: TachyonContext, leg: Leg) -> Estimate:
        prep = course.plot_hours(self.rules, ctx, leg)
        facts = {
            "route": course.route_of(self.rules, ctx.settings, leg)[0],
            "course_tn": course.course_check(self.rules, ctx, leg).target,
            "pilot_tn": course.pilot_check(self.rules, ctx, leg, accurate=True).target,
        }
        travel = course.travel_hours(self.rules, ctx.settings, leg.distance)
        return Estimate(prep, travel, lead_hours=prep, rolls=2, facts=facts)

    def bars(self, ctx: TachyonContext, legs: Sequence[Leg]) -> Iterator[str]:
        if not ctx.settings.charts:
            yield "The ship has no star charts, so it cannot plot a course. Use `set charts yes`."
        for leg in legs:
            yield from course.course_bars(self.rules, ctx.settings, leg)
        yield from self.faults(ctx.settings)

    def jobs(self, ctx: TachyonContext) -> Iterable[Job]:
        ship, stock = ctx.settings, self.rules.stock_crew.skill
        yield Job("astrogation", "--skill", ship.skill is not None, stock)
        yield Job("piloting", "--pilot", ship.pilot is not None, stock)

    def faults(self, ship: TachyonSettings) -> Iterator[str]:
        for drive in () if ship.auxiliaries else ship.broken:
            yield f"The {drive} drive is broken. After the repair, type `set {drive}-broken no`."

    def ways(self, ctx: TachyonContext, legs: Sequence[Leg]) -> Iterable[Way]:
        yield Way("Full plot", {"rush": 0})
        steps = (self.rules.course.rush_step * count for count in (1, 3, 5))
        yield from (Way("Rushed", {"rush": rush}) for rush in steps if 0 < rush < 100)

    def describe(self, ctx: TachyonContext, legs: Sequence[Leg]) -> Report:
        rules, ship, leg = self.rules, ctx.settings, legs[0]
        plotted = course.course_check(rules, ctx, leg)
        flown = course.pilot_check(rules, ctx, leg, accurate=True)
        which = "The first leg's kind of route" if len(legs) > 1 else "Kind of route"
        lines = [Line(f"{which}: {course.route_of(rules, ship, leg)[0]}.", "quiet")]
        for title, check in (("Course", plotted), ("Pilot", flown)):
            chance = percent(check.chance())
            lines.append(
                Line(f"{title}: TN {check.target} on {check.dice}, a {chance} chance.", "quiet")
            )
        number = events.breakdown_number(ship.breakdown_parts)
        lines.append(Line(f"If the pilot fails, the breakdown number is {number}.", "quiet"))
        if ship.mask:
            masked = flown._replace(target=flown.target + ship.mask)
            needs = (
                f"To mask the jump, the pilot needs {masked.target} ({percent(masked.chance())})"
            )
            lines.append(Line(f"{needs}. A lower roll makes the ship easier to follow."))
        if course.speed_share(rules, ship) < 1:
            lines.append(
                Line("The warp drive is broken, so the ship uses its slow auxiliary.", "warn")
            )
        return Report(lines)

    def working(self, ctx: TachyonContext, leg: Leg) -> Event:
        estimate, ship = self.estimate(ctx, leg), ctx.settings
        return events.TachyonTiming(
            prep=estimate.prep_hours,
            route=estimate.facts["route"],
            computer=0 if ship.by_hand else ship.computer,
            travel=estimate.travel_hours,
            cruise=ship.cruise,
        )

    def navigate(self, ctx: TachyonContext, leg: Leg, rolls: Rolls) -> Step:
        rules, ship = self.rules, ctx.settings
        astrogator = roller_for(rules, ctx.ship, "astrogation", ship.skill).name
        plotted = rolls.check(COURSE.by(astrogator), course.course_check(rules, ctx, leg))
        pilot = roller_for(rules, ctx.ship, "piloting", ship.pilot).name
        check = course.pilot_check(rules, ctx, leg, accurate=bool(plotted))
        flown = rolls.check(PILOT.by(pilot), check)
        prep = course.plot_hours(rules, ctx, leg)
        hours = prep + course.travel_hours(rules, ship, leg.distance)
        arrival = Step(ARRIVED, hours, detail=_Flown(flown, leg.distance))
        if flown:
            return arrival
        missed_by = 0 if plotted else -plotted.margin
        number = ship.breakdown_parts + working(("the course", missed_by))
        outcome, light_years = pilot_failure.fate_of(rules, ctx, number, missed_by, rolls)
        told = [events.BreakdownNumber(parts=number)]
        if outcome == events.INACCURATE:
            return arrival._replace(outcome=outcome, there=True, events=told)
        if outcome == events.BREAKDOWN:
            broken = changes(TachyonSettings, warp_broken=True)
            return Step(outcome, prep, changes=broken, events=told)
        if outcome == events.COLD_SHUTDOWN:
            return Step(outcome, prep, events=told)
        hours = prep + 24 * light_years / (ship.top_speed * course.speed_share(rules, ship))
        reached = pilot_failure.any_direction(light_years, rolls)
        detail = _Flown(flown, light_years)
        return Step(outcome, hours, reached=reached, lost=True, events=told, detail=detail)

    def aftermath(
        self, ctx: TachyonContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[TachyonSettings]:
        ship, mask = ctx.ship, ctx.settings.mask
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
            told.append(pilot_failure.the_miss(self.rules, ctx.settings, flown.critical, rolls))
        if step.lost:
            told.append(events.Thrown(lost_distance=light_years, audience="referee"))
        hours = step.hours - course.plot_hours(self.rules, ctx, leg)
        trace = Trace(ship.place, ship.clock, ctx.ends_at, light_years, hours, signature, step.lost)
        return Aftermath(leaving(ship.rid_of("cold shutdown"), trace), told)

    def status(self, ctx: TachyonContext) -> Report:
        ship = ctx.settings
        beat = events.breakdown_number(ship.breakdown_parts)
        rows = [Row(("Breakdown number", f"{beat}: the drive breaks unless the pilot beats it"))]
        ratings = {name: kept.rating for name, kept in course.kept_courses(ship).items()}
        if ship.broken:
            rows.append(Row(("Broken", listed(ship.broken)), "bad"))
        if ship.courses:
            saved = (f"{name} (rating {rating:g})" for name, rating in ratings.items())
            rows.append(Row(("Saved courses", ", ".join(saved))))
        return Report([Grid(("", ""), rows)], {"broken": ship.broken, "courses": ratings})


def leaving(ship: Ship[TachyonSettings], trace: Trace) -> Ship[TachyonSettings]:
    return ship.refitted(TachyonSettings, traces=(*ship.settings.traces, trace)[-_TRACES_KEPT:])
