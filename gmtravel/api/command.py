"""How a command is declared."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from inspect import cleandoc
from typing import Literal

from gmtravel.api.options import ABOARD, ALWAYS, ROLLING, RULING, Common
from gmtravel.common.options import Parameter, parameters_of
from gmtravel.dice.rolls import RollSpec
from gmtravel.results import Played, Result
from gmtravel.travel.context import Act
from gmtravel.travel.subrules import SubRule

# A command `asks` and changes nothing, `plays` and adds to the journal, or `writes` for itself.
Kind = Literal["asks", "plays", "writes"]


class Command:
    """A function that is given the `Session` and its own options. Its docstring is its help."""

    def __init__(
        self,
        function: Callable[..., Result | Act],
        example: str,
        takes: tuple[str, ...],
        kind: Kind = "asks",
        *,
        voyage: bool = False,
        roll_specs: Sequence[RollSpec] | None = None,
        picks_ship: Callable[..., str] | None = None,
        gives: type[Result] | None = None,
        gives_with: Mapping[str, type[Result]] | None = None,
        rule: SubRule | None = None,
    ) -> None:
        self.function = function
        self.example = example
        self.takes = takes  # the names of the `Common` and `VoyageOptions` fields that it takes
        self.kind = kind
        self.voyage = voyage  # it takes the routing options, and all those of the ship's drive
        self.roll_specs = roll_specs  # the rolls that it can make, if not the drive's
        self.picks_ship = picks_ship  # is called like `function`, and names the ship to use
        self.drives = rule.drives if rule else ()  # a sub-rule works only with these
        self.settings = rule.settings if rule else ()  # the drive's options that it takes
        self.declared = rule.function if rule else function
        returned = self.declared.__annotations__["return"]
        self.gives = gives or (Played if returned is Act else returned)  # the type of its result
        self.gives_with = gives_with or {}  # the result instead, if one of these options is given
        first, verb = example.split()[0], self.declared.__name__.rstrip("_")
        self.name = first if first == verb else f"{first} {verb}"

    @property
    def help(self) -> str:
        return cleandoc(self.declared.__doc__ or "")

    @cached_property
    def own(self) -> Mapping[str, Parameter]:
        return parameters_of(self.declared)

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
    picks_ship: Callable[..., str] | None = None,
    gives: type[Result] | None = None,
    gives_with: Mapping[str, type[Result]] | None = None,
) -> Callable[[Callable[..., Result | Act]], Command]:
    """Declare a command. The example starts with its name, and the help shows it.

    Its result is what the function returns, or `Played` for an `Act`, unless `gives` says more.
    """
    return partial(
        Command,
        example=example,
        takes=takes,
        kind=kind,
        voyage=voyage,
        roll_specs=roll_specs,
        picks_ship=picks_ship,
        gives=gives,
        gives_with=gives_with,
    )


def from_subrule(rule: SubRule) -> Command:
    """Make a command of a rule that belongs to one game."""
    takes = ABOARD + (ROLLING if rule.roll_specs else ()) + (RULING if rule.acts else ())
    return Command(
        lambda session, **own: rule.function(session.drive, session.ctx, session.rolls, **own),
        rule.example,
        takes,
        "plays" if rule.acts else "asks",
        roll_specs=rule.roll_specs,
        rule=rule,
    )
