"""Our own YAML: the charts that a referee writes."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from gmtravel.charts.places import FuelSource
from gmtravel.common.errors import BadInput
from gmtravel.common.quantities import Distance, Unit, as_distance, parse_number, unit_named
from gmtravel.common.records import (
    AnyCase,
    Commas,
    Keyword,
    Whole,
    WrittenRecord,
    from_text,
    read,
    short_for,
)
from gmtravel.common.yaml_files import Document

# Three numbers, of which only one pair has no space after its comma.
_DECIMAL_COMMA = re.compile(
    r"(?im)^[^#\n]*?\bat *: *\[? *(-?\d+,\d+, +-?\d+|-?\d+, +-?\d+,\d+) *[]}\r\n]"
)


def _name(text: str) -> str:
    if not text.strip():
        raise BadInput("it cannot be blank.")
    return " ".join(text.split())


def _bases(text: str) -> str:
    letters = re.sub(r"[\s,]", "", text)
    if not re.fullmatch("[A-Z]*", letters):
        raise BadInput(f"give a capital letter for each base, such as NS, not '{text}'.")
    return letters


def _unit(text: str) -> Unit:
    if unit := unit_named(text):
        return unit
    raise BadInput(f"'{text}' is not ly, pc or au.")


def _length(text: str) -> Distance | float:
    """A bare number is in the file's own unit."""
    length = as_distance(text) or parse_number(text)
    if isinstance(length, float) and length <= 0:
        raise BadInput(f"it should be above 0, not '{text}'.")
    return length


def _spot(value: Any) -> tuple[float, ...] | str:
    """Two or three coordinates, or else the name of a place."""
    figures = value.split(",") if isinstance(value, str) else value
    if isinstance(value, str) and (len(figures) == 1 or any(map(str.isalpha, value))):
        return value
    if not isinstance(figures, list) or len(figures) not in (2, 3):
        raise BadInput("give two or three numbers, such as [19, 20].")
    return tuple(parse_number(str(figure).strip()) for figure in figures)


Name = Annotated[str, AfterValidator(_name)]
Length = Annotated[Any, from_text(_length)]
Spot = Annotated[Any, BeforeValidator(_spot)]


class WorldEntry(WrittenRecord):
    name: Name
    population: str = ""
    secret: bool = False


class SystemEntry(WrittenRecord):
    name: Name
    at: Spot = None
    hex: str = ""
    worlds: Annotated[tuple[Annotated[WorldEntry, short_for("name")], ...], Commas] = ()
    star: str = ""
    fuel: Annotated[tuple[Annotated[FuelSource, AnyCase], ...], Commas] = ()
    zone: Annotated[Literal["green", "amber", "red"], AnyCase] | None = None
    tags: Annotated[tuple[Keyword, ...], Commas] = ()
    uwp: str = ""
    bases: Annotated[str, AfterValidator(_bases)] = ""
    allegiance: str = ""
    notes: str = ""
    secret_notes: str = ""
    secret: bool = False


class PerilEntry(WrittenRecord):
    kind: Keyword
    modifier: Whole | None = None
    secret: bool = False


class LaneEntry(WrittenRecord):
    model_config = ConfigDict(validate_by_name=True)

    start: str = Field(alias="from")
    to: str
    length: Length = None
    kind: Keyword = "charted"
    one_way: bool = False
    hazards: Annotated[tuple[Annotated[PerilEntry, short_for("kind")], ...], Commas] = ()
    secret: bool = False


class HazardEntry(PerilEntry):
    name: str = ""
    at: Spot = None
    hex: str = ""
    radius: Length


class ChartFile(WrittenRecord):
    name: Annotated[str, AfterValidator(_name)] = ""
    unit: Annotated[Any, from_text(_unit)] = None
    credit: str = ""
    systems: tuple[SystemEntry, ...] = ()
    lanes: tuple[LaneEntry, ...] = ()
    hazards: tuple[HazardEntry, ...] = ()


class YamlChart(NamedTuple):
    """A YAML chart whose names are not looked up yet, as they may be in another file."""

    title: str
    file: ChartFile
    document: Document
    first_hex: int = 1  # the label of the first column and row, if the chart is on hexes


def read_yaml_chart(document: Document, stem: str) -> YamlChart:
    file = read(ChartFile, document)
    return YamlChart(file.name or stem, file, document)


def refuse_decimal_comma(written: YamlChart, text: str) -> None:
    """On a chart that has flat positions too, `[1,5, 2]` may well mean 1.5 and 2."""
    sizes = {len(system.at) for system in written.file.systems if isinstance(system.at, tuple)}
    if len(sizes) > 1 and (found := _DECIMAL_COMMA.search(text)):
        line = text.count("\n", 0, found.start()) + 1
        raise BadInput(
            f"{written.document.source}, line {line}: [{found[1]}] could be two numbers or three. "
            "Write decimals with a point, or put a space after every comma."
        )
