"""SVG elements as strings. There are no ids or style sheets, so a map can sit in any page."""

import re
import unicodedata
from html import escape

# A point on the page, in pixels: x is the real part, and y, downward, the imaginary.
Point = complex

PAPER = "#ffffff"
HALO = {"stroke": PAPER, "stroke_width": "3", "stroke_linejoin": "round", "paint_order": "stroke"}

_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Widths in ems, erring wide, for Helvetica and the faces that stand in for it.
_WIDTHS = {
    **dict.fromkeys("ijl'.,:;|! ", 0.28),
    **dict.fromkeys("Iftr()-/", 0.35),
    **dict.fromkeys("mwMW@%", 0.9),
}


def element(tag: str, inside: str = "", **attributes: str | float | None) -> str:
    """Write an SVG element. `inside` is not escaped. `stroke_width` becomes `stroke-width`."""
    written = "".join(
        f' {key.replace("_", "-")}="{safe(value) if isinstance(value, str) else _figure(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{inside}</{tag}>" if inside else f"<{tag}{written}/>"


def group(parts: list[str], **style: str | float | None) -> str:
    return element("g", "\n".join(filter(None, parts)), **style) if any(parts) else ""


def text(at: Point, words: str, size: float, **style: str | float | None) -> str:
    return element("text", safe(words), x=at.real, y=at.imag, font_size=size, **style)


def circle(at: Point, radius: float, **style: str | float | None) -> str:
    return element("circle", "", cx=at.real, cy=at.imag, r=radius, **style)


def path(*lines: list[Point], closed: bool = False, **style: str | float | None) -> str:
    points = (" ".join(f"{_figure(at.real)},{_figure(at.imag)}" for at in line) for line in lines)
    return element("path", "", d="".join(f"M{line}{'Z' * closed}" for line in points), **style)


def safe(words: str) -> str:
    return escape(_NOT_XML.sub(" ", words))


def text_width(words: str, size: float, *, bold: bool = False) -> float:
    return sum(map(_ems, words)) * size * (1.08 if bold else 1)


def _ems(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return _WIDTHS.get(letter, 0.73 if letter.isupper() else 0.56 if letter.isascii() else 0.64)


def _figure(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
