"""A handout as Markdown: a whole file, or pieces that each fit in a message on Discord."""

import html
import re
import textwrap
from collections.abc import Iterable, Iterator

from gmtravel.common.blocks import Block, Grid, Line
from gmtravel.common.wording import inert
from gmtravel.render.logs.document import Document, dice, folded, heading_of, is_scene, secret_mark

_MARKUP = re.compile(r"[\\`*_\[\]|#~$]")
# At the start of a line, these would begin a list or underline a heading.
_OPENING = re.compile(r"(?=[-+=])|\d+(?=[.)](?:\s|$))")
_ROOM = 2000 - 50  # in a message, apart from its last line: the separator, or the export's mark
_SURE_TO_FIT = 900  # characters, even if each of them counts twice
# A backslash does not stop a mention or every link, so a space of no width goes inside them.
# These are the places for one: in mentions, addresses and emoji names, and before a command.
_LIVE = re.compile(r"(?<=[@<])|(?<=\w\.)(?=[a-zA-Z]+/)|(?<=\D:)(?=\S)|^(?=[:/])")


def as_markdown(document: Document) -> Iterator[str]:
    """A paragraph at a time."""
    yield from (f"# {_text(document.title)}", _text(document.subtitle))
    if document.heading:
        yield f"## {_text(document.heading)}"
    level = "###" if document.has_chapters or document.heading else "##"
    for run in folded(document.passages):
        page = run[0]
        if page.housekeeping:
            yield from _fold("Housekeeping", (f"{each.date}: {each.text}" for each in run))
        elif page.kind == "chapter":
            yield f"## {_text(page.text)}{secret_mark(page)}"
        else:
            yield f"{level} {_text(document.when(page))}"
            heading = _text(page._heading)
            yield f"> {heading}" if page.kind == "note" else f"**{heading}**"
            for block in page._story:
                yield from _paragraph(block, "> " if is_scene(block, page) else "")
            yield from _fold("Dice", dice(page)) if page._rolls else ()
    for block in document.blocks:
        yield from _paragraph(block, "## " if heading_of(block) else "")


def _fold(summary: str, lines: Iterable[str]) -> Iterator[str]:
    yield f"<details><summary>{summary}</summary>"
    yield "\n".join(f"- {_text(line)}" for line in lines)
    yield "</details>"


def _paragraph(block: Block, prefix: str) -> Iterator[str]:
    if isinstance(block, Line) and block.text:
        yield prefix + _text(block.text)
    elif isinstance(block, Grid):
        rule = ["--:" if heading.endswith(">") else "---" for heading in block.headings]
        headings = [_text(heading.removesuffix(">")) for heading in block.headings]
        rows = [[_text(cell) for cell in row.cells] for row in block.rows]
        yield "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, rule, *rows))


def _text(text: str) -> str:
    return html.escape(_escaped(text), quote=False)


def _escaped(text: str) -> str:
    """On one line, and with nothing in it that Markdown would take for markup."""
    line = " ".join(inert(text).split())
    line = _MARKUP.sub(lambda found: "\\" + found[0], line)
    line = line.replace("://", r":\//").replace("www.", r"www\.")  # which would become links
    if opening := _OPENING.match(line):
        line = f"{opening[0]}\\{line[opening.end() :]}"
    return line


# For a chat.


def as_chat(document: Document, ending: str) -> Iterator[str]:
    """Give one message at a time. A passage is split only if it is too long for a message."""
    piece, number = "", 1
    for paragraph in _chat_paragraphs(document):
        whole = "".join(paragraph)
        for part in [whole] if _length(whole) <= _ROOM else paragraph:
            if _length(piece + part) > _ROOM:
                yield f"{piece.strip()}\n\n-# ---------- End of piece {number} ----------\n\n"
                piece, number = "", number + 1
            piece += part
    yield f"{piece.strip()}\n\n{ending}"


def _chat_paragraphs(document: Document) -> Iterator[list[str]]:
    """Give the lines that belong together. A heading stays with what follows it."""
    lines = [*_lines(document.title, "# {}"), *_lines(document.subtitle)]
    lines += _heading(document.heading)
    for page in document.passages:
        if page.kind == "chapter":
            lines += _heading(page.text + secret_mark(page))
        elif not page.housekeeping:
            lines += _lines(document.when(page), "\n**{}**")
            lines += _lines(page._heading, "> {}" if page.kind == "note" else "{}")
            for block in page._story:
                lines += _block_lines(block, "> {}" if is_scene(block, page) else "{}")
            yield lines
            lines = []
    for block in document.blocks:
        if heading := heading_of(block):
            lines += _heading(heading)
        else:
            yield [*lines, *_block_lines(block)]
            lines = []
    yield lines


def _heading(text: str) -> list[str]:
    return _lines(text, "\n## {}")


def _block_lines(block: Block, form: str = "{}") -> list[str]:
    """A chat has no tables, so each row becomes an item in a list."""
    if isinstance(block, Grid):
        return [line for row in block.rows for line in _lines(_row(block, row.cells), "- {}")]
    return _lines(block.text, form) if isinstance(block, Line) else []


def _row(grid: Grid, cells: Iterable[str]) -> str:
    names = ("" if each == "For" else each.removesuffix(">").lower() for each in grid.headings)
    (_, first), *others = zip(names, cells, strict=True)
    named = (f"{name} {cell}".strip() for name, cell in others if cell)
    return ": ".join(filter(None, (first, ", ".join(named))))


def _lines(text: str, form: str = "{}") -> list[str]:
    """Make text harmless and put it in `form`: on one line, unless no message could hold it."""
    if not (safe := _LIVE.sub("\u200b", _escaped(text)).replace(">", r"\>")):
        return []
    if _length(line := f"\n{form.format(safe)}") <= _ROOM:
        return [line]
    parts = textwrap.wrap(inert(text), _SURE_TO_FIT)
    return [line for part in parts for line in _lines(part, form)]


def _length(text: str) -> int:
    """Count in UTF-16, the strictest way that Discord counts, in which an emoji is 2 or more."""
    return len(text.encode("utf-16-le")) // 2
