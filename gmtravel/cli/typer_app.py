"""The Typer app. A command is built only when it is run or listed, from its declaration in `api`.

Typer only splits the words. Values stay text here, because `api` checks them with the same
types that check a Python call and a ship's sheet.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from gmtravel.api import catalog
from gmtravel.api.inputs import open_session, unknown_option
from gmtravel.api.loader import Host
from gmtravel.api.options import Common
from gmtravel.api.session import Session
from gmtravel.cli.console import Console
from gmtravel.common.errors import BadInput, Refusal
from gmtravel.common.options import REQUIRED, Option, Parameter, parameters_of

JSON = Parameter(
    "json", Annotated[bool, ""], Option("Print the result as JSON, for a script."), False
)
HELP_FLAGS = ["--help", "-h"]
HELP_WORDS = (["help"], ["?"])
Panels = Mapping[str, Mapping[str, Parameter]]


class LazyGroup(TyperGroup):
    """A group of commands, such as `crew`. Its context's `obj` is the `Console`."""

    group = ""  # the first word of its commands; the program itself has none

    def format_help(self, ctx: Any, formatter: Any) -> None:
        from gmtravel.cli.help import group_help

        formatter.write(group_help(self.group))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Accept options before the command's name, and take a bare `crew` as `crew list`."""
        args = command_first(args)
        if args[:1] in HELP_WORDS:
            args = command_first([*args[1:], "--help"])
        if not args or args[0].startswith("-"):
            if {*args} & {*HELP_FLAGS}:
                args = ["--help"]
            elif f"{self.group} list" in catalog.commands_under(self.group):
                args = ["list", *args]
            elif args:
                path = ctx.command_path
                raise BadInput(f"`{path}` needs a command before its options. See `{path} --help`.")
        return super().parse_args(ctx, args or ["--help"])

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        """Build the command that is named. Its options depend on the ship's drive."""
        word, *words = args
        if not self.group and catalog.is_group(word):
            group = LazyGroup(name=word)
            group.group = word
            return word, group, words
        name = f"{self.group} {word}".strip()
        command = catalog.command_named(name)
        flags = _flags(words, (*command.own.values(), *command.common.values()))
        if any(flag in HELP_FLAGS for flag, _ in flags):
            typer.echo(_help(ctx.obj, name, words))
            raise typer.Exit
        return word, _command(ctx.obj, session_for(ctx.obj, name, words), words), words


def _help(console: Console, name: str, words: list[str]) -> str:
    from gmtravel.cli.help import command_help

    try:
        session, note = session_for(console, name, words), ""
        panels = panels_of(session)
    except (Refusal, OSError):
        session = open_session(name, {}, {}, Host())
        panels = panels_of(session)
        note = "The ship could not be read, so this help is for a stock ship."
    return command_help(session, panels, "--all" in words, note)


def command_index(words: list[str]) -> int:
    """Find where the command's name is, after any common options."""
    valued = {f: not p.is_switch for p in (*parameters_of(Common).values(), JSON) for f in p.flags}
    index = 0
    while index < len(words) and any(flag in valued for flag, _ in _flags([words[index]], ())):
        index += 1 + valued.get(words[index], False)
    return index


def command_first(words: list[str]) -> list[str]:
    """Move any common options that were typed before the command's name to after it."""
    index = command_index(words)
    return [*words[index : index + 1], *words[:index], *words[index + 1 :]]


def session_for(console: Console, name: str, words: list[str]) -> Session:
    """Open the session of a command line, from the options that say which ship is meant."""
    command = catalog.command_named(name)
    common = {flag: each for each in command.common.values() for flag in each.flags}
    given: dict[str, object] = {}
    flags = list(_flags(words, (*command.own.values(), *common.values())))
    for flag, value in flags:
        if not (parameter := common.get(flag)):
            continue
        if parameter.is_switch:
            given[parameter.name] = flag == parameter.flag
        elif parameter.option.repeat:
            given[parameter.name] = [each for other, each in flags if other == flag and each]
        else:
            given[parameter.name] = value
    return open_session(name, given, console.shell_options, console.host)


def _flags(
    words: Iterable[str], parameters: Iterable[Parameter]
) -> Iterator[tuple[str, str | None]]:
    """Give each flag among the words, with its value if it is known to take one."""
    valued = {flag for each in parameters if not each.is_switch for flag in each.flags}
    rest = iter(words)
    for word in rest:
        if word == "--":
            break
        if word in valued:
            yield word, next(rest, None)
        elif word.startswith("--"):
            yield word.partition("=")[0], word.partition("=")[2]
        elif word.startswith("-") and len(word) > 1:
            yield word[:2], word[2:]


def read_words(
    name: str, parameters: Mapping[str, Parameter], words: list[str]
) -> dict[str, object]:
    """Read words that are all options, such as those that the shell is started with."""
    reader = _built(name, parameters.values(), dict)
    return _typed(reader.make_context(name, list(words)).params)


def panels_of(session: Session) -> Panels:
    """Give a command's options under their headings, with --json added."""
    *others, (title, common) = session.panels.items()
    return {**dict(others), title: {**common, JSON.name: JSON}}


def _command(console: Console, session: Session, words: list[str]) -> Any:
    """Build a Typer command that has only the arguments, and the options that were typed."""
    parameters = [each for panel in panels_of(session).values() for each in panel.values()]
    flags = [flag for flag, _ in _flags(words, parameters)]
    _check_flags(console, session, flags, parameters)
    needed = (each for each in parameters if each.is_argument or {*flags} & {*each.flags})
    return _built(session.name, needed, lambda **values: console.run(session, _typed(values)))


def _check_flags(
    console: Console, session: Session, flags: list[str], parameters: list[Parameter]
) -> None:
    """Refuse an unknown option, and warn about an option that is given twice."""
    known = {flag for each in parameters for flag in each.flags}
    for flag in flags:
        if flag not in known:
            raise unknown_option(session, flag, JSON.flags)
    console.warn(
        f"{each.flag} is given more than once, and only the last one is used."
        for each in parameters
        if not each.option.repeat and sum(map(flags.count, each.flags)) > 1
    )


def _built(name: str, parameters: Iterable[Parameter], callback: Callable[..., object]) -> Any:
    def function(**values: object) -> object:
        return callback(**values)

    declared = list(map(_declared, parameters))
    function.__signature__ = inspect.Signature(declared)  # type: ignore[attr-defined]
    function.__annotations__ = {each.name: each.annotation for each in declared}
    app = typer.Typer(add_completion=False)
    app.command(name.split()[-1], add_help_option=False)(function)
    return typer.main.get_command(app)


def _declared(parameter: Parameter) -> inspect.Parameter:
    kind: object = list[str] | None if parameter.option.repeat else str | None
    if parameter.is_argument:
        info = typer.Argument(metavar=parameter.option.metavar or None)
    elif parameter.is_switch:
        kind, info = bool | None, typer.Option("/".join(parameter.flags))
    else:
        info = typer.Option(*parameter.flags)
    return inspect.Parameter(
        parameter.keyword,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=Annotated[kind, info],
        default=REQUIRED if parameter.default is REQUIRED else None,
    )


def _typed(values: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in values.items() if value not in (None, [], ())}
