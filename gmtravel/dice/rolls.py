"""The source of rolls that every rule is given.

Dice at the table (`live.py`), exact enumeration and sampling (`explore.py`) are all sources of
this one kind, so the odds are those of the very code that plays.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple, TypeVar

from gmtravel.common import limits
from gmtravel.common.errors import BadInput, Barred
from gmtravel.dice.checks import Check, Verdict
from gmtravel.dice.dice import D100, Throwable
from gmtravel.dice.formula import NO_NAMES, Formula, Names
from gmtravel.dice.tables import Table

T = TypeVar("T")


class StandIn(str):
    """The title of a job, such as `The astrogator`, when nobody aboard can do it."""


class RollSpec(NamedTuple):
    """A roll that the rules call for, declared once for `--roll`, `--ask`, `why` and the manual."""

    label: str  # ends in a colon if it is rolled for each person: `save:`
    about: str
    rule: str = ""  # the key of the rule behind it, which gives its origin
    roller: str = ""  # who makes it, if a player does: `the astrogator`
    secret: bool = False
    navigation: bool = False  # `plot`'s chance is that none of these checks fails
    dice: Throwable | None = None  # if always the same, so that a typed value is checked at once

    def of(self, person: str) -> "RollSpec":
        label, about, rule, roller, secret, navigation, dice = self
        return RollSpec(label + person, about, rule, roller and person, secret, navigation, dice)

    def by(self, person: str) -> "RollSpec":
        """Name who makes this roll. With no name, a stand-in makes it."""
        return RollSpec(*self[:3], person or StandIn(self.roller), *self[4:])


class Attempts(NamedTuple):
    verdict: Verdict  # of the try that succeeded
    tries: float
    spent: float


class Rolls(ABC):
    memory: dict[str, Any]  # what lasts from roll to roll within a command: the cards drawn

    def roll(self, spec: RollSpec, dice: Formula | Throwable, names: Names = NO_NAMES) -> int:
        """Roll a total that decides what happens next. Exact odds follow every possible total."""
        if isinstance(dice, Formula):
            return math.floor(round(self._work_out(spec, dice, names), 9))
        return self._throw(spec, dice)

    def amount(self, spec: RollSpec, dice: Formula | Throwable, names: Names = NO_NAMES) -> float:
        """Roll a total that only sets a size, such as the length of a delay.

        Exact odds take its mean instead of following every total, so no outcome may hang on it.
        """
        if isinstance(dice, Formula):
            return self._work_out(spec, dice, names)
        return self._throw(spec, dice)

    def aside(self, spec: RollSpec, dice: Throwable) -> float:
        """Roll an amount that affects neither the outcome nor the time, such as a direction."""
        return self._throw(spec, dice)

    def happens(self, spec: RollSpec, percent: int) -> bool:
        """Roll a flat percent chance, which is not a character's success or failure."""
        return self.table(spec, _percent_table(percent)) == "it happens"

    def until(
        self,
        spec: RollSpec,
        check: Check,
        cost: tuple[RollSpec, Formula] | None = None,
        names: Names = NO_NAMES,
    ) -> Attempts:
        """Try a check until it succeeds, rolling `cost` (its time, say) for each try."""
        spent = 0.0
        for tries in range(1, limits.NAVIGATION_ROLLS + 1):
            spent += self.amount(*cost, names) if cost else 0
            if verdict := self.check(spec._replace(navigation=False), check):
                return Attempts(verdict, tries, spent)
            if not check.chance():
                raise hopeless(spec, check)
        limit = f"{limits.NAVIGATION_ROLLS:,} navigation rolls"
        raise BadInput(f"{spec.about} needs {check}, and went past the limit of {limit}.")

    def disclose(self, count: int) -> None:  # noqa: B027 (only a source with a record has work)
        """Mark the most recent rolls as no longer secret."""

    def annotate(self, note: str) -> None:  # noqa: B027
        """Say what came of the last roll, for `why`."""

    def expect(self, people: Iterable[str]) -> None:  # noqa: B027
        """Set who may be named in typed rolls, if they are not the ship's own crew."""

    @abstractmethod
    def check(self, spec: RollSpec, check: Check) -> Verdict: ...

    @abstractmethod
    def table(self, spec: RollSpec, table: Table[T], modifier: int = 0) -> T: ...

    @abstractmethod
    def _throw(self, spec: RollSpec, dice: Throwable) -> int: ...

    def _work_out(self, spec: RollSpec, formula: Formula, names: Names) -> float:
        return formula.value(names, lambda dice: self._throw(spec, dice))


@cache
def _percent_table(percent: int) -> Table[str]:
    return Table(D100, {f"{percent} or less": "it happens", f"{percent + 1}+": "it does not"})


def hopeless(spec: RollSpec, check: Check) -> Barred:
    return Barred(f"{spec.about} can never succeed: it needs {check}.")
