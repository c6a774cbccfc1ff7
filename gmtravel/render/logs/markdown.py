"""A handout as Markdown."""

import html
import re
from collections.abc import Iterable, Iterator

from gmtravel.common.blocks import Block, Grid, Line
from gmtravel.common.wording import inert
from gmtravel.render.logs.document import Document
from gmtravel.render.logs.folding import dice, folded, is_scene

_MARKUP = re.compile(r"[\\`*_\[\]|#~$]")
# At the start of a line, these would begin a list or underline a heading.
_OPENING = re.compile(r"(?=[-+=])|\d+(?=[.)](?:\s|$))")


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
            continue
        if page.kind == "chapter":
            yield f"## {_text(page.text)}{' (secret)' * page._secret}"
            continue
        yield f"{level} {_text(document.when(page))}"
        yield f"> {_text(page.text)}" if page.kind == "note" else f"**{_text(page.text)}**"
        for block in page._story:
            yield from ("> " * is_scene(block, page) + each for each in _blocks([block]))
        yield from _fold("Dice", dice(page)) if page._rolls else ()
    for block in document.blocks:
        is_heading = isinstance(block, Line) and block.tone == "title"
        yield from ("## " * is_heading + each for each in _blocks([block]))


def _fold(summary: str, lines: Iterable[str]) -> Iterator[str]:
    yield f"<details><summary>{summary}</summary>"
    yield "\n".join(f"- {_text(line)}" for line in lines)
    yield "</details>"


def _blocks(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Line) and block.text:
            yield _text(block.text)
        elif isinstance(block, Grid):
            rule = ["--:" if heading.endswith(">") else "---" for heading in block.headings]
            headings = [_text(heading.removesuffix(">")) for heading in block.headings]
            rows = [[_text(cell) for cell in row.cells] for row in block.rows]
            yield "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, rule, *rows))


def _text(text: str) -> str:
    return html.escape(escaped(text), quote=False)


def escaped(text: str) -> str:
    """On one line, and with nothing in it that Markdown would take for markup."""
    line = " ".join(inert(text).split())
    line = _MARKUP.sub(lambda found: "\\" + found[0], line)
    line = line.replace("://", r":\//").replace("www.", r"www\.")  # which would become links
    if opening := _OPENING.match(line):
        line = f"{opening[0]}\\{line[opening.end() :]}"
    return line
