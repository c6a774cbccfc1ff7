"""The Typer app. A command is built only when it is run or listed, from its declaration in `api`.

Typer splits the words and gives the help. Values stay text here, since `api` checks them with the
same types that check a Python call and a ship's sheet.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from gmtravel.api.catalog import CATALOG, command_named, commands_in
from gmtravel.api.command import Common
from gmtravel.api.inputs import WHERE, first_look, unknown_option
from gmtravel.api.request import Request
from gmtravel.cli.console import Console
from gmtravel.common.errors import BadInput
from gmtravel.common.options import REQUIRED, Option, Parameter, parameters_of
from gmtravel.common.wording import inert

JSON = Parameter("json", Annotated[bool, ""], Option("Print one JSON object."), False)
HELP_FLAGS = ["--help", "-h"]
Panels = Mapping[str, Mapping[str, Parameter]]


class LazyGroup(TyperGroup):
    """The program, or a group such as `crew`. Its context's `obj` is the `Console`."""

    prefix = ""  # of its commands' names

    def list_commands(self, ctx: Any) -> list[str]:
        if self.prefix:
            return list(commands_in(CATALOG[self.prefix.strip()].module))
        return [*CATALOG, *super().list_commands(ctx)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """For a list in the help, which needs no options."""
        if cmd_name in self.commands:
            return self.commands[cmd_name]
        listing = None if self.prefix else CATALOG.get(cmd_name)
        panel = listing.panel if listing else None
        if listing and listing.summary:
            group = LazyGroup(name=cmd_name, help=listing.summary, rich_help_panel=panel)
            group.prefix = f"{cmd_name} "
            return group
        about = command_named(self.prefix + cmd_name).help
        return TyperCommand(cmd_name, help=_unwrapped(about), rich_help_panel=panel)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """`help jump`, `-C game status`, `-C game --help` and a bare `crew` are all understood."""
        args = command_first(args)
        if args[:1] in (["help"], ["?"]):
            args = [*args[1:], "--help"]
        if args and args[0].startswith("-") and {*args} & {*HELP_FLAGS}:
            args = ["--help"]
        if not args or (args[0].startswith("-") and not {*args} & {*HELP_FLAGS, "--version"}):
            if self.prefix and "list" in self.list_commands(ctx):
                args = ["list", *args]
            elif args:
                raise BadInput(
                    f"`{ctx.command_path}` needs a command. See `{ctx.command_path} --help`."
                )
        return super().parse_args(ctx, args or ["--help"])

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        """Which options a command has depends on the ship's drive, and so on its own words."""
        name, *words = args
        if isinstance(found := self.get_command(ctx, name), LazyGroup) or name in self.commands:
            return name, found, words
        return name, _command(ctx.obj, look_at(ctx.obj, self.prefix + name, words)), words


def command_first(words: list[str]) -> list[str]:
    valued = {f: not p.is_switch for p in (*parameters_of(Common).values(), JSON) for f in p.flags}
    index = 0
    while index < len(words) and words[index].partition("=")[0] in valued:
        index += 1 + valued.get(words[index], False)
    return [*words[index : index + 1], *words[:index], *words[index + 1 :]]


def look_at(console: Console, name: str, words: list[str]) -> Request:
    """A first reading, of only the options that say which campaign and ship are meant."""
    common = command_named(name).common
    where = {key: common[key] for key in WHERE if key in common}
    flagged = any(word.startswith("-") for word in words)
    given = read_words(name, where, words, lenient=True) if flagged else {}
    return first_look(name, given, console.usual, console.host)


def read_words(
    name: str, parameters: Mapping[str, Parameter], words: list[str], *, lenient: bool = False
) -> dict[str, object]:
    """With `lenient`, whatever else is typed is passed over."""
    settings = {"allow_extra_args": lenient, "ignore_unknown_options": lenient}
    reader = _built(name, {"": parameters}, dict, context_settings=settings, add_help_option=False)
    return _typed(reader.make_context(name, list(words), resilient_parsing=lenient).params)


class _Command(TyperCommand):
    look: Request

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """It adds what Typer cannot know: whose option a strange one is, and what was ignored."""
        parameters = [*self.look.parameters.values(), JSON]
        flags = list(typed_flags(args, parameters))
        known = {*HELP_FLAGS, *(flag for each in parameters for flag in each.flags)}
        for flag in flags if not {*flags} & {*HELP_FLAGS} else ():
            if flag not in known:
                raise unknown_option(self.look, flag, JSON.flags)
        ctx.obj.warn(
            f"{each.flag} is given more than once, and only the last counts."
            for each in parameters
            if not each.option.repeat and sum(map(flags.count, each.flags)) > 1
        )
        return super().parse_args(ctx, args)


def typed_flags(words: Iterable[str], parameters: Iterable[Parameter]) -> Iterable[str]:
    """The words that are flags, and not some flag's value."""
    valued = {flag for each in parameters if not each.is_switch for flag in each.flags}
    rest = iter(words)
    for word in rest:
        if word == "--":
            break
        if word.startswith("-") and len(word) > 1:
            yield word.partition("=")[0] if word.startswith("--") else word[:2]
            if word in valued:
                next(rest, None)


def panels_of(look: Request) -> Panels:
    *others, (title, common) = look.panels.items()
    return {**dict(others), title: {**common, JSON.name: JSON}}


def _command(console: Console, look: Request) -> Any:
    command = _built(
        look.name,
        panels_of(look),
        lambda **values: console.run(look.name, _typed(values)),
        cls=_Command,
        help=_unwrapped(look.command.help),
        epilog=_escaped(f"Example: gmtravel {look.command.example}"),
    )
    command.look = look
    return command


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
