"""Finding the first stop on a ship's route that a pursuer can reach in time."""

from collections.abc import Sequence
from typing import NamedTuple

from gmtravel.campaign.ship import Settings
from gmtravel.charts.places import Place, Route
from gmtravel.common.errors import Barred
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import is_charted
from gmtravel.travel.plans import Plan, cost
from gmtravel.travel.routes import Routing, plot_routes
from gmtravel.travel.tracks import Call


class Interception(NamedTuple):
    call: Call
    arrives: float
    plan: Plan | None  # None if the pursuer is there already


class Pursuit:
    def __init__(
        self, drive: Drive[Settings], routing: Routing, calls: Sequence[Call], stay: float
    ) -> None:
        self.drive, self.routing, self.stay = drive, routing, stay
        self.calls = [call for call in calls if is_charted(call.place)]
        self.reasons: Sequence[str] = ()  # for the last route that was refused
        self._routes: dict[Place, Route | None] = {}

    def first(self, ctx: Context[Settings]) -> Interception | None:
        """`ctx` has the pursuer as it departs."""
        now = ctx.ship.clock
        for call in self.calls:
            if call.left <= now and call.arrived < now:
                continue  # a quarry that sets out at this very moment has got away
            if call.place.is_at(ctx.ship.place):
                return Interception(call, now, None)
            if route := self._route_to(ctx, call.place):
                plan = cost(self.drive, ctx, route)
                if now + plan.hours <= call.left + 1e-6:
                    return Interception(call, now + plan.hours, plan)
        return None

    def _route_to(self, ctx: Context[Settings], end: Place) -> Route | None:
        if end not in self._routes:
            try:
                start = ctx.ship.place
                found = plot_routes(self.drive, ctx, start, end, self.routing, stay=self.stay)
                self._routes[end] = found[0]
            except Barred as refusal:
                self._routes[end], self.reasons = None, refusal.reasons
        return self._routes[end]
