"""What a plan will cost and earn, found by flying it with no dice and no mishaps."""

from collections.abc import Sequence

from gmtravel.campaign.people import Crew
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.campaign.voyage import Landing, Voyage
from gmtravel.charts.places import Stop
from gmtravel.dice.live import LiveRolls
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.context import ARRIVED, Aftermath, Bars, Context, Halts, Step
from gmtravel.travel.drive import Drive
from gmtravel.travel.flight import Flight
from gmtravel.travel.fuel import hours_in_port
from gmtravel.travel.plans import Plan
from gmtravel.travel.triggers import Trigger


class PlannedFlight(Flight[Settings]):
    """A flight on which every jump arrives, in the time and with the fuel that its plan gives."""

    def __init__(
        self,
        drive: Drive[Settings],
        ctx: Context[Settings],
        plan: Plan,
        voyage: Voyage,
        triggers: Sequence[Trigger],
    ) -> None:
        """`voyage` says how the plan begins: after what wait, or how far into its first leg."""
        self._estimates = (run.estimate for run in plan.runs for _ in range(run.repeats))
        stops = plan.route.stops
        voyage = voyage._replace(stops=stops, choices=(), seed=None, led=0)
        if voyage.landing and voyage.landing.outcome and not voyage.landing.there:
            pass  # the jump has already gone wrong, so the flight ends where that leaves the ship
        elif voyage.landing and (voyage.landing.outcome or voyage.landing.unknown):
            arrival = Landing(ARRIVED, stops[0].place, there=True)
            voyage = voyage._replace(landing=arrival, wait=next(self._estimates).hours)
        elif voyage.launched:
            voyage = voyage._replace(landing=None, wait=0)
        healthy = Crew(person._replace(conditions=()) for person in ctx.ship.crew)
        ship = ctx.ship._replace(voyage=voyage, crew=healthy, conditions=())
        ctx = ctx._replace(ship=ship, bars=Bars(override=True), warn=lambda _: None)
        super().__init__(drive, ctx, LiveRolls(0), Halts(), triggers)

    def fly(self) -> Ship[Settings]:
        while self.flying:
            self.pass_to(self.due)
            self.act()
        return self.ship

    def _navigate(self, stop: Stop) -> Step:
        estimate = next(self._estimates, None) or self.drive.estimate(self._context(), stop.leg)
        return Step(ARRIVED, estimate.hours, estimate.fuel)

    def _aftermath(self, ctx: Context[Settings], stop: Stop, step: Step) -> Aftermath[Settings]:
        return Aftermath(ctx.ship)

    def _maintain(self, rolls: Rolls | None) -> bool:
        return super()._maintain(None)

    def _lapse(self, since: float) -> None:
        pass

    def _stay(self, ctx: Context[Settings], stop: Stop) -> tuple[float, float]:
        return hours_in_port(self.drive, ctx, stop, None)
