"""Every command by name. A command's module is imported only when it is run or listed.

Nothing is listed here by hand. A command is named by the first words of the example in its
`@command`, and its module's `HELP_PANEL` says where it goes in the help.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from gmtravel import systems
from gmtravel.api.command import Command, from_subrule
from gmtravel.common.declarations import modules_declaring
from gmtravel.common.errors import BadInput
from gmtravel.common.names import suggestion
from gmtravel.common.wording import listed
from gmtravel.travel.subrules import SubRule

HELP_PANELS = ("Travel", "Other ships", "Between jumps", "The record", "The campaign", "Tools")
GAMES_PANEL = "Each game's own rules"


def _shared_modules() -> dict[str, str]:
    return modules_declaring("gmtravel.api.commands", r"""@command\(\s*["']([a-z]+)""")


@cache
def modules() -> dict[str, str]:
    """Map the first word of each command to the module that declares it."""
    found = dict(_shared_modules())
    for game in systems.GAMES:
        found |= {name: game.module(module) for name, module in game.top_commands.items()}
        if game.drives and find_spec(game.module("commands")):
            found[game.section] = game.module("commands")
    return found


def module_of(word: str) -> str | None:
    """Give the module of a command's first word. No game is imported to find a shared command."""
    return _shared_modules().get(word) or modules().get(word)


@cache
def commands_under(word: str) -> dict[str, Command]:
    """Give the commands that start with a word, by their whole names: `jump`, or `crew add`."""
    module = module_of(word)
    declared = vars(import_module(module)).values() if module else ()
    commands = (
        from_subrule(each) if isinstance(each, SubRule) else each
        for each in declared
        if isinstance(each, Command | SubRule)
    )
    return {each.name: each for each in commands if each.name.split()[0] == word}


def is_group(word: str) -> bool:
    """Say whether a second word has to follow, as it does after `crew`."""
    return bool(commands := commands_under(word)) and word not in commands


def summary_of(word: str) -> str:
    """Give the line that describes a command or a group in the list of commands."""
    if game := next((each for each in systems.GAMES if each.section == word), None):
        return f"{game.title}."
    if is_group(word):
        return (import_module(modules()[word]).__doc__ or "").partition("\n")[0]
    return commands_under(word)[word].help.partition("\n\n")[0]


def panel_of(word: str) -> str:
    """Give the heading under which the help lists a command or a group."""
    usual = GAMES_PANEL if is_group(word) else HELP_PANELS[0]
    return getattr(import_module(modules()[word]), "HELP_PANEL", usual)


def first_words() -> list[str]:
    """Give the commands and groups in the order of the help. This imports them all."""
    return sorted(modules(), key=lambda word: (*HELP_PANELS, GAMES_PANEL).index(panel_of(word)))


def all_commands() -> Iterator[tuple[str, Command]]:
    for word in first_words():
        yield from commands_under(word).items()


def command_named(name: str) -> Command:
    """Find a command by its whole name, such as `jump` or `crew add`."""
    first, _, verb = name.partition(" ")
    commands = commands_under(first)
    if name in commands:
        return commands[name]
    if verb and is_group(first):
        hint = suggestion(verb, [each.split()[1] for each in commands])
    elif within := [f"`{whole}`" for whole, _ in all_commands() if name in whole.split()]:
        hint = f" Did you mean {listed(within, 'or')}?"
    else:
        hint = suggestion(name, modules())
    raise BadInput(f"There is no command '{name}'.{hint or ' Try --help.'}")
