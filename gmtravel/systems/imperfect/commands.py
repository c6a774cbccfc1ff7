"""The sub-rules under `gmtravel imperfect`. Those for pursuit and TISA flight have modules."""

import math
from collections.abc import Iterator, Mapping
from typing import Annotated

from gmtravel.campaign.events import Audience, Event
from gmtravel.campaign.ship import Ship
from gmtravel.charts.places import Leg
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold, match
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import parse_distance
from gmtravel.common.records import Positive, read_as
from gmtravel.common.yaml_files import Document
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.imperfect import events
from gmtravel.systems.imperfect.cards import Deck, field_specs
from gmtravel.systems.imperfect.checks import TachyonContext, bumps, hand_for, roller_for
from gmtravel.systems.imperfect.course import kept_courses, route_of, time_factor
from gmtravel.systems.imperfect.drive import Tachyon
from gmtravel.systems.imperfect.pursuit import scan, tail
from gmtravel.systems.imperfect.rules import Skill
from gmtravel.systems.imperfect.settings import Course, TachyonSettings
from gmtravel.systems.imperfect.tisa import abort, brake, detect, move, runup
from gmtravel.travel.context import Act
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import spend

__all__ = ["abort", "brake", "buy", "detect", "move", "program", "runup", "scan", "tail", "triumph"]

PROGRAM = RollSpec("program", "Programming", "imperfect.programming", "The programmer")
Rating = Annotated[Positive, Option("The course's plotting hours for each 500 ly.", "R")]
TASK_CARD = RollSpec("task", "The card for a task", "imperfect.triumph", "Each party in turn")
TASK = RollSpec("triumph:", "A party's task", "imperfect.triumph", "player")
Said = tuple[str, ...]
_PARTY_HELP = "A ship, a name or NAME=SKILL. Default: this ship and a rival."
_MOST_PARTIES = 6
_MOST_ROUNDS = 100
_SKILL_FOR = {"engineering": "tisa-engineering"}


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
    rules = drive.rules
    length = parse_distance(distance)
    route, kind = route_of(rules, ctx.settings, Leg(length.to("ly"), "ly"))
    standard = kind.hours
    writer = hand_for(rules, ctx, "programming", programming)
    under = max(0, math.floor(round((standard - rating) / rules.programming.step, 9)))
    difficulty = (("writing a course", rules.programming.base), ("its rating", under))
    check = writer.check(*difficulty)
    by_hand = standard * length.to("ly") / rules.plotting.stretch
    hours = (by_hand + rules.programming.base + under) * time_factor(rules, writer.skill)
    name = name or f"{length.amount:g}{length.unit}"
    kept = _keeping(ctx, Course(name.strip(), rating, route, length.to("ly")))
    written = bool(rolls.check(PROGRAM.by(writer.name), check))
    told = events.CourseWritten(name=name, rating=rating, written=written, hours=hours)
    return spend(kept if written else ctx, hours, [told, events.Odds.of(check)])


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
    courses = {**kept_courses(ctx.settings), course.name: course}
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
    deck = Deck.on_the_table(rules.deck, rolls)
    points = dict.fromkeys(sides, 0)
    rounds: list[tuple[events.Task, ...]] = []
    winner = None
    while winner is None and len(rounds) < _MOST_ROUNDS:
        tasks = []
        for name, (ship, skill) in sides.items():
            task = rules.triumph.results[rules.triumph.row(deck.draw(TASK_CARD).read("clock"))]
            hand = roller_for(rules, ship, _SKILL_FOR.get(task, task), skill)
            verdict = rolls.check(TASK.of(name), hand.check(("fair", rules.checks.fair)))
            points[name] += (gained := bool(verdict) + bumps(rules, verdict.margin))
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
