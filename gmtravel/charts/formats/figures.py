"""Columns of numbers, with a decimal point or a decimal comma as the whole file shows."""

import math
import re
from array import array
from collections.abc import Callable, Sequence

from gmtravel.common import limits
from gmtravel.common.errors import BadInput, located
from gmtravel.common.quantities import parse_number

_EITHER = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+")  # 1,500: one and a half, or 1500
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9.]*,[0-9]+([eE][-+]?[0-9]+)?")
_DECIMAL_POINT = re.compile(r"[-+]?[0-9,]*\.[0-9]+")
_DOTTED = re.compile(r"[-+]?[1-9][0-9]{0,2}(\.[0-9]{3})+")  # 1.500, likewise
_GROUPING = {mark: re.compile(rf"(?<=[0-9])[{mark}](?=[0-9]{{3}}(?![0-9]))") for mark in ".,"}
_TYPOGRAPHY = str.maketrans("−–", "--", " \xa0\u202f'’")


def read_figures(
    columns: Sequence[Sequence[str]], where: Callable[[int], str], semicolons: bool
) -> list[Sequence[float]]:
    """NaN stands for a cell that is no number. A third column that is all blank is dropped."""
    columns = [column for at, column in enumerate(columns) if at < 2 or any(column)]
    try:
        figures = [array("d", map(float, column)) for column in columns]
    except ValueError:
        comma = _has_decimal_comma(columns, where, semicolons)
        figures = [array("d", [figure(cell, comma) for cell in column]) for column in columns]
    most = float(limits.MAGNITUDE)
    return [
        array("d", [at if -most <= at <= most else math.nan for at in column]) for column in figures
    ]


def _has_decimal_comma(
    columns: Sequence[Sequence[str]], where: Callable[[int], str], semicolons: bool
) -> bool:
    commas = [
        (row, cell.translate(_TYPOGRAPHY))
        for column in columns
        for row, cell in enumerate(column)
        if "," in cell
    ]
    if any(_DECIMAL_COMMA.fullmatch(cell) and not _EITHER.fullmatch(cell) for _, cell in commas):
        _refuse_mixed(columns, where)
        return True
    if not commas or any(any(map(_DECIMAL_POINT.fullmatch, column)) for column in columns):
        return False
    # A spreadsheet separates with semicolons because the comma is its decimal mark.
    for row, cell in () if semicolons else commas:
        if _EITHER.fullmatch(cell):
            with located(where(row)):
                parse_number(cell)
    return semicolons


def _refuse_mixed(columns: Sequence[Sequence[str]], where: Callable[[int], str]) -> None:
    """Where both 2,5 and 2.5 are written, nothing shows what 1.200 is."""
    points = [(row, cell) for each in columns for row, cell in enumerate(each) if "." in cell]
    if any(_DECIMAL_POINT.fullmatch(cell) and not _DOTTED.fullmatch(cell) for _, cell in points):
        for row, cell in points:
            if _DOTTED.fullmatch(cell):
                either = f"'{cell}' could be {cell.replace('.', '')} or a decimal"
                raise BadInput(f"{where(row)}: {either}. Keep to one decimal mark.")


def figure(cell: str, decimal_comma: bool) -> float:
    if "," in cell or (decimal_comma and _DOTTED.fullmatch(cell.translate(_TYPOGRAPHY))):
        cell = _GROUPING["." if decimal_comma else ","].sub("", cell)
    try:
        return float(cell.translate(_TYPOGRAPHY).replace(",", "."))
    except ValueError:
        return math.nan
