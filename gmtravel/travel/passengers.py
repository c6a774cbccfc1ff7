"""The passengers of `--passengers N --race R`, who are on no ship's sheet."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from gmtravel.campaign.people import Crew, Person
from gmtravel.campaign.ship import S, Ship
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Option
from gmtravel.travel.drive import Drive

Passengers = Annotated[
    tuple[Annotated[int, Field(ge=1, le=limits.PEOPLE)], ...],
    Option("Carry this many ordinary passengers.", "N", repeat=True),
]
Races = Annotated[
    tuple[str, ...], Option("The race of each group of --passengers.", "RACE", repeat=True)
]


def guests_for(drive: Drive[S], counts: Sequence[int], races: Sequence[str]) -> list[Person]:
    if races and len(races) != len(counts):
        raise BadInput(
            "Each --race needs its own --passengers, as in `--passengers 4 --race human`."
        )
    limits.within(sum(counts), limits.PEOPLE, "people")
    groups = zip(counts, races or [""] * len(counts), strict=True)
    return list(drive.crew_spec.guests(groups)) if counts else []


def without_guests(ship: Ship[S]) -> Ship[S]:
    if not any(each.guest for each in ship.crew):
        return ship
    return ship._replace(crew=Crew(each for each in ship.crew if not each.guest), booking=None)
