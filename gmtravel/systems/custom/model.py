"""A written drive, ready to fly, and the values that its formulas can use."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.places import Leg, Traits
from gmtravel.common.names import slug
from gmtravel.common.quantities import convert
from gmtravel.common.records import field_name
from gmtravel.common.wording import sentence
from gmtravel.dice.checks import Check, Graded, Verdict
from gmtravel.dice.rolls import RollSpec
from gmtravel.dice.tables import Table
from gmtravel.systems.custom import sheet as sheets
from gmtravel.systems.custom.sheet import FROM, TO, UNREFINED, LocatedFormula, Row
from gmtravel.travel.context import Context, Way


class RollTable(NamedTuple):
    spec: RollSpec
    roll: LocatedFormula
    rows: Table[Row]


class NamedCheck(NamedTuple):
    name: str  # as formulas spell it
    spec: RollSpec
    sheet: sheets.CheckSheet
    takes_mod: bool  # the referee's --mod goes on this check


class Model:
    """A drive's sheet, and what is worked out from it. Names are spelt as they are in formulas."""

    def __init__(self, key: str, sheet: sheets.DriveSheet) -> None:
        self.key = key  # of its rule
        self.sheet = sheet
        self.space = sheet.normal_space or sheets.NO_THRUST
        self.formulas = dict(sheets.parts_in(sheet, LocatedFormula))
        options = [(field_name(name), option) for name, option in sheet.options.items()]
        self.bounds = {name: option.bounds for name, option in options}
        self.choices = {name: option.choices for name, option in options if option.choices}
        self.crew_skills = {name: option.crew for name, option in options if option.crew}
        self.dates = {
            field_name(name): date.with_values({"about": date.about or sentence(name)})
            for name, date in sheet.dates.items()
        }
        # The compiler fills in the rest.
        self.settings = Settings
        self.usual = dict.fromkeys(self.bounds, 1.0)  # each option's default
        self.let: dict[str, LocatedFormula] = {}
        self.checks: list[NamedCheck] = []
        self.called: dict[str, NamedCheck] = {}  # the checks that only a row calls for, by label
        self.outcomes: RollTable | None = None
        self.tables: dict[str, RollTable] = {}
        self.ways: list[Way] = []
        self.rows: list[Row] = []

    def counted(self, distance: float) -> float:
        grain = self.sheet.rounds_up
        return grain * max(1, math.ceil(round(distance / grain, 9))) if grain else distance

    @property
    def every_check(self) -> list[NamedCheck]:
        return [*self.checks, *self.called.values()]

    @property
    def every_table(self) -> list[RollTable]:
        return list(filter(None, (self.outcomes, *self.tables.values())))

    @cached_property
    def misjump_row(self) -> Row | None:
        """The row that `misjump` forces: under `outcomes`, or else under `tables` or a check."""
        rows = [row for table in self.every_table for row in table.rows.results]
        rows += [check.sheet.fails for check in self.every_check if check.sheet.fails]
        rows += [row.then for row in self.rows if row.then]
        return next((row for row in rows if row.outcome == "misjump"), None)

    @property
    def wear(self) -> list[str]:
        """The options that a row can change."""
        return list(dict.fromkeys(name for row in self.rows for name in row.change))

    @property
    def wear_in_prices(self) -> list[str]:
        """The options that a row can change, and on which a price depends."""
        priced = (self.sheet.cost, *self.sheet.prices.fuel.values())
        used = {name for each in priced for name in each.formula.names}
        for name, each in reversed(self.let.items()):
            if name in used:
                used |= each.formula.names
        return sorted(used.intersection(self.wear))

    @cached_property
    def scores_used(self) -> dict[str, list[tuple[str, str]]]:
        """For each option with `crew`: each name such as `skill.edu` in use, with its score."""
        used = {name for each in self.formulas.values() for name in each.formula.names}
        scores = {}
        for option in self.crew_skills:
            names = ((f"{option}.{field_name(score)}", score) for score in self.sheet.scores)
            scores[option] = [(name, score) for name, score in names if name in used]
        return scores

    @cached_property
    def leg_names(self) -> frozenset[str]:
        """The names that a leg's formulas use."""
        return frozenset(self._names_outside("dates"))

    @cached_property
    def jump_names(self) -> frozenset[str]:
        """The same, for a ship with no thrust."""
        return frozenset(self._names_outside("dates", "normal_space"))

    def _names_outside(self, *sections: str) -> Iterator[str]:
        """Yield the names in use, except in these sections and in rolls that no leg can reach."""
        first = [check.sheet.fails for check in self.checks]
        first += self.outcomes.rows.results if self.outcomes else ()
        reached = {row.calls for each in first for row in self.sheet.rows_from(each)}
        unreached = self.sheet.callable.keys() - reached
        for (section, *rest), each in self.formulas.items():
            is_unreached = section in ("tables", "checks") and slug(str(rest[0])) in unreached
            if section not in sections and not is_unreached:
                yield from each.formula.names


class Known(dict[str, float]):
    """The names that a formula can use. A check's result is read only if a formula asks for it."""

    def __init__(self, model: Model, ctx: Context[Settings], leg: Leg | None = None) -> None:
        super().__init__(vars(ctx.settings))
        self.verdicts: dict[str, tuple[Verdict, Check]] = {}
        self.rollers: dict[str, str] = {}
        for option, numbers in model.choices.items():
            word = getattr(ctx.settings, option)
            self[option], self[f"{option}.{field_name(word)}"] = numbers[word], 1
        for name, date in model.dates.items():
            if (done := date_of(ctx, name)) is not None:
                days = max(0, ctx.ship.clock - done) / ctx.calendar.day_hours
                self[f"{name}.days"] = math.floor(round(days, 9))
                self[f"{name}.missed"] = date.periods_missed(days)
        for option, skills in model.crew_skills.items():
            typed = getattr(ctx.settings, option)
            skill = skill_used(ctx.ship, skills)
            usual = int(model.usual[option])
            self[option], self.rollers[option] = ctx.ship.best(skill, typed, usual)
            scores = ctx.ship.scores(ctx.ship.skilled(skill)[0]) if self.rollers[option] else {}
            for name, score in model.scores_used[option]:
                self[name] = scores.get(score, model.sheet.scores[score].default)
        if leg:
            self["distance"] = model.counted(convert(leg.distance, leg.unit, model.sheet.unit))
            self["on_lane"], self[UNREFINED] = leg.lane is not None, leg.unrefined
            self.at(FROM, leg.origin).at(TO, leg.goal)
            for name, each in model.let.items():
                self[name] = each.value(self)

    def at(self, end: str, traits: Traits) -> Self:
        for name, value in traits:
            self[end + name] = value
        return self

    def __missing__(self, name: str) -> float:
        named, _, part = name.partition(".")
        if named not in self.verdicts:  # a trait that is lacking, or a check that was never made
            return 0
        verdict, check = self.verdicts[named]
        return verdict.ask(lambda result: part_of(result, check, part))


def date_of(ctx: Context[Settings], name: str) -> float | None:
    written = getattr(ctx.settings, name)
    return _clock_at(ctx.calendar, written) if written else None


_clock_at = lru_cache(maxsize=32)(Calendar.clock_at)


def skill_used(ship: Ship[Settings], skills: tuple[str, ...]) -> str:
    """Choose the first skill that a working crew member has, or else that anyone aboard has."""
    aboard = [skill for skill in skills if skill in ship.crew.by_skill]
    return next(filter(ship.skilled, aboard), (aboard or skills)[0])


def part_of(result: Graded, check: Check, part: str) -> int:
    if part == "total":
        return check.target + (-result.margin if check.under else result.margin)
    return result.margin if part == "margin" else result.passed
