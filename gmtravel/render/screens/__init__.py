"""Lays out each result as lines and tables. Each family of commands has a module."""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from importlib import import_module

from gmtravel.common.blocks import Block, Line, tidied
from gmtravel.common.declarations import modules_declaring
from gmtravel.render.fitting import height
from gmtravel.results import Result

_REGISTERED = r"@body\.register\ndef \w+\(\s*\w+: results\.(\w+)"
_UNSAVED = {
    "dry-run": "This is a dry run, so nothing is saved. Leave out --dry-run to do it for real.",
    "dry-run-rolled": (
        "This is a dry run, so nothing is saved. Without --dry-run, the dice are rolled again. "
        "To keep these dice, add --seed {seed}."
    ),
    "stock": "This is a stock ship (--drive), so nothing is saved and your ship stays put.",
    "no-campaign": "This is a stock ship, so nothing is saved. To start a campaign: `init FOLDER`.",
}


@singledispatch
def body(result: Result) -> Iterable[Block]:
    raise NotImplementedError(type(result))


def on_one_screen(result: Result, versions: Iterable[Sequence[Block]]) -> Sequence[Block]:
    """Pick the first version that fits beside the warnings, or the last. The first is fullest."""
    if not result._size:
        return next(iter(versions))
    columns, lines = result._size
    lines -= bool(result._unsaved) + sum(height(Line(each), columns) for each in result.warnings)
    for blocks in map(tidied, versions):
        if sum(height(block, columns) for block in blocks) < lines:  # one is for the next prompt
            break
    return blocks


def screen(result: Result) -> Iterator[Block]:
    """Lay out a result. A line with the tone `command` is a command to type next."""
    modules = modules_declaring(__name__, _REGISTERED)
    import_module(next(modules[c.__name__] for c in type(result).mro() if c.__name__ in modules))
    if result._unsaved:
        yield Line(_UNSAVED[result._unsaved].format(seed=result.get("seed")), "warn")
    yield from body(result)
    if result._pieces == 1:
        yield Line("It is 1 piece, so you can post it as one message.")
    elif result._pieces:
        yield Line(f"It is in {result._pieces:,} pieces. Post each piece as one message.")
