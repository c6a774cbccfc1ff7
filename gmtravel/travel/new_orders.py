"""New orders during a voyage. Each applies to this leg, applies to the next, or is refused."""

from collections.abc import Collection

from gmtravel.campaign.ship import S
from gmtravel.campaign.state import as_stored
from gmtravel.campaign.voyage import Voyage
from gmtravel.common.errors import Barred
from gmtravel.common.options import parameters_of
from gmtravel.common.wording import listed
from gmtravel.travel.bars import bars
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive


def reordered(drive: Drive[S], was: Context[S], ctx: Context[S], typed: Collection[str]) -> Voyage:
    """Apply new orders to a voyage, or refuse them as too late. `was` has the old orders."""
    voyage, options = ctx.ship.voyage, parameters_of(drive.settings)
    assert voyage
    settings = [name for name in typed if name in options]
    was = was._replace(progress=voyage.progress).flying(voyage.stops[0].leg)
    planned = {name for stop in voyage.stops for name, _ in stop.leg.way}
    rivals = (name for way in drive.ways(ctx, [voyage.stops[0].leg]) for name in way.changes)
    replaced = []
    if planned and {*settings} & {*planned, *rivals}:
        replaced = [name for name, _ in voyage.stops[0].leg.way if not voyage.landing]
        stops = tuple(stop._replace(leg=stop.leg._replace(way=())) for stop in voyage.stops)
        voyage = voyage._replace(stops=stops)  # the plan for a deadline gives way to them
    untyped = ctx.with_settings({name: options[name].default for name in settings})
    as_first = drive.first_leg_differs(ctx) and not drive.first_leg_differs(untyped)
    leg, landing = voyage.stops[0].leg, voyage.landing
    ctx = ctx._replace(progress=voyage.progress).flying(leg)
    changed = [
        options[k].flag
        for k in dict.fromkeys((*settings, *replaced))
        if getattr(was.settings, k) != getattr(ctx.settings, k)
    ]
    changed += ["--mod"] * (was.mod != ctx.mod)
    if not changed and not as_first:
        return voyage
    old = {*bars(drive, was, voyage.stops)}
    ctx.bars.enforce(reason for reason in bars(drive, ctx, voyage.stops) if reason not in old)
    if landing and landing.outcome:
        retimed = drive.retimed(was, ctx, voyage)
        idle = [flag for flag in changed if not retimed or flag not in drive.late_orders]
        if idle and not voyage.stops[1:]:
            raise Barred(
                "The dice for the last leg are already rolled, so it is too late for "
                f"{listed(idle)}. Use `continue` without that."
            )
        if idle:
            ctx.warn(
                f"It is too late to change this leg, so {listed(idle)} will apply from the next "
                "leg."
            )
        return (retimed or voyage)._replace(new_orders=as_first or voyage.new_orders)
    progress = voyage.progress._replace(first=as_first or voyage.progress.first)
    return _run_up_retimed(drive, was, ctx, voyage._replace(progress=progress))


def after_a_change(drive: Drive[S], was: Context[S], ctx: Context[S]) -> Voyage:
    """Give the voyage after a change to the ship in mid-leg, such as hull damage.

    If the change rules out the way that the ship is being flown, it takes a way that is allowed.
    """
    voyage = ctx.ship.voyage
    assert voyage
    warn, span = ctx.warn, ctx.calendar.span
    was, ctx = (each._replace(progress=voyage.progress, warn=lambda _: None) for each in (was, ctx))
    leg = voyage.stops[0].leg
    was = was.flying(leg)
    old = {*drive.bars(was, [leg])}

    def allowed(other: Context[S]) -> bool:
        return old.issuperset(drive.bars(other, [leg]))

    if not allowed(ctx.flying(leg)):
        ways = (way for way in drive.ways(ctx, [leg]) if allowed(ctx.with_settings(way.changes)))
        if way := next(ways, None):
            stops = tuple(stop._replace(leg=stop.leg._replace(way=())) for stop in voyage.stops)
            changes = {k: v for k, v in way.changes.items() if v != getattr(ctx.settings, k)}
            orders = {**voyage.orders, **{k: as_stored(v) for k, v in changes.items()}}
            voyage, ctx = voyage._replace(stops=stops, orders=orders), ctx.with_settings(changes)
            warn(f"The ship cannot keep to its orders, so it now flies this way: {way.name}.")
    ctx = ctx.flying(voyage.stops[0].leg)
    retimed: Voyage | None = _run_up_retimed(drive, was, ctx, voyage)
    if voyage.landing and voyage.landing.outcome and was.settings != ctx.settings:
        retimed = drive.retimed(was, ctx, voyage)
    if retimed and retimed.wait != voyage.wait and not ctx.players:
        coming = "arrival" if voyage.landing else "jump"
        warn(f"The {coming} is now in {span(retimed.wait)}, instead of {span(voyage.wait)}.")
    return retimed or voyage


def _run_up_retimed(drive: Drive[S], was: Context[S], ctx: Context[S], voyage: Voyage) -> Voyage:
    """Work out again how long is left until the jump, if the ship is on its way there."""
    progress, leg = voyage.progress, voyage.stops[0].leg
    if not voyage.launched or voyage.landing or progress.begun:
        return voyage
    ctx, was = (each._replace(progress=each.progress._replace(memo=())) for each in (ctx, was))
    ctx = ctx._replace(progress=ctx.progress._replace(first=progress.first))
    if drive.estimate(ctx, leg).lead_hours == drive.estimate(was, leg).lead_hours:
        return voyage._replace(progress=progress)
    elapsed = voyage.led - voyage.wait if voyage.began is None else ctx.ship.clock - voyage.began
    progress = progress._replace(memo=drive.reordered(ctx, leg, elapsed, elapsed + voyage.wait))
    lead = drive.estimate(ctx._replace(progress=progress), leg).lead_hours
    return voyage._replace(progress=progress, led=lead, wait=max(0, round(lead - elapsed, 9)))


def without_spent(drive: Drive[S], ctx: Context[S], typed: Collection[str] = ()) -> Context[S]:
    """Drop the orders that applied only to a first leg that is over, unless `typed` again."""
    voyage = ctx.ship.voyage
    assert voyage
    if voyage.progress.first or voyage.new_orders or not drive.first_leg_differs(ctx):
        return ctx
    options = parameters_of(drive.settings).items()
    less = (ctx.with_settings({name: each.default}) for name, each in options if name not in typed)
    return next((each for each in less if not drive.first_leg_differs(each)), ctx)
