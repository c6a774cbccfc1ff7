"""The tachyon drive, as the planner and the voyage see it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from gmtravel.campaign.events import Event
from gmtravel.campaign.people import CrewSpec
from gmtravel.charts.places import Leg
from gmtravel.common.blocks import Grid, Line, Report, Row
from gmtravel.common.wording import listed, percent
from gmtravel.dice.live import Given
from gmtravel.dice.rolls import Rolls
from gmtravel.routing.query import Reach
from gmtravel.systems.imperfect import events, navigation
from gmtravel.systems.imperfect.checks import TachyonContext
from gmtravel.systems.imperfect.navigation import Jump
from gmtravel.systems.imperfect.rules import ImperfectRules
from gmtravel.systems.imperfect.settings import TachyonSettings
from gmtravel.travel.context import Aftermath, Estimate, Job, Step, Way
from gmtravel.travel.drive import ORDINARY_LANES, Drive

_SKILLS = {
    "astrogation": ("astrogator", "navigation", "navigator"),
    "piloting": ("pilot", "helm"),
    "sensors": ("sensor", "sensor operations", "sensor ops"),
    "programming": ("programmer", "computer", "computers"),
    "engineering": ("engineer",),
    "tisa-engineering": ("tisa", "tisa engineer", "engineering (tisa)"),
    "warp-engineering": ("warp", "warp engineer", "engineering (warp)"),
}
NO_CHARTS = "The ship has no star charts, so it cannot plot a course. Use `set charts yes`."


class Tachyon(Drive[TachyonSettings]):
    name = "tachyon"
    title = "tachyon drive"
    unit = "ly"
    settings = TachyonSettings
    roll_specs = navigation.ROLL_SPECS
    outcomes = events.OUTCOMES
    rule_keys = ("imperfect.plotting", "imperfect.skill_discount", "imperfect.speed")
    calendar = "gregorian"
    lead_heading = "Warps after"
    crew_spec = CrewSpec({"die": ("trait", "trait die")}, _SKILLS)
    misjump_rolls: Mapping[str, Given] = {navigation.PILOT.label: "failure"}

    def __init__(self, rules: ImperfectRules) -> None:
        self.rules = rules

    def reach(self, ctx: TachyonContext) -> Reach:
        return Reach(math.inf, lane_kinds=ORDINARY_LANES | {*self.rules.routes})

    def why_not_local(self, ctx: TachyonContext) -> str:
        return (
            "The tachyon drive only jumps between stars. Within a system a ship flies on its "
            "TISA drive. Try `imperfect move --speed 100`."
        )

    def estimate(self, ctx: TachyonContext, leg: Leg) -> Estimate:
        jump = Jump(self.rules, ctx, leg)
        prep = jump.plot_hours()
        facts = {
            "route": jump.route,
            "course_tn": jump.course_check().target,
            "pilot_tn": jump.pilot_check(accurate=True).target,
        }
        travel = ctx.settings.warp_hours(self.rules, leg.distance)
        return Estimate(prep, travel, lead_hours=prep, rolls=2, facts=facts)

    def faults(self, ctx: TachyonContext) -> Iterator[str]:
        if not ctx.settings.charts:
            yield NO_CHARTS
        yield from ctx.settings.faults()

    def bars(self, ctx: TachyonContext, legs: Sequence[Leg]) -> Iterator[str]:
        yield from self.faults(ctx)
        for leg in legs:
            yield from Jump(self.rules, ctx, leg).course_bars()

    def jobs(self, ctx: TachyonContext) -> Iterable[Job]:
        ship, stock = ctx.settings, self.rules.stock_crew.skill
        yield Job("astrogation", "--skill", ship.skill is not None, stock)
        yield Job("piloting", "--pilot", ship.pilot is not None, stock)

    def ways(self, ctx: TachyonContext, legs: Sequence[Leg]) -> Iterable[Way]:
        yield Way("Full plot", {"rush": 0})
        steps = (self.rules.course.rush_step * count for count in (1, 3, 5))
        yield from (Way("Rushed", {"rush": rush}) for rush in steps if 0 < rush < 100)

    def describe(self, ctx: TachyonContext, legs: Sequence[Leg]) -> Report:
        ship, jump = ctx.settings, Jump(self.rules, ctx, legs[0])
        flown = jump.pilot_check(accurate=True)
        which = "The first leg's kind of route" if len(legs) > 1 else "Kind of route"
        lines = [Line(f"{which}: {jump.route}.", "quiet")]
        for title, check in (("Course", jump.course_check()), ("Pilot", flown)):
            odds = f"TN {check.target} on {check.dice}, a {percent(check.chance())} chance"
            lines.append(Line(f"{title}: {odds}.", "quiet"))
        number = events.breakdown_number(ship.breakdown_parts)
        lines.append(Line(f"If the pilot fails, the breakdown number is {number}.", "quiet"))
        if ship.mask:
            masked = flown._replace(target=flown.target + ship.mask)
            needs = f"the pilot needs {masked.target} ({percent(masked.chance())})"
            risk = "A lower roll makes the ship easier to follow."
            lines.append(Line(f"To mask the jump, {needs}. {risk}"))
        if ship.speed_share(self.rules) < 1:
            slow = "The warp drive is broken, so the ship uses its slow auxiliary."
            lines.append(Line(slow, "warn"))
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
        return Jump(self.rules, ctx, leg).fly(rolls)

    def aftermath(
        self, ctx: TachyonContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[TachyonSettings]:
        return Jump(self.rules, ctx, leg).aftermath(step, rolls)

    def status(self, ctx: TachyonContext) -> Report:
        ship = ctx.settings
        beat = events.breakdown_number(ship.breakdown_parts)
        rows = [Row(("Breakdown number", f"{beat}: the drive breaks unless the pilot beats it"))]
        ratings = {name: kept.rating for name, kept in ship.kept_courses().items()}
        if ship.broken:
            rows.append(Row(("Broken", listed(ship.broken)), "bad"))
        if ship.courses:
            saved = (f"{name} (rating {rating:g})" for name, rating in ratings.items())
            rows.append(Row(("Saved courses", ", ".join(saved))))
        return Report([Grid(("", ""), rows)], {"broken": ship.broken, "courses": ratings})
