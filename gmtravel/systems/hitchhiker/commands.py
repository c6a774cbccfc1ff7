"""The sub-rules under `gmtravel hitchhiker`."""

import math
from typing import Annotated

from gmtravel.campaign.events import Event
from gmtravel.charts.places import Leg, Place
from gmtravel.common.names import match
from gmtravel.common.options import Option
from gmtravel.dice.checks import REFEREE, Check, total, working
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.hitchhiker import events
from gmtravel.systems.hitchhiker.base import ASTROGATION, THREE_DICE, Skill, heavy_damage
from gmtravel.systems.hitchhiker.black_hole import BlackHole, BlackHoleContext
from gmtravel.systems.hitchhiker.design import design
from gmtravel.systems.hitchhiker.improbability import (
    ASTRAY_IN_PROBABILITY,
    DIMENSION,
    PLACE,
    Improbability,
    ImprobableContext,
    ImprobableSettings,
    improbable_place,
)
from gmtravel.travel.bars import staff
from gmtravel.travel.context import ARRIVED, Act
from gmtravel.travel.legs import displaced
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import spend

__all__ = ["design", "hop", "smef"]

SMEF = RollSpec("smef", "Spontaneous Massive Existence Failure", "hitchhiker.smef", dice=THREE_DICE)


@subrule(
    "improbability",
    "hitchhiker hop --skill 14",
    settings=("skill", "iq", "volume", "hop", "heart"),
    roll_specs=(ASTROGATION, DIMENSION),
    acts=True,
)
def hop(drive: Improbability, ctx: ImprobableContext, rolls: Rolls) -> Act:
    """Hop to another dimension on purpose, with the Improbability drive."""
    rule = drive.rules.probability_hop
    ship = ctx.ship
    nowhere = Leg(0, drive.unit)
    check = drive.check(ctx, nowhere, ("a probability hop", rule.modifier))
    ctx.bars.enforce(drive.faults(ctx.settings))
    for job in drive.jobs(ctx):
        staff(ctx, job)
    if ctx.in_campaign and not ctx.settings.hop:
        ctx.bars.enforce(["This drive is not fitted for probability hops: see `hop` on its sheet."])
    if check.target < drive.rules.checks.least_skill:
        ctx.bars.enforce([f"Effective skill is {check.target}, which is too low for a try."])
    verdict = drive.astrogate(ctx, check, rolls)
    outcome, differs = events.NO_JUMP, list[Event]()
    if verdict and verdict.made_by(rule.wanted_by):
        outcome, ship = ARRIVED, ship.rid_of(ASTRAY_IN_PROBABILITY)
    elif verdict:
        outcome = events.OTHER_DIMENSION
        ship, *differs = drive.shifted(ship, rolls)
    elif verdict.critical:
        outcome, ship = events.DRIVE_FAILURE, ship.refitted(ImprobableSettings, damaged=True)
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
    damage: Annotated[str, Option("light, medium, heavy or destroyed.", "DAMAGE")] = "",
    mechanic: Annotated[
        Skill | None,
        Option("The Mechanic or Engineer skill that was botched.", "N", flag="--skill"),
    ] = None,
) -> Act:
    """See whether a damaged or bungled Black Hole drive takes the ship out of existence."""
    rule, ship, modifiers = drive.rules.smef, ctx.ship, [(REFEREE, -ctx.mod)]
    if damage:
        damage = match(damage, rule.damage, "such damage as")
        modifiers.append((f"{damage} damage", rule.damage[damage]))
    if mechanic is not None:
        skill = mechanic + drive.rules.black_hole.unpowered_modifier * ctx.settings.unpowered
        modifiers.append(
            (f"skill {skill}", max(0, rule.low_skill - skill) - (skill >= rule.high_skill))
        )
    terms = working(*modifiers)
    check = Check(THREE_DICE, rule.target, bonus=int(total(terms)), working=terms)
    vanished = bool(rolls.check(SMEF, check))
    owed = math.ceil(ctx.settings.drive_size / rule.cy_per_damage_roll) * vanished
    rolled = events.ExistenceRolled(
        outcome=events.ELSEWHERE if vanished else events.NO_JUMP,
        vanished=vanished,
        chance=check.chance(),
        damage_rolls=owed,
    )
    if not vanished:
        return spend(ctx, 0, [rolled])
    name, where = improbable_place(drive.rules, rolls)
    ship, moved = displaced(ctx.aboard(ship.suffering(heavy_damage(ship.now, owed))), Place(name))
    return spend(ctx.aboard(ship), 0, [rolled, where, moved])
