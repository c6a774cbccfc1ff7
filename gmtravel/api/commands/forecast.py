"""A voyage before it is flown: its plot, and its odds."""

from collections.abc import Iterator, Sequence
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
from gmtravel.campaign.ship import Settings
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
from gmtravel.travel.voyages import afresh, refuse_if_undecided, refuse_if_unknown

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
_NO_PROSPECTS = dict.fromkeys(
    ("gets_there", "disaster", "on_time", "typical_hours", "typical_arrival")
)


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
    ways = _ways(drive, ctx, route, session.ship.settings)
    plan = _asked_plan(ways)
    _warn_of_a_dead_end(drive, ctx, plan, session.routing)
    here = route.start.is_at(session.ship.place)
    more = {
        "alternatives": [_route(drive, ctx, cost(drive, ctx, other)) for other in others],
        "detours": () if allowed is not None else list(_detours(drive, ctx, ways, session.routing)),
        "_command": _as_typed(session, "jump", *(places[-1:] if session.file and here else places)),
        "_after_this_leg": bool(session.ship.voyage and session.ship.voyage.launched),
        "_away": bool(session.file and not here),
        **_new_budget(session, plan, wait),
    }
    return _plot(drive, ctx, ways, _prospects(drive, ctx, route, allowed)).with_fields(more)


def _setting_out(drive: Drive[Settings], route: Route, now: float, wait: float) -> Voyage:
    """Give a voyage as it begins, with the mean time of any refuelling before its first leg."""
    return Voyage(
        drive.name,
        route.stops,
        {},
        wait=wait + route.wait,
        refuel=route.refuel or "",
        needs_hours=route.wait,
        ordered=now,
    )


def _new_budget(session: Session, plan: Plan, wait: float) -> dict[str, object]:
    """Work out the money of a trip that has not begun, with the fares of any passengers."""
    drive, ctx, given, route = session.drive, session.ctx, session.voyage, plan.route
    guests_for(drive, given.passengers, given.race)  # so that a wrong race is refused here too
    booked = booking(drive, ctx, route, given.passengers, given.fare_class)
    ship = departing(session, route.start, 0).ship
    ship = ship._replace(lost=False)
    start = _setting_out(drive, route, ship.clock, wait)
    return budget_fields(
        session, Ordered(drive, ctx.aboard(ship), session.orders), plan, start, booked
    )


def _ways(
    drive: Drive[Settings], ctx: Context[Settings], route: Route, own: Settings
) -> list[Compared]:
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
        ways = _ways(drive, ctx, route, was.settings)
        prospects = _prospects(drive, ctx, route, allowed)
        voyage = _setting_out(drive, route, ctx.ship.clock, 0)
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
        plan = _asked_plan(ways)
        route = plan.given if ctx.maintain and plan.given else plan.route
        wait, landing = hours_until_leaving(drive, ctx, voyage), voyage.landing
        if not voyage.launched:
            prospects = _prospects(drive, ctx, route, allowed, wait)
        elif landing and landing.there and route.stops[1:]:
            onward = ctx._replace(progress=Progress(first=voyage.new_orders))
            rest = Route(route.stops[0].place, route.stops[1:])
            prospects = _prospects(drive, onward, rest, allowed, wait)
        else:
            prospects = _NO_PROSPECTS
    plan = _asked_plan(ways)
    _warn_of_a_dead_end(drive, ctx, plan, routing)
    budget = budget_fields(session, ordered._replace(ctx=ctx), plan, voyage)
    command = _as_typed(session, "continue")
    return _plot(drive, ctx, ways, prospects).with_fields({**budget, "_command": command})


def _asked_plan(ways: Sequence[Compared]) -> Plan:
    """Give the plan for the way of flying that the options ask for."""
    return next(each.plan for each in ways if each.asked)


def _warn_of_a_dead_end(
    drive: Drive[Settings], ctx: Context[Settings], plan: Plan, routing: Routing
) -> None:
    last, tank = plan.route.stops[-1], tank_of(drive, ctx, routing.tank, routing.refuel)
    if tank and (tank.unit or tank.rules) and not last.leg.bare:
        scale = tank.rules.scale if tank.rules else 1
        left = plan.fuel_left(tank.capacity * scale, tank.aboard * scale)
        warn_if_stranded(drive, ctx, last.place, left)


def _prospects(
    drive: Drive[Settings],
    ctx: Context[Settings],
    route: Route,
    allowed: float | None,
    wait: float = 0,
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


def _plot(
    drive: Drive[Settings], ctx: Context[Settings], ways: Sequence[Compared], prospects: Options
) -> results.Plot:
    plan = _asked_plan(ways)
    described = drive.describe(ctx.flying(plan.route.legs[0]), plan.route.legs)
    fields = {
        **_route(drive, ctx, plan),
        "drive": drive.name,
        "arrival": ctx.calendar.date(ctx.ship.clock + plan.hours),
        "options": [_way(ctx, each) for each in ways],
        "alternatives": (),
        "stand_ins": results.StandIn.all(drive, ctx),
        "crew_risk": _crew_risk(drive, ctx, plan),
        **prospects,
        **described.facts,
        "_plan": plan,
        "_calendar": ctx.calendar,
        "_departs": ctx.ship.clock + plan.wait,
        "_lead_heading": drive.lead_heading,
        "_notes": [*described.blocks, *_upkeep(drive, ctx, plan)],
        "_fuel_unit": drive.fuel_name(ctx),
        "_fuel_aboard": ctx.ship.fuel,
    }
    return results.Plot(**fields)


def _upkeep(drive: Drive[Settings], ctx: Context[Settings], plan: Plan) -> Iterator[Line]:
    """Say where upkeep is done on the way, or else where it falls due and what that risks."""
    possible = [due for due in plan.due if not due.barred]
    if ctx.maintain and possible:
        places = listed((due.place.name for due in possible), most=4)
        job = possible[0].job
        yield Line(
            f"These times include the {job.name} at {places}. {job.stand_in}".strip(), "good"
        )
    missed = [due for due in plan.due if due.barred or not ctx.maintain]
    if not missed:
        return
    job, place, barred, _ = missed[0]
    said = [f"The {job.name} is due before the ship leaves {place.name}.", job.risk]
    if ctx.maintain or not possible:
        said += barred[:1]
    else:
        said.append(f"Add --maintain to do it at {possible[0].place.name}.")
        if not (ctx.ship.voyage and ctx.ship.voyage.under_way):
            chance = cost(drive, ctx._replace(maintain=True), plan.given or plan.route).chance
            if percent(chance) != percent(plan.chance):
                said.append(f"The chance that no roll fails is then {percent(chance)}.")
    yield Line(" ".join(filter(None, said)), "warn")


def _crew_risk(drive: Drive[Settings], ctx: Context[Settings], plan: Plan) -> float:
    """Give the chance that sickness stops a voyage, leaving out any jump already made."""
    voyage = ctx.ship.voyage
    made = int(bool(voyage and voyage.landing and plan.route.start.is_at(ctx.ship.place)))
    chances = [run.chance for run in plan.runs]
    return drive.crew_risk(ctx, plan.route.stops[made:], chances[made:])


def _as_typed(session: Session, *start: str) -> list[str]:
    """Write the command that flies this plot. The caller adds -C and --ship."""
    return [*start, *session.as_words(k for k in session.options.typed if k not in _PLOT_ONLY)]


def _totals(plan: Plan) -> dict[str, Any]:
    return {**{name: getattr(plan, name) for name in results.Totals.kinds}, **plan.drive_facts}


def _route(drive: Drive[Settings], ctx: Context[Settings], plan: Plan) -> results.PlannedRoute:
    distance, unit = plan.distance
    legs = list(_legs(drive, ctx, plan))
    return results.PlannedRoute(
        distance=distance, unit=unit, legs=legs, _plan=plan, **_totals(plan)
    )


def _way(ctx: Context[Settings], compared: Compared) -> results.WayToFly:
    way, flags, plan, barred, _ = compared
    fields = {"name": way.name, "flags": flags, "barred": " ".join(barred) or None, **_totals(plan)}
    fields["arrival"] = ctx.calendar.date(ctx.ship.clock + plan.hours)
    return results.WayToFly(**{**fields, **way.facts}, _compared=compared)


def _legs(
    drive: Drive[Settings], ctx: Context[Settings], plan: Plan
) -> Iterator[results.PlannedLeg]:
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
                flags=as_flags(drive, dict(run.leg.way)),
                refuel=stop.refuel or None if left <= 0 else None,
                unrefined=run.leg.unrefined,
            )
            there = _whereabouts(ctx, stop) if left <= 0 else {}
            yield leg.with_fields({**there, **run.estimate.facts, **run.estimate.totals})
            origin = leg.to


def _whereabouts(ctx: Context[Settings], stop: Stop) -> dict[str, str | None]:
    if stop.leg.bare or not is_charted(stop.place):
        return {}
    chart = ctx.known_chart()
    number = chart.number(stop.place)
    at = stop.place.at if number is None else chart.systems.position(number)
    return {
        "zone": chart.zone(stop.place) or None,
        "hex": chart.place_names.sector_map.hex_at(at).digits
        if at and chart.geometry == "hex"
        else None,
        "port": chart.starport(stop.place) or None,
    }


def _detours(
    drive: Drive[Settings], ctx: Context[Settings], ways: Sequence[Compared], routing: Routing
) -> Iterator[results.Detour]:
    plan = _asked_plan(ways)
    for zone, route in ways_round(drive, ctx, plan.route, routing) if plan.route.stops[1:] else ():
        other = route and cost(drive, ctx, route)
        yield results.Detour(
            zone=zone,
            extra_jumps=other.jumps - plan.jumps if other else None,
            extra_hours=round(other.hours - plan.hours, 9) if other else None,
        )


_AS_FOR_A_JUMP = (*ABOARD, *RULING, *ROLLING, "dry_run", "halt", *VoyageOptions._fields)


@command("odds 8ly --adf 3 --skill 2", *_AS_FOR_A_JUMP, voyage=True)
def odds(session: Session, places: Places, samples: Samples = None) -> results.Odds:
    """Show the chance of each way that a trip can end.

    It takes the options of `jump`, and also shows how long the trip may take.
    """
    from gmtravel.travel.odds import Forecast

    given = session.voyage
    if (
        session.common.roll
        or given.stop_after
        or given.at_jump
        or given.passengers
        or given.race
        or given.fare_class
    ):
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
