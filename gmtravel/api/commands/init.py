"""Starting a campaign."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from gmtravel import results, systems
from gmtravel.api.command import command
from gmtravel.api.options import OptionValues
from gmtravel.api.session import Session
from gmtravel.campaign.calendars import CALENDARS, calendar_named
from gmtravel.campaign.folder import CAMPAIGN_FILE, HOUSE_FILE
from gmtravel.campaign.sheets import spelt_for_a_sheet
from gmtravel.common.errors import BadInput, located
from gmtravel.common.files import SHIPPED, attempt, write_whole
from gmtravel.common.names import match
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import Unit
from gmtravel.common.records import AnyCase, Name, Positive

HELP_PANEL = "The campaign"
_SAMPLES = SHIPPED / "campaigns"
DEFAULT_SHIP = "Wanderer"
TankSize = Annotated[Positive | None, Option("The size of the fuel tank, to count fuel.", "N")]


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
) -> results.Started:
    """Start a campaign, from a sample or with your own ship.

    At a terminal, `init` alone asks you for each choice.
    """
    from gmtravel.campaign import yaml_write
    from gmtravel.campaign.roster import read_roster

    if folder is None:
        raise BadInput(
            "Name a folder for the campaign, for example: `init game --from frontier`. "
            "At a terminal, init with nothing after it asks you for each choice."
        )
    refuse_used_folder(folder)
    if sample:
        if own := [name for name in session.own if name not in ("folder", "sample")]:
            raise BadInput(
                f"A sample has its own ship and crew, so --from cannot go with --{own[0]}."
            )
        source = _SAMPLES / match(
            sample, sorted(p.name for p in _SAMPLES.iterdir() if p.is_dir()), "sample"
        )
        files = {path.relative_to(source): path.read_bytes() for path in source.rglob("*.yaml")}
        return _begun(session, folder, {Path(HOUSE_FILE): yaml_write.house_rules_text(), **files})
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
    name = folder.resolve().name
    ship = ship or DEFAULT_SHIP
    built_in = [systems.STOCK_CHART] if not chart and fitted.name == systems.DEFAULT_DRIVE else []
    calendar = next(word for word, each in CALENDARS.items() if each is kind)
    texts = {
        Path(CAMPAIGN_FILE): yaml_write.campaign_text(name, calendar, start, built_in, ship, unit),
        Path(HOUSE_FILE): yaml_write.house_rules_text(),
        yaml_write.free_ship_path(folder, ship).relative_to(folder): yaml_write.ship_text(
            ship,
            fitted.name,
            fitted.settings,
            spelt_for_a_sheet(stars, place),
            people,
            party=True,
            tank=tank,
        ),
    }
    return _begun(session, folder, dict(texts), chart, own=True)


def refuse_used_folder(folder: Path) -> None:
    with attempt("read", folder):
        found = Path(os.path.realpath(folder))  # `new/..` does not exist until `new` is made
        if found.exists() and (not found.is_dir() or any(found.iterdir())):
            raise BadInput(f"{folder} is not empty, so it has been left alone. Name a new folder.")


def _begun(
    session: Session,
    folder: Path,
    files: dict[Path, str | bytes],
    charts: Sequence[Path] = (),
    *,
    own: bool = False,
) -> results.Started:
    if len({path.name.casefold() for path in charts}) < len(charts):
        raise BadInput("Two of those charts have the same file name. Rename one.")
    ship = None
    try:
        _fill(folder, files, charts)
        if own:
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


def _fill(folder: Path, files: dict[Path, str | bytes], charts: Sequence[Path]) -> None:
    """`campaign.yaml` is written last, so a folder that has one is a whole campaign."""
    with attempt("write", folder):
        for name in ("ships", "charts"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        for chart in charts:
            if chart.is_dir():
                # One folder becomes `charts/` itself. Several stay apart, each with its index.
                target = folder / "charts" / (chart.resolve().name if charts[1:] else "")
                _copy_folder(chart, target, folder.resolve())
            for path in (
                filter(Path.is_file, (chart, chart.with_name(f"{chart.stem}.xml")))
                if chart.is_file()
                else ()
            ):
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
