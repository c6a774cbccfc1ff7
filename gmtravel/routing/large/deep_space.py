"""The empty hexes that a ship may stop in."""

import math
from collections.abc import Sequence

import numpy as np

from gmtravel.charts.contents import Systems
from gmtravel.charts.geometry import COLUMN_WIDTH
from gmtravel.charts.sectors import COLUMNS, ROWS
from gmtravel.common import limits

_ROOM = 250_000  # hexes: about 200 sectors


def empty_hexes(nodes: Systems, waypoints: Sequence[int]) -> tuple[bytes, bytes, bytes]:
    """The x, y and z of each hex with no node at its centre, as columns of doubles.

    They fill the block of whole sectors that holds the nodes. If that is too large to search,
    they fill the largest block around the waypoints that is not.
    """
    x, y = np.asarray(nodes.x), np.asarray(nodes.y)
    column = x / COLUMN_WIDTH
    row = -y - np.rint(column) % 2 / 2 + ROWS - 1  # from 0 at the top of sector 0, 0
    spots = np.stack([column, row])
    whole = np.rint(spots)
    placed = ~np.isnan(x)
    near = [node for node in waypoints if placed[node]] or np.flatnonzero(placed)[:1]
    low, high = _block(whole[:, np.flatnonzero(placed)], whole[:, near])
    empty = np.ones(high - low, bool)
    inside = (whole >= low[:, None]) & (whole < high[:, None]) & (abs(spots - whole) < 1e-7)
    empty[tuple(whole[:, inside.all(axis=0)].astype(int) - low[:, None])] = False
    columns, rows = np.array(np.nonzero(empty)) + low[:, None]
    down = rows - (ROWS - 1) + columns % 2 / 2
    return (columns * COLUMN_WIDTH).tobytes(), (0.0 - down).tobytes(), bytes(8 * len(down))


def _block(spots: np.ndarray, waypoints: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first column and row of the block, and those just past its end."""
    sector = np.array([COLUMNS, ROWS])
    first = spots.min(axis=1) // sector
    last = spots.max(axis=1) // sector
    low = waypoints.min(axis=1) // sector
    high = waypoints.max(axis=1) // sector
    limits.within(math.prod((high - low + 1) * sector), limits.SYSTEMS, "hexes of deep space")
    while (low > first).any() or (high < last).any():
        wider = np.maximum(low - 1, first), np.minimum(high + 1, last)
        if math.prod((wider[1] - wider[0] + 1) * sector) > _ROOM:
            break
        low, high = wider
    return (low * sector).astype(int), ((high + 1) * sector).astype(int)
