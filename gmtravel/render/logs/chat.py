"""A handout for Discord and similar chats, in pieces that each fit in one message."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from gmtravel.common.blocks import Block, Grid, Line
from gmtravel.common.wording import inert
from gmtravel.render.exports import Copy, ending
from gmtravel.render.logs.document import Document
from gmtravel.render.logs.folding import is_scene
from gmtravel.render.logs.markdown import escaped

_ROOM = 2000 - 50  # in a message, apart from its last line: the separator, or the export's mark
_SURE_TO_FIT = 900  # characters, even if each of them counts twice
# A backslash does not stop a mention or every link, so a space of no width goes inside them.
# These are the places for one: in mentions, addresses and emoji names, and before a command.
_LIVE = re.compile(r"(?<=[@<])|(?<=\w\.)(?=[a-zA-Z]+/)|(?<=\D:)(?=\S)|^(?=[:/])")


def as_chat(document: Document, copy: Copy) -> Iterator[str]:
    """Give one message at a time. A passage is split only if it is too long for a message."""
    piece, number = "", 1
    for paragraph in _paragraphs(document):
        whole = "".join(paragraph)
        for part in [whole] if _length(whole) <= _ROOM else paragraph:
            if _length(piece + part) > _ROOM:
                yield f"{piece.strip()}\n\n-# ---------- End of piece {number} ----------\n\n"
                piece, number = "", number + 1
            piece += part
    yield f"{piece.strip()}\n\n{ending('.txt', copy)}"


def _paragraphs(document: Document) -> Iterator[list[str]]:
    """Give the lines that belong together. A heading stays with what follows it."""
    lines = [*_lines(document.title, "# {}"), *_lines(document.subtitle)]
    lines += _heading(document.heading)
    for page in document.passages:
        if page.kind == "chapter":
            lines += _heading(page.text + " (secret)" * page._secret)
        elif not page.housekeeping:
            lines += _lines(document.when(page), "\n**{}**")
            lines += _lines(page.text, "> {}" if page.kind == "note" else "{}")
            for block in page._story:
                lines += _block(block, "> {}" if is_scene(block, page) else "{}")
            yield lines
            lines = []
    for block in document.blocks:
        if isinstance(block, Line) and block.tone == "title":
            lines += _heading(block.text)
        else:
            yield [*lines, *_block(block)]
            lines = []
    yield lines


def _heading(text: str) -> list[str]:
    return _lines(text, "\n## {}")


def _block(block: Block, form: str = "{}") -> list[str]:
    """A chat has no tables, so each row becomes an item in a list."""
    if isinstance(block, Grid):
        return [line for row in block.rows for line in _lines(_row(block, row.cells), "- {}")]
    return _lines(block.text, form) if isinstance(block, Line) else []


def _row(grid: Grid, cells: Iterable[str]) -> str:
    names = (each.removesuffix(">").lower() * (each != "For") for each in grid.headings)
    (_, first), *others = zip(names, cells, strict=True)
    named = (f"{name} {cell}".strip() for name, cell in others if cell)
    return ": ".join(filter(None, (first, ", ".join(named))))


def _lines(text: str, form: str = "{}") -> list[str]:
    """Make text harmless and put it in `form`: on one line, unless no message could hold it."""
    if not (safe := _LIVE.sub("\u200b", escaped(text)).replace(">", r"\>")):
        return []
    if _length(line := f"\n{form.format(safe)}") <= _ROOM:
        return [line]
    parts = textwrap.wrap(inert(text), _SURE_TO_FIT)
    return [line for part in parts for line in _lines(part, form)]


def _length(text: str) -> int:
    """Count in UTF-16, the strictest way that Discord counts, in which an emoji is 2 or more."""
    return len(text.encode("utf-16-le")) // 2
