"""Checks: a throw against a target, and how it came out."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

from gmtravel.dice.dice import Throw, Throwable

H = TypeVar("H", bound=Hashable)

Grade = Literal["critical-success", "success", "failure", "critical-failure"]
GRADES: tuple[Grade, ...] = ("critical-success", "success", "failure", "critical-failure")


class Modifier(NamedTuple):
    reason: str
    amount: float


class Result(NamedTuple):
    grade: Grade
    margin: int  # 0 or more on a success, and -1 or less on a failure

    @property
    def passed(self) -> bool:
        return self.grade in ("success", "critical-success")


def by_margin(check: "Check", throw: Throw) -> Grade:
    return "success" if check.margin(throw) >= 0 else "failure"


class Check(NamedTuple):
    """Succeeds at or over `target` once `bonus` is added; with `under`, at or under `target`.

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

    def margin(self, throw: Throw) -> int:
        over = throw.value + self.bonus - self.target
        return -over if self.under else over

    def result(self, throw: Throw) -> Result:
        return _agreeing(self.grade(self, throw), self.margin(throw))

    def typed(self, grade: Grade) -> Result:
        """The result for a typed outcome. A critical is as near a one as the dice could give."""
        if grade in ("success", "failure"):
            return Result(grade, self.typed_margin if grade == "success" else -1)
        results = (self.result(throw) for throw, _ in self.dice.chances())
        margins = (result.margin for result in results if result.grade == grade)
        return _agreeing(grade, min(margins, key=abs, default=0))

    def chance(self) -> float:
        return _chance(self)

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.dice}{bonus}, {self.target} or {'less' if self.under else 'more'}"


@lru_cache(maxsize=1024)
def _chance(check: Check) -> float:
    chances = check.dice.chances()
    return round(sum(chance for throw, chance in chances if check.result(throw).passed), 14)


def _agreeing(grade: Grade, margin: int) -> Result:
    result = Result(grade, max(margin, 0))
    return result if result.passed else Result(grade, min(margin, -1))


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

    __slots__ = ("_result",)

    def __init__(self, result: Result) -> None:
        self._result = result

    def ask(self, question: Callable[[Result], H]) -> H:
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


def _passed(result: Result) -> bool:
    return result.passed


def _grade(result: Result) -> Grade:
    return result.grade


def _margin(result: Result) -> int:
    return result.margin
