"""Traveller sectors as they lie in a folder: with metadata beside them, or under an index."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from gmtravel.charts.chart_files import ChartFiles
from gmtravel.charts.columns import StarList
from gmtravel.charts.formats.metadata import Metadata, read_comments, read_xml
from gmtravel.charts.formats.traveller import Rows, Worlds, read_worlds, world_rows
from gmtravel.charts.sectors import Sector
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold

_SUFFIXES = (".sec", ".tab", ".t5col", ".t5tab")


class _Found(NamedTuple):
    path: Path
    worlds: Worlds
    metadata: Metadata
    named: bool
    collection: str = ""

    @property
    def sector(self) -> Sector:
        return self.metadata.sector(self.worlds.abbreviation, self.path.stem)


class SectorFolder:
    def __init__(self, files: ChartFiles) -> None:
        self.files = files
        self.found: list[_Found] = []
        self._worlds = 0
        self._text = lru_cache(maxsize=512)(files.text)  # searched for an index, then parsed
        self._loose: dict[Path, tuple[Metadata, bool]] = {}  # met before or without its sector
        self._paired: set[Path] = set()
        self._xml = cache(lambda path: read_xml(self._text(path), path.name))
        self._listing = cache(self._list)

    def add_sector(self, text: str, path: Path, named: bool) -> bool:
        """Add a sector from its text. Return False if the text is not a sector."""
        rows = world_rows(text, path.name)
        metadata = read_comments(text)
        beside = self._xml_beside(path, f"{path.stem}.xml")
        is_marked = beside or metadata.names or path.suffix.lower() in _SUFFIXES
        if not rows and not (is_marked and text.strip() and _only_comments(text)):
            return False
        entry = self._index_entry(path) if named else None
        if entry and entry.metadata_file:
            beside = self._xml_beside(path, entry.metadata_file)
        metadata = (entry or Metadata()).over(self._metadata(beside)).over(metadata)
        self._add(_Found(path, read_worlds(rows or Rows(), path.name), metadata, named))
        return True

    def add_xml(self, path: Path, named: bool) -> None:
        parsed = self._xml(path)
        if isinstance(parsed, list):
            self._follow(parsed, path)
        else:
            self._loose[path] = parsed, named

    def read_index(self, folder: Path) -> bool:
        """Read the sectors that a folder's index lists. False if it has no index."""
        indexes = self.indexes(folder, fatal=True)
        for path, index in indexes.items():
            self.files.take(path)
            self._follow(index, path)
        return bool(indexes)

    def star_lists(self) -> list[StarList]:
        for path, (metadata, named) in self._loose.items():
            if path not in self._paired:
                with self.files.reporting(fatal=named):
                    self._pair(path, metadata)
        any_placed = any(found.metadata.position for found in self.found)
        star_lists = []
        for found in self.found:
            with self.files.reporting(fatal=found.named or not any_placed):
                if len(self.found) > 1 and not found.metadata.position:
                    raise BadInput(
                        f"{found.path.name} does not say where its sector lies. Put its metadata "
                        f"beside it as {found.path.stem}.xml, with an X and a Y."
                    )
                star_lists.append(_star_list(found))
        return star_lists

    def _follow(self, index: list[Metadata], path: Path) -> None:
        entries = [entry for entry in index if entry.data_file]
        for done, entry in enumerate(entries):
            self.files.progress(done, len(entries))
            data = self._listed(path, entry.data_file)
            beside = self._listed(path, entry.metadata_file) if entry.metadata_file else None
            found = None
            with self.files.reporting():
                if data and self.files.take(data):
                    text = self.files.text(data)
                    metadata = entry.over(self._metadata(beside)).over(read_comments(text))
                    rows = world_rows(text, data.name)
                    if not rows and not _only_comments(text):
                        raise BadInput(f"{data.name} is not a sector: no world in it can be read.")
                    worlds = read_worlds(rows or Rows(), data.name)
                    found = _Found(data, worlds, metadata, False, path.stem)
            if found:
                self._add(found)

    def _listed(self, index: Path, name: str) -> Path | None:
        """Find a file that an index names, perhaps in a subfolder, or report it as missing."""
        found: Path | None = index.parent
        for part in re.split(r"[/\\]", name.casefold()):
            found = self._listing(found).get(part) if found and found.is_dir() else None
        if not found:
            self.files.problems.append(f"{index.name} lists {name}, which is missing.")
        return found

    def _pair(self, path: Path, metadata: Metadata) -> None:
        """Pair a sector with metadata in another file, by the sector's name or the file's."""
        names = set(map(fold, filter(None, (*metadata.names, metadata.abbreviation))))
        by_name, by_file = [], []
        for at, found in enumerate(self.found):
            sector = found.sector
            if names & set(map(fold, (sector.name, *sector.other_names))):
                by_name.append(at)
            is_another = names and (found.metadata.names or found.worlds.abbreviation)
            could_be = len(self.found) == 1 or fold(found.path.stem) in fold(path.stem)
            if could_be and not is_another:
                by_file.append(at)
        if not by_name and len(by_file) != 1:
            fix = "Give the sector file too."
            raise BadInput(f"{path} is a sector's metadata, with no worlds. {fix}")
        at = (by_name or by_file)[0]
        self.found[at] = self.found[at]._replace(metadata=metadata.over(self.found[at].metadata))

    def _add(self, found: _Found) -> None:
        self._worlds += len(found.worlds.hexes)
        limits.within(self._worlds, limits.SYSTEMS, "systems")
        self.found.append(found)

    def _metadata(self, path: Path | None) -> Metadata:
        if path:
            self._paired.add(path)
            with self.files.reporting():
                if isinstance(parsed := self._xml(path), Metadata):
                    return parsed
        return Metadata()

    def _index_entry(self, path: Path) -> Metadata | None:
        """A sector picked out of an indexed folder keeps its name and its position."""
        likely = self._xml_beside(path, f"{path.absolute().parent.name}.xml")
        entries = (entry for index in self.indexes(path.parent, likely).values() for entry in index)
        return next((e for e in entries if e.data_file.casefold() == path.name.casefold()), None)

    def indexes(
        self, folder: Path, likely: Path | None = None, *, fatal: bool = False
    ) -> dict[Path, list[Metadata]]:
        indexes = {}
        for path in [likely] if likely else self._listing(folder, ".xml").values():
            is_index = False
            try:
                is_index = path.is_file() and "<Sectors" in self._text(path)
                if is_index and isinstance(parsed := self._xml(path), list):
                    indexes[path] = parsed
            except BadInput:
                # Without its index a folder would give another chart. Other faults can wait.
                if is_index and fatal:
                    raise
        return indexes

    def _list(self, folder: Path, ending: str = "") -> dict[str, Path]:
        """List a folder's files by name, ignoring case because an index may get it wrong."""
        return {name.casefold(): folder / name for name in self.files.names_in(folder, ending)}

    def _xml_beside(self, path: Path, name: str) -> Path | None:
        return self._listing(path.parent, ".xml").get(name.casefold())


def _only_comments(text: str) -> bool:
    """Say whether a file has only comments, as a sector with no worlds does."""
    return not re.search(r"(?m)^[ \t]*[^#$@\s]", text)


def _star_list(found: _Found) -> StarList:
    path, worlds, metadata, _, collection = found
    sector = found.sector
    problems = [*worlds.problems, *metadata.problems]
    columns = worlds.placed(sector)
    routes = [(sector.centre(*start), sector.centre(*end)) for start, end in metadata.routes]
    return StarList(path.name, sector.name, "pc", columns, problems, sector, routes, collection)
