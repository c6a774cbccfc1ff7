"""The options that every one of the eight drives takes."""

from typing import Annotated

from pydantic import Field

from gmtravel.campaign.ship import Settings
from gmtravel.common.measures import length_in
from gmtravel.common.options import Option
from gmtravel.common.records import Counting, Positive

Skill = Annotated[int, Field(ge=0, le=100)]


class GurpsSettings(Settings):
    skill: Annotated[Skill | None, Option("Astrogation, for this drive.", "N")] = None
    hop_length: Annotated[
        Positive | None, length_in("pc"), Option("Split the trip into hops.", "PARSECS")
    ] = None
    tons: Annotated[Positive, Option("The ship's laden mass.", "TONS")] = 1000
    volume: Annotated[Positive, Option("The ship's size, in cubic yards.", "CY")] = 1000
    engines: Annotated[Counting | None, Option("How many; else the fewest needed.", "N")] = None


class Throttled(GurpsSettings):
    speed: Annotated[
        Positive | None, length_in("pc"), Option("Throttle down, to parsecs a day.", "PARSECS")
    ] = None
