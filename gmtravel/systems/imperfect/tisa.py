"""Flight below light speed: the run-up to warp, aborting it, braking and moving."""

import math
from typing import Annotated

from gmtravel.charts.places import Leg
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.options import Option
from gmtravel.common.quantities import parse_distance
from gmtravel.common.records import Amount, Counting, Positive
from gmtravel.common.wording import number
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.imperfect import events, pilot_failure
from gmtravel.systems.imperfect.cards import Deck, field_specs
from gmtravel.systems.imperfect.checks import TachyonContext, hand_for
from gmtravel.systems.imperfect.course import plot_hours, travel_hours
from gmtravel.systems.imperfect.drive import Tachyon, leaving
from gmtravel.systems.imperfect.pursuit import Range, Sensors
from gmtravel.systems.imperfect.rules import Skill
from gmtravel.systems.imperfect.settings import Trace
from gmtravel.travel.context import Act
from gmtravel.travel.events import TimeSpent
from gmtravel.travel.legs import displaced, thrown_to
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import spend
from gmtravel.travel.voyages import refuse_if_under_way

TISA = RollSpec("tisa", "TISA Engineering", "imperfect.abort", "The TISA engineer")
WARP = RollSpec("warp", "Warp Engineering", "imperfect.abort", "The warp engineer")
DETECT = RollSpec("detect", "Detecting a run-up", "imperfect.detect", "The sensor officer")
BRAKE = RollSpec("brake", "Braking hard", "imperfect.braking", "The pilot")


@subrule(
    "tachyon",
    "imperfect runup --speed 220 --distance 100ly",
    settings=("cruise", "near_well", "route", "skill", "computer", "rush"),
    roll_specs=(*field_specs(pilot_failure.LOST_CARD), pilot_failure.BEARING, pilot_failure.RISE),
    acts=True,
)
def runup(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    course_ready: Annotated[
        bool, Option("A course is ready before the ship reaches warp.")
    ] = False,
    speed: Annotated[Amount | None, Option("The ship's speed now, in LS a turn.", "LS")] = None,
    gain: Annotated[
        Positive | None, Option("The speed that the ship gains each turn.", "LS")
    ] = None,
    distance: Annotated[
        str, Option("The length of a course to plot during the run.", "DISTANCE")
    ] = "",
) -> Act:
    """Run up to warp, once the ship passes its TISA rating."""
    rules, ship = drive.rules, ctx.ship
    refuse_if_under_way(ctx)
    ctx.bars.enforce(drive.faults(ship.settings))
    if ship.settings.near_well:
        ctx.bars.enforce(["Inside a gravity well, a ship cannot pass its TISA rating."])
    if speed is None and (gain or distance):
        raise BadInput(
            "--gain and --distance need the ship's speed now. Add --speed 220, for example."
        )
    if course_ready and distance:
        raise BadInput("With --course-ready there is nothing to plot, so leave out --distance.")
    timed = [] if speed is None else [_timed(drive, ctx, speed, gain, distance)]
    in_time = any(t.plot_minutes is not None and t.plot_minutes <= t.minutes for t in timed)
    if course_ready or in_time:
        ready = events.RanUp(outcome="ready", hours=0, warp_ls=rules.tisa.warp_ls)
        return Act([ready, *timed, TimeSpent(hours=0)])
    clock = Deck.on_the_table(rules.deck, rolls).draw(pilot_failure.LOST_CARD).read("clock")
    light_years = ship.settings.cruise * clock
    place = thrown_to(ctx, pilot_failure.any_direction(light_years, rolls), drive.unit)
    run = sum(each.minutes for each in timed) / 60
    flight = travel_hours(rules, ship.settings, light_years)
    trace = Trace(ship.place, ship.clock + run, place, light_years, flight, 0, lost=True)
    ship, moved = displaced(ctx.aboard(leaving(ship, trace)), place, lost=True)
    told = (
        events.RanUp(outcome=events.LOST, hours=run + flight, warp_ls=rules.tisa.warp_ls),
        *timed,
        events.Thrown(lost_distance=light_years, audience="referee"),
        events.CameOut(place=place.name, audience="referee"),
    )
    return spend(ctx.aboard(ship), run + flight, [*told, moved])


def _timed(
    drive: Tachyon, ctx: TachyonContext, speed: float, gain: float | None, distance: str
) -> events.RunUpTimed:
    rules, tisa = drive.rules, drive.rules.tisa
    if speed >= tisa.warp_ls:
        raise BadInput(
            f"At {number(tisa.warp_ls)} LS a turn, a ship is in warp already. Give a lower --speed."
        )
    gain = gain or rules.run_up_gain
    turns = math.ceil(round((tisa.warp_ls - speed) / gain, 9))
    flown = turns * speed + gain * turns * (turns - 1) / 2  # it gains speed at each turn's end
    plotting = None
    if distance:
        hand_for(rules, ctx, "astrogation", ctx.settings.skill)
        plotting = 60 * plot_hours(rules, ctx, Leg(parse_distance(distance).to("ly"), "ly"))
    return events.RunUpTimed(
        turns=turns,
        minutes=turns * tisa.turn_minutes,
        cubes=math.floor(flown / rules.miss.cube_ls),
        plot_minutes=plotting,
    )


@subrule("tachyon", "imperfect detect --range 2", settings=("die",), roll_specs=(DETECT,))
def detect(
    drive: Tachyon, ctx: TachyonContext, rolls: Rolls, far: Range = 0, sensors: Sensors = None
) -> Act:
    """Roll Sensors to notice another ship's run-up to warp."""
    rules = drive.rules
    officer = hand_for(rules, ctx, "sensors", sensors)
    check = officer.check(("a run-up", rules.detect), ("range", far))
    detected = bool(rolls.check(DETECT.by(officer.name), check))
    return Act([events.RunUpSought(detected=detected), events.Odds.of(check)])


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
    engineering: Annotated[
        Skill | None, Option("The skill of both engineers.", "N", flag="--skill")
    ] = None,
) -> Act:
    """Abort a run-up to warp. Each failed check breaks a drive."""
    rules, broken = drive.rules, []
    for spec in (TISA, WARP):
        engineer = hand_for(rules, ctx, f"{spec.label}-engineering", engineering)
        check = engineer.check(("difficult", rules.checks.difficult))
        if not rolls.check(spec.by(engineer.name), check):
            broken.append(spec.label)
    aborted = events.Aborted(
        broken=tuple(broken),
        auxiliaries=ctx.settings.auxiliaries,
        auxiliary_share=rules.tisa.auxiliary,
        scene="breakdown" if broken else "",
    )
    return Act([aborted], ctx.ship.with_settings({f"{name}_broken": True for name in broken}))


@subrule(
    "tachyon", "imperfect brake --rating 20 --by 50", settings=("pilot", "die"), roll_specs=(BRAKE,)
)
def brake(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    rating: Annotated[Positive, Option("How much the ship can safely slow in a turn.", "LS")],
    by: Annotated[Positive, Option("How much the ship tries to slow this turn.", "LS")],
) -> Act:
    """Roll Piloting to brake harder than the ship's rating."""
    checks = drive.rules.checks
    multiples = math.ceil(round(by / rating, 9))
    if multiples <= 1:
        return Act([events.BrakedSafely()])
    pilot = hand_for(drive.rules, ctx, "piloting", ctx.settings.pilot)
    further = ("each further multiple", checks.step * (multiples - 2))
    check = pilot.check(("easy", checks.easy), further)
    made = bool(rolls.check(BRAKE.by(pilot.name), check))
    return Act([events.Braked(made=made, shed_ls=by if made else rating), events.Odds.of(check)])


@subrule("tachyon", "imperfect move --speed 150")
def move(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    speed: Annotated[Amount, Option("The ship's speed, in light-seconds a turn.", "LS")],
    turns: Annotated[Counting, Option("The number of turns.", "N")] = 1,
) -> Act:
    """Show how far a ship moves, in cubes, inches and centimetres."""
    tisa = drive.rules.tisa
    if speed >= tisa.warp_ls:
        raise Barred(f"A ship enters warp at {number(tisa.warp_ls)} LS. Use `imperfect runup`.")
    cubes = turns * math.floor(speed / drive.rules.miss.cube_ls)
    far = turns * speed
    inches, centimetres = far / tisa.ls_per_inch, far / tisa.ls_per_cm
    hours = turns * tisa.turn_minutes / 60
    return Act([events.Travelled(cubes=cubes, inches=inches, centimetres=centimetres, hours=hours)])
