"""Marks that make a field or a parameter an option, with no knowledge of the command line.

    skill: Annotated[int, Option("The astrogator's level.")] = 3

gives `--skill`, checked by the same type that checks `skill:` on a ship's sheet.
"""

import math
import re
from collections.abc import Mapping
from functools import cache
from inspect import Parameter as _Signed
from inspect import signature
from pathlib import Path
from typing import Any, NamedTuple, get_args

from pydantic import BeforeValidator

from gmtravel.common.errors import BadInput
from gmtravel.common.files import expanded
from gmtravel.common.quantities import Unit, as_distance, parse_hours, parse_number
from gmtravel.common.records import Record, read_as
from gmtravel.common.yaml_files import Document

Raw = str | bool | list[str]  # an option as it was typed
REQUIRED = _Signed.empty


class Option:
    """Typed after a flag, which is the field's own name unless `flag` gives another.

    A `bool` takes no value. With `repeat`, the field is a tuple of each value given.
    With `joined` too, they reach it as one text, with semicolons between them.
    With `once`, it is forgotten when a voyage that went astray is plotted afresh.
    """

    def __init__(
        self,
        help: str,
        metavar: str = "",
        *,
        flag: str = "",
        short: str = "",
        repeat: bool = False,
        joined: bool = False,
        once: bool = False,
    ) -> None:
        self.help = help
        self.metavar = metavar
        self.flag = flag
        self.short = short
        self.repeat = repeat
        self.joined = joined
        self.once = once


class Argument(Option):
    """Typed by position. With `repeat`, it takes all the words that are left."""


class About:
    """Says what a field is for, where it is only ever written on a sheet or `set`."""

    def __init__(self, help: str) -> None:
        self.help = help


class Secret:
    """Marks a field that the players do not know. For them, it keeps its default."""


class Parameter(NamedTuple):
    """A marked field or parameter."""

    name: str
    kind: Any
    option: Option
    default: Any = REQUIRED

    @property
    def flag(self) -> str:
        return self.option.flag or "--" + self.name.replace("_", "-")

    @property
    def is_argument(self) -> bool:
        return isinstance(self.option, Argument)

    @property
    def is_switch(self) -> bool:
        return get_args(self.kind)[0] in (bool, bool | None)

    @property
    def flags(self) -> list[str]:
        """Every way to spell it."""
        if self.is_argument:
            return []
        opposite = self._opposite if self.is_switch else ""
        return list(filter(None, (self.flag, opposite, self.option.short)))

    @property
    def _opposite(self) -> str:
        return f"--no-{self.flag[2:]}"

    @property
    def usage(self) -> str:
        """As the help and the manual show it: `-C, --campaign DIR`."""
        if self.is_argument:
            return self.option.metavar
        if self.default is True:
            return f"--[no-]{self.flag[2:]}"
        short = f"{self.option.short}, " if self.option.short else ""
        return f"{short}{self.flag} {self.option.metavar}".strip()

    @property
    def meaning(self) -> str:
        said = [self.option.help]
        if self.default not in (REQUIRED, None, "", (), 0):
            said.append(f"Usually {spoken(self.default)}.")
        if self.option.repeat and not self.is_argument:
            said.append("Repeatable.")
        return " ".join(said)

    def read(self, raw: Raw, source: str = "") -> Any:
        """The value of what was typed, or of a standing option found at `source`."""
        name = (self.option.metavar or self.name.upper()) if self.is_argument else self.flag
        if self.option.joined and isinstance(raw, list):
            raw = "; ".join(raw)
        return _with_home(read_as(self.kind, Document(source, raw), name))

    def words(self, value: Any) -> list[str]:
        """How a value, raw or typed, is put on the command line."""
        if isinstance(value, bool):
            return [self.flag if value else self._opposite]
        values = value if isinstance(value, list | tuple) else [value]
        texts = [spoken(each) for each in values]
        if self.is_argument:
            return texts
        if self.option.repeat:
            return [word for text in texts for word in (self.flag, text)]
        return [] if value is None else [self.flag, ",".join(texts)]


def _with_home(value: Any) -> Any:
    """No system shell has expanded the `~` of `--out=~/log.md`, or any typed in our own."""
    if type(value) is tuple:
        return tuple(map(_with_home, value))
    return expanded(value) if isinstance(value, Path) else value


def parameters_of(source: Any) -> Mapping[str, Parameter]:
    """The options of a record, a named tuple or a function."""
    return _parameters_of(source)


@cache
def _parameters_of(source: Any) -> Mapping[str, Parameter]:
    if isinstance(source, type) and issubclass(source, Record):
        kinds, fields = source.field_types(), source.model_fields
        found = [(name, kinds[name], field.default) for name, field in fields.items()]
    else:
        found = [(p.name, p.annotation, p.default) for p in signature(source).parameters.values()]
    return {
        name: Parameter(name, kind, mark, default)
        for name, kind, default in found
        for mark in getattr(kind, "__metadata__", ())
        if isinstance(mark, Option)
    }


def read_options(parameters: Mapping[str, Parameter], given: Mapping[str, Raw]) -> dict[str, Any]:
    """Typed values for those of the `given` options that are among `parameters`."""
    return {name: parameters[name].read(raw) for name, raw in given.items() if name in parameters}


def spoken(value: Any) -> str:
    """A setting's value as it is written on a sheet, or after `set`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        nested = any(isinstance(item, list | tuple | dict) for item in value)
        return ("; " if nested else ",").join(map(spoken, value)) or "none"
    if isinstance(value, dict):
        return spoken(next(iter(value.values()), None))  # a record goes by its first field
    return "none" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)


_NEARLY = 1.01  # people round a parsec to 3.26 or 3.25 light-years
_HOURS_IN = {"min": 1 / 60, "h": 1.0}


def length_in(unit: Unit, *, whole: bool = False) -> BeforeValidator:
    """With `whole`, it is the whole units that the distance covers, so 6.5 ly is 2 pc."""

    def measured(value: Any) -> Any:
        if not (distance := as_distance(value) if isinstance(value, str) else None):
            return value
        converted = distance.to(unit)
        return math.floor(converted * _NEARLY) if whole and distance.unit != unit else converted

    return BeforeValidator(measured)


def _metres(value: Any) -> Any:
    found = re.fullmatch(r"(?i)([\d.,]+) ?(k?)(m|metres?|meters?)", str(value))
    return parse_number(found[1]) * (1000 if found[2] else 1) if found else value


def time_in(unit: str) -> BeforeValidator:
    """A setting is read with no calendar at hand, so it takes no days."""

    def measured(value: Any) -> Any:
        if not isinstance(value, str) or not value[-1:].isalpha():
            return value
        hours = parse_hours(value, day_hours=0, year_days=0)
        if hours != parse_hours(value, day_hours=1, year_days=1):
            raise BadInput(f"give '{value}' in hours or minutes.")
        return round(hours / _HOURS_IN[unit], 9)

    return BeforeValidator(measured)


def _years(value: Any) -> Any:
    return re.sub(r"(?i)(?<=\d) ?y(r|ears?)?$", "", value) if isinstance(value, str) else value


InMetres = BeforeValidator(_metres)
InYears = BeforeValidator(_years)
