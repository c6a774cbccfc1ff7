"""Positions made up for a chart that has only lanes, so that its lengths look about right."""

import heapq
import math
from collections.abc import Iterable, Mapping
from itertools import combinations

from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Position

_ROUNDS = 60

Links = Mapping[int, Mapping[int, float]]


def arrange(
    chart: Chart, wanted: Iterable[int], radius: float | None, most: int
) -> dict[int, Position]:
    """Lay out a diagram of the systems `wanted` and of those nearest to them by lane."""
    links: dict[int, dict[int, float]] = {}
    for lane in chart.lanes:
        for a, b in ((lane.start, lane.end), (lane.end, lane.start)):
            links.setdefault(a, {})[b] = min(lane.length, links.get(a, {}).get(b, math.inf))
    starts = list(dict.fromkeys(wanted))[:most] or list(
        range(len(chart) if len(chart) <= most else 1)
    )
    reached = _reach(links, starts, most)
    numbers = [number for number, length in reached.items() if length <= (radius or math.inf)]
    # Square roots keep one very long lane from squeezing all the others into a knot.
    kept = {
        a: {b: math.sqrt(far) for b, far in links.get(a, {}).items() if b in reached}
        for a in reached
    }
    return _spread(numbers, {number: _reach(kept, [number], most) for number in numbers})


def _reach(links: Links, starts: list[int], most: int) -> dict[int, float]:
    reached: dict[int, float] = {}
    waiting = sorted((0.0, number) for number in starts)
    while waiting and len(reached) < most:
        length, number = heapq.heappop(waiting)
        if number not in reached:
            reached[number] = length
            for other, step in links.get(number, {}).items():
                heapq.heappush(waiting, (length + step, other))
    return reached


def _spread(numbers: list[int], apart: Links) -> dict[int, Position]:
    """Nudge each pair toward its distance by lane, hard at first and then ever more gently."""
    widest = max((far for row in apart.values() for far in row.values()), default=0) or 1.0
    points = {
        n: widest * complex(math.cos(2.4 * i), math.sin(2.4 * i)) for i, n in enumerate(numbers)
    }
    pairs = [(a, b, apart[a].get(b, widest)) for a, b in combinations(numbers, 2)]
    pairs.sort(key=lambda pair: math.sin(pair[0] * 127.1 + pair[1] * 311.7))  # in no order
    for round_ in range(_ROUNDS):
        heat = widest**2 * 0.0005 ** (round_ / _ROUNDS)
        for a, b, far in pairs:
            line = (points[b] - points[a]) or 1e-6
            nudge = line * (1 - far / abs(line)) * min(1, heat / far**2) / 2
            points[a] += nudge
            points[b] -= nudge
    middle = sum(points.values(), 0j) / (len(points) or 1)
    lengthwise = sum(((point - middle) ** 2 for point in points.values()), 0j) ** 0.5 or 1
    level = {n: (point - middle) * abs(lengthwise) / lengthwise for n, point in points.items()}
    return {number: (point.real, point.imag, 0.0) for number, point in level.items()}
