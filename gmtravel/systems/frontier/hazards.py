"""Hazards, typed or from the chart, as modifiers to the navigation rolls."""

import re
from collections.abc import Iterator
from typing import cast, get_args

from gmtravel.charts.places import Exposure, Leg, Peril
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import match, slug
from gmtravel.dice.checks import Modifier
from gmtravel.systems.frontier.rules import FrontierRules
from gmtravel.systems.frontier.settings import VoidSettings

_TYPED = r"([^:=]+):([^:=]+)(?:=\s*([-+]?\d{1,4}))?"


def hazard_modifiers(rules: FrontierRules, ship: VoidSettings, leg: Leg) -> Iterator[Modifier]:
    for peril in (*leg.perils, *(typed_peril(rules, text) for text in ship.hazard)):
        if points := points_for(rules, peril):
            yield Modifier(f"{peril.kind} ({peril.exposure})", points)


def points_for(rules: FrontierRules, peril: Peril) -> int | None:
    if peril.modifier is not None:
        return peril.modifier
    return rules.hazards.get(slug(peril.kind), {}).get(peril.exposure)


def typed_peril(rules: FrontierRules, text: str) -> Peril:
    with located(f"--hazard {text}"):
        if not (found := re.fullmatch(_TYPED, text.strip().replace("−", "-"))):
            raise BadInput("give its kind and where it lies, such as solar-flare:departure.")
        exposure = cast(Exposure, match(found[2], get_args(Exposure), "part of a leg called"))
        if found[3]:
            return Peril(slug(found[1]), exposure, int(found[3]))
        peril = Peril(match(found[1], rules.hazards, "hazard"), exposure)
        if points_for(rules, peril) is None:
            raise BadInput(f"the table has no figure there. Give one: {peril.kind}:{exposure}=-20.")
        return peril
