"""The log as a file, in the format that its name asks for. It comes a piece at a time."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from gmtravel.common.blocks import Block
from gmtravel.common.data import plain
from gmtravel.common.lazy import Lazy
from gmtravel.render.exports import Copy, ending
from gmtravel.results import Log, Result

# The long lists that each format holds.
_LISTS = {
    ".md": ["passages"],
    ".html": ["passages"],
    ".csv": ["entries"],
    ".json": ["passages", "entries"],
}
SUFFIXES = tuple(_LISTS)


def exported(
    log: Log, suffix: str, maps: Iterable[str], watch: Callable[[float], None]
) -> Iterator[bytes]:
    """`maps` are SVG elements, drawn only if they are wanted. `watch` is told the share done."""
    total, done = sum(len(log[name]) for name in _LISTS[suffix]), count()

    def watched(items: Iterable[object]) -> Iterator[object]:
        for item in items:
            watch(next(done) / total)
            yield item

    log = log.with_fields({name: Lazy(log[name], watched) for name in _LISTS[suffix]})
    return encoded(_pieces(log, suffix, maps))


def encoded(pieces: Iterable[str]) -> Iterator[bytes]:
    return (text.encode(errors="backslashreplace") for text in pieces)


def document(
    result: Result, suffix: str, title: str, subtitle: str, blocks: Sequence[Block], copy: Copy
) -> Iterator[str]:
    """Write a result that is only lines and tables, as Markdown, HTML or JSON."""
    if suffix == ".json":
        yield from _as_json(result)
        return
    if suffix == ".md":
        from gmtravel.render.logs.markdown import blocks_as_markdown

        yield from (f"{part}\n\n" for part in blocks_as_markdown(blocks, title, subtitle))
    else:
        from gmtravel.render.logs.page import blocks_as_html

        yield from blocks_as_html(blocks, title, subtitle)
    yield ending(suffix, copy)


def _pieces(log: Log, suffix: str, maps: Iterable[str]) -> Iterator[str]:
    title = f"Log of {log._ships[0] if len(log._ships) == 1 else log.campaign}"
    dates = f", {log.passages[0].began} to {log.passages[-1].date}" if log.passages else ""
    copy = " The referee's copy, with its secrets." * (log.gmtravel_copy == "referee")
    subtitle = f"{log.campaign}{dates}.{copy}"
    if suffix == ".md":
        from gmtravel.render.logs.markdown import as_markdown

        yield from (f"{part}\n\n" for part in as_markdown(log, title, subtitle))
        yield ending(suffix, log.gmtravel_copy)
    elif suffix == ".csv":
        from gmtravel.render.logs.spreadsheet import as_csv

        yield from as_csv(log)
    elif suffix == ".html":
        from gmtravel.render.logs.page import as_html

        yield from as_html(log, title, subtitle, list(maps))
        yield ending(suffix, log.gmtravel_copy)
    else:
        yield from _as_json(log)


def _as_json(log: Result) -> Iterator[str]:
    """With each item of a list on a line of its own."""
    for index, (key, value) in enumerate(log.items()):
        yield f'{"," if index else "{"}\n  "{key}": '
        if isinstance(value, str) or not isinstance(value, Sequence):
            yield json.dumps(value, ensure_ascii=False)
            continue
        yield "["
        for place, item in enumerate(value):
            yield f"{',' * bool(place)}\n    {json.dumps(plain(item), ensure_ascii=False)}"
        yield "\n  ]"
    yield "\n}\n"
