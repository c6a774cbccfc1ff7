"""Changing the past: `undo N`, an old roll, and a note's words."""

import shutil
from pathlib import Path

import pytest

SICK = "jump Cassidine --adf 2 --seed 1 --roll risk=10 --roll symptom:Pell=5 --roll save:Pell="
LATER = (
    *("note 'They meet the broker.' --due 1d", "ship add Fang", "dispatch Athor --ship Fang --seed 2"),
    *("advance 2d --seed 3", "ship add Gig --party --at Cassidine", "crew move Harrok --to Gig"),
    *("rules set frontier.gentle no", "jump Prenglar --seed 4 --stop-after 1d", "continue --seed 5"),
)  # fmt: skip


def journal():
    return Path("journal.jsonl").read_bytes()


def state(gm):
    log = gm("log")
    ships = [gm(f"status --ship '{ship['name']}'") for ship in gm("ship list")["ships"]]
    return ships, log["passages"], log["calls"]


def test_one_redo_restores_all_that_an_undo_took_back(game):
    for _ in range(3):
        game("advance 1d")
    assert "Only 3 entries" in game.barred("undo 4")
    assert len(game("undo 2")["entries"]) == 2
    assert (game("status")["elapsed_hours"], journal().count(b"\n")) == (20, 4)
    game("redo")
    assert game("status")["elapsed_hours"] == 60


def test_a_retcon_is_as_if_the_die_had_fallen_so(gm):
    states = []
    for save in (1, 100):
        shutil.rmtree("game", ignore_errors=True)
        gm.begin("--from frontier")
        for line in (f"{SICK}{save}", *LATER):
            gm(line)
        states.append(state(gm))
        gm.monkeypatch.chdir("..")
    gm.monkeypatch.chdir("game")
    before = journal()
    assert gm("reroll save:Pell=1 --entry 1 --dry-run")["saved"] is False and journal() == before
    assert gm("reroll save:Pell=1 --entry 1")["replayed"] == 6
    assert journal().startswith(before) and journal().count(b"\n") == before.count(b"\n") + 1
    assert state(gm) == states[0] != states[1]
    gm("undo")
    assert state(gm) == states[1]
    gm("redo")
    assert state(gm) == states[0]
    gm("undo 8")
    assert gm("log")["entries"] == []
    gm("redo")
    assert state(gm) == states[0] and gm("check")["ok"]


def test_a_retcon_that_makes_nonsense_changes_nothing(game):
    for line in (f"{SICK}1", "note Landed", "jump Prenglar"):
        game(line)
    assert "Entry 3 (jump" in game.barred("reroll risk=100 --entry 1")
    assert "no entry 4" in game.rejects("reroll risk --entry 4")
    assert "Entry 2 has no roll" in game.rejects("reroll risk --entry 2")
    assert "--players" in game.barred("reroll risk --entry 1 --players")


def test_an_edited_sheet_does_not_rewrite_history(game):
    for line in (f"{SICK}100", "note Landed", "crew remove Harrok"):
        game(line)
    assert "entry 1 (jump" in game.barred("reroll save:Pell=1 --entry 1")


@pytest.mark.parametrize("mending", ["--amend 1 'The smuggler calls.'", "--strike 1"])
@pytest.mark.parametrize("wait", ["1d", "3d"])
def test_a_note_is_mended_everywhere(game, mending, wait):
    def everything():
        looks = ("log --full", "why 1", "why 2", "status", "recap", "recap --players")
        kinds = ("md", "html", "csv", "json")
        for kind in kinds:
            game(f"log --out log.{kind}")
        files = [Path(f"log.{kind}").read_text("utf-8") for kind in kinds]
        return str([files, *map(game, looks)])

    game("note 'The broker calls.' --due 2d")
    game(f"advance {wait} --halt")
    game(f"note {mending}")
    assert "broker" not in everything()
    assert ("smuggler" in everything()) == ("amend" in mending)
    game("undo")
    assert "broker" in game.says("recap") and "smuggler" not in everything()


def test_mended_notes_stay_so_through_a_retcon(game):
    for line in (
        f"{SICK}100",
        "note Broker",
        "note Oops",
        "note --amend 2 Thief",
        "note --strike 3",
    ):
        game(line)
    game("reroll save:Pell=1 --entry 1")
    assert [each["text"] for each in game("log")["entries"]][1:] == ["Thief"]
    game("undo 3")
    assert [each["text"] for each in game("log")["entries"]][1:] == ["Broker", "Oops"]


def test_only_a_note_is_mended(game):
    game("advance 1d")
    game("note --secret Spy")
    assert "only a note" in game.rejects("note --strike 1")
    assert "no entry 2" in game.rejects("note --strike 2 --players")
    assert "only the note" in game.rejects("note --strike 2 Words")
    game("note --amend 2 Assassin")
    assert "Assassin" not in game.says("log --players")


def test_a_long_journal_is_read_alike_from_its_checkpoint(game, real, monkeypatch):
    monkeypatch.setattr("gmtravel.campaign.journal.WORTH_BYTES", 0)
    for line in (f"{SICK}100", "note A", "reroll save:Pell=1 --entry 1", "note --amend 2 B"):
        game(line)
    expected = state(game)
    game("undo 2")
    for _ in range(2):  # the first reading writes the checkpoint
        Path("journal.jsonl").touch()
        game("status")
    game("redo")
    assert state(game) == expected


def test_the_past_of_format_1_can_be_changed(gm):
    shutil.copytree(Path(__file__).parent.parent / "campaign/saved/1/hitchhiker", "game")
    gm.monkeypatch.chdir("game")
    before = gm("log")
    assert before["calls"] == []  # it has only just set out
    gm("note --amend 1 Everybody has a towel.")
    assert gm("log")["entries"][0]["text"] == "Everybody has a towel."
    gm("undo")
    assert gm("log") == before


def test_a_retcon_says_which_scene_now_stops_a_later_entry(gm):
    gm.begin("--from frontier", halts=True)
    gm("note Ransom --due 6d")
    gm("advance '1d6 days' --roll time=1")
    gm("jump Timeon --adf 2 --freeze all --roll risk=1 --roll machinery=100")
    assert "That is 1 d later than before." in gm.says("reroll time=5 --entry 2 --dry-run")
    (changed,) = gm("reroll time=5 --entry 2")["changed"]
    assert changed["text"].startswith("Under way") and changed["text"].endswith("Ransom")


def test_a_refused_retcon_gives_no_advice_that_is_for_the_past(gm):
    gm.begin("--from frontier", halts=True)
    gm("note Ransom --due 6d")
    gm("advance '1d6 days' --roll time=1")
    gm("jump Timeon --adf 2 --freeze all --roll risk=1 --roll machinery=100")
    gm("jump Prenglar --freeze all")
    said = gm.barred("reroll time=5 --entry 2")
    assert "already on its way to Timeon." in said and "`continue" not in said and "`undo`" in said


def test_a_retcon_passes_a_halt_whose_reminder_was_struck_out(gm):
    gm.begin("--from frontier", halts=True)
    gm("note Ransom --due 2d")
    assert gm("jump Cassidine --adf 2 --roll risk=5 --freeze all")["halted"]
    gm("continue")
    gm("note --strike 1")
    before = gm("status"), gm("log")["passages"]
    assert gm("reroll risk=6 --entry 2")["changed"] == []
    assert (gm("status"), gm("log")["passages"]) == before


@pytest.mark.parametrize(
    "lines",
    [
        ["note Broker --at Timeon", "jump Timeon --freeze all", "note --strike 2"],
        ["note Broker --due 9d", "note --done 2", "note --amend 2 Smuggler"],
    ],
)
def test_a_retcon_passes_a_reminder_that_was_edited_afterwards(game, lines):
    game("jump Cassidine --adf 2 --roll risk=5 --freeze all")
    for line in lines:
        game(line)
    before = game("log")["passages"]
    assert game("reroll risk=5 --entry 1")["changed"] == []
    assert game("log")["passages"] == before


def test_a_reroll_suggests_commands_for_the_right_ship(game):
    game("ship add Tender --party")
    game("jump Cassidine --ship Tender --adf 2 --roll risk=5 --stop-after 3d")
    assert game.says("reroll risk=6").endswith("gmtravel continue --ship Tender")
    game("dispatch Timeon --seed 1")
    game("note Later --ship Tender")
    game("continue --abandon")
    assert "gmtravel continue" not in game.says("reroll risk=7 --entry 1")


def test_several_numbered_rolls_are_changed_at_once(gm):
    gm.begin("--from jump")
    gm("misjump Ostler --seed 1 --roll scatter=5,6 --roll bearing=2")
    gm("reroll scatter#2=2 --roll scatter#1=1 --roll bearing=6")
    rolls = [each for each in gm("why")["rolls"] if each["label"] in ("scatter", "bearing")]
    assert [each["value"] for each in rolls] == [1, 2, 6]
    assert "Give scatter#1 a value too" in gm.rejects("reroll scatter#1 --roll scatter#2=3")


def test_two_rolls_given_their_own_values_keep_their_own_botches(gm):
    gm.begin("--from imperfect")
    was = gm("jump Tern --via Concord --via Meridian --seed 58")
    for one, other in ((1, 2), (2, 1)):
        now = gm(f"reroll pilot#{one}=7 --roll pilot#{other}=7 --dry-run")
        assert (now["legs"], now["hours"]) == (was["legs"], was["hours"])
