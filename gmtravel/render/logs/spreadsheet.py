"""The log, the recap and the accounts as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator

from gmtravel.common.blocks import Line
from gmtravel.common.wording import inert
from gmtravel.render.exports import ACCOUNT_HEADINGS, RECAP_HEADINGS, Copy, csv_headings
from gmtravel.render.logs.document import Document
from gmtravel.render.story import sentences
from gmtravel.results import Accounts, Log

Cells = Iterable[object]
_BYTE_ORDER_MARK = "\ufeff"  # without which Excel takes UTF-8 for the local code page


def log_rows(log: Log) -> Iterator[Cells]:
    yield csv_headings(log.gmtravel_copy)
    for page in log.entries:
        rolls = ", ".join(
            f"{roll.label}={roll.value}{' (typed)' * (roll.source != 'rolled')}"
            for roll in page.rolls
        )
        before, after = (
            (page.date, page.ship, page.kind),
            (page.text, "\n".join(page.details), rolls),
        )
        secret = [] if log.gmtravel_copy == "players" else ["yes" * page.secret]
        yield [page.number, *before, round(page.hours, 4), *after, *secret]


def recap_rows(recap: Document, copy: Copy) -> Iterator[Cells]:
    yield csv_headings(copy, RECAP_HEADINGS)
    section = recap.heading
    for page in recap.passages:
        text = "\n".join([page.text, *sentences(page._story)])
        yield [section, page.date, page.ship, text, *["yes"] * page._secret]
    for line in recap.blocks:
        if isinstance(line, Line) and line.tone == "title":
            section = line.text
        else:
            yield from ([section, "", "", text] for text in sentences([line]))


def account_rows(accounts: Accounts) -> Iterator[Cells]:
    yield csv_headings(accounts.gmtravel_copy, ACCOUNT_HEADINGS)
    for each in accounts.entries:
        yield [each[name] for name in ACCOUNT_HEADINGS]


def as_csv(rows: Iterable[Cells]) -> Iterator[str]:
    yield _BYTE_ORDER_MARK
    for cells in rows:
        safe = (_cell(each) if isinstance(each, str) else each for each in cells)
        csv.writer(text := io.StringIO()).writerow(safe)
        yield text.getvalue()


def _cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. A leading quote keeps it text."""
    return ("'" if text.lstrip().startswith(("=", "+", "-", "@")) else "") + inert(text)
