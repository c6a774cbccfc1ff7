"""The types of the figures in `rules/frontier/`."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from gmtravel.charts.places import Exposure
from gmtravel.common import records
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import match, slug
from gmtravel.common.records import Amount, Count, Counting, Keyword, Number, Positive, Whole
from gmtravel.dice.dice import D100
from gmtravel.dice.formula import Formula, Rolled, formula, using
from gmtravel.dice.tables import Table, TextTable, check_results
from gmtravel.rulebook.book import Rules

TURNS_AN_HOUR = 6
Percent = Annotated[int, Field(ge=0, le=100)]
Score = Literal["STR", "STA", "DEX", "RS", "INT", "LOG", "PER", "LDR"]


class Lasting(NamedTuple):
    amount: Formula
    unit: str


def _lasting(text: str) -> Lasting:
    if slug(text) == "the-transit":
        return Lasting(formula("1"), "transit")
    if found := re.fullmatch(r"(.+)\b(turn|minute|hour|day)s?", text.strip().lower()):
        return Lasting(formula(text[: len(found[1])]).knowing(()), found[2])
    raise BadInput(f"'{text}' should be so many turns, minutes, hours or days, or `the transit`.")


Lasts = Annotated[Lasting, records.from_text(_lasting)]


class Effect(records.WrittenRecord):
    scores: Annotated[tuple[Score, ...], records.Commas]
    less: Rolled | None = None
    times: Rolled | None = None
    at_most: Rolled | None = None
    becomes: Rolled | None = None


class Cure(records.WrittenRecord):
    skill: Keyword = ""  # that someone aboard must have
    check: Score | None = None
    modifier: Whole = 0
    becomes: Keyword = ""
    after: Lasts | None = None
    only_prevents_death: bool = False
    leaves: Keyword = ""  # it cures nothing, but readies them for a care that `needs` this
    needs: Keyword = ""


class Symptom(records.WrittenRecord):
    effects: tuple[Effect, ...] = ()
    onset: Lasts | None = None
    lasts: Lasts | None = None  # None: until it is treated
    then: Keyword = ""
    note: str = ""
    race_notes: dict[Keyword, str] = {}
    secret: bool = False
    disables: bool = False  # from its onset, they cannot work
    scene: Annotated[Literal["never", "named", "anyone"], records.AnyCase] = "never"  # for whom
    suicide_save: Score | None = None
    doubt_check: Score | None = None
    death_percent: Percent = 0
    untreated: str = ""
    care: dict[Keyword, Cure] = {}
    line: str = ""
    prompts: TextTable | None = None

    def is_scene(self, *, named: bool) -> bool:
        return self.scene == "anyone" or (named and self.scene == "named")


class Braking(records.WrittenRecord):
    crew: Counting
    sathar: Counting


class Risk(records.WrittenRecord):
    per_level: Number
    per_tenth: Number


class NewRoute(records.WrittenRecord):
    base: Number
    per_level: Number
    per_ly: Number


class Misjump(records.WrittenRecord):
    tenths: Rolled
    degrees: Rolled
    within: Amount


class Locate(records.WrittenRecord):
    base: Number
    per_level: Number
    hours_in_a_system: Rolled
    days_elsewhere: Rolled


class CircuitPrice(records.WrittenRecord):
    new: Amount
    per_jump: Amount


class Rig(records.WrittenRecord):
    level: Count
    fields: Count
    base: Number
    per_level: Number
    penalty: Number
    per_engineer_level: Number


class Overhaul(records.WrittenRecord):
    hours: Positive
    less: Annotated[Formula, using("level")]
    least: Positive
    stand_in: Count
    overdue: Percent
    further: Percent


class TransitField(records.WrittenRecord):
    window_kmh: Amount
    sensor_percent: Amount


class Express(records.WrittenRecord):
    fare: Positive
    time: Positive
    pace: Annotated[int, Field(ge=1, le=20)]
    populations: Annotated[tuple[str, ...], records.Commas]


class Save(records.WrittenRecord):
    sedated: Whole
    always_fails: Counting


class FrontierRules(Rules):
    section = "frontier"

    day_hours: Positive
    timing: Annotated[Literal["expanded", "alpha-dawn", "knight-hawks"], records.AnyCase]
    plot_hours_per_ly: Positive
    jump_speed: Positive
    most_pace: Annotated[int, Field(ge=1, le=20)]
    most_brake: Braking
    void_seconds_per_ly: Amount
    void_sights: Annotated[tuple[str, ...], Field(min_length=1)]
    longest_leg: Positive
    ion_fuel: Amount
    atomic_fuel: Amount
    risk: Risk
    least_plot_hours_per_ly: Amount
    new_route: NewRoute
    most_chance: Percent
    hired_astrogator: Count
    hazards: dict[Keyword, dict[Annotated[Exposure, records.AnyCase], Whole]]
    misjump: Misjump
    locate: Locate
    circuit_price: CircuitPrice
    circuit_guarantee: Counting
    circuit_life: Rolled
    salvage_life: Rolled
    worn_circuit: TextTable
    rig: Rig
    transit_field: TransitField
    breakdown_years: Positive
    overhaul: Overhaul
    ship_stress: bool
    fares: dict[Keyword, Amount]
    express: Express

    turn_seconds: Positive
    star_spinners: Symptom
    save: Save
    gentle: bool
    passenger_score: Counting
    races: dict[Keyword, Any]
    symptoms: dict[Keyword, Symptom]
    machinery_percent: Percent
    malfunction: TextTable
    robots: Rolled
    programs: Rolled
    program: TextTable

    @cached_property
    def run_up_hours(self) -> float:
        """The hours that a ship needs to reach jump speed at ADF 1."""
        return self.jump_speed / TURNS_AN_HOUR

    @cached_property
    def plot_scale(self) -> int:
        """Knight Hawks takes twice the hours over a plot, for the same chances."""
        return 2 if self.timing == "knight-hawks" else 1

    def full_plot_hours(self, light_years: float) -> float:
        return self.plot_scale * self.plot_hours_per_ly * light_years

    def unit_hours(self, unit: str, transit_seconds: float = 0) -> float:
        """Give the hours in one of the units that a symptom's length is counted in."""
        seconds = {"transit": transit_seconds, "turn": self.turn_seconds, "minute": 60}
        seconds |= {"hour": 3600, "day": 3600 * self.day_hours}
        return seconds[unit] / 3600

    @cached_property
    def columns(self) -> dict[str, Table[str]]:
        """Each race's column: its own, or the one that it names."""
        own = {race: rows for race, rows in self.races.items() if not isinstance(rows, str)}
        columns = {}
        for race, rows in self.races.items():
            with located(self.where("races", race)):
                rows = own[match(rows, own, "column")] if isinstance(rows, str) else rows
                if not isinstance(rows, dict) or not all(isinstance(v, str) for v in rows.values()):
                    raise BadInput("a column is ranges, each with a symptom: `01-40: fever`.")
                columns[race] = Table(D100, {span: slug(name) for span, name in rows.items()})
                check_results(columns[race].results, self.symptoms, "symptom")
        return columns

    def check(self, names: Sequence[str]) -> None:
        super().check(names)
        with located(self.where("worn_circuit")):
            check_results(self.worn_circuit.results, ("arrived", "no-jump", "misjump"), "outcome")
        if {"races", "symptoms"} & {*names} and self.columns:
            for name, symptom in self.symptoms.items():
                with located(self.where("symptoms", name)):
                    self._check_stages(name, symptom)

    def _check_stages(self, name: str, symptom: Symptom) -> None:
        onward = filter(None, (symptom.then, *(care.becomes for care in symptom.care.values())))
        check_results(onward, self.symptoms, "symptom")
        for _ in self.symptoms:
            if (then := self.symptoms.get(symptom.then)) is None:
                return
            symptom = then
        raise BadInput(f"the stages of {name} follow one another for ever.")
