"""What the `chart` commands say. Under `--players` they are given the known chart."""

from collections.abc import Iterable, Sequence
from typing import Any

from gmtravel.charts.chart import Chart
from gmtravel.charts.contents import Hazard, Lane
from gmtravel.charts.hazards import covers
from gmtravel.charts.places import Place, System
from gmtravel.common.errors import Barred
from gmtravel.common.quantities import Distance
from gmtravel.common.report import Block, Grid, Line, Report, Row, pairs
from gmtravel.common.wording import counted, listed, number

_SHAPES = {
    "flat": "two dimensions",
    "space": "three dimensions",
    "hex": "hexes",
    "lanes": "lanes alone, with no positions",
}
_MOST_PROBLEMS = 200
_MOST_NEAR = 40


def info(chart: Chart) -> Report:
    sources, sectors = chart.contents.sources, chart.contents.sectors
    problems = chart.contents.problems
    rows = [
        ("Systems", number(len(chart))),
        ("Lanes", number(len(chart.lanes))),
        ("Hazards", number(len(chart.hazards)) if chart.hazards else ""),
        (
            "Sectors",
            f"{len(sectors)}: {listed((s.name for s in sectors), most=6)}" if sectors else "",
        ),
        ("Drawn in", f"{_SHAPES[chart.geometry]}; lengths in {chart.unit}"),
        *(("Credit", credit) for credit in dict.fromkeys(source.credit for source in sources)),
    ]
    blocks: list[Block] = [Line(chart.name, "title"), _filled(rows)]
    if problems:
        blocks += [Line(), Line(f"{counted(len(problems), 'problem')} in reading it:", "warn")]
        blocks += [Line(f"  {problem}") for problem in problems[:_MOST_PROBLEMS]]
        blocks += _rest(len(problems) - _MOST_PROBLEMS)
    facts = {"name": chart.name, "unit": chart.unit, "geometry": chart.geometry}
    sizes = {"systems": len(chart), "lanes": len(chart.lanes), "sectors": len(sectors)}
    return Report(blocks, {**facts, **sizes, "hazards": len(chart.hazards), "problems": problems})


def show(chart: Chart, place: Place) -> Report:
    system = chart.system(place) or System(place, chart.position(place))
    at, start = system.position, chart.number(place)
    lanes = chart.lanes_from(start) if start is not None else []
    lanes = sorted(lanes, key=lambda lane: lane.length)
    hazards = [hazard for hazard in chart.hazards if at and covers(chart.geometry, hazard, at)]
    others = chart.place_names.catalogue_names(start) if start is not None else []
    rows = [
        ("Position", _position(chart, system)),
        ("Also called", ", ".join(others)),
        ("Star", system.star),
        ("UWP", system.uwp),
        (
            "Worlds",
            ", ".join(_noted(w.name, w.population, "secret" * w.secret) for w in system.worlds),
        ),
        ("Fuel", ", ".join(sorted(system.fuel)).replace("-", " ")),
        ("Zone", system.zone),
        ("Tags", ", ".join(sorted(system.tags))),
        ("Hazards", ", ".join(map(_hazard, hazards))),
        ("Notes", system.notes),
        ("Secret notes", system.secret_notes),
    ]
    title = _noted(place.name, "secret" * system.secret, "no system" * (start is None))
    onward = [
        Row((chart.place(lane.end).name, _length(chart, lane.length), _about(lane)))
        for lane in lanes
    ]
    table = Grid(("Lane to", "Length>", ""), onward)
    facts = {
        **_facts(chart, system),
        "worlds": [world._asdict() for world in system.worlds],
        "notes": system.notes,
        "lanes": [_lane_facts(chart, lane) for lane in lanes],
        "hazards": [hazard._asdict() for hazard in hazards],
        "unit": chart.unit,
    }
    secrets = {"secret": system.secret, "secret_notes": system.secret_notes}
    return Report([Line(title, "title"), _filled(rows), Line(), table], facts, secrets)


def near(chart: Chart, place: Place, radius: Distance) -> Report:
    """A lane's own length wins over the straight line, here as on a voyage."""
    reach = radius.to(chart.unit)
    start = chart.number(place)
    lengths = dict(chart.near(place, reach))
    lanes = chart.lanes_from(start) if start is not None else ()
    for lane in sorted(lanes, key=lambda lane: -lane.length):
        other = chart.place(lane.end)
        lengths[other] = lane.length
        if lane.length > reach:
            del lengths[other]
    found = [
        (system, length)
        for other, length in sorted(lengths.items(), key=lambda pair: pair[1])
        if (system := chart.system(other))
    ]
    title = f"{counted(len(found), 'system')} within {radius} of {place.name}"
    blocks: list[Block] = [
        Line(title, "title"),
        _table(chart, found[:_MOST_NEAR]),
        *_rest(len(found) - _MOST_NEAR),
    ]
    systems = [{**_facts(chart, system), "distance": length} for system, length in found]
    return Report(blocks, {"systems": systems, "count": len(found), "unit": chart.unit})


def distance(chart: Chart, a: Place, b: Place) -> Report:
    lane = chart.lane_between(a, b)
    direct = chart.distance(a, b)
    length = lane.length if lane else direct
    if length is None:
        raise Barred(f"The chart gives no distance from {a.name} to {b.name}. Try `plot`.")
    how = " by lane" if lane and length != direct else ""
    blocks = [Line(f"{a.name} to {b.name}: {_length(chart, length)}{how}", "title")]
    if how and direct is not None:
        blocks.append(Line(f"By the chart's positions it is {_length(chart, direct)}."))
    facts = {"from": a.name, "to": b.name, "distance": length, "unit": chart.unit}
    return Report(blocks, {**facts, "direct": direct, "lane": lane.kind if lane else None})


def _table(chart: Chart, found: Sequence[tuple[System, float]]) -> Grid:
    systems = [system for system, _ in found]
    columns: dict[str, list[str]] = {
        "System": [_noted(system.place.name, "secret" * system.secret) for system in systems],
        "Distance>": [_length(chart, length) for _, length in found],
        "Hex": [_position(chart, system)[-4:] * (chart.geometry == "hex") for system in systems],
        "UWP": [system.uwp for system in systems],
        "Star": [system.star * (not system.uwp) for system in systems],
        "Zone": [system.zone for system in systems],
        "Fuel": [", ".join(sorted(system.fuel)).replace("-", " ") for system in systems],
    }
    used = {heading: cells for heading, cells in columns.items() if any(cells)}
    return Grid(list(used), [Row(cells) for cells in zip(*used.values(), strict=True)])


def _facts(chart: Chart, system: System) -> dict[str, Any]:
    on_hexes = chart.geometry == "hex"
    return {
        "name": system.place.name,
        "position": None if on_hexes else system.position,
        "hex": _position(chart, system) or None if on_hexes else None,
        "star": system.star,
        "uwp": system.uwp,
        "zone": system.zone,
        "fuel": sorted(system.fuel),
        "tags": sorted(system.tags),
    }


def _lane_facts(chart: Chart, lane: Lane) -> dict[str, Any]:
    return {
        "to": chart.place(lane.end).name,
        "length": lane.length,
        "kind": lane.kind,
        "one_way": lane.one_way,
        "hazards": [kind for kind, _ in lane.perils],
        "secret": lane.secret,
    }


def _position(chart: Chart, system: System) -> str:
    return chart.place_names.address(system.position) if system.position else ""


def _about(lane: Lane) -> str:
    perils = [_noted(peril[0], "secret" * (peril in lane.secret_perils)) for peril in lane.perils]
    kind = lane.kind * (lane.kind != "charted")
    return ", ".join(
        filter(None, (kind, "one-way" * lane.one_way, "secret" * lane.secret, *perils))
    )


def _hazard(hazard: Hazard) -> str:
    return _noted(hazard.name or hazard.kind, hazard.name and hazard.kind, "secret" * hazard.secret)


def _noted(name: str, *notes: str) -> str:
    return f"{name} ({', '.join(filter(None, notes))})" if any(notes) else name


def _length(chart: Chart, length: float) -> str:
    return str(Distance(length, chart.unit))


def _filled(rows: Iterable[tuple[str, str]]) -> Grid:
    return pairs(*(row for row in rows if row[1]))


def _rest(count: int) -> list[Line]:
    return [Line(f"And {count:,} more: --json lists them all.", "quiet")] * (count > 0)
