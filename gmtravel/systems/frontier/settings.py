"""A Void ship's build and wear, and the ways that it can be flown."""

from typing import Annotated, Literal, Self

from pydantic import Field

from gmtravel.campaign.ship import Settings, Ship
from gmtravel.common.options import About, InYears, Option, Secret, time_in
from gmtravel.common.records import Amount, AnyCase, Commas, Count, Counting, Number
from gmtravel.travel.context import Context

Names = Annotated[tuple[str, ...], Commas]
Circuit = Literal["fitted", "rigged", "gone"]
Level = Annotated[int, Field(ge=0, le=20)]
_HAZARD_HELP = "Add a hazard, such as solar-flare:departure."


class VoidSettings(Settings):
    aliases = {"wear": "worn", "damage": "hull-damage"}
    ages = {"age": "age_given_at"}

    pace: Annotated[
        Counting, Option("Fly at ADF 1, 2 or 3. Above 1 is a risk.", "N", flag="--adf")
    ] = 1
    brake: Annotated[Counting | None, Option("Brake hard, at ADF 2 or 3.", "N")] = None
    hours: Annotated[
        Amount | None,
        time_in("h"),
        Option("Smoke it: jump after H hours of plotting.", "H", once=True),
    ] = None
    escape: Annotated[bool, Option("Smoke the first jump: go as early as possible.", once=True)] = (
        False
    )
    uncharted: Annotated[bool, Option("Allow new routes, off the charted lanes.")] = False
    hazard: Annotated[Names, Option(_HAZARD_HELP, "KIND:WHERE", repeat=True, once=True)] = ()
    skill: Annotated[
        tuple[Level, ...], Commas, Option("Astrogator's level, or 3,4 for two in shifts.", "N")
    ] = ()
    sedate: Annotated[
        Names, Option("Sedate these people for the jump, or all.", "WHO", repeat=True)
    ] = ()
    freeze: Annotated[
        Names, Option("Put these people in freeze fields, or all.", "WHO", repeat=True)
    ] = ()

    adf: Annotated[Counting, Option("The ship's highest ADF.", "N", flag="--ship-adf")] = 4
    ion: Annotated[bool, Option("The engines are ion, not atomic.")] = False
    engines: Annotated[Counting, Option("The number of engines.", "N")] = 2
    age: Annotated[Amount, InYears, Option("The ship's age in years.", "YEARS")] = 0
    age_given_at: Annotated[Number, About("The campaign hour at which the age was set.")] = 0
    hull_damage: Annotated[bool, Option("The hull has unrepaired damage.")] = False
    sathar: Annotated[bool, Option("The crew are Sathar, who can brake harder.")] = False
    sick_bay: Annotated[bool, Option("The ship has a sick bay.")] = True
    service: Annotated[
        Literal["private", "corporate", "express", "military"],
        AnyCase,
        Option("One of private, corporate, express, military.", "KIND"),
    ] = "private"
    emergency: Annotated[bool, Option("Let a military ship hurry.")] = False
    freeze_fields: Annotated[Count | None, About("Freeze fields aboard. Default: no limit.")] = None
    jumps_between_overhauls: Annotated[
        Counting | None, About("The jumps allowed between overhauls.")
    ] = None
    jumps_since_overhaul: Annotated[Count, About("The jumps made since the last overhaul.")] = 0

    worn: Annotated[bool, Secret(), Option("The jump circuit is worn out.", once=True)] = False
    wear_noticed: Annotated[bool, About("The crew know that the circuit is worn out.")] = False
    circuit: Annotated[Circuit, AnyCase, About("The jump circuit: fitted, rigged or gone.")] = (
        "fitted"
    )
    circuit_jumps: Annotated[Count, About("Jumps made on this circuit.")] = 0
    circuit_estimate: Annotated[Count | None, About("A salvaged circuit's estimated jumps.")] = None
    circuit_life: Annotated[
        Count | None, Secret(), About("The circuit's true life in jumps. Default: rolled.")
    ] = None
    field_damaged: Annotated[bool, About("The transit field needs repair.")] = False

    def known(self) -> Self:
        known = super().known()
        return known.with_values({"worn": True}) if self.worn and self.wear_noticed else known

    def overdue(self, jumps: int) -> int:
        """Count how many of the `jumps` since an overhaul are past the number allowed."""
        return jumps - self.jumps_between_overhauls if self.jumps_between_overhauls else 0

    @property
    def circuit_is_worn(self) -> bool:
        spent = self.circuit_life is not None and self.circuit_jumps >= self.circuit_life
        return self.worn or (spent and self.circuit == "fitted")

    @property
    def can_hurry(self) -> bool:
        willing = self.emergency if self.service == "military" else self.service != "corporate"
        return willing and not self.ion and not self.hull_damage


VoidShip = Ship[VoidSettings]
VoidContext = Context[VoidSettings]
