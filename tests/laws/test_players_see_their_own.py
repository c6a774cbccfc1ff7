"""Law 4: the players see only what their ships have seen."""

import random
import shutil
from pathlib import Path

import pytest

from gmtravel import systems
from gmtravel.rulebook.book import open_rulebook
from tests.laws.setups import COMMANDS, leave, sample_for, set_up

SHORTCUT = """unit: ly
systems: [{name: Den, at: [20, 20], secret: yes}]
lanes:
  - {from: Prenglar, to: Den, length: 2}
  - {from: Den, to: White Light, length: 2}
  - {from: Prenglar, to: Theseus, length: 3, secret: yes}
"""
DOINGS = [
    *("jump Den", "jump Dramune --uncharted --by jumps --roll chart=1", "misjump 1pc --override"),
    *("jump 'White Light' --stop-after 1h", "advance 3d", "note Lurking", "set place Den", "jump 1ly"),
]  # fmt: skip
LOOKS = ("status", "plot Dramune", "map", "log --full", "log --at Cassidine", "recap", "ship list")


def secret_doings(drive, dice):
    """A rival with this drive, which has been played and is still the current ship."""

    def play(gm):
        gm.write("charts/more.yaml", SHORTCUT)
        gm(f"ship add Rival --drive {drive}")
        gm("note Hm --ship Rival")
        worked = [gm.run(f"{line} --ship Rival").status == 0 for line in dice.sample(DOINGS, 6)]
        assert any(worked)

    return play


def secret_note(gm):
    gm("note Spy --secret --due 1y")
    gm("ship add Rival")
    gm("advance 3d --ship Rival")


# `reveal` refuses --players, and test_reveal.py shows that its refusal is always the same.
@pytest.mark.parametrize("name", [e for e in COMMANDS if e not in ("init", "chart new", "reveal")])
def test_no_command_answers_differently_for_a_secret(gm, monkeypatch, name):
    monkeypatch.setattr("gmtravel.api.session.fresh_seed", lambda: 7)
    dice, answers, command = random.Random(name), [], COMMANDS[name]
    drive = dice.choice(list(systems.drive_names(open_rulebook())))
    secrets = secret_doings(drive, dice) if sample_for(name) == "frontier" else secret_note
    for first in ((), (secrets,)):
        words = [*set_up(gm, name, first), "--players"]
        words = ["undo", "--players"] if name == "undo" else words  # they go one at a time
        words += ["--dry-run"] * ("dry_run" in {*command.common, *command.own})
        runs = [gm.run([*words, *extra]) for extra in (["--json"], [])]
        assert [each.status for each in runs] == [0, 0], runs
        answers.append((runs, [path.read_bytes() for path in Path().glob("*.[hs][tv]*")]))
        leave(gm)
    assert answers[0] == answers[1]


@pytest.mark.parametrize("drive", systems.drive_names(open_rulebook()))
def test_another_ships_doings_change_no_answer(gm, monkeypatch, drive):
    monkeypatch.setattr("gmtravel.api.session.fresh_seed", lambda: 7)
    answers = []
    for pursued in (False, True):
        gm.begin("--from frontier")
        if pursued:
            secret_doings(drive, random.Random(drive))(gm)
            gm("ship use Rival")
        gm("jump Cassidine --ship second --adf 2 --roll risk=1")
        answers.append([gm.screen(f"{line} --players") for line in LOOKS])
        answers[-1].append(gm.rejects("status --ship Rival --players"))
        leave(gm)
    assert answers[0] == answers[1]


def test_who_is_the_party(game):
    def theirs():
        return [ship["name"] for ship in game("ship list --players")["ships"]]

    game.edit("ships/second-wind.yaml", "party: yes", "")
    game("ship add Fang")
    assert "party: yes" in Path("ships/second-wind.yaml").read_text("utf-8")
    game("ship add Tender --party")
    assert theirs() == ["Second Wind", "Tender"]
    game("set party yes --ship Fang")
    assert theirs() == ["Fang", "Second Wind", "Tender"]
    game("undo")
    assert theirs() == ["Second Wind", "Tender"]


def test_a_party_ship_takes_a_secret_way_only_when_it_is_named(game):
    game.write("charts/more.yaml", SHORTCUT)
    assert "Add --via Den to take it" in game.run("plot 'White Light'").err
    assert "Add --via Theseus to take it" in game.run("plot Theseus").err
    assert not game.run("plot 'White Light' --players").err
    assert game("jump 'White Light' --dry-run")["legs"][0]["to"] == "Timeon"
    assert game("plot Theseus --via Theseus")["distance"] == 3
    assert game("jump 'White Light' --via Den")["legs"][0]["to"] == "Den"
    assert game("plot Prenglar --players")["distance"] == 4
    assert game("plot Prenglar Theseus --players")["distance"] == 14
    game("undo")
    assert "no place" in game.rejects("chart show Den --players")
    game("jump Theseus --via Theseus")
    assert game("plot Prenglar --players")["distance"] == 3


def test_a_suggested_command_keeps_players(game):
    for line in ("status", "plot Athor", "jump Athor --stop-after 1h", "chart new 3"):
        commands = [
            each
            for each in game.screen(f"{line} --players").splitlines()
            if each.startswith("gmtravel")
        ]
        assert commands and all(each.endswith("--players") for each in commands)


@pytest.mark.parametrize(
    "look",
    [
        "refuel",
        "frontier locate --dry-run --roll locate=1",
        "reroll symptom:Harrok --dry-run",
        "jump 1ly --dry-run --roll circuit=1",
    ],
)
def test_no_command_tells_where_a_lost_ship_is_or_who_sees_things(gm, monkeypatch, look):
    answers = []
    for secrets in (
        "misjump.length=5 --roll misjump.bearing=15 --roll save:Harrok=1",
        "misjump.length=1 --roll misjump.bearing=7 --roll save:Harrok=99 --roll symptom:Harrok=55",
    ):
        gm.begin("--from frontier")
        gm(f"misjump Cassidine --seed 1 --roll {secrets}")
        answers.append(gm.run(f"{look} --players" + " --seed 1"))
        monkeypatch.chdir("..")
        shutil.rmtree("game")
    assert answers[0] == answers[1]
