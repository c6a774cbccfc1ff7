"""A ship's statement as a file, in the same formats as the log."""

from collections.abc import Iterator

from gmtravel.render.exports import ACCOUNT_HEADINGS, csv_headings
from gmtravel.render.logs.formats import SUFFIXES as SUFFIXES
from gmtravel.render.logs.formats import document, encoded
from gmtravel.render.logs.spreadsheet import BYTE_ORDER_MARK, csv_row
from gmtravel.render.money import statement
from gmtravel.results import Accounts


def exported(accounts: Accounts, suffix: str) -> Iterator[bytes]:
    if suffix == ".csv":
        return encoded(_as_csv(accounts))
    title, subtitle = f"Accounts of {accounts.ship}", f"Amounts are in {accounts.currency}."
    blocks = [statement(accounts)]
    return encoded(document(accounts, suffix, title, subtitle, blocks, accounts.gmtravel_copy))


def _as_csv(accounts: Accounts) -> Iterator[str]:
    yield BYTE_ORDER_MARK + csv_row(csv_headings(accounts.gmtravel_copy, ACCOUNT_HEADINGS))
    for each in accounts.entries:
        yield csv_row(each[name] for name in ACCOUNT_HEADINGS)
