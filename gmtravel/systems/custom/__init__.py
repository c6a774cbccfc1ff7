"""Drives that are written in YAML alone: the referee's own, and six that ship as examples."""

from collections.abc import Sequence
from functools import lru_cache

from gmtravel.common.errors import Mistakes
from gmtravel.rulebook.book import Rulebook
from gmtravel.systems.custom.compiler import compile_drive
from gmtravel.systems.custom.drive import YamlDrive


@lru_cache(maxsize=32)
def drive(name: str, book: Rulebook) -> YamlDrive:
    return YamlDrive(name, compile_drive(book.value("drives", name)))


def check(book: Rulebook, names: Sequence[str]) -> None:
    from gmtravel.systems.custom.dry_run import prove

    mistakes = Mistakes()
    for name in names:
        with mistakes.gathered():
            prove(drive(name, book), book.value("drives", name))
    mistakes.raise_any()
