"""Each command as a method, with a signature that is made from the command's declaration.

Editors and type checkers read `methods.pyi` instead. `python docs/refresh.py` writes that file.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import reduce
from inspect import Parameter as Slot
from inspect import Signature
from keyword import iskeyword
from operator import or_
from os import PathLike
from pathlib import Path
from typing import Any, get_args, get_origin

from gmtravel.api.catalog import all_commands, commands_under
from gmtravel.api.command import Command
from gmtravel.common.options import REQUIRED, Pairs, Parameter, When
from gmtravel.common.quantities import Duration
from gmtravel.results import Result

# What Python may give, besides text, for an option whose declared type has one of these in it.
_ALSO_TAKES = (
    (Duration, float | timedelta),
    (When.__metadata__[0], float | timedelta | date),
    (Path, PathLike[str]),
    (float, float),
    (int, int),
)


class Methods:
    """Finds a command's method when it is first used, so that no other command is imported."""

    def __getattr__(self, name: str) -> Callable[..., Result]:
        for command in commands_under(name.partition("_")[0]).values():
            if method_name(command) == name:
                setattr(Methods, name, _method(command))
                return getattr(self, name)
        raise AttributeError(f"There is no command '{name}'.")

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *(method_name(each) for _, each in all_commands())})


def method_name(command: Command) -> str:
    return f"{command.name}_" if iskeyword(command.name) else command.name.replace(" ", "_")


def _method(command: Command) -> Callable[..., Result]:
    def method(self: Any, /, *arguments: object, **options: object) -> Result:
        return self.run(command.name, *arguments, **options)

    slots = [Slot("self", Slot.POSITIONAL_ONLY), *slots_for(command.own.values())]
    slots += slots_for(shared_options(command))
    if command.voyage or command.settings:
        slots.append(Slot("drive_options", Slot.VAR_KEYWORD))
    gives = reduce(or_, command.gives_with.values(), command.gives)
    method.__signature__ = Signature(slots, return_annotation=gives)
    method.__name__ = method.__qualname__ = method_name(command)
    method.__doc__ = command.help
    return method


def shared_options(command: Command) -> list[Parameter]:
    """Give the options that a command takes besides its own and its drive's."""
    return list({**command.voyage_options, **command.route_options, **command.common}.values())


def slots_for(parameters: Iterable[Parameter]) -> list[Slot]:
    """Turn arguments and options into the parameters of a Python signature."""
    slots = []
    for each in parameters:
        kind, default = Slot.KEYWORD_ONLY, each.default
        if each.is_argument and each.option.repeat and not each.option.joined:
            kind, default = Slot.VAR_POSITIONAL, REQUIRED
        elif each.is_argument:
            kind = Slot.POSITIONAL_OR_KEYWORD
        slots.append(Slot(each.keyword, kind, default=default, annotation=_accepted(each)))
    return sorted(slots, key=lambda slot: slot.kind)


def _accepted(parameter: Parameter) -> object:
    """Give the type of the values that Python may pass: text, or the typed forms of the manual."""
    declared, parts = get_args(parameter.kind)[0], _parts(parameter.kind)
    if parameter.is_switch:
        return declared
    if Mapping in parts or Pairs.__metadata__[0] in parts:
        return str | Sequence[str] | Mapping[str, object]
    usual = float if declared is str else str  # a number is taken as its digits
    accepted = str | next((also for part, also in _ALSO_TAKES if part in parts), usual)
    if not parameter.is_argument:
        for _ in range(parts.count(tuple)):
            accepted |= Sequence[accepted]
    return accepted | None if parameter.default is None else accepted


def _parts(kind: object) -> list[object]:
    """List every type and mark within an annotation."""
    return [get_origin(kind) or kind, *(part for each in get_args(kind) for part in _parts(each))]
