"""YAML files, loaded with every scalar left as text and every line number kept.

Left to itself, YAML reads hex `0101` as 65, a ship named `No` as false and `1:30` as 90.
Here the records in `records.py` give the types instead.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.files import decode, read_bytes
from gmtravel.common.names import slug

Steps = Sequence[str | int]

_HINTS = {
    "mapping values are not allowed": "Check the indent, and put quotes round text with a colon.",
    "cannot start any token": "Indent with spaces, not tabs; quote text starting with @ or %.",
    "nesting depth": f"The limit is {limits.NESTING} deep.",
    "another document": "Keep to one document: remove the line of dashes.",
    "expected ':'": "A key needs a colon and a space after it.",
    "end of stream": "A quote is not closed.",
    "expected ','": "A bracket is not closed, or a comma is missing.",
}


class Document:
    """Nested dicts, lists and strings, and where they came from. Treat `data` as read-only.

    A file is parsed again only when it changes, so a document can be the key of a cache.
    """

    __slots__ = ("data", "node", "source")

    def __init__(self, source: str, data: Any, node: yaml.Node | None = None) -> None:
        self.source = source
        self.data = data
        self.node = node

    def holding(self, data: Any) -> "Document":
        """Other data, whose mistakes are reported at this document's lines."""
        return Document(self.source, data, self.node)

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

    def _descend(self, steps: Steps) -> tuple[yaml.Node | None, int]:
        node = self.node
        line = node.start_mark.line + 1 if node else 0
        for step in steps:
            if isinstance(node, yaml.MappingNode):
                for key, value in node.value:
                    if slug(key.value) == slug(str(step)):
                        node, line = value, key.start_mark.line + 1
                        break
            elif isinstance(node, yaml.SequenceNode) and step in range(len(node.value)):
                node = node.value[step]
                line = node.start_mark.line + 1
        return node, line


def load_document(path: Path) -> Document:
    """A YAML file that a user wrote."""
    return _document_of(read_bytes(path), path)


@lru_cache(maxsize=64)
def _document_of(data: bytes, path: Path) -> Document:
    """Remembered by content: the shell parses a file again only when it has been edited."""
    return parse_document(decode(data, path), str(path))


@lru_cache
def shipped_document(path: Path) -> Document:
    """A YAML file of our own, which needs no guess at its encoding."""
    return parse_document(path.read_text("utf-8"), f"{path.parent.name}/{path.name}")


def parse_document(text: str, source: str) -> Document:
    try:
        node = yaml.compose(text, Loader=yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        problem = (error.problem or "not YAML").removeprefix("but ")
        hint = next((hint for sign, hint in _HINTS.items() if sign in problem), None)
        # What was left open is found where it starts; anything else, where reading stopped.
        left_open = hint and "document" not in problem
        mark = (left_open and error.context_mark) or error.problem_mark
        line = mark.line + 1 if mark else 1
        raise BadInput(f"{source}, line {line}: {problem}. {hint or 'Check the indent.'}") from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise BadInput(f"{source}, line {line}: {error.reason}.") from None
    return Document(source, _Plain(source).of(node, 0).data if node else {}, node)


class _Built(NamedTuple):
    data: Any
    size: int
    height: int


class _Plain:
    """Turns nodes into plain data. An alias is built once, but weighed each time it is used."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.built: dict[int, _Built] = {}

    def of(self, node: yaml.Node, depth: int) -> _Built:
        if isinstance(node, yaml.ScalarNode):
            # Sixteen more for each scalar, since even an empty one costs time to check.
            return _Built(node.value, len(node.value) + 16, 0)
        built = self.built.get(id(node))
        if depth + (built.height if built else 1) > limits.NESTING:
            raise self._mistake(node, f"past the limit of nesting {limits.NESTING} deep.")
        if built is None:
            built = self.built[id(node)] = self._collection(node, depth)
        if built.size > limits.FILE_BYTES:
            limit = f"{limits.FILE_BYTES // 2**20} MB for a file, with its aliases expanded"
            raise self._mistake(node, f"past the limit of {limit}.")
        return built

    def _collection(self, node: yaml.Node, depth: int) -> _Built:
        data: Any
        if isinstance(node, yaml.SequenceNode):
            parts = [self.of(item, depth + 1) for item in node.value]
            data = [part.data for part in parts]
        else:
            parts = [self.of(value, depth + 1) for _, value in node.value]
            data = {key: part.data for key, part in zip(self._keys(node), parts, strict=True)}
        size = sum(part.size for part in parts) + 16
        return _Built(data, size, max((part.height for part in parts), default=0) + 1)

    def _keys(self, node: yaml.Node) -> list[str]:
        lines: dict[str, int] = {}
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._mistake(key, "a key must be text. Put quotes round any brackets.")
            if (word := slug(key.value)) in lines:
                raise self._mistake(key, f"'{key.value}' is already given on line {lines[word]}.")
            lines[word] = key.start_mark.line + 1
        return [key.value for key, _ in node.value]

    def _mistake(self, node: yaml.Node, complaint: str) -> BadInput:
        return BadInput(f"{self.source}, line {node.start_mark.line + 1}: {complaint}")
