"""A voyage before it is flown: its plot, and its odds."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Any

from pydantic import Field

from gmtravel import results
from gmtravel.api.budget import budget_fields
from gmtravel.api.command import command
from gmtravel.api.itinerary import (
    Places,
    PlacesOrInHand,
    deadline,
    departing,
    itinerary,
    places_meant,
)
from gmtravel.api.options import ABOARD, ROLLING, RULING, Full, VoyageOptions, voyage_options_except
from gmtravel.api.session import Ordered, Session
from gmtravel.campaign.ship import S, Settings
from gmtravel.campaign.voyage import Progress, Voyage
from gmtravel.charts.places import Route, Stop
from gmtravel.common.blocks import Line
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Option, Options
from gmtravel.common.quantities import Distance
from gmtravel.common.wording import listed, percent
from gmtravel.travel import times
from gmtravel.travel.accounts import booking
from gmtravel.travel.bars import route_bars
from gmtravel.travel.context import Context, Way
from gmtravel.travel.drive import Drive
from gmtravel.travel.fuel import tank_of, times_to_refuel
from gmtravel.travel.leaving_port import warn_if_stranded, warn_of_refuelling
from gmtravel.travel.legs import is_charted
from gmtravel.travel.new_orders import reordered, without_spent
from gmtravel.travel.passengers import guests_for
from gmtravel.travel.plans import Compared, Plan, as_flags, compare, compare_from_now, cost
from gmtravel.travel.rerouting import hours_until_leaving, rerouted
from gmtravel.travel.routes import REROUTING, Alternatives, Routing, first_legs, ways_round
from gmtravel.travel.voyages import afresh, new_voyage, refuse_if_undecided, refuse_if_unknown

HELP_PANEL = "Travel"
Samples = Annotated[
    Annotated[int, Field(ge=1, le=1_000_000)] | None,
    Option("How many voyages to simulate, if needed.", "N"),
]
_PLOT_ONLY = ("places", "full", "alternatives", "campaign", "ship", "players")
_BAD_CASE = 0.9
_BARS = 7
_HEADLINE_EFFORT = 0.05
_MANY_LEGS = 30  # over which the delays even out, so that the mean time is the typical one
_PROSPECTS = ("gets_there", "disaster", "on_time", "typical_hours", "typical_arrival")
_PLANNING = voyage_options_except("legs", "stop_after", "at_jump")


@command('plot Prenglar "White Light" --adf 2', *ABOARD, *RULING, *_PLANNING, voyage=True)
def plot(
    session: Session,
    places: PlacesOrInHand = (),
    alternatives: Alternatives = 0,
    full: Full = False,
) -> results.Plot:
    """Plan a trip: the route, its dates and its odds.

    Nothing is saved. With no destination, it shows the rest of the voyage in progress.
    """
    if not places:
        if session.voyage.need_a_new_trip or alternatives:
            raise BadInput(
                "--depart, --passengers, --class and --alternatives are for a new trip, so name "
                "a destination."
            )
        return _from_now(session)
    drive, places = session.drive, places_meant(session, places)
    (route, *others), wait, allowed = itinerary(session, places, alternatives)
    ctx = departing(session, route.start, wait)
    plotter = _Plotter(drive, ctx, _ways(drive, ctx, route, session.ship.settings))
    plotter.warn_of_a_dead_end(session.routing)
    here = route.start.is_at(session.ship.place)
    fields = {
        "alternatives": [plotter.route(cost(drive, ctx, other)) for other in others],
        "detours": list(plotter.detours(session.routing)) if allowed is None else (),
        "_command": _as_typed(session, "jump", *(places[-1:] if session.file and here else places)),
        "_after_this_leg": bool(session.ship.voyage and session.ship.voyage.launched),
        "_away": bool(session.file and not here),
        **_new_budget(session, plotter.plan, wait),
        **_prospects(drive, ctx, route, allowed),
    }
    return plotter.result(fields)


def _new_budget(session: Session, plan: Plan, wait: float) -> dict[str, object]:
    """Work out the money of a trip that has not begun, with the fares of any passengers."""
    drive, ctx, given, route = session.drive, session.ctx, session.voyage, plan.route
    guests_for(drive, given.passengers, given.race)  # so that a wrong race is refused here too
    booked = booking(drive, ctx, route, given.passengers, given.fare_class)
    ship = departing(session, route.start, 0).ship._replace(lost=False)
    ordered = Ordered(drive, ctx.aboard(ship), session.orders)
    return budget_fields(session, ordered, plan, new_voyage(drive, route, ship.clock, wait), booked)


def _ways(drive: Drive[S], ctx: Context[S], route: Route, own: Settings) -> list[Compared]:
    ctx.bars.enforce(route_bars(drive, ctx, route))
    warn_of_refuelling(drive, ctx, route)
    usual = route._replace(stops=tuple(s._replace(leg=s.leg._replace(way=())) for s in route.stops))
    ways = list(compare(drive, ctx, cost(drive, ctx, usual), own))
    if usual == route:
        return ways
    in_time = Compared(Way("In time", {}), "--arrive-by", cost(drive, ctx, route), (), asked=True)
    return [in_time, *(each._replace(asked=False) for each in ways)]


def _from_now(session: Session) -> results.Plot:
    if not (voyage := session.ship.voyage) or voyage.drive != session.drive.name:
        raise BadInput(
            "No voyage is in progress. Name a destination, or a distance such as `plot 2pc`."
        )
    typed, was = session.orders.typed, session.under_orders(session.ship).ctx
    drive, ctx, orders = ordered = session.under_orders(session.ship, session.orders)
    routing, due = ordered.routing, deadline(session, orders)
    allowed = due and due.clock - ctx.ship.clock
    if voyage.astray:
        route = afresh(drive, ctx, voyage, routing, due)
        plotter = _Plotter(drive, ctx, _ways(drive, ctx, route, was.settings))
        prospects = _prospects(drive, ctx, route, allowed)
        voyage = new_voyage(drive, route, ctx.ship.clock, 0)
    else:
        refuse_if_undecided(voyage)
        refuse_if_unknown(voyage)
        was, ctx = without_spent(drive, was), without_spent(drive, ctx, typed)
        if due:  # the plan is made under the new orders, so they do not replace it
            voyage, was = reordered(drive, was, ctx, typed), ctx
        if due or {*typed} & REROUTING:
            voyage = rerouted(drive, ctx, voyage, routing, due)
        was, ctx = (each.aboard(each.ship._replace(voyage=voyage)) for each in (was, ctx))
        ways = list(compare_from_now(drive, was, ctx))
        voyage = reordered(drive, was, ctx._replace(warn=lambda _: None), typed)
        since = voyage.in_port_since(ctx.ship.clock)
        ctx = ctx._replace(progress=voyage.progress, in_port_since=since)
        plotter = _Plotter(drive, ctx, ways)
        prospects = plotter.prospects_from_now(voyage, allowed)
    plotter.warn_of_a_dead_end(routing)
    budget = budget_fields(session, ordered._replace(ctx=ctx), plotter.plan, voyage)
    command = _as_typed(session, "continue")
    return plotter.result({**prospects, **budget, "alternatives": (), "_command": command})


def _as_typed(session: Session, *start: str) -> list[str]:
    """Write the command that flies this plot. The caller adds -C and --ship."""
    return [*start, *session.as_words(k for k in session.options.typed if k not in _PLOT_ONLY)]


class _Plotter:
    """Makes the parts of a plot. `plan` is for the way of flying that the options ask for."""

    def __init__(
        self, drive: Drive[Settings], ctx: Context[Settings], ways: list[Compared]
    ) -> None:
        self.drive, self.ctx, self.ways = drive, ctx, ways
        self.plan = next(each.plan for each in ways if each.asked)

    def result(self, more: Options) -> results.Plot:
        drive, ctx, plan = self.drive, self.ctx, self.plan
        described = drive.describe(ctx.flying(plan.route.legs[0]), plan.route.legs)
        fields = {
            **self.route(plan),
            "drive": drive.name,
            "arrival": self._arrival(plan),
            "options": [self._way(each) for each in self.ways],
            "stand_ins": results.StandIn.all(drive, ctx),
            "crew_risk": _crew_risk(drive, ctx, plan),
            **described.facts,
            "_plan": plan,
            "_calendar": ctx.calendar,
            "_departs": ctx.ship.clock + plan.wait,
            "_lead_heading": drive.lead_heading,
            "_notes": [*described.blocks, *self._upkeep()],
            "_fuel_unit": drive.fuel_name(ctx),
            "_fuel_aboard": ctx.ship.fuel,
        }
        return results.Plot(**fields).with_fields(more)

    def prospects_from_now(self, voyage: Voyage, allowed: float | None) -> Options:
        """Give the odds of the rest of a voyage, unless the present leg is still in doubt."""
        drive, ctx, plan = self.drive, self.ctx, self.plan
        route = plan.given if ctx.maintain and plan.given else plan.route
        wait = hours_until_leaving(drive, ctx, voyage)
        if voyage.launched:
            if not (voyage.landing and voyage.landing.there and route.stops[1:]):
                return dict.fromkeys(_PROSPECTS)
            ctx = ctx._replace(progress=Progress(first=voyage.new_orders))
            route = Route(route.stops[0].place, route.stops[1:])
        return _prospects(drive, ctx, route, allowed, wait)

    def warn_of_a_dead_end(self, routing: Routing) -> None:
        last = self.plan.route.stops[-1]
        tank = tank_of(self.drive, self.ctx, routing.tank, routing.refuel)
        if tank and (tank.unit or tank.rules) and not last.leg.bare:
            scale = tank.rules.scale if tank.rules else 1
            left = self.plan.fuel_left(tank.capacity * scale, tank.aboard * scale)
            warn_if_stranded(self.drive, self.ctx, last.place, left)

    def detours(self, routing: Routing) -> Iterator[results.Detour]:
        drive, ctx, plan = self.drive, self.ctx, self.plan
        rounds = ways_round(drive, ctx, plan.route, routing) if plan.route.stops[1:] else ()
        for zone, route in rounds:
            other = route and cost(drive, ctx, route)
            yield results.Detour(
                zone=zone,
                extra_jumps=other.jumps - plan.jumps if other else None,
                extra_hours=round(other.hours - plan.hours, 9) if other else None,
            )

    def _upkeep(self) -> Iterator[Line]:
        """Say where upkeep is done on the way, or else where it falls due and what that risks."""
        ctx, plan = self.ctx, self.plan
        possible = [due for due in plan.due if not due.barred]
        if ctx.maintain and possible:
            job, places = possible[0].job, listed((due.place.name for due in possible), most=4)
            done = f"These times include the {job.name} at {places}. {job.stand_in}"
            yield Line(done.strip(), "good")
        if not (missed := [due for due in plan.due if due.barred or not ctx.maintain]):
            return
        job, place, barred, _ = missed[0]
        said = [f"The {job.name} is due before the ship leaves {place.name}.", job.risk]
        if ctx.maintain or not possible:
            said += barred[:1]
        else:
            said.append(f"Add --maintain to do it at {possible[0].place.name}.")
            if not (ctx.ship.voyage and ctx.ship.voyage.under_way):
                kept_up = cost(self.drive, ctx._replace(maintain=True), plan.given or plan.route)
                if (chance := percent(kept_up.chance)) != percent(plan.chance):
                    said.append(f"The chance that no roll fails is then {chance}.")
        yield Line(" ".join(filter(None, said)), "warn")

    def _arrival(self, plan: Plan) -> str:
        return self.ctx.calendar.date(self.ctx.ship.clock + plan.hours)

    def route(self, plan: Plan) -> results.PlannedRoute:
        distance, unit = plan.distance
        return results.PlannedRoute(
            distance=distance, unit=unit, legs=list(self._legs(plan)), _plan=plan, **_totals(plan)
        )

    def _way(self, compared: Compared) -> results.WayToFly:
        way, flags, plan, barred, _ = compared
        fields = {**_totals(plan), "name": way.name, "flags": flags, "arrival": self._arrival(plan)}
        fields |= {"barred": " ".join(barred) or None, **way.facts}
        return results.WayToFly(**fields, _compared=compared)

    def _legs(self, plan: Plan) -> Iterator[results.PlannedLeg]:
        origin = plan.route.start.name
        for index, runs in groupby(plan.runs, lambda run: run.stop):
            stop = plan.route.stops[index]
            left = stop.leg.distance
            for run in (each for each in runs for _ in range(each.repeats)):
                left = round(left - run.leg.distance, 6)
                leg = results.PlannedLeg(
                    from_=origin,
                    to=f"{Distance(left, run.leg.unit)} short" if left > 0 else stop.place.name,
                    distance=run.leg.distance,
                    hours=run.estimate.hours,
                    chance=run.chance,
                    fuel=run.estimate.fuel,
                    lane=run.leg.lane,
                    flags=as_flags(self.drive, dict(run.leg.way)),
                    refuel=None if left > 0 else stop.refuel or None,
                    unrefined=run.leg.unrefined,
                )
                there = {} if left > 0 else self._whereabouts(stop)
                yield leg.with_fields({**there, **run.estimate.facts, **run.estimate.totals})
                origin = leg.to

    def _whereabouts(self, stop: Stop) -> dict[str, str | None]:
        if stop.leg.bare or not is_charted(stop.place):
            return {}
        chart = self.ctx.known_chart()
        number = chart.number(stop.place)
        at = stop.place.at if number is None else chart.systems.position(number)
        in_hex = chart.place_names.sector_map.hex_at(at) if at and chart.geometry == "hex" else None
        return {
            "zone": chart.zone(stop.place) or None,
            "hex": in_hex.digits if in_hex else None,
            "port": chart.starport(stop.place) or None,
        }


def _totals(plan: Plan) -> dict[str, Any]:
    return {**{name: getattr(plan, name) for name in results.Totals.kinds}, **plan.drive_facts}


def _prospects(
    drive: Drive[S], ctx: Context[S], route: Route, allowed: float | None, wait: float = 0
) -> Options:
    """Give the odds for the headline of `plot`. The times include the `wait` until departure."""
    from gmtravel.travel.odds import Forecast

    spread = allowed is not None or len(route.stops) < _MANY_LEGS
    effort = _HEADLINE_EFFORT if allowed is None else 1
    forecast = Forecast(drive, ctx.later(wait), effort=effort, spread=spread)
    found = forecast.of(route.stops, times_to_refuel(drive, ctx, route), route.start)
    typical = wait + times.quantile(found.times, 0.5) if found.times else None
    disasters = [each for each in drive.outcomes if each.disaster and found.stopped.get(each)]
    return {
        "gets_there": round(sum(found.times.values()), 12),
        "disaster": round(sum(found.stopped[each] for each in disasters), 12),
        "on_time": None if allowed is None else times.chance_within(found.times, allowed - wait),
        "typical_hours": typical,
        "typical_arrival": None if typical is None else ctx.calendar.date(ctx.ship.clock + typical),
        "_disasters": disasters,
        "_sampled": bool(found.samples),
    }


def _crew_risk(drive: Drive[S], ctx: Context[S], plan: Plan) -> float:
    """Give the chance that sickness stops a voyage, leaving out any jump already made."""
    voyage = ctx.ship.voyage
    made = int(bool(voyage and voyage.landing and plan.route.start.is_at(ctx.ship.place)))
    chances = [run.chance for run in plan.runs]
    return drive.crew_risk(ctx, plan.route.stops[made:], chances[made:])


_AS_FOR_A_JUMP = (*ABOARD, *RULING, *ROLLING, "dry_run", "halt", *VoyageOptions._fields)


@command("odds 8ly --adf 3 --skill 2", *_AS_FOR_A_JUMP, voyage=True)
def odds(session: Session, places: Places, samples: Samples = None) -> results.Odds:
    """Show the chance of each way that a trip can end.

    It takes the options of `jump`, and also shows how long the trip may take.
    """
    from gmtravel.travel.odds import Forecast

    given = session.voyage
    has_passengers = given.passengers or given.race or given.fare_class
    if session.common.roll or has_passengers or given.stop_after or given.at_jump:
        session.warnings.append(
            "These odds ignore --roll, --passengers and any option that stops the voyage early."
        )
    (route,), wait, allowed = itinerary(session, places)
    drive, ctx = session.drive, departing(session, route.start, wait)
    route = first_legs(drive, ctx, route, given.legs)
    ctx.bars.enforce(route_bars(drive, ctx, route))
    warn_of_refuelling(drive, ctx, route)
    plan = cost(drive, ctx, route)
    with session.host.progress("Sampling") as watch:
        forecast = Forecast(drive, ctx, session.common.seed or 0, samples, watch)
        found = forecast.of(route.stops, times_to_refuel(drive, ctx, route), route.start)
    taken = found.times
    return results.Odds(
        outcomes={**dict.fromkeys(map(str, drive.outcomes), 0.0), **found.outcomes},
        method="sampled" if found.samples else "exact",
        margin=found.margin,
        samples=found.samples,
        gets_there=round(sum(taken.values()), 12),
        on_time=None if allowed is None else times.chance_within(taken, allowed),
        stand_ins=results.StandIn.all(drive, ctx),
        crew_risk=_crew_risk(drive, ctx, plan),
        typical_hours=times.quantile(taken, 0.5) if taken else None,
        bad_case_hours=times.quantile(taken, _BAD_CASE) if taken else None,
        mean_hours=times.mean(taken) if taken else None,
        histogram=times.histogram(taken, _BARS),
        _timed_by_sample=found.timed_by_sample,
        _plan=plan,
        _calendar=ctx.calendar,
    )
