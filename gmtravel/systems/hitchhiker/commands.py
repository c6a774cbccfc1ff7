"""The sub-rules under `gmtravel hitchhiker`."""

import math
from typing import Annotated

from gmtravel.campaign.events import Event
from gmtravel.charts.places import Leg, Place
from gmtravel.common.names import match
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import parse_distance
from gmtravel.common.records import Amount, Counting, Positive
from gmtravel.dice.checks import REFEREE, Check, total, working
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems import HITCHHIKER_DRIVES, hitchhiker
from gmtravel.systems.hitchhiker import base, events
from gmtravel.systems.hitchhiker import hopping_drives as hopping
from gmtravel.systems.hitchhiker.base import THREE_DICE, GurpsDrive, GurpsSettings, Skill
from gmtravel.systems.hitchhiker.daily_drives import BlackHole, BlackHoleContext
from gmtravel.systems.hitchhiker.hopping_drives import (
    DIMENSION,
    PLACE,
    Improbability,
    ImprobableSettings,
)
from gmtravel.travel.bars import staff
from gmtravel.travel.context import ARRIVED, Act, Context
from gmtravel.travel.legs import displaced, hops
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import spend

_USUAL_TRIP = "10pc"
SMEF = RollSpec("smef", "Spontaneous Massive Existence Failure", "hitchhiker.smef", dice=THREE_DICE)


@subrule(
    "improbability",
    "hitchhiker hop --skill 14",
    settings=("skill", "iq", "volume", "hop", "heart"),
    roll_specs=(base.ASTROGATION, DIMENSION),
    acts=True,
)
def hop(drive: Improbability, ctx: Context[ImprobableSettings], rolls: Rolls) -> Act:
    """Hop to another dimension with the Improbability drive."""
    rule = drive.rules.probability_hop
    ship = ctx.ship
    nowhere = Leg(0, drive.unit)
    check = drive.check(ctx, nowhere, ("a probability hop", rule.modifier))
    ctx.bars.enforce(drive.faults(ctx))
    for job in drive.jobs(ctx):
        staff(ctx, job)
    if not ctx.settings.hop:
        fix = "To fit it, type `set hop yes`." if ctx.in_campaign else "Leave out --no-hop."
        ctx.bars.enforce([f"This drive is not fitted for probability hops. {fix}"])
    if check.target < drive.rules.checks.least_skill:
        ctx.bars.enforce([f"Effective skill is {check.target}, which is too low for a try."])
    verdict = drive.astrogate(ctx, check, rolls)
    outcome, differs = events.NO_JUMP, list[Event]()
    if verdict and verdict.made_by(rule.wanted_by):
        outcome, ship = ARRIVED, ship.rid_of(hopping.ASTRAY_IN_PROBABILITY)
    elif verdict:
        outcome = events.OTHER_DIMENSION
        ship, *differs = drive.shifted(ship, rolls)
    elif verdict.critical:
        outcome = events.DRIVE_FAILURE
        ship = ship.refitted(ImprobableSettings, damaged=True)
    hopped = events.Hopped(
        outcome=outcome,
        target=check.target,
        chance=check.chance(),
        hours=drive.prep_hours(ctx, nowhere),
        energy_mwh=rule.mwh_per_cy * ctx.settings.volume,
        scene="breakdown" if outcome == events.DRIVE_FAILURE else "",
    )
    return spend(ctx.aboard(ship), hopped.hours, [hopped, *differs])


@subrule(
    "black-hole",
    "hitchhiker smef --damage heavy",
    settings=("drive_size", "unpowered"),
    roll_specs=(SMEF, PLACE),
    acts=True,
)
def smef(
    drive: BlackHole,
    ctx: BlackHoleContext,
    rolls: Rolls,
    damage: Annotated[str, Option("One of light, medium, heavy, destroyed.", "DAMAGE")] = "",
    mechanic: Annotated[
        Skill | None,
        Option("The skill of whoever botched a repair.", "N", flag="--skill"),
    ] = None,
) -> Act:
    """Roll whether a faulty Black Hole drive makes a ship vanish."""
    rule, ship, modifiers = drive.rules.smef, ctx.ship, [(REFEREE, -ctx.mod)]
    if damage:
        damage = match(damage, rule.damage, "such damage as")
        modifiers.append((f"{damage} damage", rule.damage[damage]))
    if mechanic is not None:
        unpowered = drive.rules.black_hole.unpowered_modifier if ship.settings.unpowered else 0
        skill = mechanic + unpowered
        clumsiness = max(0, rule.low_skill - skill) - (skill >= rule.high_skill)
        modifiers.append((f"skill {skill}", clumsiness))
    terms = working(*modifiers)
    check = Check(THREE_DICE, rule.target, bonus=int(total(terms)), working=terms)
    vanished = bool(rolls.check(SMEF, check))
    owed = math.ceil(ctx.settings.drive_size / rule.cy_per_damage_roll) if vanished else 0
    rolled = events.ExistenceRolled(
        outcome=events.ELSEWHERE if vanished else events.NO_JUMP,
        vanished=vanished,
        chance=check.chance(),
        damage_rolls=owed,
    )
    if not vanished:
        return spend(ctx, 0, [rolled])
    name, where = hopping.improbable_place(drive.rules, rolls)
    damaged = ship.suffering(base.heavy_damage(ship.now, owed))
    ship, moved = displaced(ctx.aboard(damaged), Place(name))
    return spend(ctx.aboard(ship), 0, [rolled, where, moved])


@subrule(
    HITCHHIKER_DRIVES, "hitchhiker design 250pc --tons 2500", settings=("tons", "volume", "skill")
)
def design(
    drive: GurpsDrive[GurpsSettings],
    ctx: Context[GurpsSettings],
    rolls: Rolls,
    far: Annotated[str, Argument(f"The trip's length. Default: {_USUAL_TRIP}.", "DISTANCE")] = "",
    which: Annotated[
        str, Option("The drive to show. Default: all eight.", "DRIVE", flag="--drive")
    ] = "",
    distance: Annotated[str, Option("The same as DISTANCE.", "DISTANCE")] = "",
    engines: Annotated[
        Counting | None, Option("Number of engines. Default: fewest needed.", "N")
    ] = None,
    hop: Annotated[bool, Option("Fit the Improbability drive for hops.")] = False,
    drive_size: Annotated[
        Positive | None, Option("Black Hole drive size, in cubic yards.", "CY")
    ] = None,
    plant: Annotated[Amount, Option("The power plant's output, in megawatts.", "MW")] = 0,
) -> Act:
    """Compare the cost, mass, power and speed of the drives."""
    way = parse_distance(far or distance or _USUAL_TRIP)
    hull = {name: getattr(ctx.settings, name) for name in ("tons", "volume")}
    skill = drive.astrogator(ctx)[0]
    asked = {**hull, "skill": skill, "engines": engines, "hop": hop, "drive_size": drive_size}
    built = []
    for name in [match(which, HITCHHIKER_DRIVES, "such drive as")] if which else HITCHHIKER_DRIVES:
        other = hitchhiker.drive(name, drive.rules.book)
        fields = other.settings.model_fields
        changes = {
            key: value for key, value in asked.items() if value is not None and key in fields
        }
        ship = other.stock_ship.with_settings(changes)
        built.append(_built(other, ctx.aboard(ship), Leg(way.to("pc"), "pc", bare=True), plant))
    return Act([events.Designed(drives=built, trip=way, plant=plant, **hull)])


def _built(
    drive: GurpsDrive[GurpsSettings], ctx: Context[GurpsSettings], leg: Leg, plant: float
) -> events.Built:
    fit = drive.fit(ctx.settings)
    longest = drive.reach(ctx).range
    if leg.distance > longest:  # a flare rider goes from star to star
        ctx = ctx.refitted(GurpsSettings, hop_length=longest)
    elif best := drive.best_way(ctx, [leg]):
        ctx = ctx.with_settings(best.changes)
    hopeless = drive.is_beyond_skill(ctx, [leg])
    expected = None if hopeless else base.finite(drive.expected_hours(ctx, [leg]))
    # A plant that is too small is made up from capacitors, which are charged between hops.
    first = drive.estimate(ctx, hops(drive, ctx, leg)[0][0])
    stored = max(0, fit.power_mw - plant) * first.travel_hours + first.totals.get("energy_mwh", 0)
    hours = drive.flawless_hours(ctx, [leg])
    return events.Built(drive.name, *fit, hours, expected, stored, drive.manoeuvre_engines)
