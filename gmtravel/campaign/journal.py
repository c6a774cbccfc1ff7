"""`journal.jsonl`, the only record of play. Lines are added to it, and never changed."""

import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, NoReturn

from gmtravel.campaign.entries import DETAILS, KEYS, Entry, EventKinds, Stored, encoded, entry_from
from gmtravel.campaign.ledger import Ledger, Mismatch, load_checkpoint, save_checkpoint
from gmtravel.campaign.migration import keep_copy, upgraded, with_unit
from gmtravel.campaign.sheets import FORMAT, newer
from gmtravel.common.errors import BadInput
from gmtravel.common.files import attempt, is_stray_copy, sync_file, sync_folder, write_whole
from gmtravel.common.quantities import Unit

WORTH_BYTES = 64 * 1024  # a shorter stretch of journal is quicker to read than a checkpoint
_LOCK_SECONDS = 30
# A crash tears one line. A line that starts twice was joined by an editor, and is damaged.
_LINE_START = re.compile(rb'\{"format":\d+,"n":')


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other terminals from writing. The system frees the lock if its holder is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / ".lock", timeout=_LOCK_SECONDS)
    with attempt("write in", folder.absolute()):
        try:
            held = lock.acquire(poll_interval=0.01)
        except Timeout:
            raise BadInput(f"Another gmtravel is still writing in {folder}. Try again.") from None
    with held:
        yield


def overtaken() -> BadInput:
    return BadInput("Another terminal has saved meanwhile, so this was not saved. Try again.")


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.ledger = Ledger()
        self.torn = b""  # a last line that a crash left unfinished
        self._torn_path = path.with_suffix(".torn")  # where the next save moves that line
        self._ends_open = False  # the last line is sound, but an editor has dropped its newline
        self._shared: tuple[int, list[Stored]] = (-1, [])  # the line of entries last read
        self._stamp = self._stamp_now()
        if self._stamp:
            with attempt("read", path), path.open("rb") as file:
                self._read(file)

    @property
    def moved(self) -> bool:
        """Whether the file has been written to since it was read."""
        return self._stamp != self._stamp_now()

    @property
    def warnings(self) -> list[str]:
        with attempt("read", self.path.parent):
            names = [path.name for path in self.path.parent.iterdir()]
        warnings = [
            f"{self.path.with_name(name)} may be a conflicted copy, with play that "
            f"{self.path.name} lacks. Keep the right one under that name, and move the other away."
            for name in sorted(names)
            if self.path.stem in name.lower() and name != self.path.name
            if name.endswith(self.path.suffix) or is_stray_copy(name, names)
        ]
        if self.torn:
            warnings.append(
                f"{self.path}, line {self.ledger.lines + 1}: this last line is torn, so it is set "
                f"aside. The next command that saves moves it to {self._torn_path.name}."
            )
        return warnings

    def entries(
        self,
        offsets: Iterable[int],
        kinds: EventKinds | None = None,
        *,
        with_rolls: bool = False,
        details: Sequence[str] = (),
    ) -> Iterator[Entry]:
        """`with_rolls` reads all of each entry's `DETAILS`, and `details` only some."""
        wanted = DETAILS if with_rolls else details
        if not self.ledger.size:
            return
        with attempt("read", self.path), self.path.open("rb") as file:
            for offset in offsets:
                try:
                    yield entry_from(self._entry_at(file, offset), kinds, wanted)
                except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
                    file.seek(0)
                    raise self._damaged(file.read(offset).count(b"\n") + 1) from None

    def stored(self, offsets: Iterable[int]) -> Iterator[Stored]:
        """Entries as their lines have them."""
        with attempt("read", self.path), self.path.open("rb") as file:
            for offset in offsets:
                fields = self._entry_at(file, offset)
                yield {key: fields[key] for key in fields if key in Entry._fields}

    def _entry_at(self, file: BinaryIO, offset: int) -> Stored:
        if (line := self.ledger.line_of.get(offset)) is None:
            return _fields_at(file, offset)
        if line != self._shared[0]:
            self._shared = line, _fields_at(file, line)["entries"]
        return self._shared[1][offset - line]

    def migrated(self, unit: Unit) -> "Journal":
        """Rewrite a journal of format 1, and keep a copy. The caller holds the lock."""
        if self.moved:
            raise overtaken()
        with attempt("read", self.path):
            old = self.path.read_bytes()
        lines = filter(bytes.strip, old[: self.ledger.size].split(b"\n"))
        new = b"".join(encoded(with_unit(_current(_parsed(line)), unit)) for line in lines)
        keep_copy(self.path, old)
        write_whole(self.path, new + self.torn)
        return open_journal(self.path)

    def append(self, action: str, fields: Stored) -> None:
        """Add a line, and return only when it is on the disk. The caller holds the lock."""
        if self.moved:
            raise overtaken()
        try:
            number = self.ledger.last_number + 1
            line = encoded({"format": FORMAT, "n": number, "action": action, **fields})
        except ValueError:
            raise BadInput("That comes to too large a number, so it was not saved.") from None
        with attempt("write", self.path):
            if self.torn:
                _add(self._torn_path, self.torn.rstrip(b"\n") + b"\n")
            _add(self.path, b"\n" + line if self._ends_open else line, at=self.ledger.size)
            if not self.ledger.size:
                sync_folder(self.path.parent)
            self.torn = b""
            with self.path.open("rb") as file:
                self._read_on(file)
            # Last, so that after a Ctrl-C above the shell reads again, and cuts off no line.
            self._stamp = self._stamp_now()

    def _read(self, file: BinaryIO) -> None:
        if os.fstat(file.fileno()).st_size > WORTH_BYTES:
            self.ledger = load_checkpoint(self.path, file) or self.ledger
        known = self.ledger.size
        self._read_on(file)
        if self.ledger.size - known > WORTH_BYTES and not self._ends_open:
            save_checkpoint(self.path, self.ledger)

    def _read_on(self, file: BinaryIO) -> None:
        ledger = self.ledger
        file.seek(ledger.size)
        while line := file.readline():
            number = ledger.lines if self._ends_open else ledger.lines + 1
            if line.strip():
                try:
                    fields = _parsed(line)
                except (ValueError, RecursionError):
                    if (rest := file.read()).strip() or _LINE_START.findall(line)[1:]:
                        raise self._damaged(number) from None
                    self.torn = line + rest
                    return
                self._take(fields, number, file)
            ledger.lines = number
            ledger.size += len(line)
            ledger.checksum = zlib.crc32(line, ledger.checksum)
            self._ends_open = not line.endswith(b"\n")

    def _take(self, fields: Stored, number: int, file: BinaryIO) -> None:
        wanted = self.ledger.last_number + 1
        try:
            if fields["format"] > FORMAT:
                raise newer(f"{self.path}, line {number}", fields["format"])
            if wanted == 1:
                self.ledger.is_format_1 = fields["format"] == 1
            if not KEYS.issuperset(fields := _current(fields)):
                raise self._damaged(number)
            if fields["n"] != wanted:
                fault = f"should be number {wanted}, so a line is lost or doubled"
                raise self._damaged(number, fault)
            self.ledger.take(self.ledger.size, fields, partial(self._entry_at, file))
        except BadInput:
            raise
        except Mismatch as field:
            fault = f"does not follow from those above it ({field}), as after a merge or an edit"
            raise self._damaged(number, fault) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise self._damaged(number) from None

    def _damaged(self, number: int, fault: str = "is damaged") -> BadInput:
        return BadInput(
            f"{self.path}, line {number}: this line {fault}. Nothing has been changed. Fix it, "
            "restore a backup, or keep a copy and cut the journal off above it."
        )

    def _stamp_now(self) -> tuple[int, ...] | None:
        with attempt("read", self.path):
            if not self.path.exists():
                return None
            status = self.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Rehearsal(Journal):
    """A journal taken back to an earlier entry. What is added to it is only kept in memory."""

    def __init__(self, journal: Journal, depth: int) -> None:
        vars(self).update(vars(journal))
        later = journal.ledger.in_force[depth:]
        entries = dict(zip(later, journal.stored(later), strict=True))
        self.ledger = journal.ledger.rewound(depth, entries.__getitem__)
        self.ledger.is_format_1 = False  # the file is migrated only when it is written to
        self.added: list[Stored] = []
        self.offered: Stored | None = None  # the last entry that was played, until it is kept

    @property
    def warnings(self) -> list[str]:
        return []

    def append(self, action: str, fields: Stored) -> None:
        self.offered = fields

    def keep(self, fields: Stored) -> None:
        offset = self.ledger.size + len(self.added)
        self.added.append(fields)
        self.ledger.take(offset, fields | {"action": "do"}, lambda _: fields)

    def _entry_at(self, file: BinaryIO, offset: int) -> Stored:
        if offset < self.ledger.size:
            return super()._entry_at(file, offset)
        return self.added[offset - self.ledger.size]


_open: dict[Path, Journal] = {}


def open_journal(path: Path) -> Journal:
    """The journal as it is now. The shell keeps it in memory until something else writes to it."""
    if path not in _open or _open[path].moved:
        _open.clear()
        _open[path] = Journal(path)
    return _open[path]


def _no_number(word: str) -> NoReturn:
    raise ValueError(word)


_DECODER = json.JSONDecoder(parse_constant=_no_number)


def _current(fields: Stored) -> Stored:
    return upgraded(fields) if fields["format"] == 1 else fields


def _parsed(line: bytes) -> Stored:
    """An editor may have put a byte-order mark before the first line."""
    fields: Stored = _DECODER.decode(line.decode().removeprefix("\ufeff"))
    return fields


def _fields_at(file: BinaryIO, offset: int) -> Stored:
    position = file.tell()
    file.seek(offset)
    fields = _current(_parsed(file.readline()))
    file.seek(position)
    return fields


def _add(path: Path, data: bytes, at: int | None = None) -> None:
    """Write at the end, or at `at`, and sync. If that fails, no part of `data` is left behind."""
    with path.open("ab", buffering=0) as file:
        start = file.tell() if at is None else at
        try:
            file.truncate(start)
            while data:
                data = data[file.write(data) :]
            sync_file(file.fileno())
        except BaseException:
            file.truncate(start)
            raise
