"""What a map is asked to show."""

from collections.abc import Sequence
from typing import NamedTuple

from gmtravel.charts.places import Leg, Place, Route
from gmtravel.charts.sectors import Subsector


class ShipMark(NamedTuple):
    """A ship at `origin`, or a share of the way from there `to` another place."""

    name: str
    origin: Place
    to: Place | None = None
    share: float = 0
    sighting: str = ""  # if the ship was only seen here, a sentence that says when


class TrailPoint(NamedTuple):
    """Somewhere that a ship has been."""

    place: Place
    date: str = ""
    ship: str = ""  # its name; the points of several ships may be mixed
    flown: bool = True  # from the ship's last point, and not put here by the referee
    mishap: str = ""  # how the leg that ended here went wrong


class View(NamedTuple):
    """What a map shows. With no subsector, centre or route, it shows all that stays legible."""

    centre: Place | None = None
    radius: float | None = None  # round the centre, or else either side of the route
    route: Route | None = None
    ships: Sequence[ShipMark] = ()  # the first is the one that the map is for
    trail: Sequence[TrailPoint] = ()
    subsector: Subsector | None = None
    follows_ship: bool = False  # no place was named, so any route is the first ship's voyage

    @property
    def stops(self) -> list[Place]:
        return [self.route.start, *(stop.place for stop in self.route.stops)] if self.route else []

    @property
    def legs(self) -> list[Leg]:
        return self.route.legs if self.route else []

    @property
    def visited(self) -> list[Place]:
        return list(dict.fromkeys(point.place for point in self.trail))

    @property
    def ship_place(self) -> Place | None:
        return self.ships[0].origin if self.ships else None


WHOLE_CHART = View()
