"""Trying a referee's drive out when it is loaded, so that it does not fail in mid-jump."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product

from gmtravel.common.errors import Mistakes
from gmtravel.common.records import field_name
from gmtravel.dice.formula import Formula
from gmtravel.dice.tree import Names
from gmtravel.systems.custom.model import CHECK_PARTS, Compiled, LocatedFormula

_RISKY = ("/", "÷", "^", "**", "sqrt", "(")  # a formula with none of these always has an answer
_MARGINS = range(-24, 25)


def try_out(model: Compiled, mistakes: Mistakes) -> None:
    """Test each formula with the default options, at two distances and every likely margin."""
    for each in model.every_sum:
        if any(sign in each.formula.text.lower() for sign in _RISKY):
            with mistakes.gathered():
                for names in _trials(model, each):
                    each.worked(partial(Formula.chances, names=names))


def _trials(model: Compiled, tried: LocatedFormula) -> Iterator[Names]:
    of_checks = any(name.endswith(CHECK_PARTS) and "." in name for name in tried.formula.names)
    defaults = model.settings.model_fields
    chosen = (f"{n}.{field_name(defaults[n].default)}" for n in model.choices if n in defaults)
    stock = {**model.usual, **dict.fromkeys(("on_lane", "travel", "amount", *chosen), 1)}
    for distance, margin in product((1, 2), _MARGINS if of_checks else (0,)):
        names = defaultdict(float, stock, distance=distance)
        for name, each in model.let.items():
            names[name] = _or_one(each, names)
        for named in (*model.checks, *model.called.values()):
            total = _or_one(named.target, names) + (-margin if named.under else margin)
            parts = zip(CHECK_PARTS, (margin, total, margin >= 0), strict=True)
            names.update({f"{named.name}.{part}": value for part, value in parts})
        yield names


def _or_one(each: LocatedFormula, names: Names) -> float:
    """Return the formula's value, or 1 if it fails. Its own test reports that failure."""
    with Mistakes().gathered():
        return each.value(names)
    return 1
