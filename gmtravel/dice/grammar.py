"""Text to tree. The parser is ours because the libraries reject `2D`, `1D5+skill` and `(1d6)d6`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import suggestion
from gmtravel.dice.dice import DIGIT_DICE
from gmtravel.dice.tree import FUNCTIONS, Chain, Choice, Constant, Function, Name, Node, Term

LONGEST = 2_000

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


class Parsed(NamedTuple):
    tree: Node
    names: frozenset[str]
    terms: int  # of dice


def parse(text: str) -> Parsed:
    limits.within(len(text), LONGEST, "characters in a formula")
    parser = _Parser(text)
    tree = parser.expression(0)
    if parser.next:
        unit = " (a formula's numbers take no unit)" if parser.next.isalpha() else ""
        raise parser.mistake(f"an operator such as + or *{unit}")
    return Parsed(tree, frozenset(parser.names), parser.terms)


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
            return self.spec(word)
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

    def spec(self, name: str) -> Node:
        if name not in _CALLABLE:
            raise BadInput(f"There is no function '{name}'.{suggestion(name, _CALLABLE)}")
        if name == "if":
            return Choice(*self.arguments(3, 3))
        if name in FUNCTIONS:
            return Function(name, self.arguments(1, 1)[0])
        first, *others = self.arguments(2, LONGEST)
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
        digits = token["sides"] in map(str, DIGIT_DICE)
        term = Term(number, sides, keep, bool(token["explodes"]), digits, which.startswith("d"))
        if token["comparison"]:
            term = term._replace(success=(token["comparison"], int(token["target"])))
        if isinstance(number, Constant) and isinstance(sides, Constant):
            return term._replace(fixed=term.dice(number.number, sides.number))
        return term
