"""Dice expressions and formulas, against icepool and against arithmetic."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d
from pytest import approx

from gmtravel.dice.formula import formula

ICEPOOL = {
    "2D": 2 @ d(6),
    "d%": d(100),
    "3d6+2": 3 @ d(6) + 2,
    "2D10 - 11": 2 @ d(10) - 11,
    "1D6 x 1D6": d(6) * d(6),
    "(1d6)d6": d(6) @ d(6),
    "2d(1d4)": d(4).map(lambda sides: 2 @ d(sides)),
    "4d6kh3": d(6).highest(4, 3),
    "5d8kl2": d(8).lowest(5, 2),
    "3d8!k": d(8).explode(depth=20).highest(3, 1),
    "2d6!": 2 @ d(6).explode(depth=24),
    "max(10, 6D + 6 - 2)": (6 @ d(6) + 4).clip(10, None),
    "if(1d6 > 4, 2d4, -1)": (d(6) > 4).if_else(2 @ d(4), -1),
    "floor(3d6 / 2)": (3 @ d(6)) // 2,
    "40d7": 40 @ d(7),
}


@pytest.mark.parametrize("text", ICEPOOL)
def test_odds_agree_with_icepool(gm, text):
    odds, die = gm(["roll", text, "--odds"]), ICEPOOL[text]
    wanted = {str(total): float(die.probability(total)) for total in die.outcomes()}
    for total in {*wanted, *odds["distribution"]}:
        assert odds["distribution"].get(total, 0) == approx(wanted.get(total, 0), abs=1e-14)
    assert odds["mean"] == approx(float(die.mean()))
    assert formula(text).mean() == approx(float(die.mean()))


@given(st.integers(1, 7), st.integers(1, 9), st.integers(1, 8), st.booleans())
def test_any_kept_dice_agree_with_icepool(number, sides, keep, highest):
    kept = min(keep, number)
    die = d(sides).highest(number, kept) if highest else d(sides).lowest(number, kept)
    chances = formula(f"{number}d{sides}k{'h' if highest else 'l'}{keep}").chances()
    assert chances == approx({total: float(die.probability(total)) for total in die.outcomes()})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * 4", 14),
        ("(2 + 3) × 4", 20),
        ("10 - 3 - 2", 5),
        ("2 ^ 3 ^ 2", 512),
        ("-2 ^ 2", -4),
        ("7 / 2", 3.5),
        ("ceil(0.1 * 30)", 3),
        ("round(2.5) + abs(−1) + sqrt(9)", 7),
        ("1 < 2 and not 2 < 1", 1),
        ("min(3, 1, 2)", 1),
        ("if(0, 1 / 0, 5)", 5),
    ],
)
def test_arithmetic(text, value):
    assert formula(text).value() == value


def test_names_may_start_like_dice():
    names = {"distance": 3, "drive_hits": 1, "skill": 2}
    assert formula("distance - drive_hits + skill d1").value(names, lambda dice: dice.number) == 4


def test_rolls_keep_to_their_odds(gm):
    from gmtravel.dice.live import LiveRolls
    from gmtravel.dice.rolls import RollSpec

    rolls, dice = LiveRolls(1), formula("4d6kh3 + 1d4!")
    totals = [rolls.roll(RollSpec("roll", ""), dice) for _ in range(20_000)]
    for total, chance in dice.chances().items():
        assert totals.count(total) / len(totals) == approx(chance, abs=0.008)


def test_a_seed_repeats_and_a_typed_total_counts(gm):
    assert gm("roll 10d100 --seed 4")["total"] == gm("roll 10d100 --seed 4")["total"]
    assert gm("roll 10d100 --seed 4")["total"] != gm("roll 10d100 --seed 5")["total"]
    assert gm("roll 2D+3 --roll roll=12")["total"] == 15
    assert "2 to 12" in gm.rejects("roll 2D+3 --roll roll=13")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1001d6", "1,000 dice"),
        ("1d1001", "1,000 sides"),
        ("(" * 51 + "1" + ")" * 51, "50 levels"),
        ("3d6 +", "at the end"),
        ("1/0", "divides by zero"),
        ("9^9^9", "too large"),
        ("1d1!", "for ever"),
        ("flor(2)", "floor"),
        ("__import__('os')", "no function"),
    ],
)
def test_what_cannot_be_rolled(gm, text, said):
    assert said in gm.rejects(["roll", text])


def test_named_tables(game):
    assert game("roll malfunction --roll roll=95")["result"] == "computer"
    assert game("roll frontier.races.vrusk --roll roll=97")["result"] == "catatonia"
    assert game("roll frontier.circuit_life --odds")["mean"] == 912
    game.write("house-rules.yaml", "tables:\n  docks: {dice: 2D6, rows: {2-6: quiet, 7+: busy}}\n")
    assert game("roll docks --odds")["results"] == approx({"quiet": 15 / 36, "busy": 21 / 36})
    assert "frontier.malfunction" in game.rejects("roll malfuntcion")
