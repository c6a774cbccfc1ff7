"""The files that a chart is read from, noted so that a change is seen without reading them."""

import os
import stat
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from gmtravel.common.errors import BadInput
from gmtravel.common.files import attempt, decode, read_bytes

# Clocks on disks are coarse: a file this new could change again and keep the same times.
_SETTLES_NS = 2_500_000_000

Progress = Callable[[int, int], None]  # it is told how many files are done, and of how many


class Seen(NamedTuple):
    path: str
    digest: str  # of a file's bytes, or of a folder's names
    stamp: str = ""  # while a file keeps this, it need not be read
    listing: str | None = None  # for a folder, the ending of the names that matter


class ChartFiles:
    """What the readers of one chart share: the files that they have read, and the problems."""

    def __init__(self, progress: Progress | None = None, seen: list[Seen] | None = None) -> None:
        self.progress = progress or (lambda done, total: None)
        self.seen = seen or []
        self.has_news = not seen  # there is more in `seen` than the cache has
        self.problems: list[str] = []
        self.taken: set[Path] = set()

    def take(self, path: Path) -> bool:
        """Whether this file is yet to be read: a folder and a file in it may both be given."""
        fresh = path.absolute() not in self.taken
        self.taken.add(path.absolute())
        return fresh

    def text(self, path: Path) -> str:
        whole = str(path.absolute())
        stamp = _stamp(whole)  # before reading, so that an edit meanwhile spoils it
        self.seen.append(Seen(whole, "unreadable", stamp))
        data = read_bytes(path)
        self.seen[-1] = Seen(whole, _digest(data) if path.is_file() else "a pipe", stamp)
        return decode(data, path)

    def names_in(self, folder: Path, ending: str = "") -> list[str]:
        with attempt("read", folder):
            names = _names(str(folder), ending)
        self.seen.append(Seen(str(folder.absolute()), _digest(ascii(names).encode()), "", ending))
        return names

    @contextmanager
    def reporting(self, fatal: bool = False) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            if fatal:
                raise
            self.problems += error.reasons

    def unchanged(self) -> bool:
        try:
            return all(self._unchanged(index, seen) for index, seen in enumerate(self.seen))
        except (OSError, BadInput):
            return False

    def _unchanged(self, index: int, seen: Seen) -> bool:
        if seen.listing is not None:
            return _digest(ascii(_names(seen.path, seen.listing)).encode()) == seen.digest
        stamp = _stamp(seen.path)
        if stamp and stamp == seen.stamp:
            return True
        path = Path(seen.path)
        if not path.is_file() or _digest(read_bytes(path)) != seen.digest:
            return False
        self.seen[index] = seen._replace(stamp=stamp)
        self.has_news |= bool(stamp)
        return True


def _names(folder: str, ending: str) -> list[str]:
    names = os.listdir(folder)  # noqa: PTH208 - making a Path of each takes ten times as long
    return sorted(name for name in names if name[0] not in ".~" and name.lower().endswith(ending))


def _stamp(path: str) -> str:
    if os.name == "nt":  # which has no time that every change moves: a copy keeps all of them
        return ""
    try:
        status = os.stat(path)  # noqa: PTH116 - as above
    except (OSError, ValueError):
        return ""
    changed = max(status.st_mtime_ns, status.st_ctime_ns)
    if not stat.S_ISREG(status.st_mode) or abs(time.time_ns() - changed) < _SETTLES_NS:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def _digest(data: bytes) -> str:
    return f"{len(data)} {zlib.crc32(data)}"
