"""What a command has to say, before anything decides how it looks.

All text is plain: no markup, and no escapes. Each renderer makes it safe for its own medium.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

Tone = Literal["plain", "title", "good", "bad", "warn", "quiet", "command"]
# `players` is what they are told in place of something that is for the `referee` alone.
Audience = Literal["all", "referee", "players"]
Facts = Mapping[str, Any]

NO_FACTS: Facts = MappingProxyType({})


class Line(NamedTuple):
    """A sentence or a short paragraph. An empty one leaves a gap."""

    text: str = ""
    tone: Tone = "plain"
    audience: Audience = "all"


class Row(NamedTuple):
    cells: Sequence[str]
    tone: Tone = "plain"
    audience: Audience = "all"


class Grid(NamedTuple):
    """A table. A heading that ends in `>` aligns its column right; empty headings are not shown."""

    headings: Sequence[str]
    rows: Sequence[Row]

    def trimmed(self) -> "Grid":
        """Without the columns that have neither a heading nor anything under it."""
        columns = enumerate(self.headings)
        used = [i for i, name in columns if name or any(row.cells[i] for row in self.rows)]
        rows = [row._replace(cells=[row.cells[i] for i in used]) for row in self.rows]
        return Grid([self.headings[i] for i in used], rows)


class Picture(NamedTuple):
    """Characters that are laid out already and must not wrap, as runs of one tone."""

    lines: Sequence[Sequence[tuple[str, Tone]]]
    audience: Audience = "all"


Block = Line | Grid | Picture


class Report(NamedTuple):
    """Blocks for people, and facts for `--json`. For the referee, `secrets` lie over the facts."""

    blocks: Sequence[Block] = ()
    facts: Facts = NO_FACTS
    secrets: Facts = NO_FACTS

    def then(self, other: "Report") -> "Report":
        """This report followed by another, whose facts win."""
        kept = {key: value for key, value in self.secrets.items() if key not in other.facts}
        return Report(
            (*self.blocks, *other.blocks), {**self.facts, **other.facts}, {**kept, **other.secrets}
        )

    def seen_by(self, players: bool) -> "Report":
        facts = self.facts if players else {**self.facts, **self.secrets}
        return Report(seen_by(self.blocks, players), facts)


def hidden_from(players: bool) -> Audience:
    return "referee" if players else "players"


def seen_by(blocks: Iterable[Block], players: bool) -> list[Block]:
    """The blocks meant for the players, or for the referee. A table with no rows left goes."""
    hidden = hidden_from(players)
    shown: list[Block] = []
    for block in blocks:
        if isinstance(block, Grid):
            if rows := [row for row in block.rows if row.audience != hidden]:
                shown.append(block._replace(rows=rows))
        elif block.audience != hidden:
            shown.append(block)
    return shown


def for_both(tell: Callable[[bool], Sequence[Block]]) -> list[Block]:
    """Tell something twice: from all that the referee knows, then from what the players do."""
    referee, players = (seen_by(tell(players), players) for players in (False, True))
    return referee if referee == players else [*only("referee", referee), *only("players", players)]


def only(audience: Audience, blocks: Iterable[Block]) -> list[Block]:
    return [
        block._replace(rows=[row._replace(audience=audience) for row in block.rows])
        if isinstance(block, Grid)
        else block._replace(audience=audience)
        for block in blocks
    ]


def pairs(*rows: tuple[str, str]) -> Grid:
    """Labels down the left, and values beside them."""
    return Grid(("", ""), [Row(row) for row in rows])


def bar(share: float, width: int = 24) -> str:
    """A bar for a histogram. Anything above nothing shows."""
    return "█" * round(share * width) or ("▏" if share > 0 else "")


def tidied(blocks: Iterable[Block]) -> list[Block]:
    """With no empty table, no gap at either end, and no two gaps in a row."""
    kept: list[Block] = []
    for block in blocks:
        if _is_gap(block) and (not kept or _is_gap(kept[-1])):
            continue
        if not isinstance(block, Grid) or block.rows:
            kept.append(block)
    return kept[:-1] if kept and _is_gap(kept[-1]) else kept


def _is_gap(block: Block) -> bool:
    return isinstance(block, Line) and not block.text
