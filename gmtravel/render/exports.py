"""The mark that ends each file that we export, which says whose copy it is.

Only a file that has the mark may be replaced unasked. A spreadsheet has nowhere to keep one, so it
goes by its headings: the referee's copy has one more, `secret`.
"""

import zlib
from pathlib import Path

from gmtravel.results import Copy

LOG_HEADINGS = ("number", "date", "ship", "kind", "hours", "text", "details", "rolls")
ACCOUNT_HEADINGS = ("date", "text", "purpose", "amount", "balance")
RECAP_HEADINGS = ("part of the recap", "date", "ship", "text")

_COPIES: tuple[Copy, ...] = ("players", "referee")
_ENDINGS = {
    ".md": "[gmtravel]: # (copy for the {})",
    ".txt": "-# Made with gmtravel: copy for the {}",  # Discord shows this in small grey letters
    ".html": "<!-- gmtravel: copy for the {} --></html>",
    ".svg": "<!-- gmtravel: copy for the {} --></svg>",
    ".json": '"gmtravel_copy": "{}"\n}}',
}
_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
_ENOUGH = 200  # bytes


def ending(suffix: str, copy: Copy) -> str:
    """Give a document's last line, which has the mark and closes the outermost element."""
    return f"{_ENDINGS[suffix].format(copy)}\n"


def marked_svg(svg: str, copy: Copy) -> str:
    return svg.removesuffix("</svg>") + ending(".svg", copy)


def marked_png(png: bytes, copy: Copy) -> bytes:
    return png.removesuffix(_PNG_END) + _png_ending(copy)


def _png_ending(copy: Copy) -> bytes:
    """Give a PNG's last two chunks: a text chunk that has the mark, and the end."""
    kind, words = b"tEXt", f"Comment\0gmtravel: copy for the {copy}".encode()
    return len(words).to_bytes(4) + kind + words + zlib.crc32(kind + words).to_bytes(4) + _PNG_END


def csv_headings(copy: Copy, headings: tuple[str, ...]) -> tuple[str, ...]:
    return (*headings, "secret") if copy == "referee" else headings


def whose_copy(path: Path) -> Copy | None:
    """Say whose copy an exported file is, or None if gmtravel did not write it."""
    suffix = path.suffix.lower()
    with path.open("rb") as file:
        file.seek(0 if suffix == ".csv" else max(0, path.stat().st_size - _ENOUGH))
        data = file.read(_ENOUGH)
    return next((copy for copy in _COPIES if _has_mark(data, suffix, copy)), None)


def _has_mark(data: bytes, suffix: str, copy: Copy) -> bool:
    if suffix == ".png":
        return data.endswith(_png_ending(copy))
    text = data.decode("utf-8-sig", "replace").replace("\r", "")
    if suffix == ".csv":
        kinds = (LOG_HEADINGS, ACCOUNT_HEADINGS, RECAP_HEADINGS)
        return any(text.startswith(",".join(csv_headings(copy, top)) + "\n") for top in kinds)
    return suffix in _ENDINGS and text.rstrip().endswith(_ENDINGS[suffix].format(copy))
