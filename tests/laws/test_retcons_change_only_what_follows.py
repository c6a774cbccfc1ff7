"""Law 7: rerolling any old roll to the value that it already had changes nothing."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from gmtravel import systems
from gmtravel.rulebook.book import open_rulebook
from tests.laws.test_forecast_is_play import LINE

SAVED = sorted((Path(__file__).parent.parent / "campaign" / "saved").glob("*/*"))


def state(gm):
    """All that can be seen of a campaign, but for how each die was supplied."""
    ships = [each["name"] for each in gm("ship list")["ships"]]
    return [gm(["ship", "show", name]) for name in ships], gm("log"), gm("log --players")


def same_rerolls(gm):
    """A reroll of the first and the last roll of each entry, each to its own value."""
    for entry in gm("log")["entries"]:
        seen, lines = Counter(), []
        for roll in entry["rolls"] if entry["number"] else ():
            seen[roll["label"]] += 1
            if "/" not in roll["label"]:
                label = f"{roll['label']}#{seen[roll['label']]}={roll['value']}"
                lines.append(["reroll", label, "--entry", entry["number"]])
        yield from lines[:1] + lines[1:][-1:]


def assert_rerolls_change_nothing(gm):
    before, rerolls = state(gm), list(same_rerolls(gm))
    for words in rerolls:
        gm(words)
        assert state(gm) == before, words
    return len(rerolls)


@pytest.mark.parametrize("drive", systems.drive_names(open_rulebook()))
def test_each_drive_under_standing_options(gm, drive):
    gm.write("line.yaml", LINE)
    gm.begin(f"--drive {drive} --chart line.yaml --crew crew.csv", halts=True)
    gm.edit("campaign.yaml", "options:\n", "options:\n  mod: -1\n  layover: 5h\n")
    gm("note Plot --secret --due 1h")
    gm("jump Dun --via Bay --via Cob --mod 2 --legs 1 --override --players")
    if gm("status")["bound_for"]:
        gm.run("continue --override")
    gm("crew rename Mara Marah")
    gm("advance 1d6 days")
    gm("ship rename Wanderer Rover")
    assert assert_rerolls_change_nothing(gm)


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_campaign_from_an_older_release(gm, saved):
    """Where today's rules would play an old entry differently, the reroll is refused instead."""
    shutil.copytree(saved, "game")
    gm.monkeypatch.chdir("game")
    gm("note Migrated")
    before = state(gm)
    for words in same_rerolls(gm):
        ran = gm.run(words)
        assert ran.status == 0 or (
            saved.name in REPLAYED_DIFFERENTLY and "even with the same dice" in ran.err
        ), ran.err
        assert state(gm) == before


REPLAYED_DIFFERENTLY = ("two-ships",)  # in format 1, `imperfect scan` moved the ship's date


def test_an_edited_chart_stops_a_retcon(game):
    game.write(
        "charts/more.yaml",
        "unit: ly\nsystems: [{name: Nook, at: [22, 20]}]\nlanes: [{from: Prenglar, to: Nook, length: 4}]\n",
    )
    game("jump Nook --adf 2 --roll risk=1")
    game("note Landed")
    game.edit("charts/more.yaml", "length: 4", "length: 9")
    assert "the chart" in game.barred("reroll risk=1 --entry 1")


def test_a_roll_is_found_under_a_persons_new_name(game):
    game("jump Cassidine --roll save:Pell=1 --sedate Pell")
    game("crew rename Pell Pol")
    game("reroll save:Pol=100 --roll symptom:Pell=12")
    assert game("crew show Pol")["conditions"][0]["condition"] == "catatonia"


def test_why_tells_standing_options_from_typed_ones(game):
    game.edit("campaign.yaml", "options:\n", "options:\n  mod: -10\n")
    game("jump Cassidine --adf 2")
    why = game("why")
    assert why["words"] == ["jump", "Cassidine", "--adf", "2"]
    assert why["standing"][:2] == ["--mod", "-10"]
