"""The hazards that a leg picks up."""

from collections.abc import Iterable, Iterator

from gmtravel.charts.contents import Hazard, Lane
from gmtravel.charts.geometry import TOUCHING, Geometry, closest_approach, distance
from gmtravel.charts.places import Exposure, LegHazard, Position


def on_lane(lane: Lane) -> Iterator[LegHazard]:
    secrets = list(lane.secret_perils)
    for kind, modifier in lane.perils:
        if secret := (kind, modifier) in secrets:
            secrets.remove((kind, modifier))
        yield LegHazard(kind, "intermediate", modifier, secret)


def on_line(
    geometry: Geometry, hazards: Iterable[Hazard], a: Position, b: Position
) -> Iterator[LegHazard]:
    for hazard in hazards:
        exposures: list[Exposure] = []
        if covers(geometry, hazard, a):
            exposures.append("departure")
        if covers(geometry, hazard, b):
            exposures.append("destination")
        if not exposures and covers(geometry, hazard, closest_approach(a, b, hazard.at)):
            exposures.append("intermediate")
        for exposure in exposures:
            yield LegHazard(hazard.kind, exposure, hazard.modifier, hazard.secret)


def covers(geometry: Geometry, hazard: Hazard, at: Position) -> bool:
    return distance(geometry, hazard.at, at) <= hazard.radius + TOUCHING
