"""Every command by name. Its module is imported only when it is run, or listed in the help."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from gmtravel import systems
from gmtravel.cli.command import ABOARD, ROLLING, RULING, Command
from gmtravel.travel.context import Act
from gmtravel.travel.subrules import SubRule

if TYPE_CHECKING:
    from gmtravel.cli.desk import Desk


class Listing(NamedTuple):
    panel: str
    module: str
    summary: str = ""  # of a group, whose commands are all those in its module


def _listings(panel: str, module: str, *names: str) -> dict[str, Listing]:
    return dict.fromkeys(names, Listing(panel, f"gmtravel.cli.commands.{module}"))


def _group(panel: str, name: str, summary: str) -> dict[str, Listing]:
    return {name: Listing(panel, f"gmtravel.cli.commands.{name}", summary)}


CATALOG: Mapping[str, Listing] = {
    **_listings("Travel", "voyage", "plot", "odds", "jump", "continue", "misjump"),
    "vts": Listing("Travel", "gmtravel.systems.frontier.vts"),
    **_listings("Between jumps", "status", "status"),
    **_listings("Between jumps", "upkeep", "advance", "treat", "refuel", "set", "note"),
    **_listings("The record", "history", "undo", "redo", "reroll"),
    **_listings("The record", "why", "why"),
    **_listings("The record", "log", "log"),
    **_listings("The campaign", "init", "init"),
    **_listings("The campaign", "check", "check"),
    **_group("The campaign", "ship", "List, show, add, rename, remove or pick a ship."),
    **_group("The campaign", "crew", "List, show, add, edit, import, rename or remove people."),
    **_group("The campaign", "rules", "List, show or change the rules and rulings."),
    **_group("Tools", "chart", "Look things up on the chart, or roll up a new one."),
    **_listings("Tools", "map", "map"),
    **_listings("Tools", "roll", "roll"),
    **_listings("Tools", "shell", "shell", "completion"),
    **{
        game.section: Listing(
            "Each game's own rules", f"gmtravel.systems.{game.package}.commands", f"{game.title}."
        )
        for game in systems.GAMES
        if game.drives
    },
}


@cache
def commands_in(module: str) -> dict[str, Command]:
    """A name that Python reserves, such as `continue`, is spelt with an underscore after it."""
    found = vars(import_module(module)).items()
    return {
        name.rstrip("_"): _from_subrule(each) if isinstance(each, SubRule) else each
        for name, each in found
        if isinstance(each, Command | SubRule)
    }


def all_commands() -> Iterator[tuple[str, Command]]:
    for name, listing in CATALOG.items():
        commands = commands_in(listing.module)
        if listing.summary:
            yield from ((f"{name} {verb}", command) for verb, command in commands.items())
        else:
            yield name, commands[name]


def _from_subrule(rule: SubRule) -> Command:
    def run(desk: "Desk", **options: Any) -> Act:
        return rule.function(desk.drive, desk.ctx, desk.rolls, **options)

    takes = ABOARD + (ROLLING if rule.roll_specs else ()) + (RULING if rule.acts else ())
    return Command(
        run,
        rule.example,
        takes,
        "plays" if rule.acts else "asks",
        signature=rule.function,
        drives=rule.drives,
        settings=rule.settings,
        roll_specs=rule.roll_specs,
    )
