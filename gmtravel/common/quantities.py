"""Distances and lengths of time, as people type and read them."""

import math
import re
from typing import Literal, NamedTuple

from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold
from gmtravel.common.wording import number

Unit = Literal["ly", "pc", "au"]

LIGHT_YEARS: dict[Unit, float] = {"ly": 1.0, "pc": 3.26156, "au": 3.26156 / 206_264.806}

KM_IN_AN_AU = 149_597_870.7
_UNIT_WORDS: dict[str, Unit] = {
    **dict.fromkeys(("ly", "lys", "lightyear", "lightyears"), "ly"),
    **dict.fromkeys(("pc", "pcs", "parsec", "parsecs"), "pc"),
    **dict.fromkeys(("au", "aus"), "au"),
}
_KILOMETRES = ("km", "kilometre", "kilometres", "kilometer", "kilometers")
_HELD_AS: dict[str, Unit] = {"hex": "pc", "hexes": "pc", **dict.fromkeys(_KILOMETRES, "au")}
_TIME_WORDS: dict[str, tuple[str, float]] = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), ("hours", 1 / 3600)),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), ("hours", 1 / 60)),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), ("hours", 1)),
    **dict.fromkeys(("d", "day", "days"), ("days", 1)),
    **dict.fromkeys(("w", "wk", "week", "weeks"), ("days", 7)),
    **dict.fromkeys(("mo", "mos", "month", "months"), ("months", 1)),
    **dict.fromkeys(("y", "yr", "yrs", "year", "years"), ("years", 1)),
}
# `1d6 weeks` and `1d6w` are dice. `2d6h`, with no space before a smaller unit, is 2 days 6 hours.
_ROLLED = re.compile(r"(?i)\s*(\d*d\d+(?: ?[-+] ?\d+)?)(?:\s+|(?=[dwy]|mo))([a-z]+)\s*")
_QUANTITY = re.compile(r"\s*(-?[\d.,]+)\s*([^\W\d_]+(?:[ -][^\W\d_]+)?)[\s,]*")


class Distance(NamedTuple):
    amount: float
    unit: Unit

    def to(self, unit: Unit) -> float:
        return convert(self.amount, self.unit, unit)

    def __str__(self) -> str:
        return f"{number(self.amount)} {self.unit}"


class Duration(NamedTuple):
    """A length of time as it is typed. The calendar says how long a day, month or year is."""

    hours: float = 0
    days: float = 0
    years: float = 0
    months: float = 0
    dice: str = ""  # if given, the rest is multiplied by their total

    def times(self, count: float) -> "Duration":
        return Duration(
            self.hours * count, self.days * count, self.years * count, self.months * count
        )

    def __str__(self) -> str:
        if self.dice:
            one = self._replace(dice="")
            words = (word for word in _TIME_WORDS if parse_duration(f"1{word}") == one)
            return f"{self.dice} {max(words, key=len)}"
        parts = (self.years, "y"), (self.months, "mo"), (self.days, "d"), (self.hours, "h")
        written = (f"{size:.9f}".rstrip("0").rstrip(".") + unit for size, unit in parts if size)
        return "".join(written) or "0h"


def convert(amount: float, unit: Unit, wanted: Unit) -> float:
    if unit == wanted:
        return amount
    # Round to 12 figures, so that 6.52312 ly is exactly 2 pc and within jump-2 range.
    return float(f"{amount * LIGHT_YEARS[unit] / LIGHT_YEARS[wanted]:.12g}")


def unit_named(word: str) -> Unit | None:
    return _UNIT_WORDS.get(fold(word))


def parse_number(text: str) -> float:
    """A number with a decimal point or comma. `1,500` could be either, so it is refused."""
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        whole = text.replace(",", "")
        fraction = text.replace(",", ".")
        raise BadInput(f"'{text}' could be {whole} or {fraction}: type one of those.")
    thousands = re.fullmatch(r"-?\d{1,3}(,\d{3})+\.\d*|-?\d{1,3}(,\d{3}){2,}", text)
    try:
        value = float(text.replace(",", "" if thousands else "."))
    except ValueError:
        raise BadInput(f"'{text}' is not a number.") from None
    if not abs(value) <= limits.MAGNITUDE:
        raise BadInput(f"'{text[:30]}' is past the limit of {limits.MAGNITUDE:,} for a number.")
    return value


def as_distance(text: str) -> Distance | None:
    """`8ly`, `8 LY` or `2.5pc` as a distance. None if the text is something else: a place."""
    found = _QUANTITY.fullmatch(text)
    word = fold(found[2]) if found else ""
    unit = _UNIT_WORDS.get(word) or _HELD_AS.get(word)
    if not found or not unit:
        return None
    amount = parse_number(found[1]) / (KM_IN_AN_AU if word in _KILOMETRES else 1)
    if amount <= 0:
        raise BadInput(f"A distance must be above 0, and '{text}' is not.")
    if amount < 1 / limits.MAGNITUDE:
        raise BadInput(f"That distance is under the limit of {1 / limits.MAGNITUDE:.15f} {unit}.")
    return Distance(amount, unit)


def parse_distance(text: str) -> Distance:
    if distance := as_distance(text):
        return distance
    raise BadInput(f"'{text}' is not a distance. Give its unit: 8ly, 2.5pc or 30au.")


def parse_duration(text: str) -> Duration:
    """Read a length of time such as `3h`, `2d10h`, `90 min`, `1 month` or `1d6 weeks`."""
    if text.strip() == "0":
        return Duration()
    word = {"daily": "day"}.get(text.strip().lower(), text.strip().lower().removesuffix("ly"))
    if word in ("hour", "day", "week", "month", "year"):
        return parse_duration(f"1 {word}")
    if (rolled := _ROLLED.fullmatch(text)) and rolled[2].lower() in _TIME_WORDS:
        return parse_duration(f"1{rolled[2]}")._replace(dice=rolled[1])
    if any(unit.lower() in _TIME_WORDS for _, unit in _ROLLED.findall(text)):
        raise BadInput(f"'{text}' mixes dice with other units. Use one unit, such as 1d6 weeks.")
    parts, position = dict.fromkeys(("hours", "days", "years", "months"), 0.0), 0
    while position < len(text) or not position:
        found = _QUANTITY.match(text, position)
        if not found or found[2].lower() not in _TIME_WORDS:
            raise BadInput(f"'{text}' is not a length of time. Try 3h, 2d10h, 90min or 1 month.")
        if found[1].startswith("-"):
            raise BadInput(f"A length of time cannot be negative, as '{text}' is.")
        part, size = _TIME_WORDS[found[2].lower()]
        parts[part] += parse_number(found[1]) * size
        position = found.end()
    return Duration(parts["hours"], parts["days"], parts["years"], parts["months"])


def rounded(value: float) -> int:
    """Round a half up. Noise is dropped first, since Python versions add floats differently."""
    return math.floor(round(value, 6) + 0.5)


def span(hours: float, day_hours: float, year_days: float) -> str:
    """Write a time as `2 d 13 h 20 min`: three units at most, and seconds only under an hour."""
    seconds = rounded(hours * 3600)
    if hours and not seconds:
        return f"{hours * 3600:.2g} s"
    if seconds >= 3600:
        seconds = rounded(seconds / 60) * 60
    day = round(day_hours * 3600)
    sizes = {"y": round(year_days) * day, "d": day, "h": 3600, "min": 60, "s": 1}
    parts: list[str] = []
    for unit, size in sizes.items():
        count, seconds = divmod(seconds, size)
        if count or parts:
            parts.append(f"{count:,} {unit}" if count else "")
    return " ".join(filter(None, parts[:3])) or "0 min"
