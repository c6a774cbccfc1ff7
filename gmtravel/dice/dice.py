"""Things that are thrown: dice, and anything else that shows one number by chance."""

import operator
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple, Protocol

from gmtravel.dice import weights

# The faces of a D66 and of a D666.
DIGIT_DICE = {
    int("6" * count): [int("".join(digits)) for digits in product("123456", repeat=count)]
    for count in (2, 3)
}


COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


class Throw(NamedTuple):
    value: int
    faces: Sequence[int] = ()
    botched: bool = False  # for pools whose faces can spoil a throw, whatever its value


class Throwable(Protocol):
    """Dice, a pool or a field of a card. `str()` must name it."""

    def __hash__(self) -> int: ...

    def throw(self, random: Random) -> Throw: ...

    def chances(self) -> Sequence[tuple[Throw, float]]:
        """Every throw that matters to the rules, with its chance."""

    def refusal(self, value: int) -> str | None:
        """Why a typed value is impossible, or None if it can come up."""


class Dice(NamedTuple):
    """One term of an expression: `3D6`, `4D6kh3`, `1D8!`, `1D66`."""

    number: int
    sides: int
    keep: int = 0  # the highest so many; if negative, the lowest; if 0, all
    explodes: bool = False  # a die at its maximum rolls again and adds
    digits: bool = False  # each die is two or three D6s, read as the digits of one number
    success: tuple[str, int] | None = None  # count the dice that meet this, such as (">=", 8)

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        sides = f"({self.sides})" if self.sides in DIGIT_DICE and not self.digits else self.sides
        counted = "cs{}{}".format(*self.success) if self.success else ""
        return f"{self.number}D{sides}{'!' if self.explodes else ''}{keep}{counted}"

    def _successes(self, faces: Iterable[int]) -> int:
        assert self.success
        comparison, target = self.success
        return sum(COMPARISONS[comparison](face, target) for face in faces)

    @property
    def kept(self) -> int:
        return min(abs(self.keep), self.number) or self.number

    def throw(self, random: Random) -> Throw:
        draw, (number, sides, keep, explodes, digits, success) = random.random, self
        if digits:
            faces = random.choices(DIGIT_DICE[sides], k=number)
        elif number == 1:  # much the commonest, and a comprehension would double its time
            faces = [int(draw() * sides) + 1]
        else:
            faces = [int(draw() * sides) + 1 for _ in range(number)]
        if explodes:
            for index in range(number):
                face = faces[index]
                while face == sides:
                    face = int(draw() * sides) + 1
                    faces[index] += face
        if success:
            return Throw(self._successes(faces), faces)
        if keep:
            return Throw(sum(sorted(faces, reverse=keep > 0)[: self.kept]), faces)
        return Throw(sum(faces), faces)

    def weights(self, budget: weights.Budget) -> weights.Weights:
        if self.success:
            hits = self._successes(range(1, self.sides + 1))
            die: weights.Weights = {
                n: ways for n, ways in enumerate((self.sides - hits, hits)) if ways
            }
            return weights.repeated(die, self.number, budget)
        if not (self.explodes or self.digits) and self.kept == self.number:
            return weights.plain_dice(self.number, self.sides, budget)
        if self.explodes:
            die = weights.exploding(self.sides)
        elif self.digits:
            die = dict.fromkeys(DIGIT_DICE[self.sides], 1)
        else:
            die = weights.plain_dice(1, self.sides, budget)
        if self.kept == self.number:
            return weights.repeated(die, self.number, budget)
        return weights.best_of(die, self.number, self.kept, budget, highest=self.keep > 0)

    def chances(self) -> Sequence[tuple[Throw, float]]:
        return _chances(self)

    def refusal(self, value: int) -> str | None:
        if self.success:
            return None if 0 <= value <= self.number else f"{self} counts 0 to {self.number}"
        if self.digits:
            possible = any(throw.value == value for throw, _ in self.chances())
            return None if possible else f"{self} is read as digits, each from 1 to 6"
        if not self.explodes:
            possible = self.kept <= value <= self.kept * self.sides
            return None if possible else f"{self} shows {self.kept} to {self.kept * self.sides}"
        if value < self.kept:
            return f"{self} shows at least {self.kept}"
        if self.kept == 1 and value % self.sides == 0:
            return f"a D{self.sides} that shows {self.sides} is rolled again and added"
        return None


D100 = Dice(1, 100)


def mean_of(thrown: Throwable) -> float:
    if isinstance(thrown, Dice) and not any(thrown[2:]):  # nothing but a number and a size
        return thrown.number * (thrown.sides + 1) / 2
    return sum(throw.value * chance for throw, chance in thrown.chances())


@lru_cache(maxsize=256)
def _chances(dice: Dice) -> Sequence[tuple[Throw, float]]:
    chances = weights.chances(dice.weights(weights.Budget()))
    return [(Throw(int(total)), chance) for total, chance in chances.items()]
