"""The game systems. A new game is a folder here, a folder in `rules/`, and a line in `GAMES`.

A game's package gives `drive(name, book)` and `check(book, names)`. Its `commands` module, if it
has sub-rules, holds them. Nothing is imported until a command needs it.
"""

from functools import lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from gmtravel.common.errors import Mistakes
from gmtravel.common.names import match
from gmtravel.common.records import read_as
from gmtravel.dice.tables import TextTable
from gmtravel.rulebook.book import Rulebook
from gmtravel.travel.drive import Drive


class Game(NamedTuple):
    section: str  # of the rules; also its command, if it has sub-rules
    package: str
    title: str
    drives: tuple[str, ...]  # none: each key of its section is a drive


HITCHHIKER_DRIVES = (
    *("bistromathic", "improbability", "quark", "black-hole"),
    *("flare", "hyperdrive", "charm", "bad-news"),
)
GAMES = (
    Game("frontier", "frontier", "Star Frontiers", ("void",)),
    Game("imperfect", "imperfect", "Future Imperfect", ("tachyon",)),
    Game("hitchhiker", "hitchhiker", "GURPS Hitch Hiker's Guide", HITCHHIKER_DRIVES),
    Game("stutterwarp", "stutterwarp", "Traveller's stutterwarp", ("stutterwarp",)),
    Game("drives", "custom", "Drives written in YAML", ()),
)
DEFAULT_DRIVE = "void"


def package_of(game: Game) -> ModuleType:
    return import_module(f"{__name__}.{game.package}")


def drive_names(book: Rulebook) -> dict[str, Game]:
    return {name: game for game in GAMES for name in game.drives or book.names(game.section)}


@lru_cache(maxsize=32)
def drive_named(typed: str, book: Rulebook) -> Drive[Any]:
    games = drive_names(book)
    name = match(typed, games, "drive")
    drive: Drive[Any] = package_of(games[name]).drive(name, book)
    return drive


@lru_cache(maxsize=8)
def checked(book: Rulebook) -> Rulebook:
    """House rules are checked when they are loaded, and not in the middle of a jump."""
    mistakes = Mistakes()
    mistakes.reasons += book.unread
    for game in GAMES:
        if names := [rule.name for rule in book.house if rule.section == game.section]:
            with mistakes.gathered():
                package_of(game).check(book, list(dict.fromkeys(names)))
    for name in book.names("tables"):
        with mistakes.gathered():
            read_as(TextTable, book.value("tables", name), name)
    mistakes.raise_any()
    return book
