"""Several files made into one chart: the surveys first, and what the referee wrote over them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gmtravel.charts.contents import Contents, Lane, Source
from gmtravel.charts.drafts import Columns, pack
from gmtravel.charts.geometry import distance
from gmtravel.charts.secrets import holds_secrets
from gmtravel.charts.survey import Survey
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.quantities import Unit, convert

if TYPE_CHECKING:
    from gmtravel.charts.formats.written import Written


def merge(
    surveys: Sequence[Survey],
    written: Sequence["Written"],
    unit: Unit | None,
    problems: Sequence[str] = (),
) -> Contents:
    _check_alike(surveys)
    chart_unit = surveys[0].unit if surveys else None
    columns, sources = Columns.of(), []
    for survey in surveys:
        first = len(columns.names)
        size = len(survey.columns.names)
        limits.within(first + size, limits.SYSTEMS, "systems")
        sources.append(Source(survey.title, first, size, bool(survey.sector), survey.collection))
        columns.extend(_in_unit(survey, surveys[0].unit))
    sectors = [survey.sector for survey in surveys if survey.sector]
    lanes = _drawn_routes(surveys, columns)
    if written:
        from gmtravel.charts.overlay import Overlay

        contents = Overlay(written, columns, sources, sectors, chart_unit, unit).contents()
    else:
        contents = pack(columns, chart_unit or "pc", sources, sectors)
    problems = list(dict.fromkeys([*problems, *(p for survey in surveys for p in survey.problems)]))
    lanes += contents.lanes
    contents = contents._replace(problems=problems)
    return contents._replace(lanes=lanes, has_secrets=holds_secrets(contents))


def _check_alike(surveys: Sequence[Survey]) -> None:
    covered: dict[tuple[int, int], Survey] = {}
    for survey in surveys:
        both = f"{surveys[0].file} and {survey.file}"
        if bool(survey.sector) != bool(surveys[0].sector):
            raise BadInput(f"{both} cannot be one chart: only one of them is drawn on hexes.")
        if sector := survey.sector:
            other = covered.setdefault((sector.x, sector.y), survey)
            if other is not survey:
                clash = f"are both the sector at X {sector.x}, Y {sector.y}"
                raise BadInput(f"{other.file} and {survey.file} {clash}. Use one of them.")


def _in_unit(survey: Survey, unit: Unit) -> Columns:
    if survey.unit == unit:
        return survey.columns
    x, y, z = ([convert(at, survey.unit, unit) for at in axis] for axis in survey.columns[:3])
    return survey.columns._replace(x=x, y=y, z=z)


def _drawn_routes(surveys: Sequence[Survey], columns: Columns) -> list[Lane]:
    """Those with a world at each end. Both sectors may list a route that crosses their border."""
    routes = [route for survey in surveys for route in survey.routes]
    spots = zip(columns.x, columns.y, strict=True) if routes else ()
    numbers = {spot: number for number, spot in enumerate(spots)}
    lanes: dict[frozenset[int], Lane] = {}
    for a, b in routes:
        start, end = numbers.get(a[:2]), numbers.get(b[:2])
        if start is not None and end is not None and start != end:
            lanes.setdefault(frozenset((start, end)), Lane(start, end, distance("hex", a, b)))
    return list(lanes.values())
