"""Typer reads the words. Each option comes back as it was typed, for its own type to check."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any

import typer

from gmtravel.common.errors import BadInput
from gmtravel.common.options import REQUIRED, Parameter, Raw, spoken

Panels = Mapping[str, Mapping[str, Parameter]]  # a title for the help, and its options

HELP_FLAGS = ("--help", "-h")


def flags_of(parameter: Parameter) -> list[str]:
    if parameter.is_argument:
        return []
    negative = [f"--no-{parameter.flag[2:]}"] if parameter.is_switch else []
    return [parameter.flag, *negative, *filter(None, [parameter.option.short])]


def typed_flags(words: Sequence[str], parameters: Iterable[Parameter]) -> list[str]:
    """The words that are flags, and not some flag's value."""
    valued = {flag for each in parameters if not each.is_switch for flag in flags_of(each)}
    flags, rest = [], iter(words)
    for word in rest:
        if word == "--":
            break
        if word.startswith("-") and len(word) > 1:
            flags.append(word.partition("=")[0] if word.startswith("--") else word[:2])
            if word in valued:
                next(rest, None)
    return flags


def parse(
    name: str, words: Sequence[str], parameters: Sequence[Parameter], *, lenient: bool = False
) -> dict[str, Raw]:
    """With `lenient`, whatever else is typed is passed over."""
    # Each option costs Typer a third of a millisecond, so it is told only of those that are typed.
    flags = set(typed_flags(words, parameters))
    needed = tuple(
        each
        for each in parameters
        if each.is_argument or each.default is REQUIRED or flags & {*flags_of(each)}
    )
    if not needed and (lenient or not words):
        return {}
    try:
        values = _parser(needed, lenient).main(list(words), name, standalone_mode=False)
    except typer.TyperException as error:
        said = error.format_message()
        quote = ". A name with spaces needs quotes." if "extra argument" in said else ""
        raise BadInput(f"{said}{quote} See `{name} --help`.") from None
    typed = {each.name: values[each.name] for each in needed}
    return {name: value for name, value in typed.items() if value is not None and value != []}


@lru_cache(maxsize=64)
def _parser(parameters: tuple[Parameter, ...], lenient: bool) -> Any:
    app = typer.Typer(add_completion=False)
    settings = {"allow_extra_args": lenient, "ignore_unknown_options": lenient}
    signed = [_signed(each, "", for_help=False) for each in parameters]
    app.command(context_settings=settings, add_help_option=False)(_taking(signed))
    return typer.main.get_command(app)


def show_help(name: str, text: str, example: str, panels: Panels) -> None:
    app = typer.Typer(add_completion=False, rich_markup_mode="markdown")
    signed = [
        _signed(each, title, for_help=True) for title in panels for each in panels[title].values()
    ]
    app.command(help=f"{text}\n\nExample: `gmtravel {example}`")(_taking(signed))
    typer.main.get_command(app).main(["--help"], name, standalone_mode=False)


def show_listing(name: str, text: str, commands: Iterable[tuple[str, str, str]]) -> None:
    """Help for a group: each command's name, summary and panel."""
    app = typer.Typer(add_completion=False, rich_markup_mode="markdown")
    app.callback(help=text)(_taking([]))
    for command, summary, panel in commands:
        app.command(command, help=summary, rich_help_panel=panel or None)(_taking([]))
    typer.main.get_command(app).main(["--help"], name, standalone_mode=False)


def _taking(parameters: Sequence[inspect.Parameter]) -> Any:
    def collect(**values: Any) -> dict[str, Any]:
        return values

    collect.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    collect.__annotations__ = {each.name: each.annotation for each in parameters}
    return collect


def _signed(parameter: Parameter, panel: str, *, for_help: bool) -> inspect.Parameter:
    option, default = parameter.option, parameter.default
    shown = not parameter.is_switch and default not in (REQUIRED, None, "", (), 0)
    said = f"{option.help} Usually {spoken(default)}." if shown else option.help
    kind: Any = list[str] | None if option.repeat else str | None
    if parameter.is_argument:
        kind = str | None if for_help else kind
        info = typer.Argument(help=said, metavar=option.metavar or None, show_default=False)
    else:
        flags = flags_of(parameter)
        if parameter.is_switch:
            kind = bool | None
            flags = flags[:1] if for_help and default is not True else ["/".join(flags)]
        info = typer.Option(
            *flags,
            help=said,
            metavar=option.metavar or " ",
            rich_help_panel=panel or None,
            show_default=False,
        )
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=Annotated[kind, info],
        default=REQUIRED if default is REQUIRED else None,
    )
