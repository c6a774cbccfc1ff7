"""Trying a referee's drive out when it is loaded, so that it does not fail in mid-jump."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from gmtravel.common.errors import BadInput, Mistakes
from gmtravel.common.names import fold
from gmtravel.common.yaml_files import Document
from gmtravel.dice.formula import Formula
from gmtravel.dice.tree import Names
from gmtravel.systems import GAMES
from gmtravel.systems.custom.drive import YamlDrive
from gmtravel.systems.custom.model import CHECK_PARTS, Compiled, LocatedFormula

_RISKY = ("/", "÷", "^", "**", "sqrt", "(")  # a formula with none of these always has an answer
_MARGINS = range(-24, 25)


def prove(drive: YamlDrive, document: Document) -> None:
    """Work each formula out for the stock ship, at two distances and at each margin."""
    if any(fold(drive.name) == fold(name) for game in GAMES for name in game.drives):
        raise BadInput(
            f"{document.where()}: {drive.name} is a game's own drive. Choose another name."
        )
    mistakes, model = Mistakes(), drive.model
    risky = [
        each
        for each in model.every_sum
        if any(sign in each.formula.text.lower() for sign in _RISKY)
    ]
    for each in risky:
        with mistakes.gathered():
            for names in _trials(model, each):
                each.worked(partial(Formula.chances, names=names))
    mistakes.raise_any()


def _trials(model: Compiled, tried: LocatedFormula) -> Iterator[Names]:
    of_checks = sorted(
        name for name in tried.formula.names if name.endswith(CHECK_PARTS) and "." in name
    )
    for distance, margin in product((1, 2), _MARGINS if of_checks else (0,)):
        names = {**model.usual, "distance": distance, "on_lane": 1, "travel": 1}
        for name, each in model.let.items():
            names[name] = each.value(names)
        for named in model.checks:
            total = named.target.value(names) + (-margin if named.under else margin)
            names |= {
                f"{named.name}.margin": margin,
                f"{named.name}.passed": margin >= 0,
                f"{named.name}.total": total,
            }
        yield names
