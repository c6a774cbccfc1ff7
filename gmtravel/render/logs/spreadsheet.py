"""The log as CSV, an entry to a row."""

import csv
import io
from collections.abc import Iterable, Iterator

from gmtravel.common.wording import inert
from gmtravel.render.exports import csv_headings
from gmtravel.results import Log

_BYTE_ORDER_MARK = "\ufeff"  # without which Excel takes UTF-8 for the local code page


def as_csv(log: Log) -> Iterator[str]:
    yield _BYTE_ORDER_MARK + _row(csv_headings(log.gmtravel_copy))
    for page in log.entries:
        rolls = ", ".join(
            f"{roll.label}={roll.value}{' (typed)' * (roll.source != 'rolled')}"
            for roll in page.rolls
        )
        before = map(_cell, (page.date, page.ship, page.kind))
        after = map(_cell, (page.text, "\n".join(page.details), rolls))
        secret = [] if log.gmtravel_copy == "players" else ["yes" * page.secret]
        yield _row([page.number, *before, round(page.hours, 4), *after, *secret])


def _row(cells: Iterable[object]) -> str:
    csv.writer(text := io.StringIO()).writerow(cells)
    return text.getvalue()


def _cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. A leading quote keeps it text."""
    return ("'" if text.lstrip().startswith(("=", "+", "-", "@")) else "") + inert(text)
