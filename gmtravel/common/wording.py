"""Numbers and lists as they read in a sentence."""

import math
import re
import shlex
from collections.abc import Callable, Iterable, Mapping
from string import Formatter

# Control codes, the marks that reorder text, and halves of characters.
_UNSAFE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def inert(text: str) -> str:
    """Escape control characters, so that a terminal shows them and does not obey them."""
    return text if text.isprintable() else re.sub(_UNSAFE, lambda bad: ascii(bad[0])[1:-1], text)


def number(value: float) -> str:
    """Format a number as `1,234` or `2.5`. A tiny one gets more decimals, as in `0.0042`."""
    if value and abs(value) < 0.01:
        return f"{value:.2g}"
    return f"{round(value, 9):,.2f}".rstrip("0").rstrip(".")


def signed(value: float) -> str:
    return f"+{number(value)}" if value >= 0 else number(value)


def percent(chance: float) -> str:
    """Format a chance from 0 to 1. Only a certainty is 100%, and only an impossibility 0%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if chance > 0.999 and not math.isclose(chance, 1, abs_tol=1e-12):
        return ">99.9%"
    # Rounded twice, so that two sums of the same chance never fall on either side of a half.
    return f"{round(100 * chance, 9):.1f}".removesuffix(".0") + "%"


def counted(count: float, noun: str, plural: str = "") -> str:
    """Write a count with its noun: `1 jump`, `2 jumps`, or with `plural`, `2 people`."""
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], joint: str = "and", most: int = 100) -> str:
    """Join items as `a, b and c`. After `most` items, the rest are only counted."""
    words = list(items)
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def sentence(text: str) -> str:
    """Text with a capital at its start, and the rest left alone."""
    return text[:1].upper() + text[1:]


def without_sentences(text: str, pattern: str) -> str:
    """Leave out each sentence in which a regular expression is found."""
    sentences = re.split(r"(?<=[.!?]) ", text)
    return " ".join(each for each in sentences if not re.search(pattern, each))


def typed(*words: str) -> str:
    """Words as they are typed at a prompt. Double quotes suit POSIX and Windows shells alike."""
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if word and all(letter.isalnum() or letter in "-_.,:=+/" for letter in word):
        return word
    if any(letter in '"$`\\!' for letter in word):  # double quotes would not tame these
        return shlex.quote(word)
    return f'"{word}"'


class _Filler(Formatter):
    def __init__(self, styles: Mapping[str, Callable[..., str]]) -> None:
        self.styles = styles

    def format_field(self, value: object, style: str) -> str:
        return self.styles[style](value) if style in self.styles else format(value, style)


def filled(template: str, values: Mapping[str, object], span: Callable[[float], str]) -> str:
    """A template whose fields may be styled: `After {hours:span}, {chance:percent}`."""
    styles: dict[str, Callable[..., str]] = {
        "span": span,
        "number": number,
        "percent": percent,
        "signed": signed,
        "listed": listed,
    }
    return _Filler(styles).vformat(template, (), values)
