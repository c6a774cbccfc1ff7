"""A game's own commands. Each is a plain function, whose signature gives its options.

@subrule("drive", "game mend --level 5", roll_specs=[MEND], acts=True)
def mend(drive, ctx, rolls, level: Annotated[int, Option("...")]) -> Act: ...
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gmtravel.dice.rolls import RollSpec
from gmtravel.travel.context import Act


class SubRule(NamedTuple):
    function: Callable[..., Act]
    drives: tuple[str, ...]  # it uses the current ship if that has one of these; else the first's
    example: str
    settings: tuple[str, ...]  # the drive's options that it takes too
    roll_specs: Sequence[RollSpec]
    acts: bool  # it can change the campaign


def subrule(
    drives: str | tuple[str, ...],
    example: str,
    *,
    settings: tuple[str, ...] = (),
    roll_specs: Sequence[RollSpec] = (),
    acts: bool = False,
) -> Callable[[Callable[..., Act]], SubRule]:
    named = (drives,) if isinstance(drives, str) else drives
    return lambda function: SubRule(function, named, example, settings, roll_specs, acts)
