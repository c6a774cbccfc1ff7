"""What the journal's lines add up to: which entries are in force, and what they have changed."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

Key = tuple[str, str, str]  # ship, person, field
Effects = Iterable[Sequence[Any]]


class Mismatch(ValueError):
    """An effect's earlier value is not the one that the lines above it left."""


class Ledger:
    """Entries are known by the offsets of their lines, so that none has to be held in memory."""

    def __init__(self) -> None:
        self.lines = 0
        self.last_number = 0
        self.in_force: list[int] = []
        self.undone: list[int] = []
        self.replaced: dict[int, int] = {}  # each reroll, and the entry that it stands in for
        self.secret: list[int] = []  # the entries that the players are not told of
        self.by_ship: dict[str, list[int]] = {}
        self.alongside: dict[str, list[int]] = {}  # the entries that moved each dispatched ship
        self.values: dict[Key, object] = {}
        # How many entries in force have changed each value. At none, the sheet speaks again.
        self._changes: dict[Key, int] = {}

    def take(
        self, action: str, offset: int, effects_at: Callable[[int], Effects], *, migrated: bool
    ) -> None:
        """Add one line. Raises LookupError if it undoes or redoes what is not there."""
        if action == "undo":
            offset = self._lift(effects_at)
            self.undone.append(offset)
            if offset in self.replaced:
                self._lay(self.replaced[offset], effects_at)
            return
        if action == "redo":
            offset = self.undone.pop()
        elif action in ("do", "reroll"):
            self.undone.clear()
        else:
            raise LookupError(action)
        if action == "reroll" or offset in self.replaced:
            self.replaced[offset] = self._lift(effects_at)
        for ship, person, field, before, _ in effects_at(offset) if action != "redo" else ():
            # Format 1 gave some earlier values as the sheets had since corrected them.
            if self.values.get((ship, person, field), before) != before and (
                not migrated or field == "clock"
            ):
                raise Mismatch(field)
        self._lay(offset, effects_at)

    def known(self, party: Iterable[str]) -> list[int]:
        """The entries in force that the players know of: their own ships', less the secret ones."""
        theirs = {offset for key in party for offset in self.by_ship.get(key, ())} - {*self.secret}
        return [offset for offset in self.in_force if offset in theirs]

    def moving(self, ship: str) -> list[int]:
        """The entries in force in which a ship was played, or flew by itself."""
        its = {*self.by_ship.get(ship, ()), *self.alongside.get(ship, ())}
        return [offset for offset in self.in_force if offset in its]

    def without_last(self, effects: Effects) -> dict[Key, object]:
        """The values as they were before the last entry, whose effects these are."""
        values = dict(self.values)
        _revert(effects, values, dict(self._changes))
        return values

    def _lay(self, offset: int, effects_at: Callable[[int], Effects]) -> None:
        self.in_force.append(offset)
        for ship, person, field, _, after in effects_at(offset):
            key = (ship, person, field)
            if key not in self.values and not all(isinstance(part, str) for part in key):
                raise TypeError(key)
            self.values[key] = after
            self._changes[key] = self._changes.get(key, 0) + 1

    def _lift(self, effects_at: Callable[[int], Effects]) -> int:
        offset = self.in_force.pop()
        _revert(effects_at(offset), self.values, self._changes)
        return offset

    def saved(self) -> list[Any]:
        values = [[*key, value, self._changes[key]] for key, value in self.values.items()]
        replaced = list(self.replaced.items())
        return [
            self.lines,
            self.last_number,
            self.in_force,
            self.undone,
            self.secret,
            self.by_ship,
            self.alongside,
            replaced,
            values,
        ]

    @classmethod
    def restored(cls, saved: list[Any]) -> "Ledger":
        ledger = cls()
        *kept, ledger.by_ship, ledger.alongside, replaced, values = saved
        ledger.lines, ledger.last_number, ledger.in_force, ledger.undone, ledger.secret = kept
        ledger.replaced = dict(replaced)
        for ship, person, field, value, changes in values:
            ledger.values[ship, person, field] = value
            ledger._changes[ship, person, field] = changes
        return ledger


def _revert(effects: Effects, values: dict[Key, object], changes: dict[Key, int]) -> None:
    for ship, person, field, before, _ in effects:
        key = (ship, person, field)
        values[key] = before
        changes[key] -= 1
        if not changes[key]:
            del values[key], changes[key]
