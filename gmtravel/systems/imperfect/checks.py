"""Skill checks: the highest of several exploding dice."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from random import Random
from typing import NamedTuple

from gmtravel.campaign.ship import Ship
from gmtravel.dice.checks import REFEREE, Check, Grade, total, working
from gmtravel.dice.dice import Dice, Throw
from gmtravel.systems.imperfect.rules import ImperfectRules
from gmtravel.systems.imperfect.settings import TachyonSettings
from gmtravel.travel.bars import staff
from gmtravel.travel.context import Context, Job

TachyonContext = Context[TachyonSettings]


class Pool(NamedTuple):
    dice: int
    sides: int

    def __str__(self) -> str:
        return f"the best of {self.dice}D{self.sides}!"

    def throw(self, random: Random) -> Throw:
        value, faces, _ = Dice(self.dice, self.sides, keep=1, explodes=True).throw(random)
        return Throw(value, faces, botched=2 * faces.count(1) > self.dice)

    def chances(self) -> Sequence[tuple[Throw, float]]:
        return _chances(self)

    def refusal(self, value: int) -> str | None:
        return None  # players may draw cards for a result, and those can show anything


@lru_cache(maxsize=64)
def _chances(pool: Pool) -> Sequence[tuple[Throw, float]]:
    """For each number of ones, the best of the other dice is at most v with the chance F(v)^n."""
    count, one = pool.dice, 1 / pool.sides
    chances = [(Throw(1, botched=True), one**count)]
    below = 0.0  # the chance that a die is above 1, and under the current value
    for (value, _, _), chance in Dice(1, pool.sides, explodes=True).chances()[1:]:
        by_botch = [0.0, 0.0]
        for ones in range(count):
            best_is_this = (below + chance) ** (count - ones) - below ** (count - ones)
            by_botch[2 * ones > count] += comb(count, ones) * one**ones * best_is_this
        chances += [(Throw(value, botched=bool(b)), by_botch[b]) for b in (0, 1) if by_botch[b] > 0]
        below += chance
    return chances


def _grade(check: Check, throw: Throw) -> Grade:
    if throw.botched or throw.value == 1:  # a typed 1 can only be all ones
        return "critical-failure"
    return "success" if check.margin(throw) >= 0 else "failure"


class Roller(NamedTuple):
    """The character who makes a check, with their skill and trait die."""

    skill: int
    die: int
    name: str
    bonus: int  # the penalty for having no skill
    mod: int = 0  # the referee's modifier, which lowers the TN

    def check(self, *tn: tuple[str, float]) -> Check:
        terms = working(*tn, (REFEREE, -self.mod))
        pool = Pool(max(1, self.skill), self.die)
        return Check(pool, int(total(terms)), bonus=self.bonus, working=terms, grade=_grade)


def _skill_aboard(ship: Ship[TachyonSettings], skill: str) -> str:
    """Return the skill to roll. Engineering is used if the drive has no specialist."""
    return ship.either(skill, "engineering") if skill.endswith("-engineering") else skill


def roller_for(
    rules: ImperfectRules, ship: Ship[TachyonSettings], skill: str, typed: int | None = None
) -> Roller:
    skill = _skill_aboard(ship, skill)
    level, name = ship.best(skill, typed, rules.stock_crew.skill)
    own = ship.skilled(skill)[0].scores.get("die") if name else None
    die = max(2, ship.settings.die or own or rules.stock_crew.die)
    return Roller(min(level, 50), die, name, 0 if level > 0 else rules.checks.unskilled)


def hand_for(rules: ImperfectRules, ctx: TachyonContext, skill: str, typed: int | None) -> Roller:
    """Choose who rolls outside a voyage. Refuse if nobody can; warn if a skill is assumed."""
    flag = "--pilot" if skill == "piloting" else "--skill"
    staff(ctx, Job(_skill_aboard(ctx.ship, skill), flag, typed is not None, rules.stock_crew.skill))
    return roller_for(rules, ctx.ship, skill, typed)._replace(mod=ctx.mod)
