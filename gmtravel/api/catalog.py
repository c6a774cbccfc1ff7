"""Every command by name. A command's module is imported only when it is run or listed.

No command has to be listed here. A command is named by the first words of the example in its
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
TERMINAL_COMMANDS = ("screen", "shell", "completion", "help")  # Python has none of these
# The help puts these first in their panels, in this order, and never leaves them out.
COMMONEST = (
    *("plot", "jump", "continue", "odds", "status", "advance", "refuel", "set"),
    *("log", "note", "recap", "undo", "why", "init", "crew", "ship", "map", "chart", "roll"),
)
_LIKELY_WORDS = {
    "status": "where whereami date time now today look info state health",
    "jump": "go goto travel fly move depart leave launch warp",
    "plot": "route plan course path navigate eta cost price",
    "odds": "chance chances risk probability",
    "continue": "resume next proceed",
    "advance": "wait rest sleep skip pass",
    "treat": "heal cure medic doctor",
    "refuel": "fuel fill skim",
    "set": "edit change damage wound",
    "set ship well": "fix mend",
    "service": "overhaul maintain maintenance",
    "accounts": "account money funds balance statement",
    "pay": "bill spend buy",
    "earn": "contract income sell",
    "init": "new start begin create setup",
    "undo": "back revert cancel oops",
    "log": "history journal diary export save",
    "recap": "summary last",
    "note": "remind reminder deadline write",
    "why": "explain",
    "roll": "dice die throw",
    "crew": "people characters party players pcs who roster",
    "ship": "ships fleet",
    "ship list": "hide conceal",
    "chart near": "near nearby",
    "chart show": "world system planet",
    "rules": "settings config options",
    "help": "manual docs man tutorial",
}
# The command that someone probably means by a word that is not a command.
GUESSES = {word: name for name, words in _LIKELY_WORDS.items() for word in words.split()}


def _shared_modules() -> dict[str, str]:
    return modules_declaring("gmtravel.api.commands", r"""@command\(\s*["']([a-z]+)""")


@cache
def modules() -> dict[str, str]:
    """Map the first word of each command to the module that declares it."""
    found = dict(_shared_modules())
    for game in systems.GAMES:
        found |= dict.fromkeys(game.top_commands, game.module("commands"))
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
    commands = [each for each in declared if isinstance(each, Command)]
    commands += [from_subrule(each) for each in declared if isinstance(each, SubRule)]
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
    words = dict.fromkeys((*COMMONEST, *modules()))
    return sorted(words, key=lambda word: (*HELP_PANELS, GAMES_PANEL).index(panel_of(word)))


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
        hint += " To add or change a place, see `help charts`." * (first == "chart")
    else:
        guess = [GUESSES[name.lower()]] if name.lower() in GUESSES else []
        within = [whole for whole, _ in all_commands() if name in whole.split()]
        likely = [f"`{each}`" for each in dict.fromkeys((*guess, *within))]
        names = (*modules(), *TERMINAL_COMMANDS)
        hint = f" Did you mean {listed(likely, 'or')}?" if likely else suggestion(name, names)
    raise BadInput(f"There is no command '{name}'.{hint or ' `--help` lists the commands.'}")
