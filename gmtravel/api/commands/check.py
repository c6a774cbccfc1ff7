"""Finding every mistake in a campaign's files."""

from pathlib import Path

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.inputs import standing_options
from gmtravel.api.itinerary import uncharted
from gmtravel.api.request import Request
from gmtravel.campaign.calendars import Imperial
from gmtravel.campaign.sheets import ship_file, starting_ship
from gmtravel.common.errors import Mistakes, located
from gmtravel.rulebook.book import open_rulebook


@command("check")
def check(request: Request) -> results.Checked:
    """Report every mistake in the campaign's files at once."""
    campaign, mistakes = request.need_campaign(), Mistakes()
    stages = (
        lambda: campaign.sheet,
        lambda: campaign.calendar,
        lambda: standing_options(request),
        lambda: request.reminders,
        lambda: request.book,
        lambda: request.chart,
        campaign.ship_file,
        lambda: sum(1 for _ in request.entries(request.known_entries, with_rolls=True)),
        lambda: mistakes.reasons.extend(request.fleet.calendar_drift()),
        lambda: request.fleet.refuse_strangers(None),
    )
    for stage in stages:
        mistakes.struck(stage)
    for path in campaign.ship_paths:
        with mistakes.gathered():
            _check_ship(request, path, mistakes)
    request.warnings[:] = [each for each in request.warnings if each not in mistakes.reasons]
    mistakes.raise_any()
    return results.Checked(ships=len(request.ship_files), systems=len(request.chart))


def _check_ship(request: Request, path: Path, mistakes: Mistakes) -> None:
    """A sheet is checked even if the house rules, the calendar or the journal cannot be read."""
    file = ship_file(path)
    if file.sheet.removed or (request.players and file.sheet.key not in request.fleet.party):
        return
    unread = mistakes.struck(lambda: request.own_chart)
    with mistakes.gathered(), located(file.where("at")):
        if file.sheet.at and not unread:
            request.own_chart.find(file.sheet.at)
    if mistakes.struck(lambda: request.book):
        request.book = open_rulebook()
    calendar = Imperial() if mistakes.struck(lambda: request.calendar) else request.calendar
    starting_ship(file, request.drive_of(file), calendar)
    if not unread:
        mistakes.reasons += uncharted(request, request.seen(request.fleet.ship(file)))
    mistakes.reasons += request.fleet.drift(file, players=request.players)
