"""Starting a campaign."""

import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from gmtravel import results, systems
from gmtravel.api.command import command
from gmtravel.api.commands.ship import TankSize
from gmtravel.api.options import OptionValues
from gmtravel.api.session import Session
from gmtravel.campaign import yaml_write
from gmtravel.campaign.calendars import CALENDARS, calendar_named
from gmtravel.campaign.folder import CAMPAIGN_FILE, HOUSE_FILE
from gmtravel.campaign.roster import read_roster
from gmtravel.campaign.sheets import spelt_for_a_sheet
from gmtravel.common.errors import BadInput, located
from gmtravel.common.files import SHIPPED, attempt, write_whole
from gmtravel.common.names import match
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import Unit
from gmtravel.common.records import AnyCase, Name, Positive, read_as
from gmtravel.common.wording import typed
from gmtravel.common.yaml_files import Document

HELP_PANEL = "The campaign"
_SAMPLES = SHIPPED / "campaigns"
_DEFAULT_SHIP = "Wanderer"
# Takes a question, its default and a check that refuses a bad answer. "none" comes back as "".
Ask = Callable[[str, str, Callable[[str], object]], str]


@command('init game --drive void --ship "Long Odds" --crew pcs.csv')
def init(
    session: Session,
    folder: Annotated[Path | None, Argument("A new or empty folder.", "DIR")] = None,
    sample: Annotated[
        str, Option("Copy a sample campaign, such as frontier.", "SAMPLE", flag="--from")
    ] = "",
    drive: Annotated[
        str, Option(f"The ship's drive. Default: {systems.DEFAULT_DRIVE}.", "DRIVE")
    ] = "",
    ship: Annotated[Name, Option("The ship's name.", "NAME")] = "",
    crew: Annotated[
        Path | None, Option("A spreadsheet, a character file, or a folder.", "FILE")
    ] = None,
    at: Annotated[str, Option("Where the ship starts.", "PLACE")] = "",
    chart: Annotated[
        tuple[Path, ...], Option("A star chart to copy into the campaign.", "PATH", repeat=True)
    ] = (),
    unit: Annotated[
        Annotated[Unit, AnyCase] | None,
        Option("pc or ly, if the chart does not give its unit.", "UNIT"),
    ] = None,
    calendar: Annotated[str, Option("galactic-standard, imperial or gregorian.", "NAME")] = "",
    date: Annotated[str, Option("The date on which the campaign starts.", "DATE")] = "",
    tank: TankSize = None,
    title: Annotated[Name, Option("The title on handouts. Default: the folder's.", "TEXT")] = "",
) -> results.Started:
    """Start a campaign, from a sample or with your own ship.

    At a terminal, `init` alone asks you for each choice.
    """
    if folder is None:
        raise BadInput(
            "Name a folder for the campaign, for example: `init game --from frontier`. "
            "At a terminal, init with nothing after it asks you for each choice."
        )
    _refuse_used_folder(folder)
    if sample:
        if own := [name for name in session.own if name not in ("folder", "sample")]:
            raise BadInput(
                f"A sample has its own ship and crew, so --from cannot go with --{own[0]}."
            )
        samples = sorted(path.name for path in _SAMPLES.iterdir() if path.is_dir())
        source = _SAMPLES / match(sample, samples, "sample")
        files = {path.relative_to(source): path.read_bytes() for path in source.rglob("*.yaml")}
        return _begun(session, folder, files)
    fitted = session.drive_named(drive or systems.DEFAULT_DRIVE)
    people = read_roster(crew, fitted.crew_spec, session.warnings.append) if crew else ()
    stars = session.read_chart(chart, unit)
    if not len(stars):
        raise BadInput("The chart has no systems, so the ship has nowhere to start.")
    with located("--at"):
        place = stars.find(at) if at else stars.place(0)
    with located("--date" if date else "--calendar"):
        kind = calendar_named(calendar or fitted.calendar)
        start = kind(date).date(0).removesuffix(" 00:00")
    name = title or folder.resolve().name
    ship = ship or _DEFAULT_SHIP
    built_in = [systems.STOCK_CHART] if not chart and fitted.name == systems.DEFAULT_DRIVE else []
    calendar = next(word for word, each in CALENDARS.items() if each is kind)
    where = spelt_for_a_sheet(stars, place)
    texts = {
        Path(CAMPAIGN_FILE): yaml_write.campaign_text(name, calendar, start, built_in, ship, unit),
        yaml_write.free_ship_path(folder, ship).relative_to(folder): yaml_write.ship_text(
            ship, fitted.name, fitted.settings, where, people, party=True, tank=tank
        ),
    }
    return _begun(session, folder, texts, chart)


def _refuse_used_folder(folder: Path) -> None:
    with attempt("read", folder):
        found = Path(os.path.realpath(folder))  # `new/..` does not exist until `new` is made
        if found.exists() and (not found.is_dir() or any(found.iterdir())):
            raise BadInput(f"{folder} is not empty, so it has been left alone. Name a new folder.")


def _begun(
    session: Session, folder: Path, files: Mapping[Path, str | bytes], charts: Sequence[Path] = ()
) -> results.Started:
    files = {Path(HOUSE_FILE): yaml_write.house_rules_text(), **files}
    if len({path.name.casefold() for path in charts}) < len(charts):
        raise BadInput("Two of those charts have the same file name. Rename one.")
    ship = None
    try:
        _fill(folder, files, charts)
        if not session.own.get("sample"):
            with located("The campaign could not be read back, so it was not made"):
                ship = Session(init, OptionValues({"campaign": folder}), session.host).ship
    except BaseException:
        # The folder held nothing before, and a second try has to find it empty again.
        for name in ("ships", "charts"):
            shutil.rmtree(folder / name, ignore_errors=True)
        for path in files:
            with suppress(OSError):
                (folder / path).unlink()
        raise
    return results.Started(campaign=str(folder), _ship=ship)


def _fill(folder: Path, files: Mapping[Path, str | bytes], charts: Sequence[Path]) -> None:
    """`campaign.yaml` is written last, so a folder that has one is a whole campaign."""
    with attempt("write", folder):
        for name in ("ships", "charts"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        for chart in charts:
            if chart.is_dir():
                # One folder becomes `charts/` itself. Several stay apart, each with its index.
                target = folder / "charts" / (chart.resolve().name if charts[1:] else "")
                _copy_folder(chart, target, folder.resolve())
            elif chart.is_file():
                for path in filter(Path.is_file, (chart, chart.with_name(f"{chart.stem}.xml"))):
                    shutil.copyfile(path, folder / "charts" / path.name)
    for path in sorted(files, key=lambda path: path.name == CAMPAIGN_FILE):
        write_whole(folder / path, files[path])


def _copy_folder(source: Path, target: Path, campaign: Path, depth: int = 3) -> None:
    """Copy files without their permissions, skipping the new campaign if it is in `source`."""
    target.mkdir(exist_ok=True)
    for path in source.iterdir():
        if path.is_file():
            shutil.copyfile(path, target / path.name)
        elif depth > 1 and path.is_dir() and path.name[0] != "." and path.resolve() != campaign:
            _copy_folder(path, target / path.name, campaign, depth - 1)


def ask_for_campaign(session: Session, ask: Ask, say: Callable[[str], None]) -> dict[str, object]:
    """Ask for the options of `init`, and print the command that gives the same campaign."""
    say("Start a campaign. Press Enter to accept the answer in [brackets].")
    folder = ask("Folder for the campaign", "game", lambda text: _refuse_used_folder(Path(text)))
    drives = ", ".join(systems.drive_names(session.book))
    say(f"The ship's drive chooses the game (void is Star Frontiers): {drives}.")
    drive = session.drive_named(ask("Drive", systems.DEFAULT_DRIVE, session.drive_named))
    answers = {"drive": drive.name}
    answers["ship"] = ask("Ship's name", _DEFAULT_SHIP, lambda text: _check(Name, "name", text))
    question = "Size of the fuel tank, if you want to count fuel"
    answers["tank"] = ask(question, "none", lambda text: _check(Positive, "tank", text))
    question = "Star chart file, or none for the Frontier"
    answers["chart"] = ask(question, "none", lambda text: session.read_chart([Path(text)]))
    stars = session.read_chart([Path(answers["chart"])] if answers["chart"] else [])
    answers["at"] = ask("Starting place", stars.place(0).name if len(stars) else "none", stars.find)
    question = "Spreadsheet or file of characters, or none to add them later"
    answers["crew"] = ask(
        question, "none", lambda text: read_roster(Path(text), drive.crew_spec, lambda _: None)
    )
    options = {name: answer for name, answer in answers.items() if answer}
    words = [word for name, answer in options.items() for word in (f"--{name}", answer)]
    say(f"The same as one command: gmtravel {typed('init', folder, *words)}")
    return {"folder": folder, **options}


def _check(kind: object, name: str, text: str) -> None:
    read_as(kind, Document("", text), name)
