"""Where the players last saw each secret ship. `reveal` records it."""

from collections.abc import Collection
from typing import NamedTuple

from gmtravel.campaign.state import Values, decoded
from gmtravel.travel.tracks import Position

SIGHTED = "sighted "  # in the journal, the key of the secret ship follows this


class Sighting(NamedTuple):
    """All that the players know of a secret ship. Nothing that it does later changes this."""

    name: str  # the name that it had then
    position: Position
    clock: float

    @property
    def where(self) -> str:
        place, bound_for, _ = self.position
        if bound_for and bound_for.name:
            return f"on the way to {bound_for.name}"
        return f"at {place.name}" if (place.key or place.at) and not bound_for else "in space"


def sightings(values: Values, party: Collection[str]) -> list[Sighting]:
    """List the last sighting of each ship that is still secret, newest first."""
    found = [
        (field.removeprefix(SIGHTED), decoded(Sighting, field, value))
        for (ship, _, field), value in values.items()
        if field.startswith(SIGHTED) and ship in party
    ]
    latest = dict(sorted(found, key=lambda pair: pair[1].clock))
    secret = (each for key, each in latest.items() if key not in party)
    return sorted(secret, key=lambda each: -each.clock)
