"""A world in its hex, laid out as Traveller's maps have it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from gmtravel.charts.codes import base_names
from gmtravel.charts.places import System
from gmtravel.render.maps import symbols
from gmtravel.render.maps.markup import GREY, INK, Point, text_width

Sample = Callable[[Point], str]

UWP_BELOW = 0.2  # hexes from the world
_BASES_AT = (-0.23 - 0.17j, -0.28 + 0.02j, -0.43 - 0.07j)
_CAPITALS = frozenset({"cp", "cs", "cx", "capital"})
_BILLIONS = frozenset("9ABCDEF")


class Sign(NamedTuple):
    meaning: str  # for the key, if it needs explaining
    draw: Sample
    offset: Point  # in hexes from the world
    width: float = 10
    sample: Sample | None = None  # for the key, if it varies from world to world


def signs(system: System, roomy: bool) -> Iterator[Sign]:
    """The starport above, bases to the left and a gas giant to the right; more if there is room."""
    if port := system.uwp[:1].strip("?"):
        letter = partial(symbols.lettering, size=12 if roomy else 10, colour=INK, bold=True)
        yield Sign("starport", partial(letter, words=port), -0.215j, 9, partial(letter, words="A"))
    if "gas-giant" in system.fuel:
        yield Sign("gas giant", symbols.gas_giant, 0.23 - 0.17j)
    for name, offset in zip(base_names(system.bases), _BASES_AT, strict=False):
        yield Sign(name if name[1:] else "other base", partial(symbols.base, kind=name), offset)
    if roomy and system.uwp:
        profile = partial(symbols.lettering, words=system.uwp[:12], size=9.5, colour=INK)
        yield Sign("", profile, UWP_BELOW * 1j, text_width(system.uwp[:12], 9.5))
    if roomy and 0 < len(system.allegiance) <= 4:
        code = partial(symbols.lettering, words=system.allegiance, size=8, colour=GREY)
        yield Sign("", code, 0.265 + 0.02j, text_width(system.allegiance, 8))


def is_capital(system: System) -> bool:
    return not _CAPITALS.isdisjoint(system.tags)


def is_populous(system: System) -> bool:
    return system.uwp[4:5] in _BILLIONS


def is_belt(system: System) -> bool:
    return system.uwp[1:4] == "000"
