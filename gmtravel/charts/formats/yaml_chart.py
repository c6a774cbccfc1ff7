"""Our own YAML: the charts that a referee writes, and how they are laid over any other files."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from gmtravel.charts.columns import Columns, pack
from gmtravel.charts.contents import (
    ANOMALY_BIT,
    FUEL_BITS,
    SECRET_BIT,
    ZONE_BITS,
    Contents,
    Hazard,
    Lane,
    Source,
)
from gmtravel.charts.geometry import distance
from gmtravel.charts.place_names import PlaceNames
from gmtravel.charts.places import FuelSource, Position, World
from gmtravel.charts.sectors import OWN_HEXES, Sector, SectorMap
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold
from gmtravel.common.quantities import (
    Distance,
    Unit,
    as_distance,
    convert,
    parse_number,
    unit_named,
)
from gmtravel.common.records import (
    Amount,
    AnyCase,
    Commas,
    Keyword,
    Positive,
    Whole,
    WrittenRecord,
    from_text,
    read,
    short_for,
)
from gmtravel.common.yaml_files import Document

_MOST_REPORTED = 30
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


def _pbg(text: str) -> str:
    if not re.fullmatch("[0-9X?][0-9A-FX?]{2}", text):
        raise BadInput(f"give three digits, such as 703, not '{text}'.")
    return text


def _unit(text: str) -> Unit:
    if unit := unit_named(text):
        return unit
    raise BadInput(f"'{text}' is not ly, pc or au.")


def _length(text: str) -> Distance | float:
    """Read a length. A number with no unit is in the file's own unit."""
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
    people: Annotated[tuple[Name, ...], Commas] = ()
    trade: Annotated[tuple[Name, ...], Commas] = ()
    gravity: Amount | None = None
    day_hours: Positive | None = None
    notes: str = ""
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
    pbg: Annotated[str, AfterValidator(_pbg)] = ""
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
    name: Name = ""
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
    """Refuse `[1,5, 2]` on a chart that also has 2D positions, as it may mean 1.5 and 2."""
    sizes = {len(system.at) for system in written.file.systems if isinstance(system.at, tuple)}
    if len(sizes) > 1 and (found := _DECIMAL_COMMA.search(text)):
        line = text.count("\n", 0, found.start()) + 1
        raise BadInput(
            f"{written.document.source}, line {line}: [{found[1]}] could be two numbers or three. "
            "Write decimals with a point, or put a space after every comma."
        )


class Overlay:
    """Adds YAML charts to the columns, sources and sectors given, and looks up their names."""

    def __init__(
        self,
        charts: Sequence[YamlChart],
        columns: Columns,
        sources: list[Source],
        sectors: list[Sector],
        surveyed_unit: Unit | None,
        campaign_unit: Unit | None,
    ) -> None:
        self.charts, self.columns, self.sources, self.sectors = charts, columns, sources, sectors
        self.mistakes: list[str] = []
        self.listed: dict[tuple[str, str], int] = {}  # by file and folded name
        if not sources:
            if not any(chart.file.systems for chart in charts):
                fix = "List some under `systems:`, or give the chart that it adds to as well."
                raise BadInput(f"{charts[0].document.source} has no systems. {fix}")
            on_hexes = (c for c in charts if any(system.hex for system in c.file.systems))
            if chart := next(on_hexes, None):
                sectors.append(Sector(chart.title, 0, 0, (), OWN_HEXES, OWN_HEXES, chart.first_hex))
        for chart in charts if sources and sectors else ():
            if sum(bool(system.at) for system in chart.file.systems) > 1:
                raise BadInput(
                    f"{chart.title} ({chart.document.source}) is in coordinates, and "
                    f"{sectors[0].name} is in hexes, so they cannot be one chart. "
                    "Take one out of `charts:` or the charts folder."
                )
        self.sector_map = SectorMap(sectors)
        stated = next((chart.file.unit for chart in charts if chart.file.unit), None)
        unit = surveyed_unit or stated or ("pc" if sectors else campaign_unit)
        if not unit:
            fix = "Add `unit: ly`, `unit: pc` or `unit: au`."
            raise BadInput(
                f"{charts[0].document.source} does not give a unit for its distances. {fix}"
            )
        self.unit: Unit = unit

    def contents(self) -> Contents:
        # Files that place their systems go first, so that the others can add to those systems.
        for chart in sorted(self.charts, key=lambda c: not all(map(_placed, c.file.systems))):
            self._add_systems(chart)
        self._stop_at_mistakes()
        names = self._place_names()
        lanes, hazards = [], []
        for chart in self.charts:
            for index, lane in enumerate(chart.file.lanes):
                with self._entry(chart, "lanes", index):
                    lanes.append(self._lane(lane, chart, names))
            for index, hazard in enumerate(chart.file.hazards):
                with self._entry(chart, "hazards", index):
                    hazards.append(self._hazard(hazard, chart, names))
        self._stop_at_mistakes()
        return names.contents._replace(lanes=lanes, hazards=hazards)

    def _add_systems(self, chart: YamlChart) -> None:
        first = len(self.columns.names)
        entries = chart.file.systems
        limits.within(first + len(entries), limits.SYSTEMS, "systems")
        earlier = self._place_names() if first and not all(map(_placed, entries)) else None
        for index, entry in enumerate(entries):
            with self._entry(chart, "systems", index):
                if (key := _key(entry.name, chart)) in self.listed:
                    raise BadInput(f"{entry.name} is listed twice. Give each system its own name.")
                known = earlier.exactly(entry.name) if earlier and not _placed(entry) else None
                self.listed[key] = self._add(entry, chart) if known is None else known
                self._describe(self.listed[key], entry)
        size = len(self.columns.names) - first
        source = Source(chart.title, first, size, credit=chart.file.credit, written=True)
        self.sources.append(source._replace(titled=bool(chart.file.name)))

    def _add(self, entry: SystemEntry, chart: YamlChart) -> int:
        if isinstance(entry.at, str):
            raise BadInput(
                f"at should be [x, y] or [x, y, z], not '{entry.at}'. For a hex, use hex."
            )
        at = self._position(entry, chart)
        axes = {"x": at[:1], "y": at[1:2], "z": at[2:]} if at else {}
        self.columns.extend(Columns.of(names=[entry.name], **axes))
        return len(self.columns.names) - 1

    def _describe(self, number: int, entry: SystemEntry) -> None:
        columns = self.columns
        flags = columns.flags[number] | sum({FUEL_BITS[fuel] for fuel in entry.fuel})
        if entry.zone:
            flags &= ~sum(ZONE_BITS.values())
            flags |= 0 if entry.zone == "green" else ZONE_BITS[entry.zone]
        flags |= SECRET_BIT * entry.secret | ANOMALY_BIT * ("anomaly" in entry.tags)
        worlds = (World(**dict(world)) for world in entry.worlds)
        columns.flags[number] = flags
        columns.worlds[number] = (*columns.worlds[number], *worlds)
        columns.spectra[number] = entry.star or columns.spectra[number]
        columns.uwps[number] = entry.uwp or columns.uwps[number]
        columns.pbgs[number] = entry.pbg or columns.pbgs[number]
        columns.bases[number] = entry.bases or columns.bases[number]
        columns.allegiances[number] = entry.allegiance or columns.allegiances[number]
        for column, more in (
            (columns.tags, " ".join(entry.tags)),
            (columns.notes, entry.notes),
            (columns.secret_notes, entry.secret_notes),
        ):
            column[number] = f"{column[number]} {more}".strip()

    def _position(self, entry: SystemEntry | HazardEntry, chart: YamlChart) -> Position | None:
        if entry.hex and entry.at:
            raise BadInput("give `at:` or `hex:`, not both.")
        if entry.hex:
            if not self.sectors:
                raise BadInput("a hex cannot go on a chart of coordinates. Use at: [x, y].")
            # A spreadsheet, or another YAML tool, drops the first zero of 0101.
            if not (found := self.sector_map.find(entry.hex.zfill(4), prefix=True)):
                raise BadInput(
                    f"'{entry.hex}' is not a hex: give 0101, or a sector's name and 0101."
                )
            return found.centre
        if not entry.at:
            return None
        if self.sectors:
            raise BadInput("coordinates cannot go on a chart of hexes. Use hex: 0101.")
        x, y, z, *_ = (self._in_unit(figure, chart) for figure in (*entry.at, 0.0))
        return x, y, z

    def _lane(self, entry: LaneEntry, chart: YamlChart, names: PlaceNames) -> Lane:
        start = self._system(entry.start, chart, names)
        end = self._system(entry.to, chart, names)
        a, b = map(names.contents.systems.position, (start, end))
        if start == end:
            raise BadInput(f"a lane cannot run from {entry.start} to itself.")
        if entry.length:
            length = self._in_unit(entry.length, chart)
        elif a and b:
            length = distance(names.contents.geometry, a, b)
        else:
            raise BadInput(
                f"the lane needs a length: {entry.to if a else entry.start} has no position."
            )
        one_way = entry.one_way or entry.kind == "one-way"
        perils = tuple((peril.kind, peril.modifier) for peril in entry.hazards)
        hidden = tuple((peril.kind, peril.modifier) for peril in entry.hazards if peril.secret)
        kind = "charted" if entry.kind == "one-way" else entry.kind
        secret = entry.secret or self._is_secret(start) or self._is_secret(end)
        return Lane(start, end, length, kind, one_way, perils, secret, hidden, entry.secret)

    def _hazard(self, entry: HazardEntry, chart: YamlChart, names: PlaceNames) -> Hazard:
        secret = entry.secret
        if isinstance(entry.at, str):
            number = self._system(entry.at, chart, names)
            at = names.contents.systems.position(number)
            secret = secret or self._is_secret(number)  # or it would mark the hidden place
        else:
            at = self._position(entry, chart)
        if not at:
            raise BadInput("a hazard needs a position: at or hex. Or list it in a lane's hazards.")
        radius = self._in_unit(entry.radius, chart)
        return Hazard(entry.kind, at, radius, entry.name, entry.modifier, secret)

    def _system(self, name: str, chart: YamlChart, names: PlaceNames) -> int:
        """Find a system by its whole name, in this file first. A prefix could change meaning."""
        if (key := _key(name, chart)) in self.listed:
            return self.listed[key]
        if (number := names.exactly(name)) is not None:
            return number
        place = names.find(name)
        fix = f" Did you mean {place.name}?" if place.key else ""
        raise BadInput(f"There is no system '{name}' on the chart.{fix}")

    def _in_unit(self, length: Distance | float, chart: YamlChart) -> float:
        if isinstance(length, Distance):
            return length.to(self.unit)
        return convert(length, chart.file.unit or self.unit, self.unit)

    def _is_secret(self, number: int) -> bool:
        return bool(self.columns.flags[number] & SECRET_BIT)

    def _place_names(self) -> PlaceNames:
        return PlaceNames(pack(self.columns, self.unit, self.sources, self.sectors))

    @contextmanager
    def _entry(self, chart: YamlChart, section: str, index: int) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.mistakes.append(f"{chart.document.where(section, index)}: {error}")
            if len(self.mistakes) >= _MOST_REPORTED:
                self._stop_at_mistakes()

    def _stop_at_mistakes(self) -> None:
        if self.mistakes:
            raise BadInput(*self.mistakes)


def _placed(entry: SystemEntry) -> bool:
    return bool(entry.at or entry.hex)


def _key(name: str, chart: YamlChart) -> tuple[str, str]:
    return chart.document.source, fold(name)
