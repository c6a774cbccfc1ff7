"""Odds, by running a rule once for every way that its rolls can fall, or for a sample of them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import TypeVar

from gmtravel.dice.checks import Check, Result, Verdict
from gmtravel.dice.dice import Throwable, mean_of
from gmtravel.dice.formula import NO_NAMES, Formula
from gmtravel.dice.rolls import Attempts, Call, Rolls, hopeless
from gmtravel.dice.tables import Table
from gmtravel.dice.tree import Names

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
_Results = Sequence[tuple[Result, float]]
_NEGLIGIBLE = 1e-18


class _DeadEnd(Exception):
    """No way on is left that the explorer is asked to follow."""


class Explorer(Rolls):
    """Follows every branch. With `flawless`, only those in which no navigation check fails.

    Amounts come to their means, or are drawn from `random` if that is given.
    """

    def __init__(self, *, flawless: bool = False, random: Random | None = None) -> None:
        self.flawless = flawless
        self.random = random
        self.met_amounts = False  # on the branch in hand
        self.memory = {}
        self._chance = 1.0
        self._path: list[int] = []
        self._depth = 0
        self._waiting: list[list[int]] = []

    def branches(self, rule: Callable[[Rolls], T]) -> Iterator[tuple[T, float]]:
        """Each result with its chance. The rule is run afresh from its start for each."""
        self._waiting = [[]]
        while self._waiting:
            self._path, self._depth, self._chance = self._waiting.pop(), 0, 1.0
            self.met_amounts, self.memory = False, {}
            try:
                yield rule(self), self._chance
            except _DeadEnd:
                continue

    def choose(self, options: Sequence[tuple[T, float]]) -> T:
        if self._depth == len(self._path):
            self._waiting.extend([*self._path, other] for other in range(1, len(options)))
            self._path.append(0)
        option, chance = options[self._path[self._depth]]
        self._depth += 1
        self._chance *= chance
        return option

    def check(self, call: Call, check: Check) -> Verdict:
        if not (self.flawless and call.navigation):
            return _OpenVerdict(self, check.results())
        chance, successes = _successes(check)
        self._chance *= chance
        if self._chance < _NEGLIGIBLE:
            raise _DeadEnd
        return _OpenVerdict(self, successes)

    def amount(self, call: Call, dice: Formula | Throwable, names: Names = NO_NAMES) -> float:
        random = self.random
        if not isinstance(dice, Formula):
            self.met_amounts = True
            return dice.throw(random).value if random else mean_of(dice)
        self.met_amounts |= dice.terms > 0
        return dice.value(names, lambda d: d.throw(random).value) if random else dice.mean(names)

    def until(
        self,
        call: Call,
        check: Check,
        cost: tuple[Call, Formula] | None = None,
        names: Names = NO_NAMES,
    ) -> Attempts:
        """Retries are summed in closed form: the last try succeeds, after 1/p tries on average."""
        chance, successes = _successes(check)
        if not chance:
            raise hopeless(call, check)
        self.met_amounts = True
        verdict = _OpenVerdict(self, successes)
        if not self.random:
            return Attempts(verdict, 1 / chance, self.amount(*cost, names) / chance if cost else 0)
        tries = 1
        while self.random.random() >= chance:
            tries += 1
        spent = sum(self.amount(*cost, names) for _ in range(tries)) if cost else 0
        return Attempts(verdict, tries, spent)

    def _throw(self, call: Call, dice: Throwable) -> int:
        return self.choose(dice.chances()).value

    def _row(self, call: Call, table: Table[T], modifier: int) -> int:
        return self.choose(_rows(table, modifier))


class Sampler(Explorer):
    """Follows one branch at random. A flawless run is weighed by the chance that it was so."""

    random: Random

    def __init__(self, random: Random, *, flawless: bool = False) -> None:
        super().__init__(flawless=flawless, random=random)

    def choose(self, options: Sequence[tuple[T, float]]) -> T:
        point = self.random.random()
        for option, chance in options:
            point -= chance
            if point < 0:
                return option
        return options[-1][0]

    def check(self, call: Call, check: Check) -> Verdict:
        if self.flawless and call.navigation:
            return super().check(call, check)
        return Verdict(check.result(check.dice.throw(self.random)))

    def _throw(self, call: Call, dice: Throwable) -> int:
        return dice.throw(self.random).value


class _OpenVerdict(Verdict):
    """Stays undecided between all the results that agree with the answers given so far."""

    __slots__ = ("_explorer", "_results")

    def __init__(self, explorer: Explorer, results: _Results) -> None:
        self._explorer = explorer
        self._results = results

    def ask(self, question: Callable[[Result], H]) -> H:
        groups: dict[H, list[tuple[Result, float]]] = {}
        whole = 0.0
        for pair in self._results:
            groups.setdefault(question(pair[0]), []).append(pair)
            whole += pair[1]
        if len(groups) == 1:
            return next(iter(groups))
        shares = [(key, sum(c for _, c in pairs) / whole) for key, pairs in groups.items()]
        answer = self._explorer.choose(shares)
        self._results = groups[answer]
        return answer


@lru_cache(maxsize=512)
def _successes(check: Check) -> tuple[float, _Results]:
    successes = [(result, chance) for result, chance in check.results() if result.passed]
    return sum(chance for _, chance in successes), successes


@lru_cache(maxsize=512)
def _rows(table: Table[T], modifier: int) -> Sequence[tuple[int, float]]:
    chances: dict[int, float] = {}
    for throw, chance in table.dice.chances():
        row = table.row(throw.value + modifier)
        chances[row] = chances.get(row, 0) + chance
    return list(chances.items())
