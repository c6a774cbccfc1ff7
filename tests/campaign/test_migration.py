"""Format 1 to format 2, and the edits after play that are noticed."""

import json
import shutil
from pathlib import Path

import pytest

SAVED = sorted((Path(__file__).parent / "saved" / "1").iterdir())
JOURNAL = Path("journal.jsonl")
CATALOGUE = "name,x (pc),y (pc)\nFar,50,50\n"


def opened(gm, name):
    shutil.copytree(SAVED[0].with_name(name), "game")
    gm.monkeypatch.chdir("game")
    return gm


@pytest.mark.parametrize("name", [folder.name for folder in SAVED])
def test_the_first_save_migrates_and_keeps_a_copy(gm, name):
    opened(gm, name)
    old = gm.files()
    questions = ("status", "ship list", "log", "log --players", "crew list", "chart info")
    before = [gm(line) for line in questions]
    assert gm.files() == old
    gm("note More")
    assert Path("journal.format-1.bak").read_bytes() == old[JOURNAL]
    assert {json.loads(line)["format"] for line in JOURNAL.read_bytes().splitlines()} == {2}
    gm("undo")
    assert [gm(line) for line in questions] == before
    while gm.run("undo").status == 0:
        continue
    assert gm("log")["entries"] == []


def test_an_old_entry_can_be_rerolled(gm):
    label = opened(gm, "reroll")("why")["rolls"][0]["label"]
    count = len(gm("log")["entries"])
    assert gm(["reroll", label])["saved"]
    assert len(gm("log")["entries"]) == count


def test_a_lost_ship_stays_put_when_the_unit_changes(game):
    game("misjump Cassidine --freeze all --rule frontier.misjump.within=0")
    game("set lost no")
    before = game("plot Prenglar --uncharted --by jumps")["distance"]
    game.write("charts/stars.csv", CATALOGUE)
    assert game("plot Prenglar --uncharted --by jumps")["distance"] == pytest.approx(before, abs=1)


def test_a_merged_journal_is_reported_at_its_line(game):
    shutil.copytree(".", "../other")
    for folder, hours in ((".", "1h"), ("../other", "5h"), ("../other", "2h")):
        game(f"advance {hours} -C {folder}")
    with JOURNAL.open("ab") as journal:
        journal.write(Path("../other", JOURNAL).read_bytes().splitlines(keepends=True)[1])
    assert "line 2: this line does not follow" in game.rejects("status")


def test_a_conflicted_copy_is_reported(game):
    game("note One")
    shutil.copy(JOURNAL, "journal (conflicted copy).jsonl")
    assert "conflicted copy" in game("status")["warnings"][0]


def test_an_edited_start_date_is_reported_until_accepted(game):
    game("advance 1d")
    game.edit("campaign.yaml", "61.001", "70.001")
    assert "start date has been edited" in game("status")["warnings"][0]
    assert "start date has been edited" in game.rejects("check")
    game("set date 70.002")
    assert "warnings" not in game("status")


def test_a_place_that_has_left_the_chart_is_reported(game):
    game.write("charts/more.yaml", "unit: ly\nsystems:\n  - {name: Nook, at: [1, 1]}\n")
    game("set place Nook")
    game.edit("charts/more.yaml", "Nook", "Cranny")
    assert "Nook, which is no longer on the chart" in game("status")["warnings"][0]
    assert "no longer on the chart" in game.rejects("check")
