"""Future Imperfect: TISA and tachyon flight."""

from collections.abc import Sequence

from gmtravel.rulebook.book import Rulebook
from gmtravel.systems.imperfect.drive import Tachyon
from gmtravel.systems.imperfect.rules import ImperfectRules


def drive(name: str, book: Rulebook) -> Tachyon:
    return Tachyon(book.of(ImperfectRules))


def check(book: Rulebook, names: Sequence[str]) -> None:
    book.of(ImperfectRules).check(names)
