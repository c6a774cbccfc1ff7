"""Several files made into one chart: the surveys first, and what the referee wrote over them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gmtravel.charts.columns import Columns, StarList, pack
from gmtravel.charts.contents import SECRET_BIT, SECRET_PROBLEM, Contents, Lane, Source
from gmtravel.charts.geometry import distance
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.quantities import Unit, convert

if TYPE_CHECKING:
    from gmtravel.charts.formats.yaml_chart import YamlChart


def merge(
    star_lists: Sequence[StarList],
    written: Sequence["YamlChart"],
    unit: Unit | None,
    problems: Sequence[str] = (),
) -> Contents:
    _check_alike(star_lists)
    chart_unit = star_lists[0].unit if star_lists else None
    columns, sources = Columns.of(), []
    for star_list in star_lists:
        first = len(columns.names)
        size = len(star_list.columns.names)
        limits.within(first + size, limits.SYSTEMS, "systems")
        sources.append(
            Source(star_list.title, first, size, bool(star_list.sector), star_list.collection)
        )
        columns.extend(_in_unit(star_list, star_lists[0].unit))
    sectors = [star_list.sector for star_list in star_lists if star_list.sector]
    lanes = _drawn_routes(star_lists, columns)
    if written:
        from gmtravel.charts.formats.yaml_chart import Overlay

        contents = Overlay(written, columns, sources, sectors, chart_unit, unit).contents()
    else:
        contents = pack(columns, chart_unit or "pc", sources, sectors)
    in_files = (problem for star_list in star_lists for problem in star_list.problems)
    lanes += contents.lanes
    contents = contents._replace(problems=list(dict.fromkeys([*problems, *in_files])))
    return contents._replace(lanes=lanes, has_secrets=_holds_secrets(contents))


def _holds_secrets(contents: Contents) -> bool:
    return (
        any(flags & SECRET_BIT for flags in set(contents.systems.flags))
        or any(contents.details.secret_notes)
        or any(world.secret for worlds in filter(None, contents.details.worlds) for world in worlds)
        or any(lane.secret or lane.secret_perils for lane in contents.lanes)
        or any(hazard.secret for hazard in contents.hazards)
        or any(problem.endswith(SECRET_PROBLEM) for problem in contents.problems)
    )


def _check_alike(star_lists: Sequence[StarList]) -> None:
    covered: dict[tuple[int, int], StarList] = {}
    for star_list in star_lists:
        both = f"{star_lists[0].file} and {star_list.file}"
        if bool(star_list.sector) != bool(star_lists[0].sector):
            raise BadInput(f"{both} cannot be one chart: only one of them is drawn on hexes.")
        if sector := star_list.sector:
            other = covered.setdefault((sector.x, sector.y), star_list)
            if other is not star_list:
                clash = f"are both the sector at X {sector.x}, Y {sector.y}"
                raise BadInput(f"{other.file} and {star_list.file} {clash}. Use one of them.")


def _in_unit(star_list: StarList, unit: Unit) -> Columns:
    if star_list.unit == unit:
        return star_list.columns
    x, y, z = ([convert(at, star_list.unit, unit) for at in axis] for axis in star_list.columns[:3])
    return star_list.columns._replace(x=x, y=y, z=z)


def _drawn_routes(star_lists: Sequence[StarList], columns: Columns) -> list[Lane]:
    """Find the routes that have a world at each end. Two sectors may list the same route."""
    routes = [route for star_list in star_lists for route in star_list.routes]
    spots = zip(columns.x, columns.y, strict=True) if routes else ()
    ends = {end[:2] for route in routes for end in route}
    numbers = {spot: number for number, spot in enumerate(spots) if spot in ends}
    lanes: dict[frozenset[int], Lane] = {}
    for a, b in routes:
        start, end = numbers.get(a[:2]), numbers.get(b[:2])
        if start is not None and end is not None and start != end:
            lanes.setdefault(frozenset((start, end)), Lane(start, end, distance("hex", a, b)))
    return list(lanes.values())
