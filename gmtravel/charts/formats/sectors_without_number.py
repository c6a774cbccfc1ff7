"""The JSON export of the site Sectors Without Number, turned into a chart of our own kind."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, Field

from gmtravel.charts.formats.yaml_chart import YamlChart
from gmtravel.charts.sectors import OWN_HEXES
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold
from gmtravel.common.records import WrittenRecord, read_as
from gmtravel.common.yaml_files import Document

_KINDS = ("sector", "system", "blackHole", "planet")
_BLACK_HOLE_RADIUS = "0.49"  # its own hex, and no part of the next


class _Loose(WrittenRecord):
    model_config = ConfigDict(extra="ignore")


class _Attributes(_Loose):
    description: str | None = None


class _Entity(_Loose):
    name: str = ""
    parent: str | None = None
    x: Annotated[int, Field(ge=1, le=OWN_HEXES)] | None = None
    y: Annotated[int, Field(ge=1, le=OWN_HEXES)] | None = None
    ishidden: Annotated[bool, BeforeValidator(lambda value: value or False)] = False
    attributes: _Attributes | None = None

    @property
    def hex(self) -> str:
        """Give the hex. The export counts from 1, but the site's labels count from 0."""
        if not (self.x and self.y):
            raise BadInput(f"{self.name} needs an x and a y.")
        return f"{self.x - 1:02}{self.y - 1:02}"


def is_export(data: object) -> bool:
    return isinstance(data, dict) and all(isinstance(data.get(k), dict) for k in _KINDS[:2])


def read_export(data: dict[str, object], path: Path) -> YamlChart:
    kinds = Document(str(path), {kind: data.get(kind) or {} for kind in _KINDS})
    sectors, systems, holes, planets = read_as(dict[str, dict[str, _Entity]], kinds).values()
    if len(sectors) != 1:
        raise BadInput(f"{path} should hold one sector, not {len(sectors)}.")
    (sector,) = sectors.values()
    parents = {planet.parent for planet in planets.values()}
    places = systems | {key: hole for key, hole in holes.items() if key in parents}
    hazards = [
        {
            "kind": "black-hole",
            "name": hole.name,
            "hex": hole.hex,
            "radius": _BLACK_HOLE_RADIUS,
            "secret": hole.ishidden or sector.ishidden,
        }
        for hole in holes.values()
    ]
    entries = list(_systems(sector, places, planets))
    chart = {"name": sector.name, "systems": entries, "hazards": hazards}
    return YamlChart(Document(str(path), chart), path.stem, first_hex=0)


def _systems(
    sector: _Entity, places: dict[str, _Entity], planets: dict[str, _Entity]
) -> Iterator[dict[str, object]]:
    worlds: dict[str | None, list[dict[str, object]]] = {}
    for planet in planets.values():
        if planet.name.strip():
            world = {"name": planet.name, "secret": planet.ishidden}
            worlds.setdefault(planet.parent, []).append(world)
    seen = Counter[str]()
    for key, place in sorted(places.items(), key=lambda item: item[1].ishidden):
        name = place.name.strip()
        seen[fold(name)] += 1
        is_unique = name and seen[fold(name)] == 1
        yield {
            "name": name if is_unique else f"{name} ({place.hex})",
            "hex": place.hex,
            "worlds": worlds.get(key, []),
            "notes": (place.attributes and place.attributes.description) or "",
            "secret": place.ishidden or sector.ishidden,
        }
