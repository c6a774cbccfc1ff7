"""A Void ship's build and wear, and the ways that it can be flown."""

from typing import Annotated, Literal, Self

from pydantic import Field

from gmtravel.campaign.ship import Settings
from gmtravel.common.options import About, InYears, Option, Secret, time_in
from gmtravel.common.records import Amount, AnyCase, Commas, Count, Counting, Number

Names = Annotated[tuple[str, ...], Commas]
Circuit = Literal["fitted", "rigged", "gone"]
Level = Annotated[int, Field(ge=0, le=20)]
_HAZARD_HELP = "Such as solar-flare:departure, or KIND:WHERE=-20."


class VoidSettings(Settings):
    aliases = {"wear": "worn", "damage": "hull-damage"}
    ages = {"age": "age_given_at"}

    pace: Annotated[
        Counting, Option("The pace: 1, 2 or 3. Above 1 hurries the plot.", "N", flag="--adf")
    ] = 1
    brake: Annotated[Counting | None, Option("Brake hard, at ADF 2 or 3.", "N")] = None
    hours: Annotated[
        Amount | None,
        time_in("h"),
        Option("Smoke the jump: go with this many hours of plot.", "H", once=True),
    ] = None
    escape: Annotated[
        bool, Option("Smoke the first leg, by the quickest way in that has any chance.", once=True)
    ] = False
    uncharted: Annotated[bool, Option("Allow new routes, off the charted lanes.")] = False
    hazard: Annotated[Names, Option(_HAZARD_HELP, "KIND:WHERE", repeat=True, once=True)] = ()
    skill: Annotated[
        tuple[Level, ...], Commas, Option("The astrogator's level; 3,4 for two in shifts.", "N")
    ] = ()
    sedate: Annotated[
        Names, Option("Who is sedated for the transit, or all.", "WHO", repeat=True)
    ] = ()
    freeze: Annotated[Names, Option("Who is in a freeze field, or all.", "WHO", repeat=True)] = ()

    adf: Annotated[Counting, Option("The ship's own ADF.", "N", flag="--ship-adf")] = 4
    ion: Annotated[bool, Option("The engines are ion, not atomic.")] = False
    engines: Annotated[Counting, Option("How many engines.", "N")] = 2
    age: Annotated[Amount, InYears, Option("The ship's age, as of its sheet's date.", "YEARS")] = 0
    age_given_at: Annotated[Number, About("When that was, in hours from the campaign's start.")] = 0
    hull_damage: Annotated[bool, Option("The hull has unrepaired damage.")] = False
    sathar: Annotated[bool, Option("The crew are Sathar, who can brake harder.")] = False
    sick_bay: Annotated[bool, Option("The ship has a sick bay.")] = True
    service: Annotated[
        Literal["private", "corporate", "express", "military"],
        AnyCase,
        Option("For NPC traffic: private, corporate, express or military.", "KIND"),
    ] = "private"
    emergency: Annotated[bool, Option("A military ship may hurry.")] = False
    freeze_fields: Annotated[Count | None, About("How many aboard; none: not counted.")] = None
    jumps_between_overhauls: Annotated[Counting | None, About("`status` counts them down.")] = None
    jumps_since_overhaul: Annotated[Count, About("Set it to 0 after an overhaul.")] = 0

    worn: Annotated[bool, Secret(), Option("The jump circuit is past its life.", once=True)] = False
    wear_noticed: Annotated[bool, About("The crew know it, if the circuit is worn.")] = False
    circuit: Annotated[Circuit, AnyCase, About("fitted, rigged or gone.")] = "fitted"
    circuit_jumps: Annotated[Count, About("Jumps made on this circuit.")] = 0
    circuit_estimate: Annotated[Count | None, About("A salvaged circuit's supposed life.")] = None
    circuit_life: Annotated[
        Count | None, Secret(), About("Its true life in jumps; rolled if not given.")
    ] = None
    field_damaged: Annotated[bool, About("The transit field needs repair.")] = False

    def known(self) -> Self:
        known = super().known()
        return known.with_values({"worn": True}) if self.worn and self.wear_noticed else known

    @property
    def circuit_is_worn(self) -> bool:
        spent = self.circuit_life is not None and self.circuit_jumps >= self.circuit_life
        return self.worn or (spent and self.circuit == "fitted")
