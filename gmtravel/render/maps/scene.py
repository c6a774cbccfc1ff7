"""What is on a map, before any medium draws it."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gmtravel.campaign.ship import LOST
from gmtravel.charts.chart import UNCHARTED, Chart
from gmtravel.charts.contents import Hazard, Lane
from gmtravel.charts.geometry import TOUCHING, Axial, between, hex_centre, nearest_hex
from gmtravel.charts.places import Place, Position, System
from gmtravel.common.wording import counted, listed, number, sentence
from gmtravel.render.maps.framing import Box, Capacity, Framer, position_of
from gmtravel.render.maps.view import ShipMark, View

LAST_SEEN = "(last seen)"
_SIDES = ("right", "top right", "top", "top left", "left", "bottom left", "bottom", "bottom right")


class Mark(NamedTuple):
    """A system, or an empty place that the route or the map's centre makes worth marking."""

    at: Position
    name: str
    system: System | None
    letter: str = ""  # of its spectral class
    stop: bool = False  # on the route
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
    places: Sequence[str] = ()  # on a trail, the names of its start and its end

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
    sighted: bool = False  # it was last seen here, and may have left


class Scene:
    def __init__(self, chart: Chart, view: View, capacity: Capacity) -> None:
        self.chart, self.view = chart, view
        self.cropped = capacity.cropped  # to a voyage
        self.frame = Framer(chart, view, capacity).frame()
        self.box = self.frame.box
        self.numbers = self.frame.numbers[: capacity.most]
        self.marks = self._marks()  # those that matter most first
        # In space, heights are counted from this mark.
        has_heights = chart.geometry == "space" and not self.cropped
        self.level = self.marks[0] if self.marks and has_heights else None
        self.lanes = self._lanes()
        legs = zip(pairwise(map(self._at, view.stops)), view.legs, strict=True)
        self.route = [Link(a, b, leg.distance) for (a, b), leg in legs if a and b]
        self.trail = self._trail()
        self.hazards = list(filter(self._in_view, chart.hazards))
        placed = [(ship, self._vessel(ship)) for ship in view.ships]
        self.ships = [vessel for _, vessel in placed if vessel]
        self.notes = list(self._notes([ship for ship, shown in placed if not shown]))
        self.title, self.caption = self._titles()

    @property
    def hexes(self) -> Collection[Axial]:
        return self.frame.hexes or list(self.box.widened(0.01).hexes())

    def visible(self, link: Link, window: Box) -> tuple[Position, Position] | None:
        """The part of a line within a window, and within the hexes if only some are shown."""
        ends, shows = window.clipped(link.start, link.end), self.frame.shows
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

    def _at(self, place: Place | None) -> Position | None:
        system = self.chart.number(place) if place else None
        return position_of(self.chart, place) if system is None else self._position(system)

    def _position(self, system: int) -> Position | None:
        arranged = self.frame.arranged
        return arranged.get(system) if arranged else self.chart.systems.position(system)

    def _lanes(self) -> list[Link]:
        """A lane needs both of its ends on the map, or on hexes only one."""
        shown, one_will_do = set(self.numbers), self.chart.geometry == "hex"
        return [
            Link(a, b, lane.length, lane)
            for lane in self.chart.lanes
            if lane.start in shown or lane.end in shown
            if one_will_do or (lane.start in shown and lane.end in shown)
            if (a := self._position(lane.start)) and (b := self._position(lane.end))
        ]

    def _vessel(self, ship: ShipMark) -> Vessel | None:
        at, end, own = self._at(ship.origin), self._at(ship.to), ship is self.view.ships[0]
        if at and end:
            at = between(at, end, min(1, max(0, ship.share)))
        if not (at and self.frame.shows(at)):
            return None
        # A sighting's leg was the party's, so it says nothing of this ship's course.
        if ship.to and end and not ship.sighting:
            return Vessel(ship.name, at, own, Link(at, end), ship.to.name)
        return Vessel(ship.name, at, own, sighted=bool(ship.sighting))

    def _trail(self) -> list[Link]:
        """List the legs of a ship's trail, each once however often it was flown."""
        last: dict[str, Place] = {}
        legs: dict[tuple[Place, Place, str, str], None] = {}
        for point in self.view.trail:
            if point.flown and point.ship in last:
                legs[last[point.ship], point.place, point.ship, point.mishap] = None
            last[point.ship] = point.place
        return [
            Link(a, b, ship=ship, mishap=mishap, places=(start.name, end.name))
            for start, end, ship, mishap in legs
            if (a := self._at(start)) and (b := self._at(end)) and a != b
        ]

    def _marks(self) -> list[Mark]:
        chart, view = self.chart, self.view

        def identity(place: Place) -> Place | int:
            return place if (number := chart.number(place)) is None else number

        stops = set(view.stops)
        refuels = {stop.place for stop in view.route.stops if stop.refuel} if view.route else set()
        mishaps = {point.place: point.mishap for point in view.trail if point.mishap}
        dates: dict[Place | int, dict[str, None]] = {}
        for point in view.trail if self.cropped else ():
            dates.setdefault(identity(point.place), {})[point.date] = None
        calls = view.visited if self.cropped else view.stops
        foremost = (self.frame.centre, *calls[:1], *calls[-1:], *mishaps, *calls, view.ship_place)
        chief = dict.fromkeys(filter(None, foremost))
        marks = {}
        for place in (*chief, *map(chart.place, self.numbers)):
            where, key = self._at(place), identity(place)
            if not where or not self.frame.shows(where) or key in marks:
                continue
            name, letter = place.name, ""
            if isinstance(key, int):
                # Its position on the map already tells a system from its namesakes.
                name, letter = chart.contents.details.names[key], chart.systems.star(key)
            elif chart.geometry == "hex":
                # A hex has room for one name, so a system in the same hex keeps its own.
                spot = chart.place_names.sector_map.hex_at(where)
                centre = hex_centre(*nearest_hex(where))
                shared = not self.cropped and chart.contents.within(centre, TOUCHING)
                name = "" if shared else spot.digits
            elif name.startswith("empty space") or name == UNCHARTED.name:
                name = "Empty space"
            marks[key] = Mark(
                where,
                name or (place.key[-4:] if place in chief else ""),
                chart.system(place),
                letter,
                stop=place in stops,
                chief=place in chief,
                refuel=place in refuels,
                dates=list(filter(None, dates.get(key, ()))),
                mishap=mishaps.get(place, ""),
            )
        found = list(marks.values())
        return _with_companions(found) if chart.geometry == "space" else found

    def _in_view(self, hazard: Hazard) -> bool:
        heights = [mark.at[2] for mark in self.marks] or [0]
        level = min(heights) - hazard.radius <= hazard.at[2] <= max(heights) + hazard.radius
        return level and self.box.widened(hazard.radius).holds(hazard.at)

    def _titles(self) -> tuple[str, str]:
        trail, part = self.view.trail, self.view.subsector
        if self.cropped:
            dates = [point.date for point in trail if point.date]
            ships = dict.fromkeys(point.ship for point in trail)  # each keeps its own date
            span = " to ".join(dict.fromkeys(dates[:1] + dates[-1:]))
            return self.chart.name, listed(ships, most=3) if len(ships) > 1 else span
        if not part:
            return self.chart.name, self._caption()
        if not part.name:
            return f"{part.sector.name}, subsector {part.letter}", self._caption()
        return f"{part.name} subsector", f"{part.address}: {self._caption()}"

    def _caption(self) -> str:
        view, unit, centre = self.view, self.chart.unit, self.frame.centre
        if legs := view.legs:
            length = f"{number(sum(leg.distance for leg in legs))} {unit}"
            ends = f"{view.stops[0].name} to {view.stops[-1].name}"
            return f"{ends}: {counted(len(legs), 'jump')}, {length}"
        systems = counted(len(self.numbers), "system")
        if centre and self.frame.radius:
            return f"{systems} within {number(self.frame.radius)} {unit} of {centre.name}"
        return f"{systems} around {centre.name}" if centre and not view.subsector else systems

    def _notes(self, absent: Sequence[ShipMark]) -> Iterator[str]:
        chart, frame = self.chart, self.frame
        if chart.geometry == "lanes":
            yield "The chart gives no positions, so this is a diagram and not to scale."
        elif frame.radius and not frame.centre:
            yield f"Only systems within {number(frame.radius)} {chart.unit} of a stop are drawn."
        if not (frame.numbers or self.cropped):
            yield from self._nearest_system()
        if left_out := len(frame.numbers) - len(self.numbers):
            yield f"{counted(left_out, 'more system')} in range, too many to draw."
        if chart.geometry != "lanes" and len(chart.contents.lookup.by_x) < len(chart):
            unplaced = (n for n in range(len(chart)) if not chart.systems.position(n))
            names = listed((chart.place(n).name for n in unplaced), most=4)
            yield f"Not drawn, because they have no position: {names}."
        yield from [ship.sighting for ship in self.view.ships if ship.sighting][:3]
        if absent:
            yield f"Not on this map: {listed(map(_absent_label, absent), most=4)}."

    def _nearest_system(self) -> Iterator[str]:
        chart, (x, y) = self.chart, self.box.middle
        middle = self.frame.centre or Place("", at=(x, y, 0.0))
        place, length = next(chart.nearest_first(middle), (None, 0))
        if place and (at := chart.position(place)):
            side = _SIDES[round(math.degrees(math.atan2(at[1] - y, at[0] - x)) / 45)]
            yield (
                f"The nearest system is {place.name}, {number(length)} {chart.unit} "
                f"from the middle of this map, towards the {side}."
            )


def _absent_label(ship: ShipMark) -> str:
    is_lost = ship.origin == LOST and not ship.sighting
    return f"{ship.name} (lost)" if is_lost else ship_label(ship.name, bool(ship.sighting))


def ship_label(name: str, sighted: bool) -> str:
    return f"{name} {LAST_SEEN}" if sighted else name


def hazard_name(hazard: Hazard) -> str:
    return hazard.name or sentence(hazard.kind.replace("-", " "))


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
