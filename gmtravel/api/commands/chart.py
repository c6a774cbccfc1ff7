"""Look things up on the chart, or roll up a new one."""

import math
import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.session import Session
from gmtravel.campaign.folder import is_campaign_file
from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Place, System
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.files import write_whole
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import Distance, Unit, parse_distance
from gmtravel.common.records import AnyCase
from gmtravel.travel import worlds

HELP_PANEL = "Tools"
_NEARBY = 10  # in the chart's unit: how far `chart near` looks if the drive has no limit
_A_PLACE = "A system, a world or a hex."
_HOW_FAR = "How far to look. Default: the ship's range."


@command("chart info --chart spinward-marches.tab", "chart", "unit")
def info(session: Session) -> results.ChartInfo:
    """Show the chart's size, and any lines that cannot be read."""
    chart, contents = session.chart, session.chart.contents
    session.warnings[:] = [each for each in session.warnings if each not in chart.warnings]
    return results.ChartInfo(
        name=chart.name,
        unit=chart.unit,
        geometry=chart.geometry,
        systems=len(chart),
        lanes=len(chart.lanes),
        sectors=len(contents.sectors),
        hazards=len(chart.hazards),
        problems=contents.problems,
        credits=list(dict.fromkeys(source.credit for source in contents.sources if source.credit)),
        _sector_names=[sector.name for sector in contents.sectors],
    )


@command("chart show Prenglar", "chart", "unit", "rule")
def show(
    session: Session, place: Annotated[str, Argument(_A_PLACE, "PLACE", repeat=True, joined=" ")]
) -> results.SystemDetails:
    """Describe a place, with its fuel, notes, hazards and lanes."""
    chart, rules = session.chart, session.book.of(worlds.WorldRules)
    found = session.find(place)
    system = chart.system(found) or System(found, chart.position(found))
    at, start = system.position, chart.number(found)
    lanes = [
        results.LaneDetails(
            to=chart.place(lane.end).name,
            length=lane.length,
            kind=lane.kind,
            one_way=lane.one_way,
            hazards=[kind for kind, _ in lane.perils],
            secret=lane.secret,
            _secret_hazards=[kind for kind, _ in lane.secret_perils],
        )
        for lane in chart.lanes_from(start)
    ]
    allegiance_name = "" if start is None else chart.allegiance_name(start)
    details = results.SystemDetails(
        **vars(_summary(chart, system)),
        description=worlds.in_full(rules, system),
        pbg=system.pbg,
        remarks=worlds.remarks(rules, system) if system.uwp else [],
        worlds=system.worlds,
        notes=system.notes,
        lanes=sorted(lanes, key=lambda lane: lane.length),
        hazards=[each for each in chart.hazards if at and each.covers(chart.geometry, at)],
        unit=chart.unit,
        other_names=chart.place_names.catalogue_names(start) if start is not None else [],
        _is_system=start is not None,
        _allegiance_name=allegiance_name if system.allegiance else "",
    )
    secrets = {"secret": system.secret, "secret_notes": system.secret_notes}
    return details if session.players else details.with_fields(secrets)


@command("chart near Prenglar 8ly", "chart", "unit", "ship", "drive")
def near(
    session: Session,
    place: Annotated[str, Argument("A system, world or hex. Default: here.", "PLACE")] = "here",
    radius: Annotated[str, Argument(_HOW_FAR, "DISTANCE", repeat=True, joined=" ")] = "",
) -> results.Nearby:
    """List the systems near a place, nearest first."""
    chart = session.chart
    centre = session.find(place)
    within = radius_on(chart, radius) if radius else _ship_range(session, centre)
    reach = within.to(chart.unit)
    lengths = dict(chart.near(centre, reach))
    lanes = chart.lanes_from(chart.number(centre))
    # A lane's own length wins over the straight line, here as on a voyage.
    for lane in sorted(lanes, key=lambda lane: -lane.length):
        lengths[chart.place(lane.end)] = lane.length
        if lane.length > reach:
            del lengths[chart.place(lane.end)]
    ends = {chart.place(lane.end) for lane in lanes}
    systems = [
        results.NearSystem(**vars(_summary(chart, system)), distance=length, _by_lane=other in ends)
        for other, length in sorted(lengths.items(), key=lambda pair: pair[1])
        if (system := chart.system(other))
    ]
    return results.Nearby(
        systems=systems, count=len(systems), unit=chart.unit, _centre=centre.name, _radius=within
    )


def _ship_range(session: Session, centre: Place) -> Distance:
    """Give the drive's range. If it has no limit, look far enough to find a few systems."""
    chart, longest = session.chart, session.drive.reach(session.ctx).range
    if math.isinf(longest):
        radii = (_NEARBY * 2**doublings for doublings in range(20))
        wanted = min(3, len(chart) - 1)
        enough = (radius for radius in radii if len(chart.near(centre, radius)) >= wanted)
        return Distance(next(enough, _NEARBY), chart.unit)
    return Distance(longest, session.drive.unit)


def _summary(chart: Chart, system: System) -> results.SystemSummary:
    on_hexes = chart.geometry == "hex"
    address = chart.place_names.address(system.position) if system.position else ""
    return results.SystemSummary(
        name=system.place.name,
        position=None if on_hexes else system.position,
        hex=address or None if on_hexes else None,
        star=system.star,
        uwp=system.uwp,
        zone=system.zone,
        fuel=sorted(system.fuel),
        tags=sorted(system.tags),
        bases=system.bases,
        allegiance=system.allegiance,
        _address=address,
        _secret=system.secret,
    )


@command('chart distance Prenglar "White Light"', "chart", "unit")
def distance(
    session: Session,
    start: Annotated[str, Argument(_A_PLACE, "FROM")],
    end: Annotated[str, Argument("The other place.", "TO")],
) -> results.Separation:
    """Show the distance between two places.

    If a lane joins them, this is the length of the lane.
    """
    chart = session.chart
    a, b = session.find(start), session.find(end)
    lane, direct = chart.lane_between(a, b), chart.distance(a, b)
    if (length := lane.length if lane else direct) is None:
        raise Barred(f"The chart gives no distance from {a.name} to {b.name}. Try `plot`.")
    kind = lane.kind if lane else None
    return results.Separation(
        from_=a.name, to=b.name, distance=length, unit=chart.unit, direct=direct, lane=kind
    )


@command("chart new 30 --seed 7 --out reach.yaml", "seed", roll_specs=())
def new(
    session: Session,
    systems: Annotated[int, Field(ge=1), Argument("How many systems.", "SIZE")] = 30,
    shape: Annotated[
        Literal["flat", "space", "hex"], AnyCase, Option("flat, space or hex.", "SHAPE")
    ] = "flat",
    unit: Annotated[
        Unit | None, AnyCase, Option("ly, pc or au. Default: ly, or pc on hexes.", "UNIT")
    ] = None,
    name: Annotated[str, Option("What the chart is called.", "NAME")] = "",
    out: Annotated[Path | None, Option("The new file. Default: chart-SEED.yaml.", "FILE")] = None,
) -> results.NewChart:
    """Make a random chart of systems joined by lanes."""
    from gmtravel.charts.generator import roll_chart

    seed = int.from_bytes(os.urandom(2)) if session.common.seed is None else session.common.seed
    path = out or Path(f"chart-{seed}.yaml")
    if name and not name.strip():
        raise BadInput("--name cannot be blank.")
    if os.path.lexists(path):
        raise BadInput(f"{path} is there already. Name a new file with --out.")
    if is_campaign_file(path, charts_too=False):
        raise BadInput(f"{path} would be among a campaign's own files. Save it elsewhere.")
    unit = unit or ("pc" if shape == "hex" else "ly")
    write_whole(path, roll_chart(systems, seed, shape, unit, name))
    return results.NewChart(systems=systems, seed=seed, file=str(path))


def radius_on(chart: Chart, text: str) -> Distance:
    """Read a distance. A number with no unit is in the chart's unit."""
    return parse_distance(text + chart.unit if text.replace(".", "", 1).isdecimal() else text)
