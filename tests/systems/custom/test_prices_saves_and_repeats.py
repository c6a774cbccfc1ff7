"""The manual's worked example of a written drive, and the prices of the drives that we ship."""

import re
from collections import Counter
from pathlib import Path
from statistics import mean

import pytest
from icepool import d
from pytest import approx

from gmtravel import open_campaign

PAGE = Path(__file__).parents[3] / "docs" / "reference" / "drive-language.md"
FILES = dict(re.findall(r"<!-- file: (\S+) -->\n```\w*\n(.*?)```", PAGE.read_text("utf-8"), re.S))
JUMP = "jump Ostler --ship Pebble"
FAILED = f"{JUMP} --roll skip=2"
RULES = "house-rules.yaml"


@pytest.fixture
def skip(gm):
    gm.begin("--from jump")
    for name, text in FILES.items():
        gm.write(name, text)
    gm("ship add Pebble --drive skip --crew skippers.csv")
    gm("set funds 1000 --ship Pebble")
    return gm


def test_a_row_rolls_again_until_its_repeats_are_used_up(skip):
    late = skip(f"{FAILED} --roll mishap=1,2,5 --roll recover=9 --dry-run")
    assert (late["outcome"], late["hours"]) == ("arrived", 48 + 12)
    stuck = skip(f"{FAILED} --roll mishap=1,2,1")
    assert (stuck["outcome"], stuck["hours"], stuck["location"]) == ("no-jump", 18, "Tanager")
    assert skip("status --ship Pebble")["funds"] == 1000 - 300


def test_a_failed_first_check_starts_again_with_its_own_margin(skip):
    skip.edit(RULES, "{roll: mishap}", "{delay: -skip.margin, again: 1, then: {roll: mishap}}")
    assert skip(f"{JUMP} --roll skip=2,12 --dry-run")["hours"] == 48 + 3
    twice = skip(f"{JUMP} --roll skip=2,4 --roll mishap=5 --roll recover=2")
    assert twice["hours"] == 48 + 3 + 1


def test_the_pilots_score_decides_and_the_ship_is_thrown_whole_hexes(skip):
    thrown = skip(f"{FAILED} --roll mishap=6 --roll recover=10 --roll scatter=3 --roll bearing=4")
    assert thrown["outcome"] == "misjump" and "0206" in thrown["location"]
    assert skip("plot 1.2hexes --drive skip")["travel_hours"] == 48


def test_each_person_saves_with_their_own_score(skip):
    skip(f"{FAILED} --roll mishap=3 --roll save:Odile=6 --roll save:Bram=10")
    odile, bram = (each["conditions"] for each in skip("status --ship Pebble")["crew"])
    assert ([each["condition"] for each in odile], bram) == (["skip sickness"], [])


def test_a_jump_is_paid_for_before_its_own_wear(skip):
    drive = "options: {wear: 1}, let: {fee: 100 * wear}, travel: 1, range: 3, cost: fee"
    wears = "outcomes: {roll: 1, rows: {1: {change: {wear: wear + 1}}}}"
    skip.write(RULES, f"drives: {{skip: {{{drive}, {wears}}}}}")
    assert "A jump can change wear" in skip.says("plot Quoin --ship Pebble")
    assert skip("plot Ostler --ship Pebble")["money"]["funds_after"] == 900
    skip(JUMP)
    assert skip("status --ship Pebble")["funds"] == 900


def test_the_odds_are_exact_and_are_what_play_gives(skip):
    fails = float((2 @ d(6)).probability("<", 5 + 4))
    tries = 1 + 1 / 3 + 1 / 9
    misjump, stuck = fails * tries / 3 * float((2 @ d(6)).probability(">", 9)), fails / 27
    expected = {"arrived": 1 - misjump - stuck, "misjump": misjump, "no-jump": stuck}
    odds = skip("odds Ostler --ship Pebble --mod -4")
    assert odds["method"] == "exact" and odds["outcomes"] == approx(expected)

    campaign, count = open_campaign("."), 1200
    flown = [
        campaign.jump("Ostler", ship="Pebble", mod=-4, seed=seed, dry_run=True)
        for seed in range(count)
    ]
    seen = Counter(each.outcome for each in flown)
    for outcome, chance in expected.items():
        spread = (chance * (1 - chance) / count) ** 0.5
        assert seen[outcome] / count == approx(chance, abs=3.5 * spread)
    repeats = fails * (1 / 3 + 2 / 9) * (1 / 3 + 1 / 3 * 30 / 36) / expected["arrived"]
    arrived = mean(each.hours for each in flown if each.outcome == "arrived")
    assert arrived == approx(48 + 6 * repeats, abs=0.35)


def test_the_money_that_plot_shows_is_what_play_gives(skip):
    trip = "Quoin --ship Pebble --passengers 3 --class deck --layover 5d"
    plot = skip(f"plot {trip}")
    parsecs, jumps = plot["distance"], plot["jumps"]
    assert jumps > 1
    spent = (150 + 50) * parsecs + 200 * jumps + (60 + 2 * 20) * (jumps - 1)
    assert (plot["money"]["spent"], plot["money"]["earned"]) == (spent, 3 * 150 * parsecs)
    assert skip(f"jump {trip} --roll skip=12,12,12,12")["outcome"] == "arrived"
    assert skip("status --ship Pebble")["funds"] == plot["money"]["funds_after"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("200 + 50 * distance", "2D6 * 50", "has dice"),
        ("fuel: 30", "fuel: 1D6", "has dice"),
        ("fuel: 30", "fuel: {refned: 30}", "Did you mean refined"),
        ("per: pc", "per: week", "'jump', 'ly' or 'pc'|jump, ly or pc"),
        ("per: pc", "usual: cabn", "Did you mean cabin"),
        ("{cabin: 400, deck: 150}", "{}", "classes"),
        (", classes: {cabin: 400, deck: 150}", "", "classes"),
        ("fee: 60", "fee: -60", "at least 0"),
        ("fee: 60", "fee: lots", "not an amount"),
        ("again: 2", "again: 11", "at most 10"),
        ("again: 2", "again: yes", "whole number"),
        ("again: 2, ", "", "`then` needs a number of repeats"),
        (", then: {outcome: no-jump}", "", "after its last repeat"),
        ("again: 2", "again: 2, thrown: 1", "cannot have `thrown`"),
        ("{outcome: no-jump}", "{again: 1, then: arrived}", "cannot have `again`"),
        ("{outcome: no-jump}", "{roll: mishp}", "Did you mean mishap"),
        ("person.end", "person.edn", "person.end"),
        ("target: pilot.dex", "target: person.dex", "person.dex"),
        ("save: {dice: 2D6, ", "save: {", "dice"),
    ],
)
def test_a_mistake_is_reported_with_its_line(skip, old, new, said):
    line = FILES[RULES].partition(old)[0].count("\n") + 1
    skip.edit(RULES, old, new)
    message = skip.rejects(JUMP)
    assert f"{RULES}, line {line}:" in message and re.search(said, message)


def test_a_save_needs_a_condition_and_then_cannot_make_a_loop(skip):
    skip.edit(RULES, "afflict: skip sickness", "")
    skip.edit(RULES, "{outcome: no-jump}", "{roll: mishap}")
    message = skip.rejects(JUMP)
    assert "`save` needs a condition" in message and "for ever" in message


def test_a_drive_may_still_use_the_new_words_as_its_own_names(skip):
    skip.edit(RULES, "    options:\n", "    let: {again: 2}\n    options:\n      person: 3\n")
    skip.edit(RULES, "24 * distance", "again * person")
    assert skip(f"{FAILED} --roll mishap=3 --roll save:Bram=2")["hours"] == 6


@pytest.mark.parametrize("drive", ["jump", "jump-classic", "jump-mongoose"])
def test_travellers_prices(gm, drive):
    money = gm(f"plot 2pc --drive {drive} --passengers 2")["money"]
    assert (money["spent"], money["earned"]) == (40 * 500, 2 * 8000)
    assert gm(f"plot 2pc --drive {drive} --unrefined")["money"]["spent"] == 40 * 100


def test_a_house_rule_changes_one_of_travellers_prices(gm):
    gm.begin("--from jump")
    gm.write(RULES, "drives: {jump: {prices: {fares: {classes: {high: 12000}}}}}")
    for name, fare in (("high", 12000), ("low", 1000)):
        assert gm(f"plot Ostler --passengers 1 --class {name}")["money"]["earned"] == fare
    gm.write(RULES, "drives: {jump: {prices: {fuel: 300}}}")
    assert gm("plot Ostler")["money"]["fuel_value"] == 40 * 300


@pytest.mark.parametrize("hops", ["", "--hop-length 200"])
def test_the_bypass_toll_is_charged_once_in_dollars(gm, hops):
    gm.begin("--drive hyperdrive")
    gm("set funds 1000")
    assert gm(f"plot 480pc --express {hops}")["money"]["funds_after"] == 520
    said = gm.says(f"jump 480pc --express {hops} --couch all --roll astrogation=3,3,3")
    assert "Paid $480" in said and "Toll:" not in said
    assert gm("status")["funds"] == 520
