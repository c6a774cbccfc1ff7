"""Splitting the words of a command line into the command's name, its arguments and its options.

Which options there are depends on the ship's drive, so the words are first searched for the
options that say which ship is meant. Typer then splits them all. Values stay text here, because
`api` checks them with the same types that check a Python call and a ship's sheet.
"""

import inspect
from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from gmtravel.api.catalog import command_named, commands_under, is_group
from gmtravel.api.inputs import unknown_option
from gmtravel.api.options import Common
from gmtravel.api.session import Session
from gmtravel.common.errors import BadInput
from gmtravel.common.options import REQUIRED, Option, Parameter, parameters_of
from gmtravel.render.terminal import complain

JSON = Parameter(
    "json", Annotated[bool, ""], Option("Print the result as JSON, for a script."), False
)
HELP_FLAGS = ["--help", "-h"]
HELP_WORDS = (["help"], ["?"])


def by_flag(parameters: Iterable[Parameter]) -> dict[str, Parameter]:
    return {flag: each for each in parameters for flag in each.flags}


def _flags(words: list[str], parameters: Iterable[Parameter]) -> Iterator[tuple[str, str | None]]:
    """Give each flag among the words, with its value if it is known to take one."""
    valued = by_flag(each for each in parameters if not each.is_switch)
    rest = iter(words)
    for word in rest:
        if word == "--":
            break
        if word in valued:
            yield word, next(rest, None)
        elif word.startswith("--"):
            flag, _, value = word.partition("=")
            yield flag, value
        elif word.startswith("-") and len(word) > 1:
            yield word[:2], word[2:]


def command_index(words: list[str]) -> int:
    """Find where the command's name is, after any common options."""
    common = by_flag((*parameters_of(Common).values(), JSON))
    index = 0
    while index < len(words) and any(flag in common for flag, _ in _flags([words[index]], ())):
        value_follows = words[index] in common and not common[words[index]].is_switch
        index += 2 if value_follows else 1
    return index


def command_first(words: list[str]) -> list[str]:
    """Move any common options that were typed before the command's name to after it."""
    index = command_index(words)
    return [*words[index : index + 1], *words[:index], *words[index + 1 :]]


def split_off_name(words: list[str], group: str = "") -> tuple[str, list[str] | None]:
    """Give the command's whole name, such as `crew add`, and the other words.

    Options may come before the name, and a bare `crew` means `crew list`. If the words only ask
    for a list of commands, give the group, which is empty for the whole program, and None.
    """
    words = command_first(words)
    if words[:1] in HELP_WORDS:
        words = command_first([*words[1:], "--help"])
    if words and not words[0].startswith("-"):
        word, *rest = words
        if not group and is_group(word):
            return split_off_name(rest, word)
        return f"{group} {word}".strip(), rest
    if not {*words} & {*HELP_FLAGS}:
        if f"{group} list" in commands_under(group):
            return f"{group} list", words
        if words:
            path = f"gmtravel {group}".strip()
            raise BadInput(f"`{path}` needs a command before its options. See `{path} --help`.")
    return group, None


def early_options(name: str, words: list[str]) -> dict[str, object]:
    """Find the common options, and `help`, before the options of the ship's drive are known."""
    command = command_named(name)
    common = by_flag(command.common.values())
    flags = list(_flags(words, (*command.own.values(), *common.values())))
    given: dict[str, object] = {}
    for flag, value in flags:
        if flag in HELP_FLAGS:
            given["help"] = True
        elif not (parameter := common.get(flag)):
            continue
        elif parameter.is_switch:
            given[parameter.name] = flag == parameter.flag
        elif parameter.option.repeat:
            given[parameter.name] = [each for other, each in flags if other == flag and each]
        else:
            given[parameter.name] = value
    return given


def all_options(session: Session, words: list[str]) -> dict[str, object]:
    """Give every value by its keyword. Refuse an unknown option, and warn of a repeated one."""
    parameters = [*session.parameters.values(), JSON]
    flags, known = [flag for flag, _ in _flags(words, parameters)], by_flag(parameters)
    for flag in flags:
        if flag not in known:
            raise unknown_option(session, flag, JSON.flags)
    # Typer is slow to build an option, so it is only told of those that were typed.
    needed = [each for each in parameters if each.is_argument or {*flags} & {*each.flags}]
    repeated = [
        f"{each.flag} is given more than once, and only the last one is used."
        for each in needed
        if not each.option.repeat and sum(map(flags.count, each.flags)) > 1
    ]
    complain(repeated, "warn")
    values = split_by_typer(session.name, needed, words)
    return {each.keyword: values[each.keyword] for each in needed if each.keyword in values}


def split_by_typer(name: str, known: Iterable[Parameter], words: list[str]) -> dict[str, object]:
    """Give the values that were typed for the `known` parameters of the command `name`."""

    def function() -> None:
        """Typer reads a command's options from the signature of a function."""

    declared = list(map(_declared, known))
    function.__signature__ = inspect.Signature(declared)  # type: ignore[attr-defined]
    function.__annotations__ = {each.name: each.annotation for each in declared}
    app = typer.Typer(add_completion=False)
    app.command(add_help_option=False)(function)
    values = typer.main.get_command(app).make_context(name, list(words)).params
    return {keyword: value for keyword, value in values.items() if value not in (None, [], ())}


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
