import pytest
from pytest import approx


@pytest.mark.parametrize(
    ("options", "percent"),
    [
        *((f"--adf 2 --skill {level}", 50 + 10 * level) for level in (1, 2, 3, 4)),
        ("--adf 2 --skill 5", 95),
        ("--adf 2 --skill 6", 95),
        *((f"--adf 3 --skill {level}", chance) for level, chance in ((6, 90), (4, 70), (2, 50))),
        ("--adf 2 --skill 3,4", 100),
        ("--adf 3 --skill 1,2", 75),
        ("--adf 3 --skill 1,1,2", 73),
        ("--hours 39.9", 95),
        ("--hours 12", 60),
        ("--hours 11.9", 50),
        ("--hours 8", 50),
        ("--hours 7.9 --mod 50", 0),
        ("--adf 2 --mod -5", 75),
        ("--adf 2 --mod -200", 0),
        ("--mod -200", 100),
        ("--uncharted", 40),
        ("--uncharted --adf 2", 0.4 * 80),
        ("--adf 2 --rule frontier.timing=alpha-dawn", 80),
        ("--adf 2 --rule frontier.timing=knight-hawks", 80),
    ],
)
def test_chance(gm, options, percent):
    assert gm(f"plot 8ly {options}")["chance"] == approx(percent / 100)


def test_a_short_leg_is_plotted_in_time_at_any_pace(gm):
    assert gm("plot 1ly --adf 3 --skill 1")["chance"] == 1
    assert gm("plot 1ly --adf 3 --skill 1 --rule frontier.timing=alpha-dawn")["chance"] == 1


HAZARDS = {
    "solar-flare": (-15, -20, -10),
    "supernova": (-45, -60, -30),
    "black-hole": (-60, -50, -30),
    "neutron-star": (None, -15, None),
    "oort-cloud": (None, -15, None),
}


@pytest.mark.parametrize("kind", HAZARDS)
def test_each_hazard(gm, kind):
    for where, points in zip(
        ("departure", "intermediate", "destination"), HAZARDS[kind], strict=True
    ):
        line = f"plot 8ly --adf 2 --hazard {kind}:{where}"
        if points:
            assert gm(line)["chance"] == approx((80 + points) / 100)
        else:
            assert "no figure" in gm.rejects(line)
            assert gm(f"{line}=-20")["chance"] == approx(0.6)


def test_hazards_add_up_before_the_cap_and_never_cause_a_roll(gm):
    flares = "--hazard solar-flare:departure --hazard solar-flare:destination"
    assert gm(f"plot 8ly --adf 2 --skill 6 {flares}")["chance"] == approx(0.85)
    assert gm(f"plot 8ly --adf 2 --uncharted {flares}")["chance"] == approx(0.55 * 0.15)
    assert gm(f"plot 8ly {flares}")["chance"] == 1
    assert "solar-flare" in gm.rejects("plot 8ly --hazard solar-flair:departure")


def test_a_hazard_is_picked_up_from_the_chart(game):
    game.write(
        "charts/more.yaml", "unit: ly\nhazards:\n  - {kind: oort-cloud, at: [19, 17], radius: 1}\n"
    )
    assert game("plot Cassidine --adf 2")["chance"] == approx(0.65)


def test_the_roll_decides(gm):
    assert gm("jump 8ly --adf 2 --roll risk=80")["outcome"] == "arrived"
    assert gm("jump 8ly --adf 2 --roll risk=81")["outcome"] == "misjump"
    assert gm("jump 8ly --adf 2 --skill 6 --roll risk=96")["outcome"] == "misjump"
    both = gm("jump 8ly --adf 2 --uncharted --roll risk=1 --roll chart=41")
    assert both["outcome"] == "misjump"
    assert [roll["label"] for roll in both["rolls"][:2]] == ["risk", "chart"]


def test_too_little_plot_misjumps_without_a_roll(gm):
    flight = gm("jump 8ly --hours 7")
    assert flight["outcome"] == "misjump"
    assert "risk" not in [roll["label"] for roll in flight["rolls"]]


def test_lanes_and_new_routes(gm):
    assert gm("plot Prenglar 'Gruna Garu'")["distance"] == 14
    direct = gm("plot Prenglar 'White Light' --uncharted")
    assert (direct["distance"], direct["jumps"], direct["chance"]) == (12, 1, approx(0.2))
    assert gm("plot Prenglar Cassidine --uncharted")["chance"] == 1


def test_a_new_route_is_charted_in_one_direction(game):
    game("jump 'White Light' --uncharted --roll chart=1")
    assert game("plot Prenglar 'White Light'")["distance"] == 12
    assert game("plot 'White Light' Prenglar")["distance"] == 18
    game("undo")
    assert game("plot Prenglar 'White Light'")["distance"] == 18


@pytest.mark.parametrize(
    ("length", "bearing", "place"),
    [
        (5, 15, "Dixon's Star"),  # heading down the chart, clockwise is to the west
        (5, 7, "uncharted space"),
        (8, 11, "uncharted space"),  # dead on the destination, which does not count
        (10, 9, "Dramune"),
        (1, 11, "uncharted space"),  # nor does the start
    ],
)
def test_where_a_misjump_ends(gm, length, bearing, place):
    rolls = f"--roll misjump.length={length} --roll misjump.bearing={bearing}"
    assert gm(f"misjump Prenglar Cassidine {rolls}")["location"] == place


ADRIFT = "misjump Cassidine --roll misjump.length=5 --roll misjump.bearing=7"


def test_a_lost_ship_must_be_found_and_then_flies_a_new_route(game):
    game(ADRIFT)
    assert game("status --players")["location"] == "lost in space"
    assert "frontier locate" in game.barred("jump Cassidine")
    assert "frontier locate" in game.barred("continue")
    missed = game("frontier locate --roll locate=61 --roll locate.time=3")
    assert (missed["found"], missed["hours"], missed["chance"]) == (False, 60, 0.6)
    assert game("frontier locate --roll locate=60")["found"]
    assert game("status --players")["location"] == "uncharted space"
    plot = game("plot Cassidine")
    assert (plot["distance"], plot["chance"]) == (5, approx(0.55))
    assert game("continue --roll chart=55")["location"] == "Cassidine"
    assert "not lost" in game.barred("frontier locate")


def test_a_ship_found_in_a_system_takes_hours_and_keeps_to_the_lanes(game):
    game("misjump Cassidine --roll misjump.length=5 --roll misjump.bearing=15 --freeze all")
    found = game("frontier locate --roll locate=1 --roll locate.time=10")
    assert (found["hours"], found["location"]) == (10, "Dixon's Star")
    assert [leg["to"] for leg in game("continue")["legs"]] == ["Prenglar", "Cassidine"]


def test_a_misjump_stops_the_voyage_and_the_rest_is_plotted_afresh(game):
    flight = game("jump 'White Light' --adf 2 --roll risk=99")
    assert (len(flight["legs"]), flight["hours"], flight["finished"]) == (1, 80, False)


def test_a_worn_circuit(gm):
    for value, outcome in ((1, "no-jump"), (80, "no-jump"), (81, "misjump"), (100, "misjump")):
        flight = gm(f"jump 8ly --worn --adf 2 --roll circuit={value}")
        assert (flight["outcome"], flight["rolls"][0]["label"]) == (outcome, "circuit")
        assert ("transits" in flight) == (outcome == "misjump")


def test_a_circuit_wears_out_in_secret(game):
    game("frontier circuit --new --roll circuit.life=2")
    assert game("ship show")["settings"]["circuit_life"] == 903
    game("set circuit-jumps 902")
    assert game("odds 'White Light'")["outcomes"] == {"arrived": 0, "misjump": 0.2, "no-jump": 0.8}
    assert game("odds 'White Light' --players")["outcomes"]["arrived"] == 1
    assert game("jump 'White Light' --roll circuit=1")["location"] == "Timeon"
    assert game("status --players")["worn"]


def test_the_first_jump_settles_a_new_circuits_life(game):
    game("jump Cassidine --roll circuit.life=20")
    assert game("ship show")["settings"]["circuit_life"] == 921


@pytest.mark.parametrize(("jumps", "cost"), [(40, 40_000), (100, 100_000), (101, 100_000)])
def test_salvage(gm, jumps, cost):
    fitted = gm(f"frontier circuit --salvage {jumps} --roll circuit.life=5")
    assert (fitted["cost"], fitted["life"]) == (cost, jumps * 75 // 100)
    assert "life" not in gm(f"frontier circuit --salvage {jumps} --players")


@pytest.mark.parametrize(
    ("crew", "chance"), [("5 --engineer 0", 0.5), ("6 --engineer 6", 0.9), ("9 --engineer 6", 0.95)]
)
def test_the_chance_of_a_jury_rig(gm, crew, chance):
    assert gm(f"frontier rig --technician {crew}")["chance"] == chance


def test_a_jury_rig_takes_five_fields_and_serves_one_jump(game):
    assert "level 5" in game.barred("frontier rig --technician 4")
    game("set worn yes")
    assert game("frontier rig --roll rig=60")["rigged"]
    assert "has 1 freeze field" in game.barred("jump Cassidine --freeze Pell --freeze Ommo")
    assert "one jump" in game.barred("jump 'White Light'")
    assert game("jump Cassidine")["outcome"] == "arrived"
    assert "no jump circuit" in game.barred("jump Prenglar")
    assert "the ship has 1" in game.barred("frontier rig")


def test_a_damaged_field_bars_the_jump(game):
    game("set field-damaged yes")
    assert "transit field" in game.barred("jump Cassidine")
    assert "30,000 km/h" in game.says("frontier circuit")


def test_wear_that_the_referee_sets_is_secret_until_a_jump_fails(game):
    assert game("odds 8ly --worn --players")["outcomes"]["arrived"] == 1
    game("set wear yes")
    assert game("odds Cassidine")["outcomes"]["arrived"] == 0
    assert game("odds Cassidine --players")["outcomes"]["arrived"] == 1
    assert not game("status --players")["worn"]
    assert game("log --players")["entries"] == []
    game("jump Cassidine --roll circuit=1")
    assert game("status --players")["worn"]
    game("set worn no")
    assert not game("status")["worn"]
