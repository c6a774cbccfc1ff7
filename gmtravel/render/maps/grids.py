"""The geometry of a map's window: the hexes in it, round numbers to rule it by, and its edge."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gmtravel.charts.geometry import COLUMN_WIDTH, between, hex_centre
from gmtravel.charts.places import Position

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
