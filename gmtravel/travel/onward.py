"""What waits, and the command that goes on from here."""

from collections.abc import Iterator, Mapping
from typing import Any

from gmtravel.campaign.ship import Ship
from gmtravel.campaign.voyage import Voyage
from gmtravel.common.options import Raw, parameters_of
from gmtravel.common.report import Block, Grid, Line, Row
from gmtravel.common.wording import typed
from gmtravel.travel.drive import Drive


def way_on(drive: Drive[Any], ship: Ship[Any]) -> Iterator[Block]:
    voyage = ship.voyage
    for person, condition in ship.ailments():
        if person and condition.peril and condition.biting(ship.now):
            yield Line(
                f"{person.name} faces {condition.peril}. The medic may `treat` first.", "bad"
            )
    if voyage and voyage.choices:
        yield Grid(("Choice", "What it costs"), [Row(each) for each in voyage.choices])
        yield Line()
        yield from (Line(f"continue --choose {word}", "command") for word, _ in voyage.choices)
    elif not (voyage and voyage.under_way) and (needs := list(drive.first_needs(ship))):
        yield from (Line(command, "command") for command in needs)
    elif voyage:
        options = parameters_of(drive.settings)
        orders = standing_orders(drive, voyage)
        kept = [
            word for name in orders if name in options for word in options[name].words(orders[name])
        ]
        if kept and voyage.astray:
            yield Line(f"Going on keeps {typed(*kept)}, unless you type otherwise.", "quiet")
        for each in ship.known().conditions if not voyage.under_way else ():
            if each.bars and each.end is None:
                yield Line(f"Before it can go on: {each.name}. {each.note}".strip(), "warn")
        yield Line("continue", "command")


def standing_orders(drive: Drive[Any], voyage: Voyage) -> Mapping[str, Raw]:
    """The options that still hold. After going astray, those meant for that one try do not."""
    if not voyage.astray:
        return voyage.orders
    spent = {name for name, each in parameters_of(drive.settings).items() if each.option.once}
    return {name: raw for name, raw in voyage.orders.items() if name not in {*spent, "mod", "via"}}
