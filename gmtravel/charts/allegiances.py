"""The names of the powers that Traveller's allegiance codes stand for."""

import re
from collections.abc import Mapping

from gmtravel.common.names import fold

EMPIRES = {
    "Im": "Third Imperium",
    "Zh": "Zhodani Consulate",
    "So": "Solomani Confederation",
    "Hv": "Hive Federation",
    "Kk": "Two Thousand Worlds",
}
_OTHERS = {"SwCf": "Sword Worlds Confederation", "DaCf": "Darrian Confederation"}


def usual_name(code: str) -> str:
    """Give the name that a code has wherever a sector does not say otherwise."""
    is_standard = re.fullmatch(r"..(?:[A-Z]\w)?", code)
    return _OTHERS.get(code) or (EMPIRES.get(code[:2], "") if is_standard else "")


def allegiance_name(code: str, of_its_sector: Mapping[str, str]) -> str:
    return of_its_sector.get(code) or usual_name(code)


def is_called(typed: str, code: str, name: str) -> bool:
    """Match an allegiance by its code, the code's first two letters, or its name up to a comma."""
    usual = usual_name(code)
    # A sector may call the same power `Zhodani`, or one of its provinces by a longer name.
    stems = {word[:5] for word in usual.split()} - {"Confe", "World"}
    same_power = not name or any(word[:5] in stems for word in name.split())
    names = code, code[:2], name, name.split(",")[0], usual if same_power else ""
    return bool(fold(typed)) and fold(typed) in map(fold, names)
