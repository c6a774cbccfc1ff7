"""What a reader makes of a catalogue or a sector file."""

from collections.abc import Sequence
from typing import NamedTuple

from gmtravel.charts.drafts import Columns
from gmtravel.charts.places import Position
from gmtravel.charts.sectors import Sector
from gmtravel.common.quantities import Unit

_MOST_PROBLEMS = 2000


class Survey(NamedTuple):
    file: str
    title: str
    unit: Unit
    columns: Columns
    problems: Sequence[str] = ()
    sector: Sector | None = None
    routes: Sequence[tuple[Position, Position]] = ()  # either end may be in another sector
    collection: str = ""


def capped(problems: Sequence[str], file: str) -> Sequence[str]:
    """A file that is wrong from end to end need not be told so a million times."""
    if len(problems) <= _MOST_PROBLEMS:
        return problems
    rest = f"{file}: {len(problems) - _MOST_PROBLEMS:,} more lines are left out."
    return [*problems[:_MOST_PROBLEMS], rest]
