"""The types of the figures in `rules/imperfect/`."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from gmtravel.common import records
from gmtravel.common.records import Amount, Count, Counting, Positive, Whole, WrittenRecord
from gmtravel.dice.tables import TextTable
from gmtravel.rulebook.book import Rules
from gmtravel.systems.imperfect.cards import Card, checked_deck, parse_card

Skill = Annotated[int, Field(ge=0, le=50)]
Die = Annotated[int, Field(ge=2, le=100)]
_LINEAR_FLOOR = 0.25


class Checks(WrittenRecord):
    bump: Counting
    easy: Whole
    fair: Whole
    difficult: Whole
    step: Whole
    unskilled: Whole

    def bumps(self, margin: int) -> int:
        return max(0, margin) // self.bump


class StockCrew(WrittenRecord):
    skill: Skill
    die: Die


class RouteKind(WrittenRecord):
    hours: Positive
    course: Whole
    pilot: Whole


class Plotting(WrittenRecord):
    stretch: Positive
    usual_skill: Count
    discount: Annotated[float, Field(ge=0, lt=1)]


class Course(WrittenRecord):
    near_well: Whole
    rush_step: Positive


class Pilot(WrittenRecord):
    long_jump: Positive
    long: Whole
    inaccurate: Whole
    computer: Whole
    mask: Whole


class Miss(WrittenRecord):
    cube_ls: Positive


class Programming(WrittenRecord):
    base: Whole
    step: Positive


class Tail(WrittenRecord):
    base: Whole
    minutes: Positive
    unscanned: Whole


class Tisa(WrittenRecord):
    warp_ls: Positive
    turn_minutes: Amount
    ls_per_inch: Positive
    ls_per_cm: Positive
    auxiliary: Positive


class ImperfectRules(Rules):
    section = "imperfect"

    deck: Annotated[
        tuple[Annotated[Card, records.from_text(parse_card)], ...], AfterValidator(checked_deck)
    ]
    checks: Checks
    stock_crew: StockCrew
    routes: dict[records.Keyword, RouteKind]
    plotting: Plotting
    skill_discount: Annotated[Literal["compound", "linear"], records.AnyCase]
    course: Course
    pilot: Pilot
    miss: Miss
    programming: Programming
    scan: Whole
    tail: Tail
    bump_modifier: Whole
    tisa: Tisa
    run_up_gain: Positive
    detect: Whole
    triumph: TextTable
    triumph_points: Annotated[int, Field(ge=1, le=100)]

    def time_factor(self, skill: int) -> float:
        above = skill - self.plotting.usual_skill
        if above <= 0:
            return 1 - above
        if self.skill_discount == "linear":
            return max(_LINEAR_FLOOR, 1 - self.plotting.discount * above)
        return (1 - self.plotting.discount) ** above
