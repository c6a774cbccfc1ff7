"""`hitchhiker design`: one drive, or all eight, built into a hull."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from gmtravel.charts.places import Leg
from gmtravel.common.names import match
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import parse_distance
from gmtravel.common.records import Amount, Counting, Positive
from gmtravel.common.report import Block, Grid, Line, Report, Row, pairs
from gmtravel.common.wording import counted, number
from gmtravel.dice.rolls import Rolls
from gmtravel.systems import HITCHHIKER_DRIVES, hitchhiker
from gmtravel.systems.hitchhiker.advice import best_way, expected_trip, finite
from gmtravel.systems.hitchhiker.base import Fit, GurpsDrive
from gmtravel.travel.context import Act, Context
from gmtravel.travel.legs import hops
from gmtravel.travel.subrules import subrule

_USUAL_TRIP = "10pc"


class _Built(NamedTuple):
    drive: GurpsDrive[Any]
    fit: Fit
    hours: float
    expected_hours: float | None  # when flown the quickest way; None if that is hopeless
    capacitors_mwh: float

    @property
    def facts(self) -> dict[str, Any]:
        facts = {"name": self.drive.name, **self.fit._asdict(), "hours": self.hours}
        more = {"expected_hours": self.expected_hours, "capacitors_mwh": self.capacitors_mwh}
        return {**facts, **more, "manoeuvre_engines": self.drive.manoeuvre_engines}


@subrule(
    HITCHHIKER_DRIVES, "hitchhiker design 250pc --tons 2500", settings=("tons", "volume", "skill")
)
def design(
    drive: GurpsDrive[Any],
    ctx: Context[Any],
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
        ship = other.stock_ship().refitted(**changes)
        built.append(_built(other, ctx.aboard(ship), Leg(way.to("pc"), "pc", bare=True), plant))
    title = f"{number(hull['tons'])} tons and {number(hull['volume'])} cubic yards, over {way}"
    return Act(_one(ctx, built[0], title, plant) if which else _all(ctx, built, title))


def _built(drive: GurpsDrive[Any], ctx: Context[Any], leg: Leg, plant: float) -> _Built:
    fit = drive.fit(ctx.settings)
    longest = drive.reach(ctx).range
    if leg.distance > longest:  # a flare rider goes from star to star
        ctx = ctx.refitted(hop_length=longest)
    elif best := best_way(drive, ctx, [leg]):
        ctx = ctx.refitted(**best.changes)
    estimates = [(drive.estimate(ctx, hop), count) for hop, count in hops(drive, ctx, leg)]
    hopeless = drive.is_beyond_skill(ctx, [leg])
    expected = None if hopeless else finite(expected_trip(drive, ctx, [leg]))
    # A plant that is too small is made up from capacitors, which are charged between hops.
    first = estimates[0][0]
    stored = max(0, fit.power_mw - plant) * first.travel_hours + first.totals.get("energy_mwh", 0)
    hours = sum(estimate.hours * count for estimate, count in estimates)
    return _Built(drive, fit, hours, expected, stored)


def _expected(ctx: Context[Any], built: _Built) -> str:
    return "hopeless" if built.expected_hours is None else ctx.calendar.span(built.expected_hours)


def _one(ctx: Context[Any], built: _Built, title: str, plant: float) -> Report:
    fit = built.fit
    grid = pairs(
        ("Engines", number(fit.engines)),
        ("Cost", f"${number(fit.cost)}"),
        ("Mass", counted(fit.mass, "ton")),
        ("Size", counted(fit.size, "cubic yard")),
        ("Power", f"{number(fit.power_mw)} MW"),
        ("Speed", f"{number(fit.speed)} pc a day"),
        ("The trip", f"{ctx.calendar.span(built.hours)}; with failures, {_expected(ctx, built)}"),
        (
            "Capacitors",
            f"{number(built.capacitors_mwh)} MWh a hop, with a --plant of {number(plant)} MW",
        ),
        ("Manoeuvre engines", built.drive.manoeuvre_engines),
    )
    return Report([Line(f"The {built.drive.name} drive, for {title}", "title"), grid], built.facts)


def _all(ctx: Context[Any], built: Sequence[_Built], title: str) -> Report:
    rows = [Row((each.drive.name, *map(number, each.fit), _expected(ctx, each))) for each in built]
    headings = ("Drive", "No.>", "Cost, $>", "Tons>", "cy>", "MW>", "pc a day>", "Expect>")
    free = [each.drive.name for each in built if each.drive.manoeuvre_engines != "needed"]
    notes = (
        "The time allows for failures, with the best hop length or speed.",
        f"These can do without manoeuvre engines: {', '.join(free)}.",
    )
    blocks: list[Block] = [Line(f"For {title}", "title"), Line(), Grid(headings, rows), Line()]
    return Report(
        [*blocks, *(Line(note, "quiet") for note in notes)],
        {"drives": [each.facts for each in built]},
    )
