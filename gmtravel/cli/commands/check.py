"""Finding every mistake in a campaign's files."""

from pathlib import Path

from gmtravel.campaign.calendars import Imperial
from gmtravel.campaign.sheets import ship_file, starting_ship
from gmtravel.cli.command import command
from gmtravel.cli.desk import Desk
from gmtravel.cli.request import standing_options
from gmtravel.common.errors import Mistakes, located
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import counted
from gmtravel.rulebook.book import open_rulebook


@command("check")
def check(desk: Desk) -> Report:
    """Report every mistake in the campaign's files at once."""
    campaign, mistakes = desk.need_campaign(), Mistakes()
    stages = (
        lambda: campaign.sheet,
        lambda: campaign.calendar,
        lambda: standing_options(desk),
        lambda: desk.book,
        lambda: desk.chart,
        campaign.ship_file,
        lambda: desk.journal and sum(1 for _ in desk.journal.entries(desk.journal.ledger.in_force)),
        lambda: desk.fleet.refuse_strangers(None),
    )
    for stage in stages:
        mistakes.struck(stage)
    for path in campaign.ship_paths:
        with mistakes.gathered():
            _check_ship(desk, path, mistakes)
    mistakes.raise_any()
    ships = counted(len(desk.ship_files), "ship")
    systems = counted(len(desk.chart), "system")
    return Report([Line(f"No mistakes: {ships}, and a chart of {systems}.", "good")], {"ok": True})


def _check_ship(desk: Desk, path: Path, mistakes: Mistakes) -> None:
    """A sheet is checked even if the house rules, the calendar or the journal cannot be read."""
    file = ship_file(path)
    if file.sheet.removed or (desk.players and file.sheet.key not in desk.fleet.party):
        return
    uncharted = mistakes.struck(lambda: desk.own_chart)
    with mistakes.gathered(), located(file.where("at")):
        if file.sheet.at and not uncharted:
            desk.own_chart.find(file.sheet.at)
    if mistakes.struck(lambda: desk.book):
        desk.book = open_rulebook()
    calendar = Imperial() if mistakes.struck(lambda: desk.calendar) else desk.calendar
    starting_ship(file, desk.drive_of(file), calendar)
    if not uncharted:
        desk.fleet.ship(file)
    mistakes.reasons += desk.fleet.drift(file, players=desk.players)
