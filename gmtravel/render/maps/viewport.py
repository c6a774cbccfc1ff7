"""The drawn area of an SVG map: where a position falls on it, and where there is room to write."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gmtravel.charts.places import Position
from gmtravel.render.maps.framing import MOST_HEXES_ACROSS, Box, round_step
from gmtravel.render.maps.markup import Point
from gmtravel.render.maps.scene import Link, Scene
from gmtravel.render.maps.symbols import Sample

_SIDE = 860  # pixels, for a chart that is not crowded
_LEAST = 700, 300
_MARGIN = 75
_LEAST_FOR_HEXES = 520, 200
_PHONE = 360  # the width of a voyage's map, so that a phone shows its lettering at full size
_LEAST_HEX, _HEX, _ROOMY_HEX = 16, 72, 96  # pixels from one hex to the next
_MOST_ROOMY = 16  # hexes across: on a sheet with more, a UWP would print too small to read
_BUCKET = 32
_CROWDING = 4  # the cost of writing right beside a label


class Patch(NamedTuple):
    centre: Point
    width: float
    height: float

    def overlaps(self, other: "Patch") -> bool:
        apart = self.centre - other.centre
        sideways = 2 * abs(apart.real) < self.width + other.width
        return sideways and 2 * abs(apart.imag) < self.height + other.height


class Viewport:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        box, span = scene.box, scene.box.span
        on_hexes = scene.chart.geometry == "hex" and span <= MOST_HEXES_ACROSS
        self.hexes = on_hexes and not scene.cropped  # each large enough to hold a world's details
        self.roomy = self.hexes and span <= _MOST_ROOMY
        least = _LEAST
        if scene.cropped:
            margin, least = 0.0, (_PHONE, _PHONE // 2)
            self.scale = min(_PHONE / (box.width or 1), 1.4 * _PHONE / (box.height or 1))
        elif self.hexes:
            self.scale = _ROOMY_HEX if self.roomy else _HEX
            margin, least = (0.9 if scene.view.subsector else 0.7) * self.scale, _LEAST_FOR_HEXES
        else:
            crowding = min(2, max(1, math.sqrt(len(scene.marks) / 45)))
            self.scale = _SIDE * crowding / (span or 10)
            margin = _MARGIN
        self.ruled_in_hexes = on_hexes and self.scale >= _LEAST_HEX
        self.width = round(max(least[0], box.width * self.scale + 2 * margin))
        self.height = round(max(least[1], box.height * self.scale + 2 * margin))
        across, down = self.width / self.scale / 2, self.height / self.scale / 2
        self.window = Box.about(box.middle, across, down)
        self.key: dict[str, Sample] = {}  # each symbol that has been drawn, by its meaning
        self._taken: dict[tuple[int, int], list[tuple[Patch, float]]] = {}
        self.square = round_step(18 / self.scale)  # the side of a grid square, in the chart's unit

    def point(self, at: Position) -> Point:
        return complex(at[0] - self.window.left, self.window.top - at[1]) * self.scale

    def ends(self, link: Link) -> list[Point]:
        """Give the ends of a line on the sheet, or nothing if the line misses the sheet."""
        return [self.point(at) for at in self.scene.visible(link, self.window) or ()]

    def take(self, patch: Patch, cost: float = math.inf) -> None:
        """Mark an area as used, so that writing over it has a cost or is forbidden."""
        for bucket in _buckets(patch):
            self._taken.setdefault(bucket, []).append((patch, cost))

    def take_line(self, a: Point, b: Point, cost: float) -> None:
        steps = max(1, round(abs(b - a) / 6))
        for step in range(steps + 1):
            self.take(Patch(a + (b - a) * step / steps, 4, 4), cost)

    def claim(self, choices: Iterable[tuple[Patch, float]]) -> Patch | None:
        """Take the cheapest free area from these choices, each of which has its own cost."""
        best, least = None, math.inf
        for patch, price in choices:
            if price < least and (cost := price + self._cost(patch)) < least:
                best, least = patch, cost
        if best:
            self.take(best)
            self.take(Patch(best.centre, best.width + 10, best.height + 10), _CROWDING)
        return best

    def _cost(self, patch: Patch) -> float:
        x, y = patch.centre.real, patch.centre.imag
        fits_across = min(x, self.width - x) >= patch.width / 2 + 2
        if not (fits_across and min(y, self.height - y) >= patch.height / 2 + 2):
            return math.inf
        near = {taken for bucket in _buckets(patch) for taken in self._taken.get(bucket, ())}
        return sum(cost for other, cost in near if patch.overlaps(other))


def _buckets(patch: Patch) -> Iterator[tuple[int, int]]:
    half = complex(patch.width, patch.height) / 2
    first = (patch.centre - half) / _BUCKET
    last = (patch.centre + half) / _BUCKET
    for column in range(math.floor(first.real), math.floor(last.real) + 1):
        for row in range(math.floor(first.imag), math.floor(last.imag) + 1):
            yield column, row
