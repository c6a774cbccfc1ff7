"""YAML files, loaded with every scalar left as text and every line number kept.

Left to itself, YAML reads hex `0101` as 65, a ship named `No` as false and `1:30` as 90.
Here the records in `records.py` give the types instead.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from gmtravel.common import limits
from gmtravel.common.errors import BadInput, located
from gmtravel.common.files import decode, read_bytes
from gmtravel.common.names import slug
from gmtravel.common.yaml_reader import Outline, Reader

Steps = Sequence[str | int]

_HINTS = {
    "mapping values are not allowed": "Check the indent, and put quotes round text with a colon.",
    "cannot start any token": "Indent with spaces, not tabs; quote text starting with @ or %.",
    "nesting depth": f"The limit is {limits.NESTING} deep.",
    "expected ':'": "A key needs a colon and a space after it.",
    "end of stream": "A quote is not closed.",
    "expected ','": "A bracket is not closed, or a comma is missing.",
}


class Document:
    """Nested dicts, lists and strings, and where they came from. Treat `data` as read-only.

    A file is parsed again only when it changes, so a document can be the key of a cache.
    """

    __slots__ = ("__weakref__", "_outline", "data", "source")

    def __init__(self, source: str, data: Any, outline: Outline | int = 0) -> None:
        self.source = source
        self.data = data
        self._outline = outline

    def holding(self, data: Any) -> "Document":
        """Other data, whose mistakes are reported at this document's lines."""
        return Document(self.source, data, self._outline)

    def part(self, *steps: str | int) -> "Document":
        """What lies under these keys and indexes, with its line numbers."""
        data = self.data
        for step in steps:
            data = data[step]
        return Document(self.source, data, self._descend(steps)[0])

    def where(self, *steps: str | int) -> str:
        """`ships/a.yaml, line 7`: the place of the deepest of these steps that the file has."""
        line = self._descend(steps)[1]
        return f"{self.source}, line {line}" if line else self.source

    def _descend(self, steps: Steps) -> tuple[Outline | int, int]:
        outline = self._outline
        line = outline if isinstance(outline, int) else outline.line
        for step in steps:
            if not isinstance(outline, int) and (index := _index(outline.data, step)) is not None:
                outline = outline.parts[index]
                line = outline if isinstance(outline, int) else outline.key_line
        return outline, line


def _index(collection: Any, step: str | int) -> int | None:
    if isinstance(collection, list):
        return step if isinstance(step, int) and 0 <= step < len(collection) else None
    if step in collection:
        return list(collection).index(step)
    wanted = slug(str(step))
    return next((index for index, key in enumerate(collection) if slug(key) == wanted), None)


_loaded: dict[Path, tuple[bytes, Document]] = {}


def load_document(path: Path, vet: Callable[[str], None] | None = None) -> Document:
    """A YAML file that a user wrote. The shell parses it again only when it has been edited.

    `vet` is shown the text first, and may refuse it.
    """
    data = read_bytes(path)
    if path not in _loaded or _loaded[path][0] != data:
        _loaded.pop(path, None)  # first, so that a large file is never in memory twice
        text = decode(data, path)
        if vet:
            with located(str(path)):
                vet(text)
        _loaded[path] = data, parse_document(text, str(path))
    return _loaded[path][1]


@lru_cache
def shipped_document(path: Path) -> Document:
    """A YAML file of our own, which needs no guess at its encoding."""
    return parse_document(path.read_text("utf-8"), f"{path.parent.name}/{path.name}")


def within_names(text: str, limit: int, what: str, *, spare: int = 0) -> None:
    """Refuse too many things with a `name`. Counting takes a tenth of the time of parsing."""
    if text.count(":") > limit:
        bare = re.sub("#.*", "", f"\n{text}".lower())
        keys = re.finditer(r"""[-{[,\n][ "']*+name["' ]*+:""", bare)
        limits.within(sum(1 for _ in islice(keys, limit + spare + 1)) - spare, limit, what)


def parse_document(text: str, source: str) -> Document:
    try:
        return Document(source, *Reader(text, source).read())
    except yaml.MarkedYAMLError as error:
        problem = error.problem or "not YAML"
        hint = next((hint for sign, hint in _HINTS.items() if sign in problem), None)
        # What was left open is found where it starts; anything else, where reading stopped.
        mark = (hint and error.context_mark) or error.problem_mark
        line = mark.line + 1 if mark else 1
        if pasted := re.search(r"(?m)(^ *|:|^ *-)\xa0", text):  # it looks like any other space
            line = text.count("\n", 0, pasted.start()) + 1
            problem, hint = "there is a no-break space here", "Type an ordinary one in its place."
        raise BadInput(f"{source}, line {line}: {problem}. {hint or 'Check the indent.'}") from None
    except yaml.reader.ReaderError as error:
        # The C parser counts bytes and the other counts characters, so look for it instead.
        line = text.count("\n", 0, max(0, text.find(chr(error.character)))) + 1
        raise BadInput(f"{source}, line {line}: {error.reason}.") from None
    except UnicodeError:  # half a character, from a terminal or in an escape
        raise BadInput(f"{source}: this is not valid text.") from None
