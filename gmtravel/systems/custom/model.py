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
from gmtravel.systems.custom.sheet import DriveSheet, RowSheet, ServiceSheet
from gmtravel.travel.context import Prices, Way

T = TypeVar("T")
CHECK_PARTS = ("margin", "total", "passed")
DATE_PARTS = ("days", "missed")
MOVES = ("scatter", "thrown", "short")
PERSON = "person."  # starts the name of a score in a row's `save`
RUNS = ("run_out", "run_in")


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
    sums: Mapping[str, LocatedFormula]  # by their keys, where they are given
    changes: Mapping[str, LocatedFormula]
    let: Mapping[str, LocatedFormula]
    save: "NamedCheck | None"
    then: "Row | None"


class RollTable(NamedTuple):
    spec: RollSpec
    roll: LocatedFormula
    rows: Table[Row]


class NamedCheck(NamedTuple):
    name: str
    spec: RollSpec
    dice: Dice
    target: LocatedFormula
    add: Mapping[str, LocatedFormula]
    under: bool
    retry: LocatedFormula | None
    fails: Row | None
    passes: Row | None
    uses: tuple[str, ...]  # the names in its modifiers and its target
    known: dict[tuple[float, ...], Check]  # by those names' values, since the odds ask so often


class Dated(NamedTuple):
    """Something that is done from time to time, such as maintenance."""

    about: str
    every_days: float | None
    missed: Row | None
    service: ServiceSheet | None
    cost: LocatedFormula  # of the service

    def periods_missed(self, days: float) -> int:
        """Count missed periods. The job is due after one period, and missed once after two."""
        return max(0, math.floor(round(days / self.every_days, 9)) - 1) if self.every_days else 0


class Compiled(NamedTuple):
    sheet: DriveSheet
    settings: type[Settings]
    crew_skills: Mapping[str, tuple[str, ...]]  # for each option that the crew give
    usual: Mapping[str, float]  # each option's default
    let: Mapping[str, LocatedFormula]
    choices: Mapping[str, Mapping[str, float]]  # for each option that has them
    dates: Mapping[str, Dated]
    sums: Mapping[str, LocatedFormula]  # by their keys
    prices: Prices  # except those of fuel, which are formulas
    fuel_prices: Mapping[str, LocatedFormula]  # by source
    bars: tuple[tuple[LocatedFormula, str], ...]
    checks: tuple[NamedCheck, ...]
    called: Mapping[str, NamedCheck]  # those that are made only when a row calls for them
    outcomes: RollTable | None
    tables: Mapping[str, RollTable]
    ways: tuple[Way, ...]
    every_sum: tuple[LocatedFormula, ...]
    rows: tuple[Row, ...]
    leg_names: frozenset[str]  # those that a leg's formulas use
    jump_names: frozenset[str]  # the same, for a ship with no thrust
    # For each option that the crew give: each name such as `skill.edu` in use, with its score.
    scores_used: Mapping[str, list[tuple[str, str]]]

    def counted(self, distance: float) -> float:
        grain = self.sheet.rounds_up
        return grain * max(1, math.ceil(round(distance / grain, 9))) if grain else distance

    @property
    def bounds(self) -> dict[str, tuple[float, float]]:
        return {field_name(name): option.bounds for name, option in self.sheet.options.items()}

    @property
    def wear_in_prices(self) -> list[str]:
        """List the options that a row can change, and on which a price depends."""
        priced = (self.sums["cost"], *self.fuel_prices.values())
        used = {name for each in priced for name in each.formula.names}
        for name, each in reversed([*self.let.items()]):
            used |= each.formula.names if name in used else set()
        return sorted(used & {name for row in self.rows for name in row.changes})

    @property
    def every_table(self) -> list[RollTable]:
        return list(filter(None, (self.outcomes, *self.tables.values())))
