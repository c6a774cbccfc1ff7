"""Roll tables: each row covers a range of totals, with no gap and no overlap."""

import math
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from gmtravel.common.errors import BadInput
from gmtravel.common.names import suggestion
from gmtravel.common.records import made_by
from gmtravel.dice.dice import Dice
from gmtravel.dice.formula import formula

T = TypeVar("T")

_DASHES = str.maketrans("−–—", "---")
_SPAN = re.compile(
    r"(?P<bound>[<>]=)?(?P<first>-?\d{1,9})"
    r"(?:(?:-|to|\.\.)(?P<last>-?\d{1,9})|(?P<up>\+|ormore|orhigher)|(?P<down>-|orless|orlower))?"
)


class RowMistake(BadInput):
    """A mistake in a table. It names the row, so that the caller can give the file's line."""

    def __init__(self, reason: str, row: str) -> None:
        super().__init__(reason)
        self.row = row


class Span(NamedTuple):
    low: float
    high: float
    text: str


def parse_span(text: str) -> Span:
    """Parse a range such as `7`, `01-03`, `8+` or `0 or less`. `00` means 100."""
    words = "".join(text.lower().split()).translate(_DASHES)
    words = words[:-2] + "100" if words.rpartition("-")[2] == "00" else words
    if found := _SPAN.fullmatch(words):
        low = -math.inf if found["down"] or found["bound"] == "<=" else int(found["first"])
        endless = found["up"] or found["bound"] == ">="
        high = math.inf if endless else int(found["last"] or found["first"])
        if low <= high:
            return Span(low, high, text)
    raise RowMistake(
        f"'{text}' is not a range, such as 7, 01-03 (lowest first), 8+ or 0 or less.", text
    )


class Table(Generic[T]):
    """`rows` maps each range to what it gives. `reach` overrides the totals to cover."""

    def __init__(
        self, dice: Dice, rows: Mapping[str, T], reach: tuple[float, float] | None = None
    ) -> None:
        self.dice = dice
        self.spans = sorted(map(parse_span, rows))
        self.results = [rows[span.text] for span in self.spans]
        self._highs = [span.high for span in self.spans]
        lowest = dice.chances()[0][0].value if dice.digits else dice.kept
        highest = math.inf if dice.explodes else dice.kept * dice.sides
        self._check_cover(*reach or (lowest, highest))

    def row(self, total: float) -> int:
        """The number of the row for a total. One beyond either end falls in the row at that end."""
        return min(bisect_left(self._highs, total), len(self.spans) - 1)

    def _can_show_between(self, low: float, high: float) -> bool:
        if self.dice.digits:
            return any(low < throw.value < high for throw, _ in self.dice.chances())
        return high > low + 1

    def _check_cover(self, lowest: float, highest: float) -> None:
        if not self.spans:
            raise RowMistake("the table has no rows.", "")
        for above, below in pairwise(self.spans):
            both = f"the rows {above.text} and {below.text}"
            if below.low <= above.high:
                raise RowMistake(f"{both} overlap.", below.text)
            if self._can_show_between(above.high, below.low):
                raise RowMistake(f"there is a gap between {both}.", below.text)
        first, last = self.spans[0], self.spans[-1]
        if first.low > lowest:
            raise RowMistake(f"there is a gap: no row covers totals below {first.low}.", first.text)
        if last.high < highest:
            raise RowMistake(f"there is a gap: no row covers totals above {last.high}.", last.text)


@lru_cache(maxsize=512)
def row_chances(table: Table[T], modifier: int = 0) -> Sequence[tuple[int, float]]:
    """The number of each row that can come up, with its chance."""
    chances: dict[int, float] = {}
    for throw, chance in table.dice.chances():
        row = table.row(throw.value + modifier)
        chances[row] = chances.get(row, 0) + chance
    return list(chances.items())


def check_results(results: Iterable[str], known: Collection[str], what: str) -> None:
    """Refuse a table that has a result which the rules do not know."""
    for result in results:
        if result not in known:
            raise BadInput(f"there is no {what} '{result}'.{suggestion(result, known)}")


def plain_dice(text: str) -> Dice:
    if dice := formula(text).dice:
        return dice
    raise BadInput(f"'{text}' should be plain dice, such as 2D6 or D100, with nothing added.")


def text_table(written: Any) -> Table[str]:
    if isinstance(written, list) and written:
        numbered = {str(number): row for number, row in enumerate(written, 1)}
        written = {"dice": f"1D({len(written)})", "rows": numbered}
    fields = {key.lower(): value for key, value in written.items()} if type(written) is dict else {}
    dice, rows = fields.get("dice"), fields.get("rows")
    if len(fields) != 2 or not isinstance(dice, str) or not isinstance(rows, dict):
        raise BadInput("a table is a list, or else `dice:` with `rows:` of ranges under it.")
    for span, row in rows.items():
        if not isinstance(row, str):
            raise BadInput(f"row {span} should be plain text. Put quotes around it.")
    return Table(plain_dice(dice), rows)


# For a field in the rules: `dice` and `rows`, or a list whose items are equally likely.
TextTable = Annotated[Table[str], made_by(text_table)]
