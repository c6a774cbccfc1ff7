"""Results that were once wrong, each kept with its right value."""

import json
import os
import signal
import sys
from datetime import timedelta

import pytest
from icepool import d
from pytest import approx

import gmtravel
from gmtravel.common.quantities import span

SHORTCUT = """Hex\tName\tUWP\tZone\tPBG
0101\tElm\tB564756-A\t\t401
0202\tForbid\tX100500-2\tR\t401
0302\tGreen\tC964556-8\t\t401
0303\tHaven\tB564756-A\t\t401
"""


def test_someone_ashore_does_not_give_a_lost_ships_place_away(game):
    game("misjump Cassidine --roll misjump.length=1 --roll misjump.bearing=15")
    game("crew move Pell --ashore")
    game("ship add Tender --party --at Athor")
    assert "Dixon" in str(game("crew list"))
    assert "Dixon" not in str([game("recap --players"), game("crew list --players")])
    assert "Dixon" not in game.barred("crew move Pell --to Tender --players")
    game("frontier locate --roll locate=1")
    assert game("crew list --players")["ashore"][0]["place"] == "Dixon's Star"


@pytest.mark.parametrize("ending", ["crew move Pell --ashore", "ship remove Fang"])
def test_someone_is_left_wherever_a_secret_ship_took_them(game, ending):
    for line in ("ship add Fang", "crew move Pell --to Fang", "jump Athor --ship Fang", ending):
        game(line)
    assert game("crew list")["ashore"][0]["place"] == "Athor"
    assert "Athor" not in str([game("recap --players"), game("crew list --players")])
    game("jump Athor")
    assert game("crew list --players")["ashore"][0]["place"] == "Athor"


def test_continue_takes_a_dispatched_ship_over(gm):
    gm.begin("--from stutterwarp")
    for line in ("ship add Fang", "dispatch Gyr --seed 785", "continue --seed 254"):
        gm(line)
    before = gm("status")
    gm("advance 3d --ship Fang")
    assert gm("status") == before


def test_party_ships_meet_while_a_secret_ship_is_played(game):
    for line in (
        "ship add Tender --party --at Timeon",
        "ship add Fang",
        "dispatch Timeon --freeze all",
    ):
        game(line)
    game("advance 20d --ship Fang")
    log = game.says("log --players --full")
    assert "Second Wind meets Tender" in log and "Fang" not in log


def test_a_deadline_goes_by_the_chance_of_being_in_time(gm):
    gm.begin("--from jump")
    game = gmtravel.open_campaign(".")
    flights = [game.jump("Shrike", seed=seed, dry_run=True) for seed in range(600)]
    share = sum(each.finished and each.hours <= 168 for each in flights) / len(flights)
    assert gm("plot Shrike --arrive-by 168h")["on_time"] == approx(share, abs=0.05)
    assert "under 1%" in gm.says("plot Shrike --arrive-by 155h")
    assert "6 d 10 h 17 min" in gm.barred("plot Shrike --arrive-by 154h")  # 154 h and one plot


def test_intercept_finds_a_meeting_far_along_a_route(gm):
    """The pursuer can reach only the 21st of 30 stops in time."""
    systems = "".join(f"  - {{name: S{n}}}\n" for n in range(31))
    lanes = "".join(
        f"  - {{from: S{n}, to: S{n + 1}, length: 3, kind: one-way}}\n" for n in range(20)
    )
    lanes += "  - {from: Den, to: S20, length: 30, kind: one-way}\n"
    lanes += "  - {from: S20, to: S21, length: 3, kind: gate}\n"
    lanes += "".join(f"  - {{from: S{n}, to: S{n + 1}, length: 3}}\n" for n in range(21, 30))
    gm.write("long.yaml", f"unit: ly\nsystems:\n  - {{name: Den}}\n{systems}lanes:\n{lanes}")
    gm.begin("--chart long.yaml --at S0")
    gm("ship add Fang --at Den")
    gm("dispatch S30 --override " + " ".join(f"--via S{n}" for n in range(1, 30)))
    assert gm("intercept Wanderer --ship Fang")["location"] == "S20"


def test_the_chance_that_sickness_stops_a_voyage(game):
    catatonic = 0.20 * 0.17
    assert game("odds Theseus")["crew_risk"] == approx(1 - (1 - catatonic) ** 2)
    assert "6.7%" in game.says("odds Theseus") and "6.7%" in game.says("plot Theseus")
    assert game("plot Theseus --freeze Tk")["crew_risk"] == game("plot Timeon")["crew_risk"] == 0
    game("crew add Second --race vrusk --score INT=45,STA=35 --skill astrogation=2")
    assert game("plot 'White Light'")["crew_risk"] == approx(catatonic**2)


def test_a_red_zone_must_save_a_day(gm):
    gm.write("red.tab", SHORTCUT)
    assert gm("plot Elm Haven --drive jump --thrust 1 --chart red.tab")["legs"][0]["to"] == "Green"
    assert (
        gm("plot Elm Haven --drive jump --thrust 1 --chart red.tab --avoid Green")["legs"][0]["to"]
        == "Forbid"
    )


@pytest.mark.parametrize("drive", ["tachyon", "gate"])
def test_a_drive_for_the_stars_refuses_a_trip_within_a_system(gm, drive):
    assert "ithin a system" in gm.barred(f"plot 1au --drive {drive}")


def test_the_headline_has_the_chosen_rows_time(gm):
    gm.begin("--from stutterwarp")
    headline, *rest = gm.screen("plot Hobby --full").splitlines()
    assert headline.split("about ")[1] in next(line for line in rest if line.startswith(">"))


def test_knight_hawks_takes_twice_the_plot(gm):
    timing = "--rule frontier.timing=knight-hawks"
    assert "80 of the 80 hours" in gm.says(f"plot 8ly {timing} --full")
    assert (
        gm(f"plot 8ly --hours 40 {timing}")["chance"] == gm("plot 8ly --hours 20")["chance"] == 0.8
    )


@pytest.mark.parametrize(("layover", "days"), [("0d", 0), ("3d", 2), ("10d", 9)])
def test_a_new_layover_applies_at_this_stop(game, layover, days):
    game("jump 'White Light' --layover 5d --legs 1 --freeze all")
    game("advance 1d")
    assert game(f"plot --layover {layover}")["hours"] == 200 + 20 * days
    assert game(f"continue --layover {layover}")["hours"] == 200 + 20 * days


def test_a_voyage_keeps_its_ask(game):
    game("jump Theseus --adf 2 --legs 1 --freeze all --ask", "1\n")
    assert game("continue --legs 1", "7\n")["rolls"][0]["source"] == "asked"
    assert game("continue --no-ask", "7\n")["rolls"][0]["source"] == "rolled"


@pytest.mark.parametrize(
    ("orders", "hours"),
    [
        ("--escape --stop-after 5h", 30 + 80),
        ("--adf 2 --stop-after 20h", 80 + 80),
        ("--adf 2 --stop-after 60h --roll risk=1", 60 + 40),
    ],
)
def test_hull_damage_in_mid_leg_slows_the_ship(game, orders, hours):
    game(f"jump Timeon --freeze all {orders}")
    game("set hull-damage yes")
    assert game("continue --roll risk=1")["elapsed_hours"] == hours


def test_a_note_can_stop_being_secret(game):
    game("note Spy --secret --due 1d")
    game("advance 2d")
    game("note --amend 1 --no-secret")
    assert game.says("log --players --full").count("Spy") >= 2
    game("note --amend 1 --secret")
    assert "Spy" not in game.says("log --players --full")


def test_misjump_finds_its_row_under_tables(game):
    game.write(
        "house-rules.yaml",
        "drives:\n  odd:\n    travel: 1\n    outcomes: {roll: 1D6, rows: {1-5: arrived, 6: {roll: woe}}}\n    tables:\n      woe: {roll: 1D6, rows: {1-5: A shudder, 6: {outcome: misjump, thrown: 1}}}\n",
    )
    assert game("misjump 3pc --drive odd")["outcome"] == "misjump"


def test_a_misjump_that_leaves_as_far_to_go_has_still_moved(gm):
    gm.write("red.tab", SHORTCUT)
    gm.begin("--drive jump-mongoose --chart red.tab --at Elm")
    said = gm.says("misjump Forbid --roll scatter=1,1 --roll bearing=3")
    assert "where it was" not in said and "No system is here" in said
    assert "off the chart" in gm.says("misjump Haven --roll scatter=6,1 --roll bearing=1")


def test_oddities_add_up(gm):
    gm.begin("--drive improbability --crew crew.csv")
    for _ in range(2):
        gm("jump 1pc --roll astrogation=3 --roll tolerance:Mara=failure")
    assert [each["condition"] for each in gm("crew show Mara")["conditions"]] == ["oddity"] * 2


def test_status_shows_only_what_has_begun(game):
    game("set Pell severe-nausea")
    game("set Harrok fever")
    crew = {each["name"]: each["conditions"] for each in game("status")["crew"]}
    assert [each["condition"] for each in crew["Pell"]] == ["severe-nausea"]
    assert crew["Harrok"][0]["effect_in_hours"] == 3 and "at most" not in game.says("status")
    assert "becomes mild nausea" in game.says("status")


@pytest.mark.parametrize(
    ("drive", "skills", "level"),
    [
        *(("jump", written, -3) for written in ("Astrogation: -3", "Astrogation -3", "Astrogation (−3)")),
        *(("jump", written, 2) for written in ("Navigation-2", "Navigation - 2", "Astrogation +2")),
        ("jump-mongoose", "Navigation 3", None),
        ("hyperdrive", "Navigation/TL11 (Air)-18; Navigation/TL11 (Space)-16", 16),
        ("hyperdrive", "Navigation/TL11 (Sea)-18", None),
    ],
)  # fmt: skip
def test_a_skill_as_people_write_it(gm, drive, skills, level):
    gm.write("one.csv", f'Name,Skills\nWren,"{skills}"\n')
    gm.begin(f"--drive {drive} --crew one.csv")
    assert gm("crew show Wren")["skills"].get("astrogation") == level


def test_education_counts_in_both_traveller_checks(gm):
    gm.write("one.csv", 'Name,UPP,Skills\nWren,7769C8,"Navigation-2"\nBo,777707,Engineering-1\n')
    gm.begin("--drive jump --crew one.csv")
    bonus = {each["label"]: each["bonus"] for each in gm("jump 1pc --dry-run")["rolls"]}
    assert (bonus["plot"], bonus["engineer"]) == (2 + 2 + 4 - 1, 1 - 2)


def test_dice_in_a_length_of_time(gm):
    gm.begin("--calendar imperial")
    assert gm("advance 1d6 weeks --roll time=4")["hours"] == 4 * 168
    assert gm("advance 2d6h")["hours"] == 54
    assert gm("advance 1 month")["hours"] == 28 * 24
    assert "roll 1d6" in gm.rejects("plot Prenglar Theseus --layover '1d6 days'")


@pytest.mark.parametrize(
    ("start", "time", "end"),
    [
        ("2303-06-01", "1y", "2304-06-01"),
        ("2304-01-31", "1mo", "2304-02-29"),
        ("2304-02-29", "1y1d", "2305-03-01"),
    ],
)
def test_months_and_years_follow_the_calendar(gm, start, time, end):
    gm.begin(f"--calendar gregorian --date {start}")
    assert gm(f"advance {time}")["date"] == f"{end} 00:00"


@pytest.mark.parametrize("due", [100.5, timedelta(hours=100.5)])
def test_a_number_from_python_is_hours(game, due):
    handle = gmtravel.open_campaign(".")
    handle.note("x", due=due)
    assert handle.recap().coming[0].hours == 100.5


def test_counting_successes(gm):
    oracle = 8 @ (d(10) >= 8)
    wanted = {str(int(n)): approx(float(oracle.probability(n))) for n in oracle.outcomes()}
    assert gm("roll '8d10cs>=8' --odds")["distribution"] == wanted
    rolled = gm("roll '8d10cs>=8'")
    assert rolled["total"] == sum(face >= 8 for face in rolled["rolls"][0]["faces"])
    assert "8d10cs>=8" in gm("roll '8d10>=8'")["warnings"][0]
    assert "warnings" not in gm("roll '2d6>=8'")


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("0102 B200300-9 F N.... AZ\tLo,Va\tO\tM3V    Spot", {"zone": "amber", "bases": "N"}),
        ("0102 A867874-C T ..G.. ..\tRi\tN,S\tK1V    Spot", {"zone": "", "bases": ""}),
        ("Spot\t\t0103\tB434222-B\tNST\tLo", {"bases": "NS"}),
        ("Spot          0101 C564756-8 G Ag                 A 400 Na", {"bases": "SP"}),
        ("Spot          0101 C564756-8 G Ag                 A 400 Va", {"bases": "K"}),
        ("Spot          0103 E201200-7   Ic Va                100 Na", {"fuel": ["water"]}),
    ],
)
def test_a_worlds_line(gm, line, wanted):
    gm.write("one.sec", f"{line}\n")
    found = gm("chart show Spot --chart one.sec")
    assert {key: found[key] for key in wanted} == wanted


def test_an_allegiance_is_named_by_its_own_sector(gm):
    for name, x, meaning in (
        ("One", 0, '# Alleg: Xy: "Old League"\n'),
        ("Two", 1, '# Alleg: Xy: "New Union"\n'),
    ):
        rows = f"0101\t{name}ward\tA788899-C\tXy\n0102\t{name}zh\tA788899-C\tZhIN\n0103\t{name}end\tA788899-C\tNa\n"
        gm.write(
            f"space/{name}.tab",
            f"# {x},0\n# Name: {name}\n{meaning}Hex\tName\tUWP\tAllegiance\n{rows}",
        )
    assert "Old League" in gm.says("chart show Oneward --chart space")
    assert "New Union" in gm.says("chart show Twoward --chart space")
    gm.barred(
        "plot Oneward Oneend --drive jump --range 1 --chart space --avoid-tag 'Zhodani Consulate'"
    )


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("id,gl,proper,dist,x0,y0,z0\n1,901A,,1,1,0,0\n2,902,,5.7,4,4,0\n", "'Gl 901A' 'Gl 902'"),
        ("SOURCE_ID,ra,dec,distance_gspphot\n101,0,0,3\n102,90,0,4\n", "101 102"),
        ("Name,Star X,Star Y,Star Z,System X,System Y\nA,0,0,0,0,0\nB,3,4,0,3,4\n", "A B --unit ly"),
        ("System,Star,Distance (ly),RA (h),Dec\nHome,Hearth,0.00001,N/A,N/A\nLantern,Wick,5,0,0\n", "Hearth Wick"),
        ("PLANET NAME\tCOORDINATES\nGant\t0:0\nHollin\t3:4\n", "Gant Hollin --unit ly"),
    ],
)  # fmt: skip
def test_more_catalogues(gm, text, ends):
    gm.write("stars.csv", text)
    assert gm(f"chart distance {ends} --chart stars.csv")["distance"] == approx(5, abs=1e-3)


def test_systems_that_share_a_point_are_reported(gm):
    gm.write("stars.json", json.dumps([{"name": f"S{n}", "x": 1, "y": 1} for n in range(9)]))
    assert "9 systems share" in gm("chart info --chart stars.json --unit ly")["problems"][0]


@pytest.mark.parametrize("noise", [-1e-12, 0, 1e-12])
def test_a_half_second_rounds_the_same_way_whatever_the_noise(noise):
    assert span((160.5 + noise) / 3600, 24, 365) == "2 min 41 s"


def test_screen_draws_once_into_a_pipe_even_in_colour(game, real):
    assert real("screen", FORCE_COLOR="1").stdout.count(b"all well") == 1


def test_screen_restores_the_terminal_when_it_is_killed(game):
    pexpect = pytest.importorskip("pexpect")
    child = pexpect.spawn(
        sys.executable, ["-m", "gmtravel", "screen"], env=os.environ | {"TERM": "xterm"}
    )
    child.expect_exact("all well")
    child.kill(signal.SIGTERM)
    child.expect_exact("\x1b[?1049l")


def test_hull_damage_written_on_the_sheet_in_mid_leg_is_timed_like_set(gm):
    hours = {}
    for folder in ("set", "sheet", "whole"):
        gm(f"init {folder} --from frontier")
        gm(f"jump Cassidine --adf 2 --stop-after 5h --freeze all -C {folder}")
        if folder == "set":
            gm("set hull-damage yes -C set")
        elif folder == "sheet":
            gm.edit(
                "sheet/ships/second-wind.yaml", "settings:\n", "settings:\n  hull-damage: yes\n"
            )
        forecast = gm(f"plot -C {folder}")["hours"]
        hours[folder] = gm(f"continue --roll risk=1 --roll machinery=100 -C {folder}")["hours"]
        assert forecast == hours[folder]
    assert hours["sheet"] == hours["set"] > hours["whole"]


def test_dice_in_a_length_of_time_are_shown_or_refused(game):
    assert "1d6 rolled 4" in game("advance 1d6 days --roll time=4")["warnings"][0]
    assert "mixes dice" in game.rejects("advance 1d6 weeks 2 days")
    assert "mixes dice" in game.rejects("advance 1w 1d6 days")
    assert "--layover" in game.rejects("plot Theseus --layover '1d6 days'")


def test_a_rules_text_shows_its_present_figures(gm):
    assert "as 20 hours" in gm("rules show frontier.day_hours")["about"]
    assert (
        "as 30 hours" in gm("rules show frontier.day_hours --rule frontier.day_hours=30")["about"]
    )
    for rule in gm("rules list")["rules"]:
        assert "{" not in rule["about"] + rule["ours"], rule["key"]
