"""What the journal's lines add up to: which entries are in force, and what they have changed.

A long journal's ledger is cached as a checkpoint, so that only the newest lines are read. That is
trusted only if its own checksum holds, and so does that of every journal byte it covers.
"""

import json
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from gmtravel.campaign.entries import Stored
from gmtravel.common.errors import BadInput
from gmtravel.common.files import cache_folder, write_whole

Key = tuple[str, str, str]  # ship, person, field
Effects = Iterable[Sequence[Any]]
EntryAt = Callable[[int], Stored]  # reads the entry at an offset
_CHECKPOINT_VERSION = b"8"  # raised whenever lines are read or checked differently


class Mismatch(ValueError):
    """An effect's earlier value is not the one that the lines above it left."""


class Revision(NamedTuple):
    """An act that puts new entries in the places of old ones."""

    depth: int  # how many entries were in force
    places: list[int]
    old: list[int]
    new: list[int]
    replays: bool  # it runs to the last entry. If not, it only corrects text


Act = int | Revision


class Ledger:
    """Entries are known by the offsets of their lines, so that none has to be held in memory.

    The several entries of one line take its offset and the numbers that follow.
    """

    def __init__(self) -> None:
        self.lines = 0  # the sound ones, which `size` and `checksum` cover
        self.size = 0
        self.checksum = 0
        self.last_number = 0
        self.is_format_1 = False
        self.in_force: list[int] = []
        self.revisions: list[Revision] = []
        self.undone: list[list[Act]] = []  # what each `undo` took back, latest first
        self.line_of: dict[int, int] = {}  # for the entries that share a line
        self.secret: list[int] = []  # the entries that the players are not told of
        self.chapters: list[int] = []
        self.by_ship: dict[str, list[int]] = {}
        self.alongside: dict[str, list[int]] = {}  # the entries that moved each dispatched ship
        self.values: dict[Key, object] = {}
        # How many entries in force have changed each value. At none, the sheet speaks again.
        self._changes: dict[Key, int] = {}

    def take(self, offset: int, line: Stored, earlier: EntryAt) -> None:
        """Carry out a line's action. Raise LookupError if the entries that it needs are missing."""
        fresh = dict(enumerate(line.get("entries", [line]), offset))

        def entry_at(at: int) -> Stored:
            return fresh.get(at) or earlier(at)

        match line["action"]:
            case "do":
                self.undone.clear()
                self._do(offset, entry_at, check="clock" if line.get("migrated") else "all")
            case "reroll" | "amend":
                check = "clock" if any(each.get("migrated") for each in fresh.values()) else "all"
                self.undone.clear()
                self._do(self._revision(fresh, replays=line["action"] == "reroll"), entry_at, check)
            case "undo":
                self._undo(line.get("count", 1), entry_at)
            case "redo":
                for act in reversed(self.undone.pop()):
                    self._do(act, entry_at)
            case unknown:
                raise LookupError(unknown)
        for at, entry in fresh.items():
            self._index(at, entry)
        if "entries" in line:
            self.line_of |= dict.fromkeys(fresh, offset)
        self.last_number += 1

    def last_acts(self, count: int) -> list[Act]:
        """List the most recent acts, latest first."""
        acts: list[Act] = []
        entries, revisions = list(self.in_force), list(self.revisions)
        while entries and len(acts) < count:
            if revisions and revisions[-1].depth == len(entries):
                acts.append(revision := revisions.pop())
                for place, offset in zip(revision.places, revision.old, strict=True):
                    entries[place] = offset
            else:
                acts.append(entries.pop())
        return acts

    def known(self, party: Iterable[str]) -> list[int]:
        """List the entries that the players know: those of their ships that are not secret."""
        theirs = {offset for key in party for offset in self.by_ship.get(key, ())} - {*self.secret}
        return [offset for offset in self.in_force if offset in theirs]

    def moving(self, ship: str) -> list[int]:
        """The entries in force in which a ship was played, or flew by itself."""
        its = {*self.by_ship.get(ship, ()), *self.alongside.get(ship, ())}
        return [offset for offset in self.in_force if offset in its]

    def rewound(self, depth: int, entry_at: EntryAt) -> "Ledger":
        """Give a copy of this ledger that has only its earliest entries."""
        ledger = Ledger.from_json(self.to_json())
        while len(ledger.in_force) > depth:
            ledger._lift(entry_at(ledger.in_force.pop()).get("effects", ()))
        return ledger

    def _revision(self, fresh: dict[int, Stored], *, replays: bool) -> Revision:
        depth = len(self.in_force)
        # Format 1 gave no number, since it could reroll only the last entry.
        places = [each.get("number", depth) - 1 for each in fresh.values()]
        if min(places) < 0 or (replays and places != list(range(places[0], depth))):
            raise LookupError(places)
        old = [self.in_force[place] for place in places]
        return Revision(depth, places, old, list(fresh), replays)

    def _do(self, act: Act, entry_at: EntryAt, check: str = "") -> None:
        if isinstance(act, Revision):
            self.revisions.append(act)
            self._swap(act, act.old, act.new, entry_at, check)
        else:
            self._lay(entry_at(act).get("effects", ()), check)
            self.in_force.append(act)

    def _undo(self, count: int, entry_at: EntryAt) -> None:
        acts = self.last_acts(count)
        if len(acts) != count or not acts:
            raise LookupError(count)
        for act in acts:
            if isinstance(act, Revision):
                self._swap(self.revisions.pop(), act.new, act.old, entry_at)
            else:
                self._lift(entry_at(self.in_force.pop()).get("effects", ()))
        self.undone.append(acts)

    def _swap(
        self, act: Revision, old: list[int], new: list[int], entry_at: EntryAt, check: str = ""
    ) -> None:
        gone = [effect for at in old for effect in entry_at(at).get("effects", ())]
        come = [effect for at in new for effect in entry_at(at).get("effects", ())]
        if not act.replays:  # later entries may have changed again what both versions change
            gone, come = [e for e in gone if e not in come], [e for e in come if e not in gone]
        self._lift(reversed(gone))
        self._lay(come, check)
        for place, offset in zip(act.places, new, strict=True):
            self.in_force[place] = offset

    def _lay(self, effects: Effects, check: str) -> None:
        """`check` is `all`, or the one field whose earlier value must be as the ledger has it.

        Format 1 gave some earlier values as the sheets had since corrected them.
        """
        for ship, person, field, before, after in effects:
            key = (ship, person, field)
            if key not in self.values and not all(isinstance(part, str) for part in key):
                raise TypeError(key)
            if check in ("all", field) and self.values.get(key, before) != before:
                raise Mismatch(field)
            self.values[key] = after
            self._changes[key] = self._changes.get(key, 0) + 1

    def _lift(self, effects: Effects) -> None:
        for ship, person, field, before, _ in effects:
            key = (ship, person, field)
            self.values[key] = before
            self._changes[key] -= 1
            if not self._changes[key]:
                del self.values[key], self._changes[key]

    def _index(self, offset: int, entry: Stored) -> None:
        if entry.get("secret"):
            self.secret.append(offset)
        if entry.get("chapter"):
            self.chapters.append(offset)
        if "ship" in entry:
            self.by_ship.setdefault(entry["ship"], []).append(offset)
        for ship in entry.get("others", ()):
            self.alongside.setdefault(ship, []).append(offset)

    def to_json(self) -> bytes:
        values = [[*key, value, self._changes[key]] for key, value in self.values.items()]
        as_lists = {"values": values, "_changes": {}, "line_of": [*self.line_of.items()]}
        return json.dumps(vars(self) | as_lists).encode()

    @classmethod
    def from_json(cls, data: bytes) -> "Ledger":
        saved, ledger = json.loads(data), cls()
        vars(ledger).update(saved, values={}, line_of=dict(saved["line_of"]))
        ledger.revisions = [Revision(*each) for each in saved["revisions"]]
        ledger.undone = [
            [each if isinstance(each, int) else Revision(*each) for each in acts]
            for acts in saved["undone"]
        ]
        for ship, person, field, value, changes in saved["values"]:
            ledger.values[ship, person, field] = value
            ledger._changes[ship, person, field] = changes
        return ledger


def load_checkpoint(journal: Path, file: BinaryIO) -> Ledger | None:
    with suppress(OSError, ValueError):
        stamp, _, body = _checkpoint_path(journal).read_bytes().partition(b"\n")
        if stamp == _stamp(body):
            ledger = Ledger.from_json(body)
            if ledger.checksum == _checksum(file, ledger.size):
                return ledger
    return None


def save_checkpoint(journal: Path, ledger: Ledger) -> None:
    body = ledger.to_json()
    with suppress(OSError, BadInput):  # with no cache, the answers are the same, only slower
        path = _checkpoint_path(journal)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, _stamp(body) + b"\n" + body)


def _checksum(file: BinaryIO, size: int) -> int | None:
    """Give the checksum of a file's first `size` bytes, or None if the file is shorter."""
    file.seek(0)
    checksum = 0
    while size and (chunk := file.read(min(size, 2**18))):
        checksum = zlib.crc32(chunk, checksum)
        size -= len(chunk)
    return None if size else checksum


def _stamp(body: bytes) -> bytes:
    return b"%s %d" % (_CHECKPOINT_VERSION, zlib.crc32(body))


def _checkpoint_path(journal: Path) -> Path:
    return cache_folder() / "journals" / f"{zlib.crc32(bytes(journal.resolve())):08x}.json"
