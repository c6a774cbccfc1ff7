"""Starting a campaign, and the referee's own files."""

import shutil
from importlib import import_module
from pathlib import Path

import pytest

from gmtravel import systems
from gmtravel.rulebook.book import open_rulebook

SHEET = "ships/second-wind.yaml"
SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("sample", ["frontier", "hitchhiker", "imperfect", "stutterwarp", "jump"])
def test_each_sample_is_sound(gm, sample):
    gm.begin(f"--from {sample}")
    assert gm("check")["ok"]
    assert "not empty" in gm.rejects("init . --from frontier")


@pytest.mark.parametrize("drive", systems.drive_names(open_rulebook()))
def test_a_campaign_can_start_with_any_drive(gm, drive):
    gm.begin(f"--drive {drive} --ship 'Long Odds' --crew crew.csv --at Athor")
    assert gm("check")["ok"]
    status = gm("status")
    assert (status["ship"], status["drive"], status["location"], len(status["crew"])) == (
        "Long Odds",
        drive,
        "Athor",
        4,
    )
    assert gm("jump 1pc")["saved"]


def test_a_failed_start_leaves_nothing_behind(gm):
    assert "Did you mean Prenglar?" in gm.rejects("init game --at Prenglr")
    assert not Path("game").exists()


def test_a_chart_is_copied_in(gm):
    gm("chart new 12 --seed 1 --out reach.yaml")
    gm.begin("--chart reach.yaml")
    Path("../reach.yaml").unlink()
    assert gm("chart info")["systems"] == 12


def test_check_reports_every_mistake_at_once(game):
    game.edit("campaign.yaml", "calendar: galactic-standard", "calendar: galatic-standard")
    game.edit(SHEET, "at: Prenglar", "at: Prenglr")
    game.edit(SHEET, "engines: 2", "engins: 2")
    game.edit(SHEET, "race: vrusk", "race: vrsuk")
    game.write("house-rules.yaml", "frontier:\n  jump_sped: 200\n")
    said = game.rejects("check")
    for place, fix in (
        ("campaign.yaml, line 6", "galactic-standard"),
        ("second-wind.yaml, line 4", "Prenglar"),
        ("second-wind.yaml, line 14", "engines"),
        ("second-wind.yaml, line 28", "vrusk"),
        ("house-rules.yaml, line 2", "frontier.jump_speed"),
    ):
        assert place in said and f"Did you mean {fix}?" in said


def test_an_edit_that_play_has_not_touched_takes_effect(game):
    game("jump Cassidine")
    game.edit(SHEET, "engines: 2", "engines: 3")
    assert game("plot Prenglar")["fuel"] == 3


def test_standing_options_hold_unless_others_are_typed(game):
    game.edit("campaign.yaml", "#  layover: 2d", "  layover: 2d")
    assert game("plot 'White Light'")["hours"] == 400
    assert game("plot 'White Light' --layover 0h")["hours"] == 360
    game.edit("campaign.yaml", "layover: 2d", "layovr: 2d")
    assert "Did you mean --layover?" in game.rejects("plot Athor")


def test_people_come_and_go_and_keep_their_history(game):
    game("crew add Vex --race vrusk --score INT=50 --skill astrogation=2")
    assert game("crew show Vex")["scores"] == {"INT": 50, "STA": 45}
    assert game("plot Cassidine --adf 2")["chance"] == 1
    game("set Vex catatonia")
    game("crew rename Vex Vox")
    assert game("crew show Vox")["conditions"][0]["condition"] == "catatonia"
    game("crew remove Vox")
    game("crew import ../crew.csv")
    assert len(game("crew list")["crew"]) == 9
    assert game("check")["ok"]


def test_a_renamed_ship_keeps_its_history(game):
    game("jump Cassidine")
    game("ship rename Second 'Third Wind'")
    assert (game("status")["ship"], game("status")["location"]) == ("Third Wind", "Cassidine")
    assert "only ship" in game.barred("ship remove Third")
    game("ship add Tender")
    game("ship remove Third")
    assert (game("status")["ship"], game("log")["entries"][0]["ship"]) == ("Tender", "Third Wind")


def test_house_rules_are_laid_on_key_by_key(game):
    game.write(
        "house-rules.yaml",
        "frontier.fares.first: 500\nfrontier:\n  hazards:\n    ion-storm: {departure: -40}\n",
    )
    assert [game(f"frontier fare 1ly --class {each}")["cost"] for each in ("first", "storage")] == [
        500,
        30,
    ]
    assert (
        game("plot 8ly --adf 2 --hazard ion-storm:departure --hazard oort-cloud:intermediate")[
            "chance"
        ]
        == 0.25
    )
    game("rules set frontier.fares.first 600")
    shown = game("rules show fares")
    assert (shown["value"]["first"], shown["origin"], shown["changed"]) == ("600", "parent", True)


def test_every_shipped_rule_has_an_origin_and_fits_its_type():
    book = open_rulebook()
    for game in systems.GAMES:
        rules = [book.rule(game.section, name) for name in book.names(game.section)]
        assert {rule.origin for rule in rules} <= {"printed", "parent", "ours"}
        assert all(rule.about for rule in rules)
        import_module(game.module()).check(
            book, [rule.key.partition(".")[2] for rule in rules if rule.value]
        )


@pytest.mark.parametrize(
    "saved", sorted(SAVED.glob("*/*/campaign.yaml")), ids=lambda path: "-".join(path.parts[-3:-1])
)
def test_a_campaign_saved_by_an_earlier_release_opens_whole(gm, monkeypatch, saved):
    """These folders are never edited. A new format version adds its own beside them."""
    import json

    shutil.copytree(saved.parent, "game")
    monkeypatch.chdir("game")
    then = json.loads(Path("expected.json").read_text("utf-8"))
    assert gm("check")["ok"]
    status = gm("status")
    assert within(status, then["status"]) == then["status"]
    entries = gm("log")["entries"]
    assert [entry["text"] for entry in entries] == then["log"]
    if "details" in then:
        assert [entry["details"] for entry in entries] == then["details"]
        rolls = [[[roll["label"], roll["value"]] for roll in each["rolls"]] for each in entries]
        assert rolls == then["rolls"]
    gm(then["next"] + " --no-halt" * then["next"].startswith(("jump", "continue")))
    status = gm("status")
    assert status["location"] == then["then"]
    assert then.get("then_hours") in (None, status["elapsed_hours"])
    while gm.run("undo").status == 0:
        assert gm("check")["ok"]
    assert gm("status")["elapsed_hours"] == 0


def within(now, then):
    """Less the keys that have been added since."""
    if isinstance(then, dict):
        return {key: within(now[key], then[key]) for key in then}
    return list(map(within, now, then)) if isinstance(then, list) and len(now) == len(then) else now
