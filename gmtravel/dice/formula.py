"""A dice expression or a formula, such as `2D+3` or `148 + 6D6 * distance`. It cannot run code.

A formula is a tree. Each kind of node knows its value, and the distribution of its values.
The parser is ours because the libraries reject `2D`, `1D5+skill` and `(1d6)d6`.
"""

import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from itertools import product
from types import MappingProxyType
from typing import Annotated, NamedTuple, TypeAlias

from pydantic import GetPydanticSchema

from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import suggestion
from gmtravel.common.records import from_text
from gmtravel.dice import weights
from gmtravel.dice.dice import DIGIT_DICE, Dice, mean_of
from gmtravel.dice.weights import Budget, Weights

Names = Mapping[str, float]
Thrower = Callable[[Dice], float]
Node: TypeAlias = "Constant | Name | Term | Chain | Function | Choice"
NO_NAMES: Names = MappingProxyType({})
_LARGEST = 1e100
_LONGEST = 2_000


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
    "^": math.pow,  # always a float, so 9^9^9 overflows instead of running on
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
        """Make the dice, refusing a number or size that is impossible or past a limit."""
        keep = self.keep
        if self.drops:
            if abs(keep) >= number:
                raise BadInput(f"Dropping {abs(keep)} of {number:g} dice would leave none.")
            keep = int(math.copysign(number, keep)) - keep
        limits.within(number, limits.DICE, "dice in one term")
        limits.within(sides, limits.SIDES, "sides on a die")
        if number < 0 or sides < 1 or number % 1 or sides % 1:
            raise BadInput(f"Cannot roll {number:g} dice with {sides:g} sides. Try 2d6.")
        if self.explodes and sides == 1:
            raise BadInput("A one-sided die cannot explode: it would be rolled again for ever.")
        if self.explodes and self.digits:
            raise BadInput(f"A D{sides:g} is read as digits, so it cannot explode.")
        if self.success and (keep or self.explodes or self.digits):
            raise BadInput("Successes can be counted only on plain dice, as in 8d10cs>=8.")
        return Dice(int(number), int(sides), keep, self.explodes, self.digits, self.success)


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
        except (ArithmeticError, ValueError) as error:
            raise self._unworkable(error) from None

    def chances(self, names: Names = NO_NAMES) -> dict[float, float]:
        """The exact chance of each result, lowest first."""
        try:
            chances = weights.chances(self.tree.weights(names, weights.Budget()))
            return {_bounded(total): chance for total, chance in chances.items()}
        except (ArithmeticError, ValueError) as error:
            raise self._unworkable(error) from None

    def mean(self, names: Names = NO_NAMES) -> float:
        if self.linear:
            return self.value(names, mean_of)
        return sum(total * chance for total, chance in self.chances(names).items())

    def _unworkable(self, error: Exception) -> BadInput:
        if isinstance(error, BadInput):
            return error
        if isinstance(error, ZeroDivisionError):
            return BadInput(f"'{self}' divides by zero.")
        if isinstance(error, OverflowError):
            return BadInput(f"'{self}' gives a number that is too large.")
        return BadInput(f"'{self}' has no answer: it takes a root or power that does not exist.")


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


_SPELLINGS = str.maketrans("×÷−–", "*/--")
_TOKEN = re.compile(
    r"""\s*(?:
        (?P<number>\d+\.?\d*|\.\d+)
      | (?P<die>d(?P<sides>\d+|%)?(?P<explodes>!(?!=))?(?P<keep>(?:k[hl]?|d[hl])\d*)?
            (?:\s*cs\s*(?P<comparison>[<>]=?|=)\s*(?P<target>\d{1,4}))?
            (?![a-wyz_]|x[a-z_]))
      | (?P<times>x(?![a-z_]))
      | (?P<word>[a-z_][a-z0-9_]*(?:\.[a-z_][a-z0-9_]*)*)
      | (?P<symbol><=|>=|==|!=|\*\*|\S)
    )""",
    re.VERBOSE | re.ASCII,
)
_SAME = {"==": "=", "**": "^", "x": "*"}
# How tightly each operator binds. `not` comes at 3, a minus sign at 7, and dice at 9.
_BINDING = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, "^": 8}
_BINDING |= dict.fromkeys(("<", "<=", ">", ">=", "=", "!="), 4)
_CALLABLE = [name for name in (*FUNCTIONS, "min", "max", "if") if name not in ("-", "not")]


@lru_cache(maxsize=1024)
def formula(text: str) -> Formula:
    limits.within(len(text), _LONGEST, "characters in a formula")
    parser = _Parser(text)
    tree = parser.expression(0)
    if parser.next:
        unit = " (a formula's numbers take no unit)" if parser.next.isalpha() else ""
        raise parser.mistake(f"an operator such as + or *{unit}")
    return Formula(text.strip(), tree, frozenset(parser.names), parser.terms, _is_linear(tree))


def using(*names: str) -> GetPydanticSchema:
    """Annotates a field in the rules as a formula that may use these names."""
    return from_text(lambda text: formula(text).knowing(names))


Rolled = Annotated[Formula, using()]


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text.lower().translate(_SPELLINGS).strip()))[::-1]
        self.names: set[str] = set()
        self.terms = 0
        self.depth = 0

    @property
    def next(self) -> str:
        word = self.tokens[-1][0].strip() if self.tokens else ""
        return _SAME.get(word, word)

    @property
    def next_kind(self) -> str | None:
        return self.tokens[-1].lastgroup if self.tokens else None

    def take(self) -> str:
        word = self.next
        self.tokens.pop()
        return word

    def expect(self, symbol: str) -> None:
        if self.next != symbol:
            raise self.mistake(f"'{symbol}'")
        self.take()

    def mistake(self, wanted: str) -> BadInput:
        found = f"at '{self.next}'" if self.next else "at the end"
        return BadInput(f"Cannot read '{self.text[:80]}': expected {wanted} {found}.")

    def nested(self, read: Callable[[int], Node], binding: int) -> Node:
        self.depth += 1
        limits.within(self.depth, limits.NESTING, "levels of nesting")
        node = read(binding)
        self.depth -= 1
        return node

    def expression(self, tighter_than: int) -> Node:
        first, rest = self.operand(), []
        while (binding := _BINDING.get(self.next, 0)) > tighter_than:
            symbol = self.take()
            if symbol == "^":  # the one operator that is worked from the right
                rest.append((symbol, self.nested(self.expression, binding - 1)))
            else:
                rest.append((symbol, self.expression(binding)))
        return Chain(first, tuple(rest)) if rest else first

    def operand(self) -> Node:
        if self.next in ("-", "+", "not"):
            sign = self.take()
            node = self.nested(self.expression, 3 if sign == "not" else 7)
            return node if sign == "+" else Function(sign, node)
        node = Constant(1) if self.next_kind == "die" else self.atom()
        return self.dice(node) if self.next_kind == "die" else node

    def atom(self) -> Node:
        if self.next_kind == "number":
            word = self.take()
            limits.within(float(word), limits.MAGNITUDE, "for a number")
            return Constant(float(word) if "." in word else int(word))
        if self.next == "(":
            return self.arguments(1, 1)[0]
        if self.next_kind != "word" or self.next in _BINDING:
            raise self.mistake("dice, a number or a name")
        word = self.take()
        if self.next == "(":
            return self.call(word)
        self.names.add(word)
        return Name(word)

    def arguments(self, least: int, most: int) -> list[Node]:
        self.expect("(")
        nodes = [self.nested(self.expression, 0)]
        while len(nodes) < least or (len(nodes) < most and self.next == ","):
            self.expect(",")
            nodes.append(self.nested(self.expression, 0))
        self.expect(")")
        return nodes

    def call(self, name: str) -> Node:
        if name not in _CALLABLE:
            raise BadInput(f"There is no function '{name}'.{suggestion(name, _CALLABLE)}")
        if name == "if":
            return Choice(*self.arguments(3, 3))
        if name in FUNCTIONS:
            return Function(name, self.arguments(1, 1)[0])
        first, *others = self.arguments(2, _LONGEST)
        return Chain(first, tuple((name, node) for node in others))

    def dice(self, number: Node) -> Node:
        token = self.tokens.pop()
        self.terms += 1
        sides: Node
        if token["sides"]:
            sides = Constant(100 if token["sides"] == "%" else int(token["sides"]))
        else:
            sides = self.atom() if self.next == "(" else Constant(6)
        which = token["keep"] or ""
        keep = int(which.lstrip("dkhl") or 1) if which else 0
        if which and not keep:
            raise BadInput(f"Cannot read '{self.text[:80]}': keep or drop at least one die.")
        keep *= -1 if which.startswith(("kl", "dh")) else 1
        explodes, drops = bool(token["explodes"]), which.startswith("d")
        digits = token["sides"] in map(str, DIGIT_DICE)
        success = (token["comparison"], int(token["target"])) if token["comparison"] else None
        term = Term(number, sides, keep, explodes, digits, drops, success)
        if isinstance(number, Constant) and isinstance(sides, Constant):
            return term._replace(fixed=term.dice(number.number, sides.number))
        return term
