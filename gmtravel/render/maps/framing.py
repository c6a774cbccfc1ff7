"""Which part of a chart a map shows."""

import heapq
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from gmtravel.charts import nearby
from gmtravel.charts.chart import Chart
from gmtravel.charts.geometry import COLUMN_WIDTH, TOUCHING, distance
from gmtravel.charts.places import Place, Position, Route
from gmtravel.common.errors import Barred

_HEX_MARGIN = 2
_FEW = 40  # systems: on a chart so small, a route is shown among them all


class View(NamedTuple):
    """What the referee asks to see. With no centre or route, that is as much as can be read."""

    centre: Place | None = None
    radius: float | None = None  # round the centre, or else either side of the route
    route: Route | None = None
    ship: Place | None = None
    trail: Sequence[Place] = ()

    @property
    def stops(self) -> list[Place]:
        return [self.route.start, *(stop.place for stop in self.route.stops)] if self.route else []


WHOLE_CHART = View()


class Capacity(NamedTuple):
    """How many systems a medium can show."""

    whole: int  # a chart no larger is shown whole
    whole_hexes: int
    neighbours: int  # in a neighbourhood of no stated radius
    hex_radius: int
    most: int
    whole_trail: bool = False  # on a large chart, show all of the trail and not only its end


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

    def widened(self, margin: float) -> "Box":
        return Box.round([self[:2], self[2:]], margin)

    def holds(self, at: Sequence[float]) -> bool:
        return self.left <= at[0] <= self.right and self.bottom <= at[1] <= self.top


class Frame(NamedTuple):
    numbers: Sequence[int]  # of the systems, those that matter most first
    box: Box
    centre: Place | None = None
    radius: float | None = None
    left_out: int = 0


def located(chart: Chart, place: Place | None) -> Position | None:
    """A trail may name systems that have since left the chart, or that the players do not know."""
    if not place or (place.key and chart.number(place) is None):
        return None
    return chart.position(place)


def frame(chart: Chart, view: View, capacity: Capacity) -> Frame:
    placed = chart.contents.lookup.by_x
    path = [at for place in view.stops or view.trail if (at := located(chart, place))]
    travelled = len(set(path)) > 1
    limit = capacity.whole_hexes if chart.geometry == "hex" else capacity.whole
    small = len(placed) <= (limit // 3 if chart.geometry == "space" else limit)
    if view.centre:
        found = _neighbourhood(chart, view.centre, view.radius, capacity)
    elif view.route and travelled and (view.radius or len(placed) > _FEW):
        found = _corridor(chart, path, view.radius)
    elif small and len(chart.contents.sectors) <= 1 and not view.radius:
        points = [at for number in placed if (at := chart.systems.position(number))]
        afield = [at for place in (view.ship, *view.trail) if (at := located(chart, place))]
        hazards = [hazard.at for hazard in chart.hazards]
        found = Frame(sorted(placed), Box.round([*points, *path, *afield, *hazards] or [(0, 0)]))
    elif travelled and capacity.whole_trail and not view.radius:
        found = _corridor(chart, path, None)
    else:
        found = _neighbourhood(chart, _home(chart, view), view.radius, capacity)
    left_out = max(0, len(found.numbers) - capacity.most)
    return found._replace(numbers=found.numbers[: capacity.most], left_out=left_out)


def _home(chart: Chart, view: View) -> Place:
    """The ship; or else the middle of a hex chart, or the star that heads a catalogue."""
    for place in (view.ship, *view.stops, *view.trail[-1:]):
        if place and located(chart, place):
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
    if not radius and chart.geometry == "hex":
        radius = capacity.hex_radius
    radius = radius or _radius_holding(chart, at, capacity.neighbours)
    numbers = [number for _, number in nearby.within(chart.contents, at, radius)]
    points = [point for n in numbers[: capacity.most] if (point := chart.systems.position(n))]
    if chart.geometry != "hex" or radius > 4 * capacity.hex_radius:
        return Frame(
            numbers, Box.round([at, *points], 0 if numbers[1:] else radius), centre, radius
        )
    down = math.ceil(radius)
    across = down * COLUMN_WIDTH + TOUCHING
    box = Box(at[0] - across, at[1] - down, at[0] + across, at[1] + down)
    return Frame(_in_box(chart, box, at), box, centre)


def _radius_holding(chart: Chart, at: Position, count: int) -> float:
    positions = filter(None, map(chart.systems.position, chart.contents.lookup.by_x))
    farthest = max(heapq.nsmallest(count, (math.dist(at, other) for other in positions)), default=0)
    return _two_figures(farthest or 1)


def _two_figures(length: float) -> float:
    """Rounded up."""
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
    near = sorted(pair for at in set(path) for pair in nearby.within(chart.contents, at, margin))
    numbers = list(dict.fromkeys(number for _, number in near))
    points = [at for number in numbers if (at := chart.systems.position(number))]
    return Frame(numbers, Box.round([*path, *points]), radius=margin)


def _in_box(chart: Chart, box: Box, first: Position) -> list[int]:
    middle = (box.left + box.right) / 2, (box.bottom + box.top) / 2, 0.0
    x, y = chart.systems.x, chart.systems.y
    near = nearby.within(chart.contents, middle, box.width + box.height)
    inside = [number for _, number in near if box.holds((x[number], y[number]))]
    return sorted(inside, key=lambda number: math.dist((x[number], y[number]), first[:2]))
