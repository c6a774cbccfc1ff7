"""The sub-rules under `gmtravel stutterwarp`."""

import math
from typing import Annotated

from pydantic import Field

from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.options import Option
from gmtravel.common.quantities import KM_IN_AN_AU
from gmtravel.common.wording import number
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.stutterwarp import build, events, navigation
from gmtravel.systems.stutterwarp.build import TWO_DICE
from gmtravel.systems.stutterwarp.drive import Stutterwarp, dangers, faults, refuse_if_deadly
from gmtravel.systems.stutterwarp.stalls import StutterContext
from gmtravel.systems.stutterwarp.upkeep import ONE_DIE, crystals, hit, overhaul, sensors, service
from gmtravel.travel.bars import staff
from gmtravel.travel.context import Act
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import spend

__all__ = ["crystals", "design", "hit", "nanojump", "overhaul", "sensors", "service"]

_RULE = "stutterwarp.nanojump"
DIRECTION = RollSpec("direction", "Direction", _RULE, "The pilot", dice=ONE_DIE)
DEVIATION = RollSpec("deviation", "Deviation", _RULE, "The pilot", dice=TWO_DICE)
_TRUE = 7  # the deviation roll that goes straight


@subrule(
    "stutterwarp",
    "stutterwarp design --tons 200 --length 50",
    settings=("tons", "length", "size", "tech_level", "armed", "jump_drive", "black_globe"),
)
def design(drive: Stutterwarp, ctx: StutterContext, rolls: Rolls) -> Act:
    """Show the size, cost, nodes and fuel of a drive for a hull."""
    rules, ship, shop = drive.rules, ctx.settings, drive.rules.shop
    if ship.tech_level < rules.design.tech_level:
        raise Barred(f"There is no stutterwarp below TL {rules.design.tech_level}.")
    if (tons := build.drive_tons(rules, ship)) >= ship.tons:
        raise BadInput(
            f"A hull of {number(ship.tons)} tons cannot hold a drive of {number(tons)} tons. "
            "Give a larger hull, such as --tons 200."
        )
    cost = tons * rules.design.mcr_per_ton
    raising = build.fuel_to_raise(rules, ship)
    parsec = raising + build.fuel_under_way(rules, ship, rules.speed.days_per_parsec * build.DAY)
    armed = ["The makers will not sell this drive for an armed ship."] if ship.armed else []
    designed = events.Designed(
        tons=ship.tons,
        length=ship.length,
        tech_level=ship.tech_level,
        drive_tons=tons,
        cost_mcr=cost,
        nodes=math.ceil(round(ship.length / rules.design.node_metres, 9)) or 1,
        size=build.size_code(ship),
        fuel=raising,
        fuel_per_day=build.fuel_under_way(rules, ship, build.DAY),
        fuel_per_parsec=parsec,
        shop_tons=shop.tons,
        shop_mcr=shop.mcr,
        shop_computer=shop.computer,
        shop_upkeep_mcr=cost * shop.upkeep,
        dangers=[*armed, *dangers(ship)],
    )
    return Act([designed])


@subrule(
    "stutterwarp",
    "stutterwarp nanojump --count 3",
    settings=("pilot", "diameters", "atmosphere"),
    roll_specs=(DIRECTION, DEVIATION),
    acts=True,
)
def nanojump(
    drive: Stutterwarp,
    ctx: StutterContext,
    rolls: Rolls,
    count: Annotated[int, Field(ge=1, le=100), Option("The number of nanojumps.", "N")] = 1,
) -> Act:
    """Roll nanojumps one at a time, close to a planet."""
    rules = drive.rules
    rule = drive.rules.nanojump
    (skill, name) = navigation.pilot(rules, ctx)
    ctx.bars.enforce(faults(drive.rules, ctx.settings))
    refuse_if_deadly(ctx)
    staff(ctx, drive.pilots_job(ctx))
    farther = (ctx.settings.diameters or 0) >= rules.diameters.nanojump
    shift = max(0, skill) * (rule.farther_shift if farther else 1)
    jumps = []
    for _ in range(count):
        direction = rolls.roll(DIRECTION.by(name), ONE_DIE)
        deviation = rolls.roll(DEVIATION.by(name), TWO_DICE)
        off = abs(deviation - _TRUE)
        around = (direction - 1) * rule.direction_degrees
        angles = off * rule.deviation_degrees, max(0, off - shift) * rule.deviation_degrees
        jumps.append(events.Nanojump(direction, deviation, around, *angles))
    km = round(KM_IN_AN_AU / rules.speed.nanojumps_per_au)
    return spend(ctx, 0, [events.Nanojumped(nanojumps=tuple(jumps), km=km, shift=shift)])
