"""The sheets of an Excel or OpenDocument workbook, as rows of text."""

import re
import zlib
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.files import read_bytes
from gmtravel.common.spreadsheet import Row

_Merge = tuple[tuple[int, int], tuple[int, int]]  # the first and last row and column, from 0
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, LookupError)
# A formula whose saved value is empty text has the type `str`.
_UNSAVED_FORMULA = re.compile(
    rb'<c\b(?![^<>]*t="str")[^<>]*>\s*<f\b[^<>]*>([^<]*</f>)?\s*(<v ?/>\s*|<v></v>\s*)?</c>'
)


def visible_sheets(path: Path, warn: Callable[[str], None]) -> Iterator[tuple[str, list[Row]]]:
    """Yield each sheet's name, and its rows that are not empty."""
    data = read_bytes(path)
    try:
        ods_merges = _scan(ZipFile(BytesIO(data)), path, warn)
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=not ods_merges)
                merges = ods_merges[about.name] if ods_merges else sheet.merged_cell_ranges
                values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                grid = [[*map(_text, row)] for row in values]
                yield about.name, _rows(grid, merges, f"{path}, sheet {about.name}")
    except BadInput:
        raise
    except (CalamineError, expat.ExpatError, *_DAMAGE):
        raise BadInput(
            f"{path} is damaged, has a password, or is not a workbook. "
            "Save it again as .xlsx, .ods or CSV, with no password."
        ) from None


def _rows(grid: list[list[str]], merges: list[_Merge], source: str) -> list[Row]:
    """List the rows that are not empty. A cell that is merged downwards counts in each of them."""
    used = {n for n, cells in enumerate(grid) if any(cells)}
    wide = {top for (top, left), (_, right) in merges if right > left}
    for (top, left), (bottom, _) in merges:
        if top in used and left < len(grid[top]) and grid[top][left]:
            for n in range(top + 1, min(bottom + 1, len(grid))):
                if grid[n][left]:
                    break
                grid[n][left] = grid[top][left]
    return [
        Row(f"{source}, row {n + 1}", grid[n], n in wide or n - 1 not in used) for n in sorted(used)
    ]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.value if isinstance(value, CellError) else str(value).strip()


def _scan(archive: ZipFile, path: Path, warn: Callable[[str], None]) -> dict[str, list[_Merge]]:
    """Do what calamine does not: report unsaved formulas, and give an .ods file's merged cells.

    Also refuse a huge workbook, since calamine takes memory for every cell up to the last value.
    """
    if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
        raise BadInput(
            f"{path} unpacks to more than the limit of {limits.FILE_BYTES // 2**20} MB. "
            "Save the sheet of characters as CSV, and give that."
        )
    merges: dict[str, list[_Merge]] = {}
    for part in archive.namelist():
        if part == "content.xml" or ("worksheets/" in part and part.endswith(".xml")):
            parser = expat.ParserCreate()
            parser.StartElementHandler = _Extent(path, merges).start
            parser.Parse(xml := archive.read(part), True)
            if _UNSAVED_FORMULA.search(xml):
                warn(
                    f"{path} has a formula with no saved value, which counts as an empty cell. If "
                    "it is in the roster, open the workbook, save it, and import it again."
                )
    return merges


class _Extent:
    """Follows a sheet's XML, in either format, to see how far its values and merges reach."""

    def __init__(self, path: Path, merges: dict[str, list[_Merge]]) -> None:
        self.path, self.merges, self.sheet = path, merges, ""
        self.row = self.column = self.height = self.width = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "table":
            self.row = self.height = self.width = 0
            self.sheet = attributes.get("table:name", "")
            self.merges[self.sheet] = []
        elif tag in ("row", "table-row"):
            self.row += int(attributes.get("table:number-rows-repeated", 1))
            self.column = 0
        elif tag == "c" and "r" in attributes:  # such as AB12
            letters = attributes["r"].rstrip("0123456789")
            self.row, self.column = int(attributes["r"][len(letters) :]), 0
            for letter in letters.upper():
                self.column = self.column * 26 + ord(letter) - ord("A") + 1
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
        down = int(attributes.get("table:number-rows-spanned", 1))
        across = int(attributes.get("table:number-columns-spanned", 1))
        if down > 1 or across > 1:
            top, left = self.row - 1, self.column - 1
            self.merges[self.sheet].append(((top, left), (top + down - 1, left + across - 1)))
        if tag in ("v", "is") or "office:value-type" in attributes:
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            if self.height * self.width > limits.CELLS:
                raise BadInput(
                    f"{self.path} has a sheet with values as far as row {self.height:,} and "
                    f"column {self.width:,}, which is past the limit of {limits.CELLS:,} cells. "
                    "Delete any far-off cell: Ctrl+End goes to the last one."
                )
