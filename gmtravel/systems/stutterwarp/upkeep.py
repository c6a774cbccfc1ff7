"""Keeping a stutterwarp going: hits, services, crystals and overhauls."""

from typing import Annotated

from gmtravel.common.errors import Barred
from gmtravel.common.options import Option
from gmtravel.common.records import Counting
from gmtravel.common.wording import counted
from gmtravel.dice.checks import REFEREE, Check
from gmtravel.dice.dice import Dice
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.stutterwarp import build, events
from gmtravel.systems.stutterwarp.build import TWO_DICE
from gmtravel.systems.stutterwarp.drive import Stutterwarp
from gmtravel.systems.stutterwarp.rules import Chore
from gmtravel.systems.stutterwarp.servicing import SERVICE
from gmtravel.systems.stutterwarp.settings import Doublings, Skill, StutterSettings
from gmtravel.systems.stutterwarp.stalls import StutterContext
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


def _job(drive: Stutterwarp, ctx: StutterContext, job: Chore, skill: int | None = None) -> Check:
    if (voyage := ctx.ship.voyage) and voyage.under_way:
        ctx.bars.enforce(["The crew cannot do this while the field is up. Type `continue` first."])
    if skill is None:
        staff(ctx, drive.engineers_job(ctx))
        skill = max(map(max, build.shifts(drive.rules, ctx.ship)))
    dms = (("skill", skill), (REFEREE, ctx.mod))
    return build.task(drive.rules, ctx.ship, job.task, *dms)


def _tried(
    drive: Stutterwarp, ctx: StutterContext, rolls: Rolls, name: str, check: Check, done: bool
) -> Act:
    job: Chore = getattr(drive.rules.upkeep, name)
    tried = events.JobTried(
        job=name,
        success=done,
        hours=job.hours,
        task=job.task,
        dm=check.bonus,
        target=check.target,
        chance=check.chance(),
    )
    # A stalled ship that is worked on has made its choice: the field is down.
    if (voyage := ctx.ship.voyage) and voyage.choices and name != "sensors":
        ctx = ctx.aboard(ctx.ship._replace(voyage=voyage.broken_off("stalled")))
    return spend(ctx, job.hours, [tried])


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
    "stutterwarp", "stutterwarp service", settings=(*_CREW, "kit"), roll_specs=(SERVICE,), acts=True
)
def service(drive: Stutterwarp, ctx: StutterContext, rolls: Rolls) -> Act:
    """Try once to service the drive, with the field down."""
    job = drive.rules.upkeep.service
    if not ctx.settings.kit:
        ctx.bars.enforce(
            [
                "A service needs the service kit, or both an electronic and a mechanical kit. "
                "If the ship has them, add --kit."
            ]
        )
    if done := bool(rolls.check(SERVICE, check := _job(drive, ctx, job))):
        ctx = ctx.refitted(StutterSettings, needs_service=False)
    return _tried(drive, ctx, rolls, "service", check, done)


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
    job = drive.rules.upkeep.sensors
    staff(ctx, Job(ctx.ship.either("electronics", "sensors"), "--skill", skill is not None, 0))
    level, name = max(ctx.ship.best(each, skill) for each in ("electronics", "sensors"))
    if done := bool(rolls.check(SENSORS.by(name), check := _job(drive, ctx, job, level))):
        ctx = ctx.refitted(StutterSettings, sensors_down=False)
    return _tried(drive, ctx, rolls, "sensors", check, done)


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
    job, stored = drive.rules.upkeep.crystals, ctx.settings.crystals_grown_on_days
    if buy:
        ship = ctx.ship.refitted(
            StutterSettings, crystals_grown_on_days=stored + (ctx.ship.clock / build.DAY,) * buy
        )
        return Act([events.CrystalsStored(sets=buy, stored=len(stored) + buy)], ship)
    if ctx.in_campaign and not ctx.settings.shops:
        ctx.bars.enforce(
            [
                "The ship has no shop to grow crystals in. "
                "To buy a set from a TL 13 plant, type `stutterwarp crystals --buy 1`."
            ]
        )
    room = drive.rules.overhaul.sets * max(1, ctx.settings.shops)
    if sets and sets > room:
        raise Barred(f"There is room to grow only {counted(room, 'set')} at once.")
    check = _job(drive, ctx, job)
    grown = sum(bool(rolls.check(CRYSTALS, check)) for _ in range(sets or room))
    stored += ((ctx.ship.clock + job.hours) / build.DAY,) * grown
    ctx = ctx.refitted(StutterSettings, crystals_grown_on_days=stored)
    act = _tried(drive, ctx, rolls, "crystals", check, grown > 0)
    kept = events.CrystalsStored(sets=grown, stored=len(stored), tried=sets or room)
    return act._replace(events=[*act.events, kept])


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
    job, ship = drive.rules.upkeep.overhaul, ctx.ship
    stored = sorted(ship.settings.crystals_grown_on_days)
    ages = build.crystal_years(drive.rules, ship)
    if ctx.in_campaign:
        lacking = []
        if not stored:
            lacking.append("An overhaul needs crystals. Try `stutterwarp crystals --buy 1`.")
        if not port and not ship.settings.shops:
            lacking.append("An overhaul needs a shop aboard. If this port has one, add --port.")
        ctx.bars.enforce(lacking)
    if done := bool(rolls.check(OVERHAUL, check := _job(drive, ctx, job))):
        ctx = ctx.refitted(
            StutterSettings,
            overhauled_on_day=(ship.clock + job.hours) / build.DAY,
            crystal_age=min(30, ages[0]) if ages else 0,
            crystals_grown_on_days=tuple(stored[:-1]),
            missed_overhauls=0,
            needs_overhaul=False,
            needs_service=False,
        )
    return _tried(drive, ctx, rolls, "overhaul", check, done)
