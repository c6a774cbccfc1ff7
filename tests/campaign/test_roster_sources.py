"""Characters from workbooks, Foundry's actors and GURPS Character Sheet."""

import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

PARTY = [
    ["Our heroes"],
    [],
    ["", "Name", "Race", "INT", "STA", "Skills"],
    ["", "Ilse", "Human", 55.0, 40, "Astrogation 3\nMedical 1"],
]


def xlsx(sheets, hidden=(), cells=None, merged=()):
    book = openpyxl.Workbook()  # its first sheet stays empty
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for place, value in (cells or {}).items():
        sheet[place] = value
    for span in merged:
        sheet.merge_cells(span)
    book.save("pcs.xlsx")
    return "pcs.xlsx"


def ods(sheets, far=False, merged=()):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for values in rows:
            table.addElement(row := TableRow())
            for value in values:
                if isinstance(value, str):
                    row.addElement(cell := TableCell(valuetype="string"))
                    for line in value.split("\n"):
                        cell.addElement(P(text=line))
                else:
                    row.addElement(TableCell(valuetype="float", value=value))
        for left, top, right, bottom in map(openpyxl.utils.range_boundaries, merged):
            cell = table.childNodes[top - 1].childNodes[left - 1]
            cell.setAttribute("numberrowsspanned", bottom - top + 1)
            cell.setAttribute("numbercolumnsspanned", right - left + 1)
        # LibreOffice ends a formatted sheet with a million empty rows.
        table.addElement(row := TableRow(numberrowsrepeated=1_000_000))
        row.addElement(TableCell(numbercolumnsrepeated=1024))
        if far:
            table.addElement(row := TableRow())
            row.addElement(TableCell(valuetype="float", value=1))
    book.save("pcs.ods")
    return "pcs.ods"


def repacked(name, change):
    with ZipFile(name) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    with ZipFile(name, "w", ZIP_DEFLATED) as archive:
        for part, data in parts.items():
            archive.writestr(part, change(data))
    return name


def twodsix(name, **skills):
    items = [{"name": k, "type": "skills", "system": {"value": v}} for k, v in skills.items()]
    scores = {"education": {"value": 9}, "alternative1": {"value": 0}}
    items.append({"name": "Cutlass", "type": "weapon", "system": {}})
    actor = {"name": name, "type": "traveller", "system": {"characteristics": scores}}
    return json.dumps(actor | {"items": items})


@pytest.mark.parametrize("save", [xlsx, ods])
def test_the_roster_is_found_among_the_sheets(party, save):
    ships = [["Name", "Role"], ["Gull", "Tender"]]
    name = save({"Notes": [["Bring dice"]], "Ships": ships, "Blank": PARTY[:3], "PCs": PARTY})
    assert "Only the sheet PCs was read" in party(f"crew import {name}")["warnings"][0]
    ilse = party("crew show Ilse")
    assert (ilse["scores"]["INT"], ilse["skills"]) == (55, {"astrogation": 3, "medical": 1})


def test_two_rosters_are_refused_until_one_is_hidden(party):
    sheets = {"Old": [*PARTY[:3], ["", "Gone", "Human", 30, 30]], "New": PARTY}
    assert "could be the roster: Old and New" in party.rejects(f"crew import {xlsx(sheets)}")
    assert party(f"crew import {xlsx(sheets, hidden=['Old'])}")["added"] == ["Ilse"]


@pytest.mark.parametrize(
    ("name", "roster", "other"),
    [
        ("One", {"Role": "pilot"}, {"STR": 12, "Cost": 5000}),
        ("One", {"UPP": 777777}, {"Skill": "Gun Combat", "STR": 9, "DEX": 9}),
        ("One", {"STR": 7, "DEX": 7, "END": 7, "EDU": 7} | dict.fromkeys("uvwxyz"), {"Role": "x"}),
        ("Our PCs", {"STR": 7}, {"STR": 12}),
    ],
)
def test_the_roster_is_told_from_a_sheet_of_gear(gm, name, roster, other):
    gm.begin("--drive jump")
    sheets = {
        "Gear": [["Name", *other], ["Suit", *other.values()]],
        name: [["Name", *roster], ["Ann", *roster.values()]],
    }
    assert gm(f"crew import {xlsx(sheets)}")["added"] == ["Ann"]


def test_a_line_of_backticks_is_not_a_person(gm):
    gm.begin("--drive jump")
    gm.write("pcs.csv", "```csv\nName,Skills\nAnn,Pilot 1\n```\n")
    assert gm("crew import pcs.csv")["added"] == ["Ann"]


def mgt2e(name, **skills):
    system = {"characteristics": {}, "skills": skills}
    return json.dumps({"name": name, "type": "traveller", "system": system})


@pytest.mark.parametrize(
    ("actor", "level"),
    [
        (twodsix("Bo", Navigation=4, Astrogation=1), 1),
        (twodsix("Bo", Navigation=4, Astrogation=-3), None),
        (twodsix("Bo", Navigation=4), 4),
        (mgt2e("Bo", navigation={"trained": True, "value": "2"}), None),
    ],
    ids=range(4),
)
def test_only_a_cepheus_actor_astrogates_by_navigation(gm, actor, level):
    gm.write("bo.json", actor)
    gm.begin("--drive jump --crew bo.json")
    assert gm("crew show Bo")["skills"].get("astrogation") == level


def test_a_speciality_for_space_beats_a_higher_one(gm):
    levels = {"Glider": 17, "High-Performance Spacecraft": 11, "Aerospace": 9}
    skills = [
        {"name": "Piloting", "specialization": craft, "calc": {"level": level}}
        for craft, level in levels.items()
    ]
    gm.write("cy.gcs", json.dumps({"profile": {"name": "Cy"}, "skills": skills}))
    gm.begin("--drive hyperdrive --crew cy.gcs")
    assert gm("crew show Cy")["skills"]["piloting"] == 11


def test_a_row_of_totals_is_not_a_person(party):
    imported = party(f"crew import {xlsx({'PCs': [*PARTY, ['', 'Total:', '', 55, 40]]})}")
    assert imported["added"] == ["Ilse"]
    assert "the row Total" in imported["warnings"][0]


def test_a_formula_gives_its_saved_value(party):
    name = xlsx({"PCs": PARTY}, cells={"D4": "=30+35"})
    repacked(
        name, lambda data: data.replace(b"<v />", b"<v>65</v>").replace(b"<v></v>", b"<v>65</v>")
    )
    party(f"crew import {name}")
    assert party("crew show Ilse")["scores"]["INT"] == 65


def test_a_formula_with_no_saved_value_is_reported(party):
    name = xlsx({"PCs": PARTY}, cells={"D4": "=30+35"})
    assert "formula with no saved value" in party(f"crew import {name}")["warnings"][0]


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: xlsx({"PCs": PARTY}, cells={"D4": "#REF!"}), "pcs.xlsx, sheet PCs, row 4"),
        (lambda: xlsx({"PCs": PARTY}, cells={"CA1000000": 1}), "row 1,000,000 and column 79"),
        (lambda: ods({"PCs": PARTY}, far=True), "row 1,000,005 and column 6"),
        (lambda: xlsx({"Notes": [["Bring dice"]]}), "no visible sheet with a Name heading"),
        (lambda: repacked(xlsx({}), lambda data: data + b" " * 2**24), "limit of 64 MB"),
        (lambda: repacked(xlsx({"PCs": PARTY}), lambda data: data[:200]), "is damaged"),
        (lambda: repacked(ods({"PCs": PARTY}), lambda data: data[::-1]), "has a password"),
        (lambda: Path("a.xlsx").write_bytes(b"\xd0\xcf\x11\xe0" * 200) and "a.xlsx", "password"),
    ],
)
def test_a_bad_workbook_is_refused(party, make, says):
    assert says in party.rejects(f"crew import {make()}")


def test_a_folder_of_actors(gm):
    engineer = {"mDrive": {"value": "3"}, "jDrive": {"value": "1"}, "power": {"value": 0}}
    skills = {
        "astrogation": {"value": 0, "trained": False},
        "engineer": {"value": 0, "trained": True, "specialities": engineer},
    }
    system = {"characteristics": {"EDU": {"value": 11}}, "skills": skills}
    gm.write("pcs/a.json", json.dumps({"name": "Ann", "type": "npc", "system": system}))
    others = {"Astrogation": 2, "Astrogations": 4, "Engineer": -3, "Art, Fine/Folk": 1}
    gm.write("pcs/b.json", twodsix("Bo", **others))
    gm.write("pcs/ship.json", json.dumps({"name": "Gull", "type": "ship", "system": {}}))
    gm.write("pcs/ann.png", "")
    gm.write("pcs/cat.json", json.dumps({"name": "Cat", "type": "npc", "system": {}}))
    gm.begin("--drive jump-mongoose")
    warnings = " ".join(gm("crew import ../pcs")["warnings"])
    assert "skipped: ann.png, cat.json and ship.json" in warnings
    assert "Astrogations" in warnings
    ann, bo = gm("crew show Ann"), gm("crew show Bo")
    assert (ann["scores"], ann["skills"]["engineering"]) == ({"EDU": 11}, 1)
    assert "astrogation" not in ann["skills"]
    assert (bo["scores"], bo["skills"]) == ({"EDU": 9}, {"astrogation": 2, "art-fine-folk": 1})
    gm.write("../pcs/c.json", twodsix("Bo"))
    assert "b.json too" in gm.rejects("crew import ../pcs")


@pytest.mark.parametrize(("points", "level"), [(4, 13), (0, None)])
def test_a_gurps_character_navigates_by_the_space_skill(gm, points, level):
    air = {"name": "Navigation", "specialization": "Air", "points": 8, "calc": {"level": 16}}
    space = air | {"specialization": "@Where@", "replacements": {"Where": "Space"}}
    space |= {"points": points, "calc": {"level": 13}}
    sheet = {
        "profile": {"name": "Cy"},
        "attributes": [
            {"attr_id": a, "calc": {"value": v}} for a, v in (("ht", 11), ("basic_speed", 5.25))
        ],
        "skills": [air, {"name": "Spacer", "children": [{"name": "Bridge", "children": [space]}]}],
    }
    gm.write("cy.gcs", json.dumps(sheet))
    gm.begin("--drive hyperdrive --crew cy.gcs")
    cy = gm("crew show Cy")
    assert (cy["scores"]["HT"], cy["skills"].get("astrogation")) == (11, level)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (twodsix("Bo")[:40], "line 1"),
        ("[" * 100_000, "cannot be read"),
        ('{"type": "traveller", "name": "Bo", "system": {}}', "'characteristics' is missing"),
        (twodsix("Bo", Pilot=[1]), "cannot be read"),
        ('{"type": "ship"}', "holds no character"),
        ("[]", "holds no character"),
    ],
    ids=range(6),
)
def test_a_bad_character_file_is_refused(party, text, says):
    party.write("bo.json", text)
    message = party.rejects("crew import bo.json")
    assert "bo.json" in message
    assert says in message


@pytest.mark.parametrize(
    "text", ["Name,Race,Astrogation\nTk'ral,Vrusk,4\n", "Name,STA,Astrogation\ntk'ral,,4\n"]
)
def test_someone_aboard_keeps_what_the_file_lacks(game, text):
    before = game(["crew", "show", "Tk'ral"])
    game.write("pcs.csv", text)
    assert not game("crew import pcs.csv").get("warnings")
    assert before["scores"]["STA"] == 35
    skills = before["skills"] | {"astrogation": 4}
    assert game(["crew", "show", "Tk'ral"]) == before | {"skills": skills}


def test_only_someone_new_needs_a_race_and_gets_an_average(game):
    game("crew add Ssik --race saurian --rolls-as vrusk --score STA=30")
    game.write("pcs.csv", "Name,INT\nSsik,60\nIda,50\n")
    assert "line 3: Ida is new" in game.rejects("crew import pcs.csv")
    game.write("pcs.csv", "Name,Race,INT\nSsik,,60\nIda,human,50\n")
    assert "where STA is not given" in game("crew import pcs.csv")["warnings"][0]
    assert [game(f"crew show {who}")["scores"]["STA"] for who in ("Ssik", "Ida")] == [30, 45]
    assert game("crew show Ssik")["race"] == "saurian"


@pytest.mark.parametrize(
    ("name", "read"), [("Party", "Ann"), ("Our crew", "Ann"), ("Party loot", "Villain")]
)
def test_a_sheet_named_for_the_crew_wins(party, name, read):
    sheets = {
        name: [["Name", "Player", "Race", "STA", "Notes"], ["Ann", "Al", "Human", 45, "x"]],
        "NPCs": [["Name", "Race", "STA"], ["Villain", "Human", 70]],
    }
    imported = party(f"crew import {xlsx(sheets)}")
    assert imported["added"] == [read]
    assert "To read another, hide the rest" in imported["warnings"][0]


def test_a_formula_may_give_empty_text(party):
    name = xlsx({"PCs": PARTY}, cells={"F4": '=""'})
    repacked(name, lambda data: data.replace(b'<c r="F4">', b'<c r="F4" t="str">'))
    assert party(f"crew import {name}")["added"] == ["Ilse"]


@pytest.mark.parametrize(
    ("craft", "level"), [("Glider", None), ("Light Airplane", None), ("Aerospace", 16), ("", 16)]
)
def test_only_a_pilot_of_spacecraft_flies_the_ship(gm, craft, level):
    skills = [{"name": "Piloting", "specialization": craft, "calc": {"level": 16}}]
    gm.write("di.gcs", json.dumps({"profile": {"name": "Di"}, "skills": skills}))
    started = gm("init c --drive hyperdrive --crew di.gcs")
    assert gm("crew show Di -C c")["skills"].get("piloting") == level
    assert ("do not count" in " ".join(started.get("warnings", ()))) == (level is None)


def test_scores_in_the_upper_of_two_heading_rows(gm):
    rows = [["Name", "END", "", "EDU"], ["", "Max", "Now", "Max"], ["Al", 7, 5, 8]]
    gm.begin(f"--drive jump --crew {xlsx({'Crew': rows}, merged=['A1:A2', 'B1:C1'])}")
    assert gm("crew show Al")["scores"] == {"END": 7, "EDU": 8}


def test_a_pair_of_scores_over_its_two_halves(gm):
    rows = [["Name", "Race", "STR/STA", ""], ["", "", "STR", "STA"], ["Al", "human", 40, 50]]
    gm.begin(f"--crew {xlsx({'Crew': rows}, merged=['A1:A2', 'B1:B2', 'C1:D1'])}")
    assert gm("crew show Al")["scores"].items() >= {"STR": 40, "STA": 50}.items()


def test_a_list_of_names_called_party_beside_a_sheet_of_scores_is_ambiguous(gm):
    party, stats = [["Name", "Email"], ["Al", "none"]], [["Name", "UPP"], ["Al", "7769C8"]]
    said = gm.rejects(f"init c --drive jump --crew {xlsx({'Party': party, 'Stats': stats})}")
    assert "Stats and Party" in said


@pytest.mark.parametrize("save", [xlsx, ods])
def test_merged_cells_headings_and_a_footer(gm, save):
    rows = [
        ["Name", "Role", "Abilities", "", "Skills"],
        ["", "", "END", "EDU", "Astrogation"],
        ["Bridge"],
        ["Al", "pilot", 7, 8, 1],
        ["Bo", "gunner", 7, 8],
        ["Cy", "", 6, 9],
        ["Dee"],
        [""],
        ["Last updated 3 May"],
    ]
    name = save({"Crew": rows}, merged=["A1:A2", "B1:B2", "C1:D1", "A3:E3", "B5:B6"])
    skipped, doubtful = gm(f"init c --drive jump-mongoose --crew {name}")["warnings"]
    assert "skipped: Bridge and Last updated 3 May." in skipped
    assert "only a name: Dee." in doubtful
    al, _, cy, dee = gm("crew list -C c")["crew"]
    assert (al["skills"], dee["name"]) == ({"astrogation": 1}, "Dee")
    assert (cy["role"], cy["scores"]) == ("gunner", {"END": 6, "EDU": 9})


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("Name\nAl\n\nNavigator\n", 0),
        ('Name,Skills\nAl,"Pilot 1\nMedic 1"\nNavigator,\n\nLast updated 3 May\n', 2),
    ],
)
def test_a_person_may_have_only_a_name(gm, text, warnings):
    gm.begin("--drive jump")
    gm.write("pcs.csv", text)
    imported = gm("crew import pcs.csv")
    assert imported["added"] == ["Al", "Navigator"]
    assert len(imported.get("warnings", ())) == warnings


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ([["Name", "Al", "Bo"], ["Race", "Human", "Vrusk"], ["STA", 45, 55]], "to have a column"),
        ([["Name", "Race", "Abilities"], ["", "", "STA"], ["Al", "Human", 45]], "join the two"),
    ],
)
def test_a_layout_that_cannot_be_read_is_named(party, rows, says):
    assert says in party.rejects(f"crew import {xlsx({'Crew': rows})}")


def test_someone_from_another_ship_is_not_imported_twice(game):
    game("ship add Tender")
    game("crew move Pell --to Tender")
    game.write("pcs.csv", "Name,Race,Astrogation\nPell,human,4\n")
    assert "Pell is aboard already" in game.rejects("crew import pcs.csv --ship Tender")
    assert game("crew import pcs.csv --ship 'Second Wind'")["updated"] == ["Pell"]
    assert game("crew show Pell --ship Tender")["skills"]["astrogation"] == 4
