"""A map in plain ASCII, 80 columns wide, that reads without colour."""

import math
from collections.abc import Iterator, Sequence

from gmtravel.charts.chart import Chart
from gmtravel.charts.geometry import COLUMN_WIDTH
from gmtravel.charts.hazards import covers
from gmtravel.charts.places import Position
from gmtravel.common.blocks import Picture, Tone
from gmtravel.render.maps.canvas import WIDTH, Canvas, Cell, wrapped
from gmtravel.render.maps.framing import WHOLE_CHART, Capacity, View
from gmtravel.render.maps.grids import clipped, hexes_in
from gmtravel.render.maps.scene import Link, Mark, Scene, compose, hazard_name

_CAPACITY = Capacity(whole=45, whole_hexes=45, neighbours=14, hex_radius=4, most=3000)
_HEIGHT = 27
_MARGIN = 5  # columns at each side, for names and for the numbers of hex rows
_LONGEST_NAME = 22
_MOST_NAMED = 90
_KEY = {
    "*": "system",
    "!": "amber zone",
    "%": "red zone",
    "?": "secret",
    "O": "stop",
    "@": "ship",
    "#": "route",
    ":": "trail",
    "~": "hazard",
    "x": "empty",
}


def terminal_map(chart: Chart, view: View = WHOLE_CHART) -> Picture:
    scene = compose(chart, view, _CAPACITY)
    drawing = _Drawing(scene)
    drawing.draw()
    title: list[list[tuple[str, Tone]]] = [
        [(line, "title")] for line in wrapped([f"{chart.name} -", *scene.caption.split()], " ")
    ]
    key: list[list[tuple[str, Tone]]] = [[(line, "quiet")] for line in drawing.key()]
    return Picture([*title, [], *drawing.canvas.runs(), [], *key])


class _Drawing:
    def __init__(self, scene: Scene) -> None:
        self.scene, box = scene, scene.box
        on_hexes = scene.chart.geometry == "hex"
        room = WIDTH - 2 * _MARGIN
        across = room / (box.width or 1e-9)
        down = (_HEIGHT - 1) / (box.height or 1e-9)
        # A character is twice as tall as it is wide.
        self.down = min(down, across / 2) if box.width or box.height else 1
        self.across = 2 * self.down
        self.hex_grid = on_hexes and down >= 1.99 and across * COLUMN_WIDTH >= 3
        if self.hex_grid:  # whole characters to a hex, so that the columns stand straight
            self.down = 2
            self.across = min(8, int(across * COLUMN_WIDTH)) / COLUMN_WIDTH
        elif on_hexes:
            self.across = min(across, 3 * self.down)
        # From far off, only the places that matter are marked, and no lanes.
        self.distant = not self.hex_grid and len(scene.marks) > _MOST_NAMED
        self.lanes = () if self.distant else scene.lanes
        self.left = (WIDTH - round(box.width * self.across)) // 2
        self.canvas = Canvas(round(box.height * self.down) + 3, " ~." if self.hex_grid else " ~")
        self.unnamed = 0

    def cell(self, at: Position) -> Cell:
        box = self.scene.box
        column = math.floor((at[0] - box.left) * self.across + 0.499)
        return self.left + column, 1 + math.floor((box.top - at[1]) * self.down + 0.499)

    def draw(self) -> None:
        scene = self.scene
        if self.hex_grid:
            self._hex_grid()
        for mark in scene.marks if self.distant else ():
            self.canvas.put(self.cell(mark.at), ".", "quiet")
        self._hazards()
        for links, sign, tone in self._strokes():
            for link in links:
                self._line(link, sign, tone)
        marks = [mark for mark in scene.marks if mark.chief or not self.distant]
        for mark in reversed(marks):
            self.canvas.put(self.cell(mark.at), *_sign(mark), firm=True)
        if scene.ship:
            self.canvas.put(self.cell(scene.ship), "@", "command", firm=True)
        for mark in marks:
            self._name(mark)
        for hazard in scene.hazards:
            self.canvas.label(self.cell(hazard.at), hazard_name(hazard), "warn")
        for link in () if self.hex_grid else (*scene.route, *self.lanes):
            self._length(link)

    def key(self) -> Iterator[str]:
        scene, unit = self.scene, self.scene.chart.unit
        entries = [
            f"{sign} {meaning}" for sign, meaning in _KEY.items() if sign in self.canvas.signs
        ]
        if self.distant:
            entries.append(". other system")
        if self.lanes:
            entries.append("- lane" if self.hex_grid else f". lane, in {unit}")
        if self.hex_grid:
            entries.append(f". empty hex, 1 {unit} across")
        elif scene.chart.geometry != "lanes" and (scene.box.width or scene.box.height):
            entries.append(f"|--------| {float(f'{9 / self.across:.2g}'):g} {unit}")
        yield from wrapped(entries, "   ")
        notes = list(scene.notes)
        if scene.level:
            notes.append(
                f"Seen from above; a figure is the height over {scene.level.name}, in {unit}."
            )
        if self.unnamed:
            notes.append(f"No room to name {self.unnamed:,}: try --radius, or --out map.svg.")
        yield from wrapped(" ".join(notes).split(), " ")

    def _strokes(self) -> Iterator[tuple[Sequence[Link], str, Tone]]:
        yield self.lanes, "" if self.hex_grid else ".", "quiet"
        yield self.scene.trail, ":", "command"
        yield self.scene.route, "#", "good"

    def _hex_grid(self) -> None:
        spots = list(hexes_in(self.scene.box))
        for at in spots:
            (column, row) = self.cell(at)
            found = self.scene.chart.place_names.sector_map.hex_at(at)
            self.canvas.put((column, row), ".", "quiet")
            self.canvas.write((column, -1), found.digits[:2], "quiet")
            if at[0] == spots[0][0]:
                self.canvas.write((max(0, self.left - _MARGIN), row), found.digits[2:], "quiet")

    def _hazards(self) -> None:
        box = self.scene.box
        flat = [h._replace(at=(*h.at[:2], 0.0)) for h in self.scene.hazards]
        for row in range(self.canvas.rows if flat else 0):
            for column in range(row % 2, WIDTH, 2):
                x = box.left + (column - self.left) / self.across
                at = x, box.top - (row - 1) / self.down, 0.0
                if any(covers(self.scene.chart.geometry, hazard, at) for hazard in flat):
                    self.canvas.put((column, row), "~", "warn")
        for hazard in flat:
            self.canvas.put(self.cell(hazard.at), "~", "warn")

    def _line(self, link: Link, sign: str, tone: Tone) -> None:
        if not (ends := clipped(link.start, link.end, self.scene.box)):
            return
        (left, top), (right, bottom) = map(self.cell, ends)
        across, down = right - left, bottom - top
        slope = "-" if abs(across) > 3 * abs(down) else "\\" if across * down > 0 else "/"
        slope = "|" if 2 * abs(across) < abs(down) else slope
        steps = max(abs(down), round(abs(across) / 2))
        for step in range(1, steps):
            cell = left + round(across * step / steps), top + round(down * step / steps)
            self.canvas.put(cell, sign or slope, tone)

    def _name(self, mark: Mark) -> None:
        name = mark.name
        if len(name) > _LONGEST_NAME:
            name = name[: _LONGEST_NAME - 2] + ".."
        text = f"{name} ({height})" if (height := self.scene.height(mark)) else name
        tone: Tone = "good" if mark.stop is not None else "title" if mark.chief else "plain"
        if name and not self.canvas.label(self.cell(mark.at), text, tone):
            self.unnamed += 1

    def _length(self, link: Link) -> None:
        (left, top), (right, bottom) = sorted((self.cell(link.start), self.cell(link.end)))
        text = link.figure
        middle = round((left + right + 1 - len(text)) / 2), round((top + bottom) / 2)
        long_enough = max(abs(bottom - top), (right - left) / 2) >= 3
        if long_enough and self.canvas.cost(middle, len(text)) < math.inf:
            self.canvas.write(middle, text, "quiet" if link.lane else "good")
            self.canvas.clear_beside(middle, len(text))  # or a lane's dot would be a decimal


def _sign(mark: Mark) -> tuple[str, Tone]:
    if mark.stop is not None:
        return "O", "good"
    if not mark.system:
        return "x", "plain"
    if mark.system.secret:
        return "?", "warn"
    if mark.system.zone:
        return ("%", "bad") if mark.system.zone == "red" else ("!", "warn")
    return "*", "title"
