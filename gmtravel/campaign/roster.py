"""A roster of characters, however it was laid out and saved."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from gmtravel.campaign.people import CrewSpec, Person, PersonSheet, without_tech_level
from gmtravel.common import limits
from gmtravel.common.errors import BadInput, Mistakes, located
from gmtravel.common.files import attempt, read_text
from gmtravel.common.names import fold, slug
from gmtravel.common.records import read
from gmtravel.common.spreadsheet import (
    HEADER_WITHIN_LINES,
    Row,
    Table,
    find_header,
    heading,
    rows_under,
)
from gmtravel.common.wording import listed
from gmtravel.common.yaml_files import Document

# Each field's headings, the likeliest first.
_HEADINGS = {
    "name": ("charactername", "character", "name", "pc", "crewmember", "passenger"),
    "race": ("race", "species"),
    "role": ("role", "position", "job"),
    "rolls_as": ("rollsas", "column", "vtscolumn"),
    "precaution": ("precaution",),
    "count": ("count", "headcount", "quantity", "qty"),
    "skills": ("skills", "skill", "skilllevels"),
    "upp": ("upp",),
}
_BLANKS = ("", "-", "–", "—", "n/a", "N/A")
# A dash is a minus only with a gap before it and none after: `Pilot -3`, but not `Pilot-3`.
_SKILL = re.compile(
    r"(.*?)[\s:=(-]*?(?:(?:level|lvl|lv)\.?\s*)?((?<=[\s:=(-])-\d+|\+?\d*)\)?", re.IGNORECASE
)
_BETWEEN_SKILLS = re.compile(r"[,;/\n](?![^()]*\))|(?<=\d) +(?=[^\W\d])")
_UPP_SCORES = ("STR", "DEX", "END", "INT", "EDU", "SOC")
_UPP_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_ONLY_IF_IN_SPACE = re.compile(r"(?i)pilot|navigat")  # any other skill's specialities all count
_IN_SPACE = re.compile(
    r"(?i)\(.*(space|star|stellar|astro|hyper|jump|warp|ftl"
    r"|small craft|capital|system ?ship|shuttle)"
)
_ROSTER_SHEET = re.compile(
    r"(?i)\b((the|our|my|ship's|player) )?(crew|party|pc|character|roster)s?( list| roster)?\b"
)
_MOST_MISTAKES = 20
_LONGEST_SKILL = 80


def read_roster(
    path: Path, spec: CrewSpec, warn: Callable[[str], None], aboard: Mapping[str, PersonSheet] = {}
) -> list[Person]:
    """Read people from a file or a folder, and call `warn` for anything ignored or filled in.

    Someone `aboard`, by their folded name, keeps their race and scores where the file has none.
    """
    suffix = path.suffix.lower()
    with attempt("read", path):
        if suffix in (".json", ".gcs") or path.is_dir():
            from gmtravel.campaign.characters import character_table

            table = character_table(path, spec, warn)
        elif suffix in (".xlsx", ".xlsm", ".ods"):
            table = _workbook_table(path, spec, warn)
        elif suffix in (".xls", ".xlsb", ".numbers"):
            raise BadInput(f"{path} is a {suffix} workbook. Save it as .xlsx, .ods or CSV.")
        else:
            table = _csv_table(path, spec)
    return _people(table, spec, warn, aboard)


def upp_scores(upp: str, advice: str = "") -> dict[str, str]:
    """Read the six scores in a Traveller UPP such as 7769C8."""
    digits = upp.upper().partition("-")[0].strip()
    if len(digits) != len(_UPP_SCORES) or not {*digits} <= {*_UPP_DIGITS}:
        raise BadInput(
            f"'{upp}' is not a UPP, which has six digits or letters, such as 7769C8.{advice}"
        )
    return {name: str(_UPP_DIGITS.index(d)) for name, d in zip(_UPP_SCORES, digits, strict=True)}


def _workbook_table(path: Path, spec: CrewSpec, warn: Callable[[str], None]) -> Table:
    """Find the sheet that is named as a roster, or else whose headings are most like one's."""
    from gmtravel.common.workbook import visible_sheets

    found: dict[tuple[bool, int, bool], dict[str, Table]] = {}  # by rank, then by name
    called_roster: dict[str, Table] = {}
    sheets = 0
    for name, rows in visible_sheets(path, warn):
        sheets += bool(rows)
        tops = [[*map(heading, row.cells)] for row in rows[:-1][:HEADER_WITHIN_LINES]]
        likeness = [_likeness(columns, spec) for columns in tops]
        if best := max(likeness, default=0):
            source, start = f"{path}, sheet {name}", likeness.index(best)
            column = _fields(tops[start])["name"]
            columns = tops[start]
            if start + 1 < len(tops) and tops[start + 1][column] == columns[column]:
                start += 1  # the headings take two rows, and Name is merged over both
                pairs = zip(columns, tops[start], strict=True)
                columns = [_heading_of(upper, lower, spec) for upper, lower in pairs]
            limits.within(len(rows) - start - 1, limits.PEOPLE, f"people, in {source}")
            # A name that only mentions the crew, such as Party loot, just breaks a tie.
            named = bool(_ROSTER_SHEET.fullmatch(name.strip()))
            rank = named and best > 1, _fit(columns, spec), bool(_ROSTER_SHEET.search(name))
            table = Table(source, rows[start].place, columns, rows[start + 1 :])
            found.setdefault(rank, {})[name] = table
            if named:
                called_roster[name] = table
    if not found:
        raise BadInput(f"{path} has no visible sheet with a Name heading and people under it.")
    tables = found[max(found)]
    if not tables.keys() & called_roster:  # one sheet has the name, and another has the scores
        tables |= called_roster
    if len(tables) > 1:
        raise BadInput(
            f"{path} has {len(tables)} sheets that could be the roster: {listed(tables, most=10)}. "
            "Hide the ones that you do not want, or save the right one as CSV."
        )
    name, table = tables.popitem()
    if sheets > 1:
        warn(
            f"{path} has {sheets} sheets. Only the sheet {name} was read. "
            "To read another, hide the rest, or save that sheet as CSV."
        )
    return table


def _heading_of(upper: str, lower: str, spec: CrewSpec) -> str:
    """Choose between a column's two headings, such as END over Max, or Abilities over END."""
    above = _traits(upper, spec)
    is_half_of_a_pair = len(above) > 1 and _traits(lower, spec)
    return upper if above and not is_half_of_a_pair else lower


def _csv_table(path: Path, spec: CrewSpec) -> Table:
    text = read_text(path)
    header = find_header(text, lambda columns: _likeness(columns, spec) > 1)
    header = header or find_header(text, lambda columns: "name" in _fields(columns))
    if header is None:
        raise BadInput(f"{path} has no row of headings. It needs one with a Name column.")
    if max(text.count("\n"), text.count("\r")) >= limits.PEOPLE:  # count before the slow part
        rows = islice(rows_under(header, text, str(path)), limits.PEOPLE + 1)
        limits.within(sum(1 for _ in rows), limits.PEOPLE, f"people, in {path}")
    placed, next_line = [], header.line + 1
    for line, cells in rows_under(header, text, str(path)):
        placed.append(Row(f"{path}, line {line}", cells, set_apart=line > next_line))
        next_line = line + 1 + "".join(cells).count("\n")
    return Table(str(path), f"{path}, line {header.line}", header.columns, placed)


def _people(
    table: Table, spec: CrewSpec, warn: Callable[[str], None], aboard: Mapping[str, PersonSheet]
) -> list[Person]:
    path = table.source
    with located(table.header_place):
        _refuse_sideways(table, spec)
        layout = _Layout(table.columns, spec, aboard)
    people: dict[str, tuple[str, Person, int]] = {}
    mistakes = Mistakes()
    for place, cells, _ in _without_notes(table, warn):
        if len(mistakes.reasons) >= _MOST_MISTAKES:
            break
        with mistakes.gathered():
            if found := layout.person(cells, place):
                person = found[0]
                first, twin, _ = people.setdefault(fold(person.name), (place, *found))
                if first != place:
                    spelt = "" if twin.name == person.name else f", spelt {twin.name}"
                    other = first.replace(f"{path}, ", "on ", 1)
                    other = f"in {first}" if other == first else other
                    raise BadInput(f"{place}: {person.name} is {other} too{spelt}.")
    mistakes.raise_any()
    if not people:
        line = table.header_place.removeprefix(f"{path}, ")
        raise BadInput(f"{path} has headings on {line}, but nobody under them.")
    for remark in layout.remarks():
        warn(f"{path}: {remark}")
    limits.within(sum(n for *_, n in people.values()), limits.PEOPLE, f"people, in {path}")
    return [each for _, person, n in people.values() for each in person.times(n if n > 1 else None)]


def _refuse_sideways(table: Table, spec: CrewSpec) -> None:
    """Refuse a table with a person in each column, and so with headings where names should be."""
    if _likeness(table.columns, spec) > 1:
        return
    column = _fields(table.columns)["name"]
    labels = [
        cells[column]
        for _, cells, _ in table.rows
        if heading(cells[column]) in ("race", "species", "role", "skills", "upp")
        or (any(map(str.isdecimal, cells)) and _traits(cells[column], spec))
    ]
    if len(labels) > 1:
        raise BadInput(
            f"{listed(labels, most=3)} are under Name, so each person seems to have a column. "
            "Give each person a row: copy the table, and use Paste Special with Transpose."
        )


def _without_notes(table: Table, warn: Callable[[str], None]) -> list[Row]:
    """Leave out section headings and footers: rows of one cell that are set apart from the rest."""
    # A row with no letter or digit is a ruled line, or the backticks that end a block of Markdown.
    rows = [row for row in table.rows if any(map(str.isalnum, "".join(row.cells)))]
    lone = [row for row in rows if sum(map(bool, row.cells)) == 1]
    if len(lone) == len(rows):  # a list of names
        return rows
    notes = {row.place: max(row.cells) for row in lone if row.set_apart}
    if notes:
        warn(
            f"{table.source}: these were taken for headings or notes, and were skipped: "
            f"{listed(notes.values(), most=10)}. If any is a person, fill in more of their row."
        )
    if names := [max(row.cells) for row in lone if not row.set_apart]:
        warn(
            f"{table.source}: these were read as people, but have only a name: "
            f"{listed(names, most=10)}. If any is a heading, put an empty row above it."
        )
    return [row for row in rows if row.place not in notes]


def _fields(columns: list[str]) -> dict[str, int]:
    return {
        field: columns.index(word)
        for field, words in _HEADINGS.items()
        for word in reversed(words)
        if word in columns
    }


def _likeness(columns: list[str], spec: CrewSpec) -> int:
    """Rate a row as headings: 1 for a name, 2 with other fields, and 3 with scores or skills."""
    fields = _fields(columns)
    if "name" not in fields:
        return 0
    if {"skills", "upp"} & {*fields} or any(_traits(each, spec) for each in columns):
        return 3
    return min(len(fields), 2)


def _fit(columns: list[str], spec: CrewSpec) -> int:
    """Count the known columns, less up to 2 unknown ones: a real roster may have many extras."""
    fields = _fields(columns)
    known = len(fields) + sum(bool(_traits(each, spec)) for each in columns)
    unknown = sum(map(bool, columns)) - known
    return known - min(unknown, 2) + (len(_UPP_SCORES) - 1) * ("upp" in fields)


def _traits(column: str, spec: CrewSpec) -> list[str | None]:
    """What a column holds: one score or skill, or a pair such as STR/STA."""
    traits = [
        spec.trait(word) or spec.trait(re.sub(r"\(.*\)|[.:*]|level$", "", word))
        for word in without_tech_level(column).split("/")
    ]
    return traits if any(traits) else []


def _whole(cell: str) -> str:
    """Read a whole number in any spreadsheet format, such as `45,00` or `4.5E+01`."""
    if not (cell.isascii() and cell.isdecimal()):
        with suppress(ValueError):
            if (value := float(cell.replace(",", "."))).is_integer():
                return str(int(value))
    return cell


class _Layout:
    """Which column holds what."""

    def __init__(
        self, columns: list[str], spec: CrewSpec, aboard: Mapping[str, PersonSheet]
    ) -> None:
        self.spec = spec
        self.aboard = aboard
        self.columns = columns
        self.fields = _fields(columns)
        self.traits = {index: _traits(column, spec) for index, column in enumerate(columns)}
        self.unused = {
            index: column
            for index, column in enumerate(columns)
            if not self.traits[index] and index not in self.fields.values()
        }
        for column in self.unused.values():
            spec.refuse_typo(column)
        self.passed_over: dict[str, None] = {}
        self.averaged: dict[str, None] = {}
        self.not_for_space: dict[str, None] = {}

    def person(self, cells: list[str], where: str) -> tuple[Person, int] | None:
        """Read the person in a row, with their count. Give None for totals or headings."""
        written: dict[str, Any] = {field: cells[index] for field, index in self.fields.items()}
        with located(where):
            if any(cells[len(self.columns) :]):
                raise BadInput("this row has more cells than there are headings. Check its commas.")
            if not written["name"]:
                raise BadInput("this row has no name. If it continues the row above, join the two.")
            is_heading = fold(written["name"]) in _HEADINGS["name"]
            if is_heading and self.columns == list(map(heading, cells)):
                return None
            if heading(written["name"]) in ("total", "totals"):
                self.passed_over[f"the row {written['name']}"] = None
                return None
            traits = self._upp(written.pop("upp", "")) | self._values(cells)
            was = self.aboard.get(fold(written["name"]))
            if self.spec.required and sum(map(bool, cells)) == 1 and not (traits or was):
                raise BadInput(f"'{max(cells)}' stands alone. Give its scores, or delete the row.")
        written["scores"] = {name: traits[name] for name in self.spec.scores if name in traits}
        written["skills"] = {name: v for name, v in traits.items() if name not in self.spec.scores}
        count = written.get("count", "")
        written["count"] = "" if count in _BLANKS else _whole(count)
        sheet = read(PersonSheet, Document(where, written))
        self.passed_over |= dict.fromkeys(
            name or f"number {n + 1}" for n, name in self.unused.items() if cells[n]
        )
        with located(where):
            return self.spec.person(self._completed(sheet, was)), sheet.count or 1

    def _completed(self, sheet: PersonSheet, was: PersonSheet | None) -> PersonSheet:
        """Fill in what the rules need, from the person's old entry or else with an average."""
        if was:
            old = self.spec.traits(was.scores | was.skills)
            kept = {
                "race": sheet.race or was.race,
                "rolls_as": sheet.rolls_as or was.rolls_as,
                "scores": {s: old[s] for s in self.spec.required if s in old} | sheet.scores,
            }
            sheet = sheet.with_values(kept)
        elif self.spec.races and not {"race", "rolls_as"} & {*self.fields}:
            raise BadInput(f"{sheet.name} is new, so the roster needs a column for Race.")
        self.averaged |= dict.fromkeys(s for s in self.spec.required if s not in sheet.scores)
        return self.spec.completed(sheet).with_values({"race": sheet.race})

    def remarks(self) -> Iterator[str]:
        if self.passed_over:
            yield (
                f"these were ignored: {listed(self.passed_over, most=10)}. "
                "If any is a skill, put it in a Skills column, with its level."
            )
        if self.not_for_space:
            yield (
                f"these do not count for flying a starship: {listed(self.not_for_space, most=10)}. "
                "If one should, leave out the words in brackets."
            )
        if self.averaged:
            yield f"where {listed(self.averaged, 'or')} is not given, it is {self.spec.average}."

    def _upp(self, cell: str) -> dict[str, str]:
        if cell in _BLANKS:
            return {}
        if not {*_UPP_SCORES} <= {*self.spec.scores}:
            self.passed_over["UPP"] = None
            return {}
        advice = " A spreadsheet may have taken it for a number: format the column as text."
        return upp_scores(cell, advice)

    def _values(self, cells: list[str]) -> dict[str, str]:
        # A missing skill takes the level of its best speciality, and one for space comes first.
        specialities: list[tuple[bool, int, str]] = []
        given = self.spec.merged((*self._in_columns(cells), *self._in_a_list(cells, specialities)))
        return {skill: str(level) for _, level, skill in sorted(specialities)} | given

    def _in_a_list(
        self, cells: list[str], specialities: list[tuple[bool, int, str]]
    ) -> Iterator[tuple[str, str]]:
        """Read a list of skills, such as `Astrogation 2, Medical 1`."""
        listing = cells[self.fields["skills"]] if "skills" in self.fields else ""
        for item in _BETWEEN_SKILLS.split(without_tech_level(listing).replace("−", "-")):
            found = _SKILL.fullmatch(item.strip()[:_LONGEST_SKILL])
            word, level = found.groups() if found else (item, "")
            if not self.spec.trait(word):
                self.spec.refuse_typo(word)
                if word and level:
                    yield slug(word + ")" * (word.count("(") > word.count(")"))), level
                    general = self.spec.trait(word.partition("(")[0])
                    in_space = bool(_IN_SPACE.search(word))
                    if general and (in_space or not _ONLY_IF_IN_SPACE.match(word)):
                        specialities.append((in_space, int(level), general))
                    elif general:
                        self.not_for_space[word] = None
                elif word.strip(" -"):
                    self.passed_over[word.strip()] = None
            elif not level:
                raise BadInput(f"'{item.strip()}' needs a level after it, such as {word} 2.")
            else:
                yield word, level

    def _in_columns(self, cells: list[str]) -> Iterator[tuple[str, str]]:
        for index, traits in self.traits.items():
            if not traits or cells[index] in _BLANKS:
                continue
            parts = cells[index].split("/") if len(traits) > 1 else [cells[index]]
            if len(parts) != len(traits):
                pair = "/".join(trait or "?" for trait in traits)
                raise BadInput(
                    f"{pair} should be a pair such as 45/50, not '{cells[index]}'. "
                    "A spreadsheet may have taken it for a date: format the column as text."
                )
            column = self.columns[index]
            for trait, part in zip(traits, parts, strict=True):
                if trait:
                    value = _whole(part.strip().replace("−", "-"))
                    yield column if self.spec.trait(column) else trait, value
