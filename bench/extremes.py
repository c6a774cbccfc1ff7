"""Very large crews, and how soon input past a limit is refused."""

import shlex
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from everyday import begun
from harness import Result, compare, gmtravel, run

_REFUSAL_SECONDS = 2
_PERSON = "  - name: Hand {}\n    race: human\n    scores: {{INT: 40, STA: 45}}\n"
_ALIASES = "a0: &a0 [x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


_CHARACTERS = {
    "twodsix.json": (
        "jump-mongoose",
        """{"name": "NAME", "type": "traveller", "system": {"characteristics": {}},
        "items": [{"name": "Astrogation", "type": "skills", "system": {"value": 1}}]}""",
    ),
    "mgt2e.json": (
        "jump-mongoose",
        """{"name": "NAME", "type": "traveller", "system": {"characteristics": {},
        "skills": {"astrogation": {"value": 1, "trained": true}}}}""",
    ),
    "sheet.gcs": (
        "hyperdrive",
        """{"profile": {"name": "NAME"},
        "skills": [{"name": "Astrogation", "points": 2, "calc": {"level": 12}}]}""",
    ),
}


def _roster(people: int) -> str:
    return "Name,Race,INT,STA\n" + "".join(f"Hand {n},human,40,45\n" for n in range(people))


def _sheet(people: int) -> str:
    head = "name: Second Wind\ndrive: void\nat: Prenglar\ncrew:\n"
    return head + "".join(map(_PERSON.format, range(people)))


def crews(folder: Path) -> Iterator[Result]:
    for people in (1_000, 10_000):
        (roster := folder / "crew.csv").write_text(_roster(people), "utf-8")
        game, restore = begun(folder, "frontier", shlex.join(["crew", "import", str(roster)]))
        for line in ("status", "odds Dramune --adf 2", "jump Cassidine", "crew add Newcomer"):
            words = gmtravel(*line.split(), "-C", game)
            yield compare(f"{line}, {people:,} aboard", words, None, before=restore, rounds=2)


def rosters(folder: Path) -> Iterator[Result]:
    for people in (6, 10_000):
        rows = [line.split(",") for line in _roster(people).splitlines()]
        (folder / "crew.csv").write_text(_roster(people), "utf-8")
        _save_workbooks(folder, rows)
        for name in ("crew.csv", "crew.xlsx", "crew.ods"):
            words = gmtravel("vts", "--roster", folder / name)
            yield compare(f"{name}, {people:,} people", words, None, rounds=2)
    for name, (drive, text) in _CHARACTERS.items():
        for people in (1, 1_000):
            (files := folder / f"{name}-{people}").mkdir()
            for n in range(people):
                (files / f"{n}-{name}").write_text(text.replace("NAME", f"Hand {n}"), "utf-8")
            game = folder / "imported"
            words = gmtravel("init", game, "--drive", drive, "--crew", files)
            clear = partial(shutil.rmtree, game, ignore_errors=True)
            yield compare(f"{name}, {people:,} in a folder", words, None, before=clear, rounds=2)


def _save_workbooks(folder: Path, rows: list[list[str]]) -> None:
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow
    from openpyxl import Workbook

    excel, other = Workbook(), OpenDocumentSpreadsheet()
    other.spreadsheet.addElement(table := Table(name="Crew"))
    for cells in rows:
        excel.active.append(cells)
        table.addElement(row := TableRow())
        for cell in cells:
            row.addElement(TableCell(valuetype="string", stringvalue=cell))
    excel.save(folder / "crew.xlsx")
    other.save(folder / "crew.ods")


def limits(folder: Path) -> Iterator[Result]:
    game, restore = begun(folder, "frontier")
    sheet, chart, table = game / "ships/second-wind.yaml", folder / "a.yaml", folder / "a.csv"
    status, info = ("status", "-C", game), ("chart", "info", "--chart")
    cases = (
        ("dice", ("roll", "1001d6"), table, ""),
        ("steps of exact odds", ("roll", "1d100+" * 300 + "1", "--odds"), table, ""),
        ("navigation rolls", ("jump", "1000000000pc", "--drive", "charm"), table, ""),
        ("nesting", status, sheet, "a: " + "[" * 10**6),
        ("aliases", status, sheet, _ALIASES),
        ("bytes", status, sheet, "#" * (2**26 + 1)),
        ("people on a sheet", status, sheet, _sheet(100_001)),
        ("people in a roster", ("vts", "--roster", table), table, _roster(100_001)),
        ("systems in CSV", (*info, table), table, "name,x pc,y pc\n" + "A,1,2\n" * 1_000_001),
        ("systems in YAML", (*info, chart), chart, "systems:\n" + "- name: A\n" * 1_000_001),
    )
    for name, words, path, text in cases:
        restore()
        path.write_text(text, "utf-8")
        seconds, megabytes, _ = run(gmtravel(*words), status=2)
        yield Result(name, seconds / _REFUSAL_SECONDS, "2 seconds", 1, seconds, megabytes)
