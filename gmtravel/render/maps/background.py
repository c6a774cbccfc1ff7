"""What an SVG map is drawn on: a ruled grid, or hexes and the borders of their sectors."""

import cmath
import math

from gmtravel.charts.geometry import COLUMN_WIDTH
from gmtravel.charts.sectors import COLUMNS, Sector
from gmtravel.render.maps.grids import hexes_in, multiples, round_step
from gmtravel.render.maps.markup import FAINT, LANE, Point, group, path, text, text_width
from gmtravel.render.maps.scene import Scene
from gmtravel.render.maps.viewport import Patch, Viewport

_RULE = "#c9d1dd"


def backdrop(scene: Scene, viewport: Viewport) -> str:
    if scene.chart.geometry == "lanes":
        return ""
    if scene.chart.geometry != "hex":
        return _squares(viewport)
    return (_hexes(scene, viewport) if viewport.hexes else "") + _borders(scene, viewport)


def square(viewport: Viewport) -> float:
    """The side of a grid square, in the chart's unit."""
    return round_step(18 / viewport.scale)


def corners(centre: Point, pitch: float) -> list[Point]:
    return [centre + cmath.rect(pitch / math.sqrt(3), turn * math.pi / 3) for turn in range(6)]


def _squares(viewport: Viewport) -> str:
    window, small = viewport.window, square(viewport)
    parts = []
    for step, colour in ((small, "#edf0f5"), (5 * small, FAINT)):
        xs = [viewport.point((x, 0, 0)).real for x in multiples(step, window.left, window.right)]
        ys = [viewport.point((0, y, 0)).imag for y in multiples(step, window.bottom, window.top)]
        lines = [[complex(x), complex(x, viewport.height)] for x in xs]
        lines += [[complex(0, y), complex(viewport.width, y)] for y in ys]
        parts.append(path(*lines, stroke=colour))
    for x in multiples(5 * small, window.left, window.right):
        parts.append(
            _figure(viewport, complex(viewport.point((x, 0, 0)).real, viewport.height - 10), x)
        )
    for y in multiples(5 * small, window.bottom, window.top):
        parts.append(_figure(viewport, complex(16, viewport.point((0, y, 0)).imag), y))
    return group(parts)


def _figure(viewport: Viewport, at: Point, value: float) -> str:
    words = f"{value + 0.0:.6g}"
    if not viewport.claim([(Patch(at, text_width(words, 10), 11), 0)]):
        return ""
    return text(at + 3.5j, words, 10, fill=LANE, text_anchor="middle")


def _hexes(scene: Scene, viewport: Viewport) -> str:
    outlines, numbers = [], []
    for at in hexes_in(scene.box.widened(0.01)):
        centre = viewport.point(at)
        outlines.append(corners(centre, viewport.scale))
        digits = scene.chart.place_names.sector_map.hex_at(at).digits
        top = centre - 0.39j * viewport.scale
        numbers.append(text(top + 3j, digits, 8.5))
        viewport.take(Patch(top, 20, 7))
    grid = path(*outlines, closed=True, fill="none", stroke=_RULE)
    return grid + group(numbers, fill=LANE, text_anchor="middle")


def _borders(scene: Scene, viewport: Viewport) -> str:
    """Only between sectors: one that is alone has the edge of the map."""
    sectors = scene.chart.contents.sectors
    parts = [_border(sector, viewport) for sector in sectors if len(sectors) > 1]
    return group(parts)


def _border(sector: Sector, viewport: Viewport) -> str:
    x, y, _ = sector.centre(1, 1)
    first = viewport.point((x - COLUMN_WIDTH / 2, y + 0.25, 0))
    size = complex(COLUMNS * COLUMN_WIDTH, sector.rows) * viewport.scale
    whole = Patch(complex(viewport.width, viewport.height) / 2, viewport.width, viewport.height)
    if not whole.overlaps(Patch(first + size / 2, size.real, size.imag)):
        return ""
    outline = [first, first + size.real, first + size, first + size.imag * 1j]
    border = path(outline, closed=True, fill="none", stroke=_RULE, stroke_dasharray="6 4")
    width = text_width(sector.name, 11)
    corner = complex(max(0, first.real), max(0, first.imag))
    at = corner + 6 + width / 2 + 11j
    last = first + size
    fits = at.real + width / 2 < last.real and at.imag + 7 < last.imag
    if not (fits and viewport.claim([(Patch(at, width, 13), 0)])):
        return border
    return border + text(
        at + 4j, sector.name, 11, fill=LANE, font_style="italic", text_anchor="middle"
    )
