"""The three editions of the jump drive, and what happens between jumps."""

from math import sqrt
from statistics import mean

import pytest
from icepool import d
from pytest import approx

SECTOR = """Hex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars
0101\tAnvil\tA867874-C\t\t\t\t300\tIm\tG2 V
0103\tBellows\tE200200-7\t\t\t\t201\tIm\tM3 V
0105\tCrucible\tA564756-8\t\t\t\t401\tIm\tK1 V
0107\tDross\tE000400-9\t\t\t\t100\tIm\tM5 V
1101\tElder\tB564756-A\t\t\t\t401\tIm\tG1 V
1103\tFlux\tX544300-2\t\t\tR\t301\tIm\tG8 V
1105\tGantry\tB553665-A\t\t\t\t602\tIm\tF9 V
1302\tHasp\tC564556-8\t\t\t\t401\tIm\tG1 V
1304\tIngot\tC564556-8\t\t\t\t401\tIm\tG1 V
"""
STOCK = "--drive jump --chart reach.tab"
SAFE = "--roll engineer=12,12,12 --roll jump=12,12,12"


@pytest.fixture
def reach(gm):
    gm.write("reach.tab", SECTOR)
    return gm


@pytest.fixture
def trader(reach):
    reach.begin(f"{STOCK} --ship Tongs --at Anvil --calendar imperial --date 001-1105")
    reach.edit("ships/tongs.yaml", "drive: jump", "drive: jump\ntank: 40")
    return reach


def misjump(modifier):
    return float((4 @ d(6) - 6 + modifier).probability("<=", 0))


@pytest.mark.parametrize(("options", "second"), [("", -2), ("--purifier 2", 0)])
def test_each_leg_is_as_safe_as_its_fuel(reach, options, second):
    odds = reach(f"odds Anvil Crucible {STOCK} --tank 2 {options}")
    assert odds["outcomes"]["misjump"] == approx(1 - (1 - misjump(0)) * (1 - misjump(second)))


@pytest.mark.parametrize(
    ("options", "hours"),
    [
        ("", 3.5),
        ("--tons 210", 7),
        ("--layover 5h", mean([5] * 5 + [6])),
        ("--layover 1d", 24),
        ("--purifier 2", 27.5),
    ],
)
def test_a_stop_lasts_the_longer_of_its_layover_and_its_refuelling(reach, options, hours):
    plot = reach(f"plot Anvil Crucible {STOCK} --tank 2 {options}")
    assert plot["layover_hours"] == approx(hours)


def test_a_port_call_is_played_as_it_was_plotted(trader):
    assert [leg["unrefined"] for leg in trader("plot Crucible")["legs"]] == [False, True]
    times = "--roll plot=12,12 --roll plot.time=6,6 --roll duration=6,6 --roll skim=5"
    flight = trader(f"jump Crucible {times} --roll engineer=6,6 --roll jump=9,9 --roll delay=1")
    assert [leg["outcome"] for leg in flight["legs"]] == ["arrived", "inaccurate"]
    assert flight["hours"] == approx(2 * (154 + 6 / 3.6) + 5 + 24)
    assert [e["source"] for e in flight["events"] if e["kind"] == "departed"] == ["", "gas-giant"]


@pytest.mark.parametrize(("left", "unrefined"), [(1, False), (19.9, False), (20, True)])
def test_less_than_a_parsecs_worth_of_unrefined_fuel_spoils_nothing(trader, left, unrefined):
    trader(f"set fuel {left}")
    trader("set fuel unrefined")
    assert trader("plot Bellows --refuel refined")["legs"][0]["unrefined"] == unrefined
    assert trader("refuel")["unrefined"] == unrefined


def test_refined_fuel_is_spoiled_by_the_unrefined_fuel_aboard(trader):
    def penalty():
        chance = trader("odds 1pc")["outcomes"]["misjump"]
        return next(each for each in (0, -2) if chance == approx(misjump(each)))

    trader("set fuel 10")
    skimmed = trader("refuel 10 --from water --roll skim=4")
    assert (skimmed["source"], skimmed["hours"], penalty()) == ("water", 4, -2)
    assert (trader("refuel")["source"], penalty()) == ("refined", -2)
    assert "unrefined" in trader.says("status")
    trader(f"jump Bellows {SAFE}")
    trader("set place Anvil")
    trader("refuel")
    assert penalty() == 0
    trader("set fuel unrefined")
    assert penalty() == -2


def test_refuelling_needs_a_source(trader):
    trader("set fuel 0")
    assert "refined and water" in trader.barred("refuel --from gas-giant")
    trader("set place Dross")
    assert "Crucible, 2 pc" in trader.barred("refuel")
    assert trader("refuel --override")["fuel"] == 40


def test_advice_on_a_tank_is_in_tons_and_fits_the_hull(trader):
    assert "with a tank of 80 tons" in trader.barred("plot Crucible --refuel refined")
    thirsty = "--rule 'drives.jump.fuel=tons*distance/3'"
    assert "No tank that would fit" in trader.barred(f"plot Crucible --refuel refined {thirsty}")


def test_a_stop_in_a_zone_is_marked_with_the_way_round(reach):
    plot = reach(f"plot Elder Gantry {STOCK}")
    stops = [(leg["zone"], leg["hex"], leg["port"]) for leg in plot["legs"]]
    assert stops == [("red", "1103", "X"), (None, "1105", "B")]
    around = reach(f"plot Elder Gantry {STOCK} --avoid-zone red")
    assert plot["detours"][0]["extra_hours"] == approx(around["hours"] - plot["hours"])
    assert "1 more jump" in reach.says(f"plot Elder Gantry {STOCK}")
    assert "no way round" in reach.says(f"plot Elder Gantry {STOCK} --avoid Hasp")


def hours_at_1g(km):
    return 2 * sqrt(km * 100) / 3600


def test_the_runs_to_the_jump_point(reach):
    def transit(trip):
        return reach(f"plot {trip} {STOCK} --thrust 1")["transit_hours"]

    assert transit("Anvil Bellows") == approx(hours_at_1g(1_280_000) + hours_at_1g(320_000))
    assert transit("Dross 0108") == approx(hours_at_1g(1000))
    assert transit("Anvil 0102 --diameters 50") == approx(hours_at_1g(640_000))
    flights = [reach(f"jump Anvil Bellows {STOCK} {SAFE} --seed 1 --thrust {g}") for g in (0, 1)]
    assert flights[1]["hours"] - flights[0]["hours"] == approx(transit("Anvil Bellows"))


def test_within_a_system_the_quicker_way_is_taken(gm):
    near, far = (gm(f"plot {au}au --drive jump --thrust 1") for au in (1, 30))
    assert (near["hours"], near["fuel"]) == (approx(hours_at_1g(149_597_870.7)), 0)
    assert (far["travel_hours"], far["fuel"]) == (169, 20)
    assert [way["flags"] for way in far["options"]] == ["--in-system thrust", ""]
    flight = gm("jump 30au --drive jump --thrust 1 --in-system thrust")
    assert (flight["hours"], flight["rolls"]) == (approx(far["options"][0]["hours"]), [])
    assert "--thrust" in gm.barred("plot 1au --drive jump --in-system thrust")


@pytest.mark.parametrize(
    ("bearing", "spot"), list(enumerate(["1103", "1304", "1306", "1107", "0906", "0904"], 1))
)
def test_a_misjump_runs_along_a_row_of_hexes(reach, bearing, spot):
    line = f"misjump Gantry Ingot {STOCK} --roll scatter=1,2 --roll bearing={bearing}"
    ended = reach(line.replace("Ingot", "Hasp --range 4"))["location"]
    assert reach(["chart", "distance", ended, spot, "--chart", "reach.tab"])["distance"] == 0


def test_a_misjump_says_where_the_nearest_fuel_is(trader):
    line = "misjump Bellows --roll scatter=1,5 --roll bearing=4"
    assert "nearest fuel is at Crucible, 1 pc" in trader.says(f"{line} --dry-run")
    assert trader(line)["distance_left"] == 3


def test_an_inaccurate_jump_costs_a_hit_and_sickness(gm):
    flight = gm("jump 1pc --drive jump --roll engineer=6 --roll jump=7 --roll lasts=3")
    assert [(each["condition"], each["hours"]) for each in flight["sickness"]] == [
        ("headaches and nausea", 3)
    ]
    assert "a critical hit" in [event.get("condition") for event in flight["events"]]


@pytest.mark.parametrize(
    ("options", "modifier"),
    [
        ("", 0),
        ("--unrefined", 1),
        ("--unrefined --military", 0),
        ("--diameters 10", 5),
        ("--diameters 9", 10),
    ],
)
def test_classic_odds(gm, options, modifier):
    total, odds = 2 @ d(6) + modifier, gm(f"odds 1pc --drive jump-classic {options}")["outcomes"]
    assert odds["arrived"] == approx(float(total.probability("<=", 12)))
    assert odds["destroyed"] == approx(float(total.probability(">=", 16)))


def test_classic_mishaps(gm):
    gm.begin("--drive jump-classic")
    assert gm("misjump 1pc --roll weeks=3 --dry-run")["hours"] == 3 * 168
    assert gm("jump 1pc --diameters 5 --roll jump=6")["outcome"] == "destroyed"
    assert "destroyed" in gm.barred("jump 1pc")


@pytest.mark.parametrize(("days", "missed"), [(0, 0), (55, 0), (56, 1), (90, 2)])
def test_mongoose_odds_follow_maintenance(gm, days, missed):
    gm.begin("--drive jump-mongoose")
    gm("set maintained today")
    gm(f"advance {days}d")
    effect = (2 @ d(6) - 2 - 4).reroll(lambda total: total < 0, depth="inf")
    margin = 2 @ d(6) + effect.map(lambda e: 1 if e == 0 else 2 if e < 6 else 3) - missed - 2 - 4
    odds = gm("odds 2pc --skill 0 --engineer 0 --unrefined")["outcomes"]
    assert odds["misjump"] == approx(float(margin.probability("<=", -3)))
    assert odds["arrived"] == approx(float(margin.probability(">=", 0)))


def test_a_mongoose_ship_that_emerges_far_out_has_a_longer_run_in(reach):
    line = "jump Anvil Bellows --drive jump-mongoose --chart reach.tab --thrust 1 --engineer -1"
    rolls = (
        "--roll plot=4 --roll plot.time=6 --roll duration=6 --roll engineer=2 --roll emergence=4"
    )
    assert "400 diameters" in reach.says(f"{line} {rolls}")
    assert reach(f"{line} {rolls}")["hours"] == approx(155 + 2 * hours_at_1g(1_280_000))


def test_each_month_of_maintenance_missed_is_rolled_for(trader):
    assert trader("advance 100d")["rolls"] == []
    assert "not a date" in trader.rejects("set maintained soon")
    trader("set maintained 101-1105")
    assert trader("status")["due"] == {"maintained": "129-1105 00:00"}
    assert trader("advance 55d")["rolls"] == []
    trader("advance 30d --roll neglect=6,6 --roll hits=4")
    conditions = [each["condition"] for each in trader("status")["conditions"]]
    assert conditions == ["two hits to a random system"]


def test_maintenance_missed_on_the_way_is_in_the_odds(reach):
    reach.begin("--drive jump-mongoose --chart reach.tab --at Anvil")
    reach("set maintained today")
    reach("advance 50d")
    first = reach("odds Bellows --engineer 0")["outcomes"]["arrived"]
    second = reach("odds Bellows --engineer -1")["outcomes"]["arrived"]
    assert reach("odds Crucible --engineer 0")["outcomes"]["arrived"] == approx(first * second)


def test_the_odds_have_the_spread_of_the_skimming(reach):
    odds = reach("odds Anvil Crucible --drive jump-classic --chart reach.tab --tank 2")
    assert (odds["mean_hours"], odds["bad_case_hours"]) == approx((339.5, 342))


def test_two_worlds_of_one_system_need_a_distance(gm):
    assert "give a distance" in gm.rejects(["plot", "Gran Quivera", "Morgaine's World"])


@pytest.mark.parametrize("halt", ["--legs 1", "--stop-after 1d"])
def test_a_new_route_allows_for_the_refuelling_that_is_planned(trader, halt):
    trader(f"jump Crucible {SAFE} {halt}")
    assert trader("plot --by jumps")["legs"][-1]["unrefined"]
    assert trader(f"continue --by jumps {SAFE}")["location"] == "Crucible"
