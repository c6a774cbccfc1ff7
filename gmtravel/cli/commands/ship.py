"""The campaign's ships."""

from pathlib import Path
from typing import Annotated

from gmtravel.campaign.entries import plain
from gmtravel.campaign.folder import CAMPAIGN_FILE
from gmtravel.campaign.sheets import ShipFile, ShipSheet, spelt_for_a_sheet, starting_ship
from gmtravel.cli.command import command
from gmtravel.cli.desk import Desk
from gmtravel.common.errors import BadInput, Barred, located
from gmtravel.common.files import attempt, write_whole
from gmtravel.common.names import fold, slug
from gmtravel.common.options import Argument, Option, spoken
from gmtravel.common.records import Name, read
from gmtravel.common.report import Grid, Line, Report, Row
from gmtravel.common.yaml_files import parse_document
from gmtravel.systems import DEFAULT_DRIVE
from gmtravel.travel import standing

Which = Annotated[str, Argument("Which ship.", "SHIP")]


@command("ship list")
def list_(desk: Desk) -> Report:
    """Every ship, with its drive, its place and its own date."""
    ships = desk.all_ships() or [desk.ship]
    facts = [
        {
            "name": ship.name,
            "drive": ship.drive,
            "location": ship.whereabouts,
            "date": desk.calendar.date(ship.clock),
            "current": ship.key == desk.ship.key,
            "party": ship.party,
        }
        for ship in ships
    ]
    rows = []
    for each in facts:
        name = f"{'>' if each['current'] else ' '} {each['name']}"
        name += " (secret)" * bool(desk.campaign and not each["party"])
        rows.append(Row((name, *(str(each[key]) for key in ("drive", "location", "date")))))
    return Report([Grid(("  Ship", "Drive", "Place", "Date"), rows)], {"ships": facts})


@command("ship show", "ship", "drive")
def show(
    desk: Desk, name: Annotated[str, Argument("Else the current one.", "SHIP")] = ""
) -> Report:
    """A ship's state, and every setting that its sheet or `set` can give."""
    desk.options = desk.options._replace(ship=name or desk.options.ship)
    settings = desk.ship.settings
    hidden = settings.secret_fields() if desk.players else ()
    shown = {name: plain(value) for name, value in settings if name not in hidden}
    rows = [Row((slug(name), spoken(value), settings.about(name))) for name, value in shown.items()]
    table = Report(
        [Line(), Grid(("Setting", "Value", ""), rows)], {"name": desk.ship.name, "settings": shown}
    )
    return standing.status(desk.drive, desk.ctx).then(table)


@command('ship add "Night Heron" --drive void --at Dramune', kind="writes")
def add(
    desk: Desk,
    name: Annotated[Name, Argument("Its name.", "NAME")],
    drive: Annotated[str, Option("Its drive; else as the current ship.", "DRIVE")] = "",
    at: Annotated[str, Option("Where it is; else with the current ship.", "PLACE")] = "",
    crew: Annotated[Path | None, Option("A spreadsheet of its crew, as CSV.", "FILE")] = None,
    party: Annotated[bool, Option("It is the players'. Any other ship is secret.")] = False,
) -> Report:
    """Write a sheet for another ship. It starts on the current ship's date."""
    from gmtravel.campaign import yaml_write
    from gmtravel.campaign.roster import read_roster

    campaign = desk.need_campaign()
    _refuse_taken(desk, name)
    beside = desk.ship.known() if campaign.fleet else None
    fitted = desk.drive_named(drive or (beside.drive if beside else DEFAULT_DRIVE))
    with located("--at"):
        place = desk.chart.find(at) if at else beside.place if beside else desk.chart.place(0)
    if not place.key and not at:
        raise BadInput("The current ship is in no system, so say where this one is, with --at.")
    people = read_roster(crew, fitted.crew_spec) if crew else fitted.stock_crew
    date = desk.calendar.date(beside.clock) if beside and beside.clock else ""
    path = yaml_write.free_ship_path(campaign.folder, name)
    party = party or not campaign.ship_files
    where = spelt_for_a_sheet(desk.own_chart, place)
    text = yaml_write.ship_text(
        name, fitted.name, fitted.settings, where, people, date, party=party
    )
    with located("The sheet could not be read back, so it was not saved"):
        document = parse_document(text, str(path))
        starting_ship(ShipFile(path, document, read(ShipSheet, document)), fitted, desk.calendar)
    _write_party_down(desk)
    if not desk.options.dry_run:
        with attempt("write", path):
            path.parent.mkdir(exist_ok=True)
        write_whole(path, text)
    secret = "" if party else " It is secret from the players, until `set party yes`."
    return _done(f"{name} is at {place.name}. Its sheet is {path}.{secret}", name)


@command('ship rename "Night Heron" "Day Heron"', kind="writes")
def rename(
    desk: Desk, old: Which, new: Annotated[Name, Argument("Its new name.", "NAME")]
) -> Report:
    """Give a ship a new name. It keeps its history, even if its sheet was renamed by hand."""
    from gmtravel.campaign.yaml_edit import edited, give_name

    campaign = desk.need_campaign()
    if stranger := _stranger(desk, old):
        file = campaign.ship_file(new)
        key = stranger
        if any(ship == file.sheet.key for ship, _, _ in desk.values):
            raise Barred(
                f"{file.sheet.name} has a history of its own, so it cannot have been {key}."
            )
        new = file.sheet.name
    else:
        file = desk.ship_file(old)
        key = file.sheet.key
        if fold(new) not in (fold(key), fold(file.sheet.name)):
            _refuse_taken(desk, new)
    named = fold(campaign.sheet.ship)
    was_current = named in (fold(file.sheet.name), fold(key)) or (
        bool(named) and fold(file.sheet.name).startswith(named) and campaign.ship_file() is file
    )
    with edited(file.path, desk.options.dry_run) as draft:
        give_name(draft.data, new, key)
        if was_current and campaign.sheet.ship != key and not stranger:
            _make_current(desk, key)  # which holds under either name, if we get no further
    if was_current:
        _make_current(desk, new)
    return _done(f"{stranger or file.sheet.name} is now {new}.", new)


@command('ship remove "Night Heron"', kind="writes")
def remove(desk: Desk, name: Which) -> Report:
    """Take a ship out of play. Its sheet is marked, not deleted, and the log keeps its voyages."""
    from gmtravel.campaign.yaml_edit import edited, put
    from gmtravel.campaign.yaml_write import free_ship_path

    campaign = desk.need_campaign()
    if stranger := _stranger(desk, name):
        path = free_ship_path(campaign.folder, stranger)
        name = stranger
    else:
        file = desk.ship_file(name)
        path, name = file.path, file.sheet.name
        if len(campaign.fleet) == 1:
            raise Barred(f"{name} is the campaign's only ship. Add another first.")
    _write_party_down(desk)
    with edited(path, desk.options.dry_run) as draft:
        put(draft.data, "name", name)
        put(draft.data, "removed", "yes", after="name")
    return _done(f"{name} is out of play. To undo that, delete the line `removed` in {path}.", name)


@command('ship use "Night Heron"', kind="writes")
def use(desk: Desk, name: Which) -> Report:
    """Pick the ship that commands mean when none is named."""
    name = desk.ship_file(name).sheet.name
    _write_party_down(desk)
    _make_current(desk, name)
    return _done(f"The current ship is {name}.", name)


def _write_party_down(desk: Desk) -> None:
    """Where no sheet says, the players' ship is the current one. That must not shift with it."""
    from gmtravel.campaign.yaml_edit import edited, put

    campaign = desk.need_campaign()
    if campaign.fleet and not any(file.sheet.party for file in campaign.ship_files):
        file = campaign.ship_file()
        if file.sheet.party is None and (file.sheet.key, "", "party") not in desk.values:
            with edited(file.path, desk.options.dry_run) as draft:
                put(draft.data, "party", "yes", after="name")


def _make_current(desk: Desk, name: str) -> None:
    from gmtravel.campaign.yaml_edit import edited, put

    with edited(desk.need_campaign().folder / CAMPAIGN_FILE, desk.options.dry_run) as draft:
        put(draft.data, "ship", name)


def _stranger(desk: Desk, typed: str) -> str | None:
    return next((name for name in desk.fleet.strange_ships() if fold(name) == fold(typed)), None)


def _refuse_taken(desk: Desk, name: str) -> None:
    for file in desk.need_campaign().ship_files:
        if fold(name) in (fold(file.sheet.name), fold(file.sheet.key)):
            raise BadInput(f"The name {name} is taken, now or formerly, in {file.path}.")


def _done(text: str, name: str) -> Report:
    return Report([Line(text, "good")], {"name": name})
