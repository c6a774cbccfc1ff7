"""Marks that make a field or a parameter an option, with no knowledge of the command line.

    skill: Annotated[int, Option("The astrogator's level.")] = 3

gives `--skill`, checked by the same type that checks `skill:` on a ship's sheet.
"""

import inspect
import json
import math
import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from datetime import date, timedelta
from functools import cache
from keyword import iskeyword
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BeforeValidator

from gmtravel.common.errors import BadInput
from gmtravel.common.files import expanded
from gmtravel.common.quantities import Duration, Unit, as_distance, parse_duration, parse_number
from gmtravel.common.records import WrittenRecord, read_as
from gmtravel.common.yaml_files import Document

Options = Mapping[str, object]  # by name
REQUIRED = inspect.Parameter.empty


@dataclass(eq=False, repr=False)
class Option:
    """Marks a value that is typed after a flag: the field's own name, unless `flag` is given.

    A `bool` takes no value. With `repeat`, the field is a tuple of each value given.
    With `joined` too, the values are joined into one text, with `joined` between them.
    With `once`, the option is forgotten when a voyage is plotted again after a misjump.
    With `common`, the short help lists the option first, and leaves others out to make room.
    """

    help: str
    metavar: str = ""
    _: KW_ONLY
    flag: str = ""
    short: str = ""
    repeat: bool = False
    joined: str = ""
    once: bool = False
    common: bool = False


class Argument(Option):
    """Marks a value that is typed without a flag. With `repeat`, it takes all remaining words."""


class About:
    """Describes a field that is not an option, and is changed only on a sheet or by `set`."""

    def __init__(self, help: str) -> None:
        self.help = help


class Dated:
    """Marks a setting that holds a date. It stays text, because it is read with no calendar."""


class Secret:
    """Marks a field that the players do not know. For them, it keeps its default."""


class Parameter:
    """An option or argument of a command, made from a field that is marked with `Option`."""

    def __init__(self, name: str, kind: object, option: Option, default: object) -> None:
        self.name, self.kind, self.option, self.default = name, kind, option, default
        self.is_argument = isinstance(option, Argument)
        self.flag = option.flag or "--" + name.replace("_", "-")
        self._opposite = f"--no-{self.flag[2:]}"
        word = name if self.is_argument else self.flag[2:].replace("-", "_")
        self.keyword = word + "_" * iskeyword(word)  # in Python and in the journal: `ship_adf`

    @property
    def is_switch(self) -> bool:
        return get_args(self.kind)[0] in (bool, bool | None)

    @property
    def flags(self) -> list[str]:
        """List every flag that gives this option."""
        if self.is_argument:
            return []
        opposite = self._opposite if self.is_switch else ""
        return list(filter(None, (self.flag, opposite, self.option.short)))

    @property
    def usage(self) -> str:
        """Write the option as the help and the manual show it: `-C, --campaign DIR`."""
        if self.is_argument:
            return self.option.metavar
        if self.default is True:
            return f"--[no-]{self.flag[2:]}"
        short = f"{self.option.short}, " if self.option.short else ""
        return f"{short}{self.flag} {self.option.metavar}".strip()

    @property
    def meaning(self) -> str:
        said = [self.option.help]
        if self.default not in (REQUIRED, None, "", (), 0, {}):
            said.append(f"Default: {spoken(self.default)}.")
        if self.option.repeat and not self.is_argument:
            said.append("Repeatable.")
        return " ".join(said)

    def read(self, given: object, source: str = "") -> Any:
        """Check and convert a value from the command line, Python, or the file `source`."""
        name = (self.option.metavar or self.name.upper()) if self.is_argument else self.flag
        option, kind = self.option, get_args(self.kind)[0]
        several = isinstance(given, list) or type(given) is tuple
        if option.joined and isinstance(given, list | tuple) and several:
            if kind is str or all(isinstance(each, str) for each in given):
                given = option.joined.join(map(spoken, given))
            elif len(given) == 1 and self.is_argument:
                given = given[0]
        elif option.repeat and not (option.joined or several or isinstance(given, Mapping)):
            given = [given]
        if kind is str and isinstance(given, int | float) and _WHEN not in get_args(self.kind):
            given = spoken(given)
        return _with_home(read_as(self.kind, Document(source, given), name))

    def words(self, value: object) -> list[str]:
        """Write a value as the words that would give it on the command line."""
        if isinstance(value, bool):
            return [self.flag if value else self._opposite]
        if isinstance(value, Mapping):
            value = [f"{key}={spoken(part)}" for key, part in value.items()]
        parts = (
            value if isinstance(value, list | tuple) and type(value) is not Duration else [value]
        )
        texts = list(map(spoken, parts))
        if self.is_argument:
            return texts
        if self.option.repeat:
            return [word for text in texts for word in (self.flag, text)]
        return [] if value is None else [self.flag, ",".join(texts)]


def _with_home(value: object) -> object:
    """Expand `~` in a path. No shell does that for `--out=~/log.md`, or at our own prompt."""
    if type(value) is tuple:
        return tuple(map(_with_home, value))
    return expanded(value) if isinstance(value, Path) else value


def parameters_of(source: object) -> Mapping[str, Parameter]:
    """Give the options of a record, a named tuple or a function."""
    return _parameters_of(source)


@cache
def _parameters_of(source: Any) -> Mapping[str, Parameter]:
    if isinstance(source, type) and issubclass(source, WrittenRecord):
        kinds, fields = source.field_types(), source.model_fields
        found = [(name, kinds[name], field.default) for name, field in fields.items()]
    else:
        declared = inspect.signature(source).parameters.values()
        found = [(each.name, each.annotation, each.default) for each in declared]
    return {
        name: Parameter(name, kind, mark, default)
        for name, kind, default in found
        for mark in getattr(kind, "__metadata__", ())
        if isinstance(mark, Option)
    }


def read_options(parameters: Mapping[str, Parameter], given: Options) -> dict[str, Any]:
    """Check and convert the `given` options, ignoring any that are not in `parameters`."""
    return {name: parameters[name].read(raw) for name, raw in given.items() if name in parameters}


def spoken(value: object) -> str:
    """Write a setting's value as it is written on a sheet, or after `set`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple) and not isinstance(value, Duration):
        nested = any(isinstance(item, list | tuple | dict) for item in value)
        return ("; " if nested else ",").join(map(spoken, value)) or "none"
    if isinstance(value, dict):
        return spoken(next(iter(value.values()), None))  # a record goes by its first field
    return "none" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)


_NEARLY = 1.01  # people round a parsec to 3.26 or 3.25 light-years
_HOURS_IN = {"min": 1 / 60, "h": 1.0}


def length_in(unit: Unit, *, whole: bool = False) -> BeforeValidator:
    """Read a distance as a number of `unit`. With `whole`, round down, so 6.5 ly is 2 pc."""

    def measured(value: object) -> object:
        if not (distance := as_distance(value) if isinstance(value, str) else None):
            return value
        converted = distance.to(unit)
        return math.floor(converted * _NEARLY) if whole and distance.unit != unit else converted

    return BeforeValidator(measured)


def _metres(value: object) -> object:
    found = re.fullmatch(r"(?i)([\d.,]+) ?(k?)(m|metres?|meters?)", str(value))
    return parse_number(found[1]) * (1000 if found[2] else 1) if found else value


def time_in(unit: str) -> BeforeValidator:
    """Read a time as a number of `unit`. Days are refused, because there is no calendar yet."""

    def measured(value: object) -> object:
        if not isinstance(value, str) or not value[-1:].isalpha():
            return value
        hours, *others = parse_duration(value)
        if any(others):
            raise BadInput(f"give '{value}' in hours or minutes.")
        return round(hours / _HOURS_IN[unit], 9)

    return BeforeValidator(measured)


def _years(value: object) -> object:
    return re.sub(r"(?i)(?<=\d) ?y(r|ears?)?$", "", value) if isinstance(value, str) else value


def _as_words(value: object) -> object:
    """Write a time from Python as it would be typed. A number is hours."""
    if isinstance(value, timedelta):
        value = value / timedelta(hours=1)
    if isinstance(value, date):
        return value.isoformat()[:16]
    return f"{value:.9f}".rstrip("0").rstrip(".") + "h" if isinstance(value, int | float) else value


def _duration(value: object) -> object:
    value = _as_words(value)
    return parse_duration(value) if isinstance(value, str) else value


def _without_dice(duration: Duration) -> Duration:
    if duration.dice:
        raise BadInput(f"dice are not rolled here. Try `roll {duration.dice}` first.")
    return duration


def _pairs(value: object) -> object:
    if not isinstance(value, Mapping):
        return value
    return [f"{k}={v if isinstance(v, str) else json.dumps(v)}" for k, v in value.items()]


Pairs = Annotated[tuple[str, ...], BeforeValidator(_pairs)]  # `KEY=VALUE`; from Python, a mapping
Time = Annotated[Duration, BeforeValidator(_duration)]
FixedTime = Annotated[Time, AfterValidator(_without_dice)]
_WHEN = BeforeValidator(_as_words)
When = Annotated[str, _WHEN]  # a date, or a length of time from now
InMetres = BeforeValidator(_metres)
InYears = BeforeValidator(_years)
