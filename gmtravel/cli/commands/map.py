"""A map in the terminal, or a handout."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from gmtravel.campaign.voyage import Stage
from gmtravel.charts.contents import FUEL_BITS
from gmtravel.charts.places import FuelSource, Place, Route, Stop
from gmtravel.cli.command import ABOARD, RULING, command
from gmtravel.cli.commands.chart import radius_on
from gmtravel.cli.desk import Desk
from gmtravel.cli.exporting import Force, check_target
from gmtravel.cli.itinerary import journeys
from gmtravel.common.errors import BadInput, located
from gmtravel.common.files import write_whole
from gmtravel.common.options import Argument, Option
from gmtravel.common.report import Line, Report
from gmtravel.render.exports import marked
from gmtravel.render.maps.framing import View
from gmtravel.travel.legs import in_unit

_TRAIL = 30  # places
_ENTRIES_SEARCHED = 300


@command('map Prenglar "White Light" --out handout.svg', *ABOARD, *RULING, voyage=True)
def map_(
    desk: Desk,
    places: Annotated[
        tuple[str, ...],
        Argument("A place; or from and to, for a route.", "[PLACE | FROM TO]", repeat=True),
    ] = (),
    radius: Annotated[
        str, Option("How far to show, round the place or each stop.", "DISTANCE")
    ] = "",
    out: Annotated[Path | None, Option("Save a handout to print.", "FILE.svg")] = None,
    force: Force = False,
) -> Report:
    """Draw the chart, the neighbourhood of a place, or a route as `plot` would fly it."""
    if out and out.suffix.lower() != ".svg":
        raise BadInput(f"A map is saved as SVG, so end its name in .svg, not '{out.name}'.")
    if out:
        check_target(desk, out, force)
    elif force:
        raise BadInput("--force goes with --out.")
    view = _view(desk, places, radius)
    stops = [place.name for place in view.stops]
    if out:
        from gmtravel.render.maps.svg import svg_map

        write_whole(
            out, marked(svg_map(desk.chart, view), ".svg", "players" if desk.players else "referee")
        )
        blocks = [Line(f"Saved the map as {out}.", "title")]
        if desk.chart.has_secrets or (desk.file and desk.ship.lost and not desk.players):
            blocks.append(Line("It may show secrets: for the table, add --players.", "warn"))
        return Report(blocks, {"file": str(out), "route": stops})
    from gmtravel.render.maps.terminal import terminal_map

    picture = terminal_map(desk.chart, view)
    lines = ["".join(text for text, _ in line) for line in picture.lines]
    return Report([picture], {"lines": lines, "route": stops})


def _view(desk: Desk, places: Sequence[str], radius: str) -> View:
    chart, view = desk.chart, View()
    if radius:
        with located("--radius"):
            view = view._replace(radius=radius_on(chart, radius).to(chart.unit))
    if desk.file and not desk.options.chart:  # a ship is nowhere on another chart
        view = view._replace(ship=desk.ship.place, trail=_trail(desk))
    plotting = any(name in desk.request.typed for name in desk.orders)
    if len(places) > 1 or (places and plotting):
        journey = journeys(desk, places)[0]
        return view._replace(route=_route(desk, journey.start, journey.stages))
    if plotting:
        raise BadInput("Those options are for a route. Say where it goes: `map FROM TO`.")
    if places:
        return view._replace(centre=chart.find(places[0]))
    if view.ship and (voyage := desk.ship.voyage) and not desk.ship.lost:
        return view._replace(route=_route(desk, view.ship, voyage.stages))
    return view


def _route(desk: Desk, start: Place, stages: Sequence[Stage]) -> Route | None:
    if not stages or any(stage.leg.bare for stage in stages):
        return None
    unit = desk.chart.unit
    fuels: dict[str, FuelSource] = {fuel: fuel for fuel in FUEL_BITS}
    stops = (Stop(s.place, in_unit(s.leg, unit), fuels.get(s.refuel)) for s in stages)
    return Route(start, tuple(stops))


def _trail(desk: Desk) -> list[Place]:
    """The places that the ship has lately passed through, as whoever is looking knows them."""
    assert desk.journal
    entries = desk.journal.entries(desk.known_entries[-_ENTRIES_SEARCHED:])
    return desk.trail(entry for entry in entries if entry.ship == desk.ship.key)[-_TRAIL:]
