"""The sub-rules under `gmtravel imperfect`."""

import math
from typing import Annotated

from gmtravel.charts.places import Leg
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import parse_distance
from gmtravel.common.records import Positive
from gmtravel.dice.checks import REFEREE
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.imperfect import events
from gmtravel.systems.imperfect.checks import hand_for
from gmtravel.systems.imperfect.course import TachyonContext, kept_courses, route_of, time_factor
from gmtravel.systems.imperfect.drive import Tachyon
from gmtravel.systems.imperfect.pursuit import scan, tail
from gmtravel.systems.imperfect.rules import Skill
from gmtravel.systems.imperfect.settings import Course, TachyonSettings
from gmtravel.systems.imperfect.tisa import abort, brake, detect, move, runup
from gmtravel.systems.imperfect.triumph import triumph
from gmtravel.travel.context import Act
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import spend

__all__ = ["abort", "brake", "buy", "detect", "move", "program", "runup", "scan", "tail", "triumph"]

PROGRAM = RollSpec("program", "Programming", "imperfect.programming", "The programmer")
Rating = Annotated[Positive, Option("Its hours for each 500 ly.", "R")]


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
    distance: Annotated[str, Argument("How long a course.", "DISTANCE")],
    rating: Rating,
    programming: Annotated[Skill | None, Option("Programming.", "N", flag="--skill")] = None,
    name: Annotated[str, Option("What to keep it as; else its length.", "NAME")] = "",
) -> Act:
    """Write a course ahead of time. It serves that kind of route, up to that length."""
    rules = drive.rules
    length = parse_distance(distance)
    route, kind = route_of(rules, ctx.settings, Leg(length.to("ly"), "ly"))
    standard = kind.hours
    writer = hand_for(rules, ctx, "programming", programming)
    under = max(0, math.floor(round((standard - rating) / rules.programming.step, 9)))
    difficulty = (("writing a course", rules.programming.base), ("its rating", under))
    check = writer.check(rules, *difficulty, (REFEREE, -ctx.mod))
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
    name: Annotated[str, Argument("What to keep it as.", "NAME")],
    rating: Rating,
) -> Act:
    """Buy a course off the shelf. The ship keeps it, for `jump --course NAME`."""
    kept = _keeping(ctx, Course(name.strip(), rating))
    return Act([events.CourseBought(name=name, rating=rating)], kept.ship)


def _keeping(ctx: TachyonContext, course: Course) -> TachyonContext:
    if not course.name:
        raise BadInput("A course needs a name.")
    courses = {**kept_courses(ctx.settings), course.name: course}
    return ctx.refitted(TachyonSettings, courses=tuple(map(str, courses.values())))
