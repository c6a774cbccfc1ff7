"""Each result as lines and tables, a module for each family of commands."""

from collections.abc import Iterable, Iterator
from functools import singledispatch
from importlib import import_module

from gmtravel.common.blocks import Block, Line
from gmtravel.results import Result

_FAMILIES = ("play", "ships", "forecast", "record", "charts", "tools")
_UNSAVED = {
    "dry-run": "A dry run: nothing is saved.",
    "stock": "A stock ship: nothing is saved.",
    "no-campaign": "A stock ship, with no campaign: nothing is saved.",
}


@singledispatch
def body(result: Result) -> Iterable[Block]:
    raise NotImplementedError(type(result))


def screen(result: Result) -> Iterator[Block]:
    """A line whose tone is `command` is one to type next, without the program's name."""
    for family in _FAMILIES:
        import_module(f"{__name__}.{family}")
    blocks = list(body(result))
    yield from blocks
    if result._unsaved:
        if getattr(blocks[-1], "tone", "") != "command":
            yield Line()
        yield Line(_UNSAVED[result._unsaved], "quiet")
