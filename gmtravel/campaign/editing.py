"""Changing one of the referee's YAML files, with every comment kept."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from gmtravel.common.errors import BadInput
from gmtravel.common.files import read_text, write_whole
from gmtravel.common.names import slug
from gmtravel.rulebook.house import replaces


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes = True
    yaml.width = 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def dumped(data: Any) -> str:
    text = io.StringIO()
    _yaml().dump(data, text)
    return text.getvalue()


def one_line(data: Any) -> Any:
    """A mapping or list that will be written on one line."""
    if not isinstance(data, dict | list):
        return data
    collection = CommentedMap(data) if isinstance(data, dict) else CommentedSeq(data)
    collection.fa.set_flow_style()
    return collection


def scalar(text: str) -> str:
    """Text as it is written after a key, quoted only if it has to be."""
    return dumped(one_line([text])).strip()[1:-1]


class Draft:
    """A file's content, open for changes."""

    def __init__(self, text: str, source: Path) -> None:
        try:
            data = _yaml().load(text)
        except (YAMLError, ValueError) as error:
            reason = " ".join(str(error).split())
            raise BadInput(f"{source} has to be edited by hand: {reason}") from None
        self.data: Any = data or CommentedMap()
        self._comments = "" if data else text.rstrip("\n") + "\n"  # of a file that has nothing else

    @property
    def text(self) -> str:
        return self._comments.lstrip("\n") + dumped(self.data)


@contextmanager
def edited(path: Path, dry_run: bool) -> Iterator[Draft]:
    draft = Draft(read_text(path) if path.exists() else "", path)
    yield draft
    if not dry_run:
        write_whole(path, draft.text)


def spelt(mapping: Any, key: str) -> Any:
    """A key as this mapping already spells it."""
    return next((written for written in mapping if slug(str(written)) == slug(key)), key)


def put(mapping: Any, key: str, value: Any, *, after: str = "") -> None:
    if after and spelt(mapping, key) not in mapping:
        mapping.insert(list(mapping).index(spelt(mapping, after)) + 1, key, value)
    else:
        mapping[spelt(mapping, key)] = value


def child(mapping: Any, key: str, empty: Any) -> Any:
    """The mapping or list under a key, made if there is none."""
    if not isinstance(mapping.get(spelt(mapping, key)), type(empty)):
        put(mapping, key, empty)
    return mapping[spelt(mapping, key)]


def give_name(mapping: Any, name: str, key: str) -> None:
    """The journal goes on using the first name, which the sheet keeps under `formerly`."""
    put(mapping, "name", name)
    if name != key or spelt(mapping, "formerly") in mapping:
        put(mapping, "formerly", key, after="name")


def put_rule(mapping: Any, steps: Sequence[str], value: Any) -> None:
    """Set a dotted key, following any part of it that the file already writes with dots."""
    for length in range(len(steps), 0, -1):
        key, rest = ".".join(steps[:length]), steps[length:]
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
        put(mapping, key, _natural(value))


def as_written(value: Any) -> str:
    """A rule's value as a referee would write it."""
    return value if isinstance(value, str) else dumped(_natural(value))


def _natural(value: Any) -> Any:
    """Text that spells a number is written as one, without quotes."""
    if isinstance(value, dict):
        return {_natural(key): _natural(part) for key, part in value.items()}
    if isinstance(value, list):
        short = all(isinstance(part, str) and len(part) < 20 for part in value)
        return (one_line if short else list)([_natural(part) for part in value])
    if re.fullmatch(r"0|-?[1-9]\d{0,15}", value):
        return int(value)
    return float(value) if re.fullmatch(r"-?(0|[1-9]\d{0,8})\.\d{0,3}[1-9]", value) else value
