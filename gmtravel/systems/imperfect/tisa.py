"""Flight below light speed: the run-up to warp, aborting it, braking and moving."""

import math
from typing import Annotated

from gmtravel.common.errors import Barred
from gmtravel.common.options import Option
from gmtravel.common.records import Amount, Counting, Positive
from gmtravel.common.wording import number
from gmtravel.dice.checks import REFEREE
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.imperfect import events, pilot_failure
from gmtravel.systems.imperfect.cards import Deck, field_specs
from gmtravel.systems.imperfect.checks import roller_for
from gmtravel.systems.imperfect.course import TachyonContext, travel_hours
from gmtravel.systems.imperfect.drive import Tachyon, leaving
from gmtravel.systems.imperfect.rules import Skill
from gmtravel.systems.imperfect.settings import TachyonSettings, Trace
from gmtravel.travel.context import Act
from gmtravel.travel.events import TimeSpent
from gmtravel.travel.legs import displaced, thrown_to
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import spend
from gmtravel.travel.voyages import refuse_if_under_way

TISA = RollSpec("tisa", "TISA Engineering", "imperfect.abort", "The TISA engineer")
WARP = RollSpec("warp", "Warp Engineering", "imperfect.abort", "The warp engineer")
BRAKE = RollSpec("brake", "Braking hard", "imperfect.braking", "The pilot")


@subrule(
    "tachyon",
    "imperfect runup",
    settings=("cruise", "near_well"),
    roll_specs=(*field_specs(pilot_failure.LOST_CARD), pilot_failure.BEARING, pilot_failure.RISE),
    acts=True,
)
def runup(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    course_ready: Annotated[bool, Option("A course is in before the ship reaches warp.")] = False,
) -> Act:
    """The ship has passed its TISA rating, and is committed to a straight run into warp."""
    rules, ship = drive.rules, ctx.ship
    refuse_if_under_way(ctx)
    ctx.bars.enforce(drive.faults(ship.settings))
    if ship.settings.near_well:
        ctx.bars.enforce(["Inside a gravity well, a ship cannot pass its TISA rating."])
    if course_ready:
        return Act(
            [events.RanUp(outcome="ready", hours=0, warp_ls=rules.tisa.warp_ls), TimeSpent(hours=0)]
        )
    clock = Deck.on_the_table(rules.deck, rolls).draw(pilot_failure.LOST_CARD).read("clock")
    light_years = ship.settings.cruise * clock
    place = thrown_to(ctx, pilot_failure.any_direction(light_years, rolls), drive.unit)
    hours = travel_hours(rules, ship.settings, light_years)
    trace = Trace(ship.place, ship.clock, place, light_years, hours, 0, lost=True)
    ship, moved = displaced(ctx.aboard(leaving(ship, trace)), place, lost=True)
    told = (
        events.RanUp(outcome=events.LOST, hours=hours, warp_ls=rules.tisa.warp_ls),
        events.Thrown(lost_distance=light_years, audience="referee"),
        events.CameOut(place=place.name, audience="referee"),
    )
    return spend(drive, ctx.aboard(ship), hours, rolls, [*told, moved])


@subrule(
    "tachyon",
    "imperfect abort",
    settings=("die", "auxiliaries"),
    roll_specs=(TISA, WARP),
    acts=True,
)
def abort(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    engineering: Annotated[Skill | None, Option("Both engineers'.", "N", flag="--skill")] = None,
) -> Act:
    """Shut down a run-up to warp. Each check that fails breaks a drive."""
    rules, broken = drive.rules, []
    for spec in (TISA, WARP):
        engineer = roller_for(rules, ctx.ship, f"{spec.label}-engineering", engineering)
        check = engineer.check(rules, ("difficult", rules.checks.difficult), (REFEREE, -ctx.mod))
        if not rolls.check(spec.by(engineer.name), check):
            broken.append(spec.label)
    aborted = events.Aborted(
        broken=tuple(broken),
        auxiliaries=ctx.settings.auxiliaries,
        auxiliary_share=rules.tisa.auxiliary,
    )
    broken += ctx.settings.broken
    ship = ctx.ship.refitted(
        TachyonSettings, tisa_broken="tisa" in broken, warp_broken="warp" in broken
    )
    return Act([aborted], ship)


@subrule(
    "tachyon", "imperfect brake --rating 20 --by 50", settings=("pilot", "die"), roll_specs=(BRAKE,)
)
def brake(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    rating: Annotated[Positive, Option("The ship's safe deceleration.", "LS")],
    by: Annotated[Positive, Option("How much it sheds this turn.", "LS")],
) -> Act:
    """The TN to brake harder than the ship is rated for, and the pilot's roll."""
    checks = drive.rules.checks
    multiples = math.ceil(round(by / rating, 9))
    if multiples <= 1:
        return Act([events.BrakedSafely()])
    pilot = roller_for(drive.rules, ctx.ship, "piloting", ctx.settings.pilot)
    check = pilot.check(
        drive.rules, ("easy", checks.easy), ("each further multiple", checks.step * (multiples - 2))
    )
    made = bool(rolls.check(BRAKE.by(pilot.name), check))
    return Act([events.Braked(made=made), events.Odds.of(check)])


@subrule("tachyon", "imperfect move --speed 150")
def move(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    speed: Annotated[Amount, Option("Light-seconds a turn.", "LS")],
    turns: Annotated[Counting, Option("For how many turns.", "N")] = 1,
) -> Act:
    """How far a ship moves: in whole cubes, or in inches or centimetres on a table."""
    tisa = drive.rules.tisa
    if speed >= tisa.warp_ls:
        raise Barred(f"Combat stays under {number(tisa.warp_ls)} LS: see `imperfect runup`.")
    cubes = turns * math.floor(speed / drive.rules.miss.cube_ls)
    far = turns * speed
    inches, centimetres = far / tisa.ls_per_inch, far / tisa.ls_per_cm
    hours = turns * tisa.turn_minutes / 60
    return Act([events.Travelled(cubes=cubes, inches=inches, centimetres=centimetres, hours=hours)])
