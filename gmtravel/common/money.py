"""Amounts of money, as people type and read them. They are exact to a hundredth."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from gmtravel.common.errors import BadInput

MOST = 10**12  # up to here, a float holds every hundredth exactly
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9}
_UNIT = r"(?:[kmg]? ?(?:cr\.?|credits?|\$)|[kmg])"
_AMOUNT = rf"(?P<sign>[-+]?)(?P<before>{_UNIT})? ?(?P<digits>-?[\d.,' ]*\d) ?(?P<after>{_UNIT})?"


def parse_money(text: str) -> float:
    """Read an amount such as `18000`, `18,000`, `Cr18000` or `1.2MCr`."""
    found = re.fullmatch(_AMOUNT, " ".join(text[:60].lower().replace("−", "-").split()))
    mistake = BadInput(f"'{text[:60]}' is not an amount. Write it like 18000, 18,000 or 1.2MCr.")
    if not found:
        raise mistake
    multiple = 1
    for unit in filter(None, (found["before"], found["after"])):
        multiple *= _MULTIPLES.get(unit[0], 1)
    digits = found["digits"]
    if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", digits) and multiple == 1:
        raise BadInput(f"'{text}' is unclear. Write it with no point, or with two decimals.")
    if re.fullmatch(r"-?\d{1,3}([,' ]\d{3})+(\.\d+)?", digits):
        digits = re.sub("[,' ]", "", digits)
    elif re.fullmatch(r"-?\d{1,3}([.' ]\d{3})+(,\d\d?)?", digits) and multiple == 1:
        digits = re.sub("[.' ]", "", digits)
    try:
        amount = float(found["sign"] + digits.replace(",", ".")) * multiple
    except ValueError:
        raise mistake from None
    if abs(amount - round(amount, 2)) > 1e-4:
        raise BadInput(f"'{text}' has a part of a hundredth. Use at most two decimals.")
    return exact(amount)


def exact(amount: float) -> float:
    """Round an amount to a hundredth, and refuse one that is too large to keep exactly."""
    if not abs(amount) <= MOST:
        raise BadInput(f"That is past the limit of {MOST:,} for an amount of money.")
    return round(amount, 2) + 0.0  # adding 0.0 turns -0.0 into 0.0


def in_currency(amount: float, currency: str) -> str:
    """Write an amount as `18,000 Cr`, `12.50 Cr` or `$40`."""
    digits = f"{abs(amount):,.2f}".removesuffix(".00")
    written = f"${digits}" if currency == "$" else f"{digits} {currency}".strip()
    return "-" * (amount < 0) + written


def _money(value: object) -> object:
    if isinstance(value, str):
        return parse_money(value)
    return exact(value) if isinstance(value, int | float) else value


Money = Annotated[float, BeforeValidator(_money)]
