"""The tachyon drive, as the planner and the voyage see it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.people import CrewSpec
from gmtravel.campaign.ship import Ship
from gmtravel.charts.places import Leg
from gmtravel.charts.routing.query import Reach
from gmtravel.common.report import Grid, Line, Report, Row
from gmtravel.common.wording import listed, number, percent, signed
from gmtravel.dice.checks import Verdict
from gmtravel.dice.rolls import Call, Rolls
from gmtravel.systems.imperfect import astray, course
from gmtravel.systems.imperfect.cards import field_calls
from gmtravel.systems.imperfect.course import TachyonTrip
from gmtravel.systems.imperfect.pool import hand_for, odds_of
from gmtravel.systems.imperfect.rules import ImperfectRules
from gmtravel.systems.imperfect.settings import TachyonSettings, Trace
from gmtravel.travel.drive import ORDINARY_LANES, Drive
from gmtravel.travel.trip import ARRIVED, Aftermath, Estimate, Passage, Way

COURSE = Call("course", "Course", "imperfect.routes", "The astrogator", navigation=True)
PILOT = Call("pilot", "Piloting", "imperfect.pilot", "The pilot", navigation=True)
_TRACES_KEPT = 3
_SKILLS = {
    "astrogation": ("astrogator",),
    "piloting": ("pilot",),
    "sensors": ("sensor",),
    "programming": ("programmer",),
    "tisa-engineering": ("tisa",),
    "warp-engineering": ("warp",),
}


class Tachyon(Drive[TachyonSettings]):
    name = "tachyon"
    title = "tachyon drive"
    unit = "ly"
    settings = TachyonSettings
    calls = (
        *(COURSE, PILOT, astray.CATASTROPHE, astray.BEARING, astray.RISE),
        *field_calls(astray.PILOT_CARD, astray.LOST_CARD, astray.MISS_CARD),
    )
    outcomes = {
        ARRIVED: "Arrived",
        "inaccurate": "Arrived wide",
        "lost": "Lost in space",
        "cold-shutdown": "Cold shutdown",
        "breakdown": "Catastrophic breakdown",
    }
    grounds = ("imperfect.plotting", "imperfect.skill_discount", "imperfect.speed")
    calendar = "gregorian"
    lead_heading = "To warp"

    def __init__(self, rules: ImperfectRules) -> None:
        self.rules = rules

    @cached_property
    def crew_spec(self) -> CrewSpec:
        return CrewSpec({"die": ("trait", "trait die")}, _SKILLS)

    @property
    def doom(self) -> dict[str, str]:
        return {PILOT.label: "failure"}

    def reach(self, trip: TachyonTrip) -> Reach:
        return Reach(math.inf, lane_kinds=ORDINARY_LANES | {*self.rules.routes})

    def estimate(self, trip: TachyonTrip, leg: Leg) -> Estimate:
        prep = course.plot_hours(self.rules, trip, leg)
        facts = {
            "route": course.route_of(self.rules, trip.settings, leg)[0],
            "course_tn": course.course_check(self.rules, trip, leg).target,
            "pilot_tn": course.pilot_check(self.rules, trip, leg, accurate=True).target,
        }
        travel = course.travel_hours(self.rules, trip.settings, leg.distance)
        return Estimate(prep, travel, lead_hours=prep, rolls=2, facts=facts)

    def bars(self, trip: TachyonTrip, legs: Sequence[Leg]) -> Iterator[str]:
        if not trip.settings.charts:
            yield "Without star charts there is no course."
        yield from self.faults(trip.settings)

    def faults(self, ship: TachyonSettings) -> Iterator[str]:
        for drive in () if ship.auxiliaries else ship.broken:
            yield f"The {drive} drive is broken. Once it is mended: `set {drive}-broken no`."

    def ways(self, trip: TachyonTrip, legs: Sequence[Leg]) -> Iterable[Way]:
        yield Way("Full plot", {"rush": 0})
        # A rush of 9% in each ten costs no more than none of it.
        steps = (self.rules.course.rush_step * count - 1 for count in (1, 3, 6))
        yield from (Way("Rushed", {"rush": rush}) for rush in steps if 0 < rush < 100)

    def describe(self, trip: TachyonTrip, legs: Sequence[Leg]) -> Report:
        rules, ship, leg = self.rules, trip.settings, legs[0]
        plotted = course.course_check(rules, trip, leg)
        flown = course.pilot_check(rules, trip, leg, accurate=True)
        which = "The first leg's route" if len(legs) > 1 else "Route"
        lines = [Line(f"{which}: {course.route_of(rules, ship, leg)[0]}.")]
        for title, check in (("Course", plotted), ("Pilot", flown)):
            lines.append(Line(f"{title}: {odds_of(check)}"))
        if ship.mask:
            masked = flown._replace(target=flown.target + ship.mask)
            needs = f"The mask needs {masked.target}, {percent(masked.chance())}"
            lines.append(Line(f"{needs}; less makes a beacon."))
        if course.speed_share(rules, ship) < 1:
            lines.append(Line("The ship is limping, on its auxiliary drive.", "warn"))
        return Report(lines)

    def working(self, trip: TachyonTrip, leg: Leg) -> str:
        estimate = self.estimate(trip, leg)
        span = trip.calendar.span
        ship = trip.settings
        tool = f"on a MK {ship.computer}" if ship.computer and not ship.by_hand else "by hand"
        return (
            f"{span(estimate.prep_hours)} to plot a {estimate.facts['route']} {tool}, then "
            f"{span(estimate.travel_hours)} at {number(ship.cruise)} ly a day."
        )

    def navigate(self, trip: TachyonTrip, leg: Leg, rolls: Rolls) -> Passage:
        rules, ship = self.rules, trip.settings
        prep = course.plot_hours(rules, trip, leg)
        whole = prep + course.travel_hours(rules, ship, leg.distance)
        astrogator = hand_for(rules, trip.ship, "astrogation", ship.skill).name
        plotted = rolls.check(COURSE.by(astrogator), course.course_check(rules, trip, leg))
        pilot = hand_for(rules, trip.ship, "piloting", ship.pilot).name
        check = course.pilot_check(rules, trip, leg, accurate=bool(plotted))
        if flown := rolls.check(PILOT.by(pilot), check):
            return Passage(ARRIVED, whole, detail=flown)
        outcome, light_years = astray.fate_of(rules, trip, 0 if plotted else -plotted.margin, rolls)
        if outcome == "inaccurate":
            return Passage(outcome, whole, there=True, detail=flown)
        if outcome != "lost":
            return Passage(
                outcome, prep, changes={"warp_broken": True} if outcome == "breakdown" else {}
            )
        hours = prep + 24 * light_years / (ship.top_speed * course.speed_share(rules, ship))
        reached = astray.any_direction(light_years, rolls)
        secrets = {"lost_distance": light_years}
        return Passage(outcome, hours, reached=reached, lost=True, secrets=secrets, detail=flown)

    def aftermath(
        self, trip: TachyonTrip, leg: Leg, passage: Passage, rolls: Rolls
    ) -> Aftermath[TachyonSettings]:
        ship, mask = trip.ship, trip.settings.mask
        if passage.outcome == "breakdown":
            return Aftermath(ship, [Line("The warp drive is broken.", "bad")])
        if passage.outcome == "cold-shutdown":
            cold = Condition("cold shutdown", ship.now, note="restarting is the referee's call")
            return Aftermath(
                ship.rid_of(cold.name).suffering(cold), [Line("The drives go cold.", "bad")]
            )
        flown: Verdict = passage.detail
        signature = self.rules.pilot.mask * (mask if flown and flown.made_by(mask) else -mask)
        events, facts = [], {"signature": signature}
        if mask:
            said = "The mask holds" if signature > 0 else "The mask is a beacon"
            said += f": {signed(signature)} to a pursuer's TN."
            events.append(Line(said, "plain" if signature > 0 else "warn"))
        if passage.outcome == "inaccurate":
            line, miss = astray.the_miss(self.rules, trip.settings, flown.critical, rolls)
            events.append(line)
            facts |= miss
        light_years = passage.secrets.get("lost_distance", leg.distance)
        if passage.lost:
            events.append(Line(f"It is thrown {number(light_years)} ly.", "warn", "referee"))
        hours = passage.hours - course.plot_hours(self.rules, trip, leg)
        trace = Trace(
            ship.place, ship.clock, trip.ends_at, light_years, hours, signature, passage.lost
        )
        return Aftermath(leaving(ship.rid_of("cold shutdown"), trace), events, facts=facts)

    def status(self, trip: TachyonTrip) -> Report:
        ship = trip.settings
        breaks_at = ship.breakdown + ship.maintenance + ship.damage
        rows = [Row(("Breakdown number", str(breaks_at)))]
        if ship.broken:
            rows.append(Row(("Broken", listed(ship.broken)), "bad"))
        if ship.courses:
            rows.append(Row(("Courses", ", ".join(ship.courses))))
        return Report(
            [Grid(("", ""), rows)], {"broken": ship.broken, "courses": course.kept_courses(ship)}
        )


def leaving(ship: Ship[TachyonSettings], trace: Trace) -> Ship[TachyonSettings]:
    return ship.refitted(traces=(*ship.settings.traces, trace)[-_TRACES_KEPT:])
