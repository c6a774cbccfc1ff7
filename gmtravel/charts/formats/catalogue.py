"""Star catalogues in CSV: HYG, HabHYG, or any table of names and coordinates."""

import math
import re
from array import array
from collections.abc import Sequence
from itertools import compress, islice
from operator import itemgetter
from typing import NamedTuple

from gmtravel.charts.contents import NAME_BREAK, SECRET_BIT
from gmtravel.charts.drafts import Columns
from gmtravel.charts.formats.figures import read_figures
from gmtravel.charts.survey import Survey, capped
from gmtravel.common import limits
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import slug
from gmtravel.common.quantities import Unit, unit_named
from gmtravel.common.spreadsheet import Header, find_header, rows_under

# The columns that name a star, best first, and what goes before a bare number from each.
_HYG_NAMES = {
    **dict.fromkeys(("displayname", "proper", "propername", "bf", "bayerflamsteed"), ""),
    "gl": "",
    "gliese": "",
    "hip": "HIP ",
    "hd": "HD ",
    "hr": "HR ",
}
_HYG_IDS = ("id", "starid", "habhyg")
_PLAIN_NAMES = ("name", "system", "systemname", "starname", "star", "displayname")
_SPECTRA = ("spect", "spectrum", "spectralclass", "spectraltype", "spectral", "class", "star")
_AXIS = re.compile(r"([xyz])(?:g|coord|coordinate|pos)?[(\[/,]?(?:in)?([a-z]*)[)\]]?")
_UNIT_LINE = re.compile(r"(?i)\bunits? *[:=] *([a-z][a-z -]*)")
_FLAMSTEED = re.compile(r"[0-9]+ ?([A-Z][a-z]+ [A-Z].*)")  # nobody types the 52 of 52 Tau Ceti
_UNKNOWN_PARSECS = 100_000
_SUMS = ("total", "totals")
_SECRET = re.compile(r"(is)?(secrets?|hidden)\??(\(.*\))?\??")  # a miss would show the players
_NOT_SECRET = ("", "no", "n", "false", "0")


class _Layout(NamedTuple):
    names: dict[str, str]  # column to prefix
    axes: list[str]
    units: set[Unit]
    is_hyg: bool


def catalogue_header(text: str) -> Header | None:
    return find_header(text, lambda columns: _layout(columns) is not None)


def read_catalogue(header: Header, text: str, file: str, title: str, unit: Unit | None) -> Survey:
    layout = _layout(header.columns)
    assert layout, "only a header that has a layout is found"
    unit = _unit(layout, header, text, file, unit)
    with located(file):
        _refuse_too_many(header, text)
    lines, cells = _cells(layout, header, text, file)
    axes = read_figures([cells[axis] for axis in layout.axes], header.separator, lines, file)
    for key, axis in zip(layout.axes, axes, strict=False):  # what was read need not stay as text
        cells[key] = [cell if at != at else "0" for cell, at in zip(cells[key], axis, strict=True)]
    names, other_names = _names(layout, cells)
    spectra = next((key for key in _SPECTRA if key in cells and key not in layout.names), "")
    columns = Columns.of(
        **dict(zip("xyz", axes, strict=False)),
        names=names,
        other_names=other_names,
        spectra=cells.get(spectra, ()),
        tags=[" ".join(map(slug, re.split("[,;]", text))) for text in cells.get("tags", ())],
        notes=cells.get("notes", ()),
        secret_notes=cells.get("secretnotes", ()),
        flags=[SECRET_BIT * (word.lower() not in _NOT_SECRET) for word in cells.get("secret", ())],
    )
    kept, problems = [True] * len(names), []
    for row in _rows_amiss(names, axes, cells.get("dist") or cells.get("distance"), layout.is_hyg):
        kept[row] = False
        if complaint := _complaint(row, names, axes, layout, cells):
            problems.append(f"{file}, line {lines[row]}: {complaint}, so this row is left out.")
    if not any(kept):
        raise BadInput(*problems[:5] or [f"{file} has a header, but no stars under it."])
    if not all(kept):
        columns = Columns.of(**{k: list(compress(v, kept)) for k, v in columns._asdict().items()})
    return Survey(file, title, unit, columns, capped(problems, file))


def _layout(columns: list[str]) -> _Layout | None:
    axes: dict[str, str] = {}
    units = set()
    for column in columns:
        found = _AXIS.fullmatch(column)
        if found and found[1] not in axes and (not found[2] or unit_named(found[2])):
            axes[found[1]] = column
            units.add(unit_named(found[2]))
    is_hyg = {"displayname", "xg"} <= set(columns) or (
        any(key in columns for key in ("proper", "propername"))
        and any(key in columns for key in ("bf", "gl", "hip", "gliese", "dist", "spect"))
    )
    names = {key: prefix for key, prefix in _HYG_NAMES.items() if is_hyg and key in columns}
    names = names or dict.fromkeys([key for key in _PLAIN_NAMES if key in columns][:1], "")
    if not (names and "x" in axes and "y" in axes):
        return None
    return _Layout(names, [axes[key] for key in sorted(axes)], set(filter(None, units)), is_hyg)


def _unit(layout: _Layout, header: Header, text: str, file: str, campaign: Unit | None) -> Unit:
    if len(layout.units) > 1:
        raise BadInput(f"{file}, line {header.line}: x, y and z should be in the same unit.")
    above = _UNIT_LINE.search("\n".join(text[:10_000].splitlines()[: header.line - 1]))
    stated = next(iter(layout.units), None) or (unit_named(above[1]) if above else None)
    if unit := stated or ("pc" if layout.is_hyg else campaign):
        return unit
    fix = "Head its columns `x (ly)` or `x (pc)` and so on, or put `unit:` in campaign.yaml."
    raise BadInput(f"{file}, line {header.line}: the coordinates have no unit. {fix}")


def _refuse_too_many(header: Header, text: str) -> None:
    """Before any row is cut up."""
    if max(text.count("\n"), text.count("\r")) >= limits.SYSTEMS:
        *_, last_break = islice(re.finditer(r"\r\n?|\n", text), header.line)
        rows = re.compile(r"[0-9][^\r\n]*").finditer(text, last_break.end())
        limits.within(sum(1 for _ in islice(rows, limits.SYSTEMS + 1)), limits.SYSTEMS, "systems")


def _cells(
    layout: _Layout, header: Header, text: str, file: str
) -> tuple[Sequence[int], dict[str, Sequence[str]]]:
    """The line of each row, and the columns that are of use."""
    useful = {*layout.names, *layout.axes, *_SPECTRA, "tags", "notes", "secret", "secretnotes"}
    useful |= {*_HYG_IDS, "dist", "distance"} if layout.is_hyg else set()
    headings = header.columns
    if "secret" not in headings:
        headings = ["secret" if _SECRET.fullmatch(key) else key for key in headings]
    keys = [key for key in dict.fromkeys(headings) if key in useful]
    pick = itemgetter(*map(headings.index, keys))
    lines, flat = array("i"), list[str]()
    for line, row in rows_under(header, text, file):
        if len(row) > len(header.columns) and any(row[len(header.columns) :]):
            fix = f"Put quotes round any cell that holds '{header.separator}'."
            raise BadInput(f"{file}, line {line}: there are more cells than headings. {fix}")
        if not row[0].startswith("# "):
            lines.append(line)
            flat += pick(row)
    if "-" in flat:
        flat = ["" if cell == "-" else cell for cell in flat]
    cells: dict[str, Sequence[str]] = {key: flat[at :: len(keys)] for at, key in enumerate(keys)}
    return lines, cells


def _names(layout: _Layout, cells: dict[str, Sequence[str]]) -> tuple[list[str], list[str]]:
    """Each star's best name, and its others."""
    columns = [
        [
            " ".join((prefix + cell).split()) if cell.strip("0") or not prefix else ""
            for cell in cells[key]
        ]
        for key, prefix in layout.names.items()
    ]
    if not layout.is_hyg:
        return columns[0], []
    ids = next((cells[key] for key in _HYG_IDS if key in cells), [""] * len(columns[0]))
    known = [list(filter(None, row)) for row in zip(*columns, strict=True)]
    names = [row[0] if row else id_ and f"HYG {id_}" for row, id_ in zip(known, ids, strict=True)]
    for row in known:
        if row and (numbered := _FLAMSTEED.fullmatch(row[0])):
            row.append(numbered[1])
    return names, [NAME_BREAK.join(row[1:]) for row in known]


def _rows_amiss(
    names: Sequence[str], axes: Sequence[Sequence[float]], far: Sequence[str] | None, is_hyg: bool
) -> list[int]:
    rows = set() if all(names) else {row for row, name in enumerate(names) if not name}
    for axis in axes:
        rows.update(compress(range(len(axis)), map(math.isnan, axis)))
    if names and names[-1].lower() in _SUMS:
        rows.add(len(names) - 1)
    if is_hyg and far:
        whole = (re.match("[0-9]{0,20}", cell) if len(cell) > 5 else None for cell in far)
        rows.update(r for r, at in enumerate(whole) if at and int(at[0] or 0) >= _UNKNOWN_PARSECS)
    return sorted(rows)


def _complaint(
    row: int,
    names: Sequence[str],
    axes: Sequence[Sequence[float]],
    layout: _Layout,
    cells: dict[str, Sequence[str]],
) -> str:
    """Nothing for a blank row, or for a star that HYG marks as at an unknown distance."""
    if not any(column[row] for column in cells.values()):
        return ""
    for letter, key, axis in zip("xyz", layout.axes, axes, strict=False):
        if math.isnan(axis[row]):
            cell = cells[key][row][:30]
            return f"{letter} should be a number, not '{cell}'" if cell else f"{letter} is missing"
    if names[row].lower() in _SUMS:
        return "a last row of totals has no position"
    return "" if names[row] else "it has no name"
