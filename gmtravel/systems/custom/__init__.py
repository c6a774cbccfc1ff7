"""Drives that are written in YAML alone: the referee's own, and those that ship in `rules/`."""

from collections.abc import Sequence
from functools import lru_cache

from gmtravel.common.errors import Mistakes
from gmtravel.common.names import fold
from gmtravel.rulebook.book import Rulebook
from gmtravel.rulebook.shipped import with_parts
from gmtravel.systems import GAMES
from gmtravel.systems.custom.compiler import compile_drive
from gmtravel.systems.custom.drive import YamlDrive


@lru_cache(maxsize=32)
def drive(name: str, book: Rulebook) -> YamlDrive:
    """Build the named drive. If the referee wrote or changed it, test its formulas first."""
    changed = book.rule("drives", name).changed
    document = with_parts(book.value("drives", name))
    return YamlDrive(name, compile_drive(f"drives.{name}", document, tried_out=changed))


def check(book: Rulebook, names: Sequence[str]) -> None:
    mistakes = Mistakes()
    for name in names:
        if any(fold(name) == fold(taken) for game in GAMES for taken in game.drives):
            where = book.value("drives", name).where()
            mistakes.reasons.append(f"{where}: {name} is a built-in drive. Choose another name.")
        with mistakes.gathered():
            drive(name, book)
    mistakes.raise_any()
