"""`--help`, for the program, a group or a command."""

from collections.abc import Mapping
from importlib.metadata import version

from gmtravel.cli.catalog import CATALOG, commands_in
from gmtravel.cli.parsing import HELP_FLAGS, show_help, show_listing
from gmtravel.cli.request import Named, first_look, panels_of
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Raw

_ABOUT = """Faster-than-light travel for the referee of a science-fiction role-playing game.

Try `gmtravel plot Prenglar "White Light"`, then `gmtravel init game --from frontier`."""


def show_help_for(named: Named, usual: Mapping[str, Raw]) -> int:
    title = f"gmtravel {named.name}".strip()
    if command := named.command:
        panels = panels_of(command, first_look(named, usual))
        show_help(title, command.help, command.example, panels)
    elif named.words[:1] == ["--version"]:
        print(f"gmtravel {version('gmtravel')}")
    elif named.words and not {*named.words} & {*HELP_FLAGS}:
        raise BadInput(f"`{title}` needs a command after it. See `{title} --help`.")
    elif named.name:
        listing = CATALOG[named.name]
        commands = commands_in(listing.module).items()
        show_listing(title, listing.summary, ((name, each.summary, "") for name, each in commands))
    else:
        listed = (
            (name, each.summary or commands_in(each.module)[name].summary, each.panel)
            for name, each in CATALOG.items()
        )
        show_listing(title, _ABOUT, listed)
    return 0
