"""A map as a handout: a title, the drawing, a scale and a key, on white for printing."""

import cmath
import math
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle

from gmtravel.charts.chart import Chart
from gmtravel.charts.codes import base_names
from gmtravel.charts.contents import Hazard, Lane
from gmtravel.charts.geometry import distance
from gmtravel.charts.places import Position, System
from gmtravel.common.wording import counted, number
from gmtravel.render.maps import symbols
from gmtravel.render.maps.background import Background
from gmtravel.render.maps.framing import Capacity, round_step
from gmtravel.render.maps.labels import Labels
from gmtravel.render.maps.markup import PAPER, Point, element, group, path, safe, text, text_width
from gmtravel.render.maps.scene import Link, Mark, Scene, Vessel
from gmtravel.render.maps.symbols import GREY, INK, STAR_COLOURS, TRAIL
from gmtravel.render.maps.view import WHOLE_CHART, View
from gmtravel.render.maps.viewport import Patch, Viewport

_CAPACITY = Capacity(
    whole=200, whole_hexes=1300, neighbours=36, hex_radius=6, most=6000, whole_trail=True
)
_VOYAGE = _CAPACITY._replace(most=300, cropped=True)
_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_KEY_ORDER = (
    *("route", "ship", "last seen", "trail", "lane"),
    *(f"class {star}" for star in STAR_COLOURS),
    *("system", "world", "starport", "gas giant", "base", "station", "depot"),
    *("zone", "edge", "border"),
)
_SELF_EVIDENT = ("system", "other system", "world", "lane", "subsector edge")  # on a phone
_SCALE_ROOM = 190
_PAGE = 1000  # on a wider sheet the title and key are enlarged, to print at the same size
_SHIP_COLOURS = (TRAIL, "#4b4fb5", "#8a5a14", "#a3326f", "#0f7f8c")
_UWP_BELOW = 0.2  # hexes from the world
_BASES_AT = (-0.23 - 0.17j, -0.28 + 0.02j, -0.43 - 0.07j)
_MOST_NAMED = 400  # on anything but hexes; past this, only the chief places are named
_MOST_BESIDE_A_VOYAGE = 24


def svg_map(chart: Chart, view: View = WHOLE_CHART) -> str:
    """One `<svg>` element, which is a file by itself and can also be put in a web page."""
    return _sheet(Scene(chart, view, _CAPACITY), margin=30, title_size=26)


def voyage_map(chart: Chart, view: View) -> str:
    """The view's trail with its dates, cropped close and narrow enough to read on a phone."""
    return _sheet(Scene(chart, view, _VOYAGE), margin=8, title_size=17)


class _Drawing:
    """A scene drawn layer by layer, noting for the key each symbol that is used."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.viewport = scene, Viewport(scene)
        self.labels, self.background = Labels(self.viewport), Background(self.viewport)
        self.key = self.viewport.key
        most = _MOST_BESIDE_A_VOYAGE if scene.cropped else _MOST_NAMED
        self.distant = not self.viewport.hexes and len(scene.marks) > most
        self.radius = 8.0 if self.viewport.roomy else 6.0 if self.viewport.hexes else 5.5
        if self.distant and (not scene.cropped or len(scene.trail) > most):
            self.radius = 3.0
        # A ship keeps its colour whether or not it, or any other, is on this map.
        names = [ship.name for ship in scene.view.ships if not ship.sighting]
        names += [link.ship for link in scene.trail]
        self._colours = dict(zip(dict.fromkeys(names), cycle(_SHIP_COLOURS)))
        self._trails = {link.ship for link in scene.trail}
        self._moored: list[tuple[Point, Sequence[Vessel]]] = []

    def markup(self) -> str:
        scene, background = self.scene, self.background
        together: dict[tuple[Position, bool], list[Vessel]] = {}
        for ship in scene.ships:
            together.setdefault((ship.at, ship.sighted), []).append(ship)
        layers = [
            [background.under, *map(self._hazard, scene.hazards)],
            [self._lane(link) for link in scene.lanes if not self.distant],
            [self._zone(mark) for mark in scene.marks if self.viewport.hexes],
            [self._course(ship) for ship in scene.ships],
            [self._line(link, "route", symbols.route) for link in scene.route],
            [*map(self._trail, scene.trail), background.over],
            list(map(self._mark, reversed(scene.marks))),
            list(map(self._ships, together.values())),
        ]
        self._letter()
        return "\n".join(filter(None, [*map(group, layers), self.labels.markup()]))

    def _letter(self) -> None:
        scene, labels = self.scene, self.labels
        # In a hex, a system's name has only one position, so ships' names move instead.
        first = [mark for mark in scene.marks if mark.chief or self.viewport.hexes]
        for mark in first:
            labels.name(mark, self._clearance(mark))
        for at, ships in self._moored:
            labels.ships(at, ships, GREY if ships[0].sighted else self._colours[ships[0].name])
        for mark in () if self.distant or self.viewport.hexes else scene.marks:
            if not mark.chief:
                labels.name(mark, self._clearance(mark))
        for hazard in scene.hazards:
            labels.hazard(hazard)
        for link in scene.trail:
            labels.beyond(link, symbols.RED if link.mishap else self._colours[link.ship])
        flown = {frozenset(link[:2]) for link in scene.route}
        lanes = [link for link in scene.lanes if frozenset(link[:2]) not in flown]
        for link in () if self.distant or scene.cropped else (*scene.route, *lanes):
            if not (self.viewport.hexes and _is_plain(link)):
                labels.length(link)

    def _hazard(self, hazard: Hazard) -> str:
        draw = partial(symbols.hazard, hidden=hazard.secret)
        self.key["secret hazard" if hazard.secret else "hazard"] = partial(draw, radius=8)
        radius = min(hazard.radius * self.viewport.scale, 1e6)
        return draw(self.viewport.point(hazard.at), max(radius, 12))

    def _lane(self, link: Link) -> str:
        lane = link.lane or Lane(0, 0, 0)
        kind = "" if lane.kind == "charted" else f"{lane.kind} "
        state = "secret " if lane.secret else "hazardous " if lane.perils else ""
        words = f"{state}{'one-way ' * lane.one_way}{kind[:20]}lane"
        return self._line(link, words, partial(symbols.lane, lane=lane))

    def _trail(self, link: Link) -> str:
        cropped = self.scene.cropped
        share = 0.6 if cropped or self.viewport.hexes else 0.72  # clear of a lane's length
        if ends := self.viewport.ends(link):
            self.viewport.take(Patch(ends[0] + (ends[1] - ends[0]) * share, 12, 12), cost=60)
        if link.mishap:
            return self._line(link, "off course", partial(symbols.astray, arrow_at=share))
        words = f"trail of {link.ship[:30]}" if len(self._trails) > 1 else "trail"
        draw = partial(symbols.trail, colour=self._colours[link.ship], bold=cropped, arrow_at=share)
        return self._line(link, words, draw)

    def _course(self, ship: Vessel) -> str:
        """Draw the rest of a ship's leg, unless the route already shows it."""
        if not ship.course or any(link.end == ship.course.end for link in self.scene.route[:1]):
            return ""
        draw = partial(symbols.course, colour=self._colours[ship.name])
        return self._line(ship.course, "course", draw)

    def _line(self, link: Link, words: str, draw: symbols.Stroke) -> str:
        if not (ends := self.viewport.ends(link)):
            return ""
        self.key.setdefault(words, symbols.sample_of(draw))
        cost = 1 if link.lane and self.scene.cropped else 7
        self.viewport.take_line(ends[0], ends[1], cost if link.lane else 3 * cost)
        return draw(ends)

    def _clearance(self, mark: Mark) -> float:
        """How far a system's symbol reaches, with any rings round it or its UWP under it."""
        if self.viewport.roomy and mark.system and mark.system.uwp:
            return _UWP_BELOW * self.viewport.scale + 4.5
        return self._reach(mark)

    def _reach(self, mark: Mark) -> float:
        system = mark.system
        ringed = system and (system.secret or (system.zone and not self.viewport.hexes))
        return self.radius + 1 + 3.5 * (mark.stop + bool(ringed))

    def _zone(self, mark: Mark) -> str:
        if not (mark.system and (zone := mark.system.zone)):
            return ""
        draw = partial(symbols.zone, colour=zone, in_hex=self.viewport.hexes)
        self.key[f"{zone} zone"] = partial(draw, radius=7)
        radius = 0.41 * self.viewport.scale if self.viewport.hexes else self._reach(mark) - 1
        return draw(self.viewport.point(mark.at), radius)

    def _mark(self, mark: Mark) -> str:
        at, system, hexes = self.viewport.point(mark.at), mark.system, self.viewport.hexes
        if self.distant and not mark.chief:
            dot = partial(symbols.dot, radius=1.9 if self.scene.cropped else 1.4)
            self.key["other system"] = dot
            self.viewport.take(Patch(at, 4, 4), cost=4)
            return dot(at)
        reach = self._reach(mark)
        self.viewport.take(Patch(at, 2 * reach, 2 * reach))
        parts = [symbols.stop(at, self.radius + 3.5)] if mark.stop else []
        parts.append("" if hexes else self._zone(mark))
        if system and system.secret:
            self.key["secret"] = partial(symbols.secret, radius=6)
            parts.append(symbols.secret(at, reach - 1))
        if system:
            words, draw = symbols.body(system, mark.letter)
            self.key[words] = lambda spot: draw(spot, 5.5)
            parts.append(draw(at, self.radius))
        elif mark.mishap:
            parts.append(symbols.mishap(at, self.radius))
        else:
            self.key["empty space"] = symbols.empty
            parts.append(symbols.empty(at))
        if system and hexes:
            parts += self._signs(at, system)
        if mark.refuel:
            offset = 0.42 - 0.14j if hexes else -1 - 1j
            parts.append(self._sign(at, offset, symbols.refuel, "refuel here"))
        return "".join(parts)

    def _signs(self, at: Point, system: System) -> Iterator[str]:
        """Draw the symbols beside a world in its hex, placed as Traveller's maps have them."""
        roomy = self.viewport.roomy
        if port := system.uwp[:1].strip("?"):
            letter = partial(symbols.lettering, size=12 if roomy else 10, colour=INK, bold=True)
            self.key["starport"] = partial(letter, words="A")
            yield self._sign(at, -0.215j, partial(letter, words=port), width=9)
        if "gas-giant" in system.fuel:
            yield self._sign(at, 0.23 - 0.17j, symbols.gas_giant, "gas giant")
        for name, offset in zip(base_names(system.bases), _BASES_AT, strict=False):
            meaning = name if name[1:] else "other base"
            yield self._sign(at, offset, partial(symbols.base, kind=name), meaning)
        if roomy and (uwp := system.uwp[:12]):
            profile = partial(symbols.lettering, words=uwp, size=9.5, colour=INK)
            yield self._sign(at, _UWP_BELOW * 1j, profile, width=text_width(uwp, 9.5))
        if roomy and 0 < len(system.allegiance) <= 4:
            code = partial(symbols.lettering, words=system.allegiance, size=8, colour=GREY)
            yield self._sign(at, 0.265 + 0.02j, code, width=text_width(system.allegiance, 8))

    def _sign(
        self, at: Point, offset: Point, draw: symbols.Sample, meaning: str = "", width: float = 10
    ) -> str:
        """Draw a symbol so many hexes from a world. Its `meaning` goes in the key."""
        if meaning:
            self.key[meaning] = draw
        spot = at + offset * (self.viewport.scale if self.viewport.hexes else 15)
        self.viewport.take(Patch(spot, width, 9))
        return draw(spot)

    def _ships(self, ships: Sequence[Vessel]) -> str:
        """One symbol for all that are at a point: beside it in port, and otherwise on it."""
        ship, viewport = ships[0], self.viewport
        at = viewport.point(ship.at)
        gaps = (0.44 * viewport.scale, 23) if viewport.hexes else (21, 34)
        turns = (0, 4, 7, 5, 1, 3) if viewport.hexes else (6, 4, 0, 2, 5, 7, 3, 1)
        ways = [0, *(cmath.rect(gap, turn * math.pi / 4) for gap in gaps for turn in turns)]
        choices = ((Patch(at + way, 15, 17), turn) for turn, way in enumerate(ways))
        patch = None if ship.course else viewport.claim(choices)
        if not patch:
            patch = Patch(at, 15, 17)
            viewport.take(patch)
        self._moored.append((patch.centre, ships))
        if ship.sighted:
            self.key["last seen"] = symbols.sighting
            return symbols.sighting(patch.centre)
        self.key["ship"] = symbols.ship
        heading = viewport.point(ship.course.end) - at if ship.course else 0
        return symbols.ship(patch.centre, self._colours[ship.name], heading or -1j)


def _is_plain(link: Link) -> bool:
    """Say whether a lane adds no information to what the hexes already show."""
    lane = link.lane
    if not lane or lane.perils or lane.kind != "charted":
        return False
    return lane.length == distance("hex", link.start, link.end)


# The sheet around the drawing.


def _sheet(scene: Scene, margin: float, title_size: float) -> str:
    top = 0.75 * margin + title_size
    headroom = top + 1.55 * title_size
    drawing = _Drawing(scene)
    drawn, viewport = drawing.markup(), drawing.viewport
    zoom = max(1, viewport.width / _PAGE)
    inner = viewport.width / zoom
    area = {
        "x": margin * zoom,
        "y": headroom * zoom,
        "width": viewport.width,
        "height": viewport.height,
    }
    foot, foot_height = _foot(drawing, inner)
    width = viewport.width + 2 * margin * zoom
    height = viewport.height + (headroom + foot_height) * zoom
    under = f"translate({margin} {headroom + viewport.height / zoom:.1f})"
    head = [
        _heading(scene.title, complex(margin, top), title_size, inner, INK),
        _heading(scene.caption, complex(margin, top + 0.95 * title_size), 13, inner, GREY),
    ]
    parts = [
        element("title", safe(f"{scene.title}: {scene.caption}")),
        element("rect", width=width, height=height, fill=PAPER),
        element("svg", drawn, **area),
        element("rect", "", fill="none", stroke=INK, stroke_width=1.2, **area),
        group([*head, group(foot, transform=under)], transform=f"scale({zoom:.4f})"),
    ]
    return element(
        "svg",
        "\n" + "\n".join(parts) + "\n",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:.0f} {height:.0f}",
        style=f"max-width:{1.5 * width:.0f}px;margin:auto" if scene.cropped else None,
        role="img",
        font_family=_FONT,
    )


def _heading(words: str, at: complex, size: float, room: float, colour: str) -> str:
    words, bold = words[:150], colour == INK
    size *= min(1, room / (text_width(words, size, bold=bold) or 1))
    weight = "bold" if bold else None
    return text(at, words, size, fill=colour, font_weight=weight)


def _foot(drawing: _Drawing, room: float) -> tuple[list[str], float]:
    """The key at the left, the scale at the right and notes under both; and their height."""
    parts, x = [], 0.0
    y = first = 24.0
    plain = _SELF_EVIDENT if drawing.scene.cropped else ()
    for words in sorted(drawing.key.keys() - plain, key=_key_order):
        width = 34 + text_width(words, 12) + 14
        if x and x + width > room - (_SCALE_ROOM if y == first else 0):
            x, y = 0, y + 24
        parts.append(drawing.key[words](complex(x + 13, y)))
        parts.append(text(complex(x + 32, y + 4), words, 12, fill=INK))
        x += width
    if drawing.scene.chart.geometry != "lanes":
        parts += _scale(drawing, room)
    y += 12
    for line in textwrap.wrap(" ".join(_notes(drawing)), int(room / 5.8), max_lines=6):
        y += 16
        parts.append(text(complex(0, y), line, 11, fill=GREY))
    return parts, y + 22


def _key_order(words: str) -> tuple[int, str]:
    return next((at for at, kind in enumerate(_KEY_ORDER) if kind in words), len(_KEY_ORDER)), words


def _scale(drawing: _Drawing, room: float) -> list[str]:
    pixels = drawing.viewport.scale * room / drawing.viewport.width
    length = round_step(60 / pixels)
    right = complex(room, 24)
    left = right - length * pixels
    corners = [left - 5j, left + 2j, right + 2j, right - 5j]
    bar = path(corners, fill="none", stroke=INK, stroke_width=1.6)
    words = f"{number(length)} {drawing.scene.chart.unit}"
    return [bar, text(left - 8 + 4j, words, 12, fill=INK, text_anchor="end")]


def _notes(drawing: _Drawing) -> Iterator[str]:
    scene, viewport, labels = drawing.scene, drawing.viewport, drawing.labels
    unit = scene.chart.unit
    if viewport.ruled_in_hexes:
        yield f"One hex is 1 {unit}."
    elif (scene.lanes or scene.route) and not scene.cropped:
        yield f"Lengths are in {unit}."
    if scene.chart.geometry in ("flat", "space"):
        yield f"One square is {number(viewport.square)} {unit}."
    if scene.level:
        over = f"its height over {scene.level.name}, in {unit}"
        yield f"Seen from above: the number under a name is {over}."
    if labels.populations:
        yield "A world's population is in brackets: Heavy, Moderate, Light or Outpost."
    if labels.capitals:
        yield "An underlined world is a capital."
    if labels.populous:
        yield "A name in upper case has a billion people or more."
    if drawing.background.inferred_borders:
        yield "Where the chart draws no borders, they follow its worlds' allegiances."
    if labels.unnamed:
        yield f"There is no room to name {counted(labels.unnamed, 'system')}."
    yield from scene.notes
    sources = scene.chart.contents.sources
    yield from dict.fromkeys(source.credit for source in sources if source.size and source.credit)
