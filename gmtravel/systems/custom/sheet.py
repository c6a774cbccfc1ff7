"""A drive as the referee writes it. Formulas are still text here; `compiler.py` reads them."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from gmtravel.common import limits
from gmtravel.common.names import slug
from gmtravel.common.quantities import Unit
from gmtravel.common.records import Amount, AnyCase, Commas, Keyword, Number, Record, short_for


class OptionSheet(Record):
    default: str = "0"  # a number, or yes or no for a switch
    help: str = ""
    least: Number | None = None
    most: Number | None = None
    unit: Annotated[Unit, AnyCase] | None = None  # of a distance, which may then be typed in any
    # Unless it is typed, it is the level of the first of these skills that anyone aboard has.
    crew: Annotated[tuple[Keyword, ...], Commas] = ()
    once: bool = False

    @property
    def bounds(self) -> tuple[float, float]:
        least = -limits.MAGNITUDE if self.least is None else self.least
        return least, limits.MAGNITUDE if self.most is None else self.most


class BarSheet(Record):
    when: str
    because: str


class RowSheet(Record):
    outcome: Keyword = ""
    arrives: bool | None = None
    say: str = ""
    secret: str = ""
    delay: str = ""
    scatter: str = ""
    thrown: str = ""
    short: str = ""
    lost: bool = False
    scene: bool = False
    damage: str = ""
    strand: str = ""
    afflict: str = ""
    lasts: str = ""
    change: dict[str, str] = Field(default_factory=dict)
    roll: Keyword = ""


def _row(written: Any) -> Any:
    if not isinstance(written, str):
        return written
    return {"outcome" if slug(written) in ("arrived", "misjump") else "say": written}


Row = Annotated[RowSheet, BeforeValidator(_row)]


class TableSheet(Record):
    roll: str = ""
    dice: str = ""  # the same as `roll`, as a house table spells it
    rows: dict[str, Row]


class CheckSheet(Record):
    dice: str
    target: str
    add: Annotated[dict[str, str], short_for("modifiers")] = Field(default_factory=dict)
    under: bool = False
    by: str = "The crew"
    retry: str | None = None
    fails: Row | None = None


class DriveSheet(Record):
    title: str = ""
    origin: str = ""
    about: str = ""
    ours: str = ""
    unit: Annotated[Unit, AnyCase] = "pc"
    calendar: Keyword = "imperial"
    options: dict[str, Annotated[OptionSheet, short_for("default")]] = Field(default_factory=dict)
    skills: dict[Keyword, Annotated[tuple[str, ...], Commas]] = Field(default_factory=dict)
    let: dict[str, str] = Field(default_factory=dict)
    range: str = ""
    rounds_up: Amount = 0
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
    checks: dict[str, CheckSheet] = Field(default_factory=dict)
    outcomes: TableSheet | None = None
    tables: dict[Keyword, TableSheet] = Field(default_factory=dict)
    ways: dict[str, dict[str, Any]] = Field(default_factory=dict)
