"""The log as Markdown."""

import re
from collections.abc import Iterable, Iterator

from gmtravel.common.blocks import Block, Grid, Line
from gmtravel.common.wording import inert
from gmtravel.results import Log

_MARKUP = re.compile(r"[\\`*_\[\]|#~$]|(?<=:)//|(?<=www)\.|^[-+=]|(?<=\d)[.)](?=\s|$)")
_ENTITIES = str.maketrans({"<": "&lt;", ">": "&gt;", "&": "&amp;"})


def as_markdown(log: Log, title: str, subtitle: str) -> str:
    parts = [f"# {_text(title)}", _text(subtitle)]
    several = len(log.ships) > 1
    for page in log.entries:
        ship = f", {page.ship}" if several else ""
        parts.append(f"## {_text(page.date + ship)}{' (secret)' if page.secret else ''}")
        parts.append(_text(page.text) if page.kind == "note" else f"**{_text(page.text)}**")
        parts += _blocks(page._story)
    return "\n\n".join(parts) + "\n"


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
    """On one line, and with nothing in it that Markdown would take for markup."""
    line = " ".join(inert(text).split())
    return _MARKUP.sub(lambda found: _escaped(found, line), line).translate(_ENTITIES)


def _escaped(found: re.Match[str], line: str) -> str:
    # A stop after a number starts a list only where that number starts the line.
    plain = (
        found[0] in ".)"
        and line[found.start() - 1].isdigit()
        and not line[: found.start()].isdigit()
    )
    return found[0] if plain else "\\" + found[0]
