"""Who holds which hexes: as a sector's metadata draws it, or else by its worlds' allegiances."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gmtravel.charts.chart import Chart
from gmtravel.charts.codes import allegiance_name
from gmtravel.charts.geometry import Axial, distance, hex_centre, nearest_hex, neighbours
from gmtravel.charts.sectors import Sector

_NOBODY = re.compile(r"(?:Na|Cs|X[Xx]|\W\W).{0,2}|\W*")  # unaligned, a client state, or unknown
# Each of an empire's domains or clans has a code of its own, which starts with these letters.
_EMPIRES = {
    "Im": "Imperial",
    "Zh": "Zhodani",
    "So": "Solomani",
    "As": "Aslan",
    "Hv": "Hiver",
    "Kk": "K'kree",
}
_INFLUENCE = 6  # hexes: how far off a world can be, and still claim an empty one


class Territory(NamedTuple):
    power: str  # an allegiance's code, or the start that all of an empire's codes share
    name: str
    hexes: Sequence[Axial]  # of those that were asked about
    extent: Collection[Axial]  # those, and any of their neighbours that it holds too
    inferred: bool = False


def territories(chart: Chart, hexes: Collection[Axial]) -> list[Territory]:
    sector_map = chart.place_names.sector_map
    by_sector: dict[tuple[int, int], list[Axial]] = {}
    for spot in hexes:
        sector = sector_map.hex_at(hex_centre(*spot)).sector
        by_sector.setdefault((sector.x, sector.y), []).append(spot)
    found, undrawn = [], []
    for sector in chart.contents.sectors:
        own = by_sector.get((sector.x, sector.y), [])
        if not sector.borders:
            undrawn += own
        for border in sector.borders if own else ():
            code, *outline = border.split()
            extent = _enclosed(sector, outline)
            found.append(Territory(*_power(sector, code), [h for h in own if h in extent], extent))
    return [each for each in (*found, *_inferred(chart, undrawn)) if each.hexes]


def _power(sector: Sector, code: str) -> tuple[str, str]:
    if code[:2] in _EMPIRES and re.fullmatch(r"..(?:[A-Z]\w)?", code):
        return code[:2], _EMPIRES[code[:2]]
    return code, allegiance_name(code, sector.allegiances) or code.strip("-")


def _enclosed(sector: Sector, outline: Sequence[str]) -> set[Axial]:
    """The hexes of a closed path, and those inside it. Each step is to a neighbouring hex."""
    spots = (divmod(int(digits), 100) for digits in outline if re.fullmatch("[0-9]{4}", digits))
    path = [nearest_hex(sector.centre(*spot)) for spot in spots]
    crossings: dict[int, list[float]] = {}  # where the path passes just right of each column
    for (left, top), (right, bottom) in map(sorted, pairwise([*path, *path[:1]])):
        for q in range(left, right):
            crossings.setdefault(q, []).append(top + (bottom - top) * (q - left) / (right - left))
    inside = set(path)
    for q, rows in crossings.items():
        rows.sort()
        for enters, leaves in zip(rows[::2], rows[1::2], strict=False):
            inside.update((q, r) for r in range(round(enters), round(leaves) + 1))
    return inside


def _inferred(chart: Chart, hexes: Sequence[Axial]) -> Iterator[Territory]:
    """Infer borders: an empty hex joins its nearest worlds, if they share an allegiance."""
    if not hexes:
        return
    middle = hex_centre(*hexes[len(hexes) // 2])
    reach = max(distance("hex", middle, hex_centre(*spot)) for spot in hexes) + _INFLUENCE + 1
    held: dict[Axial, tuple[str, str] | None] = {}
    for _, number in chart.contents.within(middle, reach):
        code = chart.contents.details.allegiances[number]
        if at := chart.systems.position(number):
            sector = chart.place_names.sector_map.hex_at(at).sector
            held[nearest_hex(at)] = None if _NOBODY.fullmatch(code) else _power(sector, code)
    if len(set(held.values())) < 2:
        return
    edge = list(held)
    for _ in range(_INFLUENCE):
        claims: dict[Axial, set[tuple[str, str] | None]] = {}
        for spot in edge:
            for other in neighbours(spot):
                if other not in held:
                    claims.setdefault(other, set()).add(held[spot])
        held |= {spot: who.pop() if len(who) == 1 else None for spot, who in claims.items()}
        edge = list(claims)
    for power, name in dict(filter(None, map(held.get, hexes))).items():
        extent = {spot for spot, holder in held.items() if holder and holder[0] == power}
        yield Territory(power, name, [h for h in hexes if h in extent], extent, inferred=True)
