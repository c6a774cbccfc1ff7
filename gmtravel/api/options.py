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
    campaign: Annotated[Path | None, Option("The campaign's folder.", "DIR", short="-C")] = None
    ship: Annotated[str, Option("Another of the campaign's ships.", "SHIP")] = ""
    drive: Annotated[str, Option("A stock ship with this drive; nothing is saved.", "DRIVE")] = ""
    chart: Annotated[
        tuple[Path, ...], Option("A chart file or folder to use instead.", "PATH", repeat=True)
    ] = ()
    unit: Annotated[
        Annotated[Unit, AnyCase] | None,
        Option("Of a chart file that gives none: pc or ly.", "UNIT"),
    ] = None
    rule: Annotated[
        Pairs, Option("A house rule for this command only.", "KEY=VALUE", repeat=True)
    ] = ()
    roll: Annotated[
        Mapping[str, Sequence[Given]],
        made_by(rolls_given),
        Option("Type in a roll: risk=42, or risk=failure.", "LABEL=N", repeat=True),
    ] = {}
    ask: Annotated[bool, Option("Prompt for each roll that a player would make.")] = False
    seed: Annotated[int | None, Option("Repeatable dice.", "N")] = None
    mod: Annotated[
        int, Field(ge=-1000, le=1000), Option("Your modifier to navigation; positive helps.", "N")
    ] = 0
    dry_run: Annotated[bool, Option("Save nothing.")] = False
    override: Annotated[bool, Option("Go ahead though barred. It is logged.")] = False
    halt: Annotated[bool, Option("Stop when there is a scene to play.")] = True
    players: Annotated[bool, Option("Show only what the players know.")] = False


Full = Annotated[bool, Option("Show it all, though it takes more than one screen.")]
ALWAYS = ("campaign", "players")
ABOARD = ("ship", "drive", "chart", "unit", "rule")
ROLLING = ("roll", "ask", "seed")
RULING = ("mod", "override")
# These say which campaign, ship, drive and chart are meant, and so what other options there are.
WHERE = ("campaign", "players", *ABOARD)

Depart = Annotated[When, Option("Set out on this date, or after this long.", "WHEN")]


class VoyageOptions(NamedTuple):
    """The options of `jump`. The other commands that fly or forecast a voyage take them too."""

    arrive_by: Annotated[
        When, Option("Fly the plan with the best chance of being in time.", "WHEN")
    ] = ""
    depart: Depart = ""
    passengers: Passengers = ()
    race: Races = ()
    legs: Annotated[Counting | None, Option("Fly only so many legs.", "N")] = None
    stop_after: Annotated[Time | None, Option("Halt in mid-leg, after this long.", "TIME")] = None
    at_jump: Annotated[
        bool, Option("Halt at the moment of the jump, to play the scene.", flag=STOP_AT_JUMP)
    ] = False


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
