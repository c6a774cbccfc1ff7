"""The names and figures on an SVG map, each put where it covers nothing else."""

import cmath
import math
from collections.abc import Iterator

from gmtravel.charts.contents import Hazard
from gmtravel.common.wording import listed
from gmtravel.render.maps.markup import (
    GREY,
    HAZARD,
    INK,
    LANE,
    PAPER,
    ROUTE,
    SECRET,
    Point,
    element,
    group,
    path,
    text,
    text_width,
)
from gmtravel.render.maps.scene import Link, Mark, Scene, hazard_name
from gmtravel.render.maps.viewport import Patch, Viewport

_LONGEST = 40  # letters
_SMALL = 10
_MOST_WORLDS = 4
_TURNS = (0, 4, 2, 6, 1, 7, 3, 5)  # eighths of a circle: right, left, below, above, the corners


class Labels:
    def __init__(self, scene: Scene, viewport: Viewport) -> None:
        self.scene, self.viewport = scene, viewport
        self.words: list[str] = []
        self.shapes: list[str] = []
        self.unnamed = 0
        self.populations = False

    def markup(self) -> str:
        halo = {"stroke": PAPER, "stroke_linejoin": "round", "paint_order": "stroke"}
        return group(self.shapes) + group(self.words, text_anchor="middle", stroke_width=3, **halo)

    def name(self, mark: Mark, clearance: float) -> None:
        at = self.viewport.point(mark.at)
        name = _shortened(mark.name)
        colour = ROUTE if mark.stop is not None else INK
        colour = SECRET if mark.system and mark.system.secret else colour
        crowded = self.viewport.hexes or len(self.scene.marks) > 60
        size = (11 if crowded else 13) + (1.5 if mark.chief else 0)
        bold = mark.chief or not crowded
        height = self.scene.height(mark)
        brief = (height,) if height else ()
        tries = [(size, self._details(mark)), *((size * by, brief) for by in (1, 0.85, 0.74))]
        for size, under in dict.fromkeys(tries):
            widths = [text_width(name, size, bold=bold), *(text_width(u, _SMALL) for u in under)]
            tall = size + len(under) * (_SMALL + 2) + (0 if self.viewport.hexes else 2)
            choices = self._round(at, clearance, max(widths) + 3, tall, mark.chief)
            if patch := self.viewport.claim(choices):
                if self.viewport.hexes and mark.stop is not None:  # the route runs through it
                    self.shapes.append(_plate(patch, 3))
                top, anchor = _aligned(patch, at)
                self._write(top + size * 0.84j, name, size, colour, bold=bold, anchor=anchor)
                for line, words in enumerate(under, 1):
                    down = size + line * (_SMALL + 2) - 1.5
                    self._write(top + down * 1j, words, _SMALL, GREY, anchor=anchor)
                self._leader(at, patch, clearance)
                return
        self.unnamed += 1

    def length(self, link: Link) -> None:
        if len(ends := self.viewport.ends(link)) < 2 or abs(ends[1] - ends[0]) < 52:
            return
        lane = link.lane
        words = link.figure
        if lane:
            kinds = [lane.kind] * (lane.kind != "charted") + [kind for kind, _ in lane.perils]
            words = _shortened(" · ".join([words, *kinds]))
        spots = (ends[0] + (ends[1] - ends[0]) * share for share in (0.5, 0.42, 0.58, 0.33, 0.25))
        width = max(17, text_width(words, 10.5, bold=True) + 8)
        choices = ((Patch(at, width, 16), 2 * turn) for turn, at in enumerate(spots))
        if patch := self.viewport.claim(choices):
            edge = ROUTE if not lane else SECRET if lane.secret else LANE
            self.shapes.append(_plate(patch, 8, edge))
            self._write(patch.centre + 3.7j, words, 10.5, GREY if lane else ROUTE, bold=not lane)

    def hazard(self, hazard: Hazard) -> None:
        words = _shortened(hazard_name(hazard))
        at = self.viewport.point(hazard.at)
        width = text_width(words, 11) + 4
        radius = min(hazard.radius * self.viewport.scale, 300)
        choices = [(Patch(at, width, 14), 0.0)] if 2 * radius > width else []
        for clearance in (radius * 0.4, radius):
            choices += self._round(at, clearance, width, 14, far=False)
        if patch := self.viewport.claim(choices):
            style = {"fill": SECRET if hazard.secret else HAZARD, "font_style": "italic"}
            self.words.append(text(patch.centre + 4j, words, 11, **style))

    def _write(
        self,
        at: Point,
        words: str,
        size: float,
        colour: str,
        *,
        bold: bool = False,
        anchor: str = "",
    ) -> None:
        style = {"fill": colour, "font_weight": "bold" * bold, "text_anchor": anchor}
        self.words.append(text(at, words, size, **{k: v for k, v in style.items() if v}))

    def _details(self, mark: Mark) -> tuple[str, ...]:
        """The small lines under a name: its height and companions, then its worlds."""
        companions = f"with {listed(mark.companions, most=2)}" if mark.companions else ""
        lines = [", ".join(filter(None, (self.scene.height(mark), companions)))]
        worlds = mark.system.worlds if mark.system and not self.viewport.hexes else ()
        for world in worlds[:_MOST_WORLDS]:
            about = ", ".join(filter(None, (world.population, "secret" * world.secret)))
            if world.name != mark.name:
                lines.append(f"{world.name} ({about})" if about else world.name)
                self.populations |= bool(world.population)
        return tuple(map(_shortened, filter(None, lines)))

    def _round(
        self, at: Point, clearance: float, width: float, height: float, far: bool
    ) -> Iterator[tuple[Patch, float]]:
        """Places round a point, the best first. In a hex, a name belongs under its world."""
        if self.viewport.hexes:
            below = at + (clearance + 1 + height / 2) * 1j
            for shift in (0, 4, -4, 8, -8):
                yield Patch(below + shift, width, height), abs(shift)
            if not far:
                return
        for ring, gap in enumerate((3, 16, 32, 52) if far else (3, 16)):
            for rank, turn in enumerate(_TURNS):
                way = cmath.rect(1, turn * math.pi / 4)
                side = complex(round(way.real) * width, round(way.imag) * height) / 2
                centre = at + way * (clearance + gap + turn % 2 * 2) + side
                yield Patch(centre, width, height), 20 * self.viewport.hexes + 14 * ring + rank / 2

    def _leader(self, at: Point, patch: Patch, clearance: float) -> None:
        """A name that had to stand off is tied to its system."""
        apart = at - patch.centre
        x = max(-patch.width / 2, min(patch.width / 2, apart.real))
        edge = patch.centre + complex(x, max(-patch.height / 2, min(patch.height / 2, apart.imag)))
        if (length := abs(edge - at)) > clearance + 10:
            start = at + (edge - at) * clearance / length
            self.shapes.append(path([start, edge], stroke=GREY, stroke_width=0.8))
            self.viewport.take_line(start, edge, 5)


def _plate(patch: Patch, rounding: float, edge: str | None = None) -> str:
    corner = patch.centre - complex(patch.width, patch.height) / 2
    box = {"x": corner.real, "y": corner.imag, "width": patch.width, "height": patch.height}
    return element("rect", "", rx=rounding, fill=PAPER, stroke=edge, **box)


def _aligned(patch: Patch, at: Point) -> tuple[Point, str]:
    """The top of a label, at the side nearest to what it names, and its SVG anchor."""
    top = patch.centre - patch.height * 0.5j
    aside = (patch.centre - at).real
    if abs(aside) < patch.width / 2:
        return top, ""
    edge = patch.width / 2 - 1
    return (top - edge, "start") if aside > 0 else (top + edge, "end")


def _shortened(words: str) -> str:
    return words if len(words) <= _LONGEST else words[: _LONGEST - 1] + "…"
