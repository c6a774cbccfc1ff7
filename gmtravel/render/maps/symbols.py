"""The colours and symbols of an SVG map. The map and its key draw them alike."""

import cmath
import math
from collections.abc import Callable
from functools import partial

from gmtravel.charts.contents import Lane
from gmtravel.charts.places import System
from gmtravel.render.maps.markup import HALO, PAPER, Point, circle, path, text

Sample = Callable[[Point], str]
Stroke = Callable[[list[Point]], str]  # draws a line between two ends

INK, GREY = "#1c2433", "#5f6b7d"
LANE, ROUTE, TRAIL, SECRET = "#8593a8", "#0a6cc4", "#12855f", "#8a3ab9"
AMBER, RED, HAZARD, WATER = "#e39b00", "#cf2a2a", "#c4501b", "#5aa9e0"
STAR_COLOURS = {
    "O": "#6f8dff",
    "B": "#9db8ff",
    "A": "#dbe6ff",
    "F": "#fffbe0",
    "G": "#ffdd55",
    "K": "#ffa53d",
    "M": "#ee6243",
}
_HULL = (9, -7 + 7j, -3, -7 - 7j)  # a ship's corners, heading right
# Each base's symbol as a star: its points, how deep the notches are, and whether it is solid.
_BASES = {
    "naval base": (5, 0.42, True),
    "naval outpost": (5, 0.42, False),
    "scout base": (3, 0.5, True),
    "way station": (3, 0.5, False),
    "military base": (4, 0.7, True),
    "naval depot": (4, 0.7, False),
    "exploration base": (8, 0.9, False),
    "corsair base": (6, 0.25, True),
    "clan base": (4, 0.35, True),
    "Tlaukhu base": (4, 0.35, False),
    "embassy": (8, 0.55, False),
}


def body(system: System, letter: str) -> tuple[str, Callable[[Point, float], str]]:
    """Give what the key calls a system's own symbol, and the function that draws it."""
    if system.uwp[1:4] == "000":
        return "asteroid world", _belt
    if system.uwp and "water" in system.fuel:
        words, fill = "world with water", WATER
    elif system.uwp:
        words, fill = "world", PAPER
    else:
        words, fill = f"class {letter}" if letter else "system", STAR_COLOURS.get(letter, INK)
    return words, partial(circle, fill=fill, stroke=INK, stroke_width=1.2)


def dot(at: Point, radius: float) -> str:
    return circle(at, radius, fill=LANE)


def _belt(at: Point, radius: float) -> str:
    rocks = (-0.6 - 0.5j, 0.35 - 0.65j, 0.05j, 0.8 + 0.2j, -0.65 + 0.45j, 0.2 + 0.75j)
    drawn = (circle(at + rock * radius, radius * (0.3 - abs(rock) / 8), fill=INK) for rock in rocks)
    return circle(at, radius, fill=PAPER) + "".join(drawn)


def base(at: Point, kind: str) -> str:
    """Draw a base: a naval star, a scout triangle or a military square. Rare kinds are hollow."""
    points, waist, solid = _BASES.get(kind, (4, 0.7, False))
    tilt = "military" in kind or "depot" in kind
    outline = _star(at + 1j if points == 3 else at, 5.2, points, waist, tilt)
    return path(outline, closed=True, fill=INK if solid else PAPER, stroke=INK, stroke_width=0.9)


def mishap(at: Point, radius: float) -> str:
    return path(_star(at, radius + 3.5, 8, 0.5), closed=True, fill=RED, stroke=PAPER)


def _star(at: Point, radius: float, points: int, waist: float, tilt: bool = False) -> list[Point]:
    return [
        at - 1j * cmath.rect(radius * (waist if turn % 2 else 1), (turn + tilt) * math.pi / points)
        for turn in range(2 * points)
    ]


def lettering(at: Point, words: str, size: float, colour: str, bold: bool = False) -> str:
    style = {"fill": colour, "font_weight": "bold" if bold else None, "text_anchor": "middle"}
    return text(at + size * 0.36j, words, size, **style, **HALO)


def gas_giant(at: Point) -> str:
    ring = path([at - 4.5 + 1.5j, at + 4.5 - 1.5j], stroke=INK)
    return circle(at, 5.5, fill=PAPER) + circle(at, 2.4, fill=INK) + ring


def empty(at: Point) -> str:
    cross = [at - 4 - 4j, at + 4 + 4j], [at - 4 + 4j, at + 4 - 4j]
    return path(*cross, stroke=INK, stroke_width=1.6)


def zone(at: Point, radius: float, colour: str, in_hex: bool) -> str:
    """Draw a zone's ring. Amber is dashed and red is solid, so they differ without colour."""
    stroke, dashes = (RED, None) if colour == "red" else (AMBER, "4 2.5")
    degrees = range(160, 381, 10) if in_hex else range(0, 361, 10)  # in a hex, open for the name
    ring = [at + cmath.rect(radius, math.radians(angle)) for angle in degrees]
    return path(ring, fill="none", stroke=stroke, stroke_width=2, stroke_dasharray=dashes)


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


def ship(at: Point, colour: str = TRAIL, heading: Point = -1j) -> str:
    hull = [at + corner * heading / abs(heading) for corner in _HULL]
    return path(hull, closed=True, fill=colour, stroke=PAPER, stroke_linejoin="round")


def sighting(at: Point) -> str:
    """Draw where a ship was last seen. It is hollow, so it differs from a ship without colour."""
    hull = [at - 0.9j * corner for corner in _HULL]
    return path(hull, closed=True, fill=PAPER, stroke=GREY, stroke_width=1.4)


def hazard(at: Point, radius: float, hidden: bool = False) -> str:
    colour = SECRET if hidden else HAZARD
    return circle(at, radius, fill=colour, fill_opacity=0.1, stroke=colour, stroke_dasharray="5 3")


def sample_of(stroke: Stroke) -> Sample:
    """Give a short line for the key."""
    return lambda at: stroke([at - 13, at + 13])


def lane(ends: list[Point], lane: Lane) -> str:
    """Draw a lane. A special kind is a double line, and a hazardous one is dashed."""
    colour = SECRET if lane.secret else HAZARD if lane.perils else LANE
    dashes = "2 4" if lane.secret else "9 4" if lane.perils else None
    special = lane.kind != "charted"
    drawn = path(ends, stroke=colour, stroke_width=5 if special else 1.8, stroke_dasharray=dashes)
    drawn += path(ends, stroke=PAPER, stroke_width=2) if special else ""
    return drawn + (_arrow(ends, 6, colour) if lane.one_way else "")


def route(ends: list[Point]) -> str:
    line = path(ends, stroke=ROUTE, stroke_width=4, stroke_linecap="round")
    return line + _arrow(ends, 8, ROUTE, longer_than=70)


def trail(ends: list[Point], colour: str, bold: bool, arrow_at: float) -> str:
    """Draw a ship's trail. It is dotted, unless it is the subject of the map."""
    width, dashes = (2.6, None) if bold else (4, "0.1 8")
    line = path(
        ends, stroke=colour, stroke_width=width, stroke_linecap="round", stroke_dasharray=dashes
    )
    return line + _arrow(ends, 6, colour, arrow_at, longer_than=22)


def astray(ends: list[Point], arrow_at: float) -> str:
    line = path(ends, stroke=RED, stroke_width=2.4, stroke_dasharray="6 4")
    return line + _arrow(ends, 6, RED, arrow_at, longer_than=22)


def course(ends: list[Point], colour: str) -> str:
    return path(ends, stroke=colour, stroke_width=2, stroke_dasharray="7 4")


def _arrow(
    ends: list[Point], size: float, colour: str, share: float = 0.72, longer_than: float = 0
) -> str:
    """Draw an arrowhead a share of the way along a line, if the line is long enough."""
    a, b = ends
    if abs(b - a) <= longer_than:
        return ""
    ahead, at = size * (b - a) / abs(b - a), a + (b - a) * share
    head = [at + ahead, at + ahead * (-0.8 + 0.85j), at + ahead * (-0.8 - 0.85j)]
    return path(head, closed=True, fill=colour)
