"""Routes across large charts, as whole processes.

`sectors` takes Traveller Map's M1105 folder. Without it, an invented map of the same size is used.
"""

import json
import math
import os
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import invented_charts
from harness import ROUNDS, Result, compare, gmtravel, run

PEER = [sys.executable, str(Path(__file__).with_name("scipy_route.py"))]


def _plot(chart: Path, options: str, ends: tuple[str, str] = ("Start", "End")) -> list[str]:
    return gmtravel("plot", *ends, "--drive", "jump", "--chart", chart, *options.split())


def sector_map(folder: Path, real: Path | None) -> tuple[Path, tuple[str, str]]:
    """A chart, and two worlds far apart on it."""
    if real:
        return real, ("Spin 1910", "Solomani Rim 1827")
    return invented_charts.hex_map(folder), ("Start", "End")


def sectors(folder: Path, real: Path | None = None) -> Iterator[Result]:
    chart, ends = sector_map(folder, real)
    plot = partial(_plot, chart, ends=ends)
    forget = partial(shutil.rmtree, os.environ["GMTRAVEL_CACHE"], ignore_errors=True)
    long = plot("--range 4")
    for options in ("--range 4", "--range 4 --tank 4 --refuel gas-giant"):
        first = f"first reading, {options}"
        yield compare(first, plot(options), 5, before=forget, rounds=ROUNDS // 2 + 1)
    for options in (
        f"--range {n} --by {by}" for n in (2, 4, 6) for by in ("time", "jumps", "distance")
    ):
        yield compare(options, plot(options), 2)
    beside = partial(compare, baseline=long, against="--range 4")
    for options in ("--range 4 --tank 4 --refuel gas-giant", "--range 4 --tank 8 --refuel port"):
        yield compare(options, plot(options), 2)
    yield beside("no route, --range 1", plot("--range 1"), 2, status=1)
    yield beside("no route, --range 4 --tank 1", plot("--range 4 --tank 1"), 2, status=1)
    for options in ("--range 4 --alternatives 5", "--range 1 --deep-space"):
        yield beside(options, plot(options), None)
    picture = ("--radius", "20", "--out", folder / "large.png")
    yield compare(
        "map, 20 hexes around, PNG", gmtravel("map", ends[0], "--chart", chart, *picture), None
    )


def _against_scipy(name: str, chart: Path, parsecs: int, by: str = "distance") -> Result:
    peer = [*PEER, str(chart), str(parsecs)]
    ours = json.loads(run(_plot(chart, f"--range {parsecs} --by distance --json")).output)
    if not math.isclose(ours["distance"], theirs := float(run(peer).output), rel_tol=1e-9):
        raise SystemExit(f"{name}: the route is {ours['distance']} pc, and scipy's is {theirs}.")
    options = f"--range {parsecs} --by {by}"
    return compare(f"{name}, {options}", _plot(chart, options), 0.5, baseline=peer, against="scipy")


def catalogues(folder: Path) -> Iterator[Result]:
    even = invented_charts.even_catalogue(folder)
    for parsecs, by in ((3, "distance"), (3, "time"), (4, "distance"), (6, "distance")):
        yield _against_scipy("even", even, parsecs, by)
    sparse = invented_charts.sparse_catalogue(folder)
    for by in ("distance", "time"):
        yield _against_scipy("sparse", sparse, 4, by)
    yield _against_scipy("clustered", invented_charts.clustered_catalogue(folder), 5)
    beside = partial(
        compare, baseline=_plot(even, "--range 3"), against="even, --range 3", status=1
    )
    yield beside("no route, too short a range", _plot(even, "--range 1"), 2)
    for name, invent in (
        ("an outlier", invented_charts.outlier_catalogue),
        ("a rift", invented_charts.rift_catalogue),
    ):
        yield beside(f"no route, {name}", _plot(invent(folder), "--range 3"), 2)
