"""What an SVG map is drawn on: a ruled grid, or hexes with their subsectors and borders."""

import cmath
import math
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import cycle

from gmtravel.charts.borders import territories
from gmtravel.charts.geometry import COLUMN_WIDTH, Axial, hex_centre, neighbours
from gmtravel.charts.sectors import COLUMNS, Sector, Subsector
from gmtravel.render.maps.framing import whole_numbers
from gmtravel.render.maps.markup import HALO, Point, group, path, text, text_width
from gmtravel.render.maps.symbols import GREY, LANE, sample_of
from gmtravel.render.maps.viewport import Patch, Viewport

_RULE, _WATERMARK = "#bcc5d3", "#e6eaf0"
# The great powers keep the colours that players know them by.
_POWERS = {"Im": "#d8343f", "Zh": "#3f63d6", "So": "#e07f16", "As": "#b79a00", "Hv": "#8a4fb0"}
_OTHER_POWERS = ("#1d9a8a", "#7b8f1d", "#b0508f", "#8a6238", "#3596c4", "#5b5f97")
_DASHES = (None, "9 5", "1 5", "12 5 1 5")  # so that borders differ in black and white too
_LEAST_NAMED = 6  # hexes of a subsector in view


class Background:
    """The map's background. `under` is drawn beneath the lanes, and `over` above them."""

    def __init__(self, viewport: Viewport) -> None:
        self.viewport = viewport
        self.scene = scene = viewport.scene
        self.inferred_borders = False
        self.under = self.over = ""
        if scene.chart.geometry in ("flat", "space"):
            self.under = self._squares()
        elif viewport.ruled_in_hexes:
            hexes = viewport.window.widened(0.6).hexes() if scene.cropped else scene.hexes
            hex_at = scene.chart.place_names.sector_map.hex_at
            self._hexes = {spot: hex_at(hex_centre(*spot)) for spot in hexes}
            grid = path(*map(self._corners, self._hexes), closed=True, fill="none", stroke=_RULE)
            self.under = self._subsectors() + grid + self._borders()
            self.over = self._numbers() if viewport.hexes else ""
        if scene.view.subsector:
            self.over += self._neighbours(scene.view.subsector)
        elif scene.chart.geometry == "hex" and len(sectors := scene.chart.contents.sectors) > 1:
            self.over += group(list(map(self._sector, sectors)))

    def _squares(self) -> str:
        """Rule small squares and large ones, and number the large ones."""
        viewport, window = self.viewport, self.viewport.window

        def rulings(step: float) -> tuple[dict[float, float], dict[float, float]]:
            across = (n * step for n in whole_numbers(window.left / step, window.right / step))
            up = (n * step for n in whole_numbers(window.bottom / step, window.top / step))
            xs = {x: viewport.point((x, 0, 0)).real for x in across}
            return xs, {y: viewport.point((0, y, 0)).imag for y in up}

        small, large = rulings(viewport.square), rulings(5 * viewport.square)
        parts = []
        for (xs, ys), colour in ((small, "#edf0f5"), (large, "#dfe4ec")):
            lines = [[complex(x), complex(x, viewport.height)] for x in xs.values()]
            lines += [[complex(0, y), complex(viewport.width, y)] for y in ys.values()]
            parts.append(path(*lines, stroke=colour))
        xs, ys = large
        figures = [(x, complex(at, viewport.height - 10)) for x, at in xs.items()]
        figures += [(y, complex(16, at)) for y, at in ys.items()]
        for value, at in () if self.scene.cropped else figures:
            words = f"{value + 0.0:.6g}"
            if viewport.claim([(Patch(at, text_width(words, 10), 11), 0)]):
                parts.append(text(at + 3.5j, words, 10, fill=LANE, text_anchor="middle"))
        return group(parts)

    def _centre(self, spot: Axial) -> Point:
        return self.viewport.point(hex_centre(*spot))

    def _corners(self, spot: Axial) -> list[Point]:
        """List a hex's corners clockwise from the top left. Each one starts a side."""
        centre, radius = self._centre(spot), self.viewport.scale / math.sqrt(3)
        return [centre + cmath.rect(radius, (turn - 2) * math.pi / 3) for turn in range(6)]

    def _outline(
        self, hexes: Iterable[Axial], extent: Collection[Axial], inset: float = 0
    ) -> Iterator[list[Point]]:
        """The sides of `hexes` that face out of `extent`, drawn a little way inside it."""
        for spot in hexes:
            outside = [other not in extent for other in neighbours(spot)]
            corners = self._corners(spot) if any(outside) else []
            for side in (side for side in range(6) if outside[side]):
                ends = []
                for corner, beside, along in ((side, side - 1, -1), (side + 1, side + 1, 1)):
                    at = corners[corner % 6]
                    convex = outside[beside % 6]
                    inward = (self._centre(spot) if convex else corners[(corner + along) % 6]) - at
                    ends.append(at + inward * inset / abs(inward))
                yield ends

    def _numbers(self) -> str:
        numbers = []
        for spot, found in self._hexes.items():
            top = self._centre(spot) - 0.405j * self.viewport.scale
            numbers.append(text(top + 3j, found.digits, 9 if self.viewport.roomy else 8.5))
            self.viewport.take(Patch(top, 20, 7))
        return group(numbers, fill=GREY, text_anchor="middle", **HALO)

    def _subsectors(self) -> str:
        """Draw the edges between subsectors, and each subsector's name as a watermark."""
        if self.scene.chart.contents.sectors[0].columns != COLUMNS:
            return ""  # a referee's own hexes
        parts: dict[tuple[int, int, int], list[Axial]] = {}
        for spot, found in self._hexes.items():
            index = found.subsector.number
            parts.setdefault((found.sector.x, found.sector.y, index), []).append(spot)
        if len(parts) < 2:
            return ""
        rim = {other for spot in self._hexes for other in neighbours(spot)} - self._hexes.keys()
        sides = (side for own in parts.values() for side in self._outline(own, {*own, *rim}))
        draw = partial(path, stroke="#aab3c2", stroke_width=3.2, stroke_linecap="round")
        self.viewport.key["subsector edge"] = sample_of(draw)
        return group(list(map(self._watermark, parts.values()))) + draw(*sides)

    def _watermark(self, hexes: list[Axial]) -> str:
        name = self._hexes[hexes[0]].subsector.name[:40]
        if not name or len(hexes) < _LEAST_NAMED or self.scene.cropped:
            return ""
        centres = list(map(self._centre, hexes))
        at = sum(centres) / len(centres)
        room = 0.85 * math.sqrt(len(hexes)) * self.viewport.scale
        size = min(room / text_width(name, 1, bold=True), room / 5)
        turn = f"rotate(-30 {at.real:.0f} {at.imag:.0f})"
        style = {"fill": _WATERMARK, "font_weight": "bold", "text_anchor": "middle"}
        return text(at + size * 0.35j, name, size, transform=turn, **style)

    def _borders(self) -> str:
        spare, parts = cycle(_OTHER_POWERS), []
        pens: dict[str, partial[str]] = {}  # by power
        width = 2.6 if self.viewport.hexes else 1.4
        found = territories(self.scene.chart, self._hexes)
        for territory in sorted(found, key=lambda each: (each.power != "Im", each.power)):
            if not (sides := list(self._outline(territory.hexes, territory.extent, width))):
                continue
            if territory.power not in pens:
                colour = _POWERS.get(territory.power) or next(spare)
                dashes = _DASHES[len(pens) % len(_DASHES)]
                pen = partial(path, stroke=colour, stroke_width=width, stroke_dasharray=dashes)
                pens[territory.power] = partial(pen, stroke_linecap="round")
            draw = pens[territory.power]
            parts.append(draw(*sides))
            self.viewport.key[f"{territory.name[:40]} border".strip()] = sample_of(draw)
            self.inferred_borders |= territory.inferred
        return group(parts)

    def _neighbours(self, subsector: Subsector) -> str:
        """Write the name of the neighbouring subsector along each edge."""
        viewport, box = self.viewport, self.scene.box
        x, y = box.middle
        parts = []
        for across, up, turn in ((0, 1, 0), (1, 0, 90), (0, -1, 0), (-1, 0, -90)):
            beyond = x + across * box.width, y + up * box.height, 0.0
            other = self.scene.chart.place_names.sector_map.hex_at(beyond).subsector
            words = other.name if other.sector is subsector.sector else other.label
            edge = x + across * (box.width / 2 + 0.72), y + up * (box.height / 2 + 0.64), 0.0
            at = viewport.point(edge)
            style = {"transform": f"rotate({turn} {at.real:.0f} {at.imag:.0f})", "fill": GREY}
            if other.name:
                parts.append(text(at + 4.5j, words[:80], 13, **style))
        return group(parts, font_style="italic", text_anchor="middle")

    def _sector(self, sector: Sector) -> str:
        """Write a sector's name in its corner, and outline the sector if no hexes are drawn."""
        viewport = self.viewport
        x, y, _ = sector.centre(1, 1)
        first = viewport.point((x - COLUMN_WIDTH / 2, y + 0.25, 0))
        size = complex(COLUMNS * COLUMN_WIDTH, sector.rows) * viewport.scale
        whole = Patch(complex(viewport.width, viewport.height) / 2, viewport.width, viewport.height)
        if not whole.overlaps(Patch(first + size / 2, size.real, size.imag)):
            return ""
        outline = [first, first + size.real, first + size, first + size.imag * 1j]
        border = path(outline, closed=True, fill="none", stroke=_RULE, stroke_dasharray="6 4")
        border = "" if viewport.ruled_in_hexes else border
        width = text_width(sector.name, 11)
        at = complex(max(0, first.real), max(0, first.imag)) + 6 + width / 2 + 11j
        last = first + size
        fits = at.real + width / 2 < last.real and at.imag + 7 < last.imag
        if not (fits and viewport.claim([(Patch(at, width, 13), 0)])):
            return border
        style = {"fill": GREY, "font_style": "italic", "text_anchor": "middle", **HALO}
        return border + text(at + 4j, sector.name, 11, **style)
