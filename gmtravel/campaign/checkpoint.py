"""A disposable note of what a long journal adds up to, so that only its newest lines are read.

It is trusted only if its own checksum holds, and so does that of every journal byte it covers.
"""

import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from gmtravel.campaign.ledger import Ledger
from gmtravel.common.errors import BadInput
from gmtravel.common.files import cache_folder, write_whole

WORTH_BYTES = 64 * 1024  # a shorter stretch of journal is quicker to read than to look up
_VERSION = b"7"  # raised whenever lines are read or checked differently


class Checkpoint(NamedTuple):
    size: int
    checksum: int
    ledger: Ledger


def load_checkpoint(journal: Path, file: BinaryIO) -> Checkpoint | None:
    with suppress(OSError, ValueError):
        stamp, _, body = _path(journal).read_bytes().partition(b"\n")
        if stamp == _stamp(body):
            size, checksum, saved = json.loads(body)
            if checksum == checksum_of(file, size):
                return Checkpoint(size, checksum, Ledger.restored(saved))
    return None


def save_checkpoint(journal: Path, checkpoint: Checkpoint) -> None:
    body = json.dumps([checkpoint.size, checkpoint.checksum, checkpoint.ledger.saved()]).encode()
    with suppress(OSError, BadInput):  # with no cache, the answers are the same, only slower
        _path(journal).parent.mkdir(parents=True, exist_ok=True)
        write_whole(_path(journal), _stamp(body) + b"\n" + body)


def checksum_of(file: BinaryIO, size: int) -> int | None:
    """Give the checksum of a file's first `size` bytes, or None if the file is shorter."""
    file.seek(0)
    checksum = 0
    while size and (chunk := file.read(min(size, 2**18))):
        checksum = zlib.crc32(chunk, checksum)
        size = size - len(chunk)
    return None if size else checksum


def _stamp(body: bytes) -> bytes:
    return b"%s %d" % (_VERSION, zlib.crc32(body))


def _path(journal: Path) -> Path:
    return cache_folder() / "journals" / f"{zlib.crc32(bytes(journal.resolve())):08x}.json"
