"""A written drive, ready to fly: each formula parsed, and each still knowing its file and line."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from gmtravel.campaign.ship import Settings
from gmtravel.common.errors import BadInput
from gmtravel.common.records import field_name
from gmtravel.dice.checks import Check
from gmtravel.dice.dice import Dice
from gmtravel.dice.formula import Formula
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.dice.tables import Table
from gmtravel.dice.tree import Names
from gmtravel.systems.custom.sheet import DriveSheet, RowSheet
from gmtravel.travel.context import Way

T = TypeVar("T")
CHECK_PARTS = ("margin", "total", "passed")
MOVES = ("scatter", "thrown", "short")


class LocatedFormula(NamedTuple):
    """A formula, and where it was written."""

    formula: Formula
    where: str

    def worked(self, how: Callable[[Formula], T]) -> T:
        try:
            return how(self.formula)
        except BadInput as error:
            placed = str(error).startswith("--roll") or self.where in str(error)
            raise error if placed else BadInput(f"{self.where}: {error}") from None

    def value(self, names: Names) -> float:
        return self.worked(lambda formula: formula.value(names))

    def mean(self, names: Names) -> float:
        return max(0, self.worked(lambda formula: formula.mean(names)))

    def amount(self, rolls: Rolls, spec: RollSpec, names: Names) -> float:
        return max(0, self.worked(lambda formula: rolls.amount(spec, formula, names)))


class Row(NamedTuple):
    sheet: RowSheet
    sums: Mapping[
        str, LocatedFormula
    ]  # delay, scatter, thrown, short and lasts, where they are given
    changes: Mapping[str, LocatedFormula]


class RollTable(NamedTuple):
    spec: RollSpec
    roll: LocatedFormula
    rows: Table[Row]


class NamedCheck(NamedTuple):
    """A named check."""

    name: str
    spec: RollSpec
    dice: Dice
    target: LocatedFormula
    add: Mapping[str, LocatedFormula]
    under: bool
    retry: LocatedFormula | None
    fails: Row | None
    uses: tuple[str, ...]  # the names in its modifiers and its target
    known: dict[tuple[float, ...], Check]  # by those names' values, since the odds ask so often


class Compiled(NamedTuple):
    sheet: DriveSheet
    settings: type[Settings]
    crew_skills: Mapping[str, tuple[str, ...]]  # for each option that the crew give
    usual: Mapping[str, float]  # each option's default
    let: Mapping[str, LocatedFormula]
    sums: Mapping[
        str, LocatedFormula
    ]  # range, unless, prepare, travel, aboard, recharge, fuel and cost
    bars: tuple[tuple[LocatedFormula, str], ...]
    checks: tuple[NamedCheck, ...]
    outcomes: RollTable | None
    tables: Mapping[str, RollTable]
    ways: tuple[Way, ...]
    every_sum: tuple[LocatedFormula, ...]

    def counted(self, distance: float) -> float:
        grain = self.sheet.rounds_up
        return grain * math.ceil(round(distance / grain, 9)) if grain else distance

    @property
    def bounds(self) -> dict[str, tuple[float, float]]:
        return {field_name(name): option.bounds for name, option in self.sheet.options.items()}

    @property
    def every_table(self) -> list[RollTable]:
        return list(filter(None, (self.outcomes, *self.tables.values())))

    @property
    def rows(self) -> list[Row]:
        failures = filter(None, (named.fails for named in self.checks))
        return [*failures, *(row for table in self.every_table for row in table.rows.results)]
