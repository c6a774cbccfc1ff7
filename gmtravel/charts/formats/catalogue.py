"""Star catalogues: HYG and its kin, any table of names and positions, or a JSON list of them."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, compress, islice
from operator import itemgetter
from pathlib import Path

from gmtravel.charts.columns import Columns, StarList, capped
from gmtravel.charts.contents import SECRET_BIT, SECRET_PROBLEM
from gmtravel.charts.formats.positions import Cells, figure, positions_in
from gmtravel.charts.formats.star_names import BAYER_COLUMNS, ID_COLUMNS, NAME_COLUMNS, star_names
from gmtravel.common import limits
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import slug
from gmtravel.common.quantities import Unit, unit_named
from gmtravel.common.spreadsheet import Header, heading, rows_under

Rows = Iterable[tuple[int, list[str]]]  # each with its number in the file

_NAMES = (
    *("name", "system", "systemname", "starname", "star", "starsystem", "displayname"),
    *("planetname", "worldname", "planet", "sourceid", "designation"),
)
_MOST_AT_ONE_POINT = 6  # more stars than any one system has
_SPECTRA = (
    *("spect", "spectrum", "spectralclass", "spectraltype", "spectral"),
    *("stellarclass", "class", "star"),
)
_UNIT_LINE = re.compile(r"(?i)\bunits? *[:=] *([a-z][a-z -]*)")
_UNKNOWN_PARSECS = 100_000
_MOST_KEYS = 200  # of the objects in a JSON list
_SUMS = ("total", "totals")
# Match loosely: if a secret column's heading were missed, players would see its secrets.
_SECRET = re.compile(
    r"(is)?(secrets?|hidden|(gm|referee)only)(system|fromplayers)?\??([(\[].*|y(es)?(/|or)no?)?\??"
)
_YES = ("yes", "y", "true", "1", "x", "✓", "✔", "secret", "hidden")
_NO = ("", "no", "n", "false", "0")


def is_catalogue(columns: list[str]) -> bool:
    return (_is_hyg(columns) or bool({*_NAMES} & {*columns})) and bool(positions_in(columns))


def missing_column(columns: list[str]) -> str:
    """Name the one column that would make these headings a catalogue's, if there is one."""
    needed = ("name", "x", "y", "RA", "Dec", "distance") if len(columns) > 1 else ()
    return next((each for each in needed if is_catalogue([*columns, each.lower()])), "")


def refuse_near_catalogue(columns: list[str], path: Path) -> None:
    if column := missing_column(columns):
        raise BadInput(
            f"{path} looks like a star catalogue, but it has no `{column}` column. A catalogue "
            "needs `name`, and either `x` and `y`, or `RA`, `Dec` and a `distance` or `parallax`."
        )


def read_catalogue(header: Header, text: str, path: Path, unit: Unit | None) -> StarList:
    """Read a star catalogue from CSV. A line above its header may give the unit."""
    with located(path.name):
        _refuse_too_many(header, text)
    above = _UNIT_LINE.search("\n".join(text[:10_000].splitlines()[: header.line - 1]))
    unit = (unit_named(above[1]) if above else None) or unit
    return _read_stars(header, _rows(header, text, path.name), path, unit)


def _read_stars(header: Header, rows: Rows, path: Path, unit: Unit | None) -> StarList:
    """`unit` is for headings that give none. The header of a JSON list is on no line."""
    headings = header.columns
    positions, is_hyg = positions_in(headings), _is_hyg(headings)
    assert positions, "only a catalogue is read"
    with located(f"{path.name}, line {header.line}" if header.line else path.name):
        unit = _unit(positions.units, "pc" if is_hyg else unit)
    named_by = next((key for key in _NAMES if key in headings), "")
    spectra = next((key for key in _SPECTRA if key in headings and key != named_by), "")
    secrets = [key for key in headings if _SECRET.fullmatch(key)]
    useful = {*positions.columns, named_by, spectra, *secrets, "tags", "notes", "secretnotes"}
    if is_hyg:
        useful |= {*NAME_COLUMNS, *ID_COLUMNS, *BAYER_COLUMNS, "dist", "distance"}
    numbers, cells = _cells(headings, useful - {""}, rows)

    def where(row: int) -> str:
        return f"{path.name}, {'line' if header.line else 'item'} {numbers[row]}"

    axes, faults = positions.read(cells, where, header.separator == ";")
    if is_hyg:
        names, other_names = star_names(cells)
    else:
        names, other_names = [" ".join(name.split()) for name in cells[named_by]], []
    if spectra == "star" and _holds_names(cells["star"]):
        names, other_names = _named_by_star(names, cells["star"])
        spectra = ""
    hidden, doubts = _secrecy([cells[key] for key in secrets])
    faults = {**{row: "it has no name" for row, name in enumerate(names) if not name}, **faults}
    if names and names[-1].lower() in _SUMS:
        faults.setdefault(len(names) - 1, "a last row of totals has no position")
    unplaced = _at_unknown_distances(cells) if is_hyg else set()
    complaints = doubts | {
        row: f"{fault}, so this row is left out"
        for row, fault in faults.items()
        if row not in unplaced and any(column[row] for column in cells.values())
    }
    problems = [
        f"{where(row)}: {complaint}.{SECRET_PROBLEM if row in hidden else ''}"
        for row, complaint in sorted(complaints.items())
    ]
    problems += _crowded_points(axes, headings, path) if not is_hyg else []
    left_out = unplaced.union(faults)
    if len(left_out) == len(names):
        raise BadInput(*problems[:5] or [f"{path.name} has a header, but no stars under it."])
    columns = Columns.of(
        **dict(zip("xyz", axes, strict=False)),
        names=names,
        other_names=other_names,
        spectra=cells.get(spectra, ()),
        tags=[" ".join(map(slug, re.split("[,;]", text))) for text in cells.get("tags", ())],
        notes=cells.get("notes", ()),
        secret_notes=cells.get("secretnotes", ()),
    )
    for row in hidden:
        columns.flags[row] = SECRET_BIT
    if left_out:
        kept = [row not in left_out for row in range(len(names))]
        columns = Columns.of(**{k: list(compress(v, kept)) for k, v in columns._asdict().items()})
    return StarList(path.name, path.stem, unit, columns, capped(problems, path.name))


def _holds_names(cells: Sequence[str]) -> bool:
    """Say whether a column holds names. One headed Star may hold spectral classes instead."""
    wordy = sum(len(cell) > 3 and cell[:3].isalpha() for cell in cells)
    classes = (re.search("dwarf|giant|yellow|binary", cell.lower()) for cell in cells)
    return wordy > len(cells) / 2 and not any(classes)


def _named_by_star(systems: Sequence[str], stars: Sequence[str]) -> tuple[list[str], list[str]]:
    """Name each row for its star. The first star of a system also answers to the system's name."""
    rows = list(zip(systems, stars, strict=True))
    first = dict(reversed(rows))
    others = [system if first[system] == star != system else "" for system, star in rows]
    return [star or system for system, star in rows], others


def _crowded_points(axes: Sequence[Sequence[float]], headings: list[str], path: Path) -> list[str]:
    """Warn if many systems share one point, which means that a column was probably missed."""
    points = Counter(islice(zip(*axes, strict=True), 5000))
    most = max(points.values(), default=0)
    finer = [each for each in headings if re.fullmatch(r"(sub|offset|fine).*[xyz]", each)]
    if most > _MOST_AT_ONE_POINT or (most > 1 and finer):
        unread = f" The columns {' and '.join(finer)} are not read." if finer else ""
        crowded = f"{path.name}: {most} systems share the same position."
        return [f"{crowded} Is a column missing?{unread}"]
    return []


def _is_hyg(columns: list[str]) -> bool:
    return {"displayname", "xg"} <= set(columns) or (
        any(key in columns for key in ("proper", "propername"))
        and any(key in columns for key in ("bf", "gl", "hip", "gliese", "dist", "spect"))
    )


def _unit(headed: set[Unit], otherwise: Unit | None) -> Unit:
    if len(headed) > 1:
        raise BadInput("x, y and z should be in the same unit.")
    if unit := next(iter(headed), otherwise):
        return unit
    raise BadInput(
        "the coordinates have no unit. Give --unit, put `unit:` in campaign.yaml, "
        "or name the columns `x (ly)` or `x (pc)` and so on."
    )


def _refuse_too_many(header: Header, text: str) -> None:
    """Refuse a file with too many rows, before spending time on parsing them."""
    if max(text.count("\n"), text.count("\r")) >= limits.SYSTEMS:
        *_, last_break = islice(re.finditer(r"\r\n?|\n", text), header.line)
        rows = re.compile(r"[0-9][^\r\n]*").finditer(text, last_break.end())
        limits.within(sum(1 for _ in islice(rows, limits.SYSTEMS + 1)), limits.SYSTEMS, "systems")


def _rows(header: Header, text: str, file: str) -> Iterator[tuple[int, list[str]]]:
    for line, row in rows_under(header, text, file):
        if len(row) > len(header.columns) and any(row[len(header.columns) :]):
            fix = f"Put quotes around any cell that holds '{header.separator}'."
            raise BadInput(f"{file}, line {line}: there are more cells than headings. {fix}")
        if not row[0].startswith("# "):
            yield line, row


def _cells(headings: list[str], useful: set[str], rows: Rows) -> tuple[Sequence[int], Cells]:
    """The number of each row, and the columns that are of use."""
    keys = [key for key in dict.fromkeys(headings) if key in useful]
    pick = itemgetter(*map(headings.index, keys))
    numbers, flat = array("i"), list[str]()
    for number, row in rows:
        numbers.append(number)
        flat += pick(row)
    if "-" in flat:
        flat = ["" if cell == "-" else cell for cell in flat]
    return numbers, {key: flat[at :: len(keys)] for at, key in enumerate(keys)}


def _secrecy(columns: Sequence[Sequence[str]]) -> tuple[set[int], dict[int, str]]:
    """Find the secret rows. An unclear cell counts as secret, and gets a warning."""
    hidden, doubts = set(), {}
    for row, word in chain.from_iterable(map(enumerate, columns)):
        if word.lower() not in _NO:
            hidden.add(row)
            if word.lower() not in _YES:
                doubts[row] = f"secret should be yes or no, not '{word[:30]}', so it is kept secret"
    return hidden, doubts


def _at_unknown_distances(cells: Cells) -> set[int]:
    """Find stars of unknown distance. HYG puts them at 100,000 parsecs, or 1.00E+05."""
    distances = cells.get("dist") or cells.get("distance") or ()
    return {
        row
        for row, cell in enumerate(distances)
        if (not cell and "x0" in cells)  # AT-HYG leaves them blank
        or (cell[:1] == "1" and figure(cell, "." not in cell) >= _UNKNOWN_PARSECS)
    }


def read_list(data: object, path: Path, unit: Unit | None) -> StarList | None:
    """Read a JSON list whose keys are its headings, or give None if the data is no such list.

    The list may be the only one in an object, beside a `unit`.
    """
    if isinstance(data, dict):
        unit = unit_named(str(data.get("unit", data.get("units")))) or unit
        lists = [value for value in data.values() if isinstance(value, list)]
        data = lists[0] if len(lists) == 1 else None
    if not isinstance(data, list):
        return None
    limits.within(len(data), limits.SYSTEMS, "systems")
    folded = cache(heading)
    stars = [{folded(key): cell for key, cell in _json_cells(item)} for item in data]
    keys = list(dict.fromkeys(key for star in stars for key in star))[:_MOST_KEYS]
    if not is_catalogue(keys):
        refuse_near_catalogue(keys, path)
        return None
    rows = ((count, [star.get(key, "") for key in keys]) for count, star in enumerate(stars, 1))
    return _read_stars(Header(keys, line=0, separator=""), rows, path, unit)


def _json_cells(item: object) -> Iterator[tuple[str, str]]:
    """Coordinates may be an object or a list of their own."""
    for key, value in item.items() if isinstance(item, dict) else ():
        if isinstance(value, dict):
            yield from ((axis, str(at)) for axis, at in value.items() if axis in tuple("xyzXYZ"))
        elif isinstance(value, list):
            yield key, "; ".join(map(str, value))
        elif value is not None:
            yield key, str(value).strip()
