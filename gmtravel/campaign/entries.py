"""A line of the journal."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from gmtravel.campaign.events import Event, read_event
from gmtravel.common.data import plain
from gmtravel.common.records import adapter
from gmtravel.dice.live import Roll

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
    inputs: Mapping[str, object] = {}  # the options that were typed, by their keywords
    standing: Mapping[str, object] | None = None  # the others; release 0.3.0 had them in `inputs`
    players: bool = False  # it was played with --players
    names: Mapping[str, str] = {}  # of the ships and people that had been renamed by then
    events: Sequence[Event] = ()
    effects: Sequence[Effect] = ()
    rolls: Sequence[Roll] = ()
    seed: int | None = None
    sheets: str = ""  # a digest of the sheets and house rules
    rule_keys: Sequence[str] = ()  # of the rules behind its figures that no die gave
    origins: Mapping[str, str] = {}  # of those and of its rolls' rules, as they then stood
    secret: bool = False
    saved: str = ""  # the real date and time
    others: Sequence[str] = ()  # the dispatched ships that it moved
    migrated: bool = False  # from format 1
    chapter: bool = False  # it is a note that begins one
    struck: bool = False  # it is a note that has been struck out, and only keeps its number

    def command_for(self, players: bool) -> str:
        """To the players, a misjump by the referee's word is a jump like any other."""
        return "jump" if players and self.command == "misjump" else self.command


# A line's action is `do`, with an entry's fields; `undo`, perhaps with a `count`; `redo`; or
# `reroll` or `amend`, with `entries` that each take the place of the one with their `number`.
KEYS = frozenset(("format", "n", "action", "count", "entries", "number", *Entry._fields))


# What is read only if it is asked for.
DETAILS = (
    "rolls",
    "effects",
    "inputs",
    "standing",
    "players",
    "names",
    "rule_keys",
    "origins",
    "seed",
)


def stored(entry: Entry) -> Stored:
    fields: Stored = plain(entry._replace(events=(), effects=()), brief=True)
    fields["events"] = list(map(stored_event, entry.events))
    fields["effects"] = list(map(list, entry.effects))
    return fields


def stored_event(event: Event) -> Stored:
    """Give an event as the journal holds it, without the fields that have their defaults."""
    kind, fields = type(event), vars(event)
    given = (name for name in kind.kinds if name in fields)
    changed = (name for name in given if getattr(kind, name, kind) != fields[name])
    return {"kind": kind.kind, **{name: plain(fields[name], brief=True) for name in changed}}


def encoded(fields: Stored) -> bytes:
    text = json.dumps(fields, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    # An argument that was not valid Unicode arrives with lone surrogates; JSON can escape those.
    return text.encode(errors="backslashreplace") + b"\n"


def entry_from(fields: Stored, kinds: EventKinds | None, wanted: Sequence[str]) -> Entry:
    """Its events are read only given their `kinds`, and of its `DETAILS` only those wanted."""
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
        struck=bool(fields.get("struck")),
        **details,
    )
