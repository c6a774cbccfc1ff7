"""Distances and directions: in the plane, in space and on hexes.

Hexes stand in columns, with their centres one unit apart. The axial coordinates of one are its
column `q` and a slanted row `r`, which make the distance between two a matter of subtraction.
"""

import math
from typing import Literal

from gmtravel.charts.places import Offset, Position

# `lanes` is a chart with no positions at all.
Geometry = Literal["flat", "space", "hex", "lanes"]

Axial = tuple[int, int]

COLUMN_WIDTH = math.sqrt(3) / 2
TOUCHING = 1e-9  # lengths this close are the same, whatever rounding has done to them


def hex_centre(q: float, r: float) -> Position:
    return q * COLUMN_WIDTH, 0.0 - (r + q / 2), 0.0


def axial(at: Position) -> tuple[float, float]:
    """The inverse of `hex_centre`: whole numbers at a centre, and fractions elsewhere."""
    q = round(at[0] / COLUMN_WIDTH, 9)
    return q, round(-at[1] - q / 2, 9)


def nearest_hex(at: Position) -> Axial:
    """The axial coordinates of the hex that holds a point."""
    q, r = axial(at)
    corners = [(math.floor(q) + dq, math.floor(r) + dr) for dq in (0, 1) for dr in (0, 1)]
    return min(corners, key=lambda corner: round(math.dist(hex_centre(*corner)[:2], at[:2]), 9))


def neighbours(spot: Axial) -> list[Axial]:
    """List the six hexes around a hex, clockwise from the top."""
    q, r = spot
    return [(q, r - 1), (q + 1, r - 1), (q + 1, r), (q, r + 1), (q - 1, r + 1), (q - 1, r)]


def distance(geometry: Geometry, a: Position, b: Position) -> float:
    if geometry != "hex":
        return math.dist(a, b)
    dq, dr = axial((b[0] - a[0], b[1] - a[1], 0.0))
    return max(abs(dq), abs(dr), abs(dq + dr))


def closest_approach(a: Position, b: Position, point: Position) -> Position:
    """Where the straight line from `a` to `b` comes nearest to `point`."""
    line = _line(a, b)
    square = _dot(line, line)
    share = _dot(line, _line(a, point)) / square if square else 0.0
    return _moved(a, line, min(1.0, max(0.0, share)))


def between(a: Position, b: Position, share: float) -> Position:
    return _moved(a, _line(a, b), share)


def displaced(geometry: Geometry, a: Position, b: Position | None, offset: Offset) -> Position:
    """The point at `offset` from `a`, facing `b`, or facing up the page if there is no line."""
    ahead = (_direction(_line(a, b)) if b else None) or (0.0, 1.0, 0.0)
    right = _direction((ahead[1], -ahead[0], 0.0)) or (1.0, 0.0, 0.0)
    step = _moved(_moved((0.0, 0.0, 0.0), ahead, offset.along), right, offset.across)
    if geometry == "space":
        step = _moved(step, _cross(right, ahead), offset.up)
    stretch = 1.0
    if geometry == "hex" and (hexes := distance("hex", (0.0, 0.0, 0.0), step)):
        stretch = math.hypot(*step) / hexes  # counting hexes is longer than the straight line
    return _moved(a, step, stretch)


def _line(a: Position, b: Position) -> Position:
    return _moved(b, a, -1.0)


def _moved(a: Position, step: Position, times: float) -> Position:
    return a[0] + step[0] * times, a[1] + step[1] * times, a[2] + step[2] * times


def _dot(a: Position, b: Position) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _cross(a: Position, b: Position) -> Position:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _direction(line: Position) -> Position | None:
    length = math.hypot(*line)
    return _moved((0.0, 0.0, 0.0), line, 1 / length) if length > TOUCHING else None
