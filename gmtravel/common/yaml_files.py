"""YAML files, loaded with every scalar left as text and every line number kept.

Left to itself, YAML reads hex `0101` as 65, a ship named `No` as false and `1:30` as 90.
Here the records in `records.py` give the types instead.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from gmtravel.common import limits
from gmtravel.common.errors import BadInput, located
from gmtravel.common.files import decode, read_bytes
from gmtravel.common.names import slug

_WEIGHT = 16  # bytes more for each value, since even an empty one costs time to check


MERGE_KEY = "<<"
NULLS = ("~", "null")  # `Null` is left as text, since it may well be a robot's name


def yaml_events(text: str) -> Callable[[], Any]:
    """Gives the parser's next event at each call. PyYAML may be installed without its C part."""
    return getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text).get_event


class Outline(NamedTuple):
    """The line numbers of a list or mapping. One that fits on a line needs only that number."""

    line: int
    key_line: int
    data: Any
    parts: "list[Outline | int]"


class _Anchored(NamedTuple):
    data: Any
    outline: Outline | int
    size: int
    height: int


class Reader:
    """Builds plain data from the parser's events: PyYAML's nodes take ten times the memory.

    What an alias names is built once, but weighed each time that it is used.
    """

    def __init__(self, text: str, source: str) -> None:
        self.next = yaml_events(text)
        self.source = source
        self.size = 0
        self.deepest = 0
        self.anchors: dict[str, _Anchored] = {}
        self.keys: dict[str, tuple[str, str]] = {}  # each kept once, with its slug

    def read(self) -> tuple[Any, Outline | int]:
        self.next()
        if isinstance(self.next(), yaml.StreamEndEvent):
            return {}, 0
        data, outline = self._value(self.next(), 0, 0)
        self.next()
        if not isinstance(event := self.next(), yaml.StreamEndEvent):
            raise self._mistake(event, "only one document is allowed: remove the line of dashes.")
        return {} if data == "" else data, outline

    def _value(self, event: Any, depth: int, key_line: int) -> tuple[Any, Outline | int]:
        if event.anchor:
            return self._shared(event, depth, key_line)
        if event.tag and not event.tag.startswith("tag:"):
            raise self._mistake(event, "put quotes around text that starts with !.")
        self.size += _WEIGHT
        if type(event) is yaml.ScalarEvent:
            self.size += len(event.value)
            if self.size > limits.FILE_BYTES:
                self._weigh(event, depth)
            is_null = event.value in NULLS and not event.style
            return "" if is_null else event.value, key_line or _line(event)
        self._weigh(event, depth + 1)
        parts: list[Outline | int] = []
        read = self._list if type(event) is yaml.SequenceStartEvent else self._mapping
        data = read(parts, depth + 1)
        line = _line(event)
        if key_line in (0, line) and parts.count(line) == len(parts):
            return data, line
        return data, Outline(line, key_line or line, data, parts)

    def _list(self, parts: list[Outline | int], depth: int) -> list[Any]:
        items: list[Any] = []
        while type(event := self.next()) is not yaml.SequenceEndEvent:
            if len(items) == limits.SYSTEMS:
                limit = f"{limits.SYSTEMS:,} systems, or of anything else in one list"
                raise self._mistake(event, f"past the limit of {limit}.")
            item, outline = self._value(event, depth, 0)
            items.append(item)
            parts.append(outline)
        return items

    def _mapping(self, parts: list[Outline | int], depth: int) -> dict[str, Any]:
        mapping = {}
        lines: dict[str, int] = {}
        while type(event := self.next()) is not yaml.MappingEndEvent:
            if type(event) is not yaml.ScalarEvent:
                raise self._mistake(event, "a key must be text. Put quotes around any brackets.")
            if (key := event.value) not in self.keys:
                self.keys[key] = key, slug(key)
            key, word = self.keys[key]
            if word in lines:
                raise self._mistake(event, f"'{key}' is already given on line {lines[word]}.")
            self.size += len(key)
            line = lines[word] = _line(event)
            mapping[key], outline = self._value(self.next(), depth, line)
            parts.append(outline)
        return self._merged(mapping, parts, lines) if MERGE_KEY in mapping else mapping

    def _merged(
        self, mapping: dict[str, Any], parts: list[Outline | int], lines: dict[str, int]
    ) -> dict[str, Any]:
        """`<<: *base` gives a mapping those keys of another that it lacks."""
        line = lines[MERGE_KEY]
        del parts[list(mapping).index(MERGE_KEY)]
        merged = mapping.pop(MERGE_KEY)
        for base in merged if isinstance(merged, list) else [merged]:
            if not isinstance(base, dict):
                fix = "<< takes keys with values, as in `<<: *base`."
                raise BadInput(f"{self.source}, line {line}: {fix}")
            for key, value in base.items():
                if slug(key) not in lines:
                    mapping[key], lines[slug(key)] = value, line
                    parts.append(line)
        return mapping

    def _shared(self, event: Any, depth: int, key_line: int) -> tuple[Any, Outline | int]:
        """A value with an anchor, or an alias of one."""
        name, event.anchor = event.anchor, None
        if type(event) is not yaml.AliasEvent:
            size, deepest, self.deepest = self.size, self.deepest, depth
            data, outline = self._value(event, depth, key_line)
            self.anchors[name] = _Anchored(data, outline, self.size - size, self.deepest - depth)
            self.deepest = max(deepest, self.deepest)
            return data, outline
        if name not in self.anchors:
            raise self._mistake(event, f"there is no &{name} above. Quote text that starts with *.")
        data, outline, size, height = self.anchors[name]
        self.size += size
        self._weigh(event, depth + height)
        line = key_line or _line(event)
        return data, line if isinstance(outline, int) else outline._replace(key_line=line)

    def _weigh(self, event: Any, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            raise self._mistake(event, f"past the limit of nesting {limits.NESTING} deep.")
        if self.size > limits.FILE_BYTES:
            limit = f"{limits.FILE_BYTES // 2**20} MB for a file, with its aliases expanded"
            raise self._mistake(event, f"past the limit of {limit} and {_WEIGHT} bytes a value.")

    def _mistake(self, event: Any, complaint: str) -> BadInput:
        return BadInput(f"{self.source}, line {_line(event)}: {complaint}")


def _line(event: Any) -> int:
    line: int = event.start_mark.line
    return line + 1


_HINTS = {
    "mapping values are not allowed": "Check the indent, and put quotes around text with a colon.",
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
        """Return a document of other data, whose mistakes are reported at this one's lines."""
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

    def _descend(self, steps: Sequence[str | int]) -> tuple[Outline | int, int]:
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
    """Load a YAML file that comes with the program, so its encoding is known."""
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
