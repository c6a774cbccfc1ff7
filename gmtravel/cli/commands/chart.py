"""Looking things up on the chart, and rolling up a new one."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from gmtravel.campaign.folder import is_campaign_file
from gmtravel.charts import telling
from gmtravel.charts.chart import Chart
from gmtravel.cli.command import command
from gmtravel.cli.desk import Desk
from gmtravel.common.errors import BadInput
from gmtravel.common.files import write_whole
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import Distance, Unit, parse_distance
from gmtravel.common.records import AnyCase
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import counted

Where = Annotated[str, Argument("A system, a world or a hex.", "PLACE")]


@command("chart info --chart spinward-marches.tab", "chart", "unit")
def info(desk: Desk) -> Report:
    """How large the chart is, and each line of it that could not be read."""
    chart = desk.chart
    desk.warnings[:] = [warning for warning in desk.warnings if warning not in chart.warnings]
    return telling.info(chart)


@command("chart show Prenglar", "chart", "unit")
def show(
    desk: Desk,
    place: Annotated[
        tuple[str, ...], Argument("A system, a world or a hex.", "PLACE", repeat=True)
    ],
) -> Report:
    """One place: its worlds, fuel, notes, hazards and lanes."""
    return telling.show(desk.chart, desk.chart.find(" ".join(place)))


@command("chart near Prenglar 8ly", "chart", "unit")
def near(
    desk: Desk,
    place: Where,
    radius: Annotated[tuple[str, ...], Argument("How far to look.", "DISTANCE", repeat=True)],
) -> Report:
    """The other systems within a distance of a place, nearest first."""
    chart = desk.chart
    return telling.near(chart, chart.find(place), radius_on(chart, " ".join(radius)))


@command('chart distance Prenglar "White Light"', "chart", "unit")
def distance(
    desk: Desk,
    start: Annotated[str, Argument("A system, a world or a hex.", "FROM")],
    end: Annotated[str, Argument("Another.", "TO")],
) -> Report:
    """How far apart two places are: by the lane between them, or else directly."""
    return telling.distance(desk.chart, desk.chart.find(start), desk.chart.find(end))


@command("chart new 30 --seed 7 --out reach.yaml", "seed", roll_specs=())
def new(
    desk: Desk,
    systems: Annotated[int, Field(ge=1), Argument("How many systems.", "SIZE")] = 30,
    shape: Annotated[
        Literal["flat", "space", "hex"], AnyCase, Option("flat, space or hex.", "SHAPE")
    ] = "flat",
    unit: Annotated[
        Unit | None, AnyCase, Option("ly, pc or au; usually ly, or pc on hexes.", "UNIT")
    ] = None,
    name: Annotated[str, Option("What the chart is called.", "NAME")] = "",
    out: Annotated[Path | None, Option("The new file; usually chart-SEED.yaml.", "FILE")] = None,
) -> Report:
    """Roll up a chart of named systems, with lanes that join them all."""
    from gmtravel.charts.generator import roll_chart

    seed = int.from_bytes(os.urandom(2)) if desk.options.seed is None else desk.options.seed
    path = out or Path(f"chart-{seed}.yaml")
    if name and not name.strip():
        raise BadInput("--name cannot be blank.")
    if os.path.lexists(path):
        raise BadInput(f"{path} is there already. Name a new file with --out.")
    if is_campaign_file(path, charts_too=False):
        raise BadInput(f"{path} would be among a campaign's own files. Save it elsewhere.")
    write_whole(
        path, roll_chart(systems, seed, shape, unit or ("pc" if shape == "hex" else "ly"), name)
    )
    blocks = [
        Line(f"Rolled up {counted(systems, 'system')} with seed {seed}, in {path}.", "title"),
        Line("To play on it, put it in a campaign's charts folder. To see it:"),
        Line(desk.suggested("map", "--chart", str(path)), "command"),
    ]
    return Report(blocks, {"systems": systems, "seed": seed, "file": str(path)})


def radius_on(chart: Chart, text: str) -> Distance:
    """A bare number is in the chart's own unit."""
    return parse_distance(text + chart.unit if text.replace(".", "", 1).isdecimal() else text)
