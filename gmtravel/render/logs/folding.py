"""What stands out in a log, and what folds away."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from gmtravel.common.blocks import Block, Grid, Line, Row
from gmtravel.results import Log, Passage

_MOST_FOLDED = 200
_MOST_ROLLS = 200
_BY_HAND = {"typed": " (typed in)", "asked": " (rolled at the table)"}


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
    rows = [Row((c.place, c.ship * several, c.arrived, c.left or "")) for c in log.calls]
    return Grid(("Place", "Ship" * several, "Arrived", "Left"), rows)


def dice(passage: Passage) -> list[str]:
    shown = [
        f"{roll.label}: {roll.value} on {roll.dice}"
        + f", {roll.result.replace('-', ' ')}" * (roll.target is not None)
        + _BY_HAND.get(roll.source, "")
        for index, roll in enumerate(passage._rolls)
        if index < _MOST_ROLLS or roll.source in _BY_HAND
    ]
    more = len(passage._rolls) - len(shown)
    return shown + [f"And {more:,} more."] * bool(more)
