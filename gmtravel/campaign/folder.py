"""A campaign's folder, opened. Each part is read when it is first asked for."""

import os
import re
import zlib
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from gmtravel.campaign import sheets
from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.journal import Journal, open_journal
from gmtravel.campaign.sheets import CampaignSheet, ShipFile
from gmtravel.common.errors import BadInput, Mistakes, located
from gmtravel.common.files import SHIPPED, attempt, expanded, read_bytes
from gmtravel.common.names import fold, match_any_word, slug
from gmtravel.common.yaml_files import Document, load_document

CAMPAIGN_FILE = "campaign.yaml"
HOUSE_FILE = "house-rules.yaml"
JOURNAL_FILE = "journal.jsonl"
_SMALL_CHART_BYTES = 200_000
_HOUSE_NAME = re.compile(r"houserules\.ya?ml(\.txt)?")  # Notepad adds the .txt


def find_folder(typed: Path | None) -> Path | None:
    """Find the campaign: the typed folder, the one in the environment, or the nearest above."""
    named = typed or os.environ.get("GMTRAVEL_CAMPAIGN")
    if not named:
        with attempt("read", Path()):
            here = Path.cwd()
            for folder in (here, *here.parents):
                if (folder / CAMPAIGN_FILE).exists():
                    return Path(os.path.relpath(folder))
        return None
    folder = expanded(named)
    folder = folder.parent if folder.name == CAMPAIGN_FILE else folder
    with attempt("read", folder):
        if not (folder / CAMPAIGN_FILE).is_file():
            source = "" if typed else ", which GMTRAVEL_CAMPAIGN names"
            raise BadInput(f"There is no {CAMPAIGN_FILE} in {folder}{source}. `init` starts one.")
    return folder


def is_campaign_file(path: Path, *, charts_too: bool) -> bool:
    """Whether any campaign would read a file of this name as its own, even through a link."""
    for spelling in (Path(os.path.abspath(path)), Path(os.path.realpath(path))):  # noqa: PTH100
        for folder in spelling.parents:
            name = fold(spelling.relative_to(folder).parts[0])
            own = name in (CAMPAIGN_FILE, JOURNAL_FILE, "ships") or _HOUSE_NAME.fullmatch(name)
            if (own or (charts_too and name == "charts")) and (folder / CAMPAIGN_FILE).is_file():
                return True
    return False


class Campaign:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def document(self) -> Document:
        return load_document(self.folder / CAMPAIGN_FILE)

    @property
    def sheet(self) -> CampaignSheet:
        return sheets.campaign_sheet(self.document)

    @property
    def calendar(self) -> Calendar:
        return sheets.campaign_calendar(self.document)

    @property
    def house_path(self) -> Path:
        return self._house_paths[0]

    @cached_property
    def house_rules(self) -> Document | None:
        return load_document(self.house_path) if self.house_path.exists() else None

    @property
    def house_warnings(self) -> list[str]:
        return [
            f"{path} is not read, since {self.house_path.name} is. Move its rules there."
            for path in self._house_paths[1:]
        ]

    @property
    def journal(self) -> Journal:
        return open_journal(self.folder / JOURNAL_FILE)

    @cached_property
    def ship_paths(self) -> list[Path]:
        return [path for path in self._within("ships") if path.suffix.lower() in (".yaml", ".yml")]

    @cached_property
    def ship_files(self) -> list[ShipFile]:
        """Every sheet, even those of ships that have been removed."""
        files: list[ShipFile] = []
        taken: dict[str, Path] = {}
        mistakes = Mistakes()
        for path in self.ship_paths:
            with mistakes.gathered():
                files.append(file := sheets.ship_file(path))
                for name in (file.sheet.name, file.sheet.key):
                    if (other := taken.setdefault(fold(name), path)) != path:
                        raise BadInput(
                            f"{file.where('name')}: the name {name} is taken, in {other}."
                        )
        mistakes.raise_any()
        return files

    @property
    def fleet(self) -> dict[str, ShipFile]:
        return {file.sheet.name: file for file in self.ship_files if not file.sheet.removed}

    def ship_file(self, typed: str | None = None) -> ShipFile:
        """Find the sheet of the named ship, or of the current ship."""
        fleet = self.fleet
        if not fleet:
            raise BadInput(f"There is no ship in {self.folder / 'ships'}. `ship add` makes one.")
        if typed:
            return fleet[match_any_word(typed, fleet, "ship")]
        for file in self.ship_files:  # the current ship may since have been renamed or removed
            if self.sheet.ship in (file.sheet.name, file.sheet.key):
                return next(iter(fleet.values())) if file.sheet.removed else file
        if not self.sheet.ship or len(fleet) == 1:
            return next(iter(fleet.values()))
        with located(self.document.where("ship")):
            return fleet[match_any_word(self.sheet.ship, fleet, "ship")]

    @property
    def chart_paths(self) -> list[Path]:
        """List the charts that `charts:` names, then the files in `charts/`."""
        paths = []
        for index, name in enumerate(self.sheet.charts):
            path = self.folder / expanded(name)
            if not path.exists() and not (path := shipped_chart_path(slug(name))).is_file():
                where = self.document.where("charts", index)
                raise BadInput(f"{where}: '{name}' is neither a file nor a built-in chart.")
            paths.append(path)
        folders = (path for path in self._within("") if path.name.lower() == "charts")
        return paths + [folder for folder in folders if any(self._within(folder.name))]

    @property
    def has_small_chart(self) -> bool:
        """Say whether the chart is small enough to read without slowing a command."""
        paths = self.chart_paths
        files = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
        sizes = accumulate(file.stat().st_size for file in files if file.is_file())
        return all(size < _SMALL_CHART_BYTES for size in sizes)

    @property
    def digest(self) -> str:
        """Give a fingerprint that changes whenever a sheet or a house rule changes."""
        checksum = 0
        for path in (self.folder / CAMPAIGN_FILE, self.house_path, *self.ship_paths):
            checksum = zlib.crc32(read_bytes(path) if path.exists() else b"", checksum)
        return f"{checksum:08x}"

    @cached_property
    def _house_paths(self) -> list[Path]:
        """List the possible names of the house rules file, the usual one first."""
        found = [path for path in self._within("") if _HOUSE_NAME.fullmatch(fold(path.name))]
        return sorted(found, key=lambda path: path.name != HOUSE_FILE) or [self.folder / HOUSE_FILE]

    def _within(self, name: str) -> Iterator[Path]:
        folder = self.folder / name
        with attempt("read", folder):
            paths = sorted(folder.iterdir()) if folder.is_dir() else []
        return (path for path in paths if not path.name.startswith((".", "~", "#")))


def shipped_chart_path(game: str) -> Path:
    return SHIPPED / "rules" / game / "chart.yaml"


def shipped_game(chart: Path) -> str | None:
    """The game whose built-in chart this is, if it is one."""
    return chart.parent.name if chart == shipped_chart_path(chart.parent.name) else None
