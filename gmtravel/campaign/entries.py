"""A line of the journal, and how records are spelt in it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from gmtravel.campaign.sheets import FORMAT
from gmtravel.charts.places import Place
from gmtravel.common.records import adapter
from gmtravel.common.report import Audience, Grid, Line, hidden_from
from gmtravel.dice.live import Roll


class Effect(NamedTuple):
    """One value that an entry changed, in its JSON form."""

    ship: str  # empty for what belongs to the whole campaign
    person: str
    field: str
    before: Any
    after: Any


class Visit(NamedTuple):
    """A point on a ship's trail."""

    place: Place
    clock: float
    audience: Audience = "all"


class Entry(NamedTuple):
    """One command: its inputs, its dice, its effects and its story."""

    kind: str
    ship: str
    began: float  # the ship's clock before
    ended: float
    story: Sequence[Line | Grid] = ()
    effects: Sequence[Effect] = ()
    rolls: Sequence[Roll] = ()
    trail: Sequence[Visit] = ()
    words: Sequence[str] = ()  # the command as it was typed
    seed: int | None = None
    sheets: str = ""  # a digest of the sheets and house rules, which `reroll` needs unchanged
    working: Sequence[str] = ()
    rule_keys: Sequence[str] = ()
    origins: Mapping[str, str] = {}  # of the rules behind its rolls, as they then stood
    overridden: Sequence[str] = ()
    secret: bool = False
    saved: str = ""  # the real date and time

    def kind_for(self, players: bool) -> str:
        """To the players, a misjump by the referee's word is a jump like any other."""
        return "jump" if players and self.kind == "misjump" else self.kind


class Headline(NamedTuple):
    ship: str
    ended: float
    title: str
    secret: bool


def headline(fields: dict[str, Any], players: bool) -> Headline | None:
    """An entry's first line, without the cost of reading all of it. None if it is not for them."""
    hidden = hidden_from(players)
    lines = (line for line in fields.get("story", ()) if line.get("audience") != hidden)
    title = next((line["text"] for line in lines if "text" in line), "")
    if (secret := bool(fields.get("secret"))) and players:
        return None
    return Headline(fields["ship"], float(fields["ended"]), str(title), secret)


Action = Literal["do", "undo", "redo", "reroll"]
KEYS = frozenset(("format", "n", "action", *Entry._fields))


def line_for(number: int, action: Action, entry: Entry | None = None) -> bytes:
    fields = {"format": FORMAT, "n": number, "action": action, **(plain(entry) if entry else {})}
    text = json.dumps(fields, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    # An argument that was not valid Unicode arrives with lone surrogates; JSON can escape those.
    return text.encode(errors="backslashreplace") + b"\n"


def entry_from(fields: dict[str, Any]) -> Entry:
    kept = {name: value for name, value in fields.items() if name in Entry._fields}
    entry: Entry = adapter(Entry).validate_python(kept)
    return entry


def plain(value: Any) -> Any:
    """A value as JSON holds it. A record becomes an object, less the fields at their defaults."""
    if isinstance(value, str | int | float) or value is None:
        return value
    if isinstance(value, Effect):
        return list(value)
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        defaults = value._field_defaults  # type: ignore[attr-defined]
        return {
            name: item if isinstance(item, str | int) else plain(item)
            for name, item in zip(value._fields, value, strict=True)
            if defaults.get(name, defaults) != item
        }
    if isinstance(value, BaseModel):
        return {name: plain(item) for name, item in value}
    if hasattr(value, "items"):
        return {name: plain(item) for name, item in value.items()}
    return [plain(item) for item in value]
