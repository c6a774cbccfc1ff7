"""A drive as the referee writes it. Formulas are still text here; `compiler.py` reads them."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from gmtravel.common import limits, records
from gmtravel.common.errors import BadInput, Mistakes
from gmtravel.common.money import Money
from gmtravel.common.names import nearest, slug
from gmtravel.common.quantities import Unit
from gmtravel.common.records import AnyCase, Commas, Keyword, Number, WrittenRecord
from gmtravel.common.yaml_files import Document

MOST_REPEATS = 10


def _numbered(written: object) -> object:
    """Number a plain list of choices from 0."""
    listed = written.split(",") if isinstance(written, str) else written
    if isinstance(listed, list) and all(isinstance(each, str) for each in listed):
        return {word: number for number, word in enumerate(listed)}
    return written


def _is_hex(unit: object) -> bool:
    return slug(str(unit)) in ("hex", "hexes")


_HEX_AS_PC = BeforeValidator(lambda unit: "pc" if _is_hex(unit) else unit)


class OptionSheet(WrittenRecord):
    default: str = ""  # a number; yes or no for a switch; or one of the choices
    choices: Annotated[dict[Keyword, Number], BeforeValidator(_numbered)] = {}
    help: str = ""
    least: Number | None = None
    most: Number | None = None
    # For a distance, which may then be typed in any unit.
    unit: Annotated[Unit, AnyCase, _HEX_AS_PC] | None = None
    # Unless it is typed, it is the level of the first of these skills that anyone aboard has.
    crew: Annotated[tuple[Keyword, ...], Commas] = ()
    once: bool = False

    @property
    def bounds(self) -> tuple[float, float]:
        least = -limits.MAGNITUDE if self.least is None else self.least
        return least, limits.MAGNITUDE if self.most is None else self.most


class ScoreSheet(WrittenRecord):
    """A character's score that formulas can use, and its value for someone who lacks it."""

    default: Number = 0
    also: Annotated[tuple[str, ...], Commas] = ()  # its other spellings


class BarSheet(WrittenRecord):
    when: str
    because: str


class SaveSheet(WrittenRecord):
    dice: str
    target: str
    add: Annotated[dict[str, str], records.short_for("modifiers")] = {}
    under: bool = False


class RowSheet(WrittenRecord):
    outcome: Keyword = ""
    arrives: bool | None = None
    say: str = ""
    secret: str = ""
    delay: str = ""
    scatter: str = ""
    thrown: str = ""
    short: str = ""
    lands: Annotated[Literal["", "nearest", "random"], AnyCase] = ""
    within: str = ""
    lost: bool = False
    destroy: bool = False
    scene: bool = False
    damage: str = ""
    strand: str = ""
    afflict: str = ""
    save: SaveSheet | None = None  # each person who passes it avoids `afflict`
    lasts: str = ""
    change: dict[str, str] = {}
    let: dict[str, str] = {}
    roll: Keyword = ""
    check: Keyword = ""
    again: Annotated[int, Field(ge=0, le=MOST_REPEATS)] = 0
    then: "Row | None" = None  # follows this row when no repeats are left

    def with_later_rows(self) -> Iterator["RowSheet"]:
        yield self
        if self.then:
            yield from self.then.with_later_rows()

    @property
    def strays(self) -> bool:
        return bool(self.scatter or self.thrown or self.short or self.lands)


def _row(written: Any) -> Any:
    if not isinstance(written, str):
        return written
    return {"outcome" if slug(written) in ("arrived", "misjump") else "say": written}


Row = Annotated[RowSheet, BeforeValidator(_row)]


class TableSheet(WrittenRecord):
    roll: str = ""
    dice: str = ""  # the same as `roll`, as a house table spells it
    rows: dict[str, Row]


class CheckSheet(SaveSheet):
    by: str = "The crew"
    retry: str | None = None
    fails: Row | None = None
    passes: Row | None = None  # only for a check that a row calls for


class ServiceSheet(WrittenRecord):
    days: records.Positive
    ports: Annotated[tuple[Annotated[Literal["a", "b", "c", "d", "e"], AnyCase], ...], Commas] = ()
    cost: str = "0"


class DateSheet(WrittenRecord):
    about: str = ""
    every: records.Positive | None = None  # days
    missed: Row | None = None
    service: ServiceSheet | None = None


class NormalSpaceSheet(WrittenRecord):
    acceleration: str  # m/s²
    run_out: str = "0"  # km
    run_in: str = "0"


class RefuellingSheet(WrittenRecord):
    skim: str = "0"  # hours, for the `amount`
    refines: str = "0"  # in a day
    hull: str = "0"


Price = Annotated[Money, Field(ge=0)]


def _at_any_port(written: object) -> object:
    return {"refined": written, "unrefined": written} if isinstance(written, str) else written


class FaresSheet(WrittenRecord):
    classes: Annotated[dict[Keyword, Price], Field(min_length=1)]
    usual: Keyword = ""  # the first class, if none is given
    per: Annotated[Literal["jump", "ly", "pc"], AnyCase] = "jump"


class BerthingSheet(WrittenRecord):
    fee: Price = 0
    days: records.Count = 0
    each_further_day: Price = 0


class PricesSheet(WrittenRecord):
    fuel: Annotated[dict[Keyword, str], BeforeValidator(_at_any_port)] = {}
    fares: FaresSheet | None = None
    berthing: Annotated[BerthingSheet | None, records.short_for("fee")] = None


class DriveSheet(WrittenRecord):
    title: str = ""
    origin: str = ""
    about: str = ""
    ours: str = ""
    unit: Annotated[Unit, AnyCase, _HEX_AS_PC] = "pc"
    calendar: Keyword = "imperial"
    options: dict[str, Annotated[OptionSheet, records.short_for("default")]] = {}
    skills: dict[Keyword, Annotated[tuple[str, ...], Commas]] = {}
    scores: dict[str, Annotated[ScoreSheet, records.short_for("default")]] = {}
    let: dict[str, str] = {}
    dates: dict[str, DateSheet] = {}
    normal_space: NormalSpaceSheet | None = None
    refuelling: RefuellingSheet | None = None
    range: str = ""
    rounds_up: records.Amount = 0
    lanes: Annotated[Literal["only", "too", "never"], AnyCase] = "too"
    lane_kinds: Annotated[tuple[Keyword, ...], Commas] = ()
    needs: Keyword = ""
    unless: str = "0"
    bars: tuple[BarSheet, ...] = ()
    prepare: str = "0"
    travel: str
    aboard: str = "travel"
    recharge: str = "0"
    fuel: str = "0"
    fuel_unit: str = "units"
    cost: str = "0"
    currency: str = "Cr"
    prices: PricesSheet | None = None
    checks: dict[str, CheckSheet] = {}
    outcomes: TableSheet | None = None
    tables: dict[Keyword, TableSheet] = {}
    ways: dict[str, dict[str, Any]] = {}

    @model_validator(mode="before")
    @classmethod
    def _count_whole_hexes(cls, data: object) -> object:
        if isinstance(data, dict) and any(slug(k) == "unit" and _is_hex(data[k]) for k in data):
            return {"rounds_up": 1, **data}
        return data

    @property
    def rows(self) -> list[RowSheet]:
        tables = filter(None, (self.outcomes, *self.tables.values()))
        rows = [row for check in self.checks.values() for row in (check.fails, check.passes)]
        rows += [date.missed for date in self.dates.values()]
        rows += [row for table in tables for row in table.rows.values()]
        return [each for row in rows if row for each in row.with_later_rows()]


# Placeholders for missing keys, so that the rest of a drive can still be checked.
_STAND_INS: dict[str | int, object] = {
    **dict.fromkeys(("travel", "target", "when", "because", "acceleration"), "1"),
    "dice": "2D6",
    "classes": {"any": "0"},
    "rows": {"0 or less": "arrived", "1+": "arrived"},
}


def read_sheet(document: Document, mistakes: Mistakes) -> DriveSheet:
    """Read a drive's sheet. Each wrong part is added to `mistakes`, then fixed or left out."""
    with mistakes.gathered():
        return records.read(DriveSheet, document)
    data = deepcopy(document.data)
    for _ in range(limits.NESTING):
        try:
            return DriveSheet.model_validate(data)
        except ValidationError as error:
            _repair(data, error.errors()[0])
    raise BadInput(*mistakes.reasons)


def _repair(data: Any, error: ErrorDetails) -> None:
    holder, key = None, None
    for step in error["loc"]:
        keys: Iterable[Any] = data if isinstance(data, dict) else ()
        if isinstance(data, list):
            keys = range(len(data))
        found = next((each for each in keys if slug(str(each)) == slug(str(step))), None)
        if found is None:
            break
        holder, key, data = data, found, data[found]
    if error["type"] == "missing" and isinstance(data, dict):
        data[error["loc"][-1]] = _STAND_INS[error["loc"][-1]]
    elif holder is not None and error["type"] in ("model_type", "dict_type"):
        holder[key] = {}
    elif holder is not None:
        value = holder.pop(key)
        known = (name for kind in _SHEETS for name in kind.model_fields if name not in holder)
        meant = error["type"] == "extra_forbidden" and nearest(str(key), known)
        if meant and not any(records.field_name(str(key)) in kind.model_fields for kind in _SHEETS):
            holder[meant] = value


_SHEETS = (
    *(DriveSheet, OptionSheet, BarSheet, RowSheet, TableSheet, CheckSheet),
    *(DateSheet, NormalSpaceSheet, RefuellingSheet, ScoreSheet),
    *(PricesSheet, FaresSheet, BerthingSheet),
)
