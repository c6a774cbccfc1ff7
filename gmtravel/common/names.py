"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from gmtravel.common.errors import Ambiguous, BadInput
from gmtravel.common.wording import listed

_IGNORED = " \t\xa0'‘’ʼ`´-‐‑–—_"
# These letters have no decomposed form, so their accent has to be dropped by hand.
_PLAIN = str.maketrans("øłđħı", "oldhi", _IGNORED)
# Accents, and the vowel points of Hebrew and Arabic. Other marks, as in й or ガ, make a new letter.
_ACCENT = "(?<![\u0438\u0456])[\u0300-\u036f]|[\u0591-\u05c7\u064b-\u065f]"
_MOST_LISTED = 12


def fold(name: str) -> str:
    """Remove case, accents, apostrophes, hyphens and spaces from a name, for comparing."""
    folded = name.casefold().translate(_PLAIN)
    if folded.isascii():
        return folded
    return re.sub(_ACCENT, "", unicodedata.normalize("NFKD", folded))


def slug(words: str) -> str:
    """`Solar Flare` or `solar_flare` as the keyword `solar-flare`."""
    return "-".join(words.lower().replace("_", " ").split())


def nearest(typed: str, names: Iterable[str], likeness: float = 0.6) -> str | None:
    """The name that was most likely meant, if any is close."""
    from difflib import get_close_matches

    by_fold = {fold(name): name for name in names}
    close = get_close_matches(fold(typed)[:200], by_fold, n=1, cutoff=likeness)
    return by_fold[close[0]] if close else None


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence, with a space before it, that offers the nearest name or a short list of all."""
    known = list(names)
    if likely := nearest(typed, known):
        return f" Did you mean {likely}?"
    return f" Choose from {listed(known, 'or')}." if 0 < len(known) <= 2 * _MOST_LISTED else ""


def ambiguous(typed: str, matches: list[str]) -> Ambiguous:
    shown = listed(matches, "or", most=_MOST_LISTED)
    return Ambiguous(f"'{typed}' could be {shown}.", typed, tuple(matches))


def match(typed: str, names: Iterable[str], what: str) -> str:
    """The one of `names` that was typed: exactly, then folded, then by a unique prefix."""
    known = list(names)
    return _only(_matches(typed, known), typed, known, what)


def match_person(typed: str, names: Iterable[str]) -> str:
    return match_any_word(typed, names, "one aboard called")


def match_any_word(typed: str, names: Iterable[str], what: str) -> str:
    """As `match`; and failing that, by the start of any one word, such as a surname."""
    known, wanted = list(names), fold(typed)
    whole = [name for name in known if wanted in map(fold, name.split())]
    if len(whole) == 1 and wanted not in map(fold, known):  # `Wind` is not the start of Windfall
        return whole[0]
    found = _matches(typed, known)
    if wanted and not found:
        found = [name for name in known if any(fold(w).startswith(wanted) for w in name.split())]
    return _only(found, typed, known, what)


def _matches(typed: str, known: list[str]) -> list[str]:
    if typed in known:
        return [typed]
    wanted = fold(typed)
    folded = [(fold(name), name) for name in known]
    same = [name for key, name in folded if key == wanted]
    return same or [name for key, name in folded if wanted and key.startswith(wanted)]


def _only(found: list[str], typed: str, known: list[str], what: str) -> str:
    if len(found) > 1:
        raise ambiguous(typed, found)
    if not found:
        raise BadInput(f"There is no {what} '{typed}'.{suggestion(typed, known)}")
    return found[0]
