"""Future Imperfect: TISA and tachyon flight."""

from collections.abc import Sequence

from gmtravel.rulebook.book import Rulebook
from gmtravel.systems.imperfect.rules import ImperfectRules
from gmtravel.systems.imperfect.tachyon import Tachyon


def drive(name: str, book: Rulebook) -> Tachyon:
    return Tachyon(book.of(ImperfectRules))


def check(book: Rulebook, names: Sequence[str]) -> None:
    book.of(ImperfectRules).check(names)
