"""Deciding which commands and shared options are of no use to a ship, for the short help."""

from collections.abc import Iterator

from gmtravel.api.catalog import commands_under, modules
from gmtravel.api.session import Session
from gmtravel.charts.contents import FUEL_BITS, ZONE_BITS


def other_games_commands(session: Session) -> Iterator[str]:
    """List the commands and groups that are only for drives that the campaign's ship lacks."""
    for word in modules() if session.file else ():
        commands = commands_under(word).values()
        if all(each.drives and session.drive.name not in each.drives for each in commands):
            yield word


def useless_options(session: Session) -> Iterator[str]:
    """List the shared options that would do nothing here. A large chart is not read to find out."""
    campaign, other_chart = session.campaign, session.common.chart
    if not other_chart:
        yield "unit"
    if campaign:
        yield "drive"
    if len(session.ship_files) < 2:
        yield "ship"
    if not session.command.voyage or other_chart or (campaign and not campaign.has_small_chart):
        return
    chart = session.chart
    flags, details = set(chart.systems.flags), chart.contents.details
    if chart.geometry != "hex":
        yield "deep_space"
    if not any(flag & (FUEL_BITS["gas-giant"] | FUEL_BITS["water"]) for flag in flags):
        yield from ("tank", "refuel")
    if not any(flag & bit for flag in flags for bit in ZONE_BITS.values()):
        yield "avoid_zone"
    if not any((*details.tags, *details.bases, *details.allegiances)):
        yield "avoid_tag"
    if not chart.lanes or session.drive.reach(session.ctx).lanes == "only":
        yield "lanes_only"
