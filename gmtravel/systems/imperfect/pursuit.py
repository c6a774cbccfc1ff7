"""Scanning a warp signature, and tailing it."""

import math
from typing import Annotated, NamedTuple

from gmtravel.campaign.ship import Ship
from gmtravel.common.errors import Barred
from gmtravel.common.names import match
from gmtravel.common.options import Option
from gmtravel.common.quantities import parse_distance
from gmtravel.common.records import Amount, Positive, Whole
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import counted, number
from gmtravel.dice.rolls import Call, Rolls
from gmtravel.systems.imperfect.course import TachyonTrip, travel_hours
from gmtravel.systems.imperfect.pool import bumps as bumps_of
from gmtravel.systems.imperfect.pool import hand_for, odds_of
from gmtravel.systems.imperfect.rules import Skill
from gmtravel.systems.imperfect.settings import Scanned, Small, TachyonSettings, Trace
from gmtravel.systems.imperfect.tachyon import Tachyon, leaving
from gmtravel.travel.straying import displaced
from gmtravel.travel.subrules import subrule
from gmtravel.travel.trip import ARRIVED, Deed
from gmtravel.travel.upkeep import spend
from gmtravel.travel.voyages import refuse_if_under_way

SCAN = Call("scan", "Scanning the signature", "imperfect.scan", "The sensor officer")
TAIL = Call("tail", "Tailing", "imperfect.tail", "The pilot")
Quarry = Annotated[str, Option("Whose; else the last ship to jump from here.", "SHIP")]


class _Trail(NamedTuple):
    quarry: Ship[TachyonSettings]
    trace: Trace


def _trail(trip: TachyonTrip, typed: str) -> _Trail | None:
    """The freshest signature at this place, if the campaign has one."""
    ships = {ship.name: ship for ship in trip.other_ships() if ship.drive == trip.ship.drive}
    if typed:
        ships = {(name := match(typed, ships, "other tachyon ship called")): ships[name]}
    trails = [
        _Trail(ship, trace)
        for ship in ships.values()
        for trace in ship.settings.traces
        if trace.origin.is_at(trip.ship.place) and trip.kept
    ]
    if typed and not trails:
        raise Barred(f"{name} has left no signature where this ship is.")
    return max(trails, key=lambda trail: trail.trace.clock, default=None)


def _wait(trip: TachyonTrip, trail: _Trail | None) -> float:
    """Each ship keeps its own date, so a pursuer may first have to catch up with the jump."""
    return max(0, trail.trace.clock - trip.ship.clock) if trail else 0


@subrule("tachyon", "imperfect scan --range 2", settings=("die",), calls=(SCAN,), acts=True)
def scan(
    drive: Tachyon,
    trip: TachyonTrip,
    rolls: Rolls,
    quarry: Quarry = "",
    far: Annotated[Whole, Option("Your modifier to the TN for range.", "N", flag="--range")] = 0,
    sensors: Annotated[Skill | None, Option("Sensors.", "N", flag="--skill")] = None,
) -> Deed:
    """Scan a warp signature. In a campaign, `imperfect tail` then knows the result."""
    rules, trail = drive.rules, _trail(trip, quarry)
    officer = hand_for(rules, trip.ship, "sensors", sensors)
    check = officer.check(rules, ("a scan", rules.scan), ("range", far), ("the referee", -trip.mod))
    verdict = rolls.check(SCAN.by(officer.name), check)
    bumps, whose = bumps_of(rules, verdict.margin), f"{trail.quarry.name}'s" if trail else "The"
    if verdict:
        line = Line(f"{whose} signature is scanned, with {counted(bumps, 'bump')}.", "good")
    else:
        line = Line(f"{whose} signature cannot be made out.", "bad")
    found = Scanned(
        *((trail.quarry.key, trail.trace.clock) if trail else ("", trip.ship.clock)), bumps=bumps
    )
    facts = {"tn": check.target, "chance": check.chance(), "scanned": bool(verdict), "bumps": bumps}
    report = Report([line, Line(odds_of(check))], facts)
    return spend(
        drive, trip.refitted(scanned=found if verdict else None), _wait(trip, trail), rolls, report
    )


@subrule(
    "tachyon",
    "imperfect tail --minutes 40 --unscanned --quarry-computer 6",
    settings=("pilot", "die", "computer", "cruise"),
    calls=(TAIL,),
    acts=True,
)
def tail(
    drive: Tachyon,
    trip: TachyonTrip,
    rolls: Rolls,
    quarry: Quarry = "",
    minutes: Annotated[Amount | None, Option("Since the quarry jumped.", "N")] = None,
    unscanned: Annotated[bool | None, Option("The signature was not scanned.")] = None,
    bumps: Annotated[Small | None, Option("The scan's bumps.", "N")] = None,
    quarry_computer: Annotated[Small | None, Option("Its MultiComp's mark.", "MK")] = None,
    quarry_cruise: Annotated[Positive | None, Option("Its light-years a day.", "LY")] = None,
    signature: Annotated[Whole | None, Option("Its mask, or below 0 its beacon.", "N")] = None,
    distance: Annotated[str, Option("How far it jumped.", "DISTANCE")] = "",
) -> Deed:
    """Follow a ship through warp. In a campaign, all that the options say is known already."""
    rules, ship, trail = drive.rules, trip.ship, _trail(trip, quarry)
    refuse_if_under_way(trip)
    trip.bars.enforce(drive.faults(trip.settings))
    theirs = trail.quarry.settings if trail else drive.stock_ship().settings
    since = max(0, ship.clock - trail.trace.clock) * 60 if trail else 0
    minutes = since if minutes is None else minutes
    wanted = (trail.quarry.key, trail.trace.clock) if trail else ("", ship.clock)
    scanned = (
        ship.settings.scanned
        if ship.settings.scanned and ship.settings.scanned[:2] == wanted
        else None
    )
    unscanned = bool(trail and not scanned and bumps is None) if unscanned is None else unscanned
    bumps = (scanned.bumps if scanned else 0) if bumps is None else bumps
    pilot = hand_for(rules, ship, "piloting", ship.settings.pilot)
    check = pilot.check(
        rules,
        ("tailing", rules.tail.base),
        ("the delay", max(0, math.ceil(round(minutes / rules.tail.minutes, 6)) - 1)),
        ("no scan", rules.tail.unscanned)
        if unscanned
        else ("the scan", rules.bump_modifier * bumps),
        ("the MultiComps", _either(quarry_computer, theirs.computer) - ship.settings.computer),
        ("the signature", _either(signature, trail.trace.signature if trail else 0)),
        ("the referee", -trip.mod),
    )
    facts = {"tn": check.target, "chance": check.chance()}
    odds = Line(odds_of(check))
    wait = _wait(trip, trail) + max(0, minutes - since) / 60 * bool(trail)
    if not rolls.check(TAIL.by(pilot.name), check):
        lines = [Line("The trail is lost. The ship stays where it is.", "bad"), odds]
        return spend(drive, trip, wait, rolls, Report(lines, {**facts, "outcome": "no-jump"}))
    light_years = (
        parse_distance(distance).to("ly")
        if distance
        else trail.trace.light_years
        if trail
        else None
    )
    their_pace = (
        24 / quarry_cruise
        if quarry_cruise
        else trail.trace.hours / trail.trace.light_years
        if trail
        else 24 / theirs.cruise
    )
    race, first = _race(
        trip, travel_hours(rules, ship.settings, 1), their_pace, minutes / 60, light_years
    )
    hours = travel_hours(rules, ship.settings, light_years or 0)
    lines = [
        Line(f"The ship follows {trail.quarry.name if trail else 'its quarry'} into warp.", "good"),
        odds,
        race,
    ]
    report = Report(lines, {**facts, "outcome": ARRIVED, "first": first})
    if not trail:
        return spend(drive, trip, hours, rolls, report)
    own = trail.trace._replace(clock=ship.clock + wait, hours=hours, signature=0)
    moved, visits = displaced(trip.aboard(leaving(ship, own)), own.ends_at, lost=own.lost)
    where = Line(f"It comes out at: {own.ends_at.name}.", audience="referee" if own.lost else "all")
    deed = spend(drive, trip.aboard(moved), wait + hours, rolls, report.then(Report([where])))
    return deed._replace(trail=visits)


def _either(typed: int | None, known: int) -> int:
    return known if typed is None else typed


def _race(
    trip: TachyonTrip, ours: float, theirs: float, start: float, light_years: float | None
) -> tuple[Line, str | None]:
    """Who arrives first, at so many hours a light-year each, when the quarry has such a start."""
    if light_years is None and ours < theirs:
        beyond = number(start / (theirs - ours))
        return Line(f"The pursuer arrives first, if the jump is over {beyond} ly."), None
    lead = start + (ours - theirs) * (light_years or 0)
    if abs(lead) < 1e-9 and (light_years or ours == theirs):
        return Line("They arrive together."), "neither"
    first = "quarry" if lead >= 0 else "pursuer"
    by = f", by {trip.calendar.span(abs(lead))}" if light_years or ours == theirs else ""
    return Line(f"The {first} arrives first{by}."), first
