"""The names and figures on an SVG map, each put where it covers nothing else."""

import cmath
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmtravel.charts.contents import Hazard
from gmtravel.common.wording import listed
from gmtravel.render.maps.markup import HALO, PAPER, Point, element, group, path, text, text_width
from gmtravel.render.maps.scene import LAST_SEEN, Link, Mark, Vessel, hazard_name, ship_label
from gmtravel.render.maps.symbols import GREY, HAZARD, INK, LANE, RED, ROUTE, SECRET
from gmtravel.render.maps.viewport import Patch, Viewport

_CAPITALS = frozenset({"cp", "cs", "cx", "capital"})  # tags
_BILLIONS = frozenset("9ABCDEF")  # population digits
_LONGEST = 40  # letters
_SMALL = 10
_SHIP_LINE = 12.5  # the height of a line of a ship's name
_MOST_WORLDS = 4
_OUT_OF_PLACE = 30  # the cost of each pixel that a name in a hex moves: more than any line's
_TURNS = (0, 4, 2, 6, 1, 7, 3, 5)  # eighths of a circle: right, left, below, above, the corners


class Face(NamedTuple):
    size: float
    colour: str
    bold: bool = False
    upper: bool = False
    underlined: bool = False
    italic: bool = False

    def block(self, name: str, under: Sequence[str] = ()) -> tuple[float, float]:
        """The width and height of a name, with any small lines under it."""
        own = text_width(name.upper() if self.upper else name, self.size, bold=self.bold)
        width = max([own, *(text_width(line, _SMALL) for line in under)])
        return width + 3, self.size + 1 + len(under) * (_SMALL + 2)


class Labels:
    def __init__(self, viewport: Viewport) -> None:
        self.scene, self.viewport = viewport.scene, viewport
        self.words: list[str] = []
        self.shapes: list[str] = []
        self.unnamed = 0
        self.populations = self.capitals = self.populous = False  # whether any were written
        self._mishaps = {mark.mishap for mark in self.scene.marks}

    def markup(self) -> str:
        return group(self.shapes) + group(self.words, text_anchor="middle", **HALO)

    def name(self, mark: Mark, clearance: float) -> None:
        """Write a name with its details. If there is no room, try it briefer and then smaller."""
        if not mark.name:
            return
        cropped, hexes = self.scene.cropped, self.viewport.hexes
        at, name, usual = self.viewport.point(mark.at), _shortened(mark.name), self._face(mark)
        height = self.scene.height(mark)
        brief = (height,) if height else _calls(mark, most=1)
        tries = [(usual, self._details(mark))]
        for share in (1, 0.85) if cropped else (1, 0.85, 0.74):
            tries.append((usual._replace(size=usual.size * share), brief))
        for face, under in dict.fromkeys(tries):
            size = face.block(name, under)
            choices = _around(at, clearance, size, far=mark.chief, in_hex=hexes)
            if patch := self.viewport.claim(choices):
                if hexes and mark.stop:  # the route runs through it
                    self.shapes.append(_plate(patch, 3))
                self._block(patch, at, name, face, under)
                self._leader(at, patch, clearance)
                self.capitals |= face.underlined
                self.populous |= face.upper
                return
        self.unnamed += mark.chief or not cropped

    def _face(self, mark: Mark) -> Face:
        scene, system, hexes = self.scene, mark.system, self.viewport.hexes
        capital = bool(hexes and system and _CAPITALS & system.tags)
        populous = bool(hexes and system and system.uwp[4:5] in _BILLIONS)
        colour = ROUTE if mark.stop else RED if capital else INK
        colour = GREY if scene.cropped and not mark.chief else colour
        colour = SECRET if system and system.secret else colour
        crowded = hexes or scene.cropped or len(scene.marks) > 60
        size = (12 if self.viewport.roomy else 11 if crowded else 13) + (1.5 if mark.chief else 0)
        bold = mark.chief or populous or not crowded
        return Face(size, colour, bold, upper=populous, underlined=capital)

    def ships(self, at: Point, ships: Sequence[Vessel], colour: str) -> None:
        """Name the ships at a point, on two lines if one would cover something."""
        names, sighted = _shortened(listed([s.name for s in ships], most=2)), ships[0].sighted
        face = Face(11.5, colour, bold=True, italic=True)
        folded = [names, LAST_SEEN] if sighted else _halves(names)
        choices, layouts = [], {}
        for extra, lines in ((0, [ship_label(names, sighted)]), (4, folded)):
            width = max(face.block(line)[0] for line in lines)
            for spot, price in _around(at, 7, (width, _SHIP_LINE * len(lines)), far=True):
                choices.append((spot, price + extra))
                layouts[spot] = lines
        if names and (patch := self.viewport.claim(choices)):
            for row, line in enumerate(layouts[patch]):
                self._block(
                    patch._replace(centre=patch.centre + row * _SHIP_LINE * 1j), at, line, face
                )
            self._leader(at, patch, 9)

    def beyond(self, link: Link, colour: str) -> None:
        """Where a trail crosses the map's edge, say where it comes from or goes to."""
        face, ends = Face(_SMALL, colour, italic=True), self.viewport.ends(link)
        for at, end, way, name in zip(ends, link[:2], ("from", "to"), link.places, strict=False):
            words = _shortened(f"{way} {name}")
            choices = _around(at, 3, face.block(words), far=False)
            if not self.scene.frame.shows(end) and (patch := self.viewport.claim(choices)):
                self._block(patch, at, words, face)

    def _block(
        self, patch: Patch, at: Point, name: str, face: Face, under: Sequence[str] = ()
    ) -> None:
        """Write a name and the lines under it, aligned to the side nearest to what it names."""
        top, anchor = patch.centre - patch.height * 0.5j, ""
        aside, edge = (patch.centre - at).real, patch.width / 2 - 1
        if abs(aside) >= patch.width / 2:
            top, anchor = (top - edge, "start") if aside > 0 else (top + edge, "end")
        self._write(top + face.size * 0.86j, name, face, anchor)
        for line, words in enumerate(under, 1):
            down = face.size + line * (_SMALL + 2) - 1.5
            colour = RED if words in self._mishaps else INK if self.scene.cropped else GREY
            self._write(top + down * 1j, words, Face(_SMALL, colour), anchor)

    def length(self, link: Link) -> None:
        if len(ends := self.viewport.ends(link)) < 2 or abs(ends[1] - ends[0]) < 52:
            return
        lane = link.lane
        words = link.figure
        if lane:
            special = [] if lane.kind == "charted" else [lane.kind]
            words = _shortened(" · ".join([words, *special, *(kind for kind, _ in lane.perils)]))
        spots = (ends[0] + (ends[1] - ends[0]) * share for share in (0.5, 0.42, 0.58, 0.33, 0.25))
        width = max(17, text_width(words, 10.5, bold=True) + 8)
        choices = ((Patch(at, width, 16), 5 * turn) for turn, at in enumerate(spots))
        if patch := self.viewport.claim(choices):
            edge = ROUTE if not lane else SECRET if lane.secret else LANE
            self.shapes.append(_plate(patch, 8, edge))
            self._write(patch.centre + 3.7j, words, Face(10.5, GREY if lane else ROUTE, not lane))

    def hazard(self, hazard: Hazard) -> None:
        words = _shortened(hazard_name(hazard))
        at = self.viewport.point(hazard.at)
        width = text_width(words, 11) + 4
        radius = min(hazard.radius * self.viewport.scale, 300)
        choices = [(Patch(at, width, 14), 0.0)] if 2 * radius > width else []
        for clearance in (radius * 0.4, radius):
            choices += _around(at, clearance, (width, 14), far=False)
        if patch := self.viewport.claim(choices):
            face = Face(11, SECRET if hazard.secret else HAZARD, italic=True)
            self._write(patch.centre + 4j, words, face)

    def _write(self, at: Point, words: str, face: Face, anchor: str = "") -> None:
        style = {
            "fill": face.colour,
            "font_weight": "bold" if face.bold else None,
            "font_style": "italic" if face.italic else None,
            "text_decoration": "underline" if face.underlined else None,
            "style": "text-transform:uppercase" if face.upper else None,  # a search still finds it
            "text_anchor": anchor or None,
        }
        self.words.append(text(at, words, face.size, **style))

    def _details(self, mark: Mark) -> tuple[str, ...]:
        """The small lines under a name: its height and companions, then its worlds."""
        if self.scene.cropped:
            return _calls(mark, most=3)
        companions = f"with {listed(mark.companions, most=2)}" if mark.companions else ""
        lines = [mark.mishap, ", ".join(filter(None, (self.scene.height(mark), companions)))]
        worlds = mark.system.worlds if mark.system and not self.viewport.hexes else ()
        for world in worlds[:_MOST_WORLDS]:
            about = ", ".join(filter(None, (world.population, "secret" * world.secret)))
            if world.name != mark.name:
                lines.append(f"{world.name} ({about})" if about else world.name)
                self.populations |= bool(world.population)
        return tuple(map(_shortened, filter(None, lines)))

    def _leader(self, at: Point, patch: Patch, clearance: float) -> None:
        """Draw a line from a system to its name, if the name had to be placed far away."""
        apart = at - patch.centre
        x = max(-patch.width / 2, min(patch.width / 2, apart.real))
        edge = patch.centre + complex(x, max(-patch.height / 2, min(patch.height / 2, apart.imag)))
        if (length := abs(edge - at)) > clearance + 10:
            start = at + (edge - at) * clearance / length
            self.shapes.append(path([start, edge], stroke=GREY, stroke_width=0.8))
            self.viewport.take_line(start, edge, 5)


def _around(
    at: Point, clearance: float, size: tuple[float, float], far: bool, in_hex: bool = False
) -> Iterator[tuple[Patch, float]]:
    """List the positions for a label, best first. In a hex, a name goes under its world."""
    width, height = size
    if in_hex:
        below = at + (clearance + 1 + height / 2) * 1j
        for shift in (0, 4, -4, 8, -8):
            yield Patch(below + shift, width, height), _OUT_OF_PLACE * abs(shift)
        if not far:
            return
    for ring, gap in enumerate((3, 16, 32, 52) if far else (3, 16)):
        for rank, turn in enumerate(_TURNS):
            way = cmath.rect(1, turn * math.pi / 4)
            side = complex(round(way.real) * width, round(way.imag) * height) / 2
            centre = at + way * (clearance + gap + turn % 2 * 2) + side
            yield Patch(centre, width, height), 20 * _OUT_OF_PLACE * in_hex + 14 * ring + rank / 2


def _calls(mark: Mark, most: int) -> tuple[str, ...]:
    """List any mishap at a place and the date of each visit, or only the last of many."""
    dates = list(mark.dates)
    if len(dates) > most:
        dates = [f"{len(dates)} visits, the last", dates[-1]] if most > 1 else dates[-1:]
    return tuple(filter(None, (mark.mishap, *dates)))


def _plate(patch: Patch, rounding: float, edge: str | None = None) -> str:
    corner = patch.centre - complex(patch.width, patch.height) / 2
    box = {"x": corner.real, "y": corner.imag, "width": patch.width, "height": patch.height}
    return element("rect", "", rx=rounding, fill=PAPER, stroke=edge, **box)


def _halves(words: str) -> list[str]:
    """Break a text in two at the space nearest its middle, if it has a space."""
    spaces = [at for at, letter in enumerate(words) if letter == " "]
    if not spaces:
        return [words]
    cut = min(spaces, key=lambda at: abs(2 * at - len(words)))
    return [words[:cut], words[cut + 1 :]]


def _shortened(words: str) -> str:
    return words if len(words) <= _LONGEST else words[: _LONGEST - 1] + "…"
