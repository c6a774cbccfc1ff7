"""The log as a story, its chapters, the recap, and the players' screen."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from gmtravel import systems
from gmtravel.rulebook.book import open_rulebook


def texts(log):
    return [each["text"] for each in log["passages"]]


@pytest.mark.parametrize("drive", systems.drive_names(open_rulebook()))
def test_any_drives_halted_voyages_can_be_told_from_any_entry(gm, drive):
    gm.begin(f"--drive {drive}")
    gm(f"ship add Gig --party --drive {drive}")
    for line in ("dispatch 1pc --ship Gig --override", "jump 1pc --stop-after 1h --override"):
        gm.run(line)
    for line in ("note Hm", "advance 2h", "continue", "advance 9d", "advance 90d"):
        gm.run(line)
    for last in range(1, 8):
        assert all(texts(gm(f"log --last {last} --players")) + texts(gm(f"log --last {last}")))


def test_a_halt_with_nothing_in_between_does_not_change_the_log(game):
    game("jump Theseus --freeze all --seed 1 --roll machinery=100,100,100")
    whole = game("log --players")
    assert len(whole["passages"]) == 3
    prose = "The Second Wind left Prenglar on FY 61.001 and reached Timeon after 8 days."
    assert whole["passages"][0]["details"][0] == prose
    game("undo")
    game("jump Theseus --freeze all --stop-after 3d")
    for line in ("continue --legs 1", "continue --stop-after 9d", "continue"):
        game(f"{line} --roll machinery=100,100")
    halted = game("log --players")
    for one, other in zip(whole["passages"], halted["passages"], strict=True):
        assert all(one[key] == other[key] for key in ("text", "began", "date"))
        assert one["details"][0] == other["details"][0]
    assert [each["numbers"] for each in halted["passages"]] == [[1, 2], [3, 4], [4]]
    assert not any("Gravity" in line for line in halted["passages"][0]["details"])
    assert game("status")["recent"][-1] == texts(halted)[-1] == texts(game("log --last 1"))[-1]


def test_a_voyage_breaks_wherever_something_else_happened(game):
    game("note --chapter One")
    game("jump Timeon --roll save:Pell=100 --roll symptom:Pell=12 --stop-after 5d --seed 1")
    for line in ("treat Pell electroshock", "note --chapter Two", "continue"):
        game(line)
    _, out, cure, _, arrival = game("log")["passages"]
    assert "Pell fell ill with catatonia" in str(out["details"]) and "electroshock" in cure["text"]
    assert (out["began"], out["date"]) == ("FY 61.001 00:00", "FY 61.006 00:00")
    assert (arrival["began"], arrival["date"]) == (out["date"], "FY 61.009 00:00")
    assert texts(game("log --chapter One"))[1] == "Under way to Timeon, 5 d after leaving."
    assert game("recap")["happened"] == [arrival]
    mechanics = ("our ruling", "Star spinners", "STR")
    assert all(word in game.says("log --full") for word in mechanics)
    assert not any(word in game.says("log --full --players") for word in (*mechanics, "It is FY"))


def test_a_forgotten_note_is_filed_under_its_date(game):
    game("note --chapter One")
    game("jump Timeon --freeze all --roll machinery=100")
    game("note --chapter Two")
    (warning,) = game("note 'A stowaway.' --on 61.003")["warnings"]
    assert '--on "61.003 00:00"' in warning
    assert "is too late" in game.rejects("note Later --on 61.010")
    assert "plain note" in game.rejects("note Later --on 61.003 --due 3d")
    game("reroll machinery=99 --entry 2")
    game("note --amend 4 'Two stowaways.'")
    _, out, note, arrival = game("log --chapter One")["passages"]
    assert (note["text"], note["date"]) == ("Two stowaways.", "FY 61.003 19:59")
    assert out["date"] == arrival["began"] == note["date"] and "Arrived" in arrival["text"]
    assert texts(game("log --chapter Two")) == ["Two"]
    assert game("recap")["happened"] == [out, note, arrival]


def test_a_note_can_be_moved_to_another_date(game):
    game("jump Timeon --freeze all --roll machinery=100")
    game("note 'A stowaway.'")
    game("advance 2d")
    game("note 'The ransom.' --at Dramune")
    before = game("log")["passages"]
    assert "is too late" in game.rejects("note --amend 2 --on 61.010")
    assert "plain note" in game.rejects("note --amend 4 --on 61.003")
    assert "filed under FY 61.003 05:00" in game.says("note --amend 2 --on '61.003 05:00'")
    game("reroll machinery=99 --entry 1")
    _, note, *_ = game("log --players")["passages"]
    assert (note["text"], note["date"]) == ("A stowaway.", "FY 61.003 05:00")
    game("undo 2")
    assert game("log")["passages"] == before


def test_a_persons_log_follows_them_from_ship_to_ship(game):
    game("ship add Gig --party --at Timeon")
    game("jump Timeon --freeze all")
    game("crew move Pell --to Gig")
    game("jump Prenglar --freeze all")
    game("jump 'White Light' --freeze all --ship Gig --override")
    flown = [each for each in game("log --who Pell")["passages"] if each["kind"] == "voyage"]
    assert [each["ship"] for each in flown] == ["Second Wind", "Gig"]


def test_a_dispatched_ship_is_sent_then_flies_and_shows_its_scenes(game):
    game("rules set tables.dockside '[A comet]'")
    game("rules set encounters '[{when: arrival, table: dockside}]'")
    game("ship add Gig --party")
    game("dispatch 'White Light' --ship Gig")
    game("advance 30d --no-halt")
    sent, *legs = game("log --ship Gig")["passages"]
    assert "is dispatched" in sent["text"] and len(legs) == 2
    assert game.says("log").count("00:00: A comet") == 2
    game("reveal 2.1")
    assert game.says("log --players").count("A comet") == 1
    assert game.says("log --players --full").count("Encounter:") == 1


def test_calls_and_narrowing(game):
    game("jump Timeon --roll save:Pell=99 --roll symptom:Pell=22")
    for line in ("note 'Harrok haggles.'", "advance 2d", "jump Prenglar --freeze all", "note Home"):
        game(line)
    stay = {"place": "Timeon", "arrived": "FY 61.009 00:00", "left": "FY 61.011 00:00"}
    assert game("log --at timeon")["calls"] == [{"ship": "Second Wind", **stay}]
    assert game("log")["calls"][1]["left"] is None
    assert [each["number"] for each in game("log --at Timeon")["entries"]] == [1, 2, 3, 4]
    assert 1 in (pell := [e["number"] for e in game("log --who pell")["entries"]]) and 2 not in pell
    assert "Harrok haggles." in texts(game("log --who Harrok"))
    assert "Timeon" in game.rejects("log --at Timeom")


def test_a_party_ship_is_logged_however_a_secret_ships_time_is_cut(gm):
    copies = []
    for waits in (["30d"], ["1h", "8d", "3d", "40d"]):
        gm.begin("--from frontier")
        gm("ship add Fang")
        gm("dispatch 'White Light' --seed 5")
        for wait in waits:
            gm(f"advance {wait} --ship Fang")
        for kind in ("md", "html", "csv", "json"):
            gm(f"log --players --out log.{kind}")
        copies.append([path.read_text("utf-8") for path in sorted(Path().glob("log.*"))])
        assert [c["place"] for c in gm("log --players")["calls"]] == ["Timeon", "White Light"]
        assert gm("log --ship Fang")["calls"] == []
        gm.monkeypatch.chdir("..")
        shutil.rmtree("game")
    assert copies[0] == copies[1]
    assert all("Arrived at White Light" in each and "Fang" not in each for each in copies[0])


def test_housekeeping_and_dice_fold_away(game):
    game("jump Cassidine --adf 2 --roll risk=10")
    game("set fuel 3")
    assert "Fuel is now" not in game.says("log") and "Fuel is now 3" in game.says("log --full")
    game("log --out log.html")
    story, dice, chores = (
        Path("log.html").read_text("utf-8").partition("<main>")[2].split("<details")
    )
    assert "Risk" not in story and "risk: 10 on" in dice and dice.count("(typed in)") == 1
    assert "Fuel is now 3" in chores


def test_house_rules_are_recorded_for_the_referee(game):
    game("rules set frontier.gentle yes")
    assert "frontier.gentle is now yes" in game.says("log")
    game("advance 1d")
    game.write("house-rules.yaml", "")
    game("note Hm")
    assert [text for text in texts(game("log")) if "House" in text] == [
        "House rule: frontier.gentle is now yes.",
        "House rule: frontier.gentle is dropped.",
    ]
    assert "House" not in str(game("log --players"))


def test_chapters_and_the_recap(game):
    assert game("recap")["chapter"] is None
    game("note --chapter 'Out of Prenglar'")
    game("note First")
    game("note --chapter Cassidine")
    game("jump Cassidine --adf 2 --roll risk=1 --roll save:Pell=100 --roll symptom:Pell=5")
    game("note Rent --due 9d")
    game("note --secret Ambush --due 2d")
    assert texts(game("log --chapter 1")) == texts(game("log --chapter out"))
    assert texts(game("log --chapter 1")) == ["Out of Prenglar", "First"]
    assert "2 chapters" in game.rejects("log --chapter 3")
    recap = game("recap")
    assert recap["chapter"] == recap["ships"][0]["location"] == "Cassidine"
    assert [each["text"] for each in recap["coming"]] == ["Ambush", "Rent"]
    assert "Pell" in [each["name"] for each in recap["ill"]] and "First" not in str(recap)
    assert "Ambush" not in str(game("recap --players"))
    game("note --chapter Next")
    assert game("recap")["happened"] == recap["happened"]


@pytest.mark.parametrize(("columns", "lines"), [(80, 24), (132, 50), (44, 16), (20, 8)])
def test_the_screen_fits(game, monkeypatch, columns, lines):
    game("jump Theseus --stop-after 10d")
    game(["note", "A long\nnote, 東京 " * 30])
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("LINES", str(lines))
    shown = game.screen("screen").splitlines()
    assert len(shown) <= lines and max(map(len, shown)) <= columns and "FY 61.011" in shown[0]


def test_the_screen_follows_saves_and_resizes_but_no_secret(game):
    pexpect = pytest.importorskip("pexpect")
    environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
    words = ["-m", "gmtravel", "screen"]
    child = pexpect.spawn(sys.executable, words, env=environment | {"TERM": "xterm"}, timeout=30)
    try:
        child.expect_exact("all well")
        game("jump Timeon --stop-after 2d")
        child.expect_exact("Under way to Timeon, 2 d after leaving.")
        for line in (
            "note --secret Spy",
            "ship add Fang",
            "jump Athor --ship Fang --stop-after 1d",
        ):
            game(line)
        game("note Public")
        child.expect_exact("Public")
        assert child.before.count(b"\x1b[H") == 1  # the secrets drew no frame of their own
        child.setwinsize(10, 30)
        child.expect_exact("FY 61.003 00:00  Second Win...")
        game.edit("ships/fang.yaml", "name:", "nme:")
        child.expect_exact("Waiting for the referee")
        child.sendintr()
        child.expect(pexpect.EOF)
        assert child.wait() == 0 and b"fang" not in child.before.lower()
    finally:
        child.close(force=True)


def test_to_be_adrift_is_no_call(game):
    game("misjump Cassidine --freeze all --rule frontier.misjump.within=0")
    assert game("log")["calls"] == game("log --players")["calls"] == []


def test_the_shells_campaign_is_the_screens(gm):
    gm.run("init elsewhere --from frontier")
    assert "Second Wind" in gm.run("shell -C elsewhere", "screen\n").out


def test_dates_within_a_leg_find_it_and_status_dates_a_late_note(game):
    game("jump Timeon --seed 1 --freeze all")
    assert "Timeon" in game.says("log --since 61.003 --until 61.004")
    game("note 'Met a man' --on 61.003")
    assert "FY 61.003 19:59 Met a man" in game.says("status")
    assert "before the campaign began" in game("note Old --on 60.002")["warnings"][0]


def test_what_is_told_late_is_listed_at_the_place_of_its_date(game):
    safe = "--freeze all --roll machinery=100"
    game(f"jump Cassidine {safe} --encounters --roll frontier-encounters-chance=1")
    game("advance 2d")
    game(f"jump Dramune {safe}")
    game("reveal 1")
    game("note 'A brawl.' --on 61.009")
    for told in ("Encounter:", "A brawl."):
        assert told in game.says("log --players --at Cassidine")
        assert told not in game.says("log --players --at Dramune")


def test_status_dates_an_arrival_by_its_leg_and_lists_in_order(gm):
    gm.begin("--from jump")
    gm("jump 'Halfway House' --stop-after 9d --roll jump=12 --roll duration=20")
    gm("note Earlier --on 002-1105")
    arrival = next(each for each in gm("log")["passages"] if "Arrived" in each["text"])
    assert gm("status")["recent"] == ["Earlier", arrival["text"]]
    assert f"{arrival['date']} Arrived at Ostler" in gm.says("status")
    assert gm("log")["entries"][-1]["date"] == "002-1105 23:59"


def test_a_dispatch_is_logged_when_it_is_ordered(game):
    game("ship add Fang")
    game("advance 14d")
    game("dispatch Timeon --ship Fang --depart now --seed 1")
    last = game("log")["passages"][-1]
    assert (last["date"], last["text"]) == ("FY 61.015 00:00", "Fang is dispatched to Timeon.")
    assert game("log --since 61.010")["entries"][-1]["kind"] == "dispatch"
    assert "dispatch" not in [each["kind"] for each in game("log --until 61.005")["entries"]]


def test_a_delay_and_an_illness_to_come_are_kept_from_the_players(gm):
    gm.begin("--from jump")
    gm("jump Ostler --roll engineer=7 --roll jump=2 --seed 1 --stop-after 2d")
    assert "delayed" in gm.says("log --full") and "delayed" not in gm.says("log --players --full")
    assert "needs no treatment" in gm.barred("treat Cobb --players")


def test_the_players_learn_how_a_jump_ends_only_when_it_does(gm):
    gm.begin("--from jump")
    gm("misjump Ostler --stop-after 3d --seed 1")
    ahead = {"scatter", "bearing", "duration"}
    assert ahead <= {roll["label"] for roll in gm("why")["rolls"]}
    assert not ahead & {roll["label"] for roll in gm("why --players")["rolls"]}
    gm("note Cards")
    assert "headaches" not in gm.says("log --players --full")
    assert len(gm("continue")["sickness"]) == 4
    told = gm.says("log --players --full")
    assert told.count("headaches") == 1 and told.index("Cards") < told.index("headaches")


def test_a_mishap_on_the_way_is_not_put_at_the_destination(gm):
    gm.begin("--from jump")
    rolls = "--roll engineer=5,5 --roll jump=5,12"
    assert "Halfway House (inaccurate at Ostler)" in gm.says(f"jump 'Halfway House' {rolls}")
