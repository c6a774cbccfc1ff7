"""What the backward search knows of the tank, which splits each node into several states."""

import math

import numpy as np

from gmtravel.charts.contents import FUEL_BITS
from gmtravel.routing.large.cost_curves import StepCurve
from gmtravel.routing.large.leg_arrays import FUEL, LegArrays
from gmtravel.routing.large.spatial import Floats, Ints, Mask
from gmtravel.routing.query import SOURCES, Tank
from gmtravel.routing.refuelling import Aboard, added_hours
from gmtravel.routing.scores import NOISE

_MOST_LEVELS = 25
_MOST_STATES = 1_600_000  # nodes times levels of fuel


class FuelLayers:
    """A layer is the level of fuel that a ship needs on arriving, and whether it must be refined.

    Every doubt goes in the ship's favour. Fuel is rounded to whole levels, and one level ignores
    it. Refined fuel cleans even a tank that is not empty.
    """

    def __init__(self, legs: LegArrays) -> None:
        self.levels, self._unit, self.exact = _levels(legs)
        rules = legs.tank and legs.tank.rules
        self.qualities = 2 if rules and not rules.purifies and "danger" in legs.terms else 1
        self.count = self.levels * self.qualities
        self.need, self.refined = np.divmod(np.arange(self.count), self.qualities)
        # Whether a ship that suits the column's layer suits the row's too.
        self.easier = (self.need[:, None] <= self.need) & (self.refined[:, None] <= self.refined)
        self.cleans: Mask = np.zeros(legs.size, bool)
        self._depots: Ints = np.zeros(legs.size, np.intp)  # a row of `_hours` for each node
        self._hours = np.zeros((1, self.levels))  # added by a filling, from each level
        if legs.tank and rules:
            self._survey(legs, legs.tank)
        self._quicker = np.diff(self._hours, prepend=np.inf) < 0  # than from the level below
        self.slow: Mask = self._hours[:, 0][self._depots] > 0  # filling there may add time
        self.free: Mask = legs.refuels & ~self.slow
        self.some_slow = bool(self.slow.any())

    def spent(self, burns: Floats) -> Ints:
        return (burns / self._unit * (1 + NOISE)).astype(np.intp)

    def level(self, fuel: Floats | float) -> Ints:
        if self.levels == 1:
            return np.zeros(np.shape(fuel), np.intp)
        return np.minimum(np.divide(fuel, self._unit) + 1e-6, self.levels - 1).astype(np.intp)

    def suited(self, fuel: Floats, unrefined: bool) -> Mask:
        """A row for each layer: whether a ship with each amount of fuel has all that it asks."""
        enough = self.need[:, None] <= self.level(fuel).clip(0)
        if unrefined:  # until it is empty or refilled
            enough &= (self.refined[:, None] == 0) | (fuel < 1e-6)
        return enough

    def fillings(self, nodes: Ints, layers: Ints) -> tuple[Ints, Ints, Floats]:
        """Each filling that meets one of these needs: which, its own layer, and its hours."""
        able = self.slow[nodes] & (self.cleans[nodes] | (self.refined[layers] == 0))
        depots = self._depots[nodes]
        which, levels = (able[:, None] & self._quicker[depots]).nonzero()
        wanted = ~self.easier[layers[which], levels * self.qualities]
        which, levels = which[wanted], levels[wanted]
        return which, levels * self.qualities, self._hours[depots[which], levels]

    def _survey(self, legs: LegArrays, tank: Tank) -> None:
        flags = np.frombuffer(legs.network.nodes.flags, np.uint8)
        sources = SOURCES[tank.refuelling]
        offered = [flags & FUEL_BITS[source] > 0 for source in sources]
        best = np.select(offered, range(len(sources)), default=len(sources))
        if "refined" in sources:
            self.cleans = best == sources.index("refined")
        stays = [legs.network.scorer.stay(at) for at in legs.costs.goals]
        self._depots = best * len(stays) + legs.costs.goal_of
        amounts = [Aboard(min(each, tank.capacity)) for each in self._most_at_each_level(tank)]
        rows = [
            [added_hours(tank, fuel, source, stay) for fuel in amounts]
            for source in sources
            for stay in stays
        ]
        self._hours = np.array(rows + [[0.0] * len(amounts)] * len(stays))

    def _most_at_each_level(self, tank: Tank) -> list[float]:
        if self.levels == 1:
            return [tank.capacity]
        odd = [fuel - self._unit * int(self.level(fuel)) for fuel in (tank.capacity, tank.aboard)]
        spare = max(0, *odd) if self.exact else self._unit
        return [level * self._unit + spare for level in range(self.levels)]


def _levels(legs: LegArrays) -> tuple[int, float, bool]:
    """Divide the tank: how many levels, the fuel in each, and whether legs burn whole levels."""
    if not legs.tank:
        return 1, math.inf, False
    full, curve = legs.tank.capacity, legs.curves[FUEL]
    most = min(_MOST_LEVELS, _MOST_STATES // legs.size)
    burns = np.append(legs.lanes.bounds[FUEL], curve.leg(np.array([legs.radius])))
    if isinstance(curve, StepCurve):
        burns = np.append(burns, curve.table)
        unit = float(burns[burns > 0].min(initial=math.inf))
        if full < most * unit and abs(burns / unit - np.rint(burns / unit)).max() < NOISE:
            return int(full / unit * (1 + 2 * NOISE)) + 1, unit, full >= unit
    if most < 2 or not 0 < full < burns.max() * most / 2:
        return 1, math.inf, False
    return most, full / (most - 1), False
