"""Large charts for the timings, the same from one run to the next."""

import math
import random
from pathlib import Path

Point = tuple[float, ...]

STARS = 120_000


def _saved(path: Path, points: list[Point]) -> Path:
    """A catalogue whose first star is called Start, and whose last is called End."""
    names = ["Start", *(f"S{number}" for number in range(len(points) - 2)), "End"]
    rows = (
        f"{name},{x:.4f},{y:.4f},{z:.4f}" for name, (x, y, z) in zip(names, points, strict=True)
    )
    path.write_text("\n".join(["name,x (pc),y (pc),z (pc)", *rows, ""]), "utf-8")
    return path


def _between(points: list[Point], start: Point, end: Point) -> list[Point]:
    """The stars nearest to two points go first and last."""
    first, last = (min(points, key=lambda point: math.dist(point, at)) for at in (start, end))
    return [first, *(point for point in points if point not in (first, last)), last]


def _cube() -> list[Point]:
    """100 pc on a side, about as crowded as the Sun's neighbourhood, from corner to corner."""
    rng = random.Random(1)
    points = [tuple(rng.uniform(0, 100) for _ in "xyz") for _ in range(STARS)]
    return _between(points, (0, 0, 0), (100, 100, 100))


def even_catalogue(folder: Path) -> Path:
    return _saved(folder / "even.csv", _cube())


def sparse_catalogue(folder: Path) -> Path:
    """The same stars in a cube of 130 pc."""
    return _saved(folder / "sparse.csv", [(1.3 * x, 1.3 * y, 1.3 * z) for x, y, z in _cube()])


def outlier_catalogue(folder: Path) -> Path:
    """The last star is far from all the others."""
    return _saved(folder / "outlier.csv", [*_cube()[:-1], (130, 120, 110)])


def rift_catalogue(folder: Path) -> Path:
    """Half of the stars lie beyond an empty slab."""
    return _saved(folder / "rift.csv", [(x + 20 * (x > 50), y, z) for x, y, z in _cube()])


def clustered_catalogue(folder: Path) -> Path:
    """Two stars in three are in one of 80 clusters."""
    rng = random.Random(2)
    centres = [tuple(rng.uniform(0, 150) for _ in "xyz") for _ in range(80)]
    points = [tuple(rng.uniform(0, 150) for _ in "xyz") for _ in range(STARS // 3)]
    while len(points) < STARS:
        points.append(tuple(rng.gauss(at, 7) for at in rng.choice(centres)))
    return _saved(folder / "clustered.csv", _between(points, (5, 5, 5), (145, 145, 145)))


def hex_map(folder: Path) -> Path:
    """14 sectors by 12, with 80,000 worlds in drifts. Start and End are 250 hexes apart."""
    rng, sectors = random.Random(3), folder / "sectors"
    sectors.mkdir(exist_ok=True)
    ends = {(4, 3, 16, 20): "Start", (8, 8, 16, 6): "End"}
    for x, y in ((x, y) for x in range(14) for y in range(12)):
        lines = [f"# {x},{-y}", f"# Name: Drift {chr(65 + x)}{chr(65 + y)}", "Hex\tName\tUWP\tPBG"]
        for column, row in ((c, r) for c in range(1, 33) for r in range(1, 41)):
            drift = math.sin((32 * x + column) / 17) * math.cos((40 * y + row) / 23)
            if (x, y, column, row) in ends or rng.random() < 0.38 + 0.25 * drift:
                name = ends.get((x, y, column, row), f"W{rng.randrange(10**6)}")
                uwp = f"{rng.choice('ABCDEX')}7{rng.randrange(10)}{rng.randrange(10)}899-C"
                lines.append(f"{column:02}{row:02}\t{name}\t{uwp}\t10{rng.randrange(4)}")
        (sectors / f"drift-{x}-{y}.tab").write_text("\n".join([*lines, ""]), "utf-8")
    return sectors
