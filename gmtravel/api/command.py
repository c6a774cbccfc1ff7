"""How a command is declared, and the options that many of them share."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from inspect import cleandoc
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from gmtravel.common.options import Option, Pairs, Parameter, parameters_of
from gmtravel.common.quantities import Unit
from gmtravel.common.records import AnyCase, made_by
from gmtravel.dice.live import Given, rolls_given
from gmtravel.dice.rolls import RollSpec
from gmtravel.results import Result
from gmtravel.travel.context import Act
from gmtravel.travel.subrules import SubRule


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

# A command `asks` and changes nothing, `plays` and adds to the journal, or `writes` for itself.
Kind = Literal["asks", "plays", "writes"]


class Command:
    """`function` is given the `Request`, then its own options. Its docstring is its help."""

    def __init__(
        self,
        function: Callable[..., Result | Act],
        example: str,
        takes: tuple[str, ...],
        kind: Kind = "asks",
        *,
        voyage: bool = False,
        roll_specs: Sequence[RollSpec] | None = None,
        rule: SubRule | None = None,
    ) -> None:
        self.function = function
        self.example = example
        self.takes = takes  # of the common options
        self.kind = kind
        self.voyage = voyage  # it takes the routing options, and all those of the drive at hand
        self.roll_specs = roll_specs  # the rolls that it can make, if not the drive's
        self.drives = rule.drives if rule else ()  # a sub-rule works only with these
        self.settings = rule.settings if rule else ()  # the drive's options that it takes
        self._declared = rule.function if rule else function

    @property
    def help(self) -> str:
        return cleandoc(self._declared.__doc__ or "")

    @cached_property
    def own(self) -> Mapping[str, Parameter]:
        return parameters_of(self._declared)

    @cached_property
    def common(self) -> dict[str, Parameter]:
        taken = {*ALWAYS, *self.takes, *(["dry_run"] if self.kind != "asks" else [])} - {*self.own}
        flags = {each.flag for each in self.own.values()}
        common = parameters_of(Common).items()
        return {name: each for name, each in common if name in taken and each.flag not in flags}


def command(
    example: str,
    *takes: str,
    kind: Kind = "asks",
    voyage: bool = False,
    roll_specs: Sequence[RollSpec] | None = None,
) -> Callable[[Callable[..., Result | Act]], Command]:
    return partial(
        Command, example=example, takes=takes, kind=kind, voyage=voyage, roll_specs=roll_specs
    )


def from_subrule(rule: SubRule) -> Command:
    takes = ABOARD + (ROLLING if rule.roll_specs else ()) + (RULING if rule.acts else ())
    return Command(
        lambda request, **own: rule.function(request.drive, request.ctx, request.rolls, **own),
        rule.example,
        takes,
        "plays" if rule.acts else "asks",
        roll_specs=rule.roll_specs,
        rule=rule,
    )
