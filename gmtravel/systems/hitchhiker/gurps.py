"""GURPS success rolls: 3D6 at or under effective skill."""

from functools import lru_cache, partial

from gmtravel.dice.checks import Check, Grade, Modifier, total
from gmtravel.dice.dice import Dice, Throw
from gmtravel.systems.hitchhiker.rules import Checks

THREE_DICE = Dice(3, 6)
_EXPERT = 16  # from here, 6 is a critical success and 17 no critical failure


@lru_cache(maxsize=512)
def success_roll(rule: Checks, modifiers: tuple[Modifier, ...]) -> Check:
    target = int(total(modifiers))
    return Check(THREE_DICE, target, under=True, working=modifiers, grade=partial(_grade, rule))


def _grade(rule: Checks, check: Check, throw: Throw) -> Grade:
    roll, skill = throw.value, check.target
    if roll <= rule.critical_success + (skill >= _EXPERT - 1) + (skill >= _EXPERT):
        return "critical-success"
    if roll >= rule.always_fails + (skill >= _EXPERT) or roll - skill >= rule.critical_miss:
        return "critical-failure"
    return "success" if roll <= min(skill, rule.always_fails - 1) else "failure"
