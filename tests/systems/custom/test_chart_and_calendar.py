"""A referee's own drive, which looks at the chart."""

import pytest
from pytest import approx

CHART = """unit: pc
systems:
  - {name: Home, at: [0, 0], star: G2 V}
  - {name: Dim, at: [2, 0.1], star: M4 V}
  - {name: Bright, at: [2, -1], star: F0 V, tags: [beacon]}
  - {name: Goal, at: [4, 0], star: K1 V}
  - {name: Far, at: [20, 0]}
"""
DRIVE = """drives:
  sail:
    options:
      grade: {choices: {civil: 0, naval: 3}}
    range: 3
    travel: distance
    recharge: if(to.star.m, 200, 150) - 10 * grade.naval
    checks:
      fold:
        dice: 2D6
        add: {the grade: grade, a beacon: 2 * to.tag.beacon}
        target: 6
        fails: {check: abort}
      abort:
        dice: 1D6
        target: 4
        passes: {outcome: aborted}
        fails: {outcome: misjump, lands: random, within: 5, scene: yes}
"""


@pytest.fixture
def sail(gm):
    gm.write("stars.yaml", CHART)
    gm.begin("--drive blink --chart stars.yaml --at Home")
    gm.write("house-rules.yaml", DRIVE)
    gm("ship add Kite --drive sail")
    gm("ship use Kite")
    return gm


def test_recharge_goes_by_the_stars_class(sail):
    plot = sail("plot Goal")
    assert (plot["legs"][0]["to"], plot["layover_hours"]) == ("Bright", 150)
    assert sail("plot Goal --via Dim --grade Naval")["layover_hours"] == 190
    assert sail("jump Goal --roll fold=12,12 --dry-run")["hours"] == approx(plot["hours"])
    sail("jump Dim --roll fold=12")
    assert "8 d 8 h" in sail.barred("jump Goal")


def test_a_tag_a_choice_and_a_check_that_a_row_calls_for(sail):
    assert sail("odds Dim")["outcomes"] == approx(
        {"arrived": 26 / 36, "aborted": 5 / 36, "misjump": 5 / 36}
    )
    assert sail("odds Bright")["outcomes"]["arrived"] == approx(33 / 36)
    assert sail("odds Dim --grade naval")["outcomes"]["arrived"] == approx(35 / 36)
    assert "civil" in sail.rejects("odds Dim --grade civl")


def test_a_mishap_lands_at_a_system(sail):
    line = "jump Dim --roll fold=2 --roll abort=1 --dry-run"
    assert {sail(f"{line} --seed {seed}")["location"] for seed in range(12)} == {"Bright", "Goal"}
    assert sail(f"{line} --roll landing=2")["distance_left"] == approx(4.01**0.5)
    sail.edit("house-rules.yaml", "lands: random, within: 5", "short: 90, lands: nearest")
    assert sail(line)["location"] == "Bright"


def test_all_mistakes_are_reported_in_one_round(sail):
    wrong = {
        5: ("range: 3", "rnage: 3"),
        6: ("travel: distance", "travel: distance / grade"),
        7: ("to.star.m", "from.star.m"),
        13: ("check: abort", "check: abrot"),
        15: ("dice: 1D6", "dice: [1D6]"),
        18: (", within: 5", ""),
    }
    for old, new in wrong.values():
        sail.edit("house-rules.yaml", old, new)
    said = sail.rejects("check")
    assert [line for line in wrong if f"line {line}:" not in said] == []
