"""Plotting a course, and the target numbers for the astrogator and the pilot."""

from gmtravel.charts.places import Leg
from gmtravel.common.names import match
from gmtravel.dice.checks import REFEREE, Check
from gmtravel.systems.imperfect.checks import roller_for
from gmtravel.systems.imperfect.rules import ImperfectRules, RouteKind
from gmtravel.systems.imperfect.settings import TachyonSettings, course_rating
from gmtravel.travel.context import Context

TachyonContext = Context[TachyonSettings]
_LINEAR_FLOOR = 0.25


def route_of(rules: ImperfectRules, ship: TachyonSettings, leg: Leg) -> tuple[str, RouteKind]:
    charted = leg.lane if leg.lane in rules.routes else "lane" if leg.lane else ship.off_lane
    name = match(ship.route or charted, rules.routes, "kind of route called")
    return name, rules.routes[name]


def time_factor(rules: ImperfectRules, skill: int) -> float:
    above = skill - rules.plotting.usual_skill
    discount = rules.plotting.discount
    if above <= 0:
        return 1 - above
    if rules.skill_discount == "linear":
        return max(_LINEAR_FLOOR, 1 - discount * above)
    return (1 - discount) ** above


def kept_courses(ship: TachyonSettings) -> dict[str, float]:
    return dict(map(course_rating, ship.courses))


def plot_hours(rules: ImperfectRules, ctx: TachyonContext, leg: Leg) -> float:
    ship = ctx.settings
    skill = roller_for(rules, ctx.ship, "astrogation", ctx.settings.skill).skill
    rating = ship.course_rating or route_of(rules, ship, leg)[1].hours
    if ship.course:
        courses = kept_courses(ship)
        rating = courses[match(ship.course, courses, "kept course called")]
    hours = rating * leg.distance / rules.plotting.stretch
    if ship.computer and not ship.by_hand:
        hours *= time_factor(rules, skill + (skill >= 1)) / (ship.computer + 1)
    else:
        hours *= time_factor(rules, skill)
    return hours * (1 - ship.rush / 100)


def speed_share(rules: ImperfectRules, ship: TachyonSettings) -> float:
    return rules.tisa.auxiliary if ship.warp_broken and ship.auxiliaries else 1


def travel_hours(rules: ImperfectRules, ship: TachyonSettings, light_years: float) -> float:
    return 24 * light_years / (ship.cruise * speed_share(rules, ship))


def course_check(rules: ImperfectRules, ctx: TachyonContext, leg: Leg) -> Check:
    ship = ctx.settings
    name, route = route_of(rules, ship, leg)
    well = ("a gravity well", rules.course.near_well)
    return roller_for(rules, ctx.ship, "astrogation", ship.skill).check(
        rules,
        well if ship.near_well else (f"a {name}", route.course),
        ("rushing", ship.rush // rules.course.rush_step),
        ("poor charts", ship.poor_charts),
        ("other ships' jumps", ship.crowded),
    )


def pilot_check(rules: ImperfectRules, ctx: TachyonContext, leg: Leg, *, accurate: bool) -> Check:
    ship, rule = ctx.settings, rules.pilot
    name, route = route_of(rules, ship, leg)
    return roller_for(rules, ctx.ship, "piloting", ship.pilot).check(
        rules,
        (f"a {name}", route.pilot),
        ("a long jump", rule.long * (leg.distance > rule.long_jump)),
        ("an inaccurate course", rule.inaccurate * (not accurate)),
        ("a narrow window", ship.narrow),
        ("the MultiComp", rule.computer * (ship.computer > route.pilot)),
        (REFEREE, -ctx.mod),
    )
