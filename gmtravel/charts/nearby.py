"""Finding systems by where they are."""

from bisect import bisect_left, bisect_right

from gmtravel.charts.contents import Contents
from gmtravel.charts.geometry import TOUCHING, distance
from gmtravel.charts.places import Position


def within(contents: Contents, at: Position, radius: float) -> list[tuple[float, int]]:
    """The distance and number of each system within `radius` of a point, nearest first."""
    x, y, z = contents.systems[:3]
    by_x = contents.lookup.by_x
    reach = radius + TOUCHING
    left = bisect_left(by_x, at[0] - reach, key=x.__getitem__)
    right = bisect_right(by_x, at[0] + reach, key=x.__getitem__)
    low, high = at[1] - reach, at[1] + reach
    found = [
        (distance(contents.geometry, at, (x[number], y[number], z[number])), number)
        for number in by_x[left:right]
        if low <= y[number] <= high and abs(z[number] - at[2]) <= reach
    ]
    return sorted(pair for pair in found if pair[0] <= reach)


def system_at(contents: Contents, at: Position) -> int | None:
    """Of companions that share a position, the first on the chart."""
    return min((number for _, number in within(contents, at, 1e-7)), default=None)
