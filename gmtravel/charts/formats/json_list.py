"""A JSON list of stars, read as a catalogue whose headings are the objects' keys."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from gmtravel.charts.columns import StarList
from gmtravel.charts.formats.catalogue import is_catalogue, read_stars
from gmtravel.common import limits
from gmtravel.common.quantities import Unit, unit_named
from gmtravel.common.spreadsheet import heading

_MOST_KEYS = 200


def read_list(data: object, path: Path, unit: Unit | None) -> StarList | None:
    """The list may be the only one in an object, beside a `unit`. None if it is no such list."""
    if isinstance(data, dict):
        unit = unit_named(str(data.get("unit", data.get("units")))) or unit
        lists = [value for value in data.values() if isinstance(value, list)]
        data = lists[0] if len(lists) == 1 else None
    if not isinstance(data, list):
        return None
    limits.within(len(data), limits.SYSTEMS, "systems")
    folded = cache(heading)
    stars = [{folded(key): cell for key, cell in _cells(item)} for item in data]
    keys = list(dict.fromkeys(key for star in stars for key in star))[:_MOST_KEYS]
    if not is_catalogue(keys):
        return None
    rows = ((count, [star.get(key, "") for key in keys]) for count, star in enumerate(stars, 1))
    return read_stars(keys, rows, f"{path.name}, item", path, unit)


def _cells(item: object) -> Iterator[tuple[str, str]]:
    """Coordinates may be an object or a list of their own."""
    for key, value in item.items() if isinstance(item, dict) else ():
        if isinstance(value, dict):
            yield from ((axis, str(at)) for axis, at in value.items() if axis in tuple("xyzXYZ"))
        elif isinstance(value, list):
            yield key, "; ".join(map(str, value))
        elif value is not None:
            yield key, str(value).strip()
