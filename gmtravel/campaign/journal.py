"""`journal.jsonl`, the only record of play. Lines are added to it, and never changed."""

import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NoReturn

from gmtravel.campaign.checkpoint import WORTH_BYTES, Checkpoint, load_checkpoint, save_checkpoint
from gmtravel.campaign.entries import DETAILS, KEYS, Entry, EventKinds, Stored, encoded, entry_from
from gmtravel.campaign.ledger import Effects, Ledger, Mismatch
from gmtravel.campaign.migration import COPY_SUFFIX, upgraded, with_unit
from gmtravel.campaign.sheets import FORMAT, newer
from gmtravel.common.errors import BadInput
from gmtravel.common.files import attempt, is_stray_copy, sync_file, sync_folder, write_whole
from gmtravel.common.quantities import Unit

_LOCK_SECONDS = 30
# A crash tears one line. A line that starts twice was joined by an editor, and is damaged.
_LINE_START = re.compile(rb'\{"format":\d+,"n":')
_Stamp = tuple[int, int, int, int]


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other terminals from writing. The system frees the lock if its holder is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / ".lock", timeout=_LOCK_SECONDS)
    with attempt("write in", folder.absolute()):
        try:
            lock.acquire(poll_interval=0.01)
        except Timeout:
            raise BadInput(f"Another gmtravel is still writing in {folder}. Try again.") from None
    try:
        yield
    finally:
        lock.release()


def overtaken() -> BadInput:
    return BadInput("Another terminal has saved meanwhile, so this was not saved. Try again.")


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.ledger = Ledger()
        self.torn = b""  # a last line that a crash left unfinished
        self._size = 0  # of the sound lines
        self._checksum = 0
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

    @property
    def is_format_1(self) -> bool:
        if not self._size:
            return False
        with attempt("read", self.path), self.path.open("rb") as file:
            return any(
                _parsed(line)["format"] == 1 for line in islice(filter(bytes.strip, file), 1)
            )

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
        if not self._size:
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
        lines = filter(bytes.strip, old[: self._size].split(b"\n"))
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
            _add(self.path, b"\n" + line if self._ends_open else line, at=self._size)
            if not self._size:
                sync_folder(self.path.parent)
            self.torn = b""
            with self.path.open("rb") as file:
                self._read_on(file)
            # Last, so that after a Ctrl-C above the shell reads again, and cuts off no line.
            self._stamp = self._stamp_now()

    def _read(self, file: BinaryIO) -> None:
        if os.fstat(file.fileno()).st_size > WORTH_BYTES:
            checkpoint = load_checkpoint(self.path, file)
            self._size, self._checksum, self.ledger = checkpoint or (0, 0, self.ledger)
        known = self._size
        self._read_on(file)
        if self._size - known > WORTH_BYTES and not self._ends_open:
            save_checkpoint(self.path, Checkpoint(self._size, self._checksum, self.ledger))

    def _read_on(self, file: BinaryIO) -> None:
        file.seek(self._size)
        while line := file.readline():
            number = self.ledger.lines + (not self._ends_open)
            if line.strip():
                try:
                    fields = _parsed(line)
                except (ValueError, RecursionError):
                    if (rest := file.read()).strip() or _LINE_START.findall(line)[1:]:
                        raise self._damaged(number) from None
                    self.torn = line + rest
                    return
                self._take(fields, number, file)
            self.ledger.lines = number
            self._size += len(line)
            self._checksum = zlib.crc32(line, self._checksum)
            self._ends_open = not line.endswith(b"\n")

    def _take(self, fields: Stored, number: int, file: BinaryIO) -> None:
        def effects_at(offset: int) -> Effects:
            line = fresh.get(offset) or self._entry_at(file, offset)
            effects: Effects = line.get("effects", ())
            return effects

        ledger = self.ledger
        try:
            if fields["format"] > FORMAT:
                raise newer(f"{self.path}, line {number}", fields["format"])
            if not KEYS.issuperset(fields := _current(fields)):
                raise self._damaged(number)
            if fields["n"] != self.ledger.last_number + 1:
                wanted = self.ledger.last_number + 1
                raise self._damaged(
                    number, f"should be number {wanted}, so a line is lost or doubled"
                )
            fresh = dict(enumerate(fields.get("entries", [fields]), self._size))
            match action := fields["action"]:
                case "do":
                    ledger.add(self._size, effects_at, migrated="migrated" in fields)
                case "undo":
                    ledger.undo(fields.get("count", 1), effects_at)
                case "redo":
                    ledger.redo(effects_at)
                case "reroll" | "amend":
                    last = len(ledger.in_force)  # which is all that format 1 could reroll
                    places = [each.get("number", last) - 1 for each in fresh.values()]
                    check = "clock" if any(e.get("migrated") for e in fresh.values()) else "all"
                    replays = action == "reroll"
                    ledger.revise(places, [*fresh], effects_at, replays=replays, check=check)
                case _:
                    raise self._damaged(number)
            for offset, entry in fresh.items():
                self._index(offset, entry)
            if "entries" in fields:
                ledger.line_of |= dict.fromkeys(fresh, self._size)
        except BadInput:
            raise
        except Mismatch as field:
            fault = f"does not follow from those above it ({field}), as after a merge or an edit"
            raise self._damaged(number, fault) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise self._damaged(number) from None
        self.ledger.last_number += 1

    def _index(self, offset: int, entry: Stored) -> None:
        if entry.get("secret"):
            self.ledger.secret.append(offset)
        if entry.get("chapter"):
            self.ledger.chapters.append(offset)
        if "ship" in entry:
            self.ledger.by_ship.setdefault(entry["ship"], []).append(offset)
        for ship in entry.get("others", ()):
            self.ledger.alongside.setdefault(ship, []).append(offset)

    def _damaged(self, number: int, fault: str = "is damaged") -> BadInput:
        return BadInput(
            f"{self.path}, line {number}: this line {fault}. Nothing has been changed. Fix it, "
            "restore a backup, or keep a copy and cut the journal off above it."
        )

    @property
    def _torn_path(self) -> Path:
        return self.path.with_suffix(".torn")

    def _stamp_now(self) -> _Stamp | None:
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
        fields = dict(zip(later, journal.stored(later), strict=True))
        self.ledger = journal.ledger.rewound(depth, lambda each: fields[each].get("effects", ()))
        self.added: list[Stored] = []
        self.offered: Stored | None = None  # the last entry that was played, until it is kept

    @property
    def warnings(self) -> list[str]:
        return []

    @property
    def is_format_1(self) -> bool:
        return False

    def append(self, action: str, fields: Stored) -> None:
        self.offered = fields

    def keep(self, fields: Stored) -> None:
        offset = self._size + len(self.added)
        self.added.append(fields)
        self.ledger.add(offset, lambda _: fields["effects"], migrated=bool(fields.get("migrated")))
        self._index(offset, fields)

    def _entry_at(self, file: BinaryIO, offset: int) -> Stored:
        if offset < self._size:
            return super()._entry_at(file, offset)
        return self.added[offset - self._size]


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


def keep_copy(path: Path, data: bytes) -> None:
    """Of a file of format 1, beside it. An earlier copy that differs is kept too."""
    copy = path.with_suffix(COPY_SUFFIX)
    while copy.exists() and copy.read_bytes() != data:
        copy = copy.with_name(f"{copy.name}.bak")
    write_whole(copy, data)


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
