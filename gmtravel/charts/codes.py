"""The codes by which a Traveller sector gives a world's fuel, bases and allegiance."""

import re
from collections.abc import Mapping

from gmtravel.charts.contents import FUEL_BITS
from gmtravel.common.names import fold

BASES = {
    "N": "naval base",
    "K": "naval base",
    "S": "scout base",
    "W": "way station",
    "D": "naval depot",
    "M": "military base",
    "O": "naval outpost",
    "V": "exploration base",
    "C": "corsair base",
    "R": "clan base",
    "T": "Tlaukhu base",
    "E": "embassy",
    "P": "pirate base",
}
# A legacy file has room for one letter, so some stand for two bases, or for one people's navy.
_LEGACY = {"A": "NS", "2": "NS", "B": "NW", "F": "KM", "Z": "KM", "H": "CK", "U": "RT"}
_LEGACY |= {"G": "SP", "J": "K", "L": "K", "Q": "M", "X": "W", "Y": "D"}
_PORTS = dict.fromkeys("AB", FUEL_BITS["refined"]) | dict.fromkeys("CD", FUEL_BITS["unrefined"])
_SOME = frozenset("123456789ABCDEF")  # a figure above 0; X and ? are unknown
_BREATHABLE = frozenset("0123456789DEF")  # under atmospheres A to C, the seas are not water or ice


def fuel_flags(uwp: str, pbg: str) -> int:
    """Give the fuel that a world's starport, gas giants and water offer."""
    flags = _PORTS.get(uwp[:1], 0)
    if pbg.rstrip()[-1:] in _SOME:
        flags |= FUEL_BITS["gas-giant"]
    if uwp[3:4] in _SOME and uwp[2] in _BREATHABLE:
        flags |= FUEL_BITS["water"]
    return flags


def from_legacy(letter: str, allegiance: str = "", remarks: str = "") -> str:
    """Convert an old base code. P and G are Cepheus pirate bases, or Droyne and Vargr naval."""
    alien = allegiance.startswith(("V", "Dr", "Dd")) or "Droy" in remarks
    if alien and letter in ("P", "G"):
        return "K"
    return _LEGACY.get(letter, letter if letter in BASES else "")


def base_names(letters: str) -> list[str]:
    return list(dict.fromkeys(BASES.get(letter, letter) for letter in letters))


def letters_for(text: str) -> set[str]:
    """The bases that `N`, `naval` or `naval base` stands for."""
    wanted = fold(text)
    if len(wanted) == 1:
        return {wanted.upper()}
    return {
        letter for letter, name in BASES.items() if wanted in (fold(name), *map(fold, name.split()))
    }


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
