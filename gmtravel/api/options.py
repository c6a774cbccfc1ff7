"""The options that many commands share, and the values that one command was given."""

from collections import ChainMap
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import Field

from gmtravel.common.blocks import NO_FACTS
from gmtravel.common.options import Option, Options, Pairs, Time, When
from gmtravel.common.quantities import Unit
from gmtravel.common.records import AnyCase, Counting, made_by
from gmtravel.dice.live import Given, rolls_given
from gmtravel.systems import STOP_AT_JUMP
from gmtravel.travel.passengers import Passengers, Races

R = TypeVar("R", bound=tuple[object, ...])


class Common(NamedTuple):
    """The options that many commands share. Each command says which of them it takes."""

    campaign: Annotated[
        Path | None, Option("Use the campaign in this folder.", "DIR", short="-C")
    ] = None
    ship: Annotated[str, Option("Use another of the campaign's ships.", "SHIP", common=True)] = ""
    drive: Annotated[
        str, Option("Use a stock ship with this drive, and save nothing.", "DRIVE", common=True)
    ] = ""
    chart: Annotated[
        tuple[Path, ...], Option("Use this chart file or folder instead.", "PATH", repeat=True)
    ] = ()
    unit: Annotated[
        Annotated[Unit, AnyCase] | None,
        Option("The chart's unit, if its file has none: pc or ly.", "UNIT"),
    ] = None
    rule: Annotated[
        Pairs, Option("Change a rule for this command only.", "KEY=VALUE", repeat=True)
    ] = ()
    roll: Annotated[
        Mapping[str, Sequence[Given]],
        made_by(rolls_given),
        Option("Use your own roll, such as risk=42.", "LABEL=N", repeat=True, common=True),
    ] = {}
    ask: Annotated[bool, Option("Ask for each roll that a player would make.", common=True)] = False
    seed: Annotated[int | None, Option("Roll the same dice each time that N is the same.", "N")] = (
        None
    )
    mod: Annotated[
        int,
        Field(ge=-1000, le=1000),
        Option("Add N to navigation. A positive number helps.", "N", common=True),
    ] = 0
    dry_run: Annotated[bool, Option("Show what would happen, and save nothing.", common=True)] = (
        False
    )
    override: Annotated[
        bool, Option("Go ahead even if the rules say no. This is logged.", common=True)
    ] = False
    halt: Annotated[bool, Option("Stop when there is a scene to play.")] = True
    players: Annotated[bool, Option("Show only what the players know.", common=True)] = False


Full = Annotated[bool, Option("Show every detail, even if it fills the screen.")]
ALWAYS = ("campaign", "players")
ABOARD = ("ship", "drive", "chart", "unit", "rule")
ROLLING = ("roll", "ask", "seed")
RULING = ("mod", "override")
# These say which campaign, ship, drive and chart are meant, and so what other options there are.
WHERE = ("campaign", "players", *ABOARD)

Depart = Annotated[When, Option("Leave on a date, after a time such as 3d, or now.", "WHEN")]


ONLY_AT_THE_START = ("depart", "passengers", "race", "fare_class")


class VoyageOptions(NamedTuple):
    """The options of `jump`. The other commands that fly or forecast a voyage take them too."""

    arrive_by: Annotated[
        When, Option("Pick the plan most likely to arrive by this date.", "WHEN", common=True)
    ] = ""
    depart: Depart = ""
    passengers: Passengers = ()
    race: Races = ()
    fare_class: Annotated[
        tuple[str, ...],
        Option(
            "The passengers' class, which sets their fare.", "CLASS", flag="--class", repeat=True
        ),
    ] = ()
    encounters: Annotated[bool, Option("Roll on the game's own encounter table.")] = False
    legs: Annotated[Counting | None, Option("Fly only the first N legs.", "N")] = None
    stop_after: Annotated[
        Time | None, Option("Stop on the way, after a time such as 2h.", "TIME", common=True)
    ] = None
    at_jump: Annotated[
        bool, Option("Stop at the moment of the jump, to play the scene.", flag=STOP_AT_JUMP)
    ] = False

    @property
    def need_a_new_trip(self) -> bool:
        """Say whether any option was given that a voyage in progress cannot take."""
        return any(getattr(self, name) for name in ONLY_AT_THE_START)


def voyage_options_except(*names: str) -> tuple[str, ...]:
    return tuple(name for name in VoyageOptions._fields if name not in names)


Source = Literal["typed", "voyage", "shell", "campaign", "default"]
_SOURCES: tuple[Source, ...] = ("typed", "voyage", "shell", "campaign")


class OptionValues(ChainMap[str, object]):
    """Checked values by name. Each knows its source, and an earlier source hides a later one.

    A value is typed now, kept from the start of the voyage, given to the shell (or to a Python
    handle) for all its commands, or written under `options` in campaign.yaml.
    """

    def __init__(
        self,
        typed: Options = NO_FACTS,
        voyage: Options = NO_FACTS,
        shell: Options = NO_FACTS,
        campaign: Options = NO_FACTS,
    ) -> None:
        super().__init__(dict(typed), dict(voyage), dict(shell), dict(campaign))

    @property
    def typed(self) -> Options:
        return self.maps[0]

    def source(self, name: str) -> Source:
        layers = zip(_SOURCES, self.maps, strict=True)
        return next((source for source, values in layers if name in values), "default")

    def from_sources(self, *sources: Source) -> Options:
        return {name: value for name, value in self.items() if self.source(name) in sources}

    def only(self, names: Collection[str]) -> "OptionValues":
        return OptionValues(*({k: each[k] for k in each if k in names} for each in self.maps))

    def with_voyage(self, kept: Options) -> "OptionValues":
        typed, _, shell, campaign = self.maps
        return OptionValues(typed, kept, shell, campaign)

    def record(self, kind: type[R], names: Collection[str]) -> R:
        """Make a named tuple from the values that have these names. The rest keep defaults."""
        return kind(**{name: self[name] for name in names if name in self})
