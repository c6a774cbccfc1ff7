"""The symbols of an SVG map. The key draws them with the same functions as the map does."""

import math

from gmtravel.charts.contents import Lane
from gmtravel.render.maps.markup import (
    AMBER,
    HAZARD,
    INK,
    LANE,
    PAPER,
    RED,
    ROUTE,
    SECRET,
    TRAIL,
    WATER,
    Point,
    circle,
    path,
)

STAR_COLOURS = {
    "O": "#6f8dff",
    "B": "#9db8ff",
    "A": "#dbe6ff",
    "F": "#fffbe0",
    "G": "#ffdd55",
    "K": "#ffa53d",
    "M": "#ee6243",
}


def star(at: Point, radius: float, letter: str = "") -> str:
    return circle(at, radius, fill=STAR_COLOURS.get(letter, INK), stroke=INK, stroke_width=1.2)


def world(at: Point, radius: float, wet: bool) -> str:
    return circle(at, radius, fill=WATER if wet else PAPER, stroke=INK, stroke_width=1.2)


def gas_giant(at: Point) -> str:
    ring = path([at - 4.5 + 1.5j, at + 4.5 - 1.5j], stroke=INK)
    return circle(at, 5.5, fill=PAPER) + circle(at, 2.4, fill=INK) + ring


def empty(at: Point) -> str:
    return path(
        [at - 4 - 4j, at + 4 + 4j], [at - 4 + 4j, at + 4 - 4j], stroke=INK, stroke_width=1.6
    )


def zone(at: Point, radius: float, colour: str) -> str:
    """Amber is broken and red is whole, so that they differ in black and white too."""
    stroke, dashes = (RED, None) if colour == "red" else (AMBER, "4 2.5")
    return circle(at, radius, fill="none", stroke=stroke, stroke_width=2, stroke_dasharray=dashes)


def secret(at: Point, radius: float) -> str:
    box = [at + radius * corner for corner in (1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j)]
    return path(
        box, closed=True, fill="none", stroke=SECRET, stroke_width=1.4, stroke_dasharray="2 2"
    )


def stop(at: Point, radius: float) -> str:
    return circle(at, radius, fill=PAPER, stroke=ROUTE, stroke_width=2.5)


def refuel(at: Point) -> str:
    drop = [at - 6j, at + 4 + 1j, at + 2.5 + 4.5j, at - 2.5 + 4.5j, at - 4 + 1j]
    return path(drop, closed=True, fill=ROUTE, stroke=PAPER, stroke_linejoin="round")


def ship(at: Point) -> str:
    hull = [at - 9j, at + 7 + 7j, at + 3j, at - 7 + 7j]
    return path(hull, closed=True, fill=TRAIL, stroke=PAPER, stroke_linejoin="round")


def hazard(at: Point, radius: float, hidden: bool = False) -> str:
    colour = SECRET if hidden else HAZARD
    return circle(at, radius, fill=colour, fill_opacity=0.1, stroke=colour, stroke_dasharray="5 3")


def lane(a: Point, b: Point, lane: Lane) -> str:
    """A special kind of lane is a double line, and a hazardous one is broken."""
    colour = SECRET if lane.secret else HAZARD if lane.perils else LANE
    dashes = "2 4" if lane.secret else "9 4" if lane.perils else None
    special = lane.kind != "charted"
    drawn = path([a, b], stroke=colour, stroke_width=5 if special else 1.8, stroke_dasharray=dashes)
    drawn += path([a, b], stroke=PAPER, stroke_width=2) if special else ""
    return drawn + (_arrow(a, b, 6, colour) if lane.one_way else "")


def route(a: Point, b: Point) -> str:
    line = path([a, b], stroke=ROUTE, stroke_width=4, stroke_linecap="round")
    return line + (_arrow(a, b, 8, ROUTE) if abs(b - a) > 70 else "")


def trail(a: Point, b: Point) -> str:
    return path(
        [a, b], stroke=TRAIL, stroke_width=5, stroke_linecap="round", stroke_dasharray="0.1 9"
    )


def _arrow(a: Point, b: Point, size: float, colour: str) -> str:
    ahead = size * (b - a) / (abs(b - a) or math.inf)
    at = a + (b - a) * 0.72
    head = [at + ahead, at + ahead * (-0.8 + 0.85j), at + ahead * (-0.8 - 0.85j)]
    return path(head, closed=True, fill=colour)
