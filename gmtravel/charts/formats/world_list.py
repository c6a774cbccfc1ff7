"""Home-made lists of Traveller worlds, whose fields come in any order and are told by shape."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gmtravel.charts.codes import from_legacy

# The tech level may be missing. Two digits are asked for, so that no name in capitals fits.
LOOSE_UWP = r"(?=[A-Z?]*[0-9][A-Z?]*[0-9]|\?{6})[A-Z?][0-9A-Z?]{6}(?:-[0-9A-Z?-]?)?"

_UWP = re.compile(rf"(?<![^\s,;|]){LOOSE_UWP}(?![^\s,;|])")
_HEX = re.compile(r"(?<![^\s,;|])(?:0[1-9]|[12][0-9]|3[0-2])(?:0[1-9]|[1-3][0-9]|40)(?![^\s,;|])")
_FIELD = re.compile(r"[^\s,;|]+(?: [^\s,;|]+)*")  # words with single spaces between them
_NAME = re.compile(r"(?!Amber\b|Red$|Green$)[^\W\d_a-z][^\sA-Z\d.]{2}[^\t]*")
_WORD = re.compile(
    r"(?P<star>[OBAFGKM][0-9] ?(?:I[ab]|I{1,3}|IV|VI?|D)?(?![^\s,;|]))"
    r"|(?P<pbg>[0-9X?][0-9A-FX?]{2}(?![^\s,;|]))"
    r"|(?P<other>[(\[{][^)\]}]*[)\]}]\S*|[^\s,;|]+)"
)
# Letters that could be bases, and are not a trade code in capitals.
_BASES = re.compile(r"[A-Z2]|(?!(?:AS|WA|NA|DA|PA|SA|CP|CS|NI|IN|IC|RI|PI|RS)$)[NSAWDPMKCRTI]{2,6}")
_DOTTED_BLOCK = re.compile(r"[A-Z-]*\.[A-Z.-]*|-+")
# Other letters mean different things in different lists, so they are never made bases.
_SURE_BASES = "NSWDMKP"
_SURE_ALONE = _SURE_BASES + "A2"
_ALLEGIANCE = re.compile(r"[A-Z][a-z](?:[A-Z]\w)?")  # if it follows the codes and the PBG
_ZONE_WORDS = ("amber", "red", "green", "az", "rz")


class ListedWorld(NamedTuple):
    """The cells that a sector's table would have. A gas giant is the last digit of `pbg`."""

    hex: str
    name: str
    uwp: str
    remarks: str
    zone: str
    pbg: str
    stars: str
    bases: str = ""
    allegiance: str = ""
    doubt: str = ""  # about a field that could mean two things
    has_block: bool = False  # its bases are in a dotted block, so no other letter is one


class _Letter(NamedTuple):
    """A lone letter that is a base or a zone, and which of those, if its own line shows it."""

    text: str
    column: int
    is_zone: bool | None


def is_listed_world(line: str) -> bool:
    return bool(_UWP.search(line) and _HEX.search(line))


def listed_worlds(lines: Mapping[int, str]) -> Iterator[tuple[int, ListedWorld]]:
    """A lone A or R is a zone after the trade codes. With none, the other lines' columns tell."""
    read = {number: _read(line.expandtabs()) for number, line in lines.items()}
    certain = [each for _, letters in read.values() for each in letters if each.is_zone is not None]
    for number, (world, letters) in read.items():
        for text, column, is_zone in letters:
            if is_zone is None:
                alike = {each.is_zone for each in certain if abs(each.column - column) <= 1}
                is_zone = alike != {False}
                if len(alike) != 1:
                    doubt = f"{text} could be a base or a zone, and is taken as a zone"
                    world = world._replace(doubt=doubt)
            if is_zone:
                world = world._replace(zone=text)
            elif not world.has_block:
                sure = (each for each in text if each in (_SURE_BASES if text[1:] else _SURE_ALONE))
                bases = (from_legacy(each, world.allegiance, world.remarks) for each in sure)
                world = world._replace(bases=world.bases + "".join(bases))
        yield number, world


def _read(line: str) -> tuple[ListedWorld, list[_Letter]]:
    uwp = _UWP.search(line)
    hexes = list(_HEX.finditer(line))
    assert uwp, "only a listed world is read"
    digits = min(hexes, key=lambda found: abs(found.start() - uwp.start()))
    rest = _blanked(_blanked(line, uwp), digits)
    name = _name_in(rest, max(uwp.start(), digits.start()))
    world = ListedWorld(digits[0], name[0] if name else "", uwp[0], "", "", "", "")
    return _with_fields(world, _blanked(rest, name) if name else rest)


def _blanked(line: str, found: re.Match[str]) -> str:
    return line[: found.start()] + " " * len(found[0]) + line[found.end() :]


def _name_in(rest: str, anchors_end: int) -> re.Match[str] | None:
    """The first text before the hex or the UWP; or else the last that has the shape of a name."""
    before = [field for field in _FIELD.finditer(rest, 0, anchors_end) if len(field[0]) > 1]
    for field in reversed(list(_FIELD.finditer(rest, anchors_end)) if not before else ()):
        for word in re.finditer(r"\S+", field[0]):
            if name := _NAME.fullmatch(rest, field.start() + word.start(), field.end()):
                return name
    return next(iter(before), None)


def _with_fields(world: ListedWorld, rest: str) -> tuple[ListedWorld, list[_Letter]]:
    words = list(_WORD.finditer(rest))
    codes: list[re.Match[str]] = []
    letters: list[re.Match[str]] = []
    for before, word in zip([None, *words], words, strict=False):
        text = word[0]
        if word["star"]:
            world = world._replace(stars=f"{world.stars} {text.strip()}".strip())
        elif word["pbg"]:
            world = world._replace(pbg=text)
        elif before and before["pbg"] and _ALLEGIANCE.fullmatch(text) and codes:
            world = world._replace(allegiance=text)
        elif text.lower() in _ZONE_WORDS:
            world = world._replace(zone=text)
        elif text in ("G", "GG") or _DOTTED_BLOCK.fullmatch(text):
            world = world._replace(pbg=world.pbg or ("??1" if "G" in text else ""))
            if "." in text and len(text) > 3 and not world.has_block:
                bases = "".join(letter for letter in text if letter in "NSP")
                world = world._replace(bases=bases, has_block=True)
        elif text == "RG" or (text == "AG" and re.search("[A-Z][a-z]", rest)):
            doubt = f"{text} could be a code, or a zone and a gas giant, and is left out"
            world = world._replace(doubt=doubt)
        else:
            (letters if _BASES.fullmatch(text) else codes).append(word)
    world = world._replace(remarks=" ".join(code[0] for code in codes))
    return world, [
        _Letter(letter[0], letter.start(), _is_zone(letter, codes, letters[:index]))
        for index, letter in enumerate(letters)
    ]


def _is_zone(
    letter: re.Match[str], codes: list[re.Match[str]], earlier: list[re.Match[str]]
) -> bool | None:
    if letter[0] not in ("A", "R"):
        return False
    if codes and codes[0].start() > letter.start():
        return False if letter[0] == "A" and not earlier else None
    return True if codes or earlier else None
