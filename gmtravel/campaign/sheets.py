"""The referee's YAML files: `campaign.yaml`, and a sheet for each ship."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from pydantic import Field

from gmtravel.campaign.calendars import Calendar, CalendarSheet, Own, calendar_named
from gmtravel.campaign.people import Crew, CrewSpec, PersonSheet
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Place
from gmtravel.common import limits
from gmtravel.common.errors import BadInput, Mistakes, located
from gmtravel.common.money import Money
from gmtravel.common.names import fold, slug
from gmtravel.common.options import FixedTime
from gmtravel.common.quantities import Unit
from gmtravel.common.records import Amount, AnyCase, Commas, Name, Positive, WrittenRecord, read
from gmtravel.common.yaml_files import Document, load_document, within_names

FORMAT = 2


class DriveSpec(Protocol):
    """What a sheet needs to know about its drive."""

    @property
    def name(self) -> str: ...
    @property
    def settings(self) -> type[Settings]: ...
    @property
    def crew_spec(self) -> CrewSpec: ...


class ReminderSheet(WrittenRecord):
    text: str
    due: str = ""  # a date, or a time from the campaign's start
    every: FixedTime | None = None
    at: str = ""
    pay: Money = 0
    earn: Money = 0
    ship: str = ""  # the ship that pays or arrives, if not the players' current ship
    secret: bool = False


class CampaignSheet(WrittenRecord):
    format: Annotated[int, Field(ge=1)]
    name: str
    calendar: object = "galactic-standard"
    start: str = ""
    charts: Annotated[tuple[str, ...], Commas] = ()
    unit: Annotated[Unit, AnyCase] | None = None  # of a catalogue whose header does not say
    ship: str = ""
    options: dict[str, object] = Field(default_factory=dict)
    reminders: tuple[ReminderSheet, ...] = ()
    notes: str = ""


class ShipSheet(WrittenRecord):
    name: Name
    drive: str = ""
    at: str = ""
    date: str = ""
    party: bool | None = None  # it is the players'; `Fleet.party` settles it where no sheet says
    tank: Positive | None = None
    fuel: Amount | None = None
    funds: Money | None = None
    price: Money | None = None
    supplies: FixedTime | None = None
    settings: dict[str, object] = Field(default_factory=dict)
    crew: Annotated[tuple[PersonSheet, ...], Field(max_length=limits.PEOPLE)] = ()
    notes: str = ""
    formerly: str = ""
    removed: bool = False

    @property
    def key(self) -> str:
        return self.formerly or self.name


class ShipFile(NamedTuple):
    path: Path
    document: Document
    sheet: ShipSheet

    def where(self, *steps: str | int) -> str:
        return self.document.where(*steps)


def part(document: Document, key: str) -> Document:
    """Give the value under a top-level key, however the key is spelt."""
    for written in document.data:
        if slug(written) == key and document.data[written] != "":
            return document.part(written)
    return document.holding({})


@lru_cache(maxsize=8)
def campaign_sheet(document: Document) -> CampaignSheet:
    return read(CampaignSheet, document)


def refuse_newer(document: Document) -> None:
    """Refuse a file in a newer format, before its unknown keys cause other errors."""
    version = part(document, "format").data if isinstance(document.data, dict) else ""
    if isinstance(version, str) and version.isdecimal() and float(version) > FORMAT:
        raise newer(document.where("format"), version)


def newer(where: str, version: object) -> BadInput:
    return BadInput(
        f"{where}: this is format {version}, from a newer gmtravel than this one, which reads "
        f"format {FORMAT}. Upgrade gmtravel. Nothing has been changed."
    )


@lru_cache(maxsize=8)
def campaign_calendar(document: Document) -> Calendar:
    sheet = campaign_sheet(document)
    kind: Callable[[str], Calendar]
    if isinstance(sheet.calendar, str):
        with located(document.where("calendar")):
            kind = calendar_named(sheet.calendar)
    else:
        kind = partial(Own, read(CalendarSheet, part(document, "calendar")))
    with located(document.where("start")):
        return kind(sheet.start)


# What is made from a sheet goes when the sheet is edited, since a crew can be very large.
_sheets: WeakKeyDictionary[Document, ShipSheet] = WeakKeyDictionary()
_starts: WeakKeyDictionary[Document, tuple[object, Ship[Settings]]] = WeakKeyDictionary()


def ship_file(path: Path) -> ShipFile:
    # The one name to spare is the ship's own.
    refuse_crowd = partial(within_names, limit=limits.PEOPLE, what="people", spare=1)
    document = load_document(path, vet=refuse_crowd)
    if document not in _sheets:
        _sheets[document] = read(ShipSheet, document)
    return ShipFile(path, document, _sheets[document])


def changed_names(files: Iterable[ShipFile]) -> dict[str, str]:
    """Give the present name of each ship and person that has been renamed, by their keys."""
    names = {}
    for sheet in (file.sheet for file in files):
        names[sheet.key] = sheet.name
        names |= {f"{sheet.key}/{p.key}": p.name for p in sheet.crew if p.name != p.key}
    return {key: name for key, name in names.items() if key != name}


def as_it_was(file: ShipFile, ships: Collection[str] | None, names: Mapping[str, str]) -> ShipFile:
    """Give a sheet as it stood when those `ships` were in play, under those `changed_names`."""
    sheet = file.sheet
    removed = sheet.removed if ships is None else sheet.key not in ships
    name = names.get(sheet.key, sheet.key)
    crew = tuple(
        each if then == each.name else each.with_values({"name": then, "formerly": each.key})
        for each in sheet.crew
        for then in [names.get(f"{sheet.key}/{each.key}", each.key)]
    )
    if (removed, name, crew) == (sheet.removed, sheet.name, sheet.crew):
        return file
    changes = {"removed": removed, "name": name, "formerly": sheet.key, "crew": crew}
    twin = file.document.holding(file.document.data)  # which has no cached ship
    return ShipFile(file.path, twin, sheet.with_values(changes))


def spelt_for_a_sheet(chart: Chart, place: Place) -> str:
    """The words by which a sheet's `at` will find this place again."""
    for words in (place.name, place.key):
        with suppress(BadInput):
            if chart.find(words).is_at(place) or (place.at and not place.key):
                return words
    raise BadInput(f"A sheet cannot name {place.name}. Start the ship elsewhere, and `set place`.")


def starting_ship(file: ShipFile, fitting: DriveSpec, calendar: Calendar) -> Ship[Settings]:
    """Build the ship as it is before any play. The caller finds its place on the chart."""
    under, ship = _starts.get(file.document, (None, None))
    if ship is None or under != (fitting, calendar):
        ship = _starting_ship(file, fitting, calendar)
        _starts[file.document] = (fitting, calendar), ship
    return ship


def _starting_ship(file: ShipFile, fitting: DriveSpec, calendar: Calendar) -> Ship[Settings]:
    sheet, mistakes = file.sheet, Mistakes()
    with mistakes.gathered():
        settings = read(fitting.settings, part(file.document, "settings"))
        for name in settings.dated_fields():
            with located(file.where("settings", name)):
                calendar.clock_at(getattr(settings, name) or calendar.first_date)
    with mistakes.gathered():
        crew = _crew(file, fitting.crew_spec)
    with mistakes.gathered(), located(file.where("date")):
        clock = calendar.clock_at(sheet.date) if sheet.date else 0
    with mistakes.gathered(), located(file.where("fuel")):
        if sheet.fuel is not None and sheet.fuel > (sheet.tank or 0):
            raise BadInput(f"{sheet.fuel:g} of fuel needs a `tank` of at least that size.")
    with mistakes.gathered(), located(file.where("supplies")):
        supplies = calendar.hours_in(sheet.supplies, 0) if sheet.supplies else None
    mistakes.raise_any()
    fuel = sheet.tank if sheet.fuel is None else sheet.fuel
    ship = Ship(sheet.name, sheet.key, fitting.name, settings, crew)
    ship = ship._replace(funds=sheet.funds, price=sheet.price, supplies=supplies)
    return ship._replace(clock=clock, tank=sheet.tank, fuel=fuel).aged_from_now(*settings.ages)


def _crew(file: ShipFile, spec: CrewSpec) -> Crew:
    crew, mistakes = [], Mistakes()
    names: dict[str, int] = {}
    for index, sheet in enumerate(file.sheet.crew):
        try:
            for name in filter(None, (sheet.name, sheet.formerly)):
                if (first := names.setdefault(fold(name), index)) != index:
                    raise BadInput(f"the name {name} is taken, at {file.where('crew', first)}.")
            if not sheet.removed:
                crew += spec.people(sheet)
                limits.within(len(crew), limits.PEOPLE, "people")
        except BadInput as error:
            mistakes.reasons.append(f"{file.where('crew', index)}: {error}")
    for person in crew:
        if person.group and (twin := names.get(fold(person.name))) is not None:
            mistakes.reasons.append(f"{file.where('crew', twin)}: {person.group} has that name.")
    mistakes.raise_any()
    return Crew(crew)
