"""Finding the first stop on a ship's route that a pursuer can reach in time."""

import math
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from gmtravel.campaign.ship import S
from gmtravel.charts.places import Place, Route
from gmtravel.common.errors import Barred
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import is_charted
from gmtravel.travel.plans import Plan, cost
from gmtravel.travel.tracks import Call


class Interception(NamedTuple):
    call: Call
    arrives: float
    plan: Plan | None  # None if the pursuer is there already

    @property
    def lead_hours(self) -> float | None:
        """Give the pursuer's lead, or None if the other ship has always been there."""
        return round(self.call.arrived - self.arrives, 9) if self.call.arrived > -math.inf else None


class Pursuit(Generic[S]):
    def __init__(
        self, drive: Drive[S], calls: Sequence[Call], route_to: Callable[[Context[S], Place], Route]
    ) -> None:
        self.drive, self._route_to = drive, route_to
        self.calls = [call for call in calls if is_charted(call.place)]
        self.refusal: Barred | None = None
        self._routes: dict[Place, Route | None] = {}

    def first(self, ctx: Context[S]) -> Interception | None:
        """Find the first stop that the pursuer can reach in time. `ctx` has it as it departs."""
        now = ctx.ship.clock  # a quarry that sets out at this very moment has got away
        calls = [call for call in self.calls if call.left > now or call.arrived >= now]
        return next(filter(None, (self._at(ctx, call) for call in calls)), None)

    def _at(self, ctx: Context[S], call: Call) -> Interception | None:
        if call.place.is_at(ctx.ship.place):
            return Interception(call, ctx.ship.clock, None)
        if call.place not in self._routes:
            try:
                self._routes[call.place] = self._route_to(ctx, call.place)
            except Barred as refusal:
                self._routes[call.place], self.refusal = None, refusal
        if not (route := self._routes[call.place]):
            return None
        plan = cost(self.drive, ctx, route)
        arrives = ctx.ship.clock + plan.hours
        return Interception(call, arrives, plan) if arrives <= call.left + 1e-6 else None
