"""Places in words: in `chart show`, on arrival, and when a lost ship finds itself."""

from pathlib import Path

import pytest

SECTOR = """Hex\tName\tUWP\tRemarks\tPBG
0101\tAsh\tA788899-C\tRi Cp (Lost Ones)2\t713
0102\tMurk\tC?A?5??-?\t\t???
0103\tRock\tX100000-0\tBa Va\t000
0104\tBlank\tXXXXXXX-X\t\tXXX
0105\tRuin\tX5A5000-5\t\t000
0106\tRumour\tX??????-7\t\t502
"""
CHART = """unit: ly
systems:
  - {name: Home, at: [0, 0], fuel: refined}
  - name: Harrow
    at: [4, 0]
    worlds:
      - {name: Vault, population: O, secret: yes}
      - {name: Tillage, people: Human, trade: [A, fishing], gravity: 0.9, notes: It rains}
    notes: The customs house closes at dusk.
    secret-notes: Pirates run the port.
lanes:
  - {from: Home, to: Harrow}
"""
SAFELY = "--freeze all --no-halt --roll machinery=100,100"


def told(result, kind="described"):
    return [event for event in result["events"] if event["kind"] == kind]


@pytest.fixture
def sample(gm, monkeypatch):
    gm("init game --from frontier")
    monkeypatch.chdir("game")


@pytest.fixture
def show(gm):
    Path("veil.tab").write_text(SECTOR)
    return lambda words: gm(f"chart show {words} --chart veil.tab")


def test_a_profile_is_spelled_out(show):
    ash = show("Ash")
    for words in (
        *("rich world", "11,200 km", "0.9 g", "dense air", "80%", "has 700 million people"),
        *("impersonal bureaucracy", "excellent starport", "outside the home", "level is 12"),
        "1 asteroid belt and 3 gas giants",
    ):
        assert words in ash["description"][0]
    assert ash["remarks"] == ["rich (Ri)", "Cp", "(Lost Ones)2"]


def test_unknown_digits_are_left_out(show):
    assert show("Murk")["description"] == [
        "Murk is a world with an exotic atmosphere. You need an air supply outdoors. "
        "It has at least 100,000 people and a routine starport."
    ]
    assert "It has no people and no starport." in show("Rock")["description"][0]
    assert show("Blank")["description"] == []


def test_a_known_tech_level_is_given_when_the_people_are_none_or_unknown(show):
    assert "tech level is 5" in show("Ruin")["description"][0]
    assert "tech level is 7. The system has 2 gas giants." in show("Rumour")["description"][0]
    assert "tech level" not in show("Rock")["description"][0]


def test_a_house_rule_changes_the_words(gm, show):
    ash = show("Ash --rule worlds.trade_codes.Cp=capital --rule worlds.gravities.7=0.88")
    assert "capital (Cp)" in ash["remarks"]
    assert "0.88 g" in ash["description"][0]
    ran = gm.run("jump Cassidine --rule worlds.gravities.7=heavy")
    assert (ran.status, "should be a number" in ran.err) == (2, True)


def test_only_the_last_stop_is_described_and_the_log_keeps_it(gm, sample):
    (arrival,) = told(gm(f"jump Dramune {SAFELY}"))
    assert arrival["text"].startswith("Inner Reach is a moderately populated world in this")
    assert arrival["text"] in gm.says("log --players --full")
    assert not told(gm("advance 1d"))


def test_a_stop_on_the_way_is_described_but_not_a_halt_in_space(gm, sample):
    assert "Triad" in told(gm(f"jump Dramune --legs 1 {SAFELY}"))[0]["text"]
    assert not told(gm("continue --stop-at-void"))


def test_a_dispatched_ship_has_no_description(gm, sample):
    gm("ship add Fang --at Prenglar")
    gm("dispatch Cassidine --ship Fang --seed 1")
    later = gm("advance 20d --no-halt")
    assert told(later, "leg-ended")
    assert not told(later)


@pytest.mark.parametrize("reader", ["", "--players"])
def test_an_arrival_holds_no_secret(gm, reader):
    Path("marches.yaml").write_text(CHART)
    (arrival,) = told(gm(f"jump Home Harrow --chart marches.yaml --seed 1 {reader}"))
    assert arrival["text"] == (
        "Tillage is a world in this system. Its people are Human, and they work in agriculture "
        "and fishing. Gravity is 0.9 g. It rains. The customs house closes at dusk."
    )
    shown = gm.says(f"chart show Harrow --chart marches.yaml {reader}")
    assert ("Secret: Vault is an outpost" in shown, "Vault" in shown) == (not reader, not reader)


@pytest.mark.parametrize("way", ["set lost no", "frontier locate --roll locate=1"])
def test_a_ship_that_is_found_is_told_the_nearest_known_system(gm, sample, way):
    lost = gm("misjump Cassidine --freeze all --no-halt --seed 1 --rule frontier.misjump.within=0")
    assert not told(lost)
    nearest = gm("chart near here 30ly")["systems"][0]
    x, y, _ = told(lost, "moved")[0]["place"]["at"]
    Path("charts").mkdir(exist_ok=True)
    Path("charts/den.yaml").write_text(
        f"systems: [{{name: Den, at: [{x + 0.1}, {y}], secret: yes}}]"
    )
    where = f"{nearest['distance']:.1f}".removesuffix(".0") + f" ly from {nearest['name']}"
    assert f"The ship is in empty space, {where}, the nearest system." in gm.says(way)


def test_a_ship_that_is_found_at_a_system_has_it_described(gm, sample):
    gm("set lost yes")
    assert "position is: Prenglar. Gran Quivera is a" in gm.says("set lost no")


def test_the_world_that_was_typed_is_the_one_described(gm):
    events = gm("jump Dixon 'New Pale' --seed 1 --freeze all")["events"]
    (text,) = [each["text"] for each in events if each["kind"] == "described"]
    assert "New Pale is " in text and "also has Pale" in text
