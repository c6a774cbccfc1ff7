"""The Typer app. A command is built only when it is run or listed, from its declaration in `api`.

Typer splits the words and gives the help. Values stay text here, since `api` checks them with the
same types that check a Python call and a ship's sheet.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from gmtravel.api import catalog
from gmtravel.api.inputs import open_session, unknown_option
from gmtravel.api.options import Common
from gmtravel.api.session import Session
from gmtravel.cli.console import Console
from gmtravel.common.errors import BadInput
from gmtravel.common.options import REQUIRED, Option, Parameter, parameters_of
from gmtravel.common.wording import inert

JSON = Parameter("json", Annotated[bool, ""], Option("Print one JSON object."), False)
HELP_FLAGS = ["--help", "-h"]
Panels = Mapping[str, Mapping[str, Parameter]]


class LazyGroup(TyperGroup):
    """The program, or a group such as `crew`. Its context's `obj` is the `Console`."""

    group = ""  # the first word of its commands, if it is a group

    def terminal_commands(self) -> Mapping[str, Any]:
        """Give the commands that only the command line has, such as `shell`."""
        return {}

    def list_commands(self, ctx: Any) -> list[str]:
        if self.group:
            return [name.split()[1] for name in catalog.commands_under(self.group)]
        return [*catalog.first_words(), *self.terminal_commands()]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Give a command for a list in the help, which needs none of its options."""
        if self.group:
            about = catalog.command_named(f"{self.group} {cmd_name}").help
            return TyperCommand(cmd_name, help=_unwrapped(about))
        if cmd_name in self.terminal_commands():
            return self.terminal_commands()[cmd_name]
        about, panel = _unwrapped(catalog.summary_of(cmd_name)), catalog.panel_of(cmd_name)
        return TyperCommand(cmd_name, help=about, rich_help_panel=panel)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """`help jump`, `-C game status`, `-C game --help` and a bare `crew` are all understood."""
        args = command_first(args)
        if args[:1] in (["help"], ["?"]):
            args = [*args[1:], "--help"]
        if args and args[0].startswith("-") and {*args} & {*HELP_FLAGS}:
            args = ["--help"]
        if not args or (args[0].startswith("-") and not {*args} & {*HELP_FLAGS, "--version"}):
            if self.group and "list" in self.list_commands(ctx):
                args = ["list", *args]
            elif args:
                raise BadInput(
                    f"`{ctx.command_path}` needs a command. See `{ctx.command_path} --help`."
                )
        return super().parse_args(ctx, args or ["--help"])

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        """Build the command that is named. Its options depend on the drive of the ship."""
        word, *words = args
        if not self.group and catalog.is_group(word):
            group = LazyGroup(name=word, help=catalog.summary_of(word))
            group.group = word
            return word, group, words
        if not catalog.module_of(word) and word in self.terminal_commands():
            return word, self.terminal_commands()[word], words
        session = session_for(ctx.obj, f"{self.group} {word}".strip(), words)
        return word, _command(ctx.obj, session, words), words


def command_first(words: list[str]) -> list[str]:
    """Move any common options that were typed before the command's name to after it."""
    valued = {f: not p.is_switch for p in (*parameters_of(Common).values(), JSON) for f in p.flags}
    index = 0
    while index < len(words) and any(flag in valued for flag, _ in _flags([words[index]], ())):
        index += 1 + valued.get(words[index], False)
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
    reader = _built(name, {"": parameters}, dict, add_help_option=False)
    return _typed(reader.make_context(name, list(words)).params)


def panels_of(session: Session) -> Panels:
    *others, (title, common) = session.panels.items()
    return {**dict(others), title: {**common, JSON.name: JSON}}


def _command(console: Console, session: Session, words: list[str]) -> Any:
    """Build the Typer command for some words. Unless they ask for help, it has only their flags."""
    panels = panels_of(session)
    parameters = [each for panel in panels.values() for each in panel.values()]
    flags = [flag for flag, _ in _flags(words, parameters)]
    if not {*flags} & {*HELP_FLAGS}:
        _check_flags(console, session, flags, parameters)
        needed = (p for p in parameters if p.is_argument or {*flags} & {*p.flags})
        panels = {"": {each.name: each for each in needed}}
    return _built(
        session.name,
        panels,
        lambda **values: console.run(session, _typed(values)),
        help=_unwrapped(session.command.help),
        epilog=_escaped(f"Example: gmtravel {session.command.example}"),
    )


def _check_flags(
    console: Console, session: Session, flags: list[str], parameters: list[Parameter]
) -> None:
    """Say what Typer cannot know: whose option a strange one is, and what will be ignored."""
    known = {flag for each in parameters for flag in each.flags}
    for flag in flags:
        if flag not in known:
            raise unknown_option(session, flag, JSON.flags)
    console.warn(
        f"{each.flag} is given more than once, and only the last counts."
        for each in parameters
        if not each.option.repeat and sum(map(flags.count, each.flags)) > 1
    )


def _built(name: str, panels: Panels, callback: Callable[..., object], **how: Any) -> Any:
    def function(**values: object) -> object:
        return callback(**values)

    declared = [_declared(each, title) for title in panels for each in panels[title].values()]
    function.__signature__ = inspect.Signature(declared)  # type: ignore[attr-defined]
    function.__annotations__ = {each.name: each.annotation for each in declared}
    app = typer.Typer(add_completion=False)
    app.command(name.split()[-1], **how)(function)
    return typer.main.get_command(app)


def _declared(parameter: Parameter, panel: str) -> inspect.Parameter:
    kind: object = list[str] | None if parameter.option.repeat else str | None
    about, metavar = _escaped(parameter.meaning), parameter.option.metavar or None
    option = partial(typer.Option, help=about, rich_help_panel=panel or None, show_default=False)
    if parameter.is_argument:
        info = typer.Argument(help=about, metavar=metavar, show_default=False)
    elif parameter.is_switch:
        kind, info = bool | None, option("/".join(parameter.flags))
    else:
        info = option(*parameter.flags, metavar=metavar)
    return inspect.Parameter(
        parameter.keyword,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=Annotated[kind, info],
        default=REQUIRED if parameter.default is REQUIRED else None,
    )


def _typed(values: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in values.items() if value not in (None, [], ())}


def _unwrapped(text: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in _escaped(text).split("\n\n"))


def _escaped(text: str) -> str:
    """A drive written in YAML brings its own help, which must not be taken for rich's markup."""
    return inert(text).replace("[", "\\[")
