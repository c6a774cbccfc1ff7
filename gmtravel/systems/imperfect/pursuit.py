"""Scanning a warp signature, and tailing it."""

import math
from typing import Annotated, NamedTuple

from gmtravel.campaign.events import Event
from gmtravel.common.errors import Barred
from gmtravel.common.names import match
from gmtravel.common.options import Option, length_in, time_in
from gmtravel.common.quantities import parse_distance
from gmtravel.common.records import Amount, Positive, Whole
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.imperfect import events
from gmtravel.systems.imperfect.checks import TachyonContext, hand_for
from gmtravel.systems.imperfect.checks import bumps as bumps_of
from gmtravel.systems.imperfect.course import travel_hours
from gmtravel.systems.imperfect.drive import Tachyon, leaving
from gmtravel.systems.imperfect.rules import Skill
from gmtravel.systems.imperfect.settings import Scanned, Small, TachyonSettings, Trace
from gmtravel.travel.context import Act
from gmtravel.travel.legs import displaced
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import spend
from gmtravel.travel.voyages import refuse_if_under_way

SCAN = RollSpec("scan", "Scanning the signature", "imperfect.scan", "The sensor officer")
TAIL = RollSpec("tail", "Tailing", "imperfect.tail", "The pilot")
_SAME_SCENE_HOURS = 1  # a ship can watch a jump that is this far ahead of its own date
Quarry = Annotated[str, Option("The ship ahead. Default: the last to leave here.", "SHIP")]
Range = Annotated[Whole, Option("Your modifier to the TN for range.", "N", flag="--range")]
Sensors = Annotated[Skill | None, Option("The officer's Sensors skill.", "N", flag="--skill")]


class _Quarry(NamedTuple):
    """The ship being followed. If no signature is on record, it has the stock ship's figures."""

    name: str
    key: str
    clock: float  # when it jumped
    computer: int
    cruise: float
    signature: int = 0
    light_years: float | None = None
    trace: Trace | None = None


def _quarry(drive: Tachyon, ctx: TachyonContext, typed: str, *, waits: bool = False) -> _Quarry:
    """Find the ship that jumped from this place most recently."""
    ships = {ship.name: ship for ship in ctx.sister_ships()}
    if typed:
        typed = match(typed, ships, "other tachyon ship called")
    traces = [
        (trace, ship)
        for ship in ships.values()
        for trace in ship.settings.traces
        if ctx.in_campaign and trace.origin.is_at(ctx.ship.place) and typed in ("", ship.name)
    ]
    if typed and not traces:
        raise Barred(f"{typed} has left no signature where this ship is.")
    if not traces:
        stock = drive.stock_ship.settings
        return _Quarry("the quarry", "", ctx.ship.clock, stock.computer, stock.cruise)
    soonest = min(trace.clock for trace, _ in traces) - ctx.ship.clock
    if soonest > _SAME_SCENE_HOURS and not waits:
        ahead = ctx.calendar.span(soonest)
        ctx.bars.enforce([f"That jump is still {ahead} away. Use `advance` to wait for it."])
    traces = [each for each in traces if each[0].clock <= ctx.ship.clock + 1e-6] or traces
    trace, ship = max(traces, key=lambda pair: pair[0].clock)
    cruise = 24 * trace.light_years / trace.hours if trace.hours else ship.settings.cruise
    known = _Quarry(ship.name, ship.key, trace.clock, ship.settings.computer, cruise)
    return known._replace(signature=trace.signature, light_years=trace.light_years, trace=trace)


@subrule("tachyon", "imperfect scan --range 2", settings=("die",), roll_specs=(SCAN,), acts=True)
def scan(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    quarry: Quarry = "",
    far: Range = 0,
    sensors: Sensors = None,
) -> Act:
    """Scan a ship's warp signature, to help `imperfect tail`."""
    rules = drive.rules
    ahead = _quarry(drive, ctx, quarry)
    officer = hand_for(rules, ctx, "sensors", sensors)
    check = officer.check(("a scan", rules.scan), ("range", far))
    verdict = rolls.check(SCAN.by(officer.name), check)
    bumps = bumps_of(rules, verdict.margin)
    told = events.SignatureScanned(quarry=ahead.name, scanned=bool(verdict), bumps=bumps)
    scanned = Scanned(ahead.key, ahead.clock, bumps) if verdict else None
    ctx = ctx.refitted(TachyonSettings, scanned=scanned)
    return spend(ctx, 0, [told, events.Odds.of(check)])


@subrule(
    "tachyon",
    "imperfect tail --minutes 40 --unscanned --quarry-computer 6",
    settings=("pilot", "die", "computer", "cruise"),
    roll_specs=(TAIL,),
    acts=True,
)
def tail(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    quarry: Quarry = "",
    minutes: Annotated[
        Amount | None, time_in("min"), Option("Minutes since the other ship jumped.", "N")
    ] = None,
    unscanned: Annotated[bool | None, Option("The signature was not scanned.")] = None,
    bumps: Annotated[Small | None, Option("The number of bumps on the scan.", "N")] = None,
    quarry_computer: Annotated[
        Small | None, Option("The mark of the other ship's MultiComp.", "MK")
    ] = None,
    quarry_cruise: Annotated[
        Positive | None, length_in("ly"), Option("The other ship's light-years a day.", "LY")
    ] = None,
    signature: Annotated[
        Whole | None, Option("TN modifier from the other ship's mask.", "N")
    ] = None,
    distance: Annotated[str, Option("How far the other ship jumped.", "DISTANCE")] = "",
) -> Act:
    """Follow another ship through warp.

    If the other ship is in your campaign, you do not need the options.
    """
    refuse_if_under_way(ctx)
    ctx.bars.enforce(drive.faults(ctx.settings))
    ahead = _quarry(drive, ctx, quarry, waits=minutes is not None)
    ahead = ahead._replace(
        computer=ahead.computer if quarry_computer is None else quarry_computer,
        cruise=quarry_cruise or ahead.cruise,
        signature=ahead.signature if signature is None else signature,
        light_years=parse_distance(distance).to("ly") if distance else ahead.light_years,
    )
    behind = max(0, ctx.ship.clock - ahead.clock) if minutes is None else minutes / 60
    pilot = hand_for(drive.rules, ctx, "piloting", ctx.settings.pilot)
    check = pilot.check(
        ("tailing", drive.rules.tail.base),
        ("the delay", max(0, math.ceil(round(60 * behind / drive.rules.tail.minutes, 6)) - 1)),
        _for_the_scan(drive, ctx, ahead, unscanned, bumps),
        ("the MultiComps", ahead.computer - ctx.settings.computer),
        ("the signature", ahead.signature),
    )
    odds = events.Odds.of(check)
    wait = max(0, ahead.clock + behind - ctx.ship.clock) if ahead.trace else 0
    if rolls.check(TAIL.by(pilot.name), check):
        return _followed(drive, ctx, ahead, behind, wait, odds)
    return spend(ctx, wait, [events.TrailLost(), odds])


def _for_the_scan(
    drive: Tachyon, ctx: TachyonContext, ahead: _Quarry, unscanned: bool | None, bumps: int | None
) -> tuple[str, float]:
    last = ctx.settings.scanned
    if bumps is None and last and (last.quarry, last.clock) == (ahead.key, ahead.clock):
        bumps = last.bumps
    if unscanned is None:  # only a signature on record can be known not to have been scanned
        unscanned = bumps is None and ahead.trace is not None
    if unscanned:
        return "no scan", drive.rules.tail.unscanned
    return "the scan", drive.rules.bump_modifier * (bumps or 0)


def _followed(
    drive: Tachyon, ctx: TachyonContext, ahead: _Quarry, behind: float, wait: float, odds: Event
) -> Act:
    pace = travel_hours(drive.rules, ctx.settings, 1)
    hours = pace * (ahead.light_years or 0)
    told: list[Event] = [_race(pace, ahead, behind)]
    if ahead.trace:
        own = ahead.trace._replace(clock=ctx.ship.clock + wait, hours=hours, signature=0)
        ship, moved = displaced(ctx.aboard(leaving(ctx.ship, own)), own.ends_at, lost=own.lost)
        told += [events.CameOut(place=own.ends_at.name, audience=moved.audience), moved]
        ctx = ctx.aboard(ship)
    return spend(ctx, wait + hours, [*told, odds])


def _race(pace: float, ahead: _Quarry, behind: float) -> events.Followed:
    """Work out who arrives first. The pursuer starts `behind` hours late, at `pace` hours a ly."""
    gain = round(24 / ahead.cruise - pace, 12)  # hours made up on each light-year
    if ahead.light_years is None and gain > 0:
        return events.Followed(quarry=ahead.name, first=None, caught_at=behind / gain)
    if ahead.light_years is None and gain:
        return events.Followed(quarry=ahead.name, first="quarry")
    lead = round(behind - gain * (ahead.light_years or 0), 6)
    first = "quarry" if lead > 0 else "pursuer" if lead else "neither"
    return events.Followed(quarry=ahead.name, first=first, lead_hours=abs(lead))
