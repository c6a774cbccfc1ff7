"""What a handout holds in any format, and which parts of it stand out or fold away."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from gmtravel.common.blocks import Block, Grid, Line, Row
from gmtravel.results import Log, Passage

_MOST_FOLDED = 200
_MOST_ROLLS = 200
_BY_HAND = {"typed": " (typed in)", "asked": " (rolled at the table)"}


class Document(NamedTuple):
    title: str
    subtitle: str
    passages: Iterable[Passage] = ()
    blocks: Sequence[Block] = ()  # after the passages
    maps: Iterable[str] = ()  # SVG elements, drawn only if the format shows them
    heading: str = ""  # above the passages
    has_chapters: bool = False
    has_several_ships: bool = False

    def when(self, page: Passage) -> str:
        """Give a passage's dates, with its ship if there are several, and say if it is secret."""
        dates = page.date if page.began == page.date else f"{page.began} to {page.date}"
        ship = f", {page.ship}" if self.has_several_ships else ""
        return dates + ship + secret_mark(page)


def secret_mark(page: Passage) -> str:
    return " (secret)" if page._secret else ""


def heading_of(block: Block) -> str:
    """Give a block's text if it is a heading, which is a line with the tone `title`."""
    return block.text if isinstance(block, Line) and block.tone == "title" else ""


def folded(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    """Each passage by itself, but housekeeping in runs."""
    for housekeeping, run in groupby(passages, lambda each: each.housekeeping):
        while some := list(islice(run, _MOST_FOLDED if housekeeping else 1)):
            yield some


def is_scene(block: Block, passage: Passage) -> bool:
    text = block.text.strip() if isinstance(block, Line) else ""
    return bool(text) and any(text in scene.text for scene in passage.scenes)


def calls_table(log: Log) -> Grid:
    several = len({call.ship for call in log.calls}) > 1
    rows = [Row((c.place, c.ship if several else "", c.arrived, c.left or "")) for c in log.calls]
    return Grid(("Place", "Ship" if several else "", "Arrived", "Left"), rows)


def dice(passage: Passage) -> list[str]:
    shown = [
        f"{roll.label}: {roll.value} on {roll.dice}"
        + f", {roll.result.replace('-', ' ')}" * (roll.target is not None)
        + _BY_HAND.get(roll.source, "")
        for index, roll in enumerate(passage._rolls)
        if index < _MOST_ROLLS or roll.source in _BY_HAND
    ]
    more = len(passage._rolls) - len(shown)
    return [*shown, f"And {more:,} more."] if more else shown
