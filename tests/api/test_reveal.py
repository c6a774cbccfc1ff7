"""`reveal`: the players learn one secret, and nothing else."""

from pathlib import Path

import pytest

from gmtravel.cli.completion import candidates
from gmtravel.cli.console import Console
from tests.laws.setups import assert_advice_works, leave
from tests.laws.test_players_see_their_own import LOOKS, SHORTCUT

RISKED = "jump Cassidine --adf 2 --roll risk=1 --freeze all"


def sightings(gm):
    return [(e["name"], e["location"], e["date"]) for e in gm("ship list --players")["sightings"]]


def test_a_note_and_its_reminder_become_known(game):
    game("note --secret --due 30d The broker is a spy.")
    game("note --secret --due 40d The cook is too.")
    assert "broker" not in game.says("recap --players")
    game("reveal 1")
    assert "Revealed: The broker is a spy." in game.says("log --players")
    assert [e["text"] for e in game("recap --players")["coming"]] == ["The broker is a spy."]
    assert "cook" not in game.says("log --players --full")
    assert "revealed already" in game.rejects("reveal 1")
    game("undo")
    assert "broker" not in game.says("recap --players")


def test_a_revealed_note_cannot_be_given_new_secret_words(game):
    game("note --secret --due 30d SPY")
    game("reveal 1")
    assert "Write a new note" in game.rejects("note --amend 1 --secret NEWSECRET")
    assert [each["text"] for each in game("status --players")["reminders"]] == ["SPY"]


def test_a_note_aboard_a_secret_ship_does_not_name_the_ship(game):
    game("ship add Fang")
    game("ship use Fang")
    game("note --due 9d An ambush")
    game("reveal 1")
    told = game.says("recap --players") + game.says("log --players --json")
    assert "An ambush" in told and "Fang" not in told
    assert [each["text"] for each in game("recap --players")["coming"]] == ["An ambush"]


def test_a_place_comes_with_the_lanes_that_it_hid(game):
    game.write("charts/more.yaml", SHORTCUT)
    game("reveal den")
    assert game("plot 'White Light' --players")["distance"] == 4
    assert game("plot Theseus --players")["distance"] > 3
    assert "Den is now on the party's chart." in game.says("log --players")
    assert "not a secret" in game.rejects("reveal Den")
    game("undo")
    game.rejects("chart show Den --players")


def test_what_a_ship_does_after_a_sighting_changes_no_answer(gm, monkeypatch):
    monkeypatch.setattr("gmtravel.api.session.fresh_seed", lambda: 7)
    answers = []
    later = ("jump Timeon --ship Fang", "ship rename Fang Claw", "dispatch Theseus --ship Claw")
    for drive, doings in (("void", ()), ("void", later), ("tachyon", ("ship remove Fang",))):
        gm.begin("--from frontier")
        gm(f"ship add Fang --drive {drive}")
        for line in ("reveal Fang", *doings, RISKED, "map --players --out map.svg"):
            gm(line)
        looks = [f"{line} --players {flag}" for line in LOOKS for flag in ("", "--json")]
        answers.append([*map(gm.screen, looks), Path("map.svg").read_text("utf-8")])
        for line in ("recap", "ship list", "map"):
            assert "Fang was last seen at Prenglar, FY 61.001 00:00." in gm.says(
                f"{line} --players"
            )
        assert "The ship Fang is seen at Prenglar." in gm.says("log --players")
        assert "Fang (last seen)" in answers[-1][-1]
        leave(gm)
    assert answers[0] == answers[1] == answers[2]


def test_a_later_sighting_replaces_the_earlier_under_any_name(game):
    for line in ("ship add Fang", "reveal Fang", "ship rename Fang Claw"):
        game(line)
    date = game(RISKED)["date"]
    assert "not where the party is (Claw: Prenglar)" in game("reveal Claw")["warnings"][0]
    assert sightings(game) == [("Claw", "Cassidine", date)]
    game("undo")
    assert sightings(game) == [("Fang", "Prenglar", "FY 61.001 00:00")]
    game("set party yes --ship Claw")
    assert sightings(game) == []


def test_a_sighting_on_the_way_or_by_a_lost_party_gives_no_place_away(gm):
    answers = []
    for length in (1, 5):
        gm.begin("--from frontier")
        gm("ship add Fang")
        gm("jump Cassidine --stop-after 1d")
        assert "on the way to Cassidine" in gm.says("reveal Fang")
        assert "Fang (last seen)" in gm.says("map --players")
        gm("undo 2")
        gm(f"misjump Cassidine --seed 1 --freeze all --roll misjump.length={length}")
        assert "is seen in space" in gm.says("reveal Fang")
        answers.append([gm.screen(f"{line} --players") for line in ("map", "ship list --json")])
        leave(gm)
    assert answers[0] == answers[1]


def test_reveals_survive_a_retcon(game):
    game.write("charts/more.yaml", SHORTCUT)
    game("ship add Fang")
    for line in (RISKED, "note --secret --due 90d Spy", "note --secret Oops", "reveal 2"):
        game(line)
    for line in ("reveal 3", "reveal Den", "reveal Fang", "ship rename Fang Claw"):
        game(line)
    assert "was revealed" in game.rejects("note --strike 3")
    before = [game.screen(f"{line} --players") for line in LOOKS]
    assert game("reroll risk=1 --entry 1")["changed"] == []
    assert [game.screen(f"{line} --players") for line in LOOKS] == before
    game("reroll risk=100 --entry 1")
    status = game("status --players")
    assert sightings(game) == [("Fang", status["location"], status["date"])]
    assert status["location"] != "Cassidine" and status["reminders"][0]["text"] == "Spy"
    game("chart show Den --players")


def test_a_meeting_suggests_it_to_the_referee_alone(gm):
    gm.begin("--from frontier", halts=True)
    gm("ship add 'Red Fang' --at Timeon")
    line = "jump 'White Light' --freeze all --roll machinery=100,100"
    assert "reveal" not in gm.screen(f"{line} --no-halt")  # the party has left Timeon
    gm("undo")
    assert "reveal" not in gm.screen(f"{line} --players")
    gm("undo")
    assert 'reveal "Red Fang"' in assert_advice_works(gm, gm.run(line))
    assert "reveal" not in gm.screen("log --full")


@pytest.mark.parametrize(
    ("what", "said"),
    [
        ("1", "no secret note"),
        ("99", "There is no entry 99"),
        ("1.1", "has 0 encounters"),
        ("''", "no ship, place or log entry"),
        ("Fnag", "Did you mean Fang"),
        ("Second Wind", "players' own ship"),
        ("Timeon", "not a secret system"),
        ("Den", "ship:Den or place:Den"),
        ("Fa", "Fang or Fast"),
        ("Fang --ship Nobody", "Nobody"),
    ],
)
def test_bad_input_changes_nothing(game, what, said):
    game.write("charts/more.yaml", SHORTCUT)
    for line in ("note Hello", "ship add Fang", "ship add Fast", "ship add Den"):
        game(line)
    assert said in game.rejects(f"reveal {what}")


def test_a_ship_and_a_place_with_one_name(game):
    game.write("charts/more.yaml", SHORTCUT)
    game("ship add Den")
    game("ship add Timeon")
    for what, kind in (("ship:Den", "ship"), ("place:Den", "place"), ("Timeon", "ship")):
        assert game(f"reveal {what}")["events"][0]["what"] == kind


def test_the_players_cannot_use_it_to_look_for_secrets(game):
    game.write("charts/more.yaml", SHORTCUT)
    game("ship add Fang")
    game("note --secret Spy")
    refusals = {game.rejects(f"reveal {what} --players") for what in ("Fang", "Den", "1", "Nil")}
    assert len(refusals) == 1 and "Only the referee" in refusals.pop()
    assert candidates(["reveal"], "", Console()) == ["Fang", "Den"]
    assert candidates(["reveal", "--players"], "", Console()) == []


def test_an_encounter_is_revealed_and_nothing_else_of_its_entry(gm):
    gm.begin("--from frontier", halts=True)
    gm.write(
        "house-rules.yaml",
        "tables:\n  dock: {dice: 1D6, rows: {1-3: nothing, 4-6: A customs search}}\n"
        "encounters:\n  - {when: arrival, at: Timeon, table: dock}\n",
    )
    gm("ship add Fang --at Timeon")
    gm("note --secret Spy")
    line = "jump 'White Light' --freeze all --roll machinery=100 --roll dock=5"
    assert "reveal" not in gm.screen(f"{line} --players")
    gm("undo")
    assert "reveal 2" in assert_advice_works(gm, gm.run(line))
    assert "customs" not in gm.screen("log --players --full")
    gm("reveal 2")
    told = gm.screen("log --players --full") + gm.screen("log --players --json")
    assert "Encounter: A customs search" in told
    assert not [word for word in ("Fang", "Spy", "dock") if word in told]
    assert gm("reroll dock=5 --entry 2")["changed"] == []
    assert "would no longer make sense" in gm.barred("reroll dock=1 --entry 2")


def test_a_note_gives_away_no_secret_place_and_no_other_ships_bill(game):
    game.write("charts/more.yaml", SHORTCUT)
    game("note --secret --at Den A meeting")
    assert "First use `reveal Den`" in game.rejects("reveal 1")
    game("reveal Den")
    game("reveal 1")
    assert "A meeting" in game.says("status --players")
    game("ship add Fang")
    game("set funds 100 --ship Fang")
    game("pay 5 Wages --every 7d --ship Fang")
    assert "no secret note" in game.rejects("reveal 5")


@pytest.fixture
def docks(gm):
    gm.begin("--from jump", halts=True)
    gm.write(
        "house-rules.yaml",
        "tables:\n  dock: {dice: 1D6, rows: {1-2: DOCKA, 3-4: DOCKB, 5-6: DOCKC}}\n"
        "  deep: {dice: 1D6, rows: {1-2: nothing, 3-4: DEEPB, 5-6: DEEPC}}\n"
        "encounters: [{when: arrival, table: dock}, {every: 3d, table: deep}]\n",
    )
    return gm


@pytest.mark.parametrize("value", [1, 3])
def test_a_retcon_never_reveals_another_encounter(docks, value):
    docks("jump Ostler --seed 1 --roll deep=6")
    docks("reveal 1")
    assert "gone or different" in docks.barred(f"reroll deep={value} --entry 1")
    assert "Encounter: DEEPC" in docks.says("log --players")


@pytest.mark.parametrize("second", ["continue", "advance 30d"])
def test_later_entries_keep_their_dates_when_a_scene_is_rerolled_away(docks, second):
    docks("jump Ostler --seed 1 --roll deep=6")
    docks(f"{second} --roll deep=3")
    date = docks("continue --roll dock=1")["date"]
    for change in ("deep=1 --entry 1", "deep=1 --entry 2", "deep=6 --entry 1"):
        assert docks(f"reroll {change}")["changed"] == []
        status = docks("status")
        assert (status["location"], status["date"]) == ("Ostler", date)
    log = docks.says("log --full")
    assert ": DEEPC" in log and ": DEEPB" not in log and ": DOCKA" in log


def test_one_of_several_encounters_is_revealed_and_filed_under_its_date(docks):
    ran = docks.run("jump Ostler --seed 1 --roll deep=6,3 --roll dock=1 --no-halt")
    assert "reveal 1.3" in assert_advice_works(docks, ran)
    assert "`reveal 1.2` tells the players: DEEPB" in docks.rejects("reveal 1")
    assert "has 3 encounters" in docks.rejects("reveal 1.4")
    docks("reveal 1.2")
    assert "revealed already" in docks.rejects("reveal 1.2")
    docks("reroll deep#1=1 --entry 1")
    told = docks.says("log --players --full")
    assert "2, 007-1105 00:00 Encounter: DEEPB" in told and told.index("DEEPB") < told.index("Arr")
    assert "DEEPC" not in told and "DOCK" not in told


def test_a_dispatched_ships_encounters_are_suggested(docks):
    docks("ship add Pebble --party")
    docks("dispatch Ostler --ship Pebble --seed 1")
    advice = assert_advice_works(docks, docks.run("advance 20d"))
    docks(next(each for each in advice if each.startswith("reveal")))
    assert "(Pebble, " in docks.says("log --players")


def test_the_players_ship_is_told_when_a_secret_ship_is_named(game):
    game("ship add Fang")
    assert "crew of Second Wind" in game("reveal Fang --ship Fang")["warnings"][0]
    assert sightings(game) == [("Fang", "Prenglar", "FY 61.001 00:00")]


def test_dice_that_a_halt_left_unused_can_be_typed_again(docks):
    warnings = docks("jump Ostler --seed 1 --roll deep=6 --roll dock=3")["warnings"]
    assert warnings == [
        "Your roll dock=3 was not used yet. Type it again with `continue`. "
        "This command rolled: plot, engineer and jump. "
        "If you meant one of those, change it with `reroll`."
    ]


def test_a_revealed_encounter_is_in_the_recap_of_the_evening_that_revealed_it(docks):
    docks("note --chapter One")
    docks("jump Ostler --seed 1 --roll deep=6,3 --roll dock=1 --no-halt")
    docks("note --chapter Two")
    docks("note Later")
    docks("reveal 2.2")
    assert "DEEPB" in docks.says("recap --players")
