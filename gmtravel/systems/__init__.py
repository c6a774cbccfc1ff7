"""The game systems. A new game is a folder here, a folder in `rules/`, and a line in `GAMES`.

A game's package gives `drive(name, book)` and `check(book, names)`. Its `events` module holds its
outcomes and its sentences, and its `commands` module, if it has one, its sub-rules. Nothing is
imported until a command needs it.
"""

from functools import lru_cache
from importlib import import_module
from typing import NamedTuple

from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import Settings
from gmtravel.charts.places import Place
from gmtravel.common.errors import Mistakes
from gmtravel.common.names import match
from gmtravel.common.records import read_as
from gmtravel.dice.tables import TextTable
from gmtravel.rulebook.book import Rulebook
from gmtravel.rulebook.shipped import DEFAULT_ENCOUNTERS
from gmtravel.travel.context import GIVEN_UP, Outcome
from gmtravel.travel.drive import Drive


class Game(NamedTuple):
    section: str  # of the rules; also its command, if it has sub-rules
    package: str
    title: str
    drives: tuple[str, ...]  # if empty, each key of its section is a drive
    step: str = "Step"  # the game's word for one part of a leg that needs several rolls
    top_commands: tuple[str, ...] = ()  # sub-rules that are typed without the game's name

    def module(self, name: str = "") -> str:
        return f"{__name__}.{self.package}.{name}".rstrip(".")


HITCHHIKER_DRIVES = (
    *("bistromathic", "improbability", "quark", "black-hole"),
    *("flare", "hyperdrive", "charm", "bad-news"),
)
GAMES = (
    Game("frontier", "frontier", "Star Frontiers", ("void",), top_commands=("vts",)),
    Game("imperfect", "imperfect", "Future Imperfect", ("tachyon",)),
    Game("hitchhiker", "hitchhiker", "GURPS Hitch Hiker's Guide", HITCHHIKER_DRIVES, "Day"),
    Game("stutterwarp", "stutterwarp", "Traveller's stutterwarp", ("stutterwarp",), "Shift"),
    Game("drives", "custom", "Drives written in YAML", ()),
)

# What a command works on when there is no campaign.
DEFAULT_DRIVE = "void"
STOCK_CHART = "frontier"
STOCK_PORT = Place("Prenglar", key="Prenglar (The Frontier)")

# This option stops any drive at the moment of its jump. Its name comes from Star Frontiers.
STOP_AT_JUMP = "--stop-at-void"


def drive_names(book: Rulebook) -> dict[str, Game]:
    return {name: game for game in GAMES for name in game.drives or book.names(game.section)}


def game_of(drive: str) -> Game:
    return next(game for game in GAMES if drive in game.drives or not game.drives)


@lru_cache(maxsize=32)
def drive_named(typed: str, book: Rulebook) -> Drive[Settings]:
    games = drive_names(book)
    name = match(typed, games, "drive")
    drive: Drive[Settings] = import_module(games[name].module()).drive(name, book)
    return drive


def event_kind(kind: str) -> type[Event]:
    """Find the event class saved as `kind`. Raises `LookupError` if there is none."""
    if kind not in Event.classes:
        import_module({game.package: game for game in GAMES}[kind.split(".")[0]].module("events"))
    return Event.classes[kind]


def headline(drive: str, outcome: str) -> str:
    """Return the headline that the drive's game gives to an outcome."""
    game = game_of(drive)
    declared = import_module(game.module("events")).OUTCOMES
    known = (*declared, GIVEN_UP) if game.drives else declared
    return next((each for each in known if each == outcome), Outcome(outcome)).headline


@lru_cache(maxsize=8)
def checked(book: Rulebook) -> Rulebook:
    """Check all house rules now, so that a mistake does not appear in the middle of a jump."""
    mistakes = Mistakes()
    mistakes.reasons += book.unread
    for game in GAMES:
        if names := book.changed_in(game.section):
            with mistakes.gathered():
                import_module(game.module()).check(book, names)
    if names := book.changed_in("news"):
        from gmtravel.travel.news import NewsRules

        mistakes.struck(lambda: book.of(NewsRules).check(names))
    if names := [rule.name for rule in book.house if rule.section == "worlds"]:
        from gmtravel.travel.worlds import WorldRules

        mistakes.struck(lambda: book.of(WorldRules).check(names))
    for name in book.changed_in("tables"):
        with mistakes.gathered():
            read_as(TextTable, book.value("tables", name), name)
    for name in book.changed_in(DEFAULT_ENCOUNTERS) or [""] * book.has_encounters:
        from gmtravel.rulebook.encounter_rules import encounter_rules

        with mistakes.gathered():
            encounter_rules(book, name)
    mistakes.raise_any()
    return book
