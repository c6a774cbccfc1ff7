"""The geometry of a map's window: the hexes in it, round numbers to rule it by, and its edge."""

import math
from collections.abc import Iterator

from gmtravel.charts.geometry import COLUMN_WIDTH, hex_centre
from gmtravel.charts.places import Position
from gmtravel.render.maps.framing import Box

_SLACK = 1e-6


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

    def along(share: float) -> Position:
        return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, 0.0

    return (along(enters), along(leaves)) if enters <= leaves else None


def _whole_numbers(low: float, high: float) -> range:
    return range(math.ceil(low - _SLACK), math.floor(high + _SLACK) + 1)
