"""Routine upkeep: `service`, and --maintain on a voyage."""

from math import sqrt
from statistics import mean, stdev

import pytest
from pytest import approx

import gmtravel

SECTOR = """Hex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars
0101\tAnvil\tA867874-C\t\t\t\t300\tIm\tG2 V
0103\tBellows\tE200200-7\t\t\t\t201\tIm\tM3 V
0105\tCrucible\tB564756-8\t\t\t\t401\tIm\tK1 V
0107\tDross\tC000400-9\t\t\t\t100\tIm\tM5 V
0109\tEmber\tA000400-9\t\t\t\t100\tIm\tM5 V
"""
QUIET = "--freeze all --roll machinery=100,100,100"
JUMPS = 200


def start_trader(gm, drive="jump", maintained="001-1105", date="100-1105"):
    gm.write("reach.tab", SECTOR)
    where = "--chart reach.tab --at Anvil --calendar imperial"
    gm.begin(f"--drive {drive} --ship Tongs {where} --date {date}")
    gm.edit("ships/tongs.yaml", f"drive: {drive}", f"drive: {drive}\nprice: 36MCr\nfunds: 100000")
    gm(f"set maintained {maintained}")
    return gm


def assert_plays_as_forecast(place, **options):
    ship, options = gmtravel.open_campaign("."), {**options, "maintain": True}
    plot, odds = ship.plot(place, **options), ship.odds(place, **options)
    flights = [ship.jump(place, **options, seed=n, halt=False, dry_run=True) for n in range(JUMPS)]
    there = [each for each in flights if each.finished and each.legs[-1].arrived]
    assert len(there) >= 20
    spread = 4 * sqrt(odds.gets_there * abs(1 - odds.gets_there) / JUMPS) + 2 / JUMPS
    assert len(there) / JUMPS == approx(odds.gets_there, abs=spread + odds.margin)
    assert all(any(event.kind == "serviced" for event in each.events) for each in there)
    hours = [each.hours for each in there]
    assert mean(hours) == approx(odds.mean_hours, abs=4 * stdev(hours) / sqrt(len(hours)))
    return plot, odds


@pytest.mark.parametrize(("level", "roll", "hours"), [(2, 10, 100), (2, 20, 80), (6, 55, 20)])
def test_an_overhaul_takes_less_time_with_a_better_engineer(game, level, roll, hours):
    game(f"crew edit Harrok --skill engineering={level}")
    game("set jumps-since-overhaul 10")
    assert "`service`" in game.says("status")
    assert game(f"service --roll overhaul={roll}")["hours"] == hours
    assert game("status")["jumps_to_overhaul"] == 10
    game("undo")
    assert game("status")["jumps_to_overhaul"] == 0


def test_only_the_able_overhaul_and_a_stand_in_is_named(game):
    game("set Harrok dead")
    assert "Harrok (dead)" in game.barred("service")
    game("set jumps-since-overhaul 10")
    flown = game(f"jump Cassidine --maintain {QUIET} --roll breakdown=100")
    assert "cannot be done" in " ".join(flown["warnings"])
    game("service --override")
    game("crew remove Harrok")
    assert "level 1 is assumed" in " ".join(game("service")["warnings"])


def test_service_is_refused_under_way_and_where_there_is_no_upkeep(game):
    assert "no routine upkeep" in game.barred("service --drive warp")
    assert "no effect" in " ".join(game("plot 2pc --drive warp --maintain")["warnings"])
    game(f"jump Cassidine {QUIET} --stop-after 1d")
    assert "continue --legs 1" in game.barred("service")
    game("continue --legs 1 --roll machinery=100")
    game("service")


@pytest.mark.parametrize(("since", "chance"), [(9, 0), (10, 0.6), (11, 0.8), (12, 1)])
def test_overdue_jumps_risk_a_breakdown(game, since, chance):
    game(f"set jumps-since-overhaul {since}")
    assert game("plot Cassidine")["breakdown_chance"] == approx(chance)
    assert game("plot Cassidine --maintain")["breakdown_chance"] == 0
    assert game(f"jump Cassidine {QUIET}")["breakdown_chance"] == approx(chance)


def test_plot_says_when_an_overhaul_falls_due(game):
    game("set jumps-since-overhaul 9")
    said = game.says("plot Theseus")
    assert "due before the ship leaves Timeon" in said and "--maintain" in said
    assert "include the overhaul at Timeon" in game.says("plot Theseus --maintain")
    assert game("plot Theseus --maintain")["hours"] == approx(game("plot Theseus")["hours"] + 98)
    covered = "plot Theseus --layover 6d"
    assert game(f"{covered} --maintain")["hours"] == game(covered)["hours"]


@pytest.mark.parametrize(("since", "layover"), [(10, "0h"), (9, "0h"), (8, "5d")])
def test_overhauls_play_as_forecast(game, since, layover):
    game(f"set jumps-since-overhaul {since}")
    plot, odds = assert_plays_as_forecast("Theseus", freeze="all", layover=layover)
    assert plot.hours == approx(odds.mean_hours)


@pytest.mark.parametrize(
    "halt", ["--stop-after 1d", "--stop-after 6d", "--stop-after 9d", "--legs 1"]
)
def test_halting_changes_neither_the_overhaul_nor_its_forecast(game, halt):
    game("set jumps-since-overhaul 9")
    arrival = game("plot Theseus --maintain")["arrival"]
    dice = "--roll machinery=100,100,100 --roll overhaul=11"
    game(f"jump Theseus --maintain --freeze all {dice} {halt}")
    assert game("plot")["arrival"] == arrival
    assert game(f"continue {dice}")["date"] == arrival
    assert game("status")["jumps_to_overhaul"] == 8


def test_maintain_can_be_a_standing_option_or_a_late_order(game):
    game("set jumps-since-overhaul 9")
    game(f"jump 'White Light' {QUIET} --legs 1")
    game("continue --maintain --roll machinery=100")
    assert game("status")["jumps_to_overhaul"] == 9
    game("set jumps-since-overhaul 10")
    plain = game("plot Timeon")["hours"]
    game.edit("campaign.yaml", "\noptions:", "\noptions:\n  maintain: yes")
    assert game("plot Timeon")["hours"] == approx(plain + 98)


def test_a_dispatched_ship_maintains_itself(game):
    game("ship add Fang --party")
    for line in ("jumps-between-overhauls 1", "jumps-since-overhaul 1"):
        game(f"set {line} --ship Fang")
    hours = game("plot 'White Light' --maintain --ship Fang")["hours"]
    sent = game("dispatch 'White Light' --maintain --ship Fang --seed 1")["events"][0]
    assert sent["arrives"] == approx(hours) == 360 + 2 * 109
    passed = game("advance 40d --no-halt --ship Second")["events"]
    assert [event["kind"] for event in passed].count("serviced") == 2


def test_a_circuit_is_charged(game):
    game("set funds 150000")
    game("frontier circuit --new")
    game("frontier circuit --salvage 20")
    assert game("status")["funds"] == 30000


@pytest.mark.parametrize("drive", ["jump", "jump-mongoose", "jump-classic"])
def test_traveller_maintenance_needs_a_port_a_day_and_money(gm, drive):
    start_trader(gm, drive, maintained="001-1104")
    assert "`service`" in gm.says("status")
    assert gm("service")["hours"] == 24
    assert gm("status")["funds"] == 97000 and "`service`" not in gm.says("status")
    gm("set place Bellows")
    assert "class A, B or C" in gm.barred("service")
    gm("service --override")


def test_a_layover_covers_maintenance_and_plot_counts_its_cost(gm):
    start_trader(gm, maintained="090-1105")
    trip = "Ember --layover 7d"
    plain, plot = gm(f"plot {trip}"), gm(f"plot {trip} --maintain")
    assert plot["hours"] == plain["hours"]
    assert plot["money"]["spent"] == plain["money"]["spent"] + 3000
    gm(f"jump {trip} --maintain --no-halt --roll engineer=12,12,12,12 --roll jump=12,12,12,12")
    assert gm("status")["funds"] == plot["money"]["funds_after"]


@pytest.mark.parametrize(
    ("maintained", "layover"), [("001-1105", "0h"), ("086-1105", "0h"), ("090-1105", "14d")]
)
def test_maintenance_plays_as_forecast(gm, maintained, layover):
    start_trader(gm, "jump-mongoose", maintained)
    plot, _ = assert_plays_as_forecast("Ember", layover=layover, engineer=0)
    if maintained == "001-1105":
        assert plot.chance > gm("plot Ember --engineer 0")["chance"]
        assert "no roll fails is then" in gm.says("plot Ember --engineer 0")


def test_a_referees_drive_can_have_upkeep_or_its_own_maintain_option(gm):
    gm.begin("")
    gm.write(
        "house-rules.yaml",
        """drives:
  tuned: {travel: 1, dates: {tuned: {about: Tuning, every: 2, service: {days: 3, cost: 50}}}}
  own: {travel: 1 + maintain, options: {maintain: 0}}
""",
    )
    gm("ship add Reed --drive tuned --party")
    gm("set funds 100 --ship Reed")
    gm("service --ship Reed")
    assert gm("status --ship Reed")["funds"] == 50
    assert gm("jump 1pc --drive own --maintain 4")["hours"] == 5


def test_a_stutterwarp_is_serviced_by_its_own_rule(gm):
    gm.begin("--from stutterwarp")
    gm("set needs-service yes")
    assert gm("service --roll service=2")["success"] is False
    gm.barred("jump 1au")
    assert_plays_as_forecast("1au")
    assert gm("service --roll service=12")["hours"] == 3
    assert gm("status")["needs_service"] is False


def test_a_deadline_allows_for_the_overhaul(game):
    game("set jumps-since-overhaul 9")
    assert game("plot Theseus --maintain --arrive-by 26d")["on_time"] == 1
    assert game(f"jump Theseus --maintain --arrive-by 26d {QUIET}")["hours"] <= 26 * 20


def test_a_service_with_no_days_is_reported(game):
    drive = "{travel: 1, dates: {tuned: {every: 2, service: {cost: 50}}}}"
    game.write("house-rules.yaml", f"drives:\n  tuned: {drive}\n")
    assert "line 2: 'days' is missing" in game.rejects("check")
