"""GURPS Hitch Hiker's Guide: eight drives."""

from collections.abc import Sequence
from importlib import import_module

from gmtravel.rulebook.book import Rulebook
from gmtravel.systems.hitchhiker.base import GurpsDrive, GurpsSettings
from gmtravel.systems.hitchhiker.rules import HitchhikerRules


def drive(name: str, book: Rulebook) -> GurpsDrive[GurpsSettings]:
    """`black-hole` is the class `BlackHole`, in the module `black_hole`."""
    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    kind: type[GurpsDrive[GurpsSettings]] = getattr(module, name.title().replace("-", ""))
    return kind(book.of(HitchhikerRules))


def check(book: Rulebook, names: Sequence[str]) -> None:
    book.of(HitchhikerRules).check(names)
