"""Finding every mistake in a campaign's files."""

from pathlib import Path

from gmtravel import results, systems
from gmtravel.api.catalog import all_commands
from gmtravel.api.command import command
from gmtravel.api.encounters import watches
from gmtravel.api.inputs import standing_options
from gmtravel.api.itinerary import uncharted
from gmtravel.api.options import VoyageOptions
from gmtravel.api.session import Session
from gmtravel.campaign.calendars import Imperial
from gmtravel.campaign.sheets import ship_file, starting_ship
from gmtravel.common.errors import Mistakes, located
from gmtravel.common.options import parameters_of
from gmtravel.rulebook.book import open_rulebook
from gmtravel.travel.routes import Routing

HELP_PANEL = "The campaign"


@command("check")
def check(session: Session) -> results.Checked:
    """List every mistake in the campaign's files."""
    campaign, mistakes = session.need_campaign(), Mistakes()
    stages = (
        lambda: campaign.sheet,
        lambda: campaign.calendar,
        lambda: standing_options(session),
        lambda: session.reminders,
        lambda: session.book,
        lambda: _mention_hidden_options(session),
        lambda: session.chart,
        campaign.ship_file,
        lambda: sum(1 for _ in session.entries(session.known_entries, with_rolls=True)),
        lambda: mistakes.reasons.extend(session.fleet.calendar_drift()),
        lambda: session.fleet.refuse_strangers(None),
    )
    for stage in stages:
        mistakes.struck(stage)
    for path in campaign.ship_paths:
        with mistakes.gathered():
            _check_ship(session, path, mistakes)
    session.warnings[:] = [each for each in session.warnings if each not in mistakes.reasons]
    mistakes.raise_any()
    return results.Checked(ships=len(session.ship_files), systems=len(session.chart))


def _mention_hidden_options(session: Session) -> None:
    """Say where an option of the referee's own drive hides a built-in option of the same name."""
    ours = {**parameters_of(VoyageOptions), **parameters_of(Routing)}
    for _, each in all_commands():
        ours |= {**each.own, **each.common} if each.voyage else {}
    flags = {each.flag: name for name, each in ours.items()}
    for drive in map(session.drive_named, session.book.names(systems.GAMES[-1].section)):
        for name, option in parameters_of(drive.settings).items():
            if hidden := ours.get(flags.get(option.flag, name)):
                session.warnings.append(
                    f"The {drive.name} drive has its own option {option.flag}, so the built-in "
                    f"{hidden.flag} cannot be used with that drive. Rename the drive's option "
                    "in house-rules.yaml if you want both."
                )


def _check_ship(session: Session, path: Path, mistakes: Mistakes) -> None:
    """Check a ship's sheet, even if the house rules, calendar or journal cannot be read."""
    file = ship_file(path)
    if file.sheet.removed or (session.players and file.sheet.key not in session.fleet.party):
        return
    unread = mistakes.struck(lambda: session.own_chart)
    with mistakes.gathered(), located(file.where("at")):
        if file.sheet.at and not unread:
            session.own_chart.find(file.sheet.at)
    if mistakes.struck(lambda: session.book):
        session.book = open_rulebook()
    calendar = Imperial() if mistakes.struck(lambda: session.calendar) else session.calendar
    starting_ship(file, session.drive_of(file), calendar)
    if not unread:
        mistakes.struck(lambda: watches(session, session.book, session.drive_of(file), True))
        mistakes.reasons += uncharted(session, session.seen(session.fleet.ship(file)))
    mistakes.reasons += session.fleet.drift(file, players=session.players)
