"""The rules in force, and typed access to one game's."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from inspect import get_annotations
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from gmtravel.common.errors import Mistakes
from gmtravel.common.names import ambiguous, fold, match, slug
from gmtravel.common.options import spoken
from gmtravel.common.quantities import parse_number
from gmtravel.common.records import read_as
from gmtravel.common.wording import listed
from gmtravel.common.yaml_files import Document
from gmtravel.rulebook import house_rules, shipped
from gmtravel.rulebook.house_rules import HouseRule, house_rule, laid_over, split_key
from gmtravel.rulebook.shipped import OWN_ENCOUNTERS, Rule, sections

R = TypeVar("R", bound="Rules")


class Rulebook:
    def __init__(self, house: Sequence[HouseRule] = (), unread: Sequence[str] = ()) -> None:
        self.house = house
        self.unread = unread  # why some were left out, for `systems.checked` to report
        self._typed: dict[type[Rules], Any] = {}

    def known(self) -> "Rulebook":
        """Return the rulebook that the players see, without the secret house rules."""
        told = [each for each in self.house if not self.rule(each.section, each.name).secret]
        hidden = {("tables", name) for name in self._encounter_tables()}
        return Rulebook([each for each in told if (each.section, each.name) not in hidden])

    def _encounter_tables(self) -> Iterator[str]:
        """Name the tables that house rules use for encounters, even if those rules are faulty."""
        for section in (OWN_ENCOUNTERS[0], shipped.DEFAULT_ENCOUNTERS):
            for name in self.changed_in(section):
                written = self.value(section, name).data
                for each in written if isinstance(written, list) else [written]:
                    fields = each.items() if isinstance(each, dict) else ()
                    yield from (slug(str(value)) for key, value in fields if slug(key) == "table")

    @property
    def has_encounters(self) -> bool:
        """Say whether the referee has written an `encounters:` list."""
        return bool(self.changed_in(OWN_ENCOUNTERS[0]))

    def changed_in(self, section: str) -> list[str]:
        """Name the rules of a section that a house rule changes or adds."""
        return list(dict.fromkeys(rule.name for rule in self.house if rule.section == section))

    def names(self, section: str) -> list[str]:
        return list(dict.fromkeys((*shipped.names_in(section), *self.changed_in(section))))

    def rule(self, section: str, name: str) -> Rule:
        """Return a rule with house rules applied. Errors point to the last of those rules."""
        added = Rule(f"{section}.{name}", "house", "The referee added this rule.", None)
        rule = shipped.shipped_rule(section, name) or added
        for change in self.house:
            if (change.section, change.name) == (section, name):
                merged = laid_over(rule.value and rule.value.data, change.path, change.value.data)
                rule = rule._replace(value=change.value.holding(merged), changed=True)
        return rule

    def value(self, section: str, name: str) -> Document:
        document = self.rule(section, name).value
        assert document is not None, f"{section}.{name} has no value"
        return document

    def explained(self, rule: Rule) -> Rule:
        """Put the present figures into a rule's text, so that a house rule changes the text too.

        The text names its own value as `{value}` or `{value.part}`, and another rule of the same
        game as `{name}` or `{name.part}`. `{value.part%}` shows a fraction as a percentage.
        """
        section, _, own_name = rule.key.partition(".")

        def figure(placeholder: re.Match[str]) -> str:
            name, *steps = placeholder[1].split(".")
            name = own_name if name == "value" else name
            if name not in self.names(section):
                return placeholder[0]
            value = self.value(section, name).data
            for step in steps:
                value = value.get(step) if isinstance(value, dict) else None
            if placeholder[2]:
                return f"{100 * parse_number(str(value)):g}%"
            return listed(map(spoken, value)) if isinstance(value, list) else spoken(value)

        fill = partial(re.sub, r"\{([\w.+-]+)(%?)\}", figure)
        return rule._replace(about=fill(rule.about), ours=fill(rule.ours))

    def look_up(self, key: str) -> tuple[Rule, Any]:
        """Find a rule by its typed key, with or without its game, and the value that it names."""
        if slug(key.partition(".")[0]) not in sections():
            name, dot, rest = key.partition(".")
            found = [f"{s}.{n}" for s in sections() for n in self.names(s) if fold(n) == fold(name)]
            if len(found) > 1:
                raise ambiguous(key, found)
            key = found[0] + dot + rest if found else key
        section, name, steps = split_key(key)
        rule = self.rule(section, match(name, self.names(section), f"rule in {section} called"))
        value: Any = rule.value.data if rule.value else None
        for step in steps:
            parts = value if isinstance(value, dict) else {}
            value = parts[match(step, parts, f"part of {rule.key} called")]
        return rule, value

    def origin(self, key: str) -> str:
        """Return `printed`, `parent`, `ours` or `house`, plus `, changed` after a house rule."""
        section, _, name = key.partition(".")
        rule = self.rule(section, name)
        return rule.origin + (", changed" if rule.changed and rule.origin != "house" else "")

    def of(self, game: type[R]) -> R:
        """One game's rules, as typed attributes."""
        if game not in self._typed:
            self._typed[game] = game(self)
        rules: R = self._typed[game]
        return rules


class Rules:
    """A game declares an annotation for each key of its rules: `jump_speed: Positive`.

    A value is checked against its type when first used, so a command pays only for what it reads.
    """

    section: ClassVar[str]

    def __init__(self, book: Rulebook) -> None:
        self.book = book

    def check(self, names: Sequence[str]) -> None:
        """Report every mistake in these rules. A game may add checks that span several."""
        mistakes = Mistakes()
        for name in names:
            with mistakes.gathered():
                getattr(self, name)
        mistakes.raise_any()

    def where(self, name: str, *steps: str | int) -> str:
        return self.book.value(self.section, name).where(*steps)

    if not TYPE_CHECKING:  # hidden from mypy, which would otherwise accept any name

        def __getattr__(self, name: str) -> Any:
            kind = get_annotations(type(self)).get(name)
            if kind is None:
                raise AttributeError(name)
            document = self.book.value(self.section, name)
            value = read_as(kind, document, f"{self.section}.{name}")
            setattr(self, name, value)
            return value


@lru_cache(maxsize=8)
def open_rulebook(house_file: Document | None = None, typed: tuple[str, ...] = ()) -> Rulebook:
    """Load the built-in rules, then the campaign's house rules, then any typed with `--rule`."""
    written = list(house_rules.written_rules(house_file)) if house_file else []
    written += map(house_rules.typed_rule, typed)
    house, mistakes = [], Mistakes()
    for key, value, where in written:
        with mistakes.gathered():
            house.append(house_rule(key, value, where))
    return Rulebook(house, mistakes.reasons)
