"""Tells the crew where they are, when their ship arrives at a system or stops being lost."""

from collections.abc import Iterator

from gmtravel.api.session import Session
from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import LOST
from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Place
from gmtravel.common.quantities import Distance
from gmtravel.travel.context import Act
from gmtravel.travel.events import Described, LegEnded, Located, Moved
from gmtravel.travel.worlds import WorldRules, on_arrival


def surroundings(session: Session, act: Act) -> Iterator[Event]:
    """Describe the place where an act leaves the played ship, if the place is news to the crew."""
    ship, before = act.ship, session.ship
    if not ship or ship.lost or ship.place == LOST or (ship.voyage and ship.voyage.launched):
        return
    found = before.lost and before.key == ship.key and before.place == ship.place
    if found and not any(each.get("place") == ship.place.name for each in act.events):
        yield _located(session.ctx.chart(), ship.place)
    dispatched = before.voyage and before.voyage.seed is not None and not session.command.voyage
    flown = not dispatched and any(isinstance(each, LegEnded) for each in act.events)
    moves = [each for each in act.events if isinstance(each, Moved)] if flown else []
    system = (found or moves) and ship.place.key and session.ctx.chart().system(ship.place)
    places = session.own.get("places")
    goal = places[-1] if places and isinstance(places, list | tuple) else ""
    if system and (text := on_arrival(session.book.of(WorldRules), system, goal)):
        yield Described(place=ship.place, text=text, at=moves[-1].at if moves else None)


def _located(chart: Chart, place: Place) -> Located:
    """Find the nearest system that the players know of, if the ship is in empty space."""
    if not place.key:
        known = chart.known()
        for other, length in known.nearest_first(place):
            distance = Distance(round(length, 1) or length, known.unit)
            return Located(place=place, nearest=other.name, distance=distance)
    return Located(place=place)
