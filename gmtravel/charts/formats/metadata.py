"""What is known of a sector besides its worlds: from XML, or from the comments at its head."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gmtravel.charts.sectors import COLUMNS, ROWS, SUBSECTORS, Sector
from gmtravel.common.errors import BadInput

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_WHOLE = re.compile(r"(?a)\s*[-+]?[0-9]{1,4}\s*")
_POSITION_COMMENT = re.compile(r"(?m)^# *(-?[0-9]{1,4}) *, *(-?[0-9]{1,4})[ \t\r]*$")
_NAME_COMMENT = re.compile(r"(?im)^# *(name|abbreviation):(.*)")
_SUBSECTOR_COMMENT = re.compile(r"(?m)^# *Subsector ([A-P]):(.*)")
_ALLEGIANCE_COMMENT = re.compile(r'(?m)^# *Alleg: *([^\s:]+): *"(.*)"')
_MOST_TAGS = 500_000
_COMMENTS_WITHIN = 8000  # characters

Spot = tuple[int, int]  # a column and row, which may lie past the sector's edge


class Metadata(NamedTuple):
    names: Sequence[str] = ()
    abbreviation: str = ""
    position: tuple[int, int] | None = None
    routes: Sequence[tuple[Spot, Spot]] = ()
    problems: Sequence[str] = ()
    data_file: str = ""
    metadata_file: str = ""
    subsectors: Mapping[str, str] = {}  # by letter
    allegiances: Mapping[str, str] = {}
    borders: Sequence[str] = ()

    def over(self, other: "Metadata") -> "Metadata":
        """Merge this metadata with another. Where they differ, this one wins."""
        return self._replace(
            names=[*self.names, *other.names],
            abbreviation=self.abbreviation or other.abbreviation,
            position=self.position or other.position,
            routes=[*self.routes, *other.routes],
            problems=[*self.problems, *other.problems],
            subsectors={**other.subsectors, **self.subsectors},
            allegiances={**other.allegiances, **self.allegiances},
            borders=self.borders or other.borders,
        )

    def sector(self, *fallback_names: str) -> Sector:
        names = (" ".join(n.split()) for n in (*self.names, self.abbreviation, *fallback_names))
        name, *others = list(dict.fromkeys(filter(None, names))) or ["Sector"]
        x, y = self.position or (0, 0)
        parts = [self.subsectors.get(letter, "") for letter in SUBSECTORS if self.subsectors]
        return Sector(name, x, y, others)._replace(
            subsectors=parts, allegiances=self.allegiances, borders=self.borders
        )


def read_comments(text: str) -> Metadata:
    """Read the metadata in a sector file's header comments, where Y has the opposite sign."""
    lines = text[:_COMMENTS_WITHIN].split("\n")
    head = "\n".join(line for line in lines if line.startswith("#"))
    found = [(key.lower(), value.strip()) for key, value in _NAME_COMMENT.findall(head)]
    names = [re.sub(r" \(\w\w\)$", "", value) for key, value in found if key == "name"]
    abbreviation = next((value for key, value in found if key == "abbreviation"), "")
    at = _POSITION_COMMENT.search(head)
    return Metadata(
        names,
        abbreviation,
        (int(at[1]), -int(at[2])) if at else None,
        subsectors=_named(_SUBSECTOR_COMMENT.findall(head)),
        allegiances=_named(_ALLEGIANCE_COMMENT.findall(head)),
    )


def _named(pairs: Iterable[tuple[str, str | None]]) -> dict[str, str]:
    return {code: " ".join(name.split()) for code, name in pairs if name and name.strip()}


def read_xml(text: str, file: str) -> Metadata | list[Metadata]:
    """Read XML metadata. An index file gives a list, with an entry for each sector."""
    from xml.etree.ElementTree import ParseError, fromstring

    if "<!ENTITY" in text:
        raise BadInput(
            f"{file} declares XML entities, which could expand past the limit. Remove them."
        )
    if text.count("<") > _MOST_TAGS:
        raise BadInput(f"{file} is past the limit of {_MOST_TAGS:,} XML tags.")
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        line = error.position[0] + text[: len(text) - len(text.lstrip())].count("\n")
        problem = str(error).rpartition(": line")[0]
        raise BadInput(
            f"{file}, line {line}: this is not valid XML ({problem}). The file may be incomplete."
        ) from None
    if root.tag == "Sectors":
        return [_metadata(sector, file) for sector in root.findall("Sector")]
    if root.tag not in ("Sector", "Routes"):
        raise BadInput(f"{file} is not a chart: it is XML or a web page, but describes no sector.")
    return _metadata(root, file)


def _metadata(sector: "Element", file: str) -> Metadata:
    names = [name.text or "" for name in sector.findall("Name")]
    x = sector.findtext("X")
    y = sector.findtext("Y")
    position = _pair(x or "", y or "")
    problems = []
    if (x or y) and not position:
        problems.append(f"{file}: X and Y should be whole numbers, not '{x}' and '{y}'.")
    routes = []
    for route in sector.iter("Route"):
        start = _end(route, "Start")
        end = _end(route, "End")
        if start and end:
            routes.append((start, end))
        else:
            ends = f"from '{route.get('Start', '')}' to '{route.get('End', '')}'"
            problems.append(f"{file}: the route {ends} does not join two hexes, so it is left out.")
    data, beside = ((sector.findtext(tag) or "").strip() for tag in ("DataFile", "MetadataFile"))
    labels = [(each.get("Allegiance", "-"), each.get("Label")) for each in sector.iter("Border")]
    return Metadata(
        *(names, sector.get("Abbreviation", ""), position, routes, problems, data, beside),
        subsectors=_named((each.get("Index", ""), each.text) for each in sector.iter("Subsector")),
        allegiances=_named(
            [*labels, *((e.get("Code", ""), e.text) for e in sector.iter("Allegiance"))]
        ),
        borders=[
            " ".join([each.get("Allegiance") or "-", *(each.text or "").split()])
            for each in sector.iter("Border")
        ],
    )


def _end(route: "Element", end: str) -> Spot | None:
    digits = route.get(end, "").strip()
    if not (digits.isdecimal() and len(digits) in (3, 4)):
        return None
    column, row = divmod(int(digits), 100)
    across = route.get(f"{end}OffsetX")
    down = route.get(f"{end}OffsetY")
    if not (across or down):
        return column, row
    offset = _pair(across or "0", down or "0")
    return (column + COLUMNS * offset[0], row + ROWS * offset[1]) if offset else None


def _pair(x: str, y: str) -> tuple[int, int] | None:
    return (int(x), int(y)) if _WHOLE.fullmatch(x) and _WHOLE.fullmatch(y) else None
