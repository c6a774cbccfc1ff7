"""A scene drawn on a sheet, layer by layer, noting for the key each symbol that is used."""

from collections.abc import Callable
from functools import partial

from gmtravel.charts.contents import Hazard, Lane
from gmtravel.charts.geometry import distance
from gmtravel.render.maps import symbols
from gmtravel.render.maps.background import backdrop
from gmtravel.render.maps.labels import Labels
from gmtravel.render.maps.markup import INK, LANE, PAPER, Point, circle, group, text
from gmtravel.render.maps.scene import Link, Mark, Scene
from gmtravel.render.maps.viewport import Patch, Viewport

Sample = Callable[[Point], str]

_MOST_NAMED = 400  # on anything but hexes; past this, only the chief places are named


class Drawing:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.viewport = scene, Viewport(scene)
        self.labels = Labels(scene, self.viewport)
        self.key: dict[str, Sample] = {}
        self.distant = not self.viewport.hexes and len(scene.marks) > _MOST_NAMED
        self.radius = 3.0 if self.distant else 6.5 if self.viewport.hexes else 5.5

    def markup(self) -> str:
        scene, viewport = self.scene, self.viewport
        layers = [backdrop(scene, viewport), group(list(map(self._hazard, scene.hazards)))]
        layers.append(group([self._lane(link) for link in scene.lanes if not self.distant]))
        layers.append(group([self._line(link, "route", symbols.route) for link in scene.route]))
        layers.append(group([self._line(link, "trail", symbols.trail) for link in scene.trail]))
        layers.append(group([self._mark(mark) for mark in reversed(scene.marks)]))
        layers.append(self._ship())
        self._letter()
        return "\n".join(filter(None, [*layers, self.labels.markup()]))

    def _letter(self) -> None:
        scene, labels = self.scene, self.labels
        for mark in scene.marks:
            if mark.name and (mark.chief or not self.distant):
                labels.name(mark, self._clearance(mark))
        for hazard in scene.hazards:
            labels.hazard(hazard)
        flown = {frozenset(link[:2]) for link in scene.route}
        lanes = [link for link in scene.lanes if frozenset(link[:2]) not in flown]
        for link in (*scene.route, *lanes):
            counted_in_hexes = self.viewport.hexes and _is_plain(link)
            if not (self.distant or counted_in_hexes):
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

    def _line(self, link: Link, words: str, draw: Callable[[Point, Point], str]) -> str:
        if not (ends := self.viewport.ends(link)):
            return ""
        self.key.setdefault(words, lambda at: draw(at - 13, at + 13))
        self.viewport.take_line(
            ends[0], ends[1], 0.1 if self.viewport.hexes else 3 if link.lane else 6
        )
        return draw(ends[0], ends[1])

    def _clearance(self, mark: Mark) -> float:
        """How far a system's symbol reaches, with any rings round it."""
        system = mark.system
        rings = (mark.stop is not None) + bool(system and (system.zone or system.secret))
        return self.radius + 1 + 3.5 * rings

    def _mark(self, mark: Mark) -> str:
        at = self.viewport.point(mark.at)
        radius = self.radius
        system = mark.system
        if self.distant and not mark.chief:
            self.key["other system"] = partial(circle, radius=1.4, fill=LANE)
            return self.key["other system"](at)
        reach = self._clearance(mark)
        self.viewport.take(Patch(at, 2 * reach, 2 * reach))
        parts = [symbols.stop(at, radius + 3.5)] if mark.stop is not None else []
        if system and system.zone:
            self.key[f"{system.zone} zone"] = partial(symbols.zone, radius=7, colour=system.zone)
            parts.append(symbols.zone(at, reach - 1, system.zone))
        if system and system.secret:
            self.key["secret"] = partial(symbols.secret, radius=6)
            parts.append(symbols.secret(at, reach - 1))
        parts.append(self._body(mark, at, radius))
        if mark.refuel:
            parts.append(self._beside("refuel here", symbols.refuel, at - 16 - 15j))
        if system and self.viewport.hexes:
            if "gas-giant" in system.fuel:
                parts.append(self._beside("gas giant", symbols.gas_giant, at + 21 - 3j))
            if port := system.uwp[:1].strip("?"):
                self.key["starport class"] = partial(_port, port="A")
                parts.append(self._beside("", partial(_port, port=port), at - 20 - 3j))
        return "".join(parts)

    def _body(self, mark: Mark, at: Point, radius: float) -> str:
        draw: Callable[..., str]
        if not mark.system:
            words, draw = "empty space", lambda at, radius: symbols.empty(at)
        elif mark.system.uwp:
            wet = "water" in mark.system.fuel
            words = "world with water" if wet else "world"
            draw = partial(symbols.world, wet=wet)
        else:
            words = f"class {mark.letter}" if mark.letter else "system"
            draw = partial(symbols.star, letter=mark.letter)
        self.key[words] = partial(draw, radius=5.5)
        return draw(at, radius)

    def _beside(self, words: str, draw: Sample, at: Point) -> str:
        if words:
            self.key[words] = draw
        self.viewport.take(Patch(at, 9, 9))
        return draw(at)

    def _ship(self) -> str:
        if not self.scene.ship:
            return ""
        at = self.viewport.point(self.scene.ship)
        self.key["ship"] = symbols.ship
        ways = (-23j, -23, 23, 23j) if not self.viewport.hexes else (19 - 17j, -19 - 17j)
        patch = self.viewport.claim(
            (Patch(at + way, 15, 17), turn) for turn, way in enumerate(ways)
        )
        return symbols.ship(patch.centre if patch else at)


def _port(at: Point, port: str) -> str:
    letter = text(at + 3.5j, port, 10, fill=INK, font_weight="bold", text_anchor="middle")
    return circle(at, 5.5, fill=PAPER) + letter


def _is_plain(link: Link) -> bool:
    """A lane with nothing to say that the hexes do not."""
    lane = link.lane
    if not lane or lane.perils or lane.kind != "charted":
        return False
    return lane.length == distance("hex", link.start, link.end)
