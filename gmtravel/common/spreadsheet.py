"""Tables as spreadsheets save them: any separator, a title above the header, empty rows."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from gmtravel.common.errors import BadInput
from gmtravel.common.files import with_newlines
from gmtravel.common.names import fold

_SEPARATORS = ",;\t|"
HEADER_WITHIN_LINES = 100
_MOST_HEADER_LINES = 30


class Header(NamedTuple):
    columns: list[str]  # folded, so `Display Name` is `displayname`
    line: int  # its last, if a heading has a line break in it
    separator: str


class Row(NamedTuple):
    place: str  # for messages
    cells: list[str]
    set_apart: bool = False  # it follows an empty row, or has a cell merged across columns


class Table(NamedTuple):
    """Headings and rows from any kind of file."""

    source: str
    header_place: str
    columns: list[str]
    rows: list[Row]


def _lines(text: str) -> Iterator[str]:
    """Yield the lines one by one. `StringIO` would copy the text at four bytes a character."""
    return (line[0] for line in re.finditer(r".*\n|.+", with_newlines(text)))


def heading(cell: str) -> str:
    """Simplify a heading for comparing: `!Star\nname*` becomes `starname`."""
    return fold("".join(cell.split())).strip('!#*†:."\ufeff')


def find_header(text: str, is_header: Callable[[list[str]], bool]) -> Header | None:
    """The first line that `is_header` accepts, split by whichever separator gives most columns."""
    lines = [line[: 2**16] for line in islice(_lines(text[: 2**18]), HEADER_WITHIN_LINES)]
    for start in range(len(lines)):
        found = []
        for separator in _SEPARATORS:
            some = lines[start : start + _MOST_HEADER_LINES]
            reader = csv.reader(some, delimiter=separator, skipinitialspace=True)
            with suppress(csv.Error):  # a quote in a title that is never closed
                if is_header(columns := list(map(heading, next(reader, [])))):
                    found.append(Header(columns, start + reader.line_num, separator))
        if found:
            return max(found, key=lambda header: len(header.columns))
    return None


def rows_under(header: Header, text: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its line number: trimmed, and padded to the header."""
    text = text.rstrip(f"{header.separator} \r\n")  # a spreadsheet may save a million empty rows
    text = re.sub(f'" +(?=[{header.separator}\r\n])', '"', text) if '" ' in text else text
    lines = islice(_lines(text), header.line, None)
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield line, cells + [""] * (len(header.columns) - len(cells))
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{source}, line {line}: {error}. Check its quotes.") from None
