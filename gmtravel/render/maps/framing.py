"""Which part of a chart a map shows, and the geometry of that window."""

import heapq
import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gmtravel.charts.chart import Chart
from gmtravel.charts.geometry import (
    COLUMN_WIDTH,
    TOUCHING,
    Axial,
    between,
    distance,
    hex_centre,
    nearest_hex,
)
from gmtravel.charts.places import Place, Position
from gmtravel.common.errors import Barred
from gmtravel.render.maps.view import ShipMark, View

MOST_HEXES_ACROSS = 64  # for each to be drawn
_HEX_MARGIN = 2
_CLOSE_UP_COLUMNS = 4  # at least, on each side of the ship
_FEW = 40  # systems: on a chart so small, a route is shown among them all
_SLACK = 1e-6


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def round(cls, points: Iterable[Sequence[float]], margin: float = 0) -> "Box":
        xs, ys = zip(*(point[:2] for point in points), strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def widened(self, margin: float) -> "Box":
        return Box.round([self[:2], self[2:]], margin)

    def holds(self, at: Sequence[float]) -> bool:
        return self.left <= at[0] <= self.right and self.bottom <= at[1] <= self.top


def hexes_in(box: Box) -> Iterator[Position]:
    """The centres within a box, column by column from the left."""
    for q in _whole_numbers(box.left / COLUMN_WIDTH, box.right / COLUMN_WIDTH):
        for r in _whole_numbers(-box.top - q / 2, -box.bottom - q / 2):
            yield hex_centre(q, r)


def multiples(step: float, low: float, high: float) -> list[float]:
    return [times * step for times in _whole_numbers(low / step, high / step)]


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10 and so on, or of their tenths, that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least * (1 - _SLACK))


def clipped(a: Position, b: Position, box: Box) -> tuple[Position, Position] | None:
    """The part of a line that lies within a box."""
    enters, leaves = 0.0, 1.0
    for axis, low, high in ((0, box.left, box.right), (1, box.bottom, box.top)):
        if run := b[axis] - a[axis]:
            first, last = sorted(((low - _SLACK - a[axis]) / run, (high + _SLACK - a[axis]) / run))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low - _SLACK <= a[axis] <= high + _SLACK:
            return None

    return (between(a, b, enters), between(a, b, leaves)) if enters <= leaves else None


def _whole_numbers(low: float, high: float) -> range:
    return range(math.ceil(low - _SLACK), math.floor(high + _SLACK) + 1)


class Capacity(NamedTuple):
    """How many systems a medium can show."""

    whole: int  # a chart no larger is shown whole
    whole_hexes: int
    neighbours: int  # in a neighbourhood of no stated radius
    hex_radius: int
    most: int
    whole_trail: bool = False  # on a large chart, show all of the trail and not only its end
    cropped: bool = False  # show the trail, and little else
    close_up: bool = False  # show only the hexes around the ship


class Frame(NamedTuple):
    numbers: Sequence[int]  # of the systems, those that matter most first
    box: Box
    centre: Place | None = None
    radius: float | None = None
    left_out: int = 0
    hexes: Collection[Axial] = ()  # if only these are shown, and not all that the box holds

    def shows(self, at: Position) -> bool:
        return nearest_hex(at) in self.hexes if self.hexes else self.box.widened(1e-6).holds(at)


def position_of(chart: Chart, place: Place | None) -> Position | None:
    """A trail may name systems that have since left the chart, or that the players do not know."""
    if not place or (place.key and chart.number(place) is None):
        return None
    return chart.position(place)


def _positions(chart: Chart, places: Iterable[Place]) -> list[Position]:
    return [at for place in places if (at := position_of(chart, place))]


def frame(chart: Chart, view: View, capacity: Capacity) -> Frame:
    placed = chart.contents.lookup.by_x
    path = _positions(chart, view.stops or view.visited)
    travelled = len(set(path)) > 1
    limit = capacity.whole_hexes if chart.geometry == "hex" else capacity.whole
    small = len(placed) <= (limit // 3 if chart.geometry == "space" else limit)
    if view.subsector:
        found = _exactly(chart, view.subsector.centres)._replace(centre=view.centre)
    elif capacity.cropped and path:
        found = _cropped(chart, path, capacity.most)
    elif view.centre:
        found = _neighbourhood(chart, view.centre, view.radius, capacity)
    elif _needs_close_up(chart, view, capacity, path) and (
        around := _around_ship(chart, view.ships[0], view.radius, capacity)
    ):
        found = around
    elif view.route and travelled and (view.radius or len(placed) > _FEW):
        found = _corridor(chart, path, view.radius)
    elif small and len(chart.contents.sectors) <= 1 and not view.radius:
        points = chart.systems.positions(placed)
        afield = _positions(chart, [*(ship.origin for ship in view.ships), *view.visited])
        hazards = [hazard.at for hazard in chart.hazards]
        found = Frame(sorted(placed), Box.round([*points, *path, *afield, *hazards] or [(0, 0)]))
    elif travelled and capacity.whole_trail and not view.radius:
        found = _corridor(chart, path, None)
    else:
        found = _neighbourhood(chart, _home(chart, view), view.radius, capacity)
    left_out = max(0, len(found.numbers) - capacity.most)
    return found._replace(numbers=found.numbers[: capacity.most], left_out=left_out)


def _needs_close_up(chart: Chart, view: View, capacity: Capacity, path: Sequence[Position]) -> bool:
    """Say whether a map of the ship's whole voyage would be too large to show its hexes."""
    if chart.geometry != "hex" or not view.follows_ship or not path:
        return False
    if view.radius:
        return bool(view.route) and view.radius <= MOST_HEXES_ACROSS / 2
    box = Box.round(path, _HEX_MARGIN)
    return capacity.close_up or (
        bool(view.route) and max(box.width, box.height) > MOST_HEXES_ACROSS
    )


def _around_ship(
    chart: Chart, ship: ShipMark, radius: float | None, capacity: Capacity
) -> Frame | None:
    """Frame the hexes around the middle of a ship's leg, or around the ship if the leg is long."""
    if not (start := position_of(chart, ship.origin)):
        return None
    end, reach = position_of(chart, ship.to) or start, radius or capacity.hex_radius
    fits = distance("hex", start, end) <= 2 * reach + TOUCHING
    at = hex_centre(*nearest_hex(between(start, end, 0.5 if fits else ship.share)))
    return _hexes_around(chart, at, radius, reach, _CLOSE_UP_COLUMNS)


def _hexes_around(
    chart: Chart, at: Position, radius: float | None, rows: float, columns: int = 0
) -> Frame:
    """Frame the hexes within a radius, or else a box with these rows and columns on each side."""
    down = math.ceil(radius or rows)
    across = max(down, columns) * COLUMN_WIDTH + TOUCHING
    box = Box(at[0] - across, at[1] - down, at[0] + across, at[1] + down)
    if not radius:
        return Frame(_in_box(chart, box, at), box)
    reached = (h for h in hexes_in(box) if distance("hex", at, h) <= radius + TOUCHING)
    return _exactly(chart, [hex_centre(*nearest_hex(at)), *reached])


def _home(chart: Chart, view: View) -> Place:
    """Choose the default centre: the ship, a hex chart's middle or a catalogue's first star."""
    for place in (view.ship_place, *view.stops, *(point.place for point in view.trail[-1:])):
        if place and position_of(chart, place):
            return place
    if not (placed := chart.contents.lookup.by_x):
        raise Barred("The chart has no systems to draw.")
    if chart.geometry != "hex":
        return chart.place(min(placed))
    x, y = chart.systems.x, chart.systems.y
    middle = x[placed[len(placed) // 2]], sorted(y[number] for number in placed)[len(placed) // 2]
    return chart.place(min(placed, key=lambda number: math.dist((x[number], y[number]), middle)))


def _neighbourhood(chart: Chart, centre: Place, radius: float | None, capacity: Capacity) -> Frame:
    if not (at := chart.position(centre)):
        raise Barred(f"{centre.name} has no position on the chart, so it cannot be mapped.")
    if chart.geometry == "hex" and (radius or 0) <= MOST_HEXES_ACROSS / 2:
        found = _hexes_around(chart, at, radius, capacity.hex_radius)
        return found._replace(centre=centre, radius=radius)
    radius = radius or _radius_holding(chart, at, capacity.neighbours)
    numbers = [number for _, number in chart.contents.within(at, radius)]
    points = chart.systems.positions(numbers[: capacity.most])
    return Frame(numbers, Box.round([at, *points], 0 if numbers[1:] else radius), centre, radius)


def _exactly(chart: Chart, centres: Sequence[Position]) -> Frame:
    """Frame exactly these hexes, for a subsector or a jump map."""
    hexes, box = dict.fromkeys(sorted(map(nearest_hex, centres))), Box.round(centres)
    near = _in_box(chart, box.widened(1e-6), centres[0])
    spots = ((number, chart.systems.position(number)) for number in near)
    return Frame([n for n, at in spots if at and nearest_hex(at) in hexes], box, hexes=hexes)


def _cropped(chart: Chart, path: Sequence[Position], most: int) -> Frame:
    """Frame a voyage with room for names, in a shape that suits a narrow page."""
    box = Box.round(path)
    span = max(box.width, 0.75 * box.height) or 1
    across = max(1.5 * span, box.width + 2 * (chart.geometry == "hex")) / 2
    down = max(box.height / 2 + 0.3 * across, 0.6 * across)
    x, y = box.middle
    box = Box(x - across, y - down, x + across, y + down)
    if chart.geometry == "space":  # most of what lies under the box is nowhere near
        near = _corridor(chart, path, None).numbers if 1 < len(set(path)) <= most else ()
        numbers = [n for n in near if box.holds((chart.systems.x[n], chart.systems.y[n]))]
    else:
        numbers = _in_box(chart, box.widened(-across / 20), path[0])
    return Frame(numbers if len(numbers) <= most else (), box)


def _radius_holding(chart: Chart, at: Position, count: int) -> float:
    positions = filter(None, map(chart.systems.position, chart.contents.lookup.by_x))
    farthest = max(heapq.nsmallest(count, (math.dist(at, other) for other in positions)), default=0)
    return _two_figures(farthest or 1)


def _two_figures(length: float) -> float:
    """Round a number up to two significant figures."""
    step: float = 10 ** (math.floor(math.log10(length)) - 1)
    return math.ceil(length / step) * step


def _corridor(chart: Chart, path: Sequence[Position], radius: float | None) -> Frame:
    legs = sorted(distance(chart.geometry, a, b) for a, b in pairwise(path) if a != b)
    margin = radius or (
        _HEX_MARGIN if chart.geometry == "hex" else _two_figures(1.25 * legs[len(legs) // 2])
    )
    box = Box.round(path, margin)
    if chart.geometry == "hex" and len(numbers := _in_box(chart, box, path[0])) <= 1500:
        return Frame(numbers, box)
    margin = max(margin, 8) if chart.geometry == "hex" and not radius else margin
    near = sorted(pair for at in set(path) for pair in chart.contents.within(at, margin))
    numbers = list(dict.fromkeys(number for _, number in near))
    return Frame(numbers, Box.round([*path, *chart.systems.positions(numbers)]), radius=margin)


def _in_box(chart: Chart, box: Box, first: Position) -> list[int]:
    x, y = chart.systems.x, chart.systems.y
    near = chart.contents.within((*box.middle, 0.0), box.width + box.height)
    inside = [number for _, number in near if box.holds((x[number], y[number]))]
    return sorted(inside, key=lambda number: math.dist((x[number], y[number]), first[:2]))
