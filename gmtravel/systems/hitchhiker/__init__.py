"""GURPS Hitch Hiker's Guide: eight drives."""

from collections.abc import Sequence
from importlib import import_module

from gmtravel.rulebook.book import Rulebook
from gmtravel.systems.hitchhiker.base import GurpsDrive, GurpsSettings
from gmtravel.systems.hitchhiker.rules import HitchhikerRules

_DAILY = ("quark", "black-hole", "charm", "bad-news")


def drive(name: str, book: Rulebook) -> GurpsDrive[GurpsSettings]:
    """`black-hole` is the class `BlackHole`, in the module `daily_drives`."""
    module = import_module(".daily_drives" if name in _DAILY else ".hopping_drives", __name__)
    kind: type[GurpsDrive[GurpsSettings]] = getattr(module, name.title().replace("-", ""))
    return kind(book.of(HitchhikerRules))


def check(book: Rulebook, names: Sequence[str]) -> None:
    book.of(HitchhikerRules).check(names)
