"""What the backward search knows of the tank, which splits each node into several states."""

import math
from typing import NamedTuple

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


class FuelLevels(NamedTuple):
    """Fuel in whole levels, always rounded in the ship's favour. One level ignores fuel."""

    levels: int = 1
    unit: float = math.inf
    exact: bool = False

    @classmethod
    def of(cls, legs: LegArrays) -> "FuelLevels":
        if not legs.tank:
            return cls(exact=True)
        full, curve = legs.tank.capacity, legs.curves[FUEL]
        most = min(_MOST_LEVELS, _MOST_STATES // legs.size)
        burns = np.append(legs.lanes.bounds[FUEL], curve.leg(np.array([legs.radius])))
        if isinstance(curve, StepCurve):
            burns = np.append(burns, curve.table)
            unit = float(burns[burns > 0].min(initial=math.inf))
            if full < most * unit and abs(burns / unit - np.rint(burns / unit)).max() < NOISE:
                return cls(int(full / unit * (1 + 2 * NOISE)) + 1, unit, full >= unit)
        if most < 2 or not 0 < full < burns.max() * most / 2:
            return cls()
        return cls(most, full / (most - 1))

    def most_at_each(self, tank: Tank) -> list[float]:
        """The most fuel that a ship at each level can have."""
        if self.levels == 1:
            return [tank.capacity]
        odd = [fuel - self.unit * int(self.level(fuel)) for fuel in (tank.capacity, tank.aboard)]
        spare = max(0, *odd) if self.exact else self.unit
        return [level * self.unit + spare for level in range(self.levels)]

    def spent(self, burns: Floats) -> Ints:
        return (burns / self.unit * (1 + NOISE)).astype(np.intp)

    def level(self, fuel: Floats | float) -> Ints:
        if self.levels == 1:
            return np.zeros(np.shape(fuel), np.intp)
        return np.minimum(np.divide(fuel, self.unit) + 1e-6, self.levels - 1).astype(np.intp)


class FuelLayers:
    """A layer is the level of fuel that a ship needs on arriving, and whether it must be refined.

    Every doubt goes in the ship's favour: here, refined fuel cleans even a tank that is not empty.
    """

    def __init__(self, legs: LegArrays) -> None:
        levels = FuelLevels.of(legs)
        self.legs, self.levels = legs, levels
        rules = legs.tank and legs.tank.rules
        self.qualities = 2 if rules and not rules.purifies and "danger" in legs.terms else 1
        self.count = levels.levels * self.qualities
        self.need, self.refined = np.divmod(np.arange(self.count), self.qualities)
        # Whether a ship that suits the column's layer suits the row's too.
        self.easier = (self.need[:, None] <= self.need) & (self.refined[:, None] <= self.refined)
        self.cleans: Mask = np.zeros(legs.size, bool)
        self._depots: Ints = np.zeros(legs.size, np.intp)  # a row of `_hours` for each node
        self._hours = np.zeros((1, levels.levels))  # added by a filling, from each level
        if rules:
            self._survey()
        self._quicker = np.diff(self._hours, prepend=np.inf) < 0  # than from the level below
        self.slow: Mask = self._hours[:, 0][self._depots] > 0  # filling there may add time
        self.free: Mask = legs.refuels & ~self.slow
        self.some_slow = bool(self.slow.any())

    def suited(self, fuel: Floats, unrefined: bool) -> Mask:
        """A row for each layer: whether a ship with each amount of fuel has all that it asks."""
        enough = self.need[:, None] <= self.levels.level(fuel).clip(0)
        if unrefined:  # until it is empty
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

    def _survey(self) -> None:
        legs, tank, kinds = self.legs, self.legs.tank, self.legs.kinds
        assert tank
        flags = np.frombuffer(legs.network.nodes.flags, np.uint8)
        sources = SOURCES[tank.refuelling]
        best = np.select(
            [flags & FUEL_BITS[s] > 0 for s in sources], range(len(sources)), len(sources)
        )
        self.cleans = best == sources.index("refined") if "refined" in sources else self.cleans
        stays = [legs.scorer.stay(at) for at in kinds.goals]
        self._depots = best * len(stays) + (0 if kinds.goal_of is None else kinds.goal_of)
        amounts = [Aboard(min(each, tank.capacity)) for each in self.levels.most_at_each(tank)]
        rows = [
            [added_hours(tank, fuel, source, stay) for fuel in amounts]
            for source in sources
            for stay in stays
        ]
        self._hours = np.array(rows + [[0.0] * len(amounts)] * len(stays))
