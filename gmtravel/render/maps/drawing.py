"""A scene drawn on a sheet, layer by layer, noting for the key each symbol that is used."""

import cmath
import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle

from gmtravel.charts.contents import Hazard, Lane
from gmtravel.charts.geometry import distance
from gmtravel.charts.places import Position, System
from gmtravel.render.maps import symbols
from gmtravel.render.maps.background import Background
from gmtravel.render.maps.labels import Labels
from gmtravel.render.maps.markup import LANE, SHIP_COLOURS, Point, circle, group
from gmtravel.render.maps.scene import Link, Mark, Scene, Vessel
from gmtravel.render.maps.viewport import Patch, Viewport

_MOST_NAMED = 400  # on anything but hexes; past this, only the chief places are named
_MOST_BESIDE_A_VOYAGE = 24


class Drawing:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.viewport = scene, Viewport(scene)
        self.labels = Labels(scene, self.viewport)
        self.background = Background(scene, self.viewport)
        self.key = dict(self.background.key)
        most = _MOST_BESIDE_A_VOYAGE if scene.cropped else _MOST_NAMED
        self.distant = not self.viewport.hexes and len(scene.marks) > most
        self.radius = 8.0 if self.viewport.roomy else 6.0 if self.viewport.hexes else 5.5
        if self.distant and (not scene.cropped or len(scene.trail) > most):
            self.radius = 3.0
        names = [*(ship.name for ship in scene.ships), *(link.ship for link in scene.trail)]
        self._colours = dict(zip(dict.fromkeys(names), cycle(SHIP_COLOURS)))
        self._trails = {link.ship for link in scene.trail}
        self._moored: list[tuple[Point, Sequence[Vessel]]] = []

    def markup(self) -> str:
        scene, background = self.scene, self.background
        together: dict[Position, list[Vessel]] = {}
        for ship in scene.ships:
            together.setdefault(ship.at, []).append(ship)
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
            labels.ships(at, [ship.name for ship in ships], self._colours[ships[0].name])
        for mark in () if self.distant or self.viewport.hexes else scene.marks:
            if not mark.chief:
                labels.name(mark, self._clearance(mark))
        for hazard in scene.hazards:
            labels.hazard(hazard)
        flown = {frozenset(link[:2]) for link in scene.route}
        lanes = [link for link in scene.lanes if frozenset(link[:2]) not in flown]
        for link in () if self.distant or scene.cropped else (*scene.route, *lanes):
            if not (self.viewport.hexes and _is_plain(link)):
                labels.length(link)

    def _hazard(self, hazard: Hazard) -> str:
        self.key["secret hazard" if hazard.secret else "hazard"] = partial(
            symbols.hazard, radius=8, hidden=hazard.secret
        )
        radius = min(hazard.radius * self.viewport.scale, 1e6)
        return symbols.hazard(self.viewport.point(hazard.at), max(radius, 12), hazard.secret)

    def _lane(self, link: Link) -> str:
        lane = link.lane or Lane(0, 0, 0)
        kind = "" if lane.kind == "charted" else f"{lane.kind} "
        state = "secret " if lane.secret else "hazardous " if lane.perils else ""
        words = f"{state}{'one-way ' * lane.one_way}{kind[:20]}lane"
        return self._line(link, words, partial(symbols.lane, lane=lane))

    def _trail(self, link: Link) -> str:
        if link.mishap:
            return self._line(link, "off course", symbols.astray)
        words = f"trail of {link.ship[:30]}" if len(self._trails) > 1 else "trail"
        draw = partial(symbols.trail, colour=self._colours[link.ship], bold=self.scene.cropped)
        return self._line(link, words, draw)

    def _course(self, ship: Vessel) -> str:
        """Draw the rest of a ship's leg, unless the route already shows it."""
        if not ship.course or any(link.end == ship.course.end for link in self.scene.route[:1]):
            return ""
        return self._line(
            ship.course, "course", partial(symbols.course, colour=self._colours[ship.name])
        )

    def _line(self, link: Link, words: str, draw: Callable[[Point, Point], str]) -> str:
        if not (ends := self.viewport.ends(link)):
            return ""
        self.key.setdefault(words, lambda at: draw(at - 13, at + 13))
        cost = 0.1 if self.viewport.hexes else 1 if link.lane and self.scene.cropped else 3
        self.viewport.take_line(ends[0], ends[1], cost if link.lane else 2 * cost)
        return draw(ends[0], ends[1])

    def _clearance(self, mark: Mark) -> float:
        """How far a system's symbol reaches, with any rings round it or its UWP under it."""
        if self.viewport.roomy and mark.system and mark.system.uwp:
            return symbols.UWP_BELOW * self.viewport.scale + 4.5
        return self._reach(mark)

    def _reach(self, mark: Mark) -> float:
        system = mark.system
        ringed = system and (system.secret or (system.zone and not self.viewport.hexes))
        return self.radius + 1 + 3.5 * ((mark.stop is not None) + bool(ringed))

    def _zone(self, mark: Mark) -> str:
        if not (mark.system and (zone := mark.system.zone)):
            return ""
        draw = partial(symbols.zone_arc if self.viewport.hexes else symbols.zone, colour=zone)
        self.key[f"{zone} zone"] = partial(draw, radius=7)
        radius = 0.41 * self.viewport.scale if self.viewport.hexes else self._reach(mark) - 1
        return draw(self.viewport.point(mark.at), radius)

    def _mark(self, mark: Mark) -> str:
        at, system, hexes = self.viewport.point(mark.at), mark.system, self.viewport.hexes
        if self.distant and not mark.chief:
            self.key["other system"] = partial(
                circle, radius=1.4 + self.scene.cropped / 2, fill=LANE
            )
            return self.key["other system"](at)
        reach = self._reach(mark)
        self.viewport.take(Patch(at, 2 * reach, 2 * reach))
        parts = [symbols.stop(at, self.radius + 3.5)] if mark.stop is not None else []
        parts.append("" if hexes else self._zone(mark))
        if system and system.secret:
            self.key["secret"] = partial(symbols.secret, radius=6)
            parts.append(symbols.secret(at, reach - 1))
        words, draw = _body(system, mark.letter)
        if mark.mishap and not system:
            draw = symbols.mishap
        else:
            self.key[words] = partial(draw, radius=5.5)
        parts.append(draw(at, self.radius))
        signs = list(symbols.signs(system, self.viewport.roomy)) if system and hexes else []
        if mark.refuel:
            signs.append(
                symbols.Sign("refuel here", symbols.refuel, 0.42 - 0.14j if hexes else -1 - 1j)
            )
        for sign in signs:
            if sign.meaning:
                self.key[sign.meaning] = sign.sample or sign.draw
            spot = at + sign.offset * (self.viewport.scale if hexes else 15)
            self.viewport.take(Patch(spot, sign.width, 9))
            parts.append(sign.draw(spot))
        return "".join(parts)

    def _ships(self, ships: Sequence[Vessel]) -> str:
        """One symbol for all that are at a point: beside it in port, and otherwise on it."""
        ship, viewport = ships[0], self.viewport
        at, colour = viewport.point(ship.at), self._colours[ship.name]
        self.key["ship"] = symbols.ship
        gaps = (0.44 * viewport.scale, 23) if viewport.hexes else (21, 34)
        turns = (0, 4, 7, 5, 1, 3) if viewport.hexes else (6, 4, 0, 2, 5, 7, 3, 1)
        ways = [0, *(cmath.rect(gap, turn * math.pi / 4) for gap in gaps for turn in turns)]
        choices = ((Patch(at + way, 15, 17), turn) for turn, way in enumerate(ways))
        if ship.course or not (patch := viewport.claim(choices)):
            viewport.take(patch := Patch(at, 15, 17))
        heading = viewport.point(ship.course.end) - at if ship.course else 0
        self._moored.append((patch.centre, ships))
        return symbols.ship(patch.centre, colour, heading or -1j)


def _body(system: System | None, letter: str) -> tuple[str, Callable[..., str]]:
    """What the key calls a system's own symbol, and how it is drawn."""
    if not system:
        return "empty space", lambda at, radius: symbols.empty(at)
    if symbols.is_belt(system):
        return "asteroid world", symbols.belt
    if system.uwp:
        wet = "water" in system.fuel
        return "world with water" if wet else "world", partial(symbols.world, wet=wet)
    return f"class {letter}" if letter else "system", partial(symbols.star, letter=letter)


def _is_plain(link: Link) -> bool:
    """Say whether a lane adds no information to what the hexes already show."""
    lane = link.lane
    if not lane or lane.perils or lane.kind != "charted":
        return False
    return lane.length == distance("hex", link.start, link.end)
