"""The types of the figures in `rules/stutterwarp/`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from gmtravel.common.errors import located
from gmtravel.common.records import (
    Amount,
    AnyCase,
    Counting,
    Keyword,
    Positive,
    Whole,
    WrittenRecord,
)
from gmtravel.dice.checks import Check, Grade
from gmtravel.dice.dice import Throw
from gmtravel.dice.formula import Formula, Rolled, using
from gmtravel.dice.tables import TextTable, check_results
from gmtravel.rulebook.book import Rules
from gmtravel.systems.stutterwarp.settings import Shift, Skill

Difficulty = Annotated[Literal["easy", "routine", "hard", "formidable", "impossible"], AnyCase]
MISHAPS = ("sensors", "overheat", "none", "service", "hit", "hits")


class Ladder(WrittenRecord):
    easy: Whole
    routine: Whole
    hard: Whole
    formidable: Whole
    impossible: Whole
    spectacular: Counting
    disaster: Counting | None = None

    def grade(self, check: Check, throw: Throw) -> Grade:
        margin = check.margin(throw)
        if margin >= 0:
            return "critical-success" if margin >= self.spectacular else "success"
        disaster = -margin >= self.disaster if self.disaster else throw.value == 2
        return "critical-failure" if disaster else "failure"


class Crew(WrittenRecord):
    safety: Whole
    missed_overhaul: Whole
    unskilled: Whole
    shift_hours: Positive


class StockCrew(WrittenRecord):
    engineers: Shift
    pilot: Skill


class Design(WrittenRecord):
    share: Positive
    least_tons: Positive
    mcr_per_ton: Amount
    node_metres: Positive
    tech_level: Whole


class Shop(WrittenRecord):
    tons: Amount
    mcr: Amount
    computer: Whole
    upkeep: Amount


class Fuel(WrittenRecord):
    to_raise: Amount
    per_day: Amount


class Speed(WrittenRecord):
    nanojumps_per_au: Positive
    seconds_per_au: Positive
    days_per_parsec: Positive


class Zone(WrittenRecord):
    percent: Annotated[Formula, using("skill")]
    task: Difficulty | None = None


class Meander(WrittenRecord):
    near_planet: Zone
    in_system: Zone
    between_stars: Zone


class Diameters(WrittenRecord):
    nanojump: Amount
    near: Amount


class Crawl(WrittenRecord):
    minutes: Rolled
    percent: Rolled
    press_on_hours: Rolled


class InSystem(WrittenRecord):
    task: Difficulty
    failure: Crawl
    spectacular: Crawl


class BetweenStars(WrittenRecord):
    task: Difficulty
    per_parsec: Whole
    spectacular: Rolled
    success: Annotated[Formula, using("short")]
    percent: Rolled
    press_on_hours: Rolled


class MishapDice(WrittenRecord):
    overheat_hours: Rolled
    hits: Rolled


class Chore(WrittenRecord):
    task: Difficulty
    hours: Amount


class Upkeep(WrittenRecord):
    service: Chore
    sensors: Chore
    crystals: Chore
    overhaul: Chore


class Overhaul(WrittenRecord):
    days: Positive
    sets: Counting
    usable_hours: Amount


class Nanojump(WrittenRecord):
    direction_degrees: Amount
    deviation_degrees: Amount
    farther_shift: Whole


class StutterRules(Rules):
    section = "stutterwarp"

    tasks: Keyword
    ladders: dict[Keyword, Ladder]
    crew: Crew
    stock_crew: StockCrew
    design: Design
    shop: Shop
    micrometeorite_shield: bool
    fuel: Fuel
    field_minutes: Amount
    speed: Speed
    meander: Meander
    diameters: Diameters
    in_system: InSystem
    between_stars: BetweenStars
    roll_each_shift: bool
    mishaps: TextTable
    mishap_dice: MishapDice
    piloting_mishaps: TextTable
    combat_hit: Whole
    upkeep: Upkeep
    overhaul: Overhaul
    nanojump: Nanojump

    @property
    def ladder(self) -> Ladder:
        return self.ladders[self.tasks]

    @property
    def crawls(self) -> dict[str, Crawl]:
        return {"failure": self.in_system.failure, "spectacular": self.in_system.spectacular}

    def check(self, names: Sequence[str]) -> None:
        super().check(names)
        with located(self.where("tasks")):
            check_results([self.tasks], self.ladders, "ladder")
        with located(self.where("mishaps")):
            check_results(self.mishaps.results, MISHAPS, "mishap")
