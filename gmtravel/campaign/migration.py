"""Format 1, read as format 2.

A question reads an old line through `upgraded`, and changes nothing. The first save writes the
upgraded lines in place of the old ones, and keeps a copy of each file as it was.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from gmtravel.campaign.entries import Stored
from gmtravel.campaign.state import KNOWS_LANE, KNOWS_PLACE, LANE
from gmtravel.common.files import write_whole
from gmtravel.common.options import Parameter
from gmtravel.common.quantities import LIGHT_YEARS, Unit

WORDS = "format-1 words"  # an old entry's one input: the command as it was typed

_SAME = ("n", "action", "ship", "began", "ended", "rolls", "seed", "sheets", "origins", "secret")
_CHANGED = ("kind", "story", "effects", "trail", "words", "working", "grounds", "overridden")


def upgraded(old: Stored) -> Stored:
    """Convert a format 1 line. Raise `LookupError` or `TypeError` if it is damaged."""
    if unknown := old.keys() - {"format", "saved", *_SAME, *_CHANGED}:
        raise LookupError(unknown)
    new = {"format": 2, **{key: old[key] for key in (*_SAME, "saved") if key in old}}
    if "kind" in old:
        new |= {
            "command": old["kind"],
            "inputs": {WORDS: old.get("words", [])},
            "events": [{"at": old["ended"], "ship": old["ship"], **e} for e in _events(old)],
            "effects": list(_effects(old)),
            "rule_keys": old.get("grounds", []),
            "migrated": True,
        }
    return new


def with_unit(value: Any, unit: Unit) -> Any:
    """Format 1 kept positions in whatever unit the chart had. This writes that unit on each."""
    if isinstance(value, list):
        return [with_unit(item, unit) for item in value]
    if not isinstance(value, dict):
        return value
    if "name" in value and isinstance(value.get("at"), list):
        return {"unit": unit, **value}
    return {key: with_unit(item, unit) for key, item in value.items()}


def keep_copy(path: Path, data: bytes) -> None:
    """Keep a file of format 1 beside its new self. An earlier copy that differs is kept too."""
    copy = path.with_suffix(".format-1.bak")
    while copy.exists() and copy.read_bytes() != data:
        copy = copy.with_name(f"{copy.name}.bak")
    write_whole(copy, data)


def inputs_from_words(words: Sequence[str], parameters: Iterable[Parameter]) -> dict[str, object]:
    """The options of an old entry, so that it can be rerolled. Its arguments go under `""`."""
    by_flag = {flag: each for each in parameters for flag in each.flags}
    inputs: dict[str, Any] = {"": []}
    rest = iter(words)
    for word in rest:
        flag, equals, value = word.partition("=")
        if word == "--":
            inputs[""] += rest
        elif not (each := by_flag.get(flag)):
            if not word.startswith("-"):
                inputs[""].append(word)
            elif word in ("-C", "--campaign"):
                next(rest)
        elif each.is_switch:
            inputs[each.keyword] = flag == each.flag
        elif each.option.repeat:
            inputs.setdefault(each.keyword, []).append(value if equals else next(rest))
        else:
            inputs[each.keyword] = value if equals else next(rest)
    return inputs


def _events(old: Stored) -> Iterator[Stored]:
    """Format 1 kept sentences. They are kept whole, once for each audience if those differ."""
    referee, players = (_story(old.get("story", []), hidden) for hidden in ("players", "referee"))
    if referee == players:
        yield {"kind": "old-story", "blocks": referee}
    else:
        yield {"kind": "old-story", "blocks": referee, "audience": "referee"}
        yield {"kind": "old-story", "blocks": players, "audience": "players"}
    if old.get("working") or old.get("overridden"):
        working = {key: old.get(key, []) for key in ("working", "overridden")}
        yield {"kind": "old-working", **working}
    trail = old.get("trail", ())
    for before, visit in zip([None, *trail], trail, strict=False):
        audience = visit.get("audience", "all")
        if before and "audience" not in before:
            to = visit["place"] if audience == "all" else {"name": "somewhere"}
            leg = {"origin": before["place"], "to": to, "distance": {"amount": 0, "unit": "ly"}}
            yield {"kind": "departed", **leg, "at": before["clock"]}
        yield {"kind": "moved", "place": visit["place"], "at": visit["clock"], "audience": audience}


def _story(blocks: Sequence[Stored], hidden: str) -> list[Stored]:
    def shown(parts: Sequence[Stored]) -> list[Stored]:
        kept = (part for part in parts if part.get("audience") != hidden)
        return [{key: part[key] for key in part if key != "audience"} for part in kept]

    story = [{**b, "rows": shown(b["rows"])} if "rows" in b else b for b in shown(blocks)]
    return [block for block in story if block.get("rows", True)]


def _effects(old: Stored) -> Iterator[list[object]]:
    ship = old["ship"]
    for owner, person, field, *values in old.get("effects", ()):
        if field == "voyage":
            values = [each and _voyage(each) for each in values]
        elif field.startswith(LANE):
            owner, values = ship, [each and _lane(*each) for each in values]
        yield [owner, person, field, *values]
    seen = [v["place"].get("key") for v in old.get("trail", ()) if v.get("audience") != "referee"]
    known = [KNOWS_PLACE + key for key in seen if key]
    known += [f"{KNOWS_LANE}{a} > {b}" for a, b in pairwise(seen) if a and b]
    for _, _, field, _, voyage in old.get("effects", ()):
        stops = voyage["stages"] if field == "voyage" and voyage else ()
        known += [KNOWS_PLACE + stop["place"]["key"] for stop in stops if "key" in stop["place"]]
    yield from ([ship, "", field, None, True] for field in dict.fromkeys(known))


def _voyage(old: Stored) -> Stored:
    return {"stops" if key == "stages" else key: value for key, value in old.items()}


def _lane(start: Stored, end: Stored, length: float) -> Stored:
    """Only whole light-years could be earned, which shows the unit that this was kept in."""
    unit = min(LIGHT_YEARS, key=lambda u: round(abs((length * LIGHT_YEARS[u] + 0.5) % 1 - 0.5), 6))
    return {"start": start, "end": end, "length": {"amount": length, "unit": unit}}
