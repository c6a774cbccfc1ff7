"""`--help`, for the program, a group or a command."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from gmtravel.cli.catalog import CATALOG, commands_in
from gmtravel.cli.command import Command
from gmtravel.cli.parsing import HELP_FLAGS
from gmtravel.cli.request import Named, Options, Panels, first_look, panels_of
from gmtravel.common.errors import BadInput
from gmtravel.common.options import REQUIRED, Parameter
from gmtravel.common.report import Block, Line, pairs

_ABOUT = "Faster-than-light travel for the referee of a science-fiction role-playing game."
_FIRST_STEPS = ('plot Prenglar "White Light"', "init game --from frontier", "jump --help")


def help_for(named: Named, usual: Options) -> Iterable[Block]:
    title = f"gmtravel {named.name}".strip()
    if named.command:
        return _of_command(title, named.command, panels_of(named.command, first_look(named, usual)))
    if named.words[:1] == ["--version"]:
        from importlib.metadata import version

        return [Line(f"gmtravel {version('gmtravel')}")]
    if named.words and not {*named.words} & {*HELP_FLAGS}:
        raise BadInput(f"`{title}` needs a command after it. See `{title} --help`.")
    return _of_group(named.name) if named.name else _of_program()


def _of_program() -> Iterator[Block]:
    yield from (Line("Usage: gmtravel COMMAND [OPTIONS]", "title"), Line(_ABOUT))
    width = max(map(len, CATALOG))
    for panel, listings in groupby(CATALOG.items(), lambda item: item[1].panel):
        rows = [
            (name.ljust(width), each.summary or commands_in(each.module)[name].summary)
            for name, each in listings
        ]
        yield from _section(panel, rows)
    yield from (Line(), Line("To begin", "title"))
    yield from (Line(f"gmtravel {words}", "command") for words in _FIRST_STEPS)


def _of_group(name: str) -> Iterator[Block]:
    listing = CATALOG[name]
    yield from (Line(f"Usage: gmtravel {name} COMMAND [OPTIONS]", "title"), Line(listing.summary))
    commands = commands_in(listing.module).items()
    yield from _section("Commands", [(verb, each.summary) for verb, each in commands])


def _of_command(title: str, command: Command, panels: Panels) -> Iterator[Block]:
    needed = filter(None, map(_in_usage, command.own.values()))
    yield Line(" ".join(("Usage:", title, *needed, "[OPTIONS]")), "title")
    yield from (Line(" ".join(paragraph.split())) for paragraph in command.help.split("\n\n"))
    yield from (Line(), Line(f"Example: gmtravel {command.example}", "command"))
    width = max(len(each.usage) for panel in panels.values() for each in panel.values())
    for heading, panel in panels.items():
        rows = [(each.usage.ljust(width), each.meaning) for each in panel.values()]
        yield from _section(heading, rows)


def _in_usage(parameter: Parameter) -> str:
    if parameter.default is REQUIRED or parameter.usage.startswith("["):
        return parameter.usage
    return f"[{parameter.usage}]" if parameter.is_argument else ""


def _section(heading: str, rows: list[tuple[str, str]]) -> list[Block]:
    return [Line(), Line(heading, "title"), pairs(*rows)] if rows else []
