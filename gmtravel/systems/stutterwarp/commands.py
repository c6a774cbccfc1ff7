"""The sub-rules under `gmtravel stutterwarp`: design, nanojumps, hits and upkeep."""

import math
from typing import Annotated

from pydantic import Field

from gmtravel.campaign.ship import changes
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.options import Option, Options
from gmtravel.common.quantities import KM_IN_AN_AU
from gmtravel.common.records import Counting
from gmtravel.common.wording import counted, number
from gmtravel.dice.checks import REFEREE
from gmtravel.dice.dice import Dice
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.stutterwarp import events
from gmtravel.systems.stutterwarp.build import DAY, TWO_DICE, Build, StutterContext
from gmtravel.systems.stutterwarp.drive import SERVICE, Stutterwarp
from gmtravel.systems.stutterwarp.rules import Chore
from gmtravel.systems.stutterwarp.settings import Doublings, Skill, StutterSettings
from gmtravel.travel.bars import staff
from gmtravel.travel.context import Act, Job
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import spend

_UPKEEP = "stutterwarp.upkeep"
ONE_DIE = Dice(1, 6)
HIT = RollSpec("hit", "Whether a hit harms the stutterwarp", "stutterwarp.combat_hit", dice=ONE_DIE)
SENSORS = RollSpec("sensors", "Sensor service", _UPKEEP, "The technician", dice=TWO_DICE)
CRYSTALS = RollSpec("crystals", "Growing crystals", _UPKEEP, "The engineer", dice=TWO_DICE)
OVERHAUL = RollSpec("overhaul", "Overhaul", _UPKEEP, "The engineer", dice=TWO_DICE)
_CREW = ("engineers", "missed_overhauls")
_RULE = "stutterwarp.nanojump"
DIRECTION = RollSpec("direction", "Direction", _RULE, "The pilot", dice=ONE_DIE)
DEVIATION = RollSpec("deviation", "Deviation", _RULE, "The pilot", dice=TWO_DICE)
_TRUE = 7  # the deviation roll that goes straight
_FIELD_UP = "The crew cannot do this while the field is up. Type `continue` first."


class _Attempt:
    """One try at a job of upkeep, with the best engineer's skill unless another is given."""

    def __init__(
        self, drive: Stutterwarp, ctx: StutterContext, name: str, skill: int | None = None
    ) -> None:
        if ctx.ship.voyage and ctx.ship.voyage.under_way:
            ctx.bars.enforce([_FIELD_UP])
        build = Build(drive.rules, ctx)
        if skill is None:
            staff(ctx, build.engineers_job())
            skill = build.best_engineer()
        self.ctx, self.name = ctx, name
        self.job: Chore = getattr(drive.rules.upkeep, name)
        self.check = build.task(self.job.task, ("skill", skill), (REFEREE, ctx.mod))
        self.ends_on_day = (ctx.ship.clock + self.job.hours) / DAY

    def act(self, done: bool, if_done: Options) -> Act:
        ship = self.ctx.ship.with_settings(if_done) if done else self.ctx.ship
        tried = events.JobTried(
            job=self.name,
            success=done,
            hours=self.job.hours,
            task=self.job.task,
            dm=self.check.bonus,
            target=self.check.target,
            chance=self.check.chance(),
        )
        # A stalled ship that is worked on has made its choice: the field is down.
        if ship.voyage and ship.voyage.choices and self.name != "sensors":
            ship = ship._replace(voyage=ship.voyage.broken_off("stalled"))
        return spend(self.ctx.aboard(ship), self.job.hours, [tried])


@subrule(
    "stutterwarp",
    "stutterwarp crystals",
    settings=(*_CREW, "shops"),
    roll_specs=(CRYSTALS,),
    acts=True,
)
def crystals(
    drive: Stutterwarp,
    ctx: StutterContext,
    rolls: Rolls,
    sets: Annotated[
        Counting | None, Option("How many sets to grow. Default: all that fit.", "N")
    ] = None,
    buy: Annotated[Doublings, Option("Buy N fresh sets from a TL 13 orbital plant.", "N")] = 0,
) -> Act:
    """Grow or buy the crystals for an overhaul.

    Crystals grow only in zero G, with all drives off.
    """
    stored = ctx.settings.crystals_grown_on_days
    if buy:
        stored += (ctx.ship.clock / DAY,) * buy
        ship = ctx.ship.refitted(StutterSettings, crystals_grown_on_days=stored)
        return Act([events.CrystalsStored(sets=buy, stored=len(stored))], ship)
    if ctx.in_campaign and not ctx.settings.shops:
        advice = "To buy a set from a TL 13 plant, type `stutterwarp crystals --buy 1`."
        ctx.bars.enforce([f"The ship has no shop to grow crystals in. {advice}"])
    room = drive.rules.overhaul.sets * max(1, ctx.settings.shops)
    if sets and sets > room:
        raise Barred(f"There is room to grow only {counted(room, 'set')} at once.")
    attempt = _Attempt(drive, ctx, "crystals")
    grown = sum(bool(rolls.check(CRYSTALS, attempt.check)) for _ in range(sets or room))
    stored += (attempt.ends_on_day,) * grown
    act = attempt.act(grown > 0, changes(StutterSettings, crystals_grown_on_days=stored))
    kept = events.CrystalsStored(sets=grown, stored=len(stored), tried=sets or room)
    return act._replace(events=[*act.events, kept])


@subrule("stutterwarp", "stutterwarp hit", roll_specs=(HIT,), acts=True)
def hit(
    drive: Stutterwarp,
    ctx: StutterContext,
    rolls: Rolls,
    direct: Annotated[bool, Option("The hit is on the stutterwarp itself.")] = False,
) -> Act:
    """Roll whether a sensor or drive hit damages the stutterwarp."""
    ship, harmed = ctx.ship, direct or rolls.roll(HIT, ONE_DIE) >= drive.rules.combat_hit
    if direct:
        ship = ship.refitted(StutterSettings, needs_overhaul=True)
    elif harmed:
        ship = ship.refitted(StutterSettings, needs_service=True)
    return Act([events.Hit(harmed=harmed, direct=direct)], ship)


@subrule(
    "stutterwarp",
    "stutterwarp overhaul --port",
    settings=(*_CREW, "shops"),
    roll_specs=(OVERHAUL,),
    acts=True,
)
def overhaul(
    drive: Stutterwarp,
    ctx: StutterContext,
    rolls: Rolls,
    port: Annotated[bool, Option("This port can do overhauls (rare in the Imperium).")] = False,
) -> Act:
    """Try the yearly overhaul once, using the freshest crystals."""
    stored = sorted(ctx.settings.crystals_grown_on_days)
    ages = Build(drive.rules, ctx).crystal_years()
    if ctx.in_campaign:
        lacking = []
        if not stored:
            lacking.append("An overhaul needs crystals. Try `stutterwarp crystals --buy 1`.")
        if not port and not ctx.settings.shops:
            lacking.append("An overhaul needs a shop aboard. If this port has one, add --port.")
        ctx.bars.enforce(lacking)
    attempt = _Attempt(drive, ctx, "overhaul")
    overhauled = changes(
        StutterSettings,
        overhauled_on_day=attempt.ends_on_day,
        crystal_age=min(30, ages[0]) if ages else 0,
        crystals_grown_on_days=tuple(stored[:-1]),
        missed_overhauls=0,
        needs_overhaul=False,
        needs_service=False,
    )
    act = attempt.act(bool(rolls.check(OVERHAUL, attempt.check)), overhauled)
    out = events.DriveWasOut(usable_hours=drive.rules.overhaul.usable_hours)
    return act._replace(events=[*act.events, out])


@subrule("stutterwarp", "stutterwarp sensors", roll_specs=(SENSORS,), acts=True)
def sensors(
    drive: Stutterwarp,
    ctx: StutterContext,
    rolls: Rolls,
    skill: Annotated[
        Skill | None, Option("Electronics or Sensors. Default: the best aboard.", "N")
    ] = None,
) -> Act:
    """Try once to repair the sensors after a power surge."""
    staff(ctx, Job(ctx.ship.either("electronics", "sensors"), "--skill", skill is not None, 0))
    level, name = max(ctx.ship.best(each, skill) for each in ("electronics", "sensors"))
    attempt = _Attempt(drive, ctx, "sensors", level)
    done = bool(rolls.check(SENSORS.by(name), attempt.check))
    return attempt.act(done, changes(StutterSettings, sensors_down=False))


@subrule(
    "stutterwarp", "stutterwarp service", settings=(*_CREW, "kit"), roll_specs=(SERVICE,), acts=True
)
def service(drive: Stutterwarp, ctx: StutterContext, rolls: Rolls) -> Act:
    """Try once to service the drive, with the field down."""
    if not ctx.settings.kit:
        needs = "A service needs the service kit, or both an electronic and a mechanical kit."
        ctx.bars.enforce([f"{needs} If the ship has them, add --kit."])
    attempt = _Attempt(drive, ctx, "service")
    done = bool(rolls.check(SERVICE, attempt.check))
    return attempt.act(done, changes(StutterSettings, needs_service=False))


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
    build = Build(rules, ctx)
    tons = build.drive_tons
    if tons >= ship.tons:
        raise BadInput(
            f"A hull of {number(ship.tons)} tons cannot hold a drive of {number(tons)} tons. "
            "Give a larger hull, such as --tons 200."
        )
    cost = tons * rules.design.mcr_per_ton
    parsec = build.fuel_to_raise() + build.fuel_under_way(rules.speed.days_per_parsec * DAY)
    armed = ["The makers will not sell this drive for an armed ship."] if ship.armed else []
    designed = events.Designed(
        tons=ship.tons,
        length=ship.length,
        tech_level=ship.tech_level,
        drive_tons=tons,
        cost_mcr=cost,
        nodes=math.ceil(round(ship.length / rules.design.node_metres, 9)) or 1,
        size=build.size_code(),
        fuel=build.fuel_to_raise(),
        fuel_per_day=build.fuel_under_way(DAY),
        fuel_per_parsec=parsec,
        shop_tons=shop.tons,
        shop_mcr=shop.mcr,
        shop_computer=shop.computer,
        shop_upkeep_mcr=cost * shop.upkeep,
        dangers=[*armed, *build.dangers()],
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
    rules, rule, build = drive.rules, drive.rules.nanojump, Build(drive.rules, ctx)
    skill, name = build.pilot()
    ctx.bars.enforce(build.faults())
    build.refuse_if_deadly()
    staff(ctx, build.pilots_job())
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
