"""Which part of a chart a map shows, and the geometry of that window."""

import heapq
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from gmtravel.charts import geometry
from gmtravel.charts.chart import Chart
from gmtravel.charts.geometry import COLUMN_WIDTH, TOUCHING, Axial, between, hex_centre, nearest_hex
from gmtravel.charts.places import Place, Position
from gmtravel.common.errors import Barred
from gmtravel.render.maps.schematic import arrange
from gmtravel.render.maps.view import View

MOST_HEXES_ACROSS = 64  # for each to be drawn
_HEX_MARGIN = 2
_CLOSE_UP_COLUMNS = 4  # at least, on each side of the ship
_FEW = 40  # systems: on a chart so small, a route is shown among them all
_MOST_ARRANGED = 80  # systems in a diagram
_SLACK = 1e-6
_NO_SYSTEMS = "The chart has no systems to draw."


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def round(cls, points: Iterable[Sequence[float]], margin: float = 0) -> "Box":
        xs, ys = zip(*(point[:2] for point in points), strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    @classmethod
    def about(cls, at: Sequence[float], across: float, down: float) -> "Box":
        return cls(at[0] - across, at[1] - down, at[0] + across, at[1] + down)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def span(self) -> float:
        return max(self.width, self.height)

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def widened(self, margin: float) -> "Box":
        return Box(self.left - margin, self.bottom - margin, self.right + margin, self.top + margin)

    def holds(self, at: Sequence[float]) -> bool:
        return self.left <= at[0] <= self.right and self.bottom <= at[1] <= self.top

    def hexes(self) -> Iterator[Axial]:
        """The hexes whose centres are inside, column by column from the left."""
        for q in whole_numbers(self.left / COLUMN_WIDTH, self.right / COLUMN_WIDTH):
            for r in whole_numbers(-self.top - q / 2, -self.bottom - q / 2):
                yield q, r

    def clipped(self, a: Position, b: Position) -> tuple[Position, Position] | None:
        """The part of a line that lies inside."""
        enters, leaves = 0.0, 1.0
        left, bottom, right, top = self.widened(_SLACK)
        for axis, low, high in ((0, left, right), (1, bottom, top)):
            if run := b[axis] - a[axis]:
                first, last = sorted(((low - a[axis]) / run, (high - a[axis]) / run))
                enters, leaves = max(enters, first), min(leaves, last)
            elif not low <= a[axis] <= high:
                return None
        return (between(a, b, enters), between(a, b, leaves)) if enters <= leaves else None


def whole_numbers(low: float, high: float) -> range:
    return range(math.ceil(low - _SLACK), math.floor(high + _SLACK) + 1)


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10 and so on, or of their tenths, that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least * (1 - _SLACK))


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
    hexes: Collection[Axial] = ()  # if only these are shown, and not all that the box holds
    arranged: Mapping[int, Position] | None = None  # in a diagram, where each system is put

    def shows(self, at: Position) -> bool:
        return nearest_hex(at) in self.hexes if self.hexes else self.box.widened(_SLACK).holds(at)


def position_of(chart: Chart, place: Place | None) -> Position | None:
    """A trail may name systems that have since left the chart, or that the players do not know."""
    if not place or (place.key and chart.number(place) is None):
        return None
    return chart.position(place)


class Framer:
    """Chooses the part of a chart that suits a view and a medium."""

    def __init__(self, chart: Chart, view: View, capacity: Capacity) -> None:
        self.chart, self.view, self.capacity = chart, view, capacity
        self.on_hexes = chart.geometry == "hex"
        self.placed = chart.contents.lookup.by_x  # the systems that have a position
        self.path = self._positions(view.stops or view.visited)

    def frame(self) -> Frame:
        chart, view, capacity = self.chart, self.view, self.capacity
        if chart.geometry == "lanes":
            return self._diagram()
        if view.subsector:
            return self._exactly(view.subsector.centres)._replace(centre=view.centre)
        if capacity.cropped and self.path:
            return self._cropped()
        if view.centre:
            return self._neighbourhood(view.centre)
        if self._needs_close_up() and (around := self._around_ship()):
            return around
        travelled = len(set(self.path)) > 1
        if view.route and travelled and (view.radius or len(self.placed) > _FEW):
            return self._corridor(view.radius)
        most = {"hex": capacity.whole_hexes, "flat": capacity.whole, "space": capacity.whole // 3}
        small = len(self.placed) <= most[chart.geometry] and len(chart.contents.sectors) <= 1
        if small and not view.radius:
            points = [*chart.systems.positions(self.placed), *self.path]
            points += self._positions([*(ship.origin for ship in view.ships), *view.visited])
            points += (hazard.at for hazard in chart.hazards)
            return Frame(sorted(self.placed), Box.round(points or [(0, 0)]))
        if travelled and capacity.whole_trail and not view.radius:
            return self._corridor(None)
        return self._neighbourhood(self._home())

    def _positions(self, places: Iterable[Place]) -> list[Position]:
        return [at for place in places if (at := position_of(self.chart, place))]

    def _diagram(self) -> Frame:
        chart, view, cropped = self.chart, self.view, self.capacity.cropped
        if not len(chart):
            raise Barred(_NO_SYSTEMS)
        most = min(self.capacity.whole, _MOST_ARRANGED)
        places = [view.centre] if view.centre else view.stops
        if cropped:
            places = view.visited
            most = min(len(places), _MOST_ARRANGED)
        elif not places and view.ship_place and (view.radius or len(chart) > most):
            places = [view.ship_place]
        wanted = [number for number in map(chart.number, places) if number is not None]
        arranged = arrange(chart, wanted, view.radius, most)
        box = Box.round(arranged.values())
        box = box.widened(box.span / 4 if cropped else 0)
        return Frame(list(arranged), box, view.centre, view.radius, arranged=arranged)

    def _needs_close_up(self) -> bool:
        """Say whether a map of the ship's whole voyage would be too large to show its hexes."""
        view = self.view
        if not (self.on_hexes and view.follows_ship and self.path):
            return False
        if view.radius:
            return bool(view.route) and view.radius <= MOST_HEXES_ACROSS / 2
        too_long = Box.round(self.path, _HEX_MARGIN).span > MOST_HEXES_ACROSS
        return self.capacity.close_up or (bool(view.route) and too_long)

    def _around_ship(self) -> Frame | None:
        """Frame the hexes around the middle of a ship's leg, or the ship if the leg is long."""
        ship, reach = self.view.ships[0], self.view.radius or self.capacity.hex_radius
        if not (start := position_of(self.chart, ship.origin)):
            return None
        end = position_of(self.chart, ship.to) or start
        fits = geometry.distance("hex", start, end) <= 2 * reach + TOUCHING
        at = hex_centre(*nearest_hex(between(start, end, 0.5 if fits else ship.share)))
        return self._hexes_around(at, _CLOSE_UP_COLUMNS)

    def _hexes_around(self, at: Position, columns: int = 0) -> Frame:
        """Frame the hexes within the radius, or else a box with at least these columns a side."""
        radius = self.view.radius
        down = math.ceil(radius or self.capacity.hex_radius)
        across = max(down, columns) * COLUMN_WIDTH + TOUCHING
        box = Box.about(at, across, down)
        if not radius:
            return Frame(self._in_box(box, at), box)
        centres = (hex_centre(*spot) for spot in box.hexes())
        reached = (h for h in centres if geometry.distance("hex", at, h) <= radius + TOUCHING)
        return self._exactly([hex_centre(*nearest_hex(at)), *reached])

    def _home(self) -> Place:
        """Choose the default centre: the ship, a hex chart's middle or a catalogue's first star."""
        chart, view, placed = self.chart, self.view, self.placed
        for place in (view.ship_place, *view.stops, *(point.place for point in view.trail[-1:])):
            if place and position_of(chart, place):
                return place
        if not placed:
            raise Barred(_NO_SYSTEMS)
        if not self.on_hexes:
            return chart.place(min(placed))
        x, y = chart.systems.x, chart.systems.y
        middle = x[placed[len(placed) // 2]], sorted(y[n] for n in placed)[len(placed) // 2]
        return chart.place(min(placed, key=lambda n: math.dist((x[n], y[n]), middle)))

    def _neighbourhood(self, centre: Place) -> Frame:
        chart, radius = self.chart, self.view.radius
        if not (at := chart.position(centre)):
            raise Barred(f"{centre.name} has no position on the chart, so it cannot be mapped.")
        if self.on_hexes and (radius or 0) <= MOST_HEXES_ACROSS / 2:
            return self._hexes_around(at)._replace(centre=centre, radius=radius)
        if not radius:
            others = filter(None, map(chart.systems.position, self.placed))
            nearest = heapq.nsmallest(self.capacity.neighbours, (math.dist(at, b) for b in others))
            radius = _two_figures(max(nearest, default=0) or 1)
        numbers = [number for _, number in chart.contents.within(at, radius)]
        points = [at, *chart.systems.positions(numbers[: self.capacity.most])]
        return Frame(numbers, Box.round(points, 0 if numbers[1:] else radius), centre, radius)

    def _exactly(self, centres: Sequence[Position]) -> Frame:
        """Frame exactly these hexes, for a subsector or a jump map."""
        hexes, box = dict.fromkeys(sorted(map(nearest_hex, centres))), Box.round(centres)
        near = self._in_box(box.widened(_SLACK), centres[0])
        spots = ((number, self.chart.systems.position(number)) for number in near)
        return Frame([n for n, at in spots if at and nearest_hex(at) in hexes], box, hexes=hexes)

    def _cropped(self) -> Frame:
        """Frame a voyage with room for names, in a shape that suits a narrow page."""
        box, most, systems = Box.round(self.path), self.capacity.most, self.chart.systems
        span = max(box.width, 0.75 * box.height) or 1
        across = max(1.5 * span, box.width + (2 if self.on_hexes else 0)) / 2
        down = max(box.height / 2 + 0.3 * across, 0.6 * across)
        box = Box.about(box.middle, across, down)
        if self.chart.geometry == "space":  # most of what lies under the box is nowhere near
            near = self._corridor(None).numbers if 1 < len(set(self.path)) <= most else ()
            numbers = [n for n in near if box.holds((systems.x[n], systems.y[n]))]
        else:
            numbers = self._in_box(box.widened(-across / 20), self.path[0])
        return Frame(numbers if len(numbers) <= most else (), box)

    def _corridor(self, radius: float | None) -> Frame:
        """Frame the systems along the path."""
        chart, path = self.chart, self.path
        if self.on_hexes:
            box = Box.round(path, radius or _HEX_MARGIN)
            if len(numbers := self._in_box(box, path[0])) <= 1500:
                return Frame(numbers, box)
            radius = radius or 8
        elif not radius:
            legs = sorted(math.dist(a, b) for a, b in pairwise(path) if a != b)
            radius = _two_figures(1.25 * legs[len(legs) // 2])
        near = sorted(pair for at in set(path) for pair in chart.contents.within(at, radius))
        numbers = list(dict.fromkeys(number for _, number in near))
        return Frame(numbers, Box.round([*path, *chart.systems.positions(numbers)]), radius=radius)

    def _in_box(self, box: Box, first: Position) -> list[int]:
        x, y = self.chart.systems.x, self.chart.systems.y
        near = self.chart.contents.within((*box.middle, 0.0), box.width + box.height)
        inside = [number for _, number in near if box.holds((x[number], y[number]))]
        return sorted(inside, key=lambda number: math.dist((x[number], y[number]), first[:2]))


def _two_figures(length: float) -> float:
    """Round a number up to two significant figures."""
    step: float = 10 ** (math.floor(math.log10(length)) - 1)
    return math.ceil(length / step) * step
