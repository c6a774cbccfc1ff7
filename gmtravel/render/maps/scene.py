"""What is on a map, before any medium draws it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from gmtravel.charts.chart import Chart
from gmtravel.charts.contents import Hazard, Lane
from gmtravel.charts.places import Place, Position, System
from gmtravel.common.errors import Barred
from gmtravel.common.wording import counted, listed, number, sentence
from gmtravel.render.maps.framing import Box, Capacity, Frame, View, frame, located
from gmtravel.render.maps.schematic import arrange

_MOST_ARRANGED = 80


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


class Link(NamedTuple):
    start: Position
    end: Position
    length: float = 0
    lane: Lane | None = None

    @property
    def figure(self) -> str:
        """Its length to one decimal, unless that would read as 0."""
        return number(round(self.length, 1) or self.length)


class Scene(NamedTuple):
    chart: Chart
    box: Box
    marks: Sequence[Mark]  # those that matter most first
    lanes: Sequence[Link]
    route: Sequence[Link]
    trail: Sequence[Link]
    hazards: Sequence[Hazard]
    ship: Position | None
    caption: str
    notes: Sequence[str]
    level: Mark | None  # in space, heights are counted from this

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
        return located(chart, place) if system is None else position(system)

    def links(places: Sequence[Place], lengths: Sequence[float]) -> list[Link]:
        legs = zip(pairwise(map(at, places)), lengths, strict=False)
        return [Link(a, b, length) for (a, b), length in legs if a and b]

    marks = _marks(chart, view, found, at)
    shown = set(found.numbers)
    lanes = [
        Link(a, b, lane.length, lane)
        for lane in chart.lanes
        if lane.start in shown or lane.end in shown
        if chart.geometry == "hex" or (lane.start in shown and lane.end in shown)
        if (a := position(lane.start)) and (b := position(lane.end))
    ]
    route = links(
        view.stops, [stop.leg.distance for stop in view.route.stops] if view.route else []
    )
    trail = [link for link in links(view.trail, [0] * len(view.trail)) if link.start != link.end]
    ship = at(view.ship)
    return Scene(
        chart,
        found.box,
        marks,
        lanes,
        route,
        trail,
        [hazard for hazard in chart.hazards if _in_view(hazard, found.box, marks)],
        ship if ship and found.box.widened(1e-6).holds(ship) else None,
        _caption(chart, view, found),
        _notes(chart, found),
        marks[0] if marks and chart.geometry == "space" else None,
    )


def hazard_name(hazard: Hazard) -> str:
    return hazard.name or sentence(hazard.kind.replace("-", " "))


def _schematic(chart: Chart, view: View, capacity: Capacity) -> tuple[Frame, dict[int, Position]]:
    most = min(capacity.whole, _MOST_ARRANGED)
    places = [view.centre] if view.centre else view.stops
    if not places and view.ship and (view.radius or len(chart) > most):
        places = [view.ship]
    wanted = [number for place in places if (number := chart.number(place)) is not None]
    if not len(chart):
        raise Barred("The chart has no systems to draw.")
    arranged = arrange(chart, wanted, view.radius, most)
    return Frame(list(arranged), Box.round(arranged.values()), view.centre, view.radius), arranged


def _marks(
    chart: Chart, view: View, found: Frame, at: Callable[[Place], Position | None]
) -> list[Mark]:
    stops = {place: turn for turn, place in reversed(list(enumerate(view.stops)))}
    refuels = {stop.place for stop in view.route.stops if stop.refuel} if view.route else set()
    ends = [*view.stops[:1], *view.stops[-1:]]
    chief = dict.fromkeys(filter(None, (found.centre, *ends, *view.stops, view.ship)))
    bounds = found.box.widened(1e-6)
    marks = {}
    for place in (*chief, *map(chart.place, found.numbers)):
        where, number = at(place), chart.number(place)
        if (
            where
            and bounds.holds(where)
            and (key := place if number is None else number) not in marks
        ):
            name, letter = place.name, ""
            if number is not None:
                # Its position on the map already tells a system from its namesakes.
                name = chart.contents.details.names[number]
                letter = chart.systems.star(number)
            elif chart.geometry == "hex":
                name = chart.place_names.sector_map.hex_at(where).digits
            name = name or (place.key[-4:] if place in chief else "")
            details = stops.get(place), place in chief, place in refuels
            marks[key] = Mark(where, name, chart.system(place), letter, *details)
    return _with_companions(marks.values()) if chart.geometry == "space" else list(marks.values())


def _with_companions(marks: Iterable[Mark]) -> list[Mark]:
    """Stars that share a position are one mark, under the name of the hottest."""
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


def _caption(chart: Chart, view: View, found: Frame) -> str:
    if view.route and view.route.stops:
        stops = view.route.stops
        length = f"{number(sum(stop.leg.distance for stop in stops))} {chart.unit}"
        ends = f"{view.route.start.name} to {stops[-1].place.name}"
        return f"{ends}: {counted(len(stops), 'jump')}, {length}"
    systems = counted(len(found.numbers), "system")
    if found.centre and found.radius:
        return f"{systems} within {number(found.radius)} {chart.unit} of {found.centre.name}"
    return f"{systems} around {found.centre.name}" if found.centre else systems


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
        notes.append(f"Not drawn, for want of a position: {names}.")
    return notes
