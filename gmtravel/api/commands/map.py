"""A map in the terminal, or a handout."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from gmtravel import results
from gmtravel.api.clock import all_calls
from gmtravel.api.command import command
from gmtravel.api.commands.chart import radius_on
from gmtravel.api.exporting import Force, check_target, trail
from gmtravel.api.itinerary import routes_for
from gmtravel.api.options import ABOARD, RULING
from gmtravel.api.session import Session
from gmtravel.charts.places import Place, Route, Stop
from gmtravel.charts.sectors import Subsector
from gmtravel.common.errors import BadInput, located
from gmtravel.common.files import write_whole
from gmtravel.common.names import ambiguous, suggestion
from gmtravel.common.options import Argument, Option
from gmtravel.render.exports import marked_png, marked_svg
from gmtravel.render.maps.framing import position_of
from gmtravel.render.maps.view import ShipMark, TrailPoint, View
from gmtravel.travel.leaving_port import warn_of_refuelling
from gmtravel.travel.legs import in_unit
from gmtravel.travel.tracks import position

HELP_PANEL = "Tools"
_TRAIL = 30  # places
_ENTRIES_SEARCHED = 300


@command('map Prenglar "White Light" --out handout.svg', *ABOARD, *RULING, voyage=True)
def map_(
    session: Session,
    places: Annotated[
        tuple[str, ...],
        Argument("A place, or the start and end of a route.", "[PLACE | FROM TO]", repeat=True),
    ] = (),
    radius: Annotated[str, Option("How far to show around each place.", "DISTANCE")] = "",
    subsector: Annotated[str, Option("Draw one subsector, by its letter or name.", "WHICH")] = "",
    out: Annotated[Path | None, Option("Save the map as a .png or .svg picture.", "FILE")] = None,
    force: Force = False,
) -> results.Map:
    """Draw the chart, the area around a place, or a route."""
    if out and out.suffix.lower() not in (".png", ".svg"):
        raise BadInput(f"A map is a picture, so end its name in .png or .svg, not '{out.name}'.")
    check_target(session, out, force)
    view = _view(session, places, radius)
    if subsector:
        view = view._replace(subsector=_subsector(session, subsector, view))
    stops = [place.name for place in view.stops]
    if out:
        write_whole(out, _handout(session, view, out.suffix.lower()))
        ships = session.all_ships() if view.ships and not session.players else ()
        hidden = any(ship.lost or not ship.party for ship in ships)
        has_secrets = session.chart.has_secrets or hidden
        return results.Map(route=stops, file=str(out), _has_secrets=has_secrets)
    from gmtravel.render.maps.terminal import terminal_map

    picture = terminal_map(session.chart, view, *session.host.size())
    lines = ["".join(text for text, _ in line) for line in picture.lines]
    drawn = results.Map(route=stops, lines=lines, _picture=picture)
    return drawn.with_fields({"_of_a_ship": bool(stops)})


def _handout(session: Session, view: View, suffix: str) -> str | bytes:
    from gmtravel.render.maps.svg import svg_map

    svg = svg_map(session.chart, view)
    if suffix == ".svg":
        return marked_svg(svg, session.copy)
    from gmtravel.render.maps.png import png_map

    return marked_png(png_map(svg), session.copy)


def _view(session: Session, places: Sequence[str], radius: str) -> View:
    chart, view = session.chart, View()
    if radius:
        with located("--radius"):
            view = view._replace(radius=radius_on(chart, radius).to(chart.unit))
    if session.file and not session.common.chart:  # a ship is nowhere on another chart
        view = view._replace(ships=_ships(session), trail=_trail(session))
    plotting = bool(session.orders.typed)
    if len(places) > 1 or (places and plotting):
        route = routes_for(session, places)[0]
        warn_of_refuelling(session.drive, session.ctx, route)
        return view._replace(route=_route(session, route.start, route.stops))
    if plotting:
        raise BadInput("Those options need a route. Name its start and its end: map FROM TO.")
    if places:
        return view._replace(centre=_centre(session, places[0], view))
    view = view._replace(follows_ship=bool(view.ships))
    if view.ships and (voyage := session.ship.voyage) and not (session.ship.lost or voyage.astray):
        return view._replace(route=_route(session, session.ship.place, voyage.stops))
    return view


def _centre(session: Session, text: str, view: View) -> Place:
    """Find a place. While the ship is off the chart, `here` is the end of its known trail."""
    chart = session.chart
    if view.trail and chart.means_here(text):
        place, last = session.seen(session.ship).place, view.trail[-1].place
        if not place.at and chart.number(place) is None:
            session.warnings.append(
                f"The ship is not on the chart, so `here` is {last.name}, its last known place."
            )
            return last
    return session.find(text)


def _subsector(session: Session, text: str, view: View) -> Subsector:
    """Find a subsector. A letter alone is in the sector of the named place, or of the ship."""
    chart, sector_map = session.chart, session.chart.place_names.sector_map
    if chart.geometry != "hex":
        raise BadInput("--subsector is for a chart of hexes, and this one has none.")
    if view.radius:
        raise BadInput("A subsector has its own size. Give --subsector or --radius, not both.")
    home = next(filter(None, (view.centre, *view.stops, view.ship_place)), None)
    found = sector_map.subsectors(text, position_of(chart, home))
    if len(found) > 1:
        raise ambiguous(text, [each.label for each in found])
    if not found:
        with suppress(BadInput):
            if len(text) > 1 and (at := chart.position(_centre(session, text, view))):
                return sector_map.hex_at(at).subsector
        names = (name for sector in sector_map.sectors for name in sector.subsectors if name)
        fix = suggestion(text, names) or " Give a letter from A to P, or a name."
        raise BadInput(f"There is no subsector '{text}' on the chart.{fix}")
    return found[0]


def _ships(session: Session) -> list[ShipMark]:
    """Mark each ship that the reader knows where it is on the current ship's date."""
    marks, clock = [], session.ship.clock
    for file in sorted(session.ship_files, key=lambda file: file.sheet.key != session.ship.key):
        place, bound_for, share = position(all_calls(session, file, clock), clock)
        ship = session.seen(session.fleet.ship(file))
        if ship.voyage and ship.voyage.progress.begun and place == ship.place:
            share = 0  # a drive that goes by steps has moved the ship along already
        marks.append(ShipMark(file.sheet.name, place, bound_for, share))
    for seen in session.sightings if session.players else ():
        note = results.LastSeen.of(seen, session.calendar).text
        marks.append(ShipMark(seen.name, *seen.position, sighting=note))
    return marks


def _route(session: Session, start: Place, stops: Sequence[Stop]) -> Route | None:
    if not stops or any(stop.leg.bare for stop in stops):
        return None
    return Route(start, tuple(s._replace(leg=in_unit(s.leg, session.chart.unit)) for s in stops))


def _trail(session: Session) -> list[TrailPoint]:
    """List the places that the ship has recently passed through."""
    entries = session.entries(session.known_entries[-_ENTRIES_SEARCHED:])
    return trail(session, entries, session.ship.key)[-_TRAIL:]
