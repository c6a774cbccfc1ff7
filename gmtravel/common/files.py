"""Reading a user's file as text, and writing one so that a crash cannot leave half of it."""

import math
import os
import re
import sys
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from gmtravel.common import limits
from gmtravel.common.errors import BadInput

T = TypeVar("T")
_TRIES, _PAUSE_SECONDS = 50, 0.02
# As git, patch, Dropbox, Nextcloud and Syncthing name them.
_CONFLICT = (
    r"\.(orig|rej)$|_(BACKUP|BASE|LOCAL|REMOTE)_\d"
    r"|(?i:conflicted copy|\((case )?conflict\b|[._](sync-)?conflict-\d)"
)
_PACKAGE = Path(__file__).parent.parent
# A wheel carries rules/, campaigns/ and docs/ inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent


@contextmanager
def attempt(verb: str, path: Path) -> Iterator[None]:
    """Report what the operating system refuses, such as `Cannot write log.md: Disk full`."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"Cannot {verb} {path}: {error.strerror or error}.") from None


def expanded(path: str | Path) -> Path:
    """Expand a leading `~`. Unlike `Path.expanduser`, this accepts an unknown user."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def is_stray_copy(name: str, beside: Collection[str]) -> bool:
    """Whether a merge, a sync service or a file manager made this file from another."""
    original = re.sub(r"(?i)( -)? copy( \(?\d+\)?)?(?=\.\w+$)|^copy of ", "", name)
    return bool(re.search(_CONFLICT, name)) or (original != name and original in beside)


def _patiently(act: Callable[[], T]) -> T:
    """Retry a file operation, which Windows refuses while another program has the file open."""
    for _ in range(_TRIES if os.name == "nt" else 0):
        try:
            return act()
        except PermissionError:
            time.sleep(_PAUSE_SECONDS)
    return act()


def read_bytes(path: Path) -> bytes:
    with attempt("read", path), _patiently(lambda: path.open("rb")) as file:
        size = os.fstat(file.fileno()).st_size  # 0 for a pipe, which has to be read to be measured
        data = b"" if size > limits.FILE_BYTES else file.read((size or limits.FILE_BYTES) + 1)
    if max(size, len(data)) > limits.FILE_BYTES:
        raise BadInput(f"{path} is past the limit of {limits.FILE_BYTES // 2**20} MB for a file.")
    return data


def decode(data: bytes, path: Path) -> str:
    """The one place where a user's bytes become text."""
    from charset_normalizer import from_bytes

    # A few names in mixed scripts look like noise, so whatever is valid UTF-8 is taken as that.
    tried = ["utf_8", "utf_16", "cp1252"]
    readings = from_bytes(data, steps=1, cp_isolation=tried, threshold=math.inf)
    text = min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if text is None or "\0" in str(text)[:2]:
        encodings = "UTF-8, Windows-1252, or UTF-16 with its byte-order mark"
        raise BadInput(f"{path} is not text in {encodings}. Save it as UTF-8.")
    return str(text)


def with_newlines(text: str) -> str:
    """Replace every kind of line break with `\n`."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def write_whole(path: Path, content: str | bytes | Iterator[bytes]) -> None:
    """Replace a file in one step: a reader, or a crash, finds the old file or the new one."""
    with attempt("write", path):
        target = Path(os.path.realpath(path))  # `resolve` raises no OSError at a loop of links
        draft = target.parent / f".{target.name[:40]}.{os.getpid()}.tmp"
        try:
            with draft.open("wb") as file:
                with suppress(OSError):  # a file that was kept private stays so
                    draft.chmod(target.stat().st_mode)
                data = content.encode() if isinstance(content, str) else content
                file.writelines([data] if isinstance(data, bytes) else data)
                file.flush()
                sync_file(file.fileno())
            _patiently(lambda: draft.replace(target))
            sync_folder(target.parent)
        finally:
            draft.unlink(missing_ok=True)


def sync_file(descriptor: int) -> None:
    """Wait until what was written is on the disk. On macOS, `fsync` stops at the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Make a new file's name last through a power cut. Windows has no such call, and needs none."""
    if hasattr(os, "O_DIRECTORY"):
        descriptor = os.open(folder, os.O_DIRECTORY)
        with suppress(OSError):  # nor have some network file systems
            sync_file(descriptor)
        os.close(descriptor)


def cache_folder() -> Path:
    """Give the folder for disposable files. It may not exist yet, or be writable."""
    if chosen := os.environ.get("GMTRAVEL_CACHE"):
        return expanded(chosen)
    from platformdirs import user_cache_path

    return expanded(user_cache_path("gmtravel"))
