"""Two campaigns that differ only in a secret look the same to the players, byte for byte."""

import shutil
from pathlib import Path

import pytest

HIDDEN = """unit: ly
systems:
  - {name: Cassiopeia, at: [21, 16], secret: yes}
  - {name: Cassidine, secret-notes: An ambush.}
lanes:
  - {from: Prenglar, to: White Light, length: 3, secret: yes}
  - {from: Prenglar, to: Cassiopeia}
hazards:
  - {kind: black-hole, at: [8, 21], radius: 1, secret: yes}
"""
WELL = "--seed 1 --roll save:Harrok="
# What is done in the one campaign, and what in the other.
SECRETS = {
    "a circuit's life": ("set circuit-life 900", "set circuit-life 0"),
    "a house rule on it": ("roll 1", "rules set frontier.circuit_life 7"),
    "a lost ship's place": tuple(
        f"misjump Cassidine --seed 1 --roll misjump.length=5 --roll misjump.bearing={n}"
        for n in (15, 7)
    ),
    "a misjump not yet felt": tuple(
        f"jump Cassidine --stop-at-void --seed 1 {how}"
        for how in ("--roll misjump.length=2 --hours 1", "--roll misjump.length=9 --hours 1")
    ),
    "a secret note": ("roll 1", "note --secret 'The cook is a spy.'"),
    "a hallucination": (f"vts {WELL}1", f"vts {WELL}99 --roll symptom:Harrok=55"),
    "a hidden lane, system and hazard": ("roll 1", None),
}
LOOKS = (
    *(
        "status",
        "log",
        "log --full",
        "why",
        "why 1",
        "why 9",
        "map",
        "map Prenglar 'White Light'",
        "check",
    ),
    *(
        "plot 'White Light'",
        "plot Athor --adf 2",
        "plot Prenglar Dramune --alternatives 2",
        "plot Cassi",
        "plot Casiopia",
    ),
    *(
        "odds Dramune",
        "odds Athor --adf 2",
        "odds 8ly",
        "vts --odds",
        "frontier fare Prenglar 'White Light'",
    ),
    *(
        "ship list",
        "ship show",
        "crew list",
        "crew show Harrok",
        "treat Harrok talk",
        "rules list",
        "rules show circuit_life",
    ),
    *(
        "chart info",
        "chart show Cassidine",
        "chart near Prenglar 9ly",
        "chart distance Prenglar 'White Light'",
    ),
    *(
        "advance 1h --dry-run",
        "frontier circuit --new --dry-run",
        "set Harrok no fever",
        "jump Athor Araks",
        "undo --dry-run",
    ),
)
EXPORTS = (
    *(f"log --out out.{kind}" for kind in ("md", "csv", "json", "html")),
    "map --out out.svg",
)


def seen(gm, flag):
    looks = {
        line + json: gm.run(f"{line} {flag} {json}") for line in LOOKS for json in ("", "--json")
    }
    for line in EXPORTS:
        looks[line] = gm.run(f"{line} {flag}"), Path(line.split()[-1]).read_bytes()
    return looks


@pytest.mark.parametrize("secret", SECRETS)
def test_the_players_cannot_tell(gm, monkeypatch, secret):
    players, referee = [], []
    for doing in SECRETS[secret]:
        gm.begin("--from frontier")
        gm("note Launched")
        gm.write("charts/more.yaml", HIDDEN if doing is None else "unit: ly\nsystems: []\n")
        gm(doing or "roll 1")
        gm("note Onward")
        players.append(seen(gm, "--players"))
        referee.append(seen(gm, ""))
        monkeypatch.chdir("..")
        shutil.rmtree("game")
    assert players[0] == players[1]
    assert referee[0] != referee[1]


def test_play_in_front_of_the_players_keeps_secrets_and_the_seed(game):
    line = "misjump Cassidine --seed 77123 --roll misjump.length=5 --roll misjump.bearing=15 --roll save:Harrok=99 --roll symptom:Harrok=55"
    for output in (
        game.screen(f"{line} --dry-run --players"),
        game.screen(f"{line} --players --json"),
        game.screen("why --players --json"),
    ):
        assert not any(
            word in output
            for word in ("Dixon", "77123", "hallucination", "misjump.", "circuit.life")
        )
    assert game("status")["location"] == "Dixon's Star"


def test_a_hazard_that_the_players_do_not_know_of_still_counts(game):
    game.write("charts/more.yaml", HIDDEN)
    flight = game("jump Athor --adf 2 --roll risk=51 --players")
    assert flight["outcome"] == "misjump"
    assert "black-hole" not in str(flight) + game.says("why --players")


def test_no_override_flies_a_lost_ship_in_front_of_the_players(game):
    game("misjump Cassidine")
    for flight in ("jump Timeon", "jump Timeon --dry-run", "continue"):
        assert "The ship is lost" in game.barred(f"{flight} --override --players")
    assert game("continue --override")["legs"]


def test_the_environment_makes_a_terminal_safe(game, monkeypatch):
    game("misjump Cassidine")
    monkeypatch.setenv("GMTRAVEL_PLAYERS", "1")
    assert game("status")["location"] == "lost in space"


@pytest.mark.parametrize(
    "line",
    [
        "imperfect runup --roll lost.clock=",
        "misjump Meridian --roll pilot.breakdown=1 --roll lost.breakdown=1 --roll catastrophe=success --roll lost.impulse=",
    ],
)
def test_another_games_lost_ship_is_secret_too(gm, line):
    gm.begin("--from imperfect")
    assert "lost_distance" not in gm(f"{line}7 --players")
    for command in ("status", "ship list", "ship show", "why", "log --full", "map"):
        assert "empty space" not in gm.says(f"{command} --players") + gm.says(
            f"{command} --players --json"
        )
    assert "empty space" in gm.says("status")
    for flight in ("jump Meridian --dry-run", "jump Meridian --override"):
        assert "The ship is lost" in gm.barred(f"{flight} --players")


def test_the_referees_page_marks_only_the_secret_lines(game):
    game("misjump Cassidine --seed 1")
    game("log --out log.html")
    marked = [
        line for line in Path("log.html").read_text("utf-8").split("\n") if ' referee">' in line
    ]
    assert any("Only you know where" in line for line in marked)
    assert not any("The ship is lost" in line for line in marked)
