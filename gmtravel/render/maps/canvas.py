"""A grid of characters, and where on it a label can go."""

import math
import unicodedata
from collections.abc import Sequence

from gmtravel.common.blocks import Tone

_BLANK: tuple[str, Tone] = (" ", "plain")

Cell = tuple[int, int]


class Canvas:
    def __init__(self, width: int, rows: int, faint: str) -> None:
        """A label may cover the `faint` signs at no cost."""
        self.width, self.rows, self.faint = width, rows, faint
        self.cells: dict[Cell, tuple[str, Tone]] = {}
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
        places += [
            (column - back, row + down) for back in (size // 2, 0, size - 1) for down in (1, -1)
        ]
        costs = [
            (self.cost(place, size, cell) + off_line * (place[1] != row), at)
            for at, place in enumerate(places)
        ]
        least, best = min(costs)
        if least < math.inf:
            self.write(places[best], letters, tone)
            self.clear_beside(places[best], size)
        return least < math.inf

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

    def runs(self) -> list[list[tuple[str, Tone]]]:
        lines = []
        used = [row for _, row in self.cells] or [0]
        for row in range(min(used), max(used) + 1):
            runs: list[tuple[str, Tone]] = []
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


def wrapped(entries: Sequence[str], gap: str, width: int) -> list[str]:
    lines: list[str] = []
    for entry in entries:
        if lines and len(_letters(lines[-1] + gap + entry)) <= width:
            lines[-1] += gap + entry
        else:
            lines.append("".join(_letters(entry)[:width]))
    return lines
