"""Odds, by running a rule once for every way that its rolls can fall, or for a sample of them."""

import math
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import TypeVar

from gmtravel.dice.checks import Check, Graded, Verdict
from gmtravel.dice.dice import Dice, Throwable, mean_of
from gmtravel.dice.formula import NO_NAMES, Formula, Names
from gmtravel.dice.rolls import Attempts, Rolls, RollSpec, hopeless
from gmtravel.dice.tables import Table, row_chances

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
_Results = Sequence[tuple[Graded, float]]
_NEGLIGIBLE = 1e-18
_MOST_COSTED = 30  # tries whose cost is rolled; any others are taken to be like them
_LARGEST_RANKED = 2_000  # the total of dice whose every total is worth listing

# Gives a throw its luck, from 0 to 1. It is told the branch, and how many throws came before.
Luck = Callable[[tuple[int, ...], int], float]


class _DeadEnd(Exception):
    """Raised when the explorer has no branch left that it was asked to follow."""


class Explorer(Rolls):
    """Follows every branch. With `flawless`, only those in which no navigation check fails.

    Amounts come to their means, unless `luck` says how each falls.
    """

    def __init__(self, *, flawless: bool = False, luck: Luck | None = None) -> None:
        self.flawless = flawless
        self.luck = luck
        self._throws = 0
        self.met_amounts = False  # on the branch in hand
        self.met_retries = False  # on any branch, so that luck decides how many dice are thrown
        self.memory = {}
        self._chance = 1.0
        self.path: list[int] = []  # which option was taken at each choice on the branch in hand
        self._depth = 0
        self._waiting: list[list[int]] = []

    def branches(
        self, rule: Callable[[Rolls], T], paths: Sequence[Sequence[int]] = ((),)
    ) -> Iterator[tuple[T, float]]:
        """Give each result that lies down these paths, with its chance. Each is a fresh run."""
        self._waiting = [list(path) for path in reversed(paths)]
        while self._waiting:
            self.path, self._depth, self._chance = self._waiting.pop(), 0, 1.0
            self.met_amounts, self.memory, self._throws = False, {}, 0
            try:
                yield rule(self), self._chance
            except _DeadEnd:
                continue

    def choose(self, options: Sequence[tuple[T, float]]) -> T:
        if self._depth == len(self.path):
            self._waiting.extend([*self.path, other] for other in range(1, len(options)))
            self.path.append(0)
        option, chance = options[self.path[self._depth]]
        self._depth += 1
        self._chance *= chance
        return option

    def check(self, spec: RollSpec, check: Check) -> Verdict:
        if not (self.flawless and spec.navigation):
            return _OpenVerdict(self, _all_results(check))
        successes = _successes(check)
        self._chance *= successes.chance
        if self._chance < _NEGLIGIBLE:
            raise _DeadEnd
        return _OpenVerdict(self, successes)

    def amount(self, spec: RollSpec, dice: Formula | Throwable, names: Names = NO_NAMES) -> float:
        if not isinstance(dice, Formula):
            self.met_amounts = True
            return self._total(dice) if self.luck else mean_of(dice)
        self.met_amounts |= dice.terms > 0
        return dice.value(names, self._total) if self.luck else dice.mean(names)

    def _next_luck(self) -> float:
        assert self.luck
        self._throws += 1
        return self.luck(tuple(self.path[: self._depth]), self._throws - 1)

    def _total(self, dice: Throwable) -> float:
        luck = self._next_luck()
        if isinstance(dice, Dice) and dice.number * dice.sides > _LARGEST_RANKED:
            return dice.throw(Random(luck)).value
        totals, below = _ranked(dice)
        return totals[min(bisect_right(below, luck), len(totals) - 1)]

    def aside(self, spec: RollSpec, dice: Throwable) -> float:
        return mean_of(dice)

    def until(
        self,
        spec: RollSpec,
        check: Check,
        cost: tuple[RollSpec, Formula] | None = None,
        names: Names = NO_NAMES,
    ) -> Attempts:
        """Retries are summed in closed form: the last try succeeds, after 1/p tries on average."""
        successes = _successes(check)
        if not (chance := successes.chance):
            raise hopeless(spec, check)
        self.met_amounts = self.met_retries = True
        verdict = _OpenVerdict(self, successes)
        if not self.luck:
            return Attempts(verdict, 1 / chance, self.amount(*cost, names) / chance if cost else 0)
        failures = math.log1p(-self._next_luck()) / math.log1p(-chance) if chance < 1 else 0
        tries = 1 + int(failures)
        costed = min(tries, _MOST_COSTED)
        spent = sum(self.amount(*cost, names) for _ in range(costed)) if cost else 0
        return Attempts(verdict, tries, spent * tries / costed)

    def _throw(self, spec: RollSpec, dice: Throwable) -> int:
        return self.choose(dice.chances()).value

    def table(self, spec: RollSpec, table: Table[T], modifier: int = 0) -> T:
        return table.results[self.choose(row_chances(table, modifier))]


class Sampler(Explorer):
    """Follows one random branch. A flawless run is weighted by its chance of being flawless."""

    def __init__(self, random: Random, *, flawless: bool = False) -> None:
        super().__init__(flawless=flawless, luck=lambda branch, throws: random.random())
        self.random = random

    def _total(self, dice: Throwable) -> float:
        return dice.throw(self.random).value

    def choose(self, options: Sequence[tuple[T, float]]) -> T:
        point = self.random.random()
        for option, chance in options:
            point -= chance
            if point < 0:
                return option
        return options[-1][0]

    def check(self, spec: RollSpec, check: Check) -> Verdict:
        if self.flawless and spec.navigation:
            return super().check(spec, check)
        return Verdict(check.result(check.dice.throw(self.random)))

    def _throw(self, spec: RollSpec, dice: Throwable) -> int:
        return dice.throw(self.random).value


class CoarseExplorer(Explorer):
    """Estimates expected values by following only a few typical totals of each throw."""

    def amount(self, spec: RollSpec, dice: Formula | Throwable, names: Names = NO_NAMES) -> float:
        return Rolls.amount(self, spec, dice, names)

    def _throw(self, spec: RollSpec, dice: Throwable) -> int:
        return self.choose(_few_totals(dice))


@lru_cache(maxsize=256)
def _ranked(dice: Throwable) -> tuple[list[int], list[float]]:
    """List the totals from lowest to highest, and the chance of each total or less."""
    chances = sorted((throw.value, chance) for throw, chance in dice.chances())
    return [total for total, _ in chances], list(accumulate(chance for _, chance in chances))


@lru_cache(maxsize=256)
def _few_totals(dice: Throwable) -> Sequence[tuple[int, float]]:
    """The middle of each third of the totals, weighted so that their mean is the true one."""
    chances = [(throw.value, chance) for throw, chance in dice.chances()]
    below = list(accumulate(chance for _, chance in chances))
    low, middle, high = (chances[bisect_right(below, k / 6 + 1e-9)][0] for k in (1, 3, 5))
    if not low < middle < high:
        return chances
    shift = (mean_of(dice) - (low + middle + high) / 3) / (high - low)
    # On a clock face, the thirds are evenly spread whatever their mean.
    shift = 0 if len({chance for _, chance in chances}) == 1 and len(chances) > 6 else shift
    return [(low, 1 / 3 - shift), (middle, 1 / 3), (high, 1 / 3 + shift)]


class _Possible:
    """Some of a check's results, each with its chance."""

    def __init__(self, results: _Results) -> None:
        self.results = results
        self.chance = sum(chance for _, chance in results)


_Answers = Sequence[tuple[tuple[H, _Possible], float]]  # each with its results, and its chance


class _OpenVerdict(Verdict):
    """A verdict that stays undecided among the results that fit the answers given so far."""

    __slots__ = ("_explorer", "_possible")

    def __init__(self, explorer: Explorer, possible: _Possible) -> None:
        self._explorer = explorer
        self._possible = possible
        self.thrown = None

    def ask(self, question: Callable[[Graded], H]) -> H:
        answers: _Answers[H] = _answers(self._possible, question)
        answer, self._possible = self._explorer.choose(answers) if answers[1:] else answers[0][0]
        return answer


@lru_cache(maxsize=512)
def _answers(possible: _Possible, question: Callable[[Graded], H]) -> _Answers[H]:
    groups: dict[H, list[tuple[Graded, float]]] = {}
    for pair in possible.results:
        groups.setdefault(question(pair[0]), []).append(pair)
    parts = {answer: _Possible(results) for answer, results in groups.items()}
    return [((answer, part), part.chance / possible.chance) for answer, part in parts.items()]


@lru_cache(maxsize=512)
def _all_results(check: Check) -> _Possible:
    return _Possible(check.results())


@lru_cache(maxsize=512)
def _successes(check: Check) -> _Possible:
    return _Possible([pair for pair in check.results() if pair[0].passed])
