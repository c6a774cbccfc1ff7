"""Keeping a stutterwarp going: hits, services, crystals and overhauls."""

from typing import Annotated

from gmtravel.common.errors import Barred
from gmtravel.common.options import Option
from gmtravel.common.records import Counting
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import counted, percent
from gmtravel.dice.checks import REFEREE, Check
from gmtravel.dice.dice import Dice
from gmtravel.dice.rolls import Call, Rolls
from gmtravel.systems.stutterwarp import build, tasks
from gmtravel.systems.stutterwarp.rules import Job
from gmtravel.systems.stutterwarp.settings import Doublings, Skill
from gmtravel.systems.stutterwarp.stalls import StutterTrip
from gmtravel.systems.stutterwarp.tasks import TWO_DICE
from gmtravel.systems.stutterwarp.warp import Stutterwarp
from gmtravel.travel.subrules import subrule
from gmtravel.travel.trip import Deed
from gmtravel.travel.upkeep import spend

_UPKEEP = "stutterwarp.upkeep"
ONE_DIE = Dice(1, 6)
HIT = Call("hit", "Whether a hit harms the stutterwarp", "stutterwarp.combat_hit", dice=ONE_DIE)
SERVICE = Call("service", "Service", _UPKEEP, "The engineer", dice=TWO_DICE)
SENSORS = Call("sensors", "Sensor service", _UPKEEP, "The technician", dice=TWO_DICE)
CRYSTALS = Call("crystals", "Growing crystals", _UPKEEP, "The engineer", dice=TWO_DICE)
OVERHAUL = Call("overhaul", "Overhaul", _UPKEEP, "The engineer", dice=TWO_DICE)
_CREW = ("engineers", "missed_overhauls")


def _job(drive: Stutterwarp, trip: StutterTrip, job: Job, skill: int | None = None) -> Check:
    if (voyage := trip.ship.voyage) and voyage.under_way:
        trip.bars.enforce(["The field is up. `continue` first."])
    skill = max(map(max, tasks.shifts(trip.ship))) if skill is None else skill
    dms = (("skill", skill), (REFEREE, trip.mod))
    return tasks.task(drive.rules, trip.ship, job.task, *dms)


def _tried(
    drive: Stutterwarp,
    trip: StutterTrip,
    rolls: Rolls,
    job: Job,
    check: Check,
    said: str,
    done: bool,
) -> Deed:
    lines = [
        Line(f"After {trip.calendar.span(job.hours)}, {said}.", "good" if done else "bad"),
        Line(f"The task was {job.task}: {check}, {percent(check.chance())}."),
    ]
    facts = {"success": done, "dm": check.bonus, "target": check.target, "chance": check.chance()}
    # A stalled ship that is worked on has made its choice: the field is down.
    if (voyage := trip.ship.voyage) and voyage.choices and job is not drive.rules.upkeep.sensors:
        trip = trip.aboard(trip.ship._replace(voyage=voyage.broken_off("stalled")))
    return spend(drive, trip, job.hours, rolls, Report(lines, facts))


@subrule("stutterwarp", "stutterwarp hit", calls=(HIT,), acts=True)
def hit(
    drive: Stutterwarp,
    trip: StutterTrip,
    rolls: Rolls,
    direct: Annotated[bool, Option("It is on the stutterwarp itself.")] = False,
) -> Deed:
    """After a sensor or drive hit in combat: see whether the stutterwarp is harmed too."""
    if direct:
        ship = trip.ship.refitted(needs_overhaul=True)
        line = Line("A direct hit: it needs an overhaul, or a new drive.", "bad")
    elif rolls.roll(HIT, ONE_DIE) >= drive.rules.combat_hit:
        ship = trip.ship.refitted(needs_service=True)
        line = Line("The stutterwarp is harmed, and needs a service.", "bad")
    else:
        ship = trip.ship
        line = Line("The stutterwarp is not harmed.", "good")
    return Deed(Report([line], {"harmed": line.tone == "bad", "direct": direct}), ship)


@subrule(
    "stutterwarp", "stutterwarp service", settings=(*_CREW, "kit"), calls=(SERVICE,), acts=True
)
def service(drive: Stutterwarp, trip: StutterTrip, rolls: Rolls) -> Deed:
    """Make one try at servicing the drive, with the field down."""
    job = drive.rules.upkeep.service
    if not trip.settings.kit:
        trip.bars.enforce(["It takes the service kit, or both an electronic and a mechanical kit."])
    if done := bool(rolls.check(SERVICE, check := _job(drive, trip, job))):
        trip = trip.refitted(needs_service=False)
    said = "the drive is serviced" if done else "the service has not taken, but can be tried again"
    return _tried(drive, trip, rolls, job, check, said, done)


@subrule("stutterwarp", "stutterwarp sensors", calls=(SENSORS,), acts=True)
def sensors(
    drive: Stutterwarp,
    trip: StutterTrip,
    rolls: Rolls,
    skill: Annotated[
        Skill | None, Option("Electronics or Sensors; else the best aboard.", "N")
    ] = None,
) -> Deed:
    """Make one try at mending the sensors, after a power surge."""
    job = drive.rules.upkeep.sensors
    level, name = max(trip.ship.best(each, skill) for each in ("electronics", "sensors"))
    if done := bool(rolls.check(SENSORS.by(name), check := _job(drive, trip, job, level))):
        trip = trip.refitted(sensors_down=False)
    said = "the sensors work again" if done else "the sensors are still down"
    return _tried(drive, trip, rolls, job, check, said, done)


@subrule(
    "stutterwarp", "stutterwarp crystals", settings=(*_CREW, "shops"), calls=(CRYSTALS,), acts=True
)
def crystals(
    drive: Stutterwarp,
    trip: StutterTrip,
    rolls: Rolls,
    sets: Annotated[Counting | None, Option("How many to try; else all that fit.", "N")] = None,
    buy: Annotated[Doublings, Option("Buy so many fresh from a TL 13 orbital plant.", "N")] = 0,
) -> Deed:
    """Grow crystals for an overhaul, in zero G with all drives off; or buy them."""
    job, stored = drive.rules.upkeep.crystals, trip.settings.crystals_grown_on_days
    if buy:
        ship = trip.ship.refitted(
            crystals_grown_on_days=stored + (trip.ship.clock / build.DAY,) * buy
        )
        line = Line(f"Bought {counted(buy, 'fresh set')} of crystals.", "good")
        return Deed(Report([line], {"sets": buy, "stored": len(stored) + buy}), ship)
    if trip.kept and not trip.settings.shops:
        trip.bars.enforce(
            ["Growing crystals takes a shop aboard. A TL 13 plant sells them: --buy 1."]
        )
    room = drive.rules.overhaul.sets * max(1, trip.settings.shops)
    if sets and sets > room:
        raise Barred(f"There is room to grow only {counted(room, 'set')} at once.")
    check = _job(drive, trip, job)
    grown = sum(bool(rolls.check(CRYSTALS, check)) for _ in range(sets or room))
    stored += ((trip.ship.clock + job.hours) / build.DAY,) * grown
    said = f"{grown} of {counted(sets or room, 'set')} of crystals came out flawless"
    deed = _tried(
        drive, trip.refitted(crystals_grown_on_days=stored), rolls, job, check, said, grown > 0
    )
    return deed._replace(
        report=deed.report.then(Report((), {"sets": grown, "stored": len(stored)}))
    )


@subrule(
    "stutterwarp",
    "stutterwarp overhaul --port",
    settings=(*_CREW, "shops"),
    calls=(OVERHAUL,),
    acts=True,
)
def overhaul(
    drive: Stutterwarp,
    trip: StutterTrip,
    rolls: Rolls,
    port: Annotated[
        bool, Option("This port is equipped for it. Imperial ones seldom are.")
    ] = False,
) -> Deed:
    """Make one try at the yearly overhaul. It uses the freshest set of crystals."""
    job, ship = drive.rules.upkeep.overhaul, trip.ship
    stored = sorted(ship.settings.crystals_grown_on_days)
    ages = build.crystal_years(drive.rules, ship)
    if trip.kept:
        lacking = []
        if not stored:
            lacking.append("An overhaul needs a set of crystals: see `stutterwarp crystals`.")
        if not port and not ship.settings.shops:
            lacking.append("It needs a shop aboard, or an equipped --port.")
        trip.bars.enforce(lacking)
    if done := bool(rolls.check(OVERHAUL, check := _job(drive, trip, job))):
        trip = trip.refitted(
            overhauled_on_day=(ship.clock + job.hours) / build.DAY,
            crystal_age=min(30, ages[0]) if ages else 0,
            crystals_grown_on_days=tuple(stored[:-1]),
            missed_overhauls=0,
            needs_overhaul=False,
            needs_service=False,
        )
    said = "the drive is overhauled" if done else "the overhaul has failed, and nothing is changed"
    return _tried(drive, trip, rolls, job, check, said, done)
