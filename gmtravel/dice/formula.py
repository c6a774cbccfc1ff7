"""A dice expression or a formula, such as `2D+3` or `148 + 6D6 * distance`. It cannot run code."""

from collections.abc import Collection
from functools import lru_cache
from types import MappingProxyType
from typing import Annotated, NamedTuple

from pydantic import GetPydanticSchema

from gmtravel.common.errors import BadInput
from gmtravel.common.names import suggestion
from gmtravel.common.records import from_text
from gmtravel.dice import grammar, weights
from gmtravel.dice.dice import Dice, mean_of
from gmtravel.dice.tree import Chain, Function, Names, Node, Term, Thrower

NO_NAMES: Names = MappingProxyType({})
_LARGEST = 1e100


def _no_dice(dice: Dice) -> float:
    raise BadInput(f"Dice ({dice}) cannot be rolled here.")


class Formula(NamedTuple):
    text: str
    tree: Node
    names: frozenset[str]
    terms: int  # of dice
    linear: bool  # its mean is the formula of its dice's means

    def __str__(self) -> str:
        return self.text

    @property
    def dice(self) -> Dice | None:
        """Return the dice if the formula is only dice, with nothing added."""
        return self.tree.fixed if isinstance(self.tree, Term) else None

    def knowing(self, names: Collection[str]) -> "Formula":
        """Check that the formula uses no names but these, and return it."""
        for name in sorted(self.names):
            if name not in names:
                raise BadInput(f"'{self}' has an unknown name, '{name}'.{suggestion(name, names)}")
        return self

    def value(self, names: Names = NO_NAMES, throw: Thrower = _no_dice) -> float:
        """The result, with `throw` asked for the total of each term of dice in turn."""
        try:
            return _bounded(self.tree.value(names, throw))
        except BadInput:
            raise
        except (ArithmeticError, ValueError) as error:
            raise self._unworkable(error) from None

    def chances(self, names: Names = NO_NAMES) -> dict[float, float]:
        """The exact chance of each result, lowest first."""
        try:
            chances = weights.chances(self.tree.weights(names, weights.Budget()))
            return {_bounded(total): chance for total, chance in chances.items()}
        except BadInput:
            raise
        except (ArithmeticError, ValueError) as error:
            raise self._unworkable(error) from None

    def mean(self, names: Names = NO_NAMES) -> float:
        if self.linear:
            return self.value(names, mean_of)
        return sum(total * chance for total, chance in self.chances(names).items())

    def _unworkable(self, error: Exception) -> BadInput:
        if isinstance(error, ZeroDivisionError):
            return BadInput(f"'{self}' divides by zero.")
        if isinstance(error, OverflowError):
            return BadInput(f"'{self}' gives a number that is too large.")
        return BadInput(f"'{self}' has no answer: it takes a root or power that does not exist.")


@lru_cache(maxsize=1024)
def formula(text: str) -> Formula:
    tree, names, terms = grammar.parse(text)
    return Formula(text.strip(), tree, names, terms, _is_linear(tree))


def _bounded(value: float) -> float:
    if not abs(value) < _LARGEST:
        raise OverflowError
    return value


def _is_linear(node: Node) -> bool:
    match node:
        case Term():
            return not _has_dice(node.number) and not _has_dice(node.sides)
        case Function("-", argument):
            return _is_linear(argument)
        case Chain(first, rest) if all(symbol in "+-*/" for symbol, _ in rest):
            return _is_linear(first) and all(
                not _has_dice(part) if symbol == "/" else _is_linear(part) for symbol, part in rest
            )
    return not _has_dice(node)


def _has_dice(node: object) -> bool:
    return isinstance(node, Term) or (isinstance(node, tuple) and any(map(_has_dice, node)))


def using(*names: str) -> GetPydanticSchema:
    """Annotates a field in the rules as a formula that may use these names."""
    return from_text(lambda text: formula(text).knowing(names))


Rolled = Annotated[Formula, using()]
