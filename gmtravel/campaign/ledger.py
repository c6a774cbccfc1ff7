"""What the journal's lines add up to: which entries are in force, and what they have changed."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

Key = tuple[str, str, str]  # ship, person, field
Effects = Iterable[Sequence[Any]]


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
EffectsAt = Callable[[int], Effects]


class Ledger:
    """Entries are known by the offsets of their lines, so that none has to be held in memory.

    The several entries of one line take its offset and the numbers that follow.
    """

    def __init__(self) -> None:
        self.lines = 0
        self.last_number = 0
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

    def add(self, offset: int, effects_at: EffectsAt, *, migrated: bool = False) -> None:
        self.undone.clear()
        self._lay(effects_at(offset), check="clock" if migrated else "all")
        self.in_force.append(offset)

    def revise(
        self, places: list[int], new: list[int], effects_at: EffectsAt, *, replays: bool, check: str
    ) -> None:
        """Put new entries in place of old ones. Raise LookupError if the old ones are missing."""
        depth = len(self.in_force)
        if min(places) < 0 or (replays and places != list(range(places[0], depth))):
            raise LookupError(places)
        self.undone.clear()
        old = [self.in_force[place] for place in places]
        self.revisions.append(revision := Revision(depth, places, old, new, replays))
        self._swap(revision, old, new, effects_at, check)

    def undo(self, count: int, effects_at: EffectsAt) -> None:
        """Take back the latest acts. Raise LookupError if there are too few."""
        acts = self.last_acts(count)
        if len(acts) != count or not acts:
            raise LookupError(count)
        for act in acts:
            if isinstance(act, Revision):
                self._swap(self.revisions.pop(), act.new, act.old, effects_at)
            else:
                self._lift(effects_at(self.in_force.pop()))
        self.undone.append(acts)

    def redo(self, effects_at: EffectsAt) -> None:
        for act in reversed(self.undone.pop()):
            if isinstance(act, Revision):
                self.revisions.append(act)
                self._swap(act, act.old, act.new, effects_at)
            else:
                self._lay(effects_at(act))
                self.in_force.append(act)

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

    def rewound(self, depth: int, effects_at: EffectsAt) -> "Ledger":
        """Give a copy of this ledger that has only its earliest entries."""
        ledger = Ledger.restored(json.loads(json.dumps(self.saved())))
        while len(ledger.in_force) > depth:
            ledger._lift(effects_at(ledger.in_force.pop()))
        return ledger

    def _swap(
        self, act: Revision, old: list[int], new: list[int], effects_at: EffectsAt, check: str = ""
    ) -> None:
        gone, come = ([e for each in some for e in effects_at(each)] for some in (old, new))
        if not act.replays:  # later entries may have changed again what both versions change
            gone, come = [e for e in gone if e not in come], [e for e in come if e not in gone]
        self._lift(reversed(gone))
        self._lay(come, check)
        for place, offset in zip(act.places, new, strict=True):
            self.in_force[place] = offset

    def _lay(self, effects: Effects, check: str = "") -> None:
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

    def saved(self) -> dict[str, Any]:
        values = [[*key, value, self._changes[key]] for key, value in self.values.items()]
        return vars(self) | {"values": values, "_changes": {}, "line_of": [*self.line_of.items()]}

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> "Ledger":
        ledger = cls()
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
