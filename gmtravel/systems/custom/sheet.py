"""A drive as the referee writes it. `compiler.py` checks its formulas, and how its parts fit."""

import math
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from gmtravel.common import limits, records
from gmtravel.common.errors import BadInput, Mistakes
from gmtravel.common.money import Money
from gmtravel.common.names import nearest, slug
from gmtravel.common.quantities import Unit
from gmtravel.common.records import AnyCase, Commas, Keyword, Number, WrittenRecord
from gmtravel.common.yaml_files import Document
from gmtravel.dice.checks import REFEREE, Check, total, working
from gmtravel.dice.formula import Formula, Names, formula
from gmtravel.dice.tables import plain_dice

T = TypeVar("T")
Path = tuple[str | int, ...]  # the keys that lead to a part of a drive's sheet
MOST_REPEATS = 10
# Names in formulas.
CHECK_PARTS = ("margin", "total", "passed")
FROM, TO, UNREFINED = "from.", "to.", "fuel.unrefined"
PERSON = "person."  # starts the name of a score in a row's `save`


def parts_in(part: object, kind: type[T], path: Path = ()) -> Iterator[tuple[Path, T]]:
    """Yield everything of one kind that is written in a part of a sheet, each with its path."""
    if isinstance(part, kind):
        yield path, part
    inner: Iterable[tuple[str | int, object]] = ()
    if isinstance(part, WrittenRecord):
        written = part.model_fields_set
        inner = [(key, value) for key, value in vars(part).items() if key in written]
    elif isinstance(part, dict):
        inner = part.items()
    elif isinstance(part, tuple):
        inner = enumerate(part)
    for key, value in inner:
        yield from parts_in(value, kind, (*path, key))


class LocatedFormula:
    """A formula whose errors give its file and line. The compiler sets `where`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.where = ""

    @cached_property
    def formula(self) -> Formula:
        return formula(self.text)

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


WrittenFormula = Annotated[LocatedFormula, records.from_text(LocatedFormula)]
FormulaName = Annotated[str, BeforeValidator(records.field_name)]
_ZERO = LocatedFormula("0")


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
    when: WrittenFormula
    because: str


class SaveSheet(WrittenRecord):
    dice: str
    target: WrittenFormula
    add: Annotated[dict[str, WrittenFormula], records.short_for("modifiers")] = {}
    under: bool = False

    @cached_property
    def uses(self) -> list[str]:
        """The names in its modifiers and its target."""
        parts = (*self.add.values(), self.target)
        return [name for each in parts for name in sorted(each.formula.names)]

    def as_check(self, names: Names, mod: int = 0) -> Check:
        return self._remembered(mod, *map(names.__getitem__, self.uses))

    @cached_property
    def _remembered(self) -> Callable[..., Check]:
        return lru_cache(maxsize=1024)(self._check)  # since the odds ask so often

    def _check(self, mod: int, *values: float) -> Check:
        names = dict(zip(self.uses, values, strict=True))
        added = ((why, math.floor(each.value(names))) for why, each in self.add.items())
        terms = working(*added, (REFEREE, mod))
        dice, target = plain_dice(self.dice), math.floor(self.target.value(names))
        if self.under:
            shown = working(("the target", target), *terms)
            return Check(dice, target + int(total(terms)), under=True, working=shown)
        return Check(dice, target, bonus=int(total(terms)), working=terms)


class RowSheet(WrittenRecord):
    outcome: Keyword = ""
    arrives: bool | None = None
    say: str = ""
    secret: str = ""
    delay: WrittenFormula | None = None
    scatter: WrittenFormula | None = None
    thrown: WrittenFormula | None = None
    short: WrittenFormula | None = None
    lands: Annotated[Literal["", "nearest", "random"], AnyCase] = ""
    within: WrittenFormula | None = None
    lost: bool = False
    destroy: bool = False
    scene: bool = False
    damage: str = ""
    strand: str = ""
    afflict: str = ""
    save: SaveSheet | None = None  # each person who passes it avoids `afflict`
    lasts: WrittenFormula | None = None
    change: dict[FormulaName, WrittenFormula] = {}
    let: dict[FormulaName, WrittenFormula] = {}
    roll: Keyword = ""
    check: Keyword = ""
    again: Annotated[int, Field(ge=0, le=MOST_REPEATS)] = 0
    then: "Row | None" = None  # follows this row when no repeats are left

    @property
    def calls(self) -> str:
        """The table or the check that it asks for, if any."""
        return self.roll or self.check

    @property
    def strays(self) -> bool:
        return bool(self.scatter or self.thrown or self.short or self.lands)


def _row(written: Any) -> Any:
    if not isinstance(written, str):
        return written
    return {"outcome" if slug(written) in ("arrived", "misjump") else "say": written}


Row = Annotated[RowSheet, BeforeValidator(_row)]


def _rows_in(part: object) -> list[Row]:
    return [row for _, row in parts_in(part, RowSheet)]


class TableSheet(WrittenRecord):
    roll: WrittenFormula | None = None
    dice: WrittenFormula | None = None  # the same as `roll`, as a house table spells it
    rows: dict[str, Row]


class CheckSheet(SaveSheet):
    by: str = "The crew"
    retry: WrittenFormula | None = None
    fails: Row | None = None
    passes: Row | None = None  # only for a check that a row calls for


class ServiceSheet(WrittenRecord):
    days: records.Positive
    ports: Annotated[tuple[Annotated[Literal["a", "b", "c", "d", "e"], AnyCase], ...], Commas] = ()
    cost: WrittenFormula = _ZERO


class DateSheet(WrittenRecord):
    about: str = ""
    every: records.Positive | None = None  # days
    missed: Row | None = None
    service: ServiceSheet | None = None

    def periods_missed(self, days: float) -> int:
        """Count missed periods. The job is due after one period, and missed once after two."""
        return max(0, math.floor(round(days / self.every, 9)) - 1) if self.every else 0


def thrust_hours(km: float, acceleration: float) -> float:
    """Return the hours to fly `km`, accelerating for half the way and then braking."""
    return 2 * math.sqrt(1000 * km / acceleration) / 3600


class NormalSpaceSheet(WrittenRecord):
    acceleration: WrittenFormula  # m/s²
    run_out: WrittenFormula = _ZERO  # km
    run_in: WrittenFormula = _ZERO

    def hours(self, run: LocatedFormula, names: Names) -> float:
        """Return the hours to fly out to the jump point, or in from it."""
        acceleration = self.acceleration.mean(names)
        return thrust_hours(run.mean(names), acceleration) if acceleration else 0


class RefuellingSheet(WrittenRecord):
    skim: WrittenFormula = _ZERO  # hours, for the `amount`
    refines: WrittenFormula = _ZERO  # in a day
    hull: WrittenFormula = _ZERO


NO_THRUST = NormalSpaceSheet.model_construct(acceleration=_ZERO)
NO_REFUELLING = RefuellingSheet.model_construct()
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
    fuel: Annotated[dict[Keyword, WrittenFormula], BeforeValidator(_at_any_port)] = {}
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
    let: dict[str, WrittenFormula] = {}
    dates: dict[str, DateSheet] = {}
    normal_space: NormalSpaceSheet | None = None
    refuelling: RefuellingSheet | None = None
    range: WrittenFormula | None = None
    rounds_up: records.Amount = 0
    lanes: Annotated[Literal["only", "too", "never"], AnyCase] = "too"
    lane_kinds: Annotated[tuple[Keyword, ...], Commas] = ()
    needs: Keyword = ""
    unless: WrittenFormula = _ZERO
    bars: tuple[BarSheet, ...] = ()
    prepare: WrittenFormula = _ZERO
    travel: WrittenFormula
    aboard: WrittenFormula = LocatedFormula("travel")
    recharge: WrittenFormula = _ZERO
    fuel: WrittenFormula = _ZERO
    fuel_unit: str = "units"
    cost: WrittenFormula = _ZERO
    currency: str = "Cr"
    prices: PricesSheet = PricesSheet.model_construct()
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

    @cached_property
    def called(self) -> set[str]:
        """The labels of the checks that are made only when a row calls for them."""
        return {row.check for row in _rows_in(self)} & {*map(slug, self.checks)}

    @cached_property
    def callable(self) -> dict[str, list[Row]]:
        """The rows of each table or check that a row can ask for."""
        rows = {name: _rows_in(table) for name, table in self.tables.items()}
        for name, check in self.checks.items():
            if slug(name) in self.called:
                rows.setdefault(slug(name), []).extend(_rows_in(check))
        return rows

    def rows_from(self, first: Row | None) -> list[Row]:
        """Return a row and every row that it could lead to."""
        rows, unseen = _rows_in(first), dict(self.callable)
        for row in rows:
            rows += unseen.pop(row.calls, [])
        return rows


# Placeholders for missing keys, so that the rest of a drive can still be checked.
_STAND_INS: dict[str | int, object] = {
    **dict.fromkeys(("travel", "target", "when", "because", "acceleration", "days"), "1"),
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
    *(DateSheet, ServiceSheet, NormalSpaceSheet, RefuellingSheet, ScoreSheet),
    *(PricesSheet, FaresSheet, BerthingSheet),
)
