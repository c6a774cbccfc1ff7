"""The log as CSV, an entry to a row."""

import csv
import io
from collections.abc import Iterable, Iterator

from gmtravel.common.wording import inert
from gmtravel.render.exports import csv_headings
from gmtravel.results import Log

BYTE_ORDER_MARK = "\ufeff"  # without which Excel takes UTF-8 for the local code page


def as_csv(log: Log) -> Iterator[str]:
    yield BYTE_ORDER_MARK + csv_row(csv_headings(log.gmtravel_copy))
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
        yield csv_row([page.number, *before, round(page.hours, 4), *after, *secret])


def csv_row(cells: Iterable[object]) -> str:
    safe = (_cell(each) if isinstance(each, str) else each for each in cells)
    csv.writer(text := io.StringIO()).writerow(safe)
    return text.getvalue()


def _cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. A leading quote keeps it text."""
    return ("'" if text.lstrip().startswith(("=", "+", "-", "@")) else "") + inert(text)
