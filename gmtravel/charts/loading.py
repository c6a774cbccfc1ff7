"""Opening a chart: from memory, from the cache or from its files, whichever is still true.

Only large charts are cached. The cache is disposable: any doubt, and it is not used.
A file in it is a checksum, a JSON header, and then the columns as they lie in memory.
"""

import json
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import accumulate, chain, islice, pairwise
from pathlib import Path
from typing import Any, TypeVar, overload

from gmtravel.charts.chart import Chart
from gmtravel.charts.chart_files import ChartFiles, Progress, Seen
from gmtravel.charts.columns import Draft
from gmtravel.charts.contents import Contents, Details, Hazard, Index, Lane, Source, Systems
from gmtravel.charts.places import World
from gmtravel.charts.secrets import without_secrets
from gmtravel.charts.sectors import Sector
from gmtravel.common.errors import BadInput
from gmtravel.common.files import SHIPPED, cache_folder, write_whole
from gmtravel.common.quantities import Unit
from gmtravel.common.yaml_files import shipped_document

T = TypeVar("T")
_WORTH_CACHING = 16_000  # bytes; anything smaller is read sooner than the cache is found
_MOST_OPEN = 4
_MOST_CACHED = 30
_BATCH = 256  # entries of a column that are decoded together
_WORD = 8
_open: dict[str, tuple[Chart, ChartFiles]] = {}


def load_chart(
    paths: Sequence[Path], unit: Unit | None = None, progress: Progress | None = None
) -> Chart:
    """Load files and folders as one chart. `unit` is for a file that does not give its own."""
    key = ascii([unit, *(str(path.absolute()) for path in paths)])
    opened = _open.pop(key, None)
    if not opened or not opened[1].unchanged():
        opened = _load(key, paths, unit, progress)
    _open[key] = opened
    if len(_open) > _MOST_OPEN:
        del _open[next(iter(_open))]
    return opened[0]


@cache
def shipped_chart(game: str) -> Chart:
    from gmtravel.charts.formats.yaml_chart import Overlay, YamlChart

    document = shipped_document(SHIPPED / "rules" / game / "chart.yaml")
    return Chart(Overlay(Draft(), [YamlChart(document, game)], None).merged())


def _load(
    key: str, paths: Sequence[Path], unit: Unit | None, progress: Progress | None
) -> tuple[Chart, ChartFiles]:
    """Give the chart from the cache if its files are unchanged. Otherwise read it, and keep it."""
    is_large = _is_large(paths)
    cached = _fetch(key) if is_large else None
    if cached and (files := ChartFiles(seen=cached[1])).unchanged():
        contents = cached[0]
    else:
        from gmtravel.charts.formats.discovery import ChartReader

        files = ChartFiles(progress)
        contents = ChartReader(files, unit).contents(paths)
    if is_large and files.has_news:
        _store(key, contents, files.seen)
    return Chart(contents, partial(_censored, key, files) if is_large else None), files


def _is_large(paths: Sequence[Path]) -> bool:
    size = 0
    with suppress(OSError, ValueError):  # the reader will say what is wrong
        for path in paths:
            for file in path.iterdir() if path.is_dir() else [path]:
                size += _WORTH_CACHING if file.is_dir() else file.stat().st_size
                if size >= _WORTH_CACHING:
                    return True
    return False


def _censored(key: str, files: ChartFiles, contents: Contents, revealed: str) -> Contents:
    """Load the players' chart from its own cache, which lasts until a source file changes."""
    key = f"known {revealed} {key}"
    sources = [seen._replace(stamp="") for seen in files.seen]
    if (cached := _fetch(key)) and cached[1] == sources:
        return cached[0]
    known = without_secrets(contents)
    _store(key, known, sources)
    return known


def _store(key: str, contents: Contents, seen: Sequence[Seen]) -> None:
    """Write the chart to the cache. A failure is ignored, because it only costs time."""
    arrays: list[Any] = [*contents.systems, *contents.lookup]
    columns: list[Sequence[Any]] = [*contents.details, contents.lanes]
    parts = [[bytes(array)] for array in arrays] + [list(_batches(column)) for column in columns]
    bulky = ("systems", "details", "lookup", "lanes")
    header = {name: value for name, value in contents._asdict().items() if name not in bulky}
    header |= {"key": key, "program": _program(), "seen": seen, "lanes": len(contents.lanes)}
    header["sizes"] = [list(map(len, part)) for part in parts]
    head = json.dumps(header).encode()
    head += b" " * (-len(head) % _WORD)  # so that the doubles which follow are aligned
    body = b"".join([_word(len(head)), head, *(piece for part in parts for piece in part)])
    with suppress(OSError, BadInput):
        path = _path(key)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, _word(zlib.crc32(body)) + body)
        kept = sorted(path.parent.glob("*.chart"), key=lambda file: -file.stat().st_mtime)
        for old in kept[_MOST_CACHED:]:
            old.unlink()


def _fetch(key: str) -> tuple[Contents, list[Seen]] | None:
    """Read a chart and its sources from the cache, without checking if they have changed."""
    try:
        data = memoryview(_path(key).read_bytes())
        if data[:_WORD] != _word(zlib.crc32(data[_WORD:])):
            return None
        end = 2 * _WORD + int.from_bytes(data[_WORD : 2 * _WORD], "little")
        header = json.loads(bytes(data[2 * _WORD : end]))
        if (header["key"], header["program"]) != (key, _program()):
            return None
        return _contents(header, data[end:]), [Seen(*seen) for seen in header["seen"]]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _contents(header: dict[str, Any], data: memoryview) -> Contents:
    ends = accumulate(chain.from_iterable(header["sizes"]), initial=0)
    pieces = (data[start:end] for start, end in pairwise(ends))
    parts = [list(islice(pieces, len(sizes))) for sizes in header["sizes"]]
    (x,), (y,), (z,), (flags,), (stars,), (folded,), (repeated,), (by_x,), *texts, lanes = parts
    details: list[Any] = [
        _Batched(len(flags), batches, _worlds if name == "worlds" else str)
        for name, batches in zip(Details._fields, texts, strict=True)
    ]
    return Contents(
        header["unit"],
        header["geometry"],
        Systems(x.cast("d"), y.cast("d"), z.cast("d"), bytes(flags), bytes(stars)),
        Details(*details),
        Index(bytes(folded), bytes(repeated), by_x.cast("i")),
        [Source(*source) for source in header["sources"]],
        [Sector(*sector) for sector in header["sectors"]],
        _Batched(header["lanes"], lanes, _lane),
        [Hazard(*_frozen(hazard)) for hazard in header["hazards"]],
        header["problems"],
        header["has_secrets"],
    )


class _Batched(Sequence[T]):
    """A column that is decoded a batch at a time, when first asked for."""

    def __init__(self, length: int, batches: list[memoryview], make: Callable[[Any], T]) -> None:
        self._length, self._batches, self._make = length, batches, make
        self._batch = cache(self._decode)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if isinstance(index, slice):
            return list(self)[index]
        batch, within = divmod(range(self._length)[index], _BATCH)
        return self._batch(batch)[within]

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(map(self._batch, range(len(self._batches))))

    def _decode(self, batch: int) -> list[T]:
        blanks = [""] * min(_BATCH, self._length - batch * _BATCH)
        values = json.loads(bytes(self._batches[batch]) or b"[]") or blanks
        return list(map(self._make, values))


def _batches(column: Sequence[Any]) -> Iterator[bytes]:
    values = list(column)
    for start in range(0, len(values), _BATCH):
        batch = values[start : start + _BATCH]
        yield json.dumps(batch, separators=(",", ":")).encode() if any(batch) else b""


def _worlds(worlds: Any) -> Sequence[World]:
    return tuple(World(*_frozen(world)) for world in worlds)


def _lane(lane: Any) -> Lane:
    start, end, length, kind, one_way, perils, secret, hidden, itself = lane
    met = (_frozen(perils), _frozen(hidden)) if perils else ((), ())
    return Lane(start, end, length, kind, one_way, met[0], secret, met[1], itself)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _word(number: int) -> bytes:
    return number.to_bytes(_WORD, "little")


def _path(key: str) -> Path:
    return cache_folder() / "charts" / f"{zlib.crc32(key.encode()):08x}.chart"


def _program() -> str:
    """Identify the code that reads charts, so that a change to it empties the cache."""
    here = Path(__file__).parent
    folders = (here, here / "formats", here.parent / "common")
    files = sorted(str(file.stat()[6::2]) for folder in folders for file in folder.glob("*.py"))
    return f"{sys.byteorder} {zlib.crc32(''.join(files).encode())}"
