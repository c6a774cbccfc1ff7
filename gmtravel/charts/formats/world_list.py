"""Home-made lists of Traveller worlds, whose fields come in any order and are told by shape."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmtravel.charts.codes import from_legacy

# The tech level may be missing. Two digits are asked for, so that no name in capitals fits.
LOOSE_UWP = r"(?=[A-Z?]*[0-9][A-Z?]*[0-9]|\?{6})[A-Z?][0-9A-Z?]{6}(?:-[0-9A-Z?-]?)?"
# A field of short words that begins with a common trade code, perhaps after its bases.
TRADE_CODES = re.compile(
    r"(?i)(?:[A-Z] )*(?:Ag|As|Ba|Cp|De|Fl|Ga|He|Hi|Ht|Ic|In|Lo|Lt|Na|Ni|Po|Ri|Va|Wa)(?: \w\w?)*"
)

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


class _Letter(NamedTuple):
    """A lone letter that is a base or a zone, and which of those, if its own line shows it."""

    text: str
    column: int
    is_zone: bool | None


class ListedWorld:
    """One line of a list, sorted into the cells that a sector's table would have."""

    zone = ""
    pbg = ""  # a gas giant is its last digit
    stars = ""
    bases = ""
    allegiance = ""
    doubt = ""  # about a field that could mean two things
    has_block = False  # its bases are in a dotted block, so no other letter is one

    def __init__(self, line: str) -> None:
        uwp = _UWP.search(line)
        assert uwp, "only a listed world is read"
        digits = min(_HEX.finditer(line), key=lambda found: abs(found.start() - uwp.start()))
        rest = _blanked(_blanked(line, uwp), digits)
        name = _name_in(rest, max(uwp.start(), digits.start()))
        self.hex = digits[0]
        self.uwp = uwp[0]
        self.name = name[0] if name else ""
        if TRADE_CODES.fullmatch(self.name):
            self.doubt = f"{self.name} could be a name or a trade code, and is taken as a name"
        self._read_fields(_blanked(rest, name) if name else rest)

    def _read_fields(self, rest: str) -> None:
        codes: list[re.Match[str]] = []
        letters: list[re.Match[str]] = []
        words = list(_WORD.finditer(rest))
        for before, word in zip([None, *words], words, strict=False):
            text = word[0]
            if word["star"]:
                self.stars = f"{self.stars} {text.strip()}".strip()
            elif word["pbg"]:
                self.pbg = text
            elif before and before["pbg"] and _ALLEGIANCE.fullmatch(text) and codes:
                self.allegiance = text
            elif text.lower() in _ZONE_WORDS:
                self.zone = text
            elif text in ("G", "GG") or _DOTTED_BLOCK.fullmatch(text):
                self.pbg = self.pbg or ("??1" if "G" in text else "")
                if "." in text and len(text) > 3 and not self.has_block:
                    self.bases = "".join(letter for letter in text if letter in "NSP")
                    self.has_block = True
            elif text == "RG" or (text == "AG" and re.search("[A-Z][a-z]", rest)):
                self.doubt = f"{text} could be a code, or a zone and a gas giant, and is left out"
            else:
                (letters if _BASES.fullmatch(text) else codes).append(word)
        self.remarks = " ".join(code[0] for code in codes)
        self.letters = [
            _Letter(letter[0], letter.start(), _is_zone(letter, codes, letter is letters[0]))
            for letter in letters
        ]
        if any(word["pbg"] for word in words):
            self._read_base_g(words[: words.index(codes[0])] if codes else words)

    def _read_base_g(self, before_codes: Sequence[re.Match[str]]) -> None:
        """A G before the trade codes is a base if the PBG shows that it is not a gas giant."""
        if self.has_block or all(word[0] != "G" for word in before_codes):
            return
        if self.remarks and self.pbg.endswith("0"):
            self.bases += from_legacy("G", self.allegiance, self.remarks)
        else:
            self.doubt = "G could be a base, a green zone or a gas giant, and is left out"

    def settle_letters(self, certain: Sequence[_Letter]) -> None:
        """Make each lone letter a zone or a base. In doubt, follow others in the same column."""
        for text, column, is_zone in self.letters:
            if is_zone is None:
                alike = {each.is_zone for each in certain if abs(each.column - column) <= 1}
                is_zone = alike != {False}
                if len(alike) != 1:
                    self.doubt = f"{text} could be a base or a zone, and is taken as a zone"
            if is_zone:
                self.zone = text
            elif not self.has_block:
                sure = (each for each in text if each in (_SURE_BASES if text[1:] else _SURE_ALONE))
                self.bases += "".join(from_legacy(e, self.allegiance, self.remarks) for e in sure)


def is_listed_world(line: str) -> bool:
    return bool(_UWP.search(line) and _HEX.search(line))


def listed_worlds(lines: Mapping[int, str]) -> dict[int, ListedWorld]:
    """Read the worlds on these lines, by line number."""
    worlds = {
        n: ListedWorld(text.expandtabs()) for n, text in lines.items() if is_listed_world(text)
    }
    letters = (letter for world in worlds.values() for letter in world.letters)
    certain = [letter for letter in letters if letter.is_zone is not None]
    for world in worlds.values():
        world.settle_letters(certain)
    return worlds


def _blanked(line: str, found: re.Match[str]) -> str:
    return line[: found.start()] + " " * len(found[0]) + line[found.end() :]


def _name_in(rest: str, anchors_end: int) -> re.Match[str] | None:
    """The first text before the hex or the UWP; or else the last that has the shape of a name.

    Text that looks like trade codes is the name only if other codes follow, or no name does.
    """
    before = [field for field in _FIELD.finditer(rest, 0, anchors_end) if len(field[0]) > 1]
    after = list(_FIELD.finditer(rest, anchors_end))
    for field in before:
        if not TRADE_CODES.fullmatch(field[0]) or any(TRADE_CODES.fullmatch(f[0]) for f in after):
            return field
    for field in reversed(after):
        for word in re.finditer(r"\S+", field[0]):
            if name := _NAME.fullmatch(rest, field.start() + word.start(), field.end()):
                return name
    return next((field for field in before if " " not in field[0]), None)


def _is_zone(letter: re.Match[str], codes: list[re.Match[str]], is_first: bool) -> bool | None:
    """A lone A or R is a zone after the trade codes. Give None if its own line does not tell."""
    if letter[0] not in ("A", "R"):
        return False
    if codes and codes[0].start() > letter.start():
        return False if letter[0] == "A" and is_first else None
    return True if codes or not is_first else None
