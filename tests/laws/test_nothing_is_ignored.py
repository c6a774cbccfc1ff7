"""Law 3: whatever is typed or written takes effect, or the command says that it did not."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from icepool import d
from pytest import approx

from gmtravel import systems
from gmtravel.api.options import VoyageOptions
from gmtravel.campaign.calendars import CALENDARS, CalendarSheet, Own
from gmtravel.common.options import parameters_of
from gmtravel.rulebook.book import open_rulebook
from gmtravel.travel.routes import Routing
from tests.laws.setups import COMMANDS, set_up

DRIVES = [systems.drive_named(n, open_rulebook()) for n in systems.drive_names(open_rulebook())]
ROUTING = {"by": "jumps", "via": "Timeon", "avoid": "Timeon", "avoid_zone": "red", "avoid_tag": "x", "layover": "1d", "tank": "9", "refuel": "port"}  # fmt: skip


@pytest.mark.parametrize("name", COMMANDS)
def test_an_option_given_twice_is_spoken_of(gm, name):
    """A refusal is no excuse for silence. The options that the command has already must work."""
    words = [*set_up(gm, name), "--json"]
    command, status = COMMANDS[name], gm("status")
    values = {"ship": status["ship"], "drive": (*command.drives, "void")[0], "unit": "ly"}
    words += ["--dry-run"] * ("dry_run" in {*command.own, *command.common})
    voyage = [each for each in parameters_of(VoyageOptions).values() if each.name in command.takes]
    for option in (*command.own.values(), *voyage, *command.common.values()):
        clashes = option.name == "campaign" or (option.name == "drive" and "--ship" in words)
        if option.flags and not option.option.repeat and not clashes:
            at = words.index(option.flag) if option.flag in words else None
            value = (
                [] if option.is_switch else [words[at + 1] if at else values.get(option.name, "1")]
            )
            ran = gm.run([*words, option.flag, *value, option.flag, *value])
            assert f"{option.flag} is given more than once" in ran.err, option.flag
            assert ran.status == 0 or not at, ran.err
            shutil.rmtree("game", ignore_errors=True)  # which `init` makes
            for written in ("reach.yaml", "handout.svg", "accounts.html"):
                Path(written).unlink(missing_ok=True)
    ran = gm.run([*words, "--json"])
    assert ran.status == 0 and "only the last one is used" in ran.err


@pytest.mark.parametrize("drive", DRIVES, ids=lambda drive: drive.name)
def test_an_option_does_what_the_same_setting_does(gm, drive):
    """Typed for one voyage, or made the ship's own: the answers agree, or both are refused."""
    gm.begin(f"--drive {drive.name} --crew crew.csv")
    dice = random.Random(drive.name)
    for option in parameters_of(drive.settings).values():
        value = dice.choice(["yes", "no"] if option.is_switch else ["1", "2", "3", "all"])
        words = option.words(value == "yes") if option.is_switch else [option.flag, value]
        typed = gm.run(["odds", "1pc", "--samples", "20", "--json", *words])
        made = gm.run(["set", option.name, value])
        assert typed[:2] == (made if made.status else gm.run("odds 1pc --samples 20 --json"))[:2]
        if not made.status:
            gm("undo")


@pytest.mark.parametrize("option", parameters_of(Routing).values(), ids=lambda each: each.name)
def test_a_routes_option_on_a_bare_distance_is_spoken_of(gm, option):
    words = [option.flag] if option.is_switch else [option.flag, ROUTING[option.name]]
    assert option.flag in gm.run(["plot", "8ly", *words]).err


def test_drive_always_means_a_stock_ship(game):
    game("set hull-damage yes")
    assert game("jump Cassidine --drive void --adf 2")["saved"] is False
    assert game("status")["location"] == "Prenglar"
    assert "stock ship" in game.rejects("jump Cassidine --drive void --ship second")


def test_passengers_and_races_pair_up(gm):
    crew = gm("vts --passengers 2 --race vrusk --passengers 1 --race human")["crew"]
    assert [(each["name"][-1], each["race"]) for each in crew] == [
        ("1", "vrusk"),
        ("2", "vrusk"),
        ("3", "human"),
    ]
    assert "its own --passengers" in gm.rejects("vts --passengers 2 --passengers 1 --race vrusk")


def test_a_tag_that_no_system_has_is_warned_of(gm):
    assert "nosuch" in gm.run("plot Prenglar Dramune --avoid-tag nosuch").err


@pytest.mark.parametrize(
    ("dice", "oracle"),
    [
        ("D66", 10 * d(6) + d(6)),
        ("d666+1", 100 * d(6) + 10 * d(6) + d(6) + 1),
        ("d(66)", d(66)),
        ("4d6dl1", d(6).highest(4, 3)),
        ("5d8dh2", d(8).lowest(5, 3)),
        ("3d6dl", d(6).highest(3, 2)),
    ],
)
def test_digit_dice_and_dropped_dice(gm, dice, oracle):
    wanted = {str(total): approx(float(oracle.probability(total))) for total in oracle.outcomes()}
    assert gm(["roll", dice, "--odds"])["distribution"] == wanted
    assert {str(gm(["roll", dice, "--seed", seed])["total"]) for seed in range(20)} <= {*wanted}


def test_a_d66_table_needs_no_row_for_what_cannot_come_up(game):
    rows = ", ".join(f"{ten}1-{ten}6: row {ten}" for ten in range(1, 7))
    game.write("house-rules.yaml", f"tables:\n  port: {{dice: D66, rows: {{{rows}}}}}\n")
    assert game("roll port --odds")["results"]["row 3"] == approx(1 / 6)
    assert "cannot come up" in game.rejects("roll port --roll roll=17")


@given(st.integers(-3000 * 365, 3000 * 365), st.integers(0, 6))
def test_any_date_that_is_written_can_be_read(day, which):
    sheets = [
        {"months": {"Thaw": 9}},
        {"pattern": "Y{year} D{day}"},
        {"pattern": "Y-{year}/{day}"},
        {},
    ]
    calendar = [
        *(kind() for kind in CALENDARS.values()),
        *(Own(CalendarSheet(**s), "") for s in sheets),
    ][which]
    assert calendar.clock_at(calendar.date(day * calendar.day_hours)) == day * calendar.day_hours


@pytest.mark.parametrize(
    ("calendar", "typed", "date"),
    [("imperial", "100--2204", "100--2204"), ("imperial", "1-5", "001-5"), ("gregorian", "50-3-1", "0050-03-01"), ("gregorian", "15 March 44 BC", "-0043-03-15")],
)  # fmt: skip
def test_a_year_may_be_negative_or_small(gm, calendar, typed, date):
    gm.begin(f"--calendar {calendar} --date '{typed}'")
    assert gm("status")["date"] == f"{date} 00:00"


def test_a_tilde_is_the_home_folder(gm, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(Path.cwd()))
    gm("chart new 5 --seed 1 --out=~/c.yaml")
    gm("init ~/game --crew=~/crew.csv --chart=~/c.yaml")
    gm("log -C ~/game --out=~/log.md")
    assert Path("log.md").exists() and not Path("~").exists()
    assert gm("vts --roster=~/crew.csv")["crew"]


def test_a_distance_converts_to_an_options_unit(gm):
    assert gm("plot 3pc --drive jump --range 10ly")["jumps"] == 1
    assert "range of 2 pc" in gm.barred("plot 3pc --drive jump --range 6.5ly")
    assert "range of 3.07 pc" in gm.barred("plot 3.1pc --drive blink --range 10ly")
    assert "0.01 AU" in gm.barred("plot 1pc --drive hyperdrive --from-planet 1000000km")


@pytest.mark.skipif(os.name == "nt", reason="needs a pipe that breaks")
def test_a_closed_pipe_after_a_save_is_no_failure(game):
    reading, writing = os.pipe()
    os.close(reading)
    line = [sys.executable, "-m", "gmtravel", "jump", "Cassidine", "--roll", "risk=1"]
    assert subprocess.run(line, stdout=writing, stderr=writing).returncode == 0
    assert game("status")["location"] == "Cassidine"


def test_nothing_is_saved_that_cannot_be_read_back(game):
    game("set circuit-jumps 1000000000000000")
    assert "nothing was saved" in game.rejects("jump Cassidine --roll circuit=90")
    game("crew add null")
    assert game("crew list")["crew"][-1]["name"] == "null"


def test_a_sheet_with_a_merge_key_can_be_edited(game):
    game.edit("ships/second-wind.yaml", "  - name: Pell", "  - &hand\n    name: Pell")
    with Path("ships/second-wind.yaml").open("a") as sheet:
        sheet.write("  - <<: *hand\n    name: Twin\n")
    game("crew edit Twin --score INT=70")
    scores = {each["name"]: each["scores"] for each in game("crew list")["crew"]}
    assert scores["Twin"] == {**scores["Pell"], "INT": 70} != scores["Pell"]


def test_pyyaml_without_its_c_part(gm, monkeypatch):
    monkeypatch.delattr(yaml, "CBaseLoader")
    gm.begin("--from frontier")
    gm("crew add Mara")
    assert gm("crew list")["crew"][-1]["name"] == "Mara"
    gm.write("house-rules.yaml", "a: b\nc: \x01\n")
    assert "line 2" in gm.rejects("check")
