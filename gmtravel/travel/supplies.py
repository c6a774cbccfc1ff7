"""Life support, which runs down while a ship is away from port."""

from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.places import Leg
from gmtravel.dice.live import LiveRolls
from gmtravel.travel.accounts import PORTS
from gmtravel.travel.context import Context
from gmtravel.travel.events import SuppliesRanOut
from gmtravel.travel.triggers import Happened, Moment, Trigger


class Supplies(Trigger):
    """Counts supplies down by the time that passes aboard, and refills them in port."""

    def next_scene(self, ctx: Context[Settings], until: float) -> float:
        ship = ctx.ship
        share = ship.voyage.landing.aboard if ship.voyage and ship.voyage.landing else 1
        if not ship.supplies_left or not share or _can_restock(ctx, ship):
            return until
        # A little late rather than early, or rounding could leave the clock just short for ever.
        return min(until, round(ship.clock + ship.supplies_left / share + 4e-10, 9))

    def time_passed(
        self, ctx: Context[Settings], before: Ship[Settings], rolls: LiveRolls
    ) -> Happened | None:
        ship, had = ctx.ship, before.supplies_left
        if _can_restock(ctx, before):
            return Happened(ship._replace(supplies_used=0))
        lived = ship.now - before.now
        ship = ship._replace(supplies_used=round(ship.supplies_used + lived, 9))
        if not had or ship.supplies_left:
            return Happened(ship)
        when = before.clock + min(1, had / lived) * (ship.clock - before.clock)
        return Happened(ship, [SuppliesRanOut(at=round(when, 6))])

    def at(
        self, moment: Moment, ctx: Context[Settings], leg: Leg, rolls: LiveRolls
    ) -> Happened | None:
        if moment != "jump" and _can_restock(ctx, ctx.ship._replace(voyage=None)):
            return Happened(ctx.ship._replace(supplies_used=0))
        return None


def _can_restock(ctx: Context[Settings], ship: Ship[Settings]) -> bool:
    """Say whether a ship is resting in a system that has people or a starport."""
    if ship.lost or not ship.place.key or (ship.voyage and ship.voyage.under_way):
        return False
    if not (system := ctx.chart().system(ship.place)):
        return False
    has_people = system.uwp[4:5] not in ("", "0", "?", "X")
    has_people |= any(world.population and not world.secret for world in system.worlds)
    return has_people or system.uwp[:1] in PORTS
