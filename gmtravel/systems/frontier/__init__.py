"""Star Frontiers: the Void drive."""

from collections.abc import Sequence

from gmtravel.rulebook.book import Rulebook
from gmtravel.systems.frontier.drive import VoidDrive
from gmtravel.systems.frontier.rules import FrontierRules


def drive(name: str, book: Rulebook) -> VoidDrive:
    return VoidDrive(book.of(FrontierRules))


def check(book: Rulebook, names: Sequence[str]) -> None:
    book.of(FrontierRules).check(names)
