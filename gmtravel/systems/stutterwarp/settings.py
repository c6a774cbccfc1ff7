"""A stutterwarp ship's build and upkeep, and the ways that it can be flown."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from gmtravel.campaign.ship import Settings
from gmtravel.common.options import About, InMetres, InYears, Option
from gmtravel.common.records import Amount, Commas, Counting, Number, Positive

Skill = Annotated[int, Field(ge=0, le=30)]
Doublings = Annotated[int, Field(ge=0, le=30)]
Shift = Annotated[tuple[Skill, ...], Field(min_length=1), Commas]


def _as_shifts(written: object) -> object:
    """`3,3,2` and `[3, 3, 2]` are one shift. `3,3; 2` and `[[3, 3], [2]]` are two."""
    if isinstance(written, str):
        return written.split(";")
    flat = isinstance(written, list | tuple) and all(str(x).strip().isdigit() for x in written)
    return [written] if (flat and written) or isinstance(written, int) else written


class StutterSettings(Settings):
    engineers: Annotated[
        tuple[Shift, ...],
        BeforeValidator(_as_shifts),
        Option("One shift's skills, as 3,3,2. Repeat per shift.", "N", repeat=True, joined="; "),
    ] = ()
    pilot: Annotated[Skill | None, Option("The pilot's skill.", "N")] = None
    safety: Annotated[Doublings, Option("Halve the speed N times, for DM +1 each time.", "N")] = 0
    diameters: Annotated[
        Amount | None, Option("Distance to the nearest planet, in diameters.", "N", once=True)
    ] = None
    atmosphere: Annotated[bool, Option("The trip passes through an atmosphere.", once=True)] = False

    tons: Annotated[Positive, Option("The hull's displacement.", "TONS")] = 200
    length: Annotated[Positive, InMetres, Option("The hull's length.", "METRES")] = 45
    size: Annotated[Counting | None, Option("The size code. Default: from High Guard.", "N")] = None
    tech_level: Annotated[Counting, Option("The drive's tech level.", "TL")] = 12
    thrust: Annotated[Amount, Option("The manoeuvre drive's thrust.", "G")] = 1
    armed: Annotated[bool, Option("The ship is armed.")] = False
    black_globe: Annotated[bool, Option("A black globe is raised.")] = False
    jump_drive: Annotated[bool, Option("The ship has a jump drive too.")] = False
    good_sensors: Annotated[bool, Option("The ship has excellent passive sensors.")] = True
    kit: Annotated[bool, Option("The ship has the tools to service the drive.")] = True
    shops: Annotated[Doublings, Option("The number of overhaul shops aboard.", "N")] = 0

    missed_overhauls: Annotated[
        Doublings, Option("Missed overhauls, on top of the calendar's count.", "N")
    ] = 0
    crystal_age: Annotated[
        float,
        Field(ge=0, le=30),
        InYears,
        Option("How long the fitted crystals had been stored.", "YEARS"),
    ] = 0
    overhauled_on_day: Annotated[Number, About("The campaign day of the last overhaul.")] = 0
    crystals_grown_on_days: Annotated[
        tuple[Number, ...], Commas, About("The campaign day on which each stored set was grown.")
    ] = ()
    needs_service: Annotated[bool, About("The drive needs a service, after a stall or a hit.")] = (
        False
    )
    needs_overhaul: Annotated[bool, About("The drive needs an overhaul, after a direct hit.")] = (
        False
    )
    sensors_down: Annotated[bool, About("A power surge has broken the sensors.")] = False
    hits: Annotated[int, Field(ge=0), About("The number of micrometeorite hits taken.")] = 0
