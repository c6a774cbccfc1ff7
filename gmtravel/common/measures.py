"""Marks for a number that is in a fixed unit, so that it also takes `20ly` or `90min`."""

import math
import re
from typing import Any

from pydantic import BeforeValidator

from gmtravel.common.errors import BadInput
from gmtravel.common.quantities import Unit, as_distance, parse_hours, parse_number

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
