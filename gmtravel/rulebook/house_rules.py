"""House rules: read from `house-rules.yaml` or `--rule`, and laid over a rule key by key."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gmtravel.common import limits
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import fold, nearest, slug
from gmtravel.common.yaml_files import Document, parse_document
from gmtravel.rulebook import shipped
from gmtravel.rulebook.shipped import OWN_ENCOUNTERS, sections


class HouseRule(NamedTuple):
    section: str
    name: str
    path: tuple[str, ...]  # further keys, within the rule
    value: Document


def written_rules(document: Document) -> Iterator[tuple[str, Document, str]]:
    """Yield each house rule in a file: its dotted key, its value, and its file and line."""
    if not isinstance(document.data, dict):
        raise BadInput(
            f"{document.where()}: write each house rule as a name and a value, "
            "such as `frontier.gentle: yes`."
        )
    for key, value in document.data.items():
        if "." in key or not isinstance(value, dict) or slug(key) == OWN_ENCOUNTERS[0]:
            if value != "" or slug(key) not in sections():  # an empty heading is no mistake
                yield key, document.part(key), document.where(key)
        else:
            for name in value:
                yield f"{key}.{name}", document.part(key, name), document.where(key, name)


def typed_rule(word: str) -> tuple[str, Document, str]:
    """`KEY=VALUE` from the command line. The value is YAML, so it may be a list or a table."""
    key, equals, value = word.partition("=")
    if not equals or not value.strip():
        raise BadInput(f"--rule {word}: give a key and a value, such as frontier.gentle=yes.")
    where = f"--rule {key}"
    return key, Document(where, parse_document(value, where).data), where


def house_rule(key: str, value: Document, where: str) -> HouseRule:
    with located(where):
        section, name, path = split_key(key)
        rule = shipped.shipped_rule(section, name)
        if rule and rule.value is None:
            raise BadInput(f"{rule.key} has no value, so a house rule cannot change it.")
    return HouseRule(section, name, path, value)


def split_key(key: str) -> tuple[str, str, tuple[str, ...]]:
    """Split a key such as `frontier.symptoms.fever` into section, rule and remaining keys."""
    section, _, rest = key.strip().partition(".")
    section, (name, *path) = slug(section), rest.split(".")
    limits.within(len(path), limits.NESTING, "levels of nesting")
    if section == OWN_ENCOUNTERS[0] and not rest:
        return *OWN_ENCOUNTERS, ()
    if section in shipped.OPEN_SECTIONS and name:
        return section, slug(name), tuple(path)
    likely = [section] if section in sections() else sections()
    keys = {known: f"{each}.{known}" for each in likely for known in shipped.names_in(each)}
    for known in keys:
        if section in sections() and fold(known) == fold(name):
            return section, known, tuple(path)
    meant = nearest(name or section, keys)
    hint = f"Did you mean {keys[meant]}?" if meant else "`rules list` shows them all."
    raise BadInput(f"there is no rule '{key}'. {hint}")


def laid_over(base: Any, path: tuple[str, ...], value: Any) -> Any:
    """`base` with `value` merged in under `path`. Mappings merge; all else is replaced."""
    for key in reversed(path):
        value = {key: value}
    if not (isinstance(base, dict) and isinstance(value, dict)) or replaces(base, value):
        return value
    spelt = {slug(key): key for key in base}
    merged = dict(base)
    for key, part in value.items():
        known = spelt.get(slug(key), key)
        merged[known] = laid_over(base.get(known), (), part)
    return merged


def replaces(old: Mapping[Any, Any], new: Mapping[str, Any]) -> bool:
    """Say whether `new` holds different roll-table rows, which must replace all the old ones."""
    known = {slug(str(key)) for key in old}
    ranges = all(key[:1].isdigit() or key[:1] in "-<>" for key in (*known, *new))
    return ranges and any(slug(key) not in known for key in new)
