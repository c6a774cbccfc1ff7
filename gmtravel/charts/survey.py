"""What a reader makes of a catalogue or a sector file."""

from collections.abc import Sequence
from typing import NamedTuple

from gmtravel.charts.drafts import Columns
from gmtravel.charts.places import Position
from gmtravel.charts.sectors import Sector
from gmtravel.common.quantities import Unit


class Survey(NamedTuple):
    file: str
    title: str
    unit: Unit
    columns: Columns
    problems: Sequence[str] = ()
    sector: Sector | None = None
    routes: Sequence[tuple[Position, Position]] = ()  # either end may be in another sector
    collection: str = ""
