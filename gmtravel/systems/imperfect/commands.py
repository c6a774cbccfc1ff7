"""The sub-rules under `gmtravel imperfect`: pursuit, TISA flight, courses and contests."""

import math
from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from gmtravel.campaign.events import Audience, Event, for_both
from gmtravel.campaign.ship import Ship
from gmtravel.charts.places import Leg
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold, match
from gmtravel.common.options import Argument, Option, length_in, time_in
from gmtravel.common.quantities import parse_distance
from gmtravel.common.records import Amount, Counting, Positive, Whole, read_as
from gmtravel.common.wording import number
from gmtravel.common.yaml_files import Document
from gmtravel.dice.checks import Verdict
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.imperfect import events, navigation
from gmtravel.systems.imperfect.cards import deck_in_play, field_specs
from gmtravel.systems.imperfect.checks import Roller, TachyonContext, hand_for, roller_for
from gmtravel.systems.imperfect.drive import NO_CHARTS, Tachyon
from gmtravel.systems.imperfect.navigation import LOST_CARD, Jump
from gmtravel.systems.imperfect.rules import Skill
from gmtravel.systems.imperfect.settings import Course, Scanned, Small, TachyonSettings, Trace
from gmtravel.travel.context import Act
from gmtravel.travel.events import TimeSpent
from gmtravel.travel.legs import displaced, thrown_to
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import spend
from gmtravel.travel.voyages import refuse_if_under_way

SCAN = RollSpec("scan", "Scanning the signature", "imperfect.scan", "The sensor officer")
TAIL = RollSpec("tail", "Tailing", "imperfect.tail", "The pilot")
TISA = RollSpec("tisa", "TISA Engineering", "imperfect.abort", "The TISA engineer")
WARP = RollSpec("warp", "Warp Engineering", "imperfect.abort", "The warp engineer")
DETECT = RollSpec("detect", "Detecting a run-up", "imperfect.detect", "The sensor officer")
BRAKE = RollSpec("brake", "Braking hard", "imperfect.braking", "The pilot")
PROGRAM = RollSpec("program", "Programming", "imperfect.programming", "The programmer")
TASK_CARD = RollSpec("task", "The card for a task", "imperfect.triumph", "Each party in turn")
TASK = RollSpec("triumph:", "A party's task", "imperfect.triumph", "player")
_SAME_SCENE_HOURS = 1  # a ship can watch a jump that is this far ahead of its own date
_PARTY_HELP = "A ship, a name or NAME=SKILL. Default: this ship and a rival."
_UNNAMED = "the quarry"
_MOST_PARTIES = 6
_MOST_ROUNDS = 100
_SKILL_FOR = {"engineering": "tisa-engineering"}

Quarry = Annotated[str, Option("The ship ahead. Default: the last to leave here.", "SHIP")]
Range = Annotated[Whole, Option("Your modifier to the TN for range.", "N", flag="--range")]
Sensors = Annotated[Skill | None, Option("The officer's Sensors skill.", "N", flag="--skill")]
Rating = Annotated[Positive, Option("The course's plotting hours for each 500 ly.", "R")]
Said = tuple[str, ...]


def _roll(
    rolls: Rolls, spec: RollSpec, roller: Roller, *tn: tuple[str, float]
) -> tuple[Verdict, events.Odds]:
    """Roll a check against the sum of `tn`, and give the event that tells its odds."""
    check = roller.check(*tn)
    odds = events.Odds(tn=check.target, dice=str(check.dice), chance=check.chance())
    return rolls.check(spec.by(roller.name), check), odds


def _warped(ctx: TachyonContext, trace: Trace) -> tuple[TachyonContext, list[Event]]:
    """Move the ship to where a jump ends, leaving its signature behind."""
    left = ctx.aboard(navigation.leaving(ctx.ship, trace))
    ship, moved = displaced(left, trace.ends_at, lost=trace.lost)
    came_out = events.CameOut(place=trace.ends_at.name, audience=moved.audience)
    return ctx.aboard(ship), [came_out, moved]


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
    is_secret: bool = False

    def named_in(self, event: Event) -> list[Event]:
        """Give an event for each audience. The players are not told a secret ship's name."""
        hidden = event.with_fields({"quarry": _UNNAMED}) if self.is_secret else event
        return for_both(lambda players: hidden if players else event)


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
        return _Quarry(_UNNAMED, "", ctx.ship.clock, stock.computer, stock.cruise)
    soonest = min(trace.clock for trace, _ in traces) - ctx.ship.clock
    if soonest > _SAME_SCENE_HOURS and not waits:
        ahead = ctx.calendar.span(soonest)
        ctx.bars.enforce([f"That jump is still {ahead} away. Use `advance` to wait for it."])
    traces = [each for each in traces if each[0].clock <= ctx.ship.clock + 1e-6] or traces
    trace, ship = max(traces, key=lambda pair: pair[0].clock)
    cruise = 24 * trace.light_years / trace.hours if trace.hours else ship.settings.cruise
    known = _Quarry(ship.name, ship.key, trace.clock, ship.settings.computer, cruise)
    known = known._replace(signature=trace.signature, light_years=trace.light_years)
    return known._replace(trace=trace, is_secret=not ship.party)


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
    ahead = _quarry(drive, ctx, quarry)
    officer = hand_for(drive.rules, ctx, "sensors", sensors)
    verdict, odds = _roll(rolls, SCAN, officer, ("a scan", drive.rules.scan), ("range", far))
    bumps = drive.rules.checks.bumps(verdict.margin)
    told = events.SignatureScanned(quarry=ahead.name, scanned=bool(verdict), bumps=bumps)
    scanned = Scanned(ahead.key, ahead.clock, bumps) if verdict else None
    return spend(ctx.refitted(TachyonSettings, scanned=scanned), 0, [*ahead.named_in(told), odds])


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
    ctx.bars.enforce(ctx.settings.faults())
    ahead = _quarry(drive, ctx, quarry, waits=minutes is not None)
    ahead = ahead._replace(
        computer=ahead.computer if quarry_computer is None else quarry_computer,
        cruise=quarry_cruise or ahead.cruise,
        signature=ahead.signature if signature is None else signature,
        light_years=parse_distance(distance).to("ly") if distance else ahead.light_years,
    )
    behind = max(0, ctx.ship.clock - ahead.clock) if minutes is None else minutes / 60
    pilot = hand_for(drive.rules, ctx, "piloting", ctx.settings.pilot)
    tn = (
        ("tailing", drive.rules.tail.base),
        ("the delay", max(0, math.ceil(round(60 * behind / drive.rules.tail.minutes, 6)) - 1)),
        _for_the_scan(drive, ctx, ahead, unscanned, bumps),
        ("the MultiComps", ahead.computer - ctx.settings.computer),
        ("the signature", ahead.signature),
    )
    followed, odds = _roll(rolls, TAIL, pilot, *tn)
    wait = max(0, ahead.clock + behind - ctx.ship.clock) if ahead.trace else 0
    if not followed:
        return spend(ctx, wait, [events.TrailLost(), odds])
    pace = ctx.settings.warp_hours(drive.rules, 1)
    hours = pace * (ahead.light_years or 0)
    moved: list[Event] = []
    if ahead.trace:
        own = ahead.trace._replace(clock=ctx.ship.clock + wait, hours=hours, signature=0)
        ctx, moved = _warped(ctx, own)
    return spend(ctx, wait + hours, [*ahead.named_in(_race(pace, ahead, behind)), *moved, odds])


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


def _race(pace: float, ahead: _Quarry, behind: float) -> events.Followed:
    """Work out who arrives first. The pursuer starts `behind` hours late, at `pace` hours a ly."""
    gain = round(24 / ahead.cruise - pace, 12)  # hours made up on each light-year
    if ahead.light_years is None and gain > 0:
        return events.Followed(quarry=ahead.name, first=None, caught_at=behind / gain)
    if ahead.light_years is None and gain:
        return events.Followed(quarry=ahead.name, first="quarry")
    lead = round(behind - gain * (ahead.light_years or 0), 6)
    leader = "quarry" if lead > 0 else "pursuer"
    first = leader if lead else "neither"
    return events.Followed(quarry=ahead.name, first=first, lead_hours=abs(lead))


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
    made, odds = _roll(rolls, BRAKE, pilot, ("easy", checks.easy), further)
    return Act([events.Braked(made=bool(made), shed_ls=by if made else rating), odds])


@subrule("tachyon", "imperfect detect --range 2", settings=("die",), roll_specs=(DETECT,))
def detect(
    drive: Tachyon, ctx: TachyonContext, rolls: Rolls, far: Range = 0, sensors: Sensors = None
) -> Act:
    """Roll Sensors to notice another ship's run-up to warp."""
    officer = hand_for(drive.rules, ctx, "sensors", sensors)
    verdict, odds = _roll(rolls, DETECT, officer, ("a run-up", drive.rules.detect), ("range", far))
    return Act([events.RunUpSought(detected=bool(verdict)), odds])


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


@subrule(
    "tachyon",
    "imperfect runup --speed 220 --distance 100ly",
    settings=("cruise", "near_well", "route", "skill", "computer", "rush"),
    roll_specs=(*field_specs(LOST_CARD), navigation.BEARING, navigation.RISE),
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
    ctx.bars.enforce(ship.settings.faults())
    if ship.settings.near_well:
        ctx.bars.enforce(["Inside a gravity well, a ship cannot pass its TISA rating."])
    if speed is None and (gain or distance):
        needs = "--gain and --distance need the ship's speed now."
        raise BadInput(f"{needs} Add --speed 220, for example.")
    if course_ready and distance:
        raise BadInput("With --course-ready there is nothing to plot, so leave out --distance.")
    if (course_ready or distance) and not ship.settings.charts:
        blind = "To run up with no course, and be lost, type `imperfect runup` alone."
        ctx.bars.enforce([f"{NO_CHARTS} {blind}"])
    timed = [] if speed is None else [_timed(drive, ctx, speed, gain, distance)]
    in_time = any(t.plot_minutes is not None and t.plot_minutes <= t.minutes for t in timed)
    if course_ready or in_time:
        ready = events.RanUp(outcome="ready", hours=0, warp_ls=rules.tisa.warp_ls)
        return Act([ready, *timed, TimeSpent(hours=0)])
    clock = deck_in_play(rules.deck, rolls).draw(LOST_CARD).read("clock")
    light_years = ship.settings.cruise * clock
    place = thrown_to(ctx, navigation.any_direction(light_years, rolls), drive.unit)
    run = sum(each.minutes for each in timed) / 60
    flight = ship.settings.warp_hours(rules, light_years)
    trace = Trace(ship.place, ship.clock + run, place, light_years, flight, 0, lost=True)
    ctx, moved = _warped(ctx, trace)
    lost = events.RanUp(outcome=events.LOST, hours=run + flight, warp_ls=rules.tisa.warp_ls)
    thrown = events.Thrown(lost_distance=light_years, audience="referee")
    return spend(ctx, run + flight, [lost, *timed, thrown, *moved])


def _timed(
    drive: Tachyon, ctx: TachyonContext, speed: float, gain: float | None, distance: str
) -> events.RunUpTimed:
    rules, tisa = drive.rules, drive.rules.tisa
    if speed >= tisa.warp_ls:
        warp = number(tisa.warp_ls)
        raise BadInput(f"At {warp} LS a turn, a ship is in warp already. Give a lower --speed.")
    gain = gain or rules.run_up_gain
    turns = math.ceil(round((tisa.warp_ls - speed) / gain, 9))
    flown = turns * speed + gain * turns * (turns - 1) / 2  # it gains speed at each turn's end
    plotting = None
    if distance:
        hand_for(rules, ctx, "astrogation", ctx.settings.skill)
        plotting = 60 * Jump(rules, ctx, Leg(parse_distance(distance).to("ly"), "ly")).plot_hours()
    return events.RunUpTimed(
        turns=turns,
        minutes=turns * tisa.turn_minutes,
        cubes=math.floor(flown / rules.miss.cube_ls),
        plot_minutes=plotting,
    )


@subrule(
    "tachyon",
    'imperfect program 500ly --route freeway --rating 1.5 --name "Deneb run"',
    settings=("route", "die"),
    roll_specs=(PROGRAM,),
    acts=True,
)
def program(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    distance: Annotated[str, Argument("The length of the course.", "DISTANCE")],
    rating: Rating,
    programming: Annotated[
        Skill | None, Option("The programmer's Programming skill.", "N", flag="--skill")
    ] = None,
    name: Annotated[str, Option("A name for the course. Default: its length.", "NAME")] = "",
) -> Act:
    """Write a course in advance, to save plotting time later.

    The course works only on the same kind of route, up to the same length.
    """
    rules, rule = drive.rules, drive.rules.programming
    length = parse_distance(distance)
    if not ctx.settings.charts:
        ctx.bars.enforce([NO_CHARTS])
    route = Jump(rules, ctx, Leg(length.to("ly"), "ly")).route
    standard = rules.routes[route].hours
    writer = hand_for(rules, ctx, "programming", programming)
    under = max(0, math.floor(round((standard - rating) / rule.step, 9)))
    by_hand = standard * length.to("ly") / rules.plotting.stretch
    hours = (by_hand + rule.base + under) * rules.time_factor(writer.skill)
    name = name or f"{length.amount:g}{length.unit}"
    kept = _keeping(ctx, Course(name.strip(), rating, route, length.to("ly")))
    tn = (("writing a course", rule.base), ("its rating", under))
    written, odds = _roll(rolls, PROGRAM, writer, *tn)
    told = events.CourseWritten(name=name, rating=rating, written=bool(written), hours=hours)
    return spend(kept if written else ctx, hours, [told, odds])


@subrule("tachyon", 'imperfect buy "Deneb run" --rating 1.5', acts=True)
def buy(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    name: Annotated[str, Argument("A name for the course.", "NAME")],
    rating: Rating,
) -> Act:
    """Buy a ready-made course, to use with `jump --course NAME`."""
    kept = _keeping(ctx, Course(name.strip(), rating))
    return Act([events.CourseBought(name=name, rating=rating)], kept.ship)


def _keeping(ctx: TachyonContext, course: Course) -> TachyonContext:
    if not course.name:
        raise BadInput("A course needs a name, for example: `imperfect buy Deneb --rating 1.5`.")
    courses = {**ctx.settings.kept_courses(), course.name: course}
    return ctx.refitted(TachyonSettings, courses=tuple(map(str, courses.values())))


@subrule(
    "tachyon",
    'imperfect triumph Us Customs=4 --intention "Us=slip past"',
    settings=("die",),
    roll_specs=(TASK, *field_specs(TASK_CARD)),
    acts=True,
)
def triumph(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    parties: Annotated[Said, Argument(_PARTY_HELP, "PARTY", repeat=True)] = (),
    intention: Annotated[Said, Option("What a party wants.", "PARTY=TEXT", repeat=True)] = (),
    secret: Annotated[Said, Option("What a party secretly wants.", "PARTY=TEXT", repeat=True)] = (),
) -> Act:
    """Play a contest, in rounds of tasks, until one party wins."""
    rules = drive.rules
    sides = _sides(drive, ctx, parties)
    rolls.expect(sides)
    declared = [*_declared(intention, sides, "all"), *_declared(secret, sides, "referee")]
    deck = deck_in_play(rules.deck, rolls)
    points = dict.fromkeys(sides, 0)
    rounds: list[tuple[events.Task, ...]] = []
    winner = None
    while winner is None and len(rounds) < _MOST_ROUNDS:
        tasks = []
        for name, (ship, skill) in sides.items():
            task = rules.triumph.results[rules.triumph.row(deck.draw(TASK_CARD).read("clock"))]
            hand = roller_for(rules, ship, _SKILL_FOR.get(task, task), skill)
            verdict = rolls.check(TASK.of(name), hand.check(("fair", rules.checks.fair)))
            gained = 1 + rules.checks.bumps(verdict.margin) if verdict else 0
            points[name] += gained
            tasks.append(events.Task(task, gained, points[name]))
        rounds.append(tuple(tasks))
        best, second = sorted(points.values(), reverse=True)[:2]
        if best >= rules.triumph_points and best > second:
            winner = max(points, key=points.__getitem__)
    triumphed = events.Triumphed(winner=winner, points=points, rounds=tuple(rounds))
    return Act([triumphed, *declared], ctx.ship)


def _sides(
    drive: Tachyon, ctx: TachyonContext, typed: Said
) -> dict[str, tuple[Ship[TachyonSettings], int | None]]:
    """Map each party's name to the ship whose crew rolls, and to its typed skill, if any."""
    fleet = {fold(ship.name): ship for ship in (ctx.ship, *ctx.sister_ships())}
    words = typed if len(typed) > 1 else (ctx.ship.name, *(typed or ("The opposition",)))
    sides = {}
    for word in words:
        name, equals, level = word.rpartition("=") if "=" in word else (word, "", "")
        ships = [each for key, each in fleet.items() if key.startswith(fold(name))]
        own = fleet.get(fold(name)) or (ships[0] if len(ships) == 1 and len(name) > 3 else None)
        ship = own or drive.stock_ship.refitted(TachyonSettings, die=ctx.settings.die)
        skill = read_as(Skill, Document("", level), f"{name}'s skill") if equals else None
        sides[own.name if own else name] = (ship, skill)
    if len(sides) != len(words) or len(sides) > _MOST_PARTIES:
        raise BadInput(
            f"A contest has 2 to {_MOST_PARTIES} parties, each with its own name. "
            "For example: `imperfect triumph Us Customs=4`."
        )
    return sides


def _declared(typed: Said, sides: Mapping[str, object], audience: Audience) -> Iterator[Event]:
    for word in typed:
        name, equals, wish = word.partition("=")
        if not equals:
            raise BadInput(f"'{word}' needs a party and an equals sign, as in Us=escape.")
        party = match(name, sides, "party called")
        yield events.Intended(party=party, wish=wish, audience=audience)
