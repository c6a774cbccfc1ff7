"""Each result as lines and tables, a module for each family of commands."""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from importlib import import_module

from gmtravel.common.blocks import Block, Line
from gmtravel.common.declarations import modules_declaring
from gmtravel.render.fitting import fitted, height
from gmtravel.results import Result

_REGISTERED = r"@body\.register\ndef \w+\(\s*\w+: results\.(\w+)"
_UNSAVED = {
    "dry-run": "A dry run: nothing is saved.",
    "stock": "A stock ship: nothing is saved.",
    "no-campaign": "A stock ship, with no campaign: nothing is saved.",
}


@singledispatch
def body(result: Result) -> Iterable[Block]:
    raise NotImplementedError(type(result))


def on_one_screen(result: Result, versions: Iterable[Sequence[Block]]) -> Sequence[Block]:
    """`versions` go from the whole answer to the briefest. Warnings need room too."""
    if not result._size:
        return next(iter(versions))
    columns, lines = result._size
    lines -= bool(result._unsaved) + sum(height(Line(each), columns) for each in result.warnings)
    return fitted(versions, (columns, lines - 1))  # the last line is for the next prompt


def screen(result: Result) -> Iterator[Block]:
    """A line whose tone is `command` is one to type next, without the program's name."""
    modules = modules_declaring(__name__, _REGISTERED)
    import_module(next(modules[c.__name__] for c in type(result).mro() if c.__name__ in modules))
    blocks = list(body(result))
    yield from blocks
    if result._unsaved:
        if getattr(blocks[-1], "tone", "") not in ("command", "quiet"):
            yield Line()
        yield Line(_UNSAVED[result._unsaved], "quiet")
