import pytest
from pytest import approx


@pytest.mark.parametrize(
    ("trip", "hours", "void_in"),
    [
        ("8ly", 160, 80),
        ("3ly", 60, 30),
        ("2ly", 60, 30),
        ("30ly", 600, 300),
        ("8ly --adf 2", 80, 40),
        ("2ly --adf 2", 30, 15),
        ("8ly --adf 3", 160 / 3, 80 / 3),
        ("1ly --adf 3", 20, 10),
        ("8ly --adf 2 --brake 3", 40 + 80 / 3, 40),
        ("8ly --hours 12", 110, 30),
        ("8ly --hours 20", 120, 40),
        ("8ly --hours 20 --skill 3,3", 110, 30),
        ("8ly --hours 8 --adf 3", 16 + 80 / 3, 16),
        ("8ly --hours 12 --ion", 110, 30),
        ("2ly --rule frontier.jump_speed=200", 200 / 3, 100 / 3),
        ("2ly --rule frontier.timing=alpha-dawn", 40, 20),
        ("8ly --rule frontier.timing=alpha-dawn --adf 2", 80, 40),
        ("8ly --rule frontier.timing=knight-hawks", 240, 160),
        ("1pc", 65.2312, 32.6156),
    ],
)
def test_time(gm, trip, hours, void_in):
    plot = gm(f"plot {trip}")
    assert (plot["hours"], plot["void_in"]) == approx((hours, void_in))
    assert plot["hours"] == approx(plot["prep_hours"] + plot["travel_hours"])
    assert gm(f"jump {trip} --roll risk=1")["hours"] == approx(hours)


@pytest.mark.parametrize(("brake", "saved"), [(2, 25), (3, 33), (4, 38), (5, 40), (6, 42)])
def test_hard_braking_saves_what_the_article_says(gm, brake, saved):
    plot = gm(f"plot 8ly --brake {brake} --sathar --ship-adf 6")
    assert 100 * (1 - plot["hours"] / 160) == approx(saved, abs=0.51)
    assert plot["chance"] == 1


def test_the_plot_the_void_and_the_thrust(gm):
    plot = gm("plot 8ly")
    assert (plot["plot_hours"], plot["void_seconds"], plot["thrust"]) == (40, 8, 0.375)
    assert gm("plot 3ly")["thrust"] == 1
    assert gm("plot 10ly --rule frontier.jump_speed=200")["thrust"] == approx(1 / 3)
    hawks = gm("plot 8ly --rule frontier.timing=knight-hawks")
    assert (hawks["plot_hours"], hawks["prep_hours"], hawks["travel_hours"]) == (80, 80, 160)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--adf 2 --ion", "atomic"),
        ("--brake 2 --ion", "atomic"),
        ("--adf 2 --hull-damage", "hull"),
        ("--brake 2 --hull-damage", "hull"),
        ("--adf 3 --ship-adf 2", "only ADF 2"),
        ("--adf 4", "above ADF 3"),
        ("--brake 4", "above ADF 3"),
        ("--brake 7 --sathar --ship-adf 9", "above ADF 6"),
        ("--brake 5 --sathar", "only ADF 4"),
        ("--adf 3 --brake 2", "gentler"),
        ("--hours 40.5", "40 hours"),
        ("--adf 2 --service corporate", "never hurry"),
        ("--adf 2 --service military", "emergency"),
    ],
)
def test_what_is_barred(gm, options, said):
    assert said in gm.barred(f"plot 8ly {options}")
    assert said in gm.barred(f"jump 8ly {options}")


def test_what_is_just_allowed(gm):
    for options in (
        "--hours 40",
        "--adf 2 --service express",
        "--adf 2 --service military --emergency",
    ):
        assert gm(f"plot 8ly {options}")["jumps"] == 1
    assert "range of 30 ly" in gm.barred("plot 30.1ly")


@pytest.mark.parametrize(
    ("trip", "fuel", "cost"),
    [
        ("8ly", 2, 20_000),
        ("8ly --engines 3", 3, 30_000),
        ("8ly --ion --engines 1", 360, 3_600),
        ("8ly --ion --rule frontier.jump_speed=200", 800, 8_000),
        ("Prenglar 'White Light'", 4, 40_000),
    ],
)
def test_fuel(gm, trip, fuel, cost):
    plot = gm(f"plot {trip}")
    assert (plot["fuel"], plot["fuel_cost"]) == (fuel, cost)


def test_a_tank_empties_and_is_filled(game):
    game("set fuel 3")
    game("jump Cassidine")
    assert "refuels at Cassidine first" in game("jump Prenglar --dry-run")["warnings"][0]
    assert "room for only 39" in game.barred("refuel 40")
    assert game("refuel 4")["cost"] == 40_000
    assert game("refuel")["fuel"] == 40


def test_a_route_refuels_where_it_must(game):
    game("set fuel 2")
    assert [leg["refuel"] for leg in game("plot 'White Light'")["legs"]] == ["refined", None]
    game("jump 'White Light'")
    assert game("status")["fuel"] == 38


def test_status_counts_down_to_an_overhaul(game):
    game("jump 'White Light'")
    assert game("status")["jumps_to_overhaul"] == 8


@pytest.mark.parametrize(
    ("options", "percent"),
    [
        ("--age 4.9", 0),
        ("--age 5", 1),
        ("--age 12 --adf 3", 2),
        ("--adf 2 --rule frontier.ship_stress=yes", 4),
        ("--adf 3 --age 12 --rule frontier.ship_stress=yes", 8),
        ("--brake 2 --rule frontier.ship_stress=yes", 2),
        ("--adf 2 --brake 3 --rule frontier.ship_stress=yes", 2 + 4),
        ("--brake 4 --sathar --rule frontier.ship_stress=yes", 3),
    ],
)
def test_breakdown_chance(gm, options, percent):
    assert gm(f"plot 8ly {options}")["breakdown_chance"] == approx(percent / 100)


def test_a_breakdown_is_reported_and_does_not_halt(gm):
    flight = gm("jump Prenglar 'White Light' --age 10 --roll breakdown=2,3")
    assert [each["breakdown"] for each in flight["transits"]] == [True, False]
    assert flight["location"] == "White Light"


def test_the_ways_side_by_side(gm):
    ways = {way["flags"]: way for way in gm("plot 8ly --ship-adf 2")["options"]}
    assert [ways[flags]["hours"] for flags in ("", "--brake 2", "--adf 2")] == [160, 120, 80]
    assert ways["--adf 2"]["barred"] is None
    assert "only ADF 2" in ways["--adf 3"]["barred"]
    assert "(1) The ship can make only ADF 2." in gm.screen("plot 8ly --ship-adf 2 --full")
    assert "Not allowed here: --brake 3 and --adf 3" in gm.says("plot 8ly --ship-adf 2")


@pytest.mark.parametrize(
    "ship", ["", "--ion", "--skill 3,4", "--ship-adf 2", "--skill 1 --hazard supernova:departure"]
)
@pytest.mark.parametrize("light_years", [2, 8, 20])
def test_no_way_into_the_void_is_quicker_than_the_one_listed(gm, ship, light_years):
    ways = gm(f"plot {light_years}ly {ship}")["options"]
    listed = min(way["void_in"] for way in ways if way["chance"] and not way["barred"])
    pace = 1 if ship == "--ion" else 2 if ship == "--ship-adf 2" else 3
    tried = (
        gm(f"plot {light_years}ly {ship} --adf {pace} --hours {light_years * n / 2}")
        for n in range(1, 11)
    )
    assert listed == approx(min(plot["void_in"] for plot in tried if plot["chance"]))


def test_an_escape_smokes_only_the_first_leg(gm):
    plot = gm("plot Prenglar 'White Light' --escape")
    assert [(leg["void_in"], leg["chance"]) for leg in plot["legs"]] == [(16, 0.5), (100, 1)]
    assert gm("jump Prenglar 'White Light' --escape --roll risk=50")["hours"] == approx(
        plot["hours"]
    )


@pytest.mark.parametrize(
    ("trip", "cost", "hours"),
    [
        ("Prenglar Cassidine --class first", 1400, 140),
        ("Prenglar Cassidine --class journey", 700, 140),
        ("Prenglar 'White Light' --class storage", 540, 360),
        ("Prenglar Cassidine --class first --express", 4200, 70),
        ("Prenglar Athor --express", 3300, 110),
        ("2ly", 200, 60),
    ],
)
def test_fares(gm, trip, cost, hours):
    fare = gm(f"frontier fare {trip}")
    assert (fare["cost"], fare["hours"]) == (cost, hours)


def test_an_express_runs_on_the_lanes_between_busy_worlds(gm):
    assert "rules out Timeon" in gm.barred("frontier fare Prenglar Timeon --express")
    assert "Morgaine" in gm.barred("frontier fare Morgaine Triad --express")
    assert gm("frontier fare 'Gran Quivera' Triad --express")["cost"] == 7 * 300
    partly = gm("frontier fare Timeon Theseus --express")
    assert (partly["cost"], partly["hours"]) == (10 * 100 + 10 * 300, 200 + 100)


def test_a_service_sets_how_a_ship_flies(gm):
    liner = gm("plot 8ly --service express")
    assert (liner["hours"], liner["chance"]) == (80, 1)
    assert "atomic" in gm.barred("plot 8ly --service express --ion")
    assert "never smoke" in gm.barred("plot 8ly --service corporate --hours 20")
    assert "emergency" in gm.barred("plot 8ly --service military --escape")
    assert gm("plot 8ly --service military --emergency --escape")["void_in"] == 16


@pytest.mark.parametrize(
    ("options", "thrust"),
    [
        ("8ly", 3 / 8),
        ("2ly", 1),
        ("8ly --adf 2", 0.75),
        ("2ly --adf 3", 3),
        ("8ly --hours 20", 0.75),
    ],
)
def test_steady_thrust_reaches_jump_speed_at_the_jump(gm, options, thrust):
    assert gm(f"plot {options}")["thrust"] == pytest.approx(thrust)


@pytest.mark.parametrize(("pace", "brake"), [(1, 1), (2, 2), (1, 3)])
def test_within_a_system_agrees_with_newton(gm, pace, brake):
    adf, metres = 1e7 / 600**2, 5e10
    top = (2 * metres * adf * pace * brake / (pace + brake)) ** 0.5
    flown = gm(f"jump 50000000km --adf {pace} --brake {brake}")
    assert flown["hours"] == pytest.approx((top / pace + top / brake) / adf / 3600)
    assert (flown["fuel"], flown["rolls"], flown["sickness"]) == (0, [], [])
    hexes_a_turn = (metres * adf) ** 0.5 * 600 / 1e7
    assert gm("plot 50000000km --ion --engines 3")["fuel"] == pytest.approx(6 * hexes_a_turn)


def test_within_a_system_needs_no_circuit_and_goes_nowhere_else(game):
    game("set circuit gone")
    flown = game("jump 1au --escape")
    assert (flown["location"], "--escape does nothing" in flown["warnings"][0]) == (
        "Prenglar",
        True,
    )
    assert game("status")["jumps_to_overhaul"] == 10
    assert "no misjump" in game.rejects("misjump 1au")


def test_a_ship_ages_with_the_calendar(game):
    game("advance 1995d")
    assert game("plot Cassidine")["breakdown_chance"] == 0
    assert game("plot Dramune")["breakdown_chance"] == pytest.approx(0.01)  # on the second leg
    game("set age 9.5")
    assert game("status")["age_years"] == 9.5
    game("advance 200d")
    assert game("plot Cassidine")["breakdown_chance"] == pytest.approx(0.02)


def test_a_breakdown_stays_and_an_overhaul_falls_due_once(game):
    def scenes(line):
        flown = game(f"{line} --freeze all --roll machinery=100 --stop-at-void")
        game("continue")
        return [event["scene"] for event in flown["events"] if event.get("scene")]

    game("set jumps-since-overhaul 9")
    assert scenes("jump Cassidine --age 5 --roll breakdown=1") == ["breakdown", "overhaul"]
    assert scenes("jump Dramune --roll breakdown=100") == []
    assert "breakdown has not been repaired" in game.says("plot Cassidine")
    game("set ship no breakdown")
    game("service")
    assert "breakdown" not in game.says("plot Cassidine")
