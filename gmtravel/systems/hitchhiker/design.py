"""`hitchhiker design`: one drive, or all eight, built into a hull."""

from typing import Annotated

from gmtravel.charts.places import Leg
from gmtravel.common.names import match
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import parse_distance
from gmtravel.common.records import Amount, Counting, Positive
from gmtravel.dice.rolls import Rolls
from gmtravel.systems import HITCHHIKER_DRIVES, hitchhiker
from gmtravel.systems.hitchhiker import events
from gmtravel.systems.hitchhiker.base import GurpsDrive, GurpsSettings, finite
from gmtravel.travel.context import Act, Context
from gmtravel.travel.legs import hops
from gmtravel.travel.subrules import subrule

_USUAL_TRIP = "10pc"


@subrule(
    HITCHHIKER_DRIVES, "hitchhiker design 250pc --tons 2500", settings=("tons", "volume", "skill")
)
def design(
    drive: GurpsDrive[GurpsSettings],
    ctx: Context[GurpsSettings],
    rolls: Rolls,
    far: Annotated[str, Argument(f"A trip to time; else {_USUAL_TRIP}.", "DISTANCE")] = "",
    which: Annotated[str, Option("One drive; else all eight.", "DRIVE", flag="--drive")] = "",
    distance: Annotated[str, Option("The same as DISTANCE.", "DISTANCE")] = "",
    engines: Annotated[Counting | None, Option("How many; else the fewest needed.", "N")] = None,
    hop: Annotated[bool, Option("Fit the Improbability drive for hops.")] = False,
    drive_size: Annotated[Positive | None, Option("Of a Black Hole drive.", "CY")] = None,
    plant: Annotated[Amount, Option("The power plant; capacitors make up the rest.", "MW")] = 0,
) -> Act:
    """What a drive costs, weighs and needs in a hull; or all eight, side by side."""
    way = parse_distance(far or distance or _USUAL_TRIP)
    hull = {name: getattr(ctx.settings, name) for name in ("tons", "volume")}
    asked = {
        **hull,
        "skill": drive.astrogator(ctx)[0],
        "engines": engines,
        "hop": hop,
        "drive_size": drive_size,
    }
    built = []
    for name in [match(which, HITCHHIKER_DRIVES, "such drive as")] if which else HITCHHIKER_DRIVES:
        other = hitchhiker.drive(name, drive.rules.book)
        changes = {
            key: value
            for key, value in asked.items()
            if value and key in other.settings.model_fields
        }
        ship = other.stock_ship.with_settings(changes)
        built.append(_built(other, ctx.aboard(ship), Leg(way.to("pc"), "pc", bare=True), plant))
    return Act([events.Designed(drives=built, trip=way, plant=plant, **hull)])


def _built(
    drive: GurpsDrive[GurpsSettings], ctx: Context[GurpsSettings], leg: Leg, plant: float
) -> events.Built:
    fit = drive.fit(ctx.settings)
    longest = drive.reach(ctx).range
    if leg.distance > longest:  # a flare rider goes from star to star
        ctx = ctx.refitted(GurpsSettings, hop_length=longest)
    elif best := drive.best_way(ctx, [leg]):
        ctx = ctx.with_settings(best.changes)
    hopeless = drive.is_beyond_skill(ctx, [leg])
    expected = None if hopeless else finite(drive.expected_hours(ctx, [leg]))
    # A plant that is too small is made up from capacitors, which are charged between hops.
    first = drive.estimate(ctx, hops(drive, ctx, leg)[0][0])
    stored = max(0, fit.power_mw - plant) * first.travel_hours + first.totals.get("energy_mwh", 0)
    hours = drive.flawless_hours(ctx, [leg])
    return events.Built(drive.name, *fit, hours, expected, stored, drive.manoeuvre_engines)
