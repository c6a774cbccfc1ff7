"""Encounter rules: when a party ship rolls on which table."""

import re
from typing import Annotated, Literal, NamedTuple

from gmtravel.common.errors import BadInput, Mistakes
from gmtravel.common.names import suggestion
from gmtravel.common.options import FixedTime
from gmtravel.common.quantities import Duration
from gmtravel.common.records import AnyCase, Keyword, WrittenRecord, from_text, read_as
from gmtravel.common.yaml_files import Document
from gmtravel.dice.rolls import RollSpec
from gmtravel.dice.tables import Table, TextTable
from gmtravel.rulebook.book import Rulebook
from gmtravel.rulebook.shipped import DEFAULT_ENCOUNTERS, OWN_ENCOUNTERS


def _percent(text: str) -> int:
    if not (found := re.fullmatch(r"(\d{1,3}) ?%?", text.strip())) or int(found[1]) > 100:
        raise BadInput(f"'{text}' should be a whole number from 0% to 100%, such as 10%.")
    return int(found[1])


class _Written(WrittenRecord):
    table: Keyword
    when: Annotated[Literal["departure", "jump", "arrival"], AnyCase] | None = None
    every: FixedTime | None = None
    at: str = ""
    chance: Annotated[int, from_text(_percent)] = 100


class EncounterRule(NamedTuple):
    written: _Written
    table: Table[str]
    document: Document  # for the file and line of a mistake

    @property
    def roll_specs(self) -> tuple[RollSpec, RollSpec]:
        """Give the roll that decides whether there is an encounter, and the roll on the table."""
        name = self.written.table
        row = RollSpec(name, f"The {name} table", f"tables.{name}", secret=True)
        chance = RollSpec(f"{name}-chance", f"The chance of an encounter ({name})", secret=True)
        return chance, row._replace(dice=self.table.dice)


def encounter_rules(book: Rulebook, game: str = "") -> list[EncounterRule]:
    """Read the referee's `encounters:` list. With a `game`, add the rule for its own table."""
    own, rules, mistakes = book.value(*OWN_ENCOUNTERS), [], Mistakes()
    documents = [own.part(n) for n in range(len(read_as(list[object], own, "encounters")))]
    if game:
        name = game if game in book.names(DEFAULT_ENCOUNTERS) else "traveller"
        documents.append(book.value(DEFAULT_ENCOUNTERS, name))
    for document in documents:
        with mistakes.gathered():
            rules.append(_read(book, document))
    mistakes.raise_any()
    return rules


def _read(book: Rulebook, document: Document) -> EncounterRule:
    written: _Written = read_as(_Written, document, "an encounter")
    if (written.when is None) == (written.every is None):
        raise BadInput(
            f"{document.where()}: an encounter needs either `when` (departure, jump or arrival) "
            "or `every` (a time such as 2d), but not both."
        )
    if written.every == Duration():
        raise BadInput(f"{document.where('every')}: every should be above 0, such as 2d.")
    name, tables = written.table, book.names("tables")
    if name not in tables:
        raise BadInput(
            f"{document.where('table')}: there is no table '{name}'.{suggestion(name, tables)} "
            "Your own tables go under `tables:` in house-rules.yaml."
        )
    return EncounterRule(written, read_as(TextTable, book.value("tables", name), name), document)
