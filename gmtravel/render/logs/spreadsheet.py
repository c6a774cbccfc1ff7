"""The log as CSV, an entry to a row."""

import csv
import io

from gmtravel.common.wording import inert
from gmtravel.render.exports import csv_headings
from gmtravel.results import Log

_BYTE_ORDER_MARK = "\ufeff"  # without which Excel takes UTF-8 for the local code page


def as_csv(log: Log) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(csv_headings(log.gmtravel_copy))
    for page in log.entries:
        rolls = ", ".join(f"{roll.label}={roll.value}" for roll in page.rolls)
        before = map(_cell, (page.date, page.ship, page.kind))
        after = map(_cell, (page.text, "\n".join(page.details), rolls))
        secret = [] if log.gmtravel_copy == "players" else ["yes" * page.secret]
        writer.writerow([page.number, *before, round(page.hours, 4), *after, *secret])
    return _BYTE_ORDER_MARK + text.getvalue()


def _cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. A leading quote keeps it text."""
    return ("'" if text.lstrip().startswith(("=", "+", "-", "@")) else "") + inert(text)
