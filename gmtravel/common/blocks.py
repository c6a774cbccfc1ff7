"""Lines and tables to show, before anything decides how it looks.

All text is plain: no markup, and no escapes. Each renderer makes it safe for its own medium.
"""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

Tone = Literal["plain", "title", "good", "bad", "warn", "quiet", "command"]
Facts = Mapping[str, Any]

NO_FACTS: Facts = MappingProxyType({})


class Line(NamedTuple):
    """A sentence or a short paragraph. An empty one leaves a gap."""

    text: str = ""
    tone: Tone = "plain"
    secret: bool = False  # so that the referee's page can mark it


class Row(NamedTuple):
    cells: Sequence[str]
    tone: Tone = "plain"


class Grid(NamedTuple):
    """A table. A heading that ends in `>` aligns its column right; empty headings are not shown."""

    headings: Sequence[str]
    rows: Sequence[Row]

    def trimmed(self) -> "Grid":
        """Return the table without the columns that have no heading and no content."""
        columns = enumerate(self.headings)
        used = [i for i, name in columns if name or any(row.cells[i] for row in self.rows)]
        rows = [row._replace(cells=[row.cells[i] for i in used]) for row in self.rows]
        return Grid([self.headings[i] for i in used], rows)


class Picture(NamedTuple):
    """Characters that are laid out already and must not wrap, as runs of one tone."""

    lines: Sequence[Sequence[tuple[str, Tone]]]


Block = Line | Grid | Picture


class Report(NamedTuple):
    """What a game adds to a plot or a status: blocks for people, and keys for `--json`."""

    blocks: Sequence[Block] = ()
    facts: Facts = NO_FACTS


def verdict(good: bool, if_so: str, if_not: str) -> Line:
    return Line(if_so, "good") if good else Line(if_not, "bad")


def pairs(*rows: tuple[str, str]) -> Grid:
    """Make a table with labels on the left and values beside them."""
    return Grid(("", ""), [Row(row) for row in rows])


def bar(share: float, width: int = 24) -> str:
    """Draw a bar for a histogram. Any value above 0 is visible."""
    return "█" * round(share * width) or ("▏" if share > 0 else "")


def tidied(blocks: Iterable[Block]) -> list[Block]:
    """Remove empty tables, gaps at either end, and repeated gaps."""
    kept: list[Block] = []
    for block in blocks:
        if _is_gap(block) and (not kept or _is_gap(kept[-1])):
            continue
        if not isinstance(block, Grid) or block.rows:
            kept.append(block)
    return kept[:-1] if kept and _is_gap(kept[-1]) else kept


def _is_gap(block: Block) -> bool:
    return isinstance(block, Line) and not block.text
