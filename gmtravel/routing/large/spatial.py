"""Distances between many nodes at once, and a grid that finds the pairs worth measuring."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from gmtravel.charts.contents import Systems
from gmtravel.charts.geometry import COLUMN_WIDTH, Geometry
from gmtravel.charts.places import Position

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

_BATCH = 40_000  # pairs handled together: enough to keep numpy busy, and they stay in the cache
_FACING = 500  # nodes on each side of a gap that are measured against one another
_FARTHEST = 2.0**40  # cells


class Space:
    def __init__(self, nodes: Systems, geometry: Geometry) -> None:
        x, y, z = (np.asarray(column, float) for column in nodes[:3])
        self._xyz = x, y, z
        self.placed = ~np.isnan(x)
        self.hexes = geometry == "hex"
        self.straight = [x, y, z] if not self.hexes and z.any() else [x, y]
        self.axes = self.straight
        self.whole = False  # whether every distance is a whole number
        if self.hexes:
            q = (x / COLUMN_WIDTH).round(9)
            self.axes = [q, (-y - q / 2).round(9)]
            self.whole = not any((abs(axis - np.rint(axis)) > 0).any() for axis in self.axes)

    @cached_property
    def diameter(self) -> float:
        """Give an upper bound on the distance between any two nodes."""
        if not self.placed.any():
            return 0.0
        return float(self._norm([np.fmax.reduce(a) - np.fmin.reduce(a) for a in self.axes]))

    def lengths(self, a: Ints | slice | int, b: Ints | int) -> Floats:
        """Measure the distances between nodes. A distance is NaN if a node has no position."""
        return self._norm([axis[a] - axis[b] for axis in self.axes])

    def clearance(self, a: Ints, b: Ints, point: Position) -> Floats:
        """How near to a point each leg comes, as `hazards_on_line` measures it."""
        starts = np.array([axis[a] - at for axis, at in zip(self._xyz, point, strict=True)])
        lines = np.array([axis[b] - axis[a] for axis in self._xyz])
        share = -(starts * lines).sum(axis=0) / np.maximum((lines**2).sum(axis=0), 1e-300)
        nearest = []
        for x, y, z in (starts + lines * along for along in (0, share.clip(0, 1), 1)):
            q = x / COLUMN_WIDTH
            nearest.append(self._norm([q, -y - q / 2] if self.hexes else [x, y, z]))
        return np.asarray(np.min(nearest, axis=0))

    def neighbours(self, radius: float) -> Callable[[Collection[int]], list[int]]:
        """Gives the nodes that lie within the radius of any of some others."""
        grid = Grid(self, self.placed.nonzero()[0], radius)

        def near(some: Collection[int]) -> list[int]:
            nodes, found = np.fromiter(some, np.intp), np.zeros(len(self.placed), bool)
            for asked, others in grid.pairs(nodes):
                found[others[self.lengths(nodes[asked], others) <= radius]] = True
            return list(found.nonzero()[0].tolist())

        return near

    def gap(self, some: Ints, others: Ints) -> float:
        """About the distance between the nearest two nodes, one of each group. Never less."""
        some, others = self._facing(some, others), self._facing(others, some)
        return float(self.lengths(some[:, None], others).min())

    def _facing(self, nodes: Ints, others: Ints) -> Ints:
        """The few nodes that are nearest to the box around some others."""
        steps = []
        for axis in self.straight:
            own, box = axis[nodes], axis[others]
            steps.append(own - own.clip(box.min(), box.max()))
        nearest: Ints = np.linalg.norm(steps, axis=0).argsort()[:_FACING]
        return nodes[nearest]

    def _norm(self, steps: Sequence[Floats]) -> Floats:
        if self.hexes:
            q, r = steps
            return np.maximum(np.maximum(abs(q), abs(r)), abs(q + r))
        total = steps[0] * steps[0]
        for step in steps[1:]:
            total += step * step
        return np.sqrt(total)


class Grid:
    """Members sorted into cells, so that a node's neighbours lie in a few unbroken runs.

    Cells are numbered along the last axis first. The numbers wrap around, which keeps the table
    small however wide the chart is; a stranger that this brings in is dropped when measured.
    """

    def __init__(self, space: Space, members: Ints, radius: float) -> None:
        cells, runs = _cells_and_runs(space, radius)
        margin = 2 * int(abs(runs).max()) + 1
        sides = [int(cell.max()) - int(cell.min()) + margin | 1 for cell in cells]
        size = 1 << min(math.prod(sides), 8 * len(members) + 2**14).bit_length()
        strides = [math.prod(sides[axis + 1 :]) % size for axis in range(len(sides))]
        self._mask = size - 1
        *across, self._keys = cells
        for cell, stride in zip(across, strides, strict=False):
            self._keys += cell * stride
        self._keys &= self._mask
        self._offsets = runs[:, :-1] @ strides
        self._widths = runs[:, -1] - runs[:, -2] + 1
        # Sorting the numbers themselves is several times quicker than an argsort.
        ranked = self._keys.take(members) << 32 | members
        ranked.sort()
        # A run that starts in the last cells goes on into the first.
        ranked = np.append(ranked, ranked[: ranked.searchsorted(margin << 32)] + (size << 32))
        self._members = ranked & (2**32 - 1)
        cells_before = np.diff(ranked >> 32, prepend=-1, append=size + margin)
        self._starts = np.arange(len(ranked) + 1, dtype=np.int32).repeat(cells_before)

    def density(self, nodes: Ints) -> float:
        """About how many pairs there are for each of some nodes."""
        return float(self._runs(nodes[:: len(nodes) // 64 + 1])[1].sum(axis=1).mean())

    def pairs(self, nodes: Ints) -> Iterator[tuple[Ints, Ints]]:
        """In batches: indexes into `nodes`, and members that may be within the radius of them."""
        starts, sizes = self._runs(nodes)
        totals = sizes.sum(axis=1)
        cuts = [0, len(nodes)]
        if (total := totals.sum()) > _BATCH:
            cuts[1:1] = totals.cumsum().searchsorted(np.arange(_BATCH, total, _BATCH)).tolist()
        for first, last in pairwise(dict.fromkeys(cuts)):
            slots = unrolled(starts[first:last].ravel(), sizes[first:last].ravel())
            yield np.arange(first, last).repeat(totals[first:last]), self._members.take(slots)

    def _runs(self, nodes: Ints) -> tuple[Ints, Ints]:
        cells = (self._keys[nodes, None] + self._offsets) & self._mask
        starts = self._starts.take(cells).astype(np.intp)
        return starts, self._starts.take(cells + self._widths) - starts


def distinct(nodes: Ints) -> Ints:
    """Drop the repeats from some nodes, without sorting them."""
    last_turn = np.empty(nodes.max(initial=0) + 1, np.int32)
    last_turn[nodes] = turns = np.arange(len(nodes))
    return nodes.compress(last_turn[nodes] == turns)


def unrolled(starts: Ints, sizes: Ints) -> Ints:
    """Every index in each of some runs, in one array."""
    ends = sizes.cumsum()
    # `repeat` would do, but stumbles at the end of each short run.
    runs = np.bincount(ends, minlength=1)[:-1].cumsum()
    slots: Ints = (starts + sizes - ends).take(runs)
    slots += np.arange(len(slots))
    return slots


def _cells_and_runs(space: Space, radius: float) -> tuple[list[Ints], Ints]:
    """Columns half a radius wide, in slices of a quarter. No hex is nearer than it looks."""
    radius = min(radius, space.diameter) * (1 + 1e-6) or 1.0
    *across, along = space.straight
    runs = []
    for column in product(range(-2, 3), repeat=len(across)):
        gap = math.hypot(*(max(0, abs(step) - 1) / 2 for step in column))
        depth = math.ceil(4 * math.sqrt(1 - gap * gap))
        runs.append((*column, -depth, depth))
    columns = [_cells(axis, radius / 2) for axis in across]
    return [*columns, _cells(along, radius / 4)], np.array(runs)


def _cells(axis: Floats, width: float) -> Ints:
    cells = axis / width
    np.fmin(cells, _FARTHEST, out=cells)  # which also gives a cell to a node that has no position
    np.fmax(cells, -_FARTHEST, out=cells)
    return np.floor(cells, out=cells).astype(np.intp)
