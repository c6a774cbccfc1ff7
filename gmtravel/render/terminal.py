"""Standard output and error. rich is imported only when there is something for it to draw."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress

from gmtravel.common.blocks import Block, Tone, tidied
from gmtravel.common.data import Data, plain

_LOOKALIKES = dict(zip("█▏×−–—‘’“”·•─│°", "#|x---''\"\".*-|o", strict=True))


def prepare_streams() -> None:
    """On a terminal that lacks a character, show the nearest one that it has."""
    codecs.register_error("lookalike", _lookalike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its old code page.
            redirected = sys.platform == "win32" and not stream.isatty()
            encoding = "utf-8" if redirected and not os.environ.get("PYTHONIOENCODING") else None
            stream.reconfigure(encoding=encoding, errors="lookalike")
    if isinstance(sys.stdin, io.TextIOWrapper):
        # Windows would read a pipe in its old code page.
        sys.stdin.reconfigure(encoding=None if sys.stdin.isatty() else "utf-8", errors="replace")


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start]
    near = _LOOKALIKES.get(missing) or unicodedata.normalize("NFKD", missing)[0]
    return near if near.isascii() else "?", error.start + 1


def show(blocks: Iterable[Block]) -> None:
    from gmtravel.render.styled import print_blocks

    print_blocks(tidied(blocks))


def show_json(result: Data) -> None:
    print(json.dumps(plain(result), allow_nan=False), flush=True)


def complain(messages: Sequence[str], tone: Tone) -> None:
    """Print warnings or errors to standard error."""
    if messages:
        from gmtravel.render.styled import print_message

        with suppress(BrokenPipeError):  # nobody is listening, but the status still counts
            print_message("\n".join(messages), tone)
