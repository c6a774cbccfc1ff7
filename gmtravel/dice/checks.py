"""Checks: a throw against a target, and how it came out."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Literal, NamedTuple, TypeVar

from gmtravel.dice.dice import Throw, Throwable

H = TypeVar("H", bound=Hashable)

Grade = Literal["critical-success", "success", "failure", "critical-failure"]
GRADES: tuple[Grade, ...] = ("critical-success", "success", "failure", "critical-failure")
REFEREE = "the referee"  # the reason that is given for `--mod`


class Modifier(NamedTuple):
    reason: str
    amount: float


class Graded(NamedTuple):
    """How a check came out: its grade, and by how much it passed or failed."""

    grade: Grade
    margin: int  # 0 or more on a success, and -1 or less on a failure

    @property
    def passed(self) -> bool:
        return self.grade in ("success", "critical-success")


def by_margin(check: "Check", throw: Throw) -> Grade:
    return "success" if check.margin(throw) >= 0 else "failure"


class Check(NamedTuple):
    """A roll that must reach `target` with `bonus` added, or with `under` not exceed it.

    `working` is for the record only: it shows how the target and the bonus were reached.
    A game with criticals gives its own `grade`, which must be hashable.
    """

    dice: Throwable
    target: int
    under: bool = False
    bonus: int = 0
    working: tuple[Modifier, ...] = ()
    grade: Callable[["Check", Throw], Grade] = by_margin
    typed_margin: int = 0  # what a typed `success` is made by
    beat: bool = False  # meeting the target is not enough

    def margin(self, throw: Throw) -> int:
        over = throw.value + self.bonus - self.target - self.beat
        return -over if self.under else over

    def result(self, throw: Throw) -> Graded:
        return _agreeing(self.grade(self, throw), self.margin(throw))

    def typed(self, grade: Grade) -> Graded:
        """The result for a typed outcome. A critical is the nearest that the dice could give.

        Where the game has no criticals, it is their best or their worst.
        """
        if grade in ("success", "failure"):
            return Graded(grade, self.typed_margin if grade == "success" else -1)
        results = [result for result, _ in self.results()]
        margins = [result.margin for result in results if result.grade == grade]
        extreme = (max if grade == "critical-success" else min)(each.margin for each in results)
        return _agreeing(grade, min(margins, key=abs, default=extreme))

    def results(self) -> Sequence[tuple[Graded, float]]:
        """List each possible result of the check, with its chance."""
        return _results(self)

    def chance(self) -> float:
        return round(sum(chance for result, chance in self.results() if result.passed), 14)

    def chance_of(self, grade: Grade) -> float:
        return sum(chance for result, chance in self.results() if result.grade == grade)

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.dice}{bonus}, {wanted(self.true_target(), self.under, self.beat)}"

    def true_target(self) -> int:
        """The highest throw that passes a roll-under check: 94, where 95 always fails."""
        if not self.under or self.grade is by_margin:
            return self.target
        passing = (throw.value for throw, _ in self.dice.chances() if self.result(throw).passed)
        return max((value + self.bonus for value in passing), default=self.target)


def wanted(target: int, under: bool, beat: bool) -> str:
    return f"more than {target}" if beat else f"{target} or {'less' if under else 'more'}"


@lru_cache(maxsize=1024)
def _results(check: Check) -> Sequence[tuple[Graded, float]]:
    chances: dict[Graded, float] = {}
    for throw, chance in check.dice.chances():
        result = check.result(throw)
        chances[result] = chances.get(result, 0) + chance
    return list(chances.items())


def _agreeing(grade: Grade, margin: int) -> Graded:
    result = Graded(grade, max(margin, 0))
    return result if result.passed else Graded(grade, min(margin, -1))


def working(*modifiers: tuple[str, float]) -> tuple[Modifier, ...]:
    """The modifiers that are not zero."""
    return tuple(Modifier(reason, amount) for reason, amount in modifiers if amount)


def total(modifiers: tuple[Modifier, ...]) -> float:
    return sum(modifier.amount for modifier in modifiers)


class Verdict:
    """How a check came out. It is true on a success.

    Exact odds branch on each question that a rule asks of it, so ask no more than the rule needs:
    `made_by(4)` has two answers, where `margin` has a dozen.
    """

    __slots__ = ("_result", "thrown")

    def __init__(self, result: Graded, thrown: int | None = None) -> None:
        self._result = result
        self.thrown = thrown  # for telling of it, and never for a rule: only play knows it

    def ask(self, question: Callable[[Graded], H]) -> H:
        return question(self._result)

    def __bool__(self) -> bool:
        return self.ask(_passed)

    @property
    def grade(self) -> Grade:
        return self.ask(_grade)

    @property
    def margin(self) -> int:
        return self.ask(_margin)

    @property
    def critical(self) -> bool:
        return self.grade.startswith("critical")

    def made_by(self, margin: int) -> bool:
        return self.ask(lambda result: result.margin >= margin)


# Each question is made once, because the odds remember its answers.
_passed: Callable[[Graded], bool] = attrgetter("passed")
_grade: Callable[[Graded], Grade] = attrgetter("grade")
_margin: Callable[[Graded], int] = attrgetter("margin")
