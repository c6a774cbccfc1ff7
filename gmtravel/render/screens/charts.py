"""The `chart` commands, and `map`."""

from collections.abc import Iterable, Iterator

from gmtravel import results
from gmtravel.charts.codes import base_names
from gmtravel.common.blocks import Block, Grid, Line, Row, pairs
from gmtravel.common.quantities import Distance
from gmtravel.common.wording import counted, listed, number, typed
from gmtravel.render.screens import body

_SHAPES = {
    "flat": "two dimensions",
    "space": "three dimensions",
    "hex": "hexes",
    "lanes": "lanes only, with no positions",
}
_MOST_PROBLEMS = 200
_MOST_NEAR = 40


@body.register
def _info(info: results.ChartInfo) -> Iterator[Block]:
    sectors = f"{info.sectors}: {listed(info._sector_names, most=6)}"
    rows = [
        ("Systems", number(info.systems)),
        ("Lanes", number(info.lanes)),
        ("Hazards", number(info.hazards) if info.hazards else ""),
        ("Sectors", sectors if info.sectors else ""),
        ("Drawn in", f"{_SHAPES[info.geometry]}; lengths in {info.unit}"),
        *(("Credit", credit) for credit in info.credits),
    ]
    yield from (Line(info.name, "title"), _filled(rows), Line())
    if info.problems:
        yield Line(f"{counted(len(info.problems), 'problem')} in reading it:", "warn")
        yield from (Line(f"  {problem}") for problem in info.problems[:_MOST_PROBLEMS])
        yield from _rest(len(info.problems) - _MOST_PROBLEMS)


@body.register
def _system(system: results.SystemDetails) -> Iterator[Block]:
    worlds = (_noted(w.name, w.population, secret=w.secret) for w in system.worlds)
    hazards = (_noted(h.name or h.kind, h.name and h.kind, secret=h.secret) for h in system.hazards)
    rows = [
        ("Position", system._address),
        ("Also called", ", ".join(system.other_names)),
        ("Star", system.star),
        ("UWP", system.uwp),
        ("Worlds", ", ".join(worlds)),
        ("Fuel", _fuel(system)),
        ("Zone", system.zone),
        ("Bases", ", ".join(base_names(system.bases))),
        ("Allegiance", _noted(system.allegiance, system._allegiance_name)),
        ("Remarks", ", ".join(system.remarks)),
        ("Tags", "" if system.remarks else ", ".join(system.tags)),
        ("Hazards", ", ".join(hazards)),
        ("Notes", system.notes),
        ("Secret notes", system.secret_notes),
    ]
    title = _noted(system.name, "" if system._is_system else "no system", secret=system._secret)
    lanes = [Row((e.to, str(Distance(e.length, system.unit)), _about(e))) for e in system.lanes]
    yield Line(title, "title")
    for paragraph in system.description:
        yield from (Line(paragraph), Line())
    yield from (_filled(rows), Line(), Grid(("Lane to", "Length>", ""), lanes))


@body.register
def _near(near: results.Nearby) -> Iterator[Block]:
    systems = near.systems[:_MOST_NEAR]
    columns = {
        "System": [_noted(each.name, secret=each._secret) for each in systems],
        "Distance>": [str(Distance(each.distance, near.unit)) for each in systems],
        "Lane": ["yes" if each._by_lane else "" for each in systems],
        "Hex": [(each.hex or "")[-4:] for each in systems],
        "UWP": [each.uwp for each in systems],
        "Star": ["" if each.uwp else each.star for each in systems],
        "Zone": [each.zone for each in systems],
        "Fuel": list(map(_fuel, systems)),
    }
    used = {heading: cells for heading, cells in columns.items() if any(cells)}
    yield Line(f"{counted(near.count, 'system')} within {near._radius} of {near._centre}", "title")
    yield Grid(list(used), [Row(cells) for cells in zip(*used.values(), strict=True)])
    yield from _rest(near.count - _MOST_NEAR)


@body.register
def _separation(gap: results.Separation) -> Iterator[Block]:
    how = " by lane" if gap.lane and gap.distance != gap.direct else ""
    yield Line(f"{gap.from_} to {gap.to}: {Distance(gap.distance, gap.unit)}{how}", "title")
    if how and gap.direct is not None:
        yield Line(f"By the chart's positions it is {Distance(gap.direct, gap.unit)}.")


@body.register
def _new(new: results.NewChart) -> Iterator[Block]:
    systems = counted(new.systems, "system")
    yield Line(f"Rolled up {systems} with seed {new.seed}, in {new.file}.", "title")
    yield Line("To play on it, put it in a campaign's charts folder. To see it:")
    yield Line(typed("map", "--chart", new.file), "command")


@body.register
def _map(drawn: results.Map) -> Iterator[Block]:
    yield drawn._picture or Line(f"Saved the map as {drawn.file}.", "title")
    if drawn._has_secrets:
        yield Line("This map may show secrets. For the players' map, add --players.", "warn")


def _fuel(system: results.SystemSummary) -> str:
    return ", ".join(system.fuel).replace("-", " ")


def _about(lane: results.LaneDetails) -> str:
    kind = "" if lane.kind == "charted" else lane.kind
    marks = kind, "one-way" if lane.one_way else "", "secret" if lane.secret else ""
    hazards = [_noted(kind, secret=kind in lane._secret_hazards) for kind in lane.hazards]
    return ", ".join(filter(None, (*marks, *hazards)))


def _noted(name: str, note: str = "", *, secret: bool = False) -> str:
    notes = ", ".join(filter(None, (note, "secret" if secret else "")))
    return f"{name} ({notes})" if notes else name


def _filled(rows: Iterable[tuple[str, str]]) -> Grid:
    return pairs(*(row for row in rows if row[1]))


def _rest(count: int) -> list[Line]:
    return [Line(f"And {count:,} more: --json lists them all.", "quiet")] if count > 0 else []
