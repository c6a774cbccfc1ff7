"""Opening a chart: from memory, from the cache or from its files, whichever is still true."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from gmtravel.charts.chart import Chart
from gmtravel.charts.contents import Contents
from gmtravel.common.files import SHIPPED
from gmtravel.common.quantities import Unit

if TYPE_CHECKING:
    from gmtravel.charts.file_watch import FileWatch, Progress

_WORTH_CACHING = 16_000  # bytes; anything smaller is read sooner than the cache is found
_MOST_OPEN = 4

_open: dict[str, tuple[Chart, "FileWatch"]] = {}


def load_chart(
    paths: Sequence[Path], unit: Unit | None = None, progress: "Progress | None" = None
) -> Chart:
    """Load files and folders as one chart. `unit` is for a file that does not give its own."""
    key = ascii([unit, *(str(path.absolute()) for path in paths)])
    opened = _open.pop(key, None)
    if not opened or not opened[1].unchanged():
        read = partial(_read, paths, unit, progress)
        if _is_large(paths):
            from gmtravel.charts.cache import cached_chart

            opened = cached_chart(key, read)
        else:
            contents, watch = read()
            opened = Chart(contents), watch
    _open[key] = opened
    if len(_open) > _MOST_OPEN:
        del _open[next(iter(_open))]
    return opened[0]


@cache
def shipped_chart(game: str) -> Chart:
    from gmtravel.charts.formats.yaml_chart import read_yaml_chart
    from gmtravel.charts.merging import merge
    from gmtravel.common.yaml_files import shipped_document

    document = shipped_document(SHIPPED / "rules" / game / "chart.yaml")
    return Chart(merge([], [read_yaml_chart(document, game)], None))


def _read(
    paths: Sequence[Path], unit: Unit | None, progress: "Progress | None"
) -> tuple[Contents, "FileWatch"]:
    from gmtravel.charts.file_watch import ChartFiles
    from gmtravel.charts.formats.discovery import ChartReader

    files = ChartFiles(progress)
    return ChartReader(files, unit).contents(paths), files.watch


def _is_large(paths: Sequence[Path]) -> bool:
    size = 0
    with suppress(OSError, ValueError):  # the reader will say what is wrong
        for path in paths:
            for file in path.iterdir() if path.is_dir() else [path]:
                size += _WORTH_CACHING if file.is_dir() else file.stat().st_size
                if size >= _WORTH_CACHING:
                    return True
    return False
