"""Every command by name. Its module is imported only when it is run, or listed in the help."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from gmtravel import systems
from gmtravel.api.command import Command, from_subrule
from gmtravel.common.errors import BadInput
from gmtravel.common.names import suggestion
from gmtravel.common.wording import listed
from gmtravel.travel.subrules import SubRule


class Listing(NamedTuple):
    panel: str
    module: str
    summary: str = ""  # of a group, whose commands are all those in its module


def _listings(panel: str, module: str, *names: str) -> dict[str, Listing]:
    return dict.fromkeys(names, Listing(panel, f"gmtravel.api.commands.{module}"))


def _group(panel: str, name: str, summary: str) -> dict[str, Listing]:
    return {name: Listing(panel, f"gmtravel.api.commands.{name}", summary)}


CATALOG: Mapping[str, Listing] = {
    **_listings("Travel", "forecast", "plot", "odds"),
    **_listings("Travel", "voyage", "jump", "continue", "misjump", "dispatch"),
    **_listings("Travel", "chase", "intercept", "news"),
    **{
        name: Listing("Travel", game.module(module))
        for game in systems.GAMES
        for name, module in game.top_commands.items()
    },
    **_listings("Between jumps", "status", "status"),
    **_listings("Between jumps", "upkeep", "advance", "treat", "refuel", "set"),
    **_listings("The record", "note", "note"),
    **_listings("The record", "history", "undo", "redo", "reroll"),
    **_listings("The record", "why", "why"),
    **_listings("The record", "log", "log"),
    **_listings("The record", "recap", "recap"),
    **_listings("The campaign", "init", "init"),
    **_listings("The campaign", "check", "check"),
    **_group("The campaign", "ship", "List, show, add, rename, remove or pick a ship."),
    **_group(
        "The campaign", "crew", "List, show, add, edit, import, move, rename or remove people."
    ),
    **_group("The campaign", "rules", "List, show or change the rules and rulings."),
    **_group("Tools", "chart", "Look things up on the chart, or roll up a new one."),
    **_listings("Tools", "map", "map"),
    **_listings("Tools", "roll", "roll"),
    **{
        game.section: Listing("Each game's own rules", game.module("commands"), f"{game.title}.")
        for game in systems.GAMES
        if game.drives
    },
}


@cache
def commands_in(module: str) -> dict[str, Command]:
    """A name that Python reserves, such as `continue`, is spelt with an underscore after it."""
    found = vars(import_module(module)).items() if find_spec(module) else ()
    return {
        name.rstrip("_"): from_subrule(each) if isinstance(each, SubRule) else each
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


def command_named(name: str) -> Command:
    """`jump`, or `crew add`."""
    first, _, verb = name.partition(" ")
    listing = CATALOG.get(first)
    if listing and bool(verb) == bool(listing.summary):
        commands = commands_in(listing.module)
        if found := commands.get(verb or first):
            return found
        raise BadInput(f"There is no command '{name}'.{suggestion(verb, commands)}")
    within = [f"`{whole}`" for whole, _ in all_commands() if name in whole.split()]
    hint = f" Did you mean {listed(within, 'or')}?" if within else suggestion(name, CATALOG)
    raise BadInput(f"There is no command '{name}'.{hint or ' Try --help.'}")
