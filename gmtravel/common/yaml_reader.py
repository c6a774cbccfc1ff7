"""Plain data from YAML's events, within the limits on size and nesting."""

from collections.abc import Callable
from typing import Any, NamedTuple

import yaml

from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import slug

_WEIGHT = 16  # bytes more for each value, since even an empty one costs time to check


MERGE_KEY = "<<"
NULLS = ("~", "null")  # `Null` is left as text, since it may well be a robot's name


def yaml_events(text: str) -> Callable[[], Any]:
    """Gives the parser's next event at each call. PyYAML may be installed without its C part."""
    return getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text).get_event


class Outline(NamedTuple):
    """Where a list or mapping was written. What is all on one line needs only its number."""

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
            raise self._mistake(event, "keep to one document: remove the line of dashes.")
        return {} if data == "" else data, outline

    def _value(self, event: Any, depth: int, key_line: int) -> tuple[Any, Outline | int]:
        if event.anchor:
            return self._shared(event, depth, key_line)
        if event.tag and not event.tag.startswith("tag:"):
            raise self._mistake(event, "put quotes round text that starts with !.")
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
                raise self._mistake(event, "a key must be text. Put quotes round any brackets.")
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
