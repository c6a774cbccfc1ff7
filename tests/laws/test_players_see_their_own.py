"""Law 4: the players see only what their ships have seen."""

import random
import shlex
import shutil
from pathlib import Path

import pytest

from gmtravel import systems
from gmtravel.api.catalog import all_commands
from gmtravel.rulebook.book import open_rulebook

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
# Every command's own example; those that would save are dry runs.
LOOKS = [
    [*shlex.split(command.example), *["--dry-run"] * ("dry_run" in {*command.common, *command.own})]
    for name, command in all_commands()
    if name not in ("shell", "completion", "init", "chart new", "chart info")
] + [
    shlex.split(line)
    for line in (
        "chart info",
        "plot Dramune",
        "status --ship Fang",
        "map",
        "log --full",
        "log --at Cassidine",
    )
]


def seen(gm):
    looks = [gm.run([*words, "--players", *extra]) for words in LOOKS for extra in (["--json"], [])]
    return looks, Path("log.html").read_bytes(), Path("handout.svg").read_bytes()


@pytest.mark.parametrize("drive", systems.drive_names(open_rulebook()))
def test_another_ships_doings_change_no_answer(gm, monkeypatch, drive):
    monkeypatch.setattr("gmtravel.api.request.fresh_seed", lambda: 7)
    dice, answers = random.Random(drive), []
    for pursued in (False, True):
        gm.begin("--from frontier")
        if pursued:
            gm.write("charts/more.yaml", SHORTCUT)
            gm(f"ship add Fang --drive {drive}")
            gm("ship use Fang")
            assert [gm.run(line).status for line in ("note Hm", *dice.sample(DOINGS, 4))].count(0)
        gm("jump Cassidine --ship second --adf 2 --roll risk=1")
        answers.append(seen(gm))
        monkeypatch.chdir("..")
        shutil.rmtree("game")
    for alone, pursued in zip(*(looks for looks, _, _ in answers), strict=True):
        assert alone == pursued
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
    assert "--via Den takes it" in game.run("plot 'White Light'").err
    assert "--via Theseus takes it" in game.run("plot Theseus").err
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
