"""A line of the journal."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from gmtravel.campaign.events import Event, read_event
from gmtravel.campaign.sheets import FORMAT
from gmtravel.common.data import plain
from gmtravel.common.records import adapter
from gmtravel.dice.live import Roll

Action = Literal["do", "undo", "redo", "reroll"]
Stored = dict[str, Any]  # a line, as JSON gives it
EventKinds = Callable[[str], type[Event]]


class Effect(NamedTuple):
    """One value that an entry changed, in its JSON form."""

    ship: str  # empty for what belongs to the whole campaign
    person: str
    field: str
    before: object
    after: object


class Entry(NamedTuple):
    """One act of play: its inputs, its dice, what happened, and what that changed."""

    command: str
    ship: str
    began: float  # the ship's clock before
    ended: float
    inputs: Mapping[str, object] = {}  # the command's options, by their keywords
    events: Sequence[Event] = ()
    effects: Sequence[Effect] = ()
    rolls: Sequence[Roll] = ()
    seed: int | None = None
    sheets: str = ""  # a digest of the sheets and house rules, which `reroll` needs unchanged
    rule_keys: Sequence[str] = ()  # of the rules behind its figures that no die gave
    origins: Mapping[str, str] = {}  # of those and of its rolls' rules, as they then stood
    secret: bool = False
    saved: str = ""  # the real date and time
    others: Sequence[str] = ()  # the dispatched ships that it moved
    migrated: bool = False  # from format 1

    def command_for(self, players: bool) -> str:
        """To the players, a misjump by the referee's word is a jump like any other."""
        return "jump" if players and self.command == "misjump" else self.command


KEYS = frozenset(("format", "n", "action", *Entry._fields))


def stored(number: int, action: Action, entry: Entry | None = None) -> Stored:
    fields: Stored = {"format": FORMAT, "n": number, "action": action}
    if entry:
        fields |= plain(entry._replace(events=(), effects=()), brief=True)
        fields["events"] = [{"kind": e.kind, **plain(e, brief=True)} for e in entry.events]
        fields["effects"] = list(map(list, entry.effects))
    return fields


def encoded(fields: Stored) -> bytes:
    text = json.dumps(fields, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    # An argument that was not valid Unicode arrives with lone surrogates; JSON can escape those.
    return text.encode(errors="backslashreplace") + b"\n"


def entry_from(fields: Stored, kinds: EventKinds | None, with_rolls: bool) -> Entry:
    """Its events are read only given their `kinds`. Those and the rolls are most of the work."""
    wanted = ("rolls", "effects", "inputs", "rule_keys", "origins", "seed") if with_rolls else ()
    details = {
        name: adapter(Entry.__annotations__[name]).validate_python(fields[name])
        for name in wanted
        if name in fields
    }
    return Entry(
        str(fields["command"]),
        str(fields["ship"]),
        float(fields["began"]),
        float(fields["ended"]),
        events=[read_event(e, kinds(e["kind"])) for e in fields.get("events", ())] if kinds else (),
        sheets=str(fields.get("sheets", "")),
        secret=bool(fields.get("secret")),
        migrated=bool(fields.get("migrated")),
        **details,
    )
