"""List, show, add, rename, remove or pick a ship."""

from pathlib import Path
from typing import Annotated

from gmtravel import results
from gmtravel.api.clock import all_calls
from gmtravel.api.command import command
from gmtravel.api.commands.status import status_of
from gmtravel.api.session import Session
from gmtravel.campaign import yaml_write
from gmtravel.campaign.folder import CAMPAIGN_FILE
from gmtravel.campaign.sheets import ShipFile, ShipSheet, spelt_for_a_sheet, starting_ship
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.campaign.yaml_edit import edited, give_name, put, spelt
from gmtravel.common.data import plain
from gmtravel.common.errors import BadInput, Barred, located
from gmtravel.common.files import attempt, write_whole
from gmtravel.common.names import fold
from gmtravel.common.options import Argument, Option, When
from gmtravel.common.records import Name, Positive, read
from gmtravel.common.yaml_files import parse_document
from gmtravel.systems import DEFAULT_DRIVE
from gmtravel.travel.tracks import position

HELP_PANEL = "The campaign"
Which = Annotated[str, Argument("The ship's name.", "SHIP")]
TankSize = Annotated[Positive | None, Option("The size of the fuel tank, to count fuel.", "N")]


@command("ship list")
def list_(
    session: Session,
    on: Annotated[When, Option("Show where each ship is on this date.", "DATE")] = "",
) -> results.ShipList:
    """List every ship, with its drive, place and date."""
    calendar, ships = session.calendar, session.all_ships() or [session.ship]
    with located("--on"):
        clock = calendar.moment(on, session.ship.clock, day_end=False) if on else None
    files = {file.sheet.key: file for file in session.ship_files}

    def summary(ship: Ship[Settings]) -> results.ShipSummary:
        now = results.ShipSummary.of(ship, calendar, current=ship.key == session.ship.key)
        if clock is None:
            return now
        where = ship.whereabouts
        if ship.key in files:
            where = position(all_calls(session, files[ship.key], clock), clock).whereabouts
        return now.with_fields({"location": where, "date": calendar.date(clock), "bound_for": None})

    seen = [results.LastSeen.of(each, calendar) for each in session.sightings]
    return results.ShipList(ships=list(map(summary, ships)), sightings=seen)


def _named(session: Session, name: str = "") -> str:
    return name or session.common.ship


@command("ship show", "ship", "drive", picks_ship=_named)
def show(
    session: Session,
    name: Annotated[str, Argument("The ship. Default: the current ship.", "SHIP")] = "",
) -> results.ShipDetails:
    """Show a ship's state and all its settings."""
    settings = session.ship.settings
    hidden = settings.secret_fields() if session.players else ()
    shown = {name: plain(value) for name, value in settings if name not in hidden}
    return results.ShipDetails(**vars(status_of(session)), name=session.ship.name, settings=shown)


@command('ship add "Night Heron" --drive void --at Dramune', kind="writes")
def add(
    session: Session,
    name: Annotated[Name, Argument("The new ship's name.", "NAME")],
    drive: Annotated[str, Option("Its drive. Default: the current ship's drive.", "DRIVE")] = "",
    at: Annotated[str, Option("Its place. Default: the current ship's place.", "PLACE")] = "",
    crew: Annotated[
        Path | None, Option("Its crew: a spreadsheet, character file or folder.", "FILE")
    ] = None,
    party: Annotated[bool, Option("Give it to the players. Other ships are secret.")] = False,
    tank: TankSize = None,
) -> results.Edited:
    """Add another ship, starting on the current ship's date."""
    from gmtravel.campaign.roster import read_roster

    campaign = session.need_campaign()
    _refuse_taken(session, name)
    beside = session.ship.known() if campaign.fleet else None
    fitted = session.drive_named(drive or (beside.drive if beside else DEFAULT_DRIVE))
    with located("--at"):
        place = session.find(at) if at else beside.place if beside else session.chart.place(0)
    if not place.key and not at:
        raise BadInput("The current ship is in no system, so say where this one is, with --at.")
    people = read_roster(crew, fitted.crew_spec, session.warnings.append) if crew else ()
    date = session.calendar.date(beside.clock) if beside and beside.clock else ""
    path = yaml_write.free_ship_path(campaign.folder, name)
    party = party or not campaign.ship_files
    where = spelt_for_a_sheet(session.own_chart, place)
    text = yaml_write.ship_text(
        name, fitted.name, fitted.settings, where, people, date, party=party, tank=tank
    )
    with located("The sheet could not be read back, so it was not saved"):
        document = parse_document(text, str(path))
        starting_ship(ShipFile(path, document, read(ShipSheet, document)), fitted, session.calendar)
    _write_party_down(session)
    if not session.common.dry_run:
        with attempt("write", path):
            path.parent.mkdir(exist_ok=True)
        write_whole(path, text)
    return results.Edited(
        name=name, _change="ship added", _place=place.name, _sheet=str(path), _secret=not party
    )


@command('ship rename "Night Heron" "Day Heron"', kind="writes")
def rename(
    session: Session, old: Which, new: Annotated[Name, Argument("Its new name.", "NAME")]
) -> results.Edited:
    """Rename a ship and keep its history.

    This also works after you change the name on its sheet by hand.
    """
    campaign = session.need_campaign()
    if stranger := _stranger(session, old):
        file = campaign.ship_file(new)
        key = stranger
        if any(ship == file.sheet.key for ship, _, _ in session.values):
            raise Barred(
                f"{file.sheet.name} has a history of its own, so it cannot have been {key}."
            )
        new = file.sheet.name
    else:
        file = session.ship_file(old)
        key = file.sheet.key
        if fold(new) not in (fold(key), fold(file.sheet.name)):
            _refuse_taken(session, new)
    named = fold(campaign.sheet.ship)
    was_current = named in (fold(file.sheet.name), fold(key)) or (
        bool(named) and fold(file.sheet.name).startswith(named) and campaign.ship_file() is file
    )
    with edited(file.path, session.common.dry_run) as draft:
        give_name(draft.data, new, key)
        if was_current and campaign.sheet.ship != key and not stranger:
            _make_current(session, key)  # which holds under either name, if we get no further
    if was_current:
        _make_current(session, new)
    return results.Edited(name=new, _change="renamed", _was=stranger or file.sheet.name)


@command('ship remove "Night Heron"', kind="writes")
def remove(session: Session, name: Which) -> results.Edited:
    """Take a ship out of play.

    Its sheet is not deleted, and its voyages stay in the log.
    """
    campaign = session.need_campaign()
    if stranger := _stranger(session, name):
        path = yaml_write.free_ship_path(campaign.folder, stranger)
        name = stranger
    else:
        file = session.ship_file(name)
        path, name = file.path, file.sheet.name
        if len(campaign.fleet) == 1:
            raise Barred(f"{name} is the campaign's only ship. Add another first.")
    _write_party_down(session)
    with edited(path, session.common.dry_run) as draft:
        put(draft.data, "name", name)
        put(draft.data, "removed", "yes", after="name")
    return results.Edited(name=name, _change="ship removed", _sheet=str(path))


@command('ship use "Night Heron"', kind="writes")
def use(session: Session, name: Which) -> results.Edited:
    """Choose the ship that commands use by default."""
    name = session.ship_file(name).sheet.name
    _write_party_down(session)
    _make_current(session, name)
    return results.Edited(name=name, _change="ship used")


def _write_party_down(session: Session) -> None:
    """Write `party: yes` on the current ship's sheet, if no sheet says who the party is."""
    campaign = session.need_campaign()
    items = enumerate(campaign.sheet.reminders)
    unowned = [n for n, each in items if not each.ship and (each.pay or each.earn or each.at)]
    if unowned and session.fleet.party:  # they are the current ship's too, and must stay its own
        with edited(campaign.folder / CAMPAIGN_FILE, session.common.dry_run) as draft:
            for index in unowned:
                item = draft.data[spelt(draft.data, "reminders")][index]
                put(item, "ship", session.fleet.file_for_players("").sheet.key)
    if campaign.fleet and not any(file.sheet.party for file in campaign.ship_files):
        file = campaign.ship_file()
        if file.sheet.party is None and (file.sheet.key, "", "party") not in session.values:
            with edited(file.path, session.common.dry_run) as draft:
                put(draft.data, "party", "yes", after="name")


def _make_current(session: Session, name: str) -> None:
    with edited(session.need_campaign().folder / CAMPAIGN_FILE, session.common.dry_run) as draft:
        put(draft.data, "ship", name)


def _stranger(session: Session, name: str) -> str | None:
    """Find a ship that the journal knows, and that no sheet is for."""
    return next((each for each in session.fleet.strange_ships() if fold(each) == fold(name)), None)


def _refuse_taken(session: Session, name: str) -> None:
    for file in session.need_campaign().ship_files:
        if fold(name) in (fold(file.sheet.name), fold(file.sheet.key)):
            raise BadInput(f"The name {name} is taken: it is or was used in {file.path}.")
