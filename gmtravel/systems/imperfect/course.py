"""Plotting a course, and the target numbers for the astrogator and the pilot."""

from collections.abc import Iterator

from gmtravel.charts.places import Leg
from gmtravel.common.errors import BadInput
from gmtravel.common.names import match
from gmtravel.common.wording import number
from gmtravel.dice.checks import REFEREE, Check
from gmtravel.systems.imperfect.checks import TachyonContext, roller_for
from gmtravel.systems.imperfect.rules import ImperfectRules, RouteKind
from gmtravel.systems.imperfect.settings import Course, TachyonSettings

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


def kept_courses(ship: TachyonSettings) -> dict[str, Course]:
    return {course.name: course for course in map(Course.read, ship.courses)}


def course_in_use(ship: TachyonSettings) -> Course | None:
    if not ship.course:
        return None
    if ship.course_rating:
        raise BadInput("A saved --course has its own rating, so leave out --course-rating.")
    courses = kept_courses(ship)
    return courses[match(ship.course, courses, "saved course called")]


def course_bars(rules: ImperfectRules, ship: TachyonSettings, leg: Leg) -> Iterator[str]:
    """Yield the reasons why the chosen course does not fit this leg's route or length."""
    if not (course := course_in_use(ship)) or not course.route:
        return
    written = f"The course {course.name} was written for"
    if course.route != (route := route_of(rules, ship, leg)[0]):
        yield f"{written} a {course.route}, and this is a {route}."
    if leg.distance > course.light_years * (1 + 1e-9):
        yield f"{written} {number(course.light_years)} ly, and this is {number(leg.distance)} ly."


def plot_hours(rules: ImperfectRules, ctx: TachyonContext, leg: Leg) -> float:
    ship = ctx.settings
    skill = roller_for(rules, ctx.ship, "astrogation", ctx.settings.skill).skill
    rating = ship.course_rating or route_of(rules, ship, leg)[1].hours
    if course := course_in_use(ship):
        rating = course.rating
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
        well if ship.near_well else (f"a {name}", route.course),
        ("rushing", ship.rush // rules.course.rush_step),
        ("poor charts", ship.poor_charts),
        ("other ships' jumps", ship.crowded),
    )


def pilot_check(rules: ImperfectRules, ctx: TachyonContext, leg: Leg, *, accurate: bool) -> Check:
    ship, rule = ctx.settings, rules.pilot
    name, route = route_of(rules, ship, leg)
    return roller_for(rules, ctx.ship, "piloting", ship.pilot).check(
        (f"a {name}", route.pilot),
        ("a long jump", rule.long * (leg.distance > rule.long_jump)),
        ("an inaccurate course", rule.inaccurate * (not accurate)),
        ("a narrow window", ship.narrow),
        ("the MultiComp", rule.computer * (ship.computer > route.pilot)),
        (REFEREE, -ctx.mod),
    )
