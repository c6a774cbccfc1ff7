"""Calendars. A campaign counts hours from its start, and only here do they become dates."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from datetime import date
from typing import Annotated, Self

from pydantic import Field, model_validator

from gmtravel.common import quantities
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold, match
from gmtravel.common.quantities import Duration
from gmtravel.common.records import Counting, WrittenRecord

_TIME_OF_DAY = r"(?:\bat\b|(?<=\d)T)?\s*(?<!\d)(\d{1,3}):(\d\d)(?::\d\d)?\s*$"
_ORDINAL = r"(?<=\d)(?:st|nd|rd|th)\b"
_NUMBER = re.compile(r"\d{1,9}")
_MINUS = re.compile(r"(?<![^\s./,-])-(?=\d)|−")  # a dash after a word or a number only joins them
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_GREGORIAN_CYCLE_DAYS = 146_097  # 400 years, after which the calendar repeats


Roller = Callable[[str], float]  # rolls the dice in a length of time, and gives their total


class Calendar(ABC):
    _rounds_spans = False
    month_days: int | None = None  # where the calendar has no months of its own
    day_hours: float = 24
    year_days: int = 365
    first_date: str  # where a campaign starts unless it says otherwise

    def __init__(self, start: str = "") -> None:
        self._start_hours = 0.0
        self._start_hours = self.clock_at(start or self.first_date)

    @abstractmethod
    def _written(self, day: int) -> str:
        """Write the date of a day that is counted from the calendar's zero."""

    @abstractmethod
    def _day_of(self, text: str) -> int: ...

    def date(self, clock: float) -> str:
        minutes = quantities.rounded((self._start_hours + clock) * 60)
        day, minute = divmod(minutes, round(self.day_hours * 60))
        return f"{self._written(day)} {minute // 60:02}:{minute % 60:02}"

    def clock_at(self, text: str, *, day_end: bool = False) -> float:
        """Hours from the campaign's start to a date: to its first moment, if it has no time."""
        hours = self.day_hours - 1e-6 if day_end else 0
        if ":" in text and (time := re.search(_TIME_OF_DAY, text[:200])):
            hours = int(time[1]) + int(time[2]) / 60
            text = text[: time.start()]
            if hours >= self.day_hours or int(time[2]) > 59:
                raise BadInput(f"A day of {self.day_hours:g} hours has no {time[1]}:{time[2]}.")
        return self._day_of(text.strip()[:200]) * self.day_hours + hours - self._start_hours

    def moment(
        self, text: str, now: float, *, day_end: bool = True, roll: Roller | None = None
    ) -> float:
        """Read a length of time from now, or a date. With no hour, that is its end or its start."""
        duration = None
        with suppress(BadInput):
            duration = quantities.parse_duration(text)
        if duration:
            return now + self.hours_in(duration, now, roll)
        try:
            return round(self.clock_at(text, day_end=day_end), 4)
        except BadInput as error:
            raise BadInput(f"{error} A length of time, such as 3d, will do too.") from None

    def names_a_day(self, text: str) -> bool:
        """Say whether text is a date with no hour, and not a length of time."""
        with suppress(BadInput):
            quantities.parse_duration(text)
            return False
        return ":" not in text

    def as_typed(self, clock: float, whole_day: bool) -> str:
        """Write a date. One that was typed as a day reads `the end of 090-1105`."""
        if whole_day and self.date(clock).endswith(" 00:00"):
            return f"the end of {without_time(self.date(clock - 1))}"
        return self.date(clock)

    def rest_of_day(self, clock: float) -> float:
        return self.day_hours - (self._start_hours + clock) % self.day_hours

    def for_screens(self) -> "Calendar":
        """Copy the calendar so that a week or more has no minutes, and a year no hours."""
        rough = copy(self)
        rough._rounds_spans = True
        return rough

    def span(self, hours: float) -> str:
        days, rest = divmod(hours, self.day_hours)
        if self._rounds_spans and days >= self.year_days:
            hours = round(hours / self.day_hours) * self.day_hours
        elif self._rounds_spans and days >= 7:
            hours = days * self.day_hours + min(self.day_hours, round(rest))
        return quantities.span(hours, self.day_hours, self.year_days)

    def hours_in(self, duration: Duration, now: float, roll: Roller | None = None) -> float:
        """Count the hours in a length of time that starts `now`. Months and years vary."""
        if duration.dice:
            if not roll:
                raise BadInput(f"Dice are not rolled here. Try `roll {duration.dice}` first.")
            duration = duration.times(max(0, roll(duration.dice)))
        days = duration.days
        if duration.years or duration.months:
            today = int(round(self._start_hours + now, 6) // self.day_hours)
            days += self._days_in(duration, today)
        return duration.hours + days * self.day_hours

    def _days_in(self, duration: Duration, today: int) -> float:
        """Count the days in the years and months of a length of time."""
        if duration.months and not self.month_days:
            raise BadInput("This calendar has no months. Give the time in days, such as 40d.")
        return duration.years * self.year_days + duration.months * (self.month_days or 0)

    def _days_by_month(self, months: float, today: int, later: Callable[[int], int]) -> float:
        """`later` gives the day that is a whole number of months after today."""
        whole, part = divmod(months, 1)
        day = later(int(whole))
        return day - today + part * (later(int(whole) + 1) - day)

    def _not_a_date(self, text: str) -> BadInput:
        return BadInput(f"'{text}' is not a date in this calendar. Write it as {self.first_date}.")


class _DayAndYear(Calendar):
    """A calendar that numbers the days of the year."""

    pattern: str

    def _written(self, day: int) -> str:
        year, day = divmod(day, self.year_days)
        return self.pattern.replace("{year}", str(year)).replace("{day}", f"{day + 1:03}")

    def _day_of(self, text: str) -> int:
        numbers = _NUMBER.findall(text)
        if len(numbers) != 2:
            raise self._not_a_date(text)
        day, year = numbers if self._day_comes_first(text, *numbers) else numbers[::-1]
        if self._is_negative(text, year):
            year = f"-{year}"
        if not 1 <= int(day) <= self.year_days:
            raise BadInput(f"A year of {self.year_days} days has no day {day}, as '{text}' asks.")
        return int(year) * self.year_days + int(day) - 1

    def _is_negative(self, text: str, year: str) -> bool:
        before = self.pattern.partition("{year}")[0].rpartition("}")[2]
        if before and f"{before}-{year}" in text:
            return True
        signed = any(text.startswith(year, minus.end()) for minus in _MINUS.finditer(text))
        return signed and not (before.endswith("-") and f"{before}{year}" in text)

    def _day_comes_first(self, text: str, first: str, second: str) -> bool:
        """Say whether a typed date puts the day before the year."""
        if "day" in text.lower() and (named := re.search(r"\bday\s*\d", text.lower())):
            return not _NUMBER.search(text[: named.start()])
        padded = [len(number) == 3 and number[0] == "0" for number in (first, second)]
        too_big = [len(number) > 3 and int(number) > self.year_days for number in (first, second)]
        if too_big[0] != too_big[1]:
            return too_big[1]
        if padded[0] != padded[1]:
            return padded[0]
        return self.pattern.index("{day}") < self.pattern.index("{year}")


class GalacticStandard(_DayAndYear):
    day_hours, year_days = 20, 400
    pattern, first_date = "FY {year}.{day}", "FY 61.001"


class Imperial(_DayAndYear):
    pattern, first_date = "{day}-{year}", "001-1105"
    month_days = 28


class Gregorian(Calendar):
    first_date = "2300-01-01"

    def _written(self, day: int) -> str:
        cycles, day = divmod(day, _GREGORIAN_CYCLE_DAYS)  # `date` stops at the year 9999
        within = date.fromordinal(day + 1)
        year = within.year + 400 * cycles
        return f"{'-' * (year < 0)}{abs(year):04}-{within.month:02}-{within.day:02}"

    def _days_in(self, duration: Duration, today: int) -> float:
        from calendar import monthrange

        cycle, day = divmod(today, _GREGORIAN_CYCLE_DAYS)
        start = date.fromordinal(day + 1)

        def later(months: int) -> int:
            years, month = divmod(start.month - 1 + months, 12)
            cycles, year = divmod(start.year - 1 + years, 400)
            last = monthrange(year + 1, month + 1)[1]
            within = date(year + 1, month + 1, min(start.day, last)).toordinal() - 1
            return within + (cycle + cycles) * _GREGORIAN_CYCLE_DAYS

        return self._days_by_month(12 * duration.years + duration.months, today, later)

    def _day_of(self, text: str) -> int:
        year, month, day = self._parts(text)
        if re.search(r"(?i)\bB\.?C\.?E?\b", text):
            year = 1 - year
        elif _MINUS.search(text):
            year = -year
        cycles, year = divmod(year - 1, 400)
        try:
            return date(year + 1, month, day).toordinal() - 1 + cycles * _GREGORIAN_CYCLE_DAYS
        except ValueError:
            raise self._not_a_date(text) from None

    def _parts(self, text: str) -> tuple[int, int, int]:
        numbers = _NUMBER.findall(text)
        words = re.findall(r"[^\W\d]{3,}", re.sub(_ORDINAL, "", text))
        months = [
            n for n, name in enumerate(_MONTHS, 1) for w in words if name.startswith(w.title())
        ]
        years = [number for number in (*numbers[:1], *numbers[-1:]) if len(number) > 2]
        # A short year needs a month's name or the usual order to show that it is no day.
        short = numbers if months else numbers[:1]
        years = years or [number for number in short if not 1 <= int(number) <= 31]
        if len(numbers) + len(months) != 3 or len(months) > 1 or len(years) != 1:
            raise self._not_a_date(text)
        year_first = numbers[0] == years[0]
        rest = [int(number) for number in (numbers[1:] if year_first else numbers[:-1])]
        if months or year_first:
            month, day = *months, *rest
            return int(years[0]), month, day
        low, high = sorted(rest)
        if low != high and high <= len(_MONTHS):
            either = f"{years[0]}-{low:02}-{high:02} or {years[0]}-{high:02}-{low:02}"
            raise BadInput(f"'{text}' could be {either}. Write the one that you mean.")
        return int(years[0]), low, high


class CalendarSheet(WrittenRecord):
    """The referee's own calendar: numbered days, or named months with their lengths."""

    day_hours: Annotated[float, Field(ge=1, le=999)] = 24
    year_days: Annotated[int, Field(ge=1, le=1_000_000)] = 365
    months: dict[str, Counting] = Field(default_factory=dict)
    pattern: str = "{year}.{day}"

    @model_validator(mode="after")
    def _pattern_is_readable(self) -> Self:
        rest = self.pattern.replace("{year}", "", 1).replace("{day}", "", 1)
        if len(self.pattern) - len(rest) != len("{year}{day}") or re.search(r"\d", rest):
            raise BadInput("a pattern needs {year} and {day}, once each, and no digits.")
        if "}{" in self.pattern:
            raise BadInput("a pattern needs something between its {year} and its {day}.")
        return self


class Own(_DayAndYear):
    def __init__(self, sheet: CalendarSheet, start: str) -> None:
        self.day_hours, self.months, self.pattern = sheet.day_hours, sheet.months, sheet.pattern
        self.year_days = sum(sheet.months.values()) or sheet.year_days
        self.first_date = self._written(self.year_days)
        super().__init__(start)

    def _days_in(self, duration: Duration, today: int) -> float:
        if not self.months:
            return super()._days_in(duration, today)
        lengths = list(self.months.values())
        (year, day), first = divmod(today, self.year_days), 0
        while day >= lengths[first]:
            day, first = day - lengths[first], first + 1

        def later(months: int) -> int:
            years, month = divmod(first + months, len(lengths))
            within = sum(lengths[:month]) + min(day, lengths[month] - 1)
            return (year + years) * self.year_days + within

        return duration.years * self.year_days + self._days_by_month(duration.months, today, later)

    def _written(self, day: int) -> str:
        year, left = divmod(day, self.year_days)
        for month, days in self.months.items():
            if left < days:
                return f"{left + 1} {month} {year}"
            left -= days
        return super()._written(day)

    def _day_of(self, text: str) -> int:
        if not self.months:
            return super()._day_of(text)
        day_month_year = r"(\d{1,9})[\s.,/-]*(\D.*?)[\s.,/-]+?(-?\d{1,9})"
        found = re.fullmatch(day_month_year, re.sub(_ORDINAL, "", text).replace("−", "-"))
        if not found:
            raise self._not_a_date(text)
        month = match(found[2], self.months, "month")
        if not 1 <= int(found[1]) <= self.months[month]:
            raise BadInput(f"{month} has {self.months[month]} days, so there is no '{text}'.")
        before = sum(list(self.months.values())[: list(self.months).index(month)])
        return int(found[3]) * self.year_days + before + int(found[1]) - 1


CALENDARS: dict[str, type[Calendar]] = {
    "galactic-standard": GalacticStandard,
    "imperial": Imperial,
    "gregorian": Gregorian,
}


def without_time(date: str) -> str:
    """Give only the day of a date that `Calendar.date` wrote."""
    return date.rpartition(" ")[0]


def calendar_named(name: str) -> type[Calendar]:
    known = "galactic-standard" if fold(name) == "gst" else match(name, CALENDARS, "calendar")
    return CALENDARS[known]
