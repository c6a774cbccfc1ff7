"""Finding the charts among files and folders, and telling them apart by what is in them."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gmtravel.charts.chart_files import ChartFiles
from gmtravel.charts.columns import Draft, StarList
from gmtravel.charts.contents import Contents
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.files import is_stray_copy
from gmtravel.common.quantities import Unit
from gmtravel.common.wording import listed

if TYPE_CHECKING:
    from gmtravel.charts.formats.sector_folder import SectorFolder
    from gmtravel.charts.formats.yaml_chart import YamlChart

# One of our keys, with no words after it as there are in the title `Systems: near Sol`.
_OUR_KEYS = re.compile(
    r"""(?im)(?:(?:^|\r) ?|\A\s*\{[\s\S]*?)["']?(?:systems|lanes|hazards)["']? *:(?! *[\w,;])"""
)
_YAML = (".yaml", ".yml")
# Other files that a referee may keep beside the charts.
_OTHER_FILES = re.compile(
    r"(?i)(readme|licen[cs]e).*|.*(~|\.(md|pdf|png|jpe?g|gif|svg|html?|zip|bak|tmp|ini|db|xsd))"
)
_DEEPEST_FOLDER = 3


class ChartReader:
    """Reads chart files. A bad file is an error if named, but may be a warning in a folder."""

    def __init__(self, files: ChartFiles, unit: Unit | None) -> None:
        self.files, self.unit = files, unit
        self.star_lists: list[StarList] = []
        self.written: list[YamlChart] = []
        self._sector_folder: SectorFolder | None = None

    def contents(self, paths: Sequence[Path]) -> Contents:
        for path in paths:
            if path.is_dir():
                self._folder(path, 1)
            else:
                self._file(path, named=True)
        if self._sector_folder:
            self.star_lists += self._sector_folder.star_lists()
        if not self.star_lists and not self.written:
            where = listed(map(str, paths)) or "the campaign"
            raise BadInput(*self.files.problems[:10] or [f"There is no chart in {where}."])
        draft = Draft(self.star_lists, self.files.problems)
        if not self.written:
            return draft.packed().with_secrecy()
        from gmtravel.charts.formats.yaml_chart import Overlay

        return Overlay(draft, self.written, self.unit).merged()

    @property
    def sector_folder(self) -> "SectorFolder":
        if self._sector_folder is None:
            from gmtravel.charts.formats.sector_folder import SectorFolder

            self._sector_folder = SectorFolder(self.files)
        return self._sector_folder

    def _folder(self, folder: Path, depth: int) -> None:
        names = [name for name in self.files.names_in(folder) if not _OTHER_FILES.fullmatch(name)]
        has_xml = any(name.lower().endswith(".xml") for name in names)
        indexed = has_xml and self.sector_folder.read_index(folder)
        for done, name in enumerate(names):
            self.files.progress(done, len(names))
            path = folder / name
            if is_stray_copy(name, names):
                self.files.problems.append(f"{path} looks like a leftover copy, so it is not read.")
            elif path.is_dir():
                self._subfolder(path, depth, indexed)
            elif path.is_file() and (not indexed or name.lower().endswith(_YAML)):
                self._file(path, named=False)

    def _subfolder(self, folder: Path, depth: int, under_index: bool) -> None:
        problems = self.files.problems
        if depth >= _DEEPEST_FOLDER:
            problems.append(f"{folder} is more than {depth} folders deep, so it is not read.")
        elif not under_index or self.sector_folder.indexes(folder):
            self._folder(folder, depth + 1)
        elif not any(path.is_relative_to(folder.absolute()) for path in self.files.taken):
            problems.append(f"{folder} is not read, since the index beside it leaves it out.")

    def _file(self, path: Path, *, named: bool) -> None:
        if not self.files.take(path):
            return
        # The referee's own YAML is never ignored: a mistake in it must be fixed.
        must_be_read = named or path.suffix.lower() in _YAML
        try:
            text = self.files.text(path)
            is_ours = bool(_OUR_KEYS.search(text, 0, 2**18))
            must_be_read |= is_ours
            if re.match(r'\s*(\[\s*)?\{\s*"', text) and self._json(text, path):
                return
            if is_ours or not self._survey(text, path, named):
                from gmtravel.charts.formats.yaml_chart import read_yaml_chart

                self.written.append(read_yaml_chart(text, path))
        except BadInput as error:
            if must_be_read:
                raise
            self.files.problems += error.reasons

    def _json(self, text: str, path: Path) -> bool:
        """Read a JSON file. Return False if it is a YAML chart that is written as JSON."""
        from gmtravel.charts.formats import catalogue, sectors_without_number

        try:
            data = json.loads(text, parse_float=str, parse_int=str)
        except RecursionError:
            raise BadInput(f"{path} is past the limit of nesting {limits.NESTING} deep.") from None
        except json.JSONDecodeError as error:
            if path.suffix.lower() in _YAML:
                return False
            where = f"{path}, line {error.lineno}"
            raise BadInput(f"{where}: this is not valid JSON ({error.msg}).") from None
        if sectors_without_number.is_export(data):
            self.written.append(sectors_without_number.read_export(data, path))
        elif star_list := catalogue.read_list(data, path, self.unit):
            self.star_lists.append(star_list)
        else:
            return False
        return True

    def _survey(self, text: str, path: Path, named: bool) -> bool:
        """Read a catalogue, a sector or its metadata. Return False if the file may yet be YAML."""
        from gmtravel.charts.formats import catalogue
        from gmtravel.common.spreadsheet import find_header

        if re.match(r"\s*<[?!A-Za-z]", text):
            self.sector_folder.add_xml(path, named)
        elif header := find_header(text, catalogue.is_catalogue):
            self.files.progress(0, 1)
            self.star_lists.append(catalogue.read_catalogue(header, text, path, self.unit))
        elif not self.sector_folder.add_sector(text, path, named):
            if path.suffix.lower() in _YAML:
                return False
            if not text.strip():
                raise BadInput(f"{path} is empty.")
            if header := find_header(text, lambda row: bool(catalogue.missing_column(row))):
                catalogue.refuse_near_catalogue(header.columns, path)
            raise BadInput(
                f"{path} is not a chart. It has no `systems:` list, no CSV or JSON with names and "
                "coordinates, and no Traveller world with a hex and a UWP."
            )
        return True
