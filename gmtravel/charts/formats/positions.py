"""Where a catalogue puts its stars: in x, y and z, in one cell, or by their place in the sky.

Numbers have a decimal point or a decimal comma, as the whole file shows.
"""

import math
import re
from array import array
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from gmtravel.common import limits
from gmtravel.common.errors import BadInput, located
from gmtravel.common.quantities import Unit, parse_number, unit_named

Cells = Mapping[str, Sequence[str]]
Texts = Sequence[Sequence[str]]  # some columns, as they were written
Figures = Sequence[float]  # NaN for a cell that cannot be read
Faults = dict[int, str]  # what is wrong, by row
Where = Callable[[int], str]  # gives a row's file and line

_EITHER = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+")  # 1,500: one and a half, or 1500
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9.]*,[0-9]+([eE][-+]?[0-9]+)?")
_DECIMAL_POINT = re.compile(r"[-+]?[0-9,]*\.[0-9]+")
_DOTTED = re.compile(r"[-+]?[1-9][0-9]{0,2}(\.[0-9]{3})+")  # 1.500, likewise
_GROUPING = {mark: re.compile(rf"(?<=[0-9])[{mark}](?=[0-9]{{3}}(?![0-9]))") for mark in ".,"}
_TYPOGRAPHY = str.maketrans("−–", "--", " \xa0\u202f'’")


def read_figures(columns: Texts, where: Where, semicolons: bool) -> list[Figures]:
    """Parse columns of numbers. A bad cell becomes NaN, and a blank third column is dropped."""
    columns = [column for at, column in enumerate(columns) if at < 2 or any(column)]
    try:
        figures = [array("d", map(float, column)) for column in columns]
    except ValueError:
        comma = _has_decimal_comma(columns, where, semicolons)
        figures = [array("d", [figure(cell, comma) for cell in column]) for column in columns]
    most = float(limits.MAGNITUDE)
    return [array("d", [n if -most <= n <= most else math.nan for n in axis]) for axis in figures]


def _cells_with(mark: str, columns: Texts) -> list[tuple[int, str]]:
    return [(row, cell) for column in columns for row, cell in enumerate(column) if mark in cell]


def _has_decimal_comma(columns: Texts, where: Where, semicolons: bool) -> bool:
    commas = [(row, cell.translate(_TYPOGRAPHY)) for row, cell in _cells_with(",", columns)]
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


def _refuse_mixed(columns: Texts, where: Where) -> None:
    """Refuse a number such as 1.200 in a file that writes both 2,5 and 2.5."""
    points = _cells_with(".", columns)
    if any(_DECIMAL_POINT.fullmatch(cell) and not _DOTTED.fullmatch(cell) for _, cell in points):
        for row, cell in points:
            if _DOTTED.fullmatch(cell):
                either = f"'{cell}' could be {cell.replace('.', '')} or a decimal"
                raise BadInput(f"{where(row)}: {either}. Use one decimal mark in the whole file.")


def figure(cell: str, decimal_comma: bool) -> float:
    if "," in cell or (decimal_comma and _DOTTED.fullmatch(cell.translate(_TYPOGRAPHY))):
        cell = _GROUPING["." if decimal_comma else ","].sub("", cell)
    try:
        return float(cell.translate(_TYPOGRAPHY).replace(",", "."))
    except ValueError:
        return math.nan


_UNIT = r"[(\[/,]?(?:in)?(?P<unit>[a-z°]*)[)\]]?"
_EPOCH = r"(?:\(?(?:j2000|icrs)(?:\.0)?\)?)?"
_AXES = [re.compile(rf"(?:star)?{axis}(?:0|g|coord|coordinate|pos)?{_UNIT}") for axis in "xyz"]
_GAIA_DISTANCE = "distancegspphot"  # in parsecs
_AT_THE_SUN = 1e-4  # in light-years or parsecs
_ONE_CELL = re.compile(rf"(?:coordinates|coords?|position|location|x[,/]?y(?:[,/]?z)?){_UNIT}")
_ASCENSION = re.compile(rf"(?:rightascension|r\.?a\.?){_EPOCH}{_UNIT}")
_DECLINATION = re.compile(rf"(?:declination|decl?\.?|de){_EPOCH}{_UNIT}")
_DISTANCE = re.compile(rf"(?:distance|dist\.?)(?:fromsol|fromsun|fromearth)?{_UNIT}")
_PARALLAX = re.compile(rf"(?:parallax|plx){_UNIT}")
_DEGREES, _HOURS = ("deg", "degrees", "°"), ("h", "hr", "hrs", "hours", "hms")
_ARCSECONDS = {"mas": 1e-3, "milliarcseconds": 1e-3, "arcsec": 1, "arcseconds": 1, "as": 1}
_SEXAGESIMAL = re.compile(r"([0-9]+)[^\w.,]*[hdʰ°:\s]\s*([0-9.,]+)(?:[^0-9]+([0-9.,]+))?[^0-9]*")


class Positions(NamedTuple):
    """The columns that give a position, each with any unit in its heading."""

    kind: Literal["axes", "one cell", "distance", "parallax"]
    columns: dict[str, str]

    @property
    def units(self) -> set[Unit]:
        if self.kind == "parallax":
            return {"pc"}
        return {unit for word in self.columns.values() if (unit := unit_named(word))}

    def read(self, cells: Cells, where: Where, semicolons: bool) -> tuple[list[Figures], Faults]:
        """The x, y and perhaps z of each row; and what is wrong with any row that has none."""
        texts = [cells[key] for key in self.columns]
        if self.kind == "axes":
            figures = read_figures(texts, where, semicolons)
            return figures, _faults(["x", "y", "z"], texts, figures)
        if self.kind == "one cell":
            parts = list(zip(*map(_split, texts[0]), strict=True)) or [(), ()]
            figures = read_figures(parts, where, semicolons)
            wanted = "two or three numbers"
            return figures, _faults(["the position"] * 3, texts * 3, figures, wanted)
        _, _, far = texts
        bare = [re.split(r"±|\+/-|\[", cell)[0] for cell in far]  # less its error or footnote
        (distances,) = read_figures([bare], where, semicolons)
        with located(where(0) if far else ""):
            sky = self._in_the_sky(texts, distances)
        axes = zip(*map(_cartesian, *sky), strict=True)
        faults = _faults(["right ascension", "declination", self.kind], texts, sky)
        return [array("d", axis) for axis in axes], faults

    def _in_the_sky(self, texts: Texts, far: Figures) -> list[Figures]:
        """Right ascension and declination in degrees, and the distance."""
        ascension_unit, _, far_unit = self.columns.values()
        if self.kind == "parallax":
            scale = _arcseconds(far_unit, far)
            far = [1 / (each * scale) if each > 0 else math.nan for each in far]
        ascensions = _ascensions(texts[0], ascension_unit)
        declinations = [_within(_angle(cell), -90, 90) for cell in texts[1]]
        for angles in (ascensions, declinations):
            for row, distance in enumerate(far):
                if distance < _AT_THE_SUN and math.isnan(angles[row]):
                    angles[row] = 0  # the Sun is at the origin, so it needs no direction
        return [ascensions, declinations, [_within(each, 0, math.inf) for each in far]]


def positions_in(columns: Sequence[str]) -> Positions | None:
    def first(pattern: re.Pattern[str], fits: Callable[[str], object]) -> dict[str, str]:
        matches = filter(None, map(pattern.fullmatch, columns))
        return dict([(m[0], m["unit"]) for m in matches if not m["unit"] or fits(m["unit"])][:1])

    x, y, z = (first(axis, unit_named) for axis in _AXES)
    if x and y:
        return Positions("axes", x | y | z)
    angles = first(_ASCENSION, (_DEGREES + _HOURS).__contains__)
    angles |= first(_DECLINATION, (*_DEGREES, "dms").__contains__)
    distance, parallax = first(_DISTANCE, unit_named), first(_PARALLAX, _ARCSECONDS.get)
    if "sourceid" in columns:  # Gaia's archive leaves its units unsaid
        angles = {key: unit or "deg" for key, unit in angles.items()}
        parallax = {key: unit or "mas" for key, unit in parallax.items()}
    if _GAIA_DISTANCE in columns and not (distance or parallax):
        distance = {_GAIA_DISTANCE: "pc"}
    if len(angles) == 2 and distance:
        return Positions("distance", angles | distance)
    if len(angles) == 2 and parallax:
        return Positions("parallax", angles | parallax)
    both = first(_ONE_CELL, unit_named)
    # A sector's table may head its hexes `Location`.
    return Positions("one cell", both) if both and not {"uwp", "upp"} & {*columns} else None


def _faults(
    names: list[str], texts: Texts, figures: list[Figures], wanted: str = "a number"
) -> Faults:
    faults: Faults = {}
    for name, cells, column in zip(names, texts, figures, strict=False):
        for row in (row for row, figure in enumerate(column) if figure != figure):
            wrong = f"{name} should be {wanted}, not '{cells[row][:30]}'"
            faults.setdefault(row, wrong if cells[row] else f"{name} is missing")
    return faults


def _split(cell: str) -> tuple[str, str, str]:
    """Split a cell into coordinates. A bare comma is tried last, as it may be a decimal mark."""
    bare = cell.strip("()[]{} ")
    mark = next((mark for mark in (":", ";", "/", "|", ", ", " ") if mark in bare), ",")
    parts = [part for part in bare.split(mark) if part.strip()]
    x, y, z, *_ = (*parts, "") if len(parts) in (2, 3) else ("", "", "")
    return x, y, z


def _angle(cell: str) -> float:
    """`-08° 12′ 06″`, `5h 14m 32s`, `5:14:32` or `78.63`, in the unit of its first part."""
    text = cell.replace("−", "-").replace("–", "-").strip()
    found = _SEXAGESIMAL.fullmatch(text.lstrip("+- "))
    parts = found.groups("0") if found else (text.lstrip("+- ").rstrip("°hd "), "0", "0")
    try:
        whole, minutes, seconds = (float(part.replace(",", ".")) for part in parts)
    except ValueError:
        return math.nan
    size = whole + _within(minutes, 0, 60) / 60 + _within(seconds, 0, 60) / 3600
    return -size if text.startswith("-") else size


def _ascensions(cells: Sequence[str], unit: str) -> list[float]:
    """Read right ascensions as degrees. The heading or the size must rule hours in or out."""
    angles = list(map(_angle, cells))
    in_degrees = unit in _DEGREES or (not unit and any(24 < angle <= 360 for angle in angles))
    degrees = []
    for cell, angle in zip(cells, angles, strict=True):
        in_hours = unit in _HOURS or "h" in cell or _SEXAGESIMAL.fullmatch(cell)
        if "°" in cell or (in_degrees and not in_hours):
            degrees.append(_within(angle, 0, 360))
        elif in_hours or not angle > 0:
            degrees.append(_within(15 * angle, 0, 360))
        else:
            raise BadInput(
                f"a right ascension of {cell} could be hours or degrees. "
                "Name its column `RA (h)` or `RA (deg)`."
            )
    return degrees


def _arcseconds(unit: str, parallaxes: Figures) -> float:
    """Give the arcseconds in the column's unit. No star's parallax reaches 1 arcsecond."""
    if not unit and not any(each >= 1 for each in parallaxes):
        raise BadInput("name the column with its unit: `Parallax (arcsec)` or `Parallax (mas)`.")
    return _ARCSECONDS[unit or "mas"]


def _within(figure: float, low: float, high: float) -> float:
    return figure if low <= figure <= high else math.nan


def _cartesian(ascension: float, declination: float, distance: float) -> tuple[float, ...]:
    """Convert sky positions to HYG's axes: x to the equinox, and z to the north pole."""
    around, up = math.radians(ascension), math.radians(declination)
    level = distance * math.cos(up)
    at = level * math.cos(around), level * math.sin(around), distance * math.sin(up)
    return tuple(round(figure, 12) for figure in at)
