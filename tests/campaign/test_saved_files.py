"""Files as people save them, and terminals as they have them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from gmtravel.common.files import SHIPPED

ROSTER = """\
Name,Race,STR/STA,INT,Medical
Zoë D'Arcy,Human,45/50,40,
Blorp,Dralasite,55/60,55,2
"""
SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "carriage returns": lambda text: text.replace("\n", "\r").encode(),
    "no last line break": lambda text: text.rstrip().encode(),
    "stray spaces": lambda text: text.replace("\n", "  \n\n").encode(),
}
LAID_OUT = {
    "semicolons": lambda text: text.replace(",", ";").replace(";40;", ";40,00;"),
    "tabs": lambda text: text.replace(",", "\t"),
    "Excel's separator line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "a title": lambda text: f"The party, by name,,,,\n,,,,\n{text},,,,\n",
    "letter case": lambda text: text.replace("Name,Race,STR/STA", " NAME , race ,str / sta"),
    "quotes": lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text),
    "spaces after quotes": lambda text: re.sub(r"[^,\n]+", r'"\g<0>" ', text),
    "exponents": lambda text: text.replace(",55,", ",5.5E+01,"),
    "another column": lambda text: text.replace("\n", ",Player\n"),
    "column order": lambda text: "\n".join(",".join(r.split(",")[::-1]) for r in text.split("\n")),
    "headings again": lambda text: text.replace("Blorp", text.split("\n")[0] + "\nBlorp"),
}


@pytest.mark.parametrize("form", [*SAVED, *LAID_OUT])
def test_a_roster(gm, form):
    data = SAVED[form](ROSTER) if form in SAVED else LAID_OUT[form](ROSTER).encode()
    Path("pcs.csv").write_bytes(data)
    gm.begin("--crew pcs.csv")
    assert "Race human Scores STR 45, STA 50, INT 40 Health" in gm.says("crew show zoe")
    assert "Zoë D'Arcy human well Blorp dralasite medical 2" in gm.says("crew list")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("45/50", "04-May", "line 2: STR/STA should be a pair"),
        (",40,", ",#DIV/0!,", "line 2: INT should be a whole number"),
        (",40,", ",40.5,", "line 2: INT should be a whole number"),
        ("Blorp", "zoe darcy", "line 3: zoe darcy is on line 2 too, spelt Zoë D'Arcy"),
        ("Blorp", '"Blorp', "line 3: unexpected end of data. Check its quotes"),
        ("Medical", "Medicall", "Did you mean medical?"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(gm, old, new, complaint):
    gm.write("pcs.csv", ROSTER.replace(old, new))
    assert complaint in gm.rejects("init game --crew pcs.csv")


TYPED = {
    "capital keys": lambda text: re.sub(r"(?m)^\w+:", lambda key: key[0].upper(), text).encode(),
    "document marks": lambda text: f"---\n{text}...\n".encode(),
}


@pytest.mark.parametrize("form", [*SAVED, *TYPED])
def test_the_campaigns_own_files(game, form):
    def played():
        lines = ("jump 2pc --drive mine --seed 1", "plot Dramune", "crew list", "status")
        return [game(line) for line in lines]

    drive = (SHIPPED / "rules/drives/jump.yaml").read_text("utf-8")
    drive = re.sub(r"(?m)^(?=.)", "    ", re.sub(r"(?m)^(origin|ours):.*\n", "", drive))
    game.write("house-rules.yaml", f"frontier:\n  jump_speed: 100\ndrives:\n  mine:\n{drive}")
    game("crew rename Pell Zoë")
    clean = played()
    for path in Path().rglob("*.yaml"):
        path.write_bytes({**SAVED, **TYPED}[form](path.read_text("utf-8")))
    assert played() == clean
    for line in ("crew add Mara", "ship rename Second Third", "rules set frontier.gentle yes"):
        game(line)
    assert game("check")["ok"] and game("crew show zoe")["name"] == "Zoë"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("drive: void", "drive:\xa0void", "line 3: there is a no-break space"),
        ("  adf", "\tadf", "line 13: found character that cannot start any token. Indent with"),
        (
            "role: captain",
            "role: !Kung guide",
            "line 25: put quotes around text that starts with !",
        ),
        ("role: captain", "role: *captain*", "line 25"),
        ("fuel: 40", "fuel: 40\nFuel: 30", "line 10: 'Fuel' is already given on line 9"),
        ("fuel: 40", "fuel: 40\n---\nfuel: 30", "line 10: only one document is allowed"),
        ("name: Pell", "name: [amber]", "line 43: name should be plain text"),
    ],
)
def test_a_doubtful_sheet_is_refused_with_the_cause(game, old, new, complaint):
    game.edit("ships/second-wind.yaml", old, new)
    assert f"second-wind.yaml, {complaint}" in game.rejects("status")


@pytest.mark.parametrize(
    ("calendar", "date", "spellings"),
    [
        ("gregorian", "2300-03-14", ["14 March 2300", "Mar 14th, 2300", "14.3.2300", "2300/3/14"]),
        ("imperial", "073-1105", ["73-1105", "1105-073", "day 73, 1105", "073/1105"]),
        ("galactic-standard", "FY 61.073", ["61.073", "fy61.73", "day 73 of FY 61"]),
    ],
)
def test_other_spellings_of_a_date(gm, calendar, date, spellings):
    gm.begin(f"--calendar {calendar}")
    for spelling in spellings:
        gm(["set", "date", spelling])
        assert gm("status")["date"] == f"{date} 00:00"


def test_a_folder_with_spaces_and_the_advice_that_names_it(gm):
    advice = gm.screen(["init", "Zoë's game (old)/night 1", "--from", "jump"]).splitlines()[-1]
    assert gm(advice.removeprefix("gmtravel "))["location"]


SCRIPT = "crew add Zoë東\nplot Dramune\nodds 8ly\nmap\njump Cassidine\ncrew list\nlog --full\n"


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_terminal_that_is_not_utf8(game, real, encoding):
    game(SCRIPT.partition("\n")[0])
    ran = real("shell", SCRIPT.partition("\n")[2].encode(), PYTHONIOENCODING=encoding)
    assert (ran.returncode, ran.stderr) == (0, b"") and b"\x1b" not in ran.stdout
    assert ("Zoe?" if encoding == "ascii" else "Zoë?") in ran.stdout.decode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_as_an_editor_saves_it(game, encoding):
    Path("evening.txt").write_text(
        "note Zoë’s café\r\nroll 1d6 --ask\r\n4\r\n", encoding, newline=""
    )
    with Path("evening.txt").open("rb") as script:
        words = [sys.executable, "-m", "gmtravel", "shell"]
        ran = subprocess.run(words, stdin=script, capture_output=True, check=True)
    assert b"1d6 = 4" in ran.stdout and game("log")["entries"][0]["text"] == "Zoë’s café"


def test_a_piped_script_is_utf8(game, real):
    real("shell", "note Zoë東\n".encode(), PYTHONIOENCODING="cp1252")
    assert game("log")["entries"][0]["text"] == "Zoë東"


def test_a_reader_that_stops_early_is_no_error(game):
    words = [sys.executable, "-m", "gmtravel", "advance", "1h"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as piped:
        piped.stdout.close()
        assert piped.stderr.read() == b""
    assert game("status")["elapsed_hours"] == 1


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_no_color(game, variables, coloured):

    pexpect = pytest.importorskip("pexpect")
    usual = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    terminal = pexpect.spawn(
        sys.executable, ["-m", "gmtravel", "status"], env={**usual, "TERM": "xterm", **variables}
    )
    screen = terminal.read()
    assert b"Prenglar" in screen and bool(re.search(rb"\x1b\[(\d;)?3\d", screen)) == coloured


def test_a_short_roster_in_mixed_scripts_is_still_utf8(gm):
    gm.write("pcs.csv", "Name,Race,INT,STA\nRenée,human,39,40\nИван,human,26,40\n")
    assert [each["name"] for each in gm("vts --roster pcs.csv")["crew"]] == ["Renée", "Иван"]


def test_a_workbook_is_named_as_one(gm):
    Path("pcs.numbers").write_bytes(b"PK\x03\x04")
    assert "workbook. Save it as .xlsx, .ods or CSV" in gm.rejects("vts --roster pcs.numbers")


def test_utf16_with_no_mark_is_named(gm):
    Path("pcs.csv").write_bytes(ROSTER.encode("utf-16-le").replace(b"\xeb", b"e"))
    assert "UTF-16 with its byte-order mark" in gm.rejects("vts --roster pcs.csv")


@pytest.mark.parametrize("names", [("カイ", "ガイ"), ("Май", "Маи")])
def test_a_mark_that_makes_another_letter_makes_another_name(gm, names):
    gm.write("pcs.csv", "name,race,int,sta\n" + "".join(f"{n},human,40,40\n" for n in names))
    gm.begin("--crew pcs.csv")
    assert tuple(gm(f"crew show {name}")["name"] for name in names) == names


@pytest.mark.parametrize("name", ["House-Rules.yaml", "house_rules.yml", "house-rules.yaml.txt"])
def test_house_rules_under_another_spelling(game, name):
    Path("house-rules.yaml").unlink()
    game.write(name, "frontier:\n  jump_speed: 123\n")
    assert "123" in game.says("rules show frontier.jump_speed")
    game("rules set frontier.jump_speed 124")
    assert "124" in Path(name).read_text()


def test_a_second_file_of_house_rules_is_reported(game):
    game.write("house-rules.yml", "frontier:\n  jump_speed: 123\n")
    assert "house-rules.yml is not read, since house-rules.yaml is" in game.run("status").err


@pytest.mark.parametrize("heading", ["Secret?", "Secrets", "Secret (y/n)", "Hidden", "is_secret"])
def test_a_catalogues_secret_column_under_another_heading(gm, heading):
    gm.write("a.csv", f"name,x (ly),y (ly),{heading}\nA,0,0,\nB,2,0,no\nHideout,1,0,yes\n")
    near = gm.says("chart near A 5ly --chart a.csv --players")
    assert " B " in near and "Hideout" not in near


@pytest.mark.parametrize(
    "text",
    [
        "Systems: near Sol\nname,x pc,y pc\nSol,0,0\n",
        "Hex  Name UWP\n\n---- ---- ---------\n\n0101 Sol  A788899-C\n",
    ],
)
def test_a_chart_with_a_misleading_head(gm, text):
    gm.write("a.txt", text)
    assert gm("chart show Sol --chart a.txt")["name"] == "Sol"


def test_a_comma_that_may_be_decimal_is_refused_on_a_flat_chart(gm):
    chart = "unit: ly\nsystems:\n- {name: A, at: [0, 0]}\n- {name: B, at: [1,5, 2]}\n"
    gm.write("a.yaml", chart)
    assert "line 4: [1,5, 2] could be two" in gm.rejects("chart info --chart a.yaml")
    for old, new in (("1,5", "1, 5"), ("0, 0", "0, 0, 0")):
        gm.write("a.yaml", chart.replace(old, new))
        assert gm("chart distance A B --chart a.yaml")["distance"] == pytest.approx(30**0.5)
