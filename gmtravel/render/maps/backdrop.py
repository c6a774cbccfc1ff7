"""What an SVG map is drawn on: a ruled grid, or hexes and the borders of their sectors."""

import cmath
import math

from gmtravel.charts.geometry import COLUMN_WIDTH
from gmtravel.charts.sectors import COLUMNS, Sector
from gmtravel.render.maps.grids import hexes_in, multiples, round_step
from gmtravel.render.maps.markup import FAINT, LANE, Point, group, path, text, text_width
from gmtravel.render.maps.scene import Scene
from gmtravel.render.maps.sheet import Patch, Sheet

_RULE = "#c9d1dd"


def backdrop(scene: Scene, sheet: Sheet) -> str:
    if scene.chart.geometry == "lanes":
        return ""
    if scene.chart.geometry != "hex":
        return _squares(sheet)
    return (_hexes(scene, sheet) if sheet.hexes else "") + _borders(scene, sheet)


def square(sheet: Sheet) -> float:
    """The side of a grid square, in the chart's unit."""
    return round_step(18 / sheet.scale)


def corners(centre: Point, pitch: float) -> list[Point]:
    return [centre + cmath.rect(pitch / math.sqrt(3), turn * math.pi / 3) for turn in range(6)]


def _squares(sheet: Sheet) -> str:
    window, small = sheet.window, square(sheet)
    parts = []
    for step, colour in ((small, "#edf0f5"), (5 * small, FAINT)):
        xs = [sheet.point((x, 0, 0)).real for x in multiples(step, window.left, window.right)]
        ys = [sheet.point((0, y, 0)).imag for y in multiples(step, window.bottom, window.top)]
        lines = [[complex(x), complex(x, sheet.height)] for x in xs]
        lines += [[complex(0, y), complex(sheet.width, y)] for y in ys]
        parts.append(path(*lines, stroke=colour))
    for x in multiples(5 * small, window.left, window.right):
        parts.append(_figure(sheet, complex(sheet.point((x, 0, 0)).real, sheet.height - 10), x))
    for y in multiples(5 * small, window.bottom, window.top):
        parts.append(_figure(sheet, complex(16, sheet.point((0, y, 0)).imag), y))
    return group(parts)


def _figure(sheet: Sheet, at: Point, value: float) -> str:
    words = f"{value + 0.0:.6g}"
    if not sheet.claim([(Patch(at, text_width(words, 10), 11), 0)]):
        return ""
    return text(at + 3.5j, words, 10, fill=LANE, text_anchor="middle")


def _hexes(scene: Scene, sheet: Sheet) -> str:
    outlines, numbers = [], []
    for at in hexes_in(scene.box.widened(0.01)):
        centre = sheet.point(at)
        outlines.append(corners(centre, sheet.scale))
        digits = scene.chart.gazetteer.atlas.hex_at(at).digits
        top = centre - 0.39j * sheet.scale
        numbers.append(text(top + 3j, digits, 8.5))
        sheet.take(Patch(top, 20, 7))
    grid = path(*outlines, closed=True, fill="none", stroke=_RULE)
    return grid + group(numbers, fill=LANE, text_anchor="middle")


def _borders(scene: Scene, sheet: Sheet) -> str:
    """Only between sectors: one that is alone has the edge of the map."""
    sectors = scene.chart.contents.sectors
    parts = [_border(sector, sheet) for sector in sectors if len(sectors) > 1]
    return group(parts)


def _border(sector: Sector, sheet: Sheet) -> str:
    x, y, _ = sector.centre(1, 1)
    first = sheet.point((x - COLUMN_WIDTH / 2, y + 0.25, 0))
    size = complex(COLUMNS * COLUMN_WIDTH, sector.rows) * sheet.scale
    whole = Patch(complex(sheet.width, sheet.height) / 2, sheet.width, sheet.height)
    if not whole.overlaps(Patch(first + size / 2, size.real, size.imag)):
        return ""
    outline = [first, first + size.real, first + size, first + size.imag * 1j]
    border = path(outline, closed=True, fill="none", stroke=_RULE, stroke_dasharray="6 4")
    width = text_width(sector.name, 11)
    corner = complex(max(0, first.real), max(0, first.imag))
    at = corner + 6 + width / 2 + 11j
    last = first + size
    fits = at.real + width / 2 < last.real and at.imag + 7 < last.imag
    if not (fits and sheet.claim([(Patch(at, width, 13), 0)])):
        return border
    return border + text(
        at + 4j, sector.name, 11, fill=LANE, font_style="italic", text_anchor="middle"
    )
