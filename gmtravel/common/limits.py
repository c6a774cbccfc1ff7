"""The stated limits. Input past one is refused at once, by name."""

from gmtravel.common.errors import BadInput

DICE = 1_000
SIDES = 1_000
NESTING = 50
FILE_BYTES = 64 * 2**20
SYSTEMS = 1_000_000
PEOPLE = 100_000
CELLS = 5_000_000  # in a workbook's sheet, from A1 to its last value
NAVIGATION_ROLLS = 100_000
MAGNITUDE = 10**15  # of any number typed; sums and products of such numbers stay finite


def within(count: float, limit: int, what: str) -> None:
    """Refuse more than `limit` of `what`, such as `within(n, DICE, "dice in a term")`."""
    if count > limit:
        raise BadInput(f"That is past the limit of {limit:,} {what}.")
