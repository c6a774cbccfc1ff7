"""Blocks as rich draws them. Whatever a user wrote is shown, and never obeyed."""

from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from gmtravel.common.blocks import Block, Grid, Line, Picture, Tone
from gmtravel.common.wording import inert

_STYLES: dict[Tone, str] = {
    "plain": "",
    "title": "bold",
    "good": "bold green",
    "bad": "bold red",
    "warn": "yellow",
    "quiet": "dim",
    "command": "bold cyan",
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """rich would exit with status 1, which here means that nothing was done."""
        raise BrokenPipeError


def print_blocks(blocks: Iterable[Block]) -> None:
    console = _Console(highlight=False)
    with console:  # one write, so that the screen appears at once
        for block in blocks:
            # A command is left for the terminal to wrap, so that it can be copied whole.
            whole = isinstance(block, Line) and block.tone == "command"
            for part in _parts(block):
                console.print(part, soft_wrap=whole)


def renderable(blocks: Iterable[Block]) -> RenderableType:
    return Group(*(part for block in blocks for part in _parts(block)))


def print_message(message: str, tone: Tone) -> None:
    """Print to standard error. Only a terminal gets wrapped lines; a script gets one line."""
    console = _Console(stderr=True, highlight=False)
    console.print(_text(message, tone), soft_wrap=not console.is_terminal)


def print_markdown(text: str) -> None:
    from rich.markdown import Markdown

    _Console(highlight=False).print(Markdown(text, code_theme="ansi_dark", hyperlinks=False))


def _text(text: str, tone: Tone = "plain") -> Text:
    return Text(inert(text), _STYLES[tone])


def _parts(block: Block) -> Iterator[RenderableType]:
    if isinstance(block, Grid):
        yield _table(block.trimmed())
    elif isinstance(block, Picture):
        for runs in block.lines:
            yield Text.assemble(*(_text(*run) for run in runs), no_wrap=True, overflow="crop")
    elif indent := len(block.text) - len(block.text.lstrip(" ")):
        yield Padding.indent(_text(block.text[indent:], block.tone), indent)
    else:
        yield _text(block.text, block.tone)


def _table(grid: Grid) -> Table:
    headed = any(grid.headings)
    table = Table(
        box=box.SIMPLE_HEAD if headed else None,
        show_header=headed,
        show_edge=False,
        pad_edge=False,
        collapse_padding=headed,
    )
    for heading in grid.headings:
        right = heading.endswith(">")
        table.add_column(
            _text(heading.removesuffix(">")), justify="right" if right else "left", overflow="fold"
        )
    for row in grid.rows:
        table.add_row(*(_text(cell, row.tone) for cell in row.cells))
    return table
