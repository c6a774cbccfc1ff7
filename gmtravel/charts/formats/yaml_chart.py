"""Our own YAML: the charts that a referee writes, and how they are laid over any other files."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from gmtravel.charts import contents
from gmtravel.charts.codes import fuel_flags
from gmtravel.charts.columns import Columns, Draft
from gmtravel.charts.geometry import distance
from gmtravel.charts.place_names import PlaceNames
from gmtravel.charts.places import FuelSource, Position, World
from gmtravel.charts.sectors import OWN_HEXES, Sector, SectorMap
from gmtravel.common import limits, quantities, records
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import fold
from gmtravel.common.quantities import Distance, Unit, parse_number
from gmtravel.common.records import AnyCase, Commas, Keyword, WrittenRecord, from_text, short_for
from gmtravel.common.yaml_files import Document, parse_document, within_names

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
    if unit := quantities.unit_named(text):
        return unit
    raise BadInput(f"'{text}' is not ly, pc or au.")


def _length(text: str) -> Distance | float:
    """Read a length. A number with no unit is in the file's own unit."""
    length = quantities.as_distance(text) or parse_number(text)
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
    gravity: records.Amount | None = None
    day_hours: records.Positive | None = None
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
    modifier: records.Whole | None = None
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


class YamlChart:
    """A YAML chart whose names are not looked up yet, as they may be in another file."""

    def __init__(self, document: Document, stem: str, first_hex: int = 1) -> None:
        self.document = document
        self.file = records.read(ChartFile, document)
        self.title = self.file.name or stem
        self.first_hex = first_hex  # the label of the first column and row, on a chart of hexes
        self.places_all = all(system.at or system.hex for system in self.file.systems)
        self.numbers: dict[str, int] = {}  # of its systems, by folded name, once they are added


def read_yaml_chart(text: str, path: Path) -> YamlChart:
    with located(str(path)):
        within_names(text, limits.SYSTEMS, "systems, worlds and hazards in YAML")
    chart = YamlChart(parse_document(text, str(path)), path.stem)
    # On a chart that also has 2D positions, `[1,5, 2]` may mean 1.5 and 2.
    sizes = {len(system.at) for system in chart.file.systems if isinstance(system.at, tuple)}
    if len(sizes) > 1 and (found := _DECIMAL_COMMA.search(text)):
        line = text.count("\n", 0, found.start()) + 1
        raise BadInput(
            f"{path}, line {line}: [{found[1]}] could be two numbers or three. "
            "Write decimals with a point, or put a space after every comma."
        )
    return chart


class Overlay:
    """Adds YAML charts to a draft, and looks up their names."""

    def __init__(self, draft: Draft, charts: Sequence[YamlChart], unit: Unit | None) -> None:
        """`unit` is the campaign's, for charts that give none."""
        self.draft, self.charts = draft, charts
        self.mistakes: list[str] = []
        if not draft.sources:
            self._start_chart(unit)
        elif draft.sectors:
            self._refuse_coordinates()
        self.sector_map = SectorMap(draft.sectors)

    def merged(self) -> contents.Contents:
        # Files that place their systems go first, so that the others can add to those systems.
        for chart in sorted(self.charts, key=lambda chart: not chart.places_all):
            self._add_systems(chart)
        self._stop_at_mistakes()
        self._add_fuel_from_profiles()
        names = PlaceNames(self.draft.packed())
        lanes, hazards = list(self.draft.lanes), []
        for chart in self.charts:
            for index, lane in enumerate(chart.file.lanes):
                with self._entry(chart, "lanes", index):
                    lanes.append(self._lane(lane, chart, names))
            for index, hazard in enumerate(chart.file.hazards):
                with self._entry(chart, "hazards", index):
                    hazards.append(self._hazard(hazard, chart, names))
        self._stop_at_mistakes()
        return names.contents._replace(lanes=lanes, hazards=hazards).with_secrecy()

    def _start_chart(self, campaign_unit: Unit | None) -> None:
        """With no survey, the YAML says whether the chart is on hexes, and gives its unit."""
        source = self.charts[0].document.source
        if not any(chart.file.systems for chart in self.charts):
            fix = "List some under `systems:`, or give the chart that it adds to as well."
            raise BadInput(f"{source} has no systems. {fix}")
        on_hexes = (c for c in self.charts if any(system.hex for system in c.file.systems))
        if chart := next(on_hexes, None):
            sector = Sector(chart.title, 0, 0, (), OWN_HEXES, OWN_HEXES, chart.first_hex)
            self.draft.sectors.append(sector)
        stated = (chart.file.unit for chart in self.charts if chart.file.unit)
        if not (unit := next(stated, "pc" if self.draft.sectors else campaign_unit)):
            fix = "Add `unit: ly`, `unit: pc` or `unit: au`."
            raise BadInput(f"{source} does not give a unit for its distances. {fix}")
        self.draft.unit = unit

    def _refuse_coordinates(self) -> None:
        for chart in self.charts:
            if sum(bool(system.at) for system in chart.file.systems) > 1:
                raise BadInput(
                    f"{chart.title} ({chart.document.source}) is in coordinates, and "
                    f"{self.draft.sectors[0].name} is in hexes, so they cannot be one chart. "
                    "Take one out of `charts:` or the charts folder."
                )

    def _add_systems(self, chart: YamlChart) -> None:
        first = len(self.draft.columns.names)
        limits.within(first + len(chart.file.systems), limits.SYSTEMS, "systems")
        earlier = PlaceNames(self.draft.packed()) if first and not chart.places_all else None
        for index, entry in enumerate(chart.file.systems):
            with self._entry(chart, "systems", index):
                if (key := fold(entry.name)) in chart.numbers:
                    raise BadInput(f"{entry.name} is listed twice. Give each system its own name.")
                is_placed = entry.at or entry.hex
                known = earlier.exactly(entry.name) if earlier and not is_placed else None
                chart.numbers[key] = self._add(entry, chart) if known is None else known
                _describe(self.draft.columns, chart.numbers[key], entry)
        size = len(self.draft.columns.names) - first
        source = contents.Source(chart.title, first, size, credit=chart.file.credit, written=True)
        self.draft.sources.append(source._replace(titled=bool(chart.file.name)))

    def _add_fuel_from_profiles(self) -> None:
        """Give each system with no written `fuel` the fuel of its UWP and PBG.

        A chart that shows no fuel is left alone, because there a ship can refuel in any system.
        """
        columns, any_fuel = self.draft.columns, sum(contents.FUEL_BITS.values())
        if not any(flags & any_fuel for flags in columns.flags if not flags & contents.SECRET_BIT):
            return
        entries = [(c.numbers[fold(e.name)], e) for c in self.charts for e in c.file.systems]
        written = {number for number, entry in entries if "fuel" in entry.model_fields_set}
        for number in {number for number, _ in entries} - written:
            columns.flags[number] |= fuel_flags(columns.uwps[number].upper(), columns.pbgs[number])

    def _add(self, entry: SystemEntry, chart: YamlChart) -> int:
        if isinstance(entry.at, str):
            fix = "For a hex, use hex."
            raise BadInput(f"at should be [x, y] or [x, y, z], not '{entry.at}'. {fix}")
        at = self._position(entry, chart)
        axes = {"x": at[:1], "y": at[1:2], "z": at[2:]} if at else {}
        self.draft.columns.extend(Columns.of(names=[entry.name], **axes))
        return len(self.draft.columns.names) - 1

    def _position(self, entry: SystemEntry | HazardEntry, chart: YamlChart) -> Position | None:
        if entry.hex and entry.at:
            raise BadInput("give `at:` or `hex:`, not both.")
        if entry.hex:
            if not self.draft.sectors:
                raise BadInput("a hex cannot go on a chart of coordinates. Use at: [x, y].")
            # A spreadsheet, or another YAML tool, drops the first zero of 0101.
            if found := self.sector_map.find(entry.hex.zfill(4), prefix=True):
                return found.centre
            raise BadInput(f"'{entry.hex}' is not a hex: give 0101, or a sector's name and 0101.")
        if not entry.at:
            return None
        if self.draft.sectors:
            raise BadInput("coordinates cannot go on a chart of hexes. Use hex: 0101.")
        x, y, z, *_ = (self._in_unit(figure, chart) for figure in (*entry.at, 0.0))
        return x, y, z

    def _lane(self, entry: LaneEntry, chart: YamlChart, names: PlaceNames) -> contents.Lane:
        start = _system(entry.start, chart, names)
        end = _system(entry.to, chart, names)
        a, b = map(names.contents.systems.position, (start, end))
        if start == end:
            raise BadInput(f"a lane cannot run from {entry.start} to itself.")
        if entry.length:
            length = self._in_unit(entry.length, chart)
        elif a and b:
            length = distance(names.contents.geometry, a, b)
        else:
            unplaced = entry.to if a else entry.start
            raise BadInput(f"the lane needs a length: {unplaced} has no position.")
        one_way = entry.one_way or entry.kind == "one-way"
        perils = tuple((peril.kind, peril.modifier) for peril in entry.hazards)
        hidden = tuple((peril.kind, peril.modifier) for peril in entry.hazards if peril.secret)
        kind = "charted" if entry.kind == "one-way" else entry.kind
        secret = entry.secret or any(map(names.contents.systems.is_secret, (start, end)))
        return contents.Lane(
            start, end, length, kind, one_way, perils, secret, hidden, entry.secret
        )

    def _hazard(self, entry: HazardEntry, chart: YamlChart, names: PlaceNames) -> contents.Hazard:
        secret = entry.secret
        if isinstance(entry.at, str):
            number = _system(entry.at, chart, names)
            at = names.contents.systems.position(number)
            secret |= names.contents.systems.is_secret(number)  # or it would mark the hidden place
        else:
            at = self._position(entry, chart)
        if not at:
            raise BadInput("a hazard needs a position: at or hex. Or list it in a lane's hazards.")
        radius = self._in_unit(entry.radius, chart)
        return contents.Hazard(entry.kind, at, radius, entry.name, entry.modifier, secret)

    def _in_unit(self, length: Distance | float, chart: YamlChart) -> float:
        if isinstance(length, Distance):
            return length.to(self.draft.unit)
        return quantities.convert(length, chart.file.unit or self.draft.unit, self.draft.unit)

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


def _describe(columns: Columns, number: int, entry: SystemEntry) -> None:
    """Add an entry's details to the system with this number."""
    flags = columns.flags[number] | sum({contents.FUEL_BITS[fuel] for fuel in entry.fuel})
    if entry.zone:
        flags &= ~sum(contents.ZONE_BITS.values())
        flags |= 0 if entry.zone == "green" else contents.ZONE_BITS[entry.zone]
    flags |= contents.SECRET_BIT if entry.secret else 0
    flags |= contents.ANOMALY_BIT if "anomaly" in entry.tags else 0
    worlds = (World(**dict(world)) for world in entry.worlds)
    columns.flags[number] = flags
    columns.worlds[number] = (*columns.worlds[number], *worlds)
    columns.spectra[number] = entry.star or columns.spectra[number]
    columns.uwps[number] = entry.uwp or columns.uwps[number]
    columns.pbgs[number] = entry.pbg or columns.pbgs[number]
    columns.bases[number] = entry.bases or columns.bases[number]
    columns.allegiances[number] = entry.allegiance or columns.allegiances[number]
    columns.tags[number] = " ".join((columns.tags[number], *entry.tags)).strip()
    columns.notes[number] = f"{columns.notes[number]} {entry.notes}".strip()
    columns.secret_notes[number] = f"{columns.secret_notes[number]} {entry.secret_notes}".strip()


def _system(name: str, chart: YamlChart, names: PlaceNames) -> int:
    """Find a system by its whole name, in this file first. A prefix could change meaning."""
    if (key := fold(name)) in chart.numbers:
        return chart.numbers[key]
    if (number := names.exactly(name)) is not None:
        return number
    place = names.find(name)
    fix = f" Did you mean {place.name}?" if place.key else ""
    raise BadInput(f"There is no system '{name}' on the chart.{fix}")
