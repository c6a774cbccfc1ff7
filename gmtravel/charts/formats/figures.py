"""Columns of numbers, with a decimal point or a decimal comma as the whole file shows."""

import math
import re
from array import array
from collections.abc import Sequence

from gmtravel.common import limits
from gmtravel.common.errors import located
from gmtravel.common.quantities import parse_number

_EITHER = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+")  # 1,500: one and a half, or 1500
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9.]*,[0-9]+([eE][-+]?[0-9]+)?")
_DECIMAL_POINT = re.compile(r"[-+]?[0-9,]*\.[0-9]+")
_GROUPING = {mark: re.compile(rf"(?<=[0-9])[{mark}](?=[0-9]{{3}}(?![0-9]))") for mark in ".,"}
_TYPOGRAPHY = str.maketrans("−–", "--", " \xa0\u202f'’")


def read_figures(
    columns: Sequence[Sequence[str]], separator: str, lines: Sequence[int], file: str
) -> list[Sequence[float]]:
    """NaN stands for a cell that is no number. A third column that is all blank is dropped."""
    columns = [column for at, column in enumerate(columns) if at < 2 or any(column)]
    try:
        figures = [array("d", map(float, column)) for column in columns]
    except ValueError:
        comma = _has_decimal_comma(columns, separator, lines, file)
        figures = [array("d", [_figure(cell, comma) for cell in column]) for column in columns]
    most = float(limits.MAGNITUDE)
    return [
        array("d", [at if -most <= at <= most else math.nan for at in column]) for column in figures
    ]


def _has_decimal_comma(
    columns: Sequence[Sequence[str]], separator: str, lines: Sequence[int], file: str
) -> bool:
    commas = [
        (line, cell.translate(_TYPOGRAPHY))
        for column in columns
        for line, cell in zip(lines, column, strict=True)
        if "," in cell
    ]
    if any(_DECIMAL_COMMA.fullmatch(cell) and not _EITHER.fullmatch(cell) for _, cell in commas):
        return True
    if not commas or any(any(map(_DECIMAL_POINT.fullmatch, column)) for column in columns):
        return False
    # A spreadsheet separates with semicolons because the comma is its decimal mark.
    for line, cell in commas if separator != ";" else ():
        if _EITHER.fullmatch(cell):
            with located(f"{file}, line {line}"):
                parse_number(cell)
    return separator == ";"


def _figure(cell: str, decimal_comma: bool) -> float:
    if "," in cell:
        cell = _GROUPING["." if decimal_comma else ","].sub("", cell)
    try:
        return float(cell.translate(_TYPOGRAPHY).replace(",", "."))
    except ValueError:
        return math.nan
