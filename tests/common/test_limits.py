"""Each stated limit is refused by name, in a process that is given only 500 MB."""

from pathlib import Path

import pytest

from gmtravel.common import limits

CAP = 500 * 2**20
SHEET = "ships/second-wind.yaml"
ALIASES = "a0: &a0 [lol]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
DEEP_ALIASES = "a0: &a0 []\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 99))
ENTITIES = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 9}">' for n in range(1, 12))


def roster(people):
    return "name,race,INT,STA\n" + "".join(f"P{n},human,40,40\n" for n in range(people))


def sheet(people):
    return "name: A\ndrive: void\ncrew:\n" + "".join(f"- name: P{n}\n" for n in range(people))


def huge(name):
    with Path(name).open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)


CASES = {
    "dice": ("roll 1001d6", "1,000 dice", {}),
    "rolled dice": ("roll (1000d1000)d6", "1,000 dice", {}),
    "sides": ("roll 1d1001", "1,000 sides", {}),
    "odds": ("roll 1000d1000 --odds", "100,000 totals", {}),
    "the odds of a long sum": (f"roll {'1d100+' * 300}1 --odds", "5,000,000 steps", {}),
    "brackets": (f"roll {'(' * 51}1{')' * 51}", "50 levels", {}),
    "nesting": ("status", "50 deep", {SHEET: lambda: "a: " + "[" * 10**6}),
    "indents": ("status", "50 deep", {SHEET: lambda: "- " * 10**6}),
    "nested aliases": ("status", "50 deep", {SHEET: lambda: DEEP_ALIASES}),
    "a nested key": (f"status --rule tables.a{'.a' * 2000}=1", "50", {}),
    "aliases in a sheet": ("status", "64 MB", {SHEET: lambda: ALIASES}),
    "aliases in rules": ("status", "64 MB", {"house-rules.yaml": lambda: ALIASES}),
    "aliases in a chart": ("chart info --chart stars", "64 MB", {"stars/a.yaml": lambda: ALIASES}),
    "a large sheet": ("status", "64 MB", {SHEET: None}),
    "a large roster": ("vts --roster a.csv", "64 MB", {"a.csv": None}),
    "a large chart": ("chart info --chart a.csv", "64 MB", {"a.csv": None}),
    "systems": (
        "chart info --chart a.csv",
        "1,000,000 systems",
        {"a.csv": lambda: "name,x pc,y pc\n" + "A,1,2\n" * (limits.SYSTEMS + 1)},
    ),
    "systems in YAML": (
        "chart info --chart a.yaml",
        "1,000,000 systems",
        {"a.yaml": lambda: "systems:\n" + "- {name: A, at: [1, 2]}\n" * (limits.SYSTEMS + 1)},
    ),
    "systems with no keys": (
        "chart info --chart a.yaml",
        "1,000,000 systems",
        {"a.yaml": lambda: "systems:\n" + "- A\n" * (limits.SYSTEMS + 1)},
    ),
    "a roster": ("crew import a.csv", "100,000 people", {"a.csv": lambda: roster(100_001)}),
    "a long roster": (
        "vts --roster a.csv",
        "100,000 people",
        {"a.csv": lambda: roster(0) + "P,human,40,40\n" * 4_700_000},
    ),
    "a crew": ("status", "100,000 people", {SHEET: lambda: sheet(100_001)}),
    "passengers": ("vts --passengers 100001", "100,000", {}),
    "rolls": ("jump 1000000000pc --drive charm", "100,000 navigation rolls", {}),
}


@pytest.mark.parametrize("case", CASES)
def test_a_limit_is_refused_by_name(game, real, case):
    line, limit, files = CASES[case]
    for name, text in files.items():
        game.write(name, text()) if text else huge(name)
    ran = real(line, memory=CAP)
    assert (ran.returncode, ran.stdout) == (2, b""), ran.stderr[-500:]
    assert limit in ran.stderr.decode() and b"Traceback" not in ran.stderr


def test_names_in_comments_are_not_people(game):
    game.write(SHEET, sheet(0) + "# - name: A\n" * (limits.PEOPLE + 2))
    assert game("status")["crew"] == []


def test_running_out_of_memory_is_said_plainly(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("gmtravel.campaign.journal.encoded", lambda *_: bytes(2**60))
        assert "not enough memory" in game.rejects("note Hello")
    assert game("log")["entries"] == []


def test_xml_entities_are_reported_and_not_expanded(gm, real):
    gm.write("stars/a.sec", "Ash  0101 A788899-C  N Ri Hi  A 703 Im G2 V\n")
    gm.write("stars/a.xml", f'<!DOCTYPE S [<!ENTITY e0 "lol">{ENTITIES}]><Sector>&e11;</Sector>')
    assert b"a.xml declares XML entities" in real("chart info --chart stars", memory=CAP).stdout


@pytest.mark.parametrize("dice", ["1000d1000", f"{'(' * 49}1d6{')' * 49}"])
def test_dice_at_the_limit_are_rolled(gm, dice):
    assert gm(["roll", dice])["total"] >= 1


def test_a_tenth_of_the_most_people_need_under_half_the_cap(gm, real):
    gm.write("many.csv", roster(10_000))
    lines = ["init game --crew many.csv", "crew import many.csv -C game", "vts -C game"]
    ran = real("shell", "\n".join([*lines, "status -C game"]).encode(), memory=CAP // 2)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert b"Updated 10,000 people" in ran.stdout and len(ran.stdout.splitlines()) < 100
