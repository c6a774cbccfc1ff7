"""Marks for a number that is in a fixed unit, so that it also takes `20ly` or `90min`."""

import re
from typing import Any

from pydantic import BeforeValidator

from gmtravel.common.errors import BadInput
from gmtravel.common.quantities import Unit, as_distance, parse_hours

_HOURS_IN = {"min": 1 / 60, "h": 1.0}


def length_in(unit: Unit) -> BeforeValidator:
    def measured(value: Any) -> Any:
        distance = as_distance(value) if isinstance(value, str) else None
        return distance.to(unit) if distance else value

    return BeforeValidator(measured)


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


InYears = BeforeValidator(_years)
