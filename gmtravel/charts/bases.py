"""The letters by which a sector file gives a world's bases."""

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


def from_legacy(letter: str, allegiance: str = "", remarks: str = "") -> str:
    """The Cepheus Engine's pirate bases, P and G, are naval bases to the Droyne and the Vargr."""
    alien = allegiance.startswith(("V", "Dr", "Dd")) or "Droy" in remarks
    if alien and letter in ("P", "G"):
        return "K"
    return _LEGACY.get(letter, letter)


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
