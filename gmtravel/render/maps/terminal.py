"""A map in plain ASCII, of a given size, that reads without colour."""

import math
import unicodedata
from collections.abc import Iterator, Sequence

from gmtravel.charts.chart import Chart
from gmtravel.charts.geometry import COLUMN_WIDTH, hex_centre
from gmtravel.charts.places import Position
from gmtravel.common.blocks import Picture, Tone
from gmtravel.common.wording import listed
from gmtravel.render.maps.framing import Capacity
from gmtravel.render.maps.scene import Link, Mark, Scene, Vessel, hazard_name, ship_label
from gmtravel.render.maps.view import WHOLE_CHART, View

Cell = tuple[int, int]  # a column and a row
Run = tuple[str, Tone]

_BLANK: Run = (" ", "plain")
_MARGIN = 5  # columns at each side, for names and for the numbers of hex rows
_LONGEST_NAME = 22
_CELLS_TO_A_NAME = 20
_KEY = {
    "*": "system",
    "!": "amber",
    "%": "red",
    "?": "secret",
    "O": "stop",
    "@": "ship",
    "&": "other ship",
    "X": "astray",
    "#": "route",
    ":": "trail",
    "~": "hazard",
    "x": "empty",
}


def terminal_map(
    chart: Chart, view: View = WHOLE_CHART, width: int = 80, height: int = 24
) -> Picture:
    """Title, map and key within so many columns and lines; as a rule, with a line to spare."""
    width, height = min(max(width, 20), 240), min(max(height, 8), 120)
    share = width * height / (80 * 24)
    hex_radius = max(1, min((height - 6) // 4, (width - 2 * _MARGIN) // 16))
    whole = round(40 * share)
    capacity = Capacity(whole, whole, max(3, round(13 * share)), hex_radius, most=3000)
    for each in _ever_closer(chart, view, capacity):
        scene = Scene(chart, view, each)
        title = _wrapped([f"{scene.title} -", *scene.caption.split()], " ", width - 1)[:2]
        drawing = _fitted(scene, width - 1, height - len(title) - 1)
        if chart.geometry == "hex" and not drawing.hex_grid:
            taller = _fitted(scene, width - 1, height - len(title))
            drawing = taller if taller.hex_grid else drawing
        if drawing.hex_grid and (each.close_up or not drawing.cramped):
            break
    body = drawing.canvas.runs()
    spare = height - 1 - len(title) - len(body) - len(drawing.key)
    head: list[list[Run]] = [[(line, "title")] for line in title]
    foot: list[list[Run]] = [[(line, "quiet")] for line in drawing.key]
    if spare > 1:
        head.append([])
    if spare > 0:
        body.append([])
    return Picture(head + body + foot)


def _ever_closer(chart: Chart, view: View, capacity: Capacity) -> Iterator[Capacity]:
    """Offer the usual view, then closer views of a travelling ship, for when hexes do not fit."""
    yield capacity
    travelling = view.route or (view.ship_place and not view.ship_place.key)
    if chart.geometry == "hex" and view.follows_ship and travelling and not view.radius:
        for rows in range(capacity.hex_radius + 1, 0, -1):
            yield capacity._replace(hex_radius=rows, close_up=True)


def _fitted(scene: Scene, width: int, height: int) -> "_Drawing":
    """Fit the map and its key to the screen. The key's length is known only after drawing."""
    for lines in range(1, height // 3 + 1):
        drawing = _Drawing(scene, width, height - lines)
        if len(drawing.key) <= lines:
            break
    del drawing.key[lines:]
    return drawing


class _Drawing:
    def __init__(self, scene: Scene, width: int, height: int) -> None:
        self.scene, box = scene, scene.box
        on_hexes = scene.chart.geometry == "hex"
        across = (width - 2 * _MARGIN) / (box.width or 1e-9)
        # Over a grid of hexes, one line numbers its columns.
        self.hex_grid = on_hexes and round(2 * box.height) + 2 <= height
        self.hex_grid &= across * COLUMN_WIDTH >= 3
        if self.hex_grid:  # whole characters to a hex, so that the columns stand straight
            self.down = 2.0
            self.across = min(8, int(across * COLUMN_WIDTH + 1e-6)) / COLUMN_WIDTH
            height -= 1
        else:
            down = (height - 1) / (box.height or 1e-9)
            # A character is twice as tall as it is wide, but names need the width.
            self.down = min(down, across / 2) if box.span else 1
            self.across = min(across, 3 * self.down)
        # From far off, only the places that matter are marked, and no lanes.
        self.distant = not self.hex_grid and len(scene.marks) > width * height / _CELLS_TO_A_NAME
        # Between narrow columns a name would seem to belong to any of several worlds.
        self.cramped = self.hex_grid and self.across * COLUMN_WIDTH < 5
        self.lanes = () if self.distant or self.cramped else scene.lanes
        self.left = (width - round(box.width * self.across)) // 2
        rows = round(box.height * self.down) + 1
        self.top = int(height >= rows + 2)  # a line above and below, for names
        self.canvas = _Canvas(width, min(height, rows + 2), " ~." if self.hex_grid else " ~")
        self.unnamed = 0
        self.unlabelled: list[str] = []  # ships
        self._draw()
        self.key = list(self._key())

    def cell(self, at: Position) -> Cell:
        box = self.scene.box
        column = math.floor((at[0] - box.left) * self.across + 0.499)
        return self.left + column, self.top + math.floor((box.top - at[1]) * self.down + 0.499)

    def _draw(self) -> None:
        scene = self.scene
        if self.hex_grid:
            self._hex_grid()
        for mark in scene.marks if self.distant else ():
            self.canvas.put(self.cell(mark.at), ".", "quiet")
        self._hazards()
        self._lines(self.lanes, "" if self.hex_grid else ".", "quiet")
        self._lines(scene.trail, ":", "command")
        self._lines(scene.route, "#", "good")
        marks = [mark for mark in scene.marks if mark.chief or not self.distant]
        for mark in reversed(marks):
            self.canvas.put(self.cell(mark.at), *_sign(mark), firm=True)
        together: dict[Cell, list[Vessel]] = {}
        for ship in scene.ships:
            together.setdefault(self.cell(ship.at), []).append(ship)
        for cell, ships in together.items():
            self.canvas.put(cell, "@" if ships[0].own else "&", "command", firm=True)
        for mark in marks:
            if mark.chief:
                self._name(mark)
        for cell, ships in together.items():
            self._ships(cell, [ship for ship in ships if not ship.own])
        for mark in marks:
            if not mark.chief:
                self._name(mark)
        for hazard in scene.hazards:
            self.canvas.label(self.cell(hazard.at), hazard_name(hazard), "warn")
        for link in () if self.hex_grid else (*scene.route, *self.lanes):
            self._length(link)

    def _key(self) -> Iterator[str]:
        scene, unit = self.scene, self.scene.chart.unit
        own = (ship.name[:_LONGEST_NAME] for ship in scene.ships if ship.own and ship.name)
        meanings = _KEY | {"@": next(own, "ship")}
        used = set(self.canvas.signs.values())
        entries = [f"{sign} {meanings[sign]}" for sign in _KEY if sign in used]
        if self.distant:
            entries.append(". other system")
        if self.lanes:
            entries.append("- lane" if self.hex_grid else f". lane, in {unit}")
        if self.hex_grid:
            entries.append(f". hex, 1 {unit}")
        elif scene.chart.geometry != "lanes" and scene.box.span:
            entries.append(f"|--------| {_roughly(9 / self.across)} {unit}")
            if self.across > 2.2 * self.down:
                entries.append(f"a line is {_roughly(1 / self.down)} {unit}")
        yield from _wrapped(entries, "  ", self.canvas.width)
        notes = [f"{name}." for name in self.unlabelled] + list(scene.notes)
        if scene.level:
            notes.append(f"Seen from above, with heights over {scene.level.name} in {unit}.")
        if self.unnamed:
            notes.append(f"No room to name {self.unnamed:,}: try --radius, or --out map.svg.")
        yield from _wrapped(" ".join(notes).split(), " ", self.canvas.width)

    def _ships(self, cell: Cell, ships: Sequence[Vessel]) -> None:
        names = listed((ship_label(s.name[:_LONGEST_NAME], s.sighted) for s in ships), most=2)
        goals = {ship.bound_for for ship in ships}
        goal = goals.pop() if len(goals) == 1 else ""
        labels = [f"[{names} > {goal}]", f"[{names}]"] if goal else [f"[{names}]"]
        if ships and not any(self.canvas.label(cell, label, "command") for label in labels):
            at = ships[0].at
            near = min(self.scene.marks, key=lambda mark: math.dist(mark.at, at), default=None)
            self.unlabelled.append(f"{names}: by {near.name}" if near and near.name else names)

    def _hex_grid(self) -> None:
        sector_map = self.scene.chart.place_names.sector_map
        for at in (hex_centre(*spot) for spot in self.scene.hexes):
            (column, row), found = self.cell(at), sector_map.hex_at(at)
            self.canvas.put((column, row), ".", "quiet")
            self.canvas.write((column, -1), found.digits[:2], "quiet")
            if found.column % 2:  # even columns sit lower
                self.canvas.write((max(0, self.left - _MARGIN), row), found.digits[2:], "quiet")

    def _hazards(self) -> None:
        box = self.scene.box
        flat = [h._replace(at=(*h.at[:2], 0.0)) for h in self.scene.hazards]
        for row in range(self.canvas.rows if flat else 0):
            for column in range(row % 2, self.canvas.width, 2):
                x = box.left + (column - self.left) / self.across
                at = x, box.top - (row - self.top) / self.down, 0.0
                if any(hazard.covers(self.scene.chart.geometry, at) for hazard in flat):
                    self.canvas.put((column, row), "~", "warn")
        for hazard in flat:
            self.canvas.put(self.cell(hazard.at), "~", "warn")

    def _lines(self, links: Sequence[Link], sign: str, tone: Tone) -> None:
        for ends in filter(None, (self.scene.visible(link, self.scene.box) for link in links)):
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
        tone: Tone = "good" if mark.stop else "title" if mark.chief else "plain"
        has_room = mark.chief or not self.cramped
        off_line = 4 if self.hex_grid else 1
        if name and not (has_room and self.canvas.label(self.cell(mark.at), text, tone, off_line)):
            self.unnamed += 1

    def _length(self, link: Link) -> None:
        (left, top), (right, bottom) = sorted((self.cell(link.start), self.cell(link.end)))
        text = link.figure
        middle = round((left + right + 1 - len(text)) / 2), round((top + bottom) / 2)
        long_enough = max(abs(bottom - top), (right - left) / 2) >= 3
        if long_enough and self.canvas.cost(middle, len(text)) < math.inf:
            self.canvas.write(middle, text, "quiet" if link.lane else "good")
            self.canvas.clear_beside(middle, len(text))  # or a lane's dot would be a decimal


def _roughly(length: float) -> str:
    return f"{float(f'{length:.2g}'):g}"


def _sign(mark: Mark) -> Run:
    if mark.stop:
        return "O", "good"
    if mark.mishap:
        return "X", "bad"
    if not mark.system:
        return "x", "plain"
    if mark.system.secret:
        return "?", "warn"
    if mark.system.zone:
        return ("%", "bad") if mark.system.zone == "red" else ("!", "warn")
    return "*", "title"


class _Canvas:
    """A grid of characters, and where on it a label can go."""

    def __init__(self, width: int, rows: int, faint: str) -> None:
        """A label may cover the `faint` signs at no cost."""
        self.width, self.rows, self.faint = width, rows, faint
        self.cells: dict[Cell, Run] = {}
        self.taken: set[Cell] = set()  # what a label may not cover
        self.signs: dict[Cell, str] = {}  # the uppermost in each cell, lettering aside

    def put(self, cell: Cell, sign: str, tone: Tone, *, firm: bool = False) -> None:
        if 0 <= cell[0] < self.width and 0 <= cell[1] < self.rows:
            self.cells[cell] = sign, tone
            self.signs[cell] = sign
            if firm:
                self.taken.add(cell)

    def write(self, cell: Cell, letters: Sequence[str], tone: Tone) -> None:
        for step, letter in enumerate(letters):
            self.cells[cell[0] + step, cell[1]] = letter, tone
            self.taken.add((cell[0] + step, cell[1]))

    def label(self, cell: Cell, text: str, tone: Tone, off_line: float = 0) -> bool:
        """`off_line` is the cost of going above or below, in signs covered."""
        letters, (column, row) = _letters(text), cell
        size = len(letters)
        places = [(column + 2, row), (column - size - 1, row)]
        for back in (size // 2, 0, size - 1):
            places += (column - back, row + 1), (column - back, row - 1)
        costs = {at: self.cost(at, size, cell) + (0 if at[1] == row else off_line) for at in places}
        best = min(costs, key=costs.__getitem__)
        if costs[best] == math.inf:
            return False
        self.write(best, letters, tone)
        self.clear_beside(best, size)
        return True

    def clear_beside(self, cell: Cell, size: int) -> None:
        for column in (cell[0] - 1, cell[0] + size):
            self.cells.pop((column, cell[1]), None)

    def cost(self, place: Cell, size: int, owner: Cell | None = None) -> float:
        column, row = place
        span = [(column + step, row) for step in range(-1, size + 1)]
        if not (0 <= column <= self.width - size and 0 <= row < self.rows):
            return math.inf
        if any(cell in self.taken for cell in span):
            return math.inf
        # A name right beside another system would look like that system's name.
        beside = {(column - 2, row), (column + size + 1, row)} - {owner}
        misleading = sum(self.cells.get(cell, _BLANK)[0] in "*O@&!%" for cell in beside)
        covered = (self.cells.get(cell, _BLANK)[0] for cell in span)
        return 3 * misleading + sum(4 if s == "#" else s not in self.faint for s in covered)

    def runs(self) -> list[list[Run]]:
        lines = []
        used = [row for _, row in self.cells] or [0]
        for row in range(min(used), max(used) + 1):
            runs: list[Run] = []
            width = max((column + 1 for column, at in self.cells if at == row), default=0)
            for column in range(width):
                text, tone = self.cells.get((column, row), _BLANK)
                if runs and (runs[-1][1] == tone or text == " "):
                    runs[-1] = runs[-1][0] + text, runs[-1][1]
                else:
                    runs.append((text, tone))
            lines.append(runs)
        return lines


def _letters(text: str) -> list[str]:
    """An entry for each column that the text fills: a wide letter is followed by an empty one."""
    letters: list[str] = []
    for letter in text:
        if unicodedata.category(letter) in ("Mn", "Me") and letters:
            letters[-1] += letter
        elif letter.isprintable():
            letters += [letter, ""] if unicodedata.east_asian_width(letter) in "WF" else [letter]
    return letters


def _wrapped(entries: Sequence[str], gap: str, width: int) -> list[str]:
    lines: list[str] = []
    for entry in entries:
        if lines and len(_letters(lines[-1] + gap + entry)) <= width:
            lines[-1] += gap + entry
        else:
            lines.append("".join(_letters(entry)[:width]))
    return lines
