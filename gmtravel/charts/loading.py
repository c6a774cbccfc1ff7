"""Opening a chart: from memory, from the cache or from its files, whichever is still true."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from gmtravel.charts.chart import Chart
from gmtravel.charts.formats.written import read_written
from gmtravel.charts.merging import merge
from gmtravel.common.documents import load_document, shipped_document
from gmtravel.common.files import SHIPPED
from gmtravel.common.quantities import Unit


def load_chart(
    paths: Sequence[Path],
    unit: Unit | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Chart:
    files = [f for p in paths for f in (sorted(p.glob("*.yaml")) if p.is_dir() else [p])]
    return Chart(merge([], [read_written(load_document(f), f.stem) for f in files], unit))


@cache
def shipped_chart(game: str) -> Chart:
    document = shipped_document(SHIPPED / "rules" / game / "chart.yaml")
    return Chart(merge([], [read_written(document, game)], None))
