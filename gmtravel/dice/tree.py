"""A formula as a tree. Each kind of node knows its value, and the distribution of its values."""

import math
import operator
from collections.abc import Callable, Mapping
from itertools import product
from typing import NamedTuple, TypeAlias

from gmtravel.common.errors import BadInput
from gmtravel.dice import weights
from gmtravel.dice.dice import Dice, checked_dice
from gmtravel.dice.weights import Budget, Weights

Names = Mapping[str, float]
Thrower = Callable[[Dice], float]
Node: TypeAlias = "Constant | Name | Term | Chain | Function | Choice"


def _power(base: float, exponent: float) -> float:
    return math.pow(base, exponent)  # always a float, so 9^9^9 overflows instead of running on


def _tidied(rounding: Callable[[float], int]) -> Callable[[float], int]:
    """Remove floating-point error, so that 0.1 × 30 is exactly 3."""
    return lambda value: rounding(round(value, 9))


OPERATORS: Mapping[str, Callable[[float, float], float]] = {
    "or": lambda a, b: int(bool(a or b)),
    "and": lambda a, b: int(bool(a and b)),
    "<": lambda a, b: int(a < b),
    "<=": lambda a, b: int(a <= b),
    ">": lambda a, b: int(a > b),
    ">=": lambda a, b: int(a >= b),
    "=": lambda a, b: int(a == b),
    "!=": lambda a, b: int(a != b),
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "min": min,
    "max": max,
}
FUNCTIONS: Mapping[str, Callable[[float], float]] = {
    "-": operator.neg,
    "not": lambda value: int(not value),
    "abs": abs,
    "ceil": _tidied(math.ceil),
    "floor": _tidied(math.floor),
    "round": _tidied(lambda value: math.floor(value + 0.5)),
    "sqrt": math.sqrt,
}


class Constant(NamedTuple):
    number: float

    def value(self, names: Names, throw: Thrower) -> float:
        return self.number

    def weights(self, names: Names, budget: Budget) -> Weights:
        return {self.number: 1}


class Name(NamedTuple):
    name: str

    def value(self, names: Names, throw: Thrower) -> float:
        return names[self.name]

    def weights(self, names: Names, budget: Budget) -> Weights:
        return {names[self.name]: 1}


class Term(NamedTuple):
    """Dice in a formula. `fixed` holds them if their number and size are constants."""

    number: Node
    sides: Node
    keep: int
    explodes: bool
    digits: bool
    drops: bool  # `keep` counts the dice at the other end, which are dropped
    success: tuple[str, int] | None = None
    fixed: Dice | None = None

    def value(self, names: Names, throw: Thrower) -> float:
        if self.fixed:
            return throw(self.fixed)
        return throw(self.dice(self.number.value(names, throw), self.sides.value(names, throw)))

    def weights(self, names: Names, budget: Budget) -> Weights:
        if self.fixed:
            return self.fixed.weights(budget)
        numbers = self.number.weights(names, budget)
        sizes = self.sides.weights(names, budget)
        pairs = product(numbers.items(), sizes.items())
        return weights.mixed(
            ((a * b, self.dice(n, s).weights(budget)) for (n, a), (s, b) in pairs), budget
        )

    def dice(self, number: float, sides: float) -> Dice:
        keep = self.keep
        if self.drops:
            if abs(keep) >= number:
                raise BadInput(f"Dropping {abs(keep)} of {number:g} dice would leave none.")
            keep = int(math.copysign(number, keep)) - keep
        dice = checked_dice(number, sides, keep, self.explodes, self.digits)
        if self.success and (keep or self.explodes or self.digits):
            raise BadInput("Successes can be counted only on plain dice, as in 8d10cs>=8.")
        return dice._replace(success=self.success) if self.success else dice


class Chain(NamedTuple):
    """Operators worked left to right. It is flat, so that a long sum is not a deep tree."""

    first: Node
    rest: tuple[tuple[str, Node], ...]

    def value(self, names: Names, throw: Thrower) -> float:
        total = self.first.value(names, throw)
        for symbol, node in self.rest:
            total = OPERATORS[symbol](total, node.value(names, throw))
        return total

    def weights(self, names: Names, budget: Budget) -> Weights:
        total = self.first.weights(names, budget)
        for symbol, node in self.rest:
            total = weights.combined(total, node.weights(names, budget), OPERATORS[symbol], budget)
        return total


class Function(NamedTuple):
    name: str
    argument: Node

    def value(self, names: Names, throw: Thrower) -> float:
        return FUNCTIONS[self.name](self.argument.value(names, throw))

    def weights(self, names: Names, budget: Budget) -> Weights:
        apply = FUNCTIONS[self.name]
        return weights.combined(
            self.argument.weights(names, budget), {0: 1}, lambda a, _: apply(a), budget
        )


class Choice(NamedTuple):
    """`if(test, yes, no)`. Only the branch that is taken is worked out or rolled."""

    test: Node
    yes: Node
    no: Node

    def value(self, names: Names, throw: Thrower) -> float:
        return (self.yes if self.test.value(names, throw) else self.no).value(names, throw)

    def weights(self, names: Names, budget: Budget) -> Weights:
        tests = Function("not", self.test).weights(names, budget)
        branches = (self.yes, self.no)
        return weights.mixed(
            ((weight, branches[int(no)].weights(names, budget)) for no, weight in tests.items()),
            budget,
        )
