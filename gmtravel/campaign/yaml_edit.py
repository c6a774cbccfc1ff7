"""Changing one of the referee's YAML files, with all the rest of it left as it was typed.

Changes are spliced into the text at the parser's own marks, because loading and dumping would
respell values such as `~` and `+5`, and drop some comments.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import yaml

from gmtravel.campaign.yaml_write import block_lines, fits_a_line, flow
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.files import read_text, with_newlines, write_whole
from gmtravel.common.names import slug
from gmtravel.common.yaml_files import MERGE_KEY, load_document, parse_document, yaml_events
from gmtravel.rulebook.house_rules import replaces


class Draft:
    """A file's content, open for changes. Every scalar in `data` is text."""

    def __init__(self, path: Path) -> None:
        text = read_text(path) if path.exists() else ""
        self._source = str(path)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._text = with_newlines(text).removesuffix("\n") + "\n" if text else ""
        # The command has loaded it already. Only a missing last line break could change a value.
        loaded = text.endswith("\n")
        self._was = (load_document(path) if loaded else parse_document(self._text, str(path))).data
        if not isinstance(self._was, dict):
            raise BadInput(f"{path} should be keys with values.")
        self.data: Any = _copied(self._was)

    @property
    def text(self) -> str:
        """Give the edited text, after reading it back to check that nothing else changed."""
        if self._was:
            text = Splicer(self._text).changed(self._was, self.data)
        else:
            text = self._text + "".join(f"{line}\n" for line in block_lines(self.data))
        limits.within(len(text), limits.FILE_BYTES, f"characters, in {self._source}")
        with suppress(BadInput):
            if parse_document(text, self._source).data == self.data:
                return text.replace("\n", self._newline)
        raise BadInput(
            f"{self._source} has to be edited by hand: this would change more of it than was "
            "meant, as when a value is shared through & and *."
        )


def _copied(data: Any) -> Any:
    """Copy YAML data. Unlike `deepcopy`, give each alias its own copy."""
    if isinstance(data, dict):
        return {key: _copied(part) for key, part in data.items()}
    return [_copied(part) for part in data] if isinstance(data, list) else data


@contextmanager
def edited(path: Path, dry_run: bool) -> Iterator[Draft]:
    draft = Draft(path)
    yield draft
    text = draft.text
    if not dry_run:
        write_whole(path, text)


def spelt(mapping: dict[str, Any], key: str) -> str:
    """Give a key in the spelling that this mapping already uses."""
    return next((written for written in mapping if slug(written) == slug(key)), key)


def put(mapping: dict[str, Any], key: str, value: Any, *, after: str = "") -> None:
    keys, key = list(mapping), spelt(mapping, key)
    mapping[key] = value
    if after and key not in keys:
        for later in keys[keys.index(spelt(mapping, after)) + 1 :]:
            mapping[later] = mapping.pop(later)


def child(mapping: dict[str, Any], key: str, empty: Any) -> Any:
    """The mapping or list under a key, made if there is none."""
    if not isinstance(mapping.get(spelt(mapping, key)), type(empty)):
        put(mapping, key, empty)
    return mapping[spelt(mapping, key)]


def give_name(mapping: dict[str, Any], name: str, key: str) -> None:
    """Rename a ship or person, keeping the first name under `formerly` for the journal."""
    put(mapping, "name", name)
    if name != key or spelt(mapping, "formerly") in mapping:
        put(mapping, "formerly", key, after="name")


def put_rule(mapping: dict[str, Any], steps: Sequence[str], value: Any) -> None:
    """Set a dotted key, following any part of it that the file already writes with dots."""
    for length in range(len(steps), 0, -1):
        key = ".".join(steps[:length])
        rest = steps[length:]
        if spelt(mapping, key) in mapping or length == 1:
            break
    if rest:
        put_rule(child(mapping, key, {}), rest, value)
    elif (
        isinstance(value, dict)
        and isinstance(old := mapping.get(spelt(mapping, key)), dict)
        and not replaces(old, value)
    ):
        for name, part in value.items():
            put_rule(old, [name], part)
    else:
        put(mapping, key, value)


def as_written(value: Any) -> str:
    """A rule's value as a referee would write it."""
    return value if isinstance(value, str) else "\n".join(block_lines(value))


_ENDS = (yaml.MappingEndEvent, yaml.SequenceEndEvent)
_STARTS = (yaml.MappingStartEvent, yaml.SequenceStartEvent)
_COMMENT = re.compile(r"#.*")


class Splicer:
    """Rewrites only the changed parts of a YAML file, keeping its comments and layout."""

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
        """Try to edit a value where it stands, and say whether that worked."""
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
