"""What is on a map, before any medium draws it."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from gmtravel.charts.chart import Chart
from gmtravel.charts.contents import Hazard, Lane
from gmtravel.charts.geometry import TOUCHING, Axial, between, hex_centre, nearest_hex
from gmtravel.charts.places import Place, Position, System
from gmtravel.charts.sectors import Subsector
from gmtravel.common.errors import Barred
from gmtravel.common.wording import counted, listed, number, sentence
from gmtravel.render.maps.framing import Box, Capacity, Frame, clipped, frame, hexes_in, position_of
from gmtravel.render.maps.schematic import arrange
from gmtravel.render.maps.view import ShipMark, TrailPoint, View

_MOST_ARRANGED = 80

Locator = Callable[[Place], Position | None]


class Mark(NamedTuple):
    """A system, or an empty place that the route or the map's centre makes worth marking."""

    at: Position
    name: str
    system: System | None
    letter: str = ""  # of its spectral class
    stop: int | None = None  # on the route, whose start is 0
    chief: bool = False  # its name must be shown
    refuel: bool = False
    companions: Sequence[str] = ()
    dates: Sequence[str] = ()  # of each call, on the map of a voyage
    mishap: str = ""  # that brought a ship here


class Link(NamedTuple):
    start: Position
    end: Position
    length: float = 0
    lane: Lane | None = None
    ship: str = ""  # whose trail it is
    mishap: str = ""

    @property
    def figure(self) -> str:
        """Its length to one decimal, unless that would read as 0."""
        return number(round(self.length, 1) or self.length)


class Vessel(NamedTuple):
    """A ship that is on the map."""

    name: str
    at: Position
    own: bool  # the map is for this one
    course: Link | None = None  # what is left of its leg
    bound_for: str = ""


class Scene(NamedTuple):
    chart: Chart
    frame: Frame
    marks: Sequence[Mark]  # those that matter most first
    lanes: Sequence[Link]
    route: Sequence[Link]
    trail: Sequence[Link]
    hazards: Sequence[Hazard]
    ships: Sequence[Vessel]
    title: str
    caption: str
    notes: Sequence[str]
    level: Mark | None  # in space, heights are counted from this
    subsector: Subsector | None
    cropped: bool  # to a voyage

    @property
    def box(self) -> Box:
        return self.frame.box

    @property
    def hexes(self) -> Collection[Axial]:
        return self.frame.hexes or list(map(nearest_hex, hexes_in(self.box.widened(0.01))))

    def visible(self, link: Link, window: Box) -> tuple[Position, Position] | None:
        """The part of a line within a window, and within the hexes if only some are shown."""
        ends, shows = clipped(link.start, link.end, window), self.frame.shows
        if not ends or not self.frame.hexes or (shows(link.start) and shows(link.end)):
            return ends
        steps = 1 + round(20 * math.dist(*ends))
        shown = list(filter(shows, (between(*ends, step / steps) for step in range(steps + 1))))
        return (shown[0], shown[-1]) if shown else None

    def height(self, mark: Mark) -> str:
        if not self.level or mark is self.level:
            return ""
        height = round(mark.at[2] - self.level.at[2], 0 if self.box.width > 100 else 1)
        return f"{height + 0.0:+g}" if height else "0"


def compose(chart: Chart, view: View, capacity: Capacity) -> Scene:
    position: Callable[[int], Position | None] = chart.systems.position
    if chart.geometry == "lanes":
        found, arranged = _schematic(chart, view, capacity)
        position = arranged.get
    else:
        found = frame(chart, view, capacity)

    def at(place: Place | None) -> Position | None:
        system = chart.number(place) if place else None
        return position_of(chart, place) if system is None else position(system)

    marks = _marks(chart, view, found, at, capacity.cropped)
    shown = set(found.numbers)
    lanes = [
        Link(a, b, lane.length, lane)
        for lane in chart.lanes
        if lane.start in shown or lane.end in shown
        if chart.geometry == "hex" or (lane.start in shown and lane.end in shown)
        if (a := position(lane.start)) and (b := position(lane.end))
    ]
    legs = zip(pairwise(map(at, view.stops)), view.route.legs if view.route else (), strict=True)
    placed = [(ship, _vessel(ship, ship is view.ships[0], at)) for ship in view.ships]
    ships = [vessel for _, vessel in placed if vessel and found.shows(vessel.at)]
    absent = [ship.name for ship, vessel in placed if vessel not in ships]
    notes = _notes(chart, found) + [ship.sighting for ship in view.ships if ship.sighting][:3]
    return Scene(
        chart,
        found,
        marks,
        lanes,
        [Link(a, b, leg.distance) for (a, b), leg in legs if a and b],
        _trail(view.trail, at),
        [hazard for hazard in chart.hazards if _in_view(hazard, found.box, marks)],
        ships,
        *_titles(chart, view, found, capacity.cropped),
        notes + [f"Not on this map: {listed(absent, most=4)}."] * bool(absent),
        marks[0] if marks and chart.geometry == "space" and not capacity.cropped else None,
        view.subsector,
        capacity.cropped,
    )


def _vessel(ship: ShipMark, own: bool, at: Locator) -> Vessel | None:
    if not (start := at(ship.origin)):
        return None
    if not (ship.to and (end := at(ship.to))):
        return Vessel(ship.name, start, own)
    now = between(start, end, min(1, max(0, ship.share)))
    if ship.sighting:  # the leg was the party's, so it says nothing of this ship's course
        return Vessel(ship.name, now, own)
    return Vessel(ship.name, now, own, Link(now, end), ship.to.name)


def _trail(points: Sequence[TrailPoint], at: Locator) -> list[Link]:
    """List the legs of a ship's trail, each once however often it was flown."""
    last: dict[str, Place] = {}
    legs: dict[tuple[Place, Place, str, str], None] = {}
    for point in points:
        if point.flown and point.ship in last:
            legs[last[point.ship], point.place, point.ship, point.mishap] = None
        last[point.ship] = point.place
    return [
        Link(a, b, ship=ship, mishap=mishap)
        for start, end, ship, mishap in legs
        if (a := at(start)) and (b := at(end)) and a != b
    ]


def hazard_name(hazard: Hazard) -> str:
    return hazard.name or sentence(hazard.kind.replace("-", " "))


def _schematic(chart: Chart, view: View, capacity: Capacity) -> tuple[Frame, dict[int, Position]]:
    most = min(capacity.whole, _MOST_ARRANGED)
    places = [view.centre] if view.centre else view.stops
    if capacity.cropped:
        places = view.visited
        most = min(len(places), _MOST_ARRANGED)
    elif not places and view.ship_place and (view.radius or len(chart) > most):
        places = [view.ship_place]
    wanted = [number for place in places if (number := chart.number(place)) is not None]
    if not len(chart):
        raise Barred("The chart has no systems to draw.")
    arranged = arrange(chart, wanted, view.radius, most)
    box = Box.round(arranged.values())
    box = box.widened(max(box.width, box.height) / 4 if capacity.cropped else 0)
    return Frame(list(arranged), box, view.centre, view.radius), arranged


def _marks(chart: Chart, view: View, found: Frame, at: Locator, dated: bool) -> list[Mark]:
    def identity(place: Place) -> Place | int:
        return place if (number := chart.number(place)) is None else number

    stops = {place: turn for turn, place in reversed(list(enumerate(view.stops)))}
    refuels = {stop.place for stop in view.route.stops if stop.refuel} if view.route else set()
    mishaps = {point.place: point.mishap for point in view.trail if point.mishap}
    dates: dict[Place | int, dict[str, None]] = {}
    for point in view.trail if dated else ():
        dates.setdefault(identity(point.place), {})[point.date] = None
    calls = view.visited if dated else view.stops
    ends = [*calls[:1], *calls[-1:]]
    chief = dict.fromkeys(filter(None, (found.centre, *ends, *mishaps, *calls, view.ship_place)))
    marks = {}
    for place in (*chief, *map(chart.place, found.numbers)):
        where, key = at(place), identity(place)
        if not where or not found.shows(where) or key in marks:
            continue
        name, letter = place.name, ""
        if isinstance(key, int):
            # Its position on the map already tells a system from its namesakes.
            name, letter = chart.contents.details.names[key], chart.systems.star(key)
        elif chart.geometry == "hex":
            # A hex has room for one name, so a system in the same hex keeps its own.
            shared = not dated and chart.contents.within(hex_centre(*nearest_hex(where)), TOUCHING)
            name = "" if shared else chart.place_names.sector_map.hex_at(where).digits
        elif name.startswith("empty space"):
            name = "Empty space"
        marks[key] = Mark(
            where,
            name or (place.key[-4:] if place in chief else ""),
            chart.system(place),
            letter,
            stops.get(place),
            place in chief,
            place in refuels,
            dates=list(filter(None, dates.get(key, ()))),
            mishap=mishaps.get(place, ""),
        )
    return _with_companions(marks.values()) if chart.geometry == "space" else list(marks.values())


def _with_companions(marks: Iterable[Mark]) -> list[Mark]:
    """Merge stars that share a position into one mark, named after the hottest."""
    together: dict[tuple[Position, str], list[Mark]] = {}
    for mark in marks:
        apart = not mark.system or mark.system.secret or mark.system.zone
        together.setdefault((mark.at, mark.name if apart else ""), []).append(mark)
    merged = []
    for stars in together.values():
        first, *rest = sorted(stars, key=_precedence)
        merged.append(first._replace(companions=[mark.name for mark in rest if not mark.chief]))
        merged += [mark for mark in rest if mark.chief]
    return merged


def _precedence(mark: Mark) -> tuple[bool, int, bool]:
    return not mark.chief, "OBAFGKM?".find(mark.letter or "?"), mark.name.endswith(("B", "C"))


def _in_view(hazard: Hazard, box: Box, marks: Sequence[Mark]) -> bool:
    heights = [mark.at[2] for mark in marks] or [0]
    level = min(heights) - hazard.radius <= hazard.at[2] <= max(heights) + hazard.radius
    return level and box.widened(hazard.radius).holds(hazard.at)


def _titles(chart: Chart, view: View, found: Frame, cropped: bool) -> tuple[str, str]:
    if cropped:
        dates = [point.date for point in view.trail if point.date]
        ships = dict.fromkeys(point.ship for point in view.trail)  # each keeps its own date
        span = " to ".join(dict.fromkeys(dates[:1] + dates[-1:]))
        return chart.name, listed(ships, most=3) if len(ships) > 1 else span
    caption = _caption(chart, view, found)
    if not (part := view.subsector):
        return chart.name, caption
    if not part.name:
        return f"{part.sector.name}, subsector {part.letter}", caption
    return f"{part.name} subsector", f"{part.address}: {caption}"


def _caption(chart: Chart, view: View, found: Frame) -> str:
    if view.route and view.route.stops:
        stops = view.route.stops
        length = f"{number(sum(stop.leg.distance for stop in stops))} {chart.unit}"
        ends = f"{view.route.start.name} to {stops[-1].place.name}"
        return f"{ends}: {counted(len(stops), 'jump')}, {length}"
    systems = counted(len(found.numbers), "system")
    if found.centre and found.radius:
        return f"{systems} within {number(found.radius)} {chart.unit} of {found.centre.name}"
    if found.centre and not view.subsector:
        return f"{systems} around {found.centre.name}"
    return systems


def _notes(chart: Chart, found: Frame) -> list[str]:
    if chart.geometry == "lanes":
        return ["The chart gives no positions, so this is a diagram and not to scale."]
    notes = []
    if found.radius and not found.centre:
        notes.append(
            f"Only systems within {number(found.radius)} {chart.unit} of a stop are drawn."
        )
    if found.left_out:
        notes.append(f"{counted(found.left_out, 'more system')} in range, too many to draw.")
    if len(chart.contents.lookup.by_x) < len(chart):
        unplaced = (n for n in range(len(chart)) if not chart.systems.position(n))
        names = listed((chart.place(n).name for n in unplaced), most=4)
        notes.append(f"Not drawn, because they have no position: {names}.")
    return notes
