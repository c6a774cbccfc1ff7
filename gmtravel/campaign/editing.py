"""Changing one of the referee's YAML files, with all the rest of it left as it was typed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from gmtravel.campaign.splicing import Splicer
from gmtravel.campaign.writing import block_lines
from gmtravel.common import limits
from gmtravel.common.documents import load_document, parse_document
from gmtravel.common.errors import BadInput
from gmtravel.common.files import read_text, with_newlines, write_whole
from gmtravel.common.names import slug
from gmtravel.rulebook.house import replaces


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
        """It is read back first, so that no edit can change more than was meant."""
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
    """Unlike `deepcopy`, this parts an alias from its anchor."""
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
    """A key as this mapping already spells it."""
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
    """The journal goes on using the first name, which the sheet keeps under `formerly`."""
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
