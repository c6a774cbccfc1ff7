"""How a command is declared, and the options that many of them share."""

from collections.abc import Callable, Mapping, Sequence
from inspect import cleandoc
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from gmtravel.common.options import Option, Parameter, Raw, parameters_of
from gmtravel.common.quantities import Unit
from gmtravel.common.records import AnyCase
from gmtravel.common.report import NO_FACTS, Report
from gmtravel.dice.rolls import RollSpec
from gmtravel.travel.context import Act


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
        tuple[str, ...], Option("A house rule for this command only.", "KEY=VALUE", repeat=True)
    ] = ()
    roll: Annotated[
        tuple[str, ...], Option("Type in a roll: risk=42, or risk=failure.", "LABEL=N", repeat=True)
    ] = ()
    ask: Annotated[bool, Option("Prompt for each roll that a player would make.")] = False
    seed: Annotated[int | None, Option("Repeatable dice.", "N")] = None
    mod: Annotated[
        int, Field(ge=-1000, le=1000), Option("Your modifier to navigation; positive helps.", "N")
    ] = 0
    dry_run: Annotated[bool, Option("Save nothing.")] = False
    override: Annotated[bool, Option("Go ahead though barred. It is logged.")] = False
    players: Annotated[bool, Option("Show only what the players know.")] = False
    json: Annotated[bool, Option("Print one JSON object.")] = False


ALWAYS = ("campaign", "players", "json")
ABOARD = ("ship", "drive", "chart", "unit", "rule")
ROLLING = ("roll", "ask", "seed")
RULING = ("mod", "override")

# A command `asks` and changes nothing, `plays` and adds to the journal, or `writes` for itself.
Kind = Literal["asks", "plays", "writes"]


class Command(NamedTuple):
    """`function` is given the `Desk`, then its own options. Its docstring is its help."""

    function: Callable[..., Report | Act]
    example: str
    takes: tuple[str, ...]  # of the common options
    kind: Kind
    voyage: bool = False  # it takes the routing options, and those of the drive at hand
    signature: Callable[..., Any] | None = None  # where its own options are, if not on `function`
    drives: tuple[str, ...] = ()  # a sub-rule works only with these
    settings: tuple[str, ...] = ()  # the drive's options that a sub-rule takes
    roll_specs: Sequence[RollSpec] | None = None  # the rolls that it can make, if not the drive's

    @property
    def help(self) -> str:
        return cleandoc((self.signature or self.function).__doc__ or "")

    @property
    def summary(self) -> str:
        return " ".join(self.help.partition("\n\n")[0].split())

    @property
    def own(self) -> Mapping[str, Parameter]:
        return parameters_of(self.signature or self.function)

    @property
    def common(self) -> dict[str, Parameter]:
        taken = {*ALWAYS, *self.takes, *(["dry_run"] if self.kind != "asks" else [])} - {*self.own}
        flags = {each.flag for each in self.own.values()}
        common = parameters_of(Common).items()
        return {name: each for name, each in common if name in taken and each.flag not in flags}


class Request(NamedTuple):
    name: str
    command: Command
    common: Common
    own: Mapping[str, Any] = NO_FACTS
    typed: Mapping[str, Raw] = NO_FACTS
    standing: Mapping[str, Raw] = NO_FACTS
    words: Sequence[str] = ()
    parameters: Mapping[str, Parameter] = NO_FACTS
    warnings: Sequence[str] = ()


def command(
    example: str,
    *takes: str,
    kind: Kind = "asks",
    voyage: bool = False,
    roll_specs: Sequence[RollSpec] | None = None,
) -> Callable[[Callable[..., Report | Act]], Command]:
    return lambda function: Command(function, example, takes, kind, voyage, roll_specs=roll_specs)
