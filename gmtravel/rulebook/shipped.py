"""The rules that ship in `rules/`, a folder for each game."""

from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from gmtravel.common.errors import located
from gmtravel.common.files import SHIPPED
from gmtravel.common.names import match, slug
from gmtravel.common.yaml_files import Document, shipped_document

Origin = Literal["printed", "parent", "ours", "house"]

# Sections in which a referee may add keys. Each shipped key is a file, read only when it is used.
OPEN_SECTIONS = ("drives", "tables")
# The section and name of the referee's `encounters:` list, which is written with no name.
OWN_ENCOUNTERS = ("encounters", "own")
DEFAULT_ENCOUNTERS = "default-encounters"

_FOLDER = SHIPPED / "rules"


class Rule(NamedTuple):
    key: str
    origin: Origin
    about: str
    value: Document | None  # None for a ruling that has no figure to change
    ours: str = ""  # the part that is ours, in a rule that otherwise is not
    secret: bool = False  # the players are not told of a house rule on it
    changed: bool = False  # by a house rule


@cache
def sections() -> list[str]:
    games = {folder.name for folder in _FOLDER.iterdir() if folder.is_dir()}
    return sorted(games.union(OPEN_SECTIONS))


@cache
def names_in(section: str) -> list[str]:
    if section in OPEN_SECTIONS:
        return sorted(path.stem for path in (_FOLDER / section).glob("*.yaml"))
    return list(_game(section))


def shipped_rule(section: str, name: str) -> Rule | None:
    if section not in OPEN_SECTIONS:
        return _game(section).get(name)
    if name not in names_in(section):
        return None
    document = with_parts(shipped_document(_FOLDER / section / f"{name}.yaml"))
    value = document.part("value") if section == "tables" else document
    return _rule(f"{section}.{name}", document, value)


def with_parts(drive: Document) -> Document:
    """Merge into a drive the shared parts that it `includes`. The drive's own keys win."""
    if not (isinstance(drive.data, dict) and "includes" in drive.data):
        return drive
    own = dict(drive.data)
    names = own.pop("includes")
    parts = {path.stem: path for path in sorted((_FOLDER / "drives" / "parts").glob("*.yaml"))}
    for name in map(str, names if isinstance(names, list) else [names]):
        with located(drive.where("includes")):
            shared = shipped_document(parts[match(name, parts, "part called")]).data
        for key, part in shared.items():
            written = next((each for each in own if slug(each) == slug(key)), key)
            mine = own.setdefault(written, part)
            if isinstance(mine, dict) and isinstance(part, dict):
                own[written] = part | mine
            elif key == "ours" and mine != part:
                own[written] = f"{mine} {part}"
    return drive.holding(own)


@cache
def _game(game: str) -> Mapping[str, Rule]:
    rules = {}
    for path in sorted((_FOLDER / game).glob("*.yaml")):
        if path.stem == "chart":
            continue
        document = shipped_document(path)
        for name, written in document.data.items():
            entry = document.part(name)
            value = entry.part("value") if "value" in written else None
            rules[name] = _rule(f"{game}.{name}", entry, value)
    return rules


def _rule(key: str, entry: Document, value: Document | None) -> Rule:
    written = entry.data
    about, ours = written["about"].strip(), written.get("ours", "").strip()
    return Rule(key, written["origin"], about, value, ours, secret="secret" in written)
