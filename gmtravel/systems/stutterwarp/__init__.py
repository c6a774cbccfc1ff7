"""Traveller: the stutterwarp."""

from collections.abc import Sequence

from gmtravel.rulebook.book import Rulebook
from gmtravel.systems.stutterwarp.drive import Stutterwarp
from gmtravel.systems.stutterwarp.rules import StutterRules


def drive(name: str, book: Rulebook) -> Stutterwarp:
    return Stutterwarp(book.of(StutterRules))


def check(book: Rulebook, names: Sequence[str]) -> None:
    book.of(StutterRules).check(names)
