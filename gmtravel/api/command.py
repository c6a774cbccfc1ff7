"""How a command is declared."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from inspect import cleandoc
from typing import Literal, ParamSpec, Self

from gmtravel.api.options import ABOARD, ALWAYS, ROLLING, RULING, Common, VoyageOptions
from gmtravel.common.options import Parameter, parameters_of
from gmtravel.dice.rolls import RollSpec
from gmtravel.results import Played, Result
from gmtravel.travel.context import Act
from gmtravel.travel.routes import Routing
from gmtravel.travel.subrules import SubRule

Parameters = Mapping[str, Parameter]
_Declared = ParamSpec("_Declared")


class Command:
    """A function that is given the `Session` and its own options. Its docstring is its help.

    Declare one with the decorator `@command`. The example starts with the command's name, and the
    help shows it. A command `asks` and changes nothing, `plays` and adds to the journal, or
    `writes` for itself. Its result is what the function returns, or `Played` for an `Act`, unless
    `gives` says more.
    """

    drives: Sequence[str] = ()  # a sub-rule works only with these
    settings: Sequence[str] = ()  # the drive's options that a sub-rule takes

    def __init__(
        self,
        example: str,
        *takes: str,
        kind: Literal["asks", "plays", "writes"] = "asks",
        voyage: bool = False,
        roll_specs: Sequence[RollSpec] | None = None,
        picks_ship: Callable[..., str] | None = None,
        gives: type[Result] | None = None,
        gives_with: Mapping[str, type[Result]] | None = None,
    ) -> None:
        self.example = example
        self.takes = takes  # the names of the `Common` and `VoyageOptions` fields that it takes
        self.kind = kind
        self.voyage = voyage  # it takes the routing options, and all those of the ship's drive
        self.roll_specs = roll_specs  # the rolls that it can make, if not the drive's
        self.picks_ship = picks_ship  # is called like the function, and names the ship to use
        self.gives = gives
        self.gives_with = gives_with or {}  # the result instead, if one of these options is given

    def declaring(self, function: Callable[..., Result | Act]) -> Self:
        self.function = self._declared = function
        first, verb = self.example.split()[0], function.__name__.rstrip("_")
        self.name = first if first == verb else f"{first} {verb}"
        returned = function.__annotations__["return"]
        self.gives = self.gives or (Played if returned is Act else returned)
        return self

    @property
    def help(self) -> str:
        return cleandoc(self._declared.__doc__ or "")

    @property
    def own(self) -> Parameters:
        return parameters_of(self._declared)

    @cached_property
    def common(self) -> Parameters:
        taken = {*ALWAYS, *self.takes, *(["dry_run"] if self.kind != "asks" else [])}
        common = parameters_of(Common).items()
        return without({name: each for name, each in common if name in taken}, self.own)

    @property
    def voyage_options(self) -> Parameters:
        return {k: each for k, each in parameters_of(VoyageOptions).items() if k in self.takes}

    @property
    def route_options(self) -> Parameters:
        return parameters_of(Routing) if self.voyage else {}


def _decorator(
    make: Callable[_Declared, Command],
) -> Callable[_Declared, Callable[[Callable[..., Result | Act]], Command]]:
    return lambda *arguments, **keywords: make(*arguments, **keywords).declaring


command = _decorator(Command)  # it takes the arguments of `Command`


def without(parameters: Parameters, others: Parameters) -> Parameters:
    """Leave out each parameter that has the name or the flag of one of the `others`."""
    flags = {each.flag for each in others.values()}
    return {k: each for k, each in parameters.items() if k not in others and each.flag not in flags}


def from_subrule(rule: SubRule) -> Command:
    """Make a command of a rule that belongs to one game."""
    takes = ABOARD + (ROLLING if rule.roll_specs else ()) + (RULING if rule.acts else ())
    declare = command(
        rule.example, *takes, kind="plays" if rule.acts else "asks", roll_specs=rule.roll_specs
    )
    made = declare(rule.function)
    made.drives, made.settings = rule.drives, rule.settings
    made.function = lambda session, **own: rule.function(
        session.drive, session.ctx, session.rolls, **own
    )
    return made
