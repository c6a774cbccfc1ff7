"""Changed data put into the YAML text that it came from, at the parser's own marks.

Loading and dumping would respell values such as `~` and `+5`, and drop some comments.
"""

import re
from typing import Any

import yaml

from gmtravel.campaign.writing import block_lines, fits_a_line, flow
from gmtravel.common.yaml_reader import MERGE_KEY, yaml_events

_ENDS = (yaml.MappingEndEvent, yaml.SequenceEndEvent)
_STARTS = (yaml.MappingStartEvent, yaml.SequenceStartEvent)
_COMMENT = re.compile(r"#.*")


class Splicer:
    """Goes through a file once, beside its data as it was and as it is to be."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.event = yaml_events(text)
        self.pieces: list[str] = []
        self.copied = 0  # how much of the text is in `pieces`
        self.end = 0  # of the last thing written that has been passed

    def changed(self, old: dict[str, Any], new: dict[str, Any]) -> str:
        self.event(), self.event()  # the starts of the stream and the document
        self._mapping(self.event(), old, new)
        return "".join(self.pieces) + self.text[self.copied :]

    def _mapping(self, start: Any, old: dict[str, Any], new: dict[str, Any]) -> None:
        added: dict[str, dict[str, Any]] = {}  # under the old key that they follow
        before = next(iter(old))
        for name, value in new.items():
            if name in old:
                before = name
            else:
                added.setdefault(before, {})[name] = value
        merged = dict(old)  # in the end, the keys that `<<` brought in
        while not isinstance(key := self.event(), _ENDS):
            self._pass(key)
            name, column, event = key.value, key.start_mark.column, self.event()
            if name == MERGE_KEY:
                self._pass(event)
            elif not self._mended(event, merged.pop(name), new[name]):
                self._replace(key, event, new[name], start.flow_style)
            if name in added:
                self._add(added.pop(name), column, start.flow_style)
        overrides = {name: new[name] for name, was in merged.items() if new[name] != was}
        for more in filter(None, (overrides, *added.values())):
            self._add(more, column, start.flow_style)
        if start.flow_style:
            self._reach(key, None)

    def _list(self, start: Any, old: list[Any], new: list[Any]) -> None:
        for was, item in zip(old, new, strict=False):
            self._mended(self.event(), was, item)
        if added := new[len(old) :]:
            # The mark ends at the first dash, or after it if the list is not indented.
            column = start.end_mark.column - (self.text[start.end_mark.index] != "-")
            self._add(added, column, start.flow_style)
        end = self.event()
        if start.flow_style:
            self._reach(end, None)

    def _mended(self, event: Any, old: Any, new: Any) -> bool:
        """Whether a value could stay where it is, with any changes made inside it."""
        if old == new:
            self._pass(event)
        elif isinstance(event, _STARTS) and _grows_into(old, new):
            (self._mapping if isinstance(old, dict) else self._list)(event, old, new)
        else:
            return False
        return True

    def _replace(self, key: Any, event: Any, value: Any, in_flow: bool) -> None:
        comments: list[str] = []
        self._pass(event, comments)
        one_line = in_flow or fits_a_line(value)
        lines = [flow(value)] if in_flow else block_lines(value)
        indent = key.start_mark.column + 2
        if one_line and not comments:
            self._splice(key.end_mark.index, self.end, f": {lines[0]}")
        elif in_flow:
            self._splice(key.end_mark.index, self.end, ":" + _under([*comments, *lines], indent))
        else:
            self._splice(key.end_mark.index, self.end, ":")
            self._add_lines([*comments, *lines], indent)

    def _add(self, more: dict[str, Any] | list[Any], column: int, in_flow: bool) -> None:
        if in_flow:
            self._splice(self.end, self.end, f", {flow(more)[1:-1]}")
        else:
            self._add_lines(block_lines(more, spread=True), column)

    def _add_lines(self, lines: list[str], column: int) -> None:
        line_end = self.text.index("\n", self.end)
        self._splice(line_end, line_end, _under(lines, column))

    def _splice(self, start: int, end: int, text: str) -> None:
        self.pieces += [self.text[self.copied : start], text]
        self.copied = end

    def _pass(self, event: Any, comments: list[str] | None = None) -> None:
        """Go to the end of a value, noting the comments on the way if they are wanted."""
        if not isinstance(event, _STARTS):
            self._reach(event, comments)
            return
        while not isinstance(inner := self.event(), _ENDS):
            self._pass(inner, comments)
        if event.flow_style:
            self._reach(inner, comments)

    def _reach(self, event: Any, comments: list[str] | None) -> None:
        start, end = event.start_mark.index, event.end_mark.index
        is_block = getattr(event, "style", None) in ("|", ">")  # it takes in its last line break
        if comments is not None:
            upto = self.text.index("\n", start) if is_block else start
            comments += _COMMENT.findall(self.text, self.end, upto)
        self.end = end - is_block


def _grows_into(old: Any, new: Any) -> bool:
    """Whether all of `old` is still there, with more added or some keys' values changed."""
    if isinstance(old, dict) and isinstance(new, dict):
        return bool(old) and old.keys() <= new.keys()
    if isinstance(old, list) and isinstance(new, list) and 0 < len(old) <= len(new):
        return all(a == b or _grows_into(a, b) for a, b in zip(old, new, strict=False))
    return False


def _under(lines: list[str], column: int) -> str:
    return "".join(f"\n{' ' * column}{line}" for line in lines)
