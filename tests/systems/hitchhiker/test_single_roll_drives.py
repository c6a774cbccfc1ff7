"""GURPS checks, and the drives that cross a leg on one roll."""

import pytest
from icepool import d
from pytest import approx

BISTRO, IMPROBABLE, FLARE, HYPER = (
    f"--drive {name}" for name in ("bistromathic", "improbability", "flare", "hyperdrive")
)


@pytest.mark.parametrize(
    ("skill", "critical_success", "success", "critical_failure"),
    [
        (3, 4, 4, 13),
        (6, 4, 6, 16),
        (7, 4, 7, 17),
        (14, 4, 14, 17),
        (15, 5, 15, 17),
        (16, 6, 16, 18),
        (20, 6, 16, 18),
    ],
)
def test_criticals(gm, skill, critical_success, success, critical_failure):
    for roll in range(3, 19):
        (made, *_) = gm(f"jump 1pc {BISTRO} --skill {skill} --roll astrogation={roll}")["rolls"]
        wanted = "critical-" * (roll <= critical_success or roll >= critical_failure)
        assert made["result"] == wanted + ("success" if roll <= success else "failure")
    chance = gm(f"plot 1pc {BISTRO} --skill {skill}")["chance"]
    assert chance == approx(float((3 @ d(6)).probability("<=", success)))


@pytest.mark.parametrize(
    ("trip", "target"),
    [
        (f"99pc {BISTRO}", 14),
        (f"100pc {BISTRO}", 13),
        (f"1pc {BISTRO} --warmup 19", 15),
        (f"1pc {BISTRO} --warmup 90", 20),
        (f"1pc {BISTRO} --mod -2", 12),
        (f"599pc {IMPROBABLE}", 9),
        *(
            (f"6pc {FLARE} --star {star}", 14 - off)
            for star, off in zip("OBAFGKM", (4, 3, 2, 1, 0, 1, 2), strict=True)
        ),
        (f"23pc {HYPER}", 14),
        (f"24pc {HYPER}", 13),
        (f"24pc {HYPER} --tons 2000", 12),
        (f"24pc {HYPER} --engines 3", 12),
        (f"240pc {HYPER} --express", 13),
    ],
)
def test_targets(gm, trip, target):
    assert gm(f"plot {trip}")["target"] == target


def test_below_skill_three_there_is_no_try_and_the_message_names_a_way(gm):
    assert gm(f"plot 287pc {HYPER}")["target"] == 3
    hop = gm.barred(f"plot 288pc {HYPER}").split("--hop-length ")[1].split(".")[0]
    ways = gm(f"plot 288pc {HYPER} --hop-length 200")["options"]
    assert ways[-1]["flags"] == f"--hop-length {hop}"
    assert "--speed" in gm.barred("jump 500pc --drive quark --engines 10")
    assert "No --hop-length" in gm.barred(f"plot 1pc {BISTRO} --skill 2")


@pytest.mark.parametrize("drive", [HYPER, IMPROBABLE, f"{BISTRO} --warmup 10", BISTRO])
def test_no_hop_length_beats_the_advice_by_much(gm, drive):
    advised = gm(f"plot 1000pc {drive} --hop-length 50")["options"][-1]["expected_hours"]
    tried = (
        gm(f"plot 1000pc {drive} --hop-length {n}")["expected_hours"] for n in range(9, 280, 15)
    )
    assert advised <= min(filter(None, tried)) * 1.01


def test_expected_time_counts_the_tries(gm):
    plot = gm(f"plot 500pc {BISTRO} --warmup 10")
    assert plot["expected_hours"] == approx((1 / 6 + 4 / 216 * 1.75) / 0.5 + 0.1 / 60)


def test_hops_are_whole_and_then_the_rest(gm):
    plot = gm(f"plot 50pc {HYPER} --hop-length 20")
    assert [leg["distance"] for leg in plot["legs"]] == [20, 20, 10]
    flight = gm(f"jump 50pc {HYPER} --hop-length 20 --roll astrogation=3,3,3")
    assert (len(flight["legs"]), flight["hours"]) == (3, approx(plot["hours"]))
    assert "100,000" in gm.rejects(f"plot 100001pc {HYPER} --hop-length 1")


def test_bistromathic_speed_helpers_and_failures(gm):
    assert gm(f"plot 500pc {BISTRO}")["travel_hours"] == approx(0.1 / 60)
    helped = f"jump 1pc {BISTRO} --warmup 5 --helpers 12,10 --roll astrogation=15 --roll carousing="
    assert gm(helped + "12,10")["outcome"] == "arrived"
    stuck = gm(helped + "12,11")
    assert (stuck["outcome"], stuck["hours"]) == ("no-jump", approx(5 / 60))
    assert "3 engines" in gm.barred(f"plot 1pc {BISTRO} --tons 2001 --engines 2")


def test_a_bistro_that_is_down_must_be_waited_for(gm):
    gm.begin(BISTRO)
    assert gm("jump Cassidine --roll astrogation=18 --roll downtime=3")["downtime_minutes"] == 90
    assert "1 h 30 min" in gm.barred("continue")
    gm("advance 90min")
    assert gm("continue --roll astrogation=3")["location"] == "Cassidine"


@pytest.mark.parametrize(("sums", "minutes"), [("", 5), ("--iq 12", 18), ("--iq 40", 1)])
def test_improbability_sums(gm, sums, minutes):
    plot = gm(f"plot 1250pc {IMPROBABLE} --skill 20 {sums}")
    assert (plot["prep_hours"], plot["travel_hours"]) == approx((minutes / 60, 1))


@pytest.mark.parametrize(
    ("roll", "got"), [(4, ["gift"]), (10, []), (11, ["oddity"]), (17, ["misfortune"])]
)
def test_improbability_tolerance(gm, roll, got):
    flight = gm(f"jump 5pc {IMPROBABLE} --roll tolerance:Astrogator={roll}")
    assert [each["condition"] for each in flight["sickness"]] == got


@pytest.fixture
def fat_chance(gm):
    gm.begin("--from hitchhiker")
    gm("ship use 'Fat Chance'")
    return gm


@pytest.mark.parametrize(("roll", "health"), [(3, "all well"), (18, "1 ill")])
def test_a_gift_is_no_illness(gm, roll, health):
    gm.begin("--drive improbability")
    gm("crew add Astrogator")
    flight = gm(f"jump 5pc --roll astrogation=9 --mod 5 --roll tolerance:Astrogator={roll}")
    assert flight["sickness"] and f"1 aboard, {health}" in gm.says("status")


def test_elsewhere_is_kept_and_can_be_left(fat_chance):
    gm = fat_chance
    flight = gm("jump Tepid --roll astrogation=16 --roll place=4 --roll scatter=2 --roll bearing=3")
    assert (flight["outcome"], flight["location"]) == ("elsewhere", "A very large bottle")
    assert flight["distance_left"] == approx(200)
    assert gm("plot Tepid")["distance"] == approx(200, abs=0.5)
    assert gm("continue --roll astrogation=3")["location"] == "Tepid"


def test_another_dimension_lasts_until_a_good_hop(fat_chance):
    gm = fat_chance
    assert gm("jump Tepid --roll astrogation=18")["outcome"] == "other-dimension"
    assert [each["condition"] for each in gm("status")["conditions"]] == ["another dimension"]
    for roll, outcome in ((12, "no-jump"), (8, "other-dimension"), (7, "arrived")):
        hop = gm(f"hitchhiker hop --roll astrogation={roll}")
        assert (hop["outcome"], hop["energy_mwh"], hop["hours"]) == (outcome, 500, approx(5 / 60))
    assert gm("status")["conditions"] == []


def test_a_drive_that_is_damaged_heartless_or_unfitted(fat_chance):
    gm = fat_chance
    assert "heart" in gm.barred("jump Tepid --no-heart")
    assert "not fitted" in gm.barred("hitchhiker hop --no-hop")
    assert gm("hitchhiker hop --roll astrogation=18")["outcome"] == "drive-failure"
    assert "-4, in a Normality suit" in gm.barred("jump Tepid")


def test_an_unproofed_hull_suffers(gm):
    assert "flamingos" in gm.says(f"jump 5pc {IMPROBABLE} --unproofed --roll hull=1")


def test_flare_riding(gm):
    assert gm(f"jump 12pc {FLARE} --roll wait=9 --roll astrogation=10")["hours"] == 13.5
    flung = (
        f"jump 12pc {FLARE} --roll astrogation=15 --roll wait=3 --roll scatter=9 --roll bearing="
    )
    wide = gm(flung + "3")
    assert (wide["outcome"], wide["scatter_pc"], wide["hours"]) == ("off-course", 9, 9.5)
    assert (wide["distance_left"], gm(flung + "12")["distance_left"]) == approx((15, 3))
    assert "12 pc" in gm.barred(f"plot 12.1pc {FLARE}")
    assert "winged" in gm.barred(f"plot 1pc {FLARE} --no-winged")
    assert "O, B, A" in gm.rejects(f"plot 1pc {FLARE} --star Q")


def test_a_flare_rider_zig_zags_by_the_charts_stars(gm):
    gm.begin("--from hitchhiker")
    legs = gm(f"plot 'Last Orders' {FLARE}")["legs"]
    assert max(leg["distance"] for leg in legs) <= 12
    assert [leg["target"] for leg in legs[:2]] == [14, 13]


def test_a_lost_heat_sink_is_kept(gm):
    gm.begin(FLARE)
    assert gm("jump Cassidine --roll astrogation=18")["damage_rolls"] == 1
    assert "heat-sink" in gm.barred("continue")
    assert gm("status")["conditions"][0]["condition"] == "heavy damage"


def test_hyperdrive_time_energy_and_tolls(gm):
    plot = gm(f"plot 30pc {HYPER} --tons 2000 --engines 3")
    assert (plot["travel_hours"], plot["prep_hours"], plot["energy_mwh"]) == approx(
        (20, 1 / 3, 600)
    )
    assert "2 service stations" in gm.says(f"plot 250pc {HYPER} --express --full")
    assert "0.1 AU of a star" in gm.barred(f"jump 5pc {HYPER} --from-star 0.09")
    assert "0.01 AU of a planet" in gm.barred(f"jump 5pc {HYPER} --from-planet 0.009")


@pytest.mark.parametrize(("bearing", "covered"), [(12, 25), (6, 15), (3, 425**0.5)])
def test_a_hyperdrive_miss_is_timed_by_the_distance_covered(gm, bearing, covered):
    flight = gm(
        f"jump 20pc {HYPER} --roll astrogation=15 --roll scatter=5 --roll bearing={bearing}"
    )
    assert (flight["hours"], flight["distance_left"]) == approx((20 / 60 + covered, 5))


def test_an_express_route_limits_the_scatter(gm):
    assert (
        gm(f"jump 30pc {HYPER} --express --roll astrogation=15 --roll scatter=6")["scatter_pc"] == 3
    )


def test_the_two_clocks_and_the_charts_express_lanes(gm):
    gm.begin("--from hitchhiker")
    plot = gm("plot 'Last Orders'")
    assert [leg["lane"] for leg in plot["legs"]] == [None, "express", "express"]
    gm("jump 'Last Orders' --roll astrogation=3,3,3")
    status = gm("status")
    assert (status["elapsed_hours"], status["aboard_hours"]) == approx(
        (plot["hours"], plot["prep_hours"])
    )


@pytest.mark.parametrize(
    ("options", "got"),
    [
        ("10", []),
        ("11", ["fatigue"]),
        ("14", ["fatigue"]),
        ("15", ["fatigue", "injury"]),
        ("14 --curled all", []),
        ("18 --couch all", []),
    ],
)
def test_hyperspace_sickness(gm, options, got):
    flight = gm(f"jump 5pc {HYPER} --roll sickness:Astrogator={options}")
    assert [each["condition"] for each in flight["sickness"]] == got


def test_each_drive_has_its_own_speciality(gm):
    gm.write("pcs.csv", "Name,Astrogation,Astrogation (Hyperdrive)\nFord,11,16\n")
    gm.begin(f"{HYPER} --crew pcs.csv")
    assert gm("plot 1pc")["target"] == 16


def test_helpers_go_by_name_and_each_roll_is_shown(gm):
    gm.write("diners.csv", "name,HT,Carousing\nOolon Pratt,11,13\nDerek,9,\n")
    gm.begin("--drive bistromathic --crew diners.csv")
    jump = "jump 3pc --helpers "
    rolls = "Oolon,Derek,12 --roll carousing=13,6,3 --roll astrogation=9 --dry-run"
    assert [roll["target"] for roll in gm(jump + rolls)["rolls"]] == [13, 9 - 4, 12, 14 + 1]
    said = gm.says(jump + rolls)
    assert "(Oolon Pratt): 13 against 13, success. Carousing (Derek): 6 against 5, failure" in said
    assert "twice" in gm.rejects(jump + "Derek,derek")
    assert "Zaphod" in gm.rejects(jump + "Zaphod")
    gm("set Derek dead")
    assert "Derek" in gm.barred(jump + "Derek")


def test_hyperspace_sickness_gives_its_cause_and_treat_alone_cures_it(gm):
    gm.begin("--from hitchhiker")
    said = gm.says("jump 3pc --ship Reasonable --roll astrogation=9 --roll sickness:Derek=15")
    assert "Hyperspace sickness: Derek had no crash-couch." in said
    assert "our ruling" in gm.says("treat Derek --ship Reasonable")
    assert gm("crew show Derek --ship Reasonable")["conditions"] == []


def test_a_rider_flung_out_of_range_is_told_how_to_go_on(gm):
    gm.begin("--drive flare")
    gm("jump 12pc --roll astrogation=15 --roll scatter=9 --roll bearing=6")
    assert "--hop-length 12" in gm.barred("continue")
    assert gm("continue --hop-length 12 --roll astrogation=9,9")["outcome"] == "arrived"


def test_the_advice_keeps_a_flare_rider_within_range(gm):
    trip = f"plot 30pc {FLARE} --hop-length"
    best = gm(f"{trip} 5")["options"][-1]
    assert best["flags"] == "--hop-length 12"
    assert best["expected_hours"] == approx(gm(f"{trip} 12")["expected_hours"])
    assert "Not allowed" not in gm.says(f"{trip} 5")


@pytest.mark.parametrize(
    ("trip", "flags"),
    [
        ("100pc --drive black-hole", "--speed 100"),
        ("100pc --drive charm", "--speed 12"),
        (f"10pc {FLARE}", "--speed 24"),
        (f"500pc {BISTRO}", "--speed 7200000"),
    ],
)
def test_a_throttled_ship_is_advised_to_fly_at_full_speed(gm, trip, flags):
    best = gm(f"plot {trip} --speed 5")["options"][-1]
    assert best["flags"].endswith(flags)
    assert best["expected_hours"] == approx(gm(f"plot {trip}")["options"][-1]["expected_hours"])
    assert f"{flags}, it averages" in gm.says(f"plot {trip} --speed 5")


def test_a_trip_that_is_too_slow_to_try_names_the_way_that_works(gm):
    gm.begin(HYPER)
    gm("set speed 1")
    assert "Try --hop-length 71 and --speed 24." in gm.barred("plot 400pc")
    assert gm("plot 400pc --hop-length 71 --speed 24")["target"] == 12
    assert "Try --speed 24." in gm.barred("plot 20pc --speed 1")


def test_a_probability_hop_needs_a_drive_that_is_fitted_for_it(gm):
    hop = "hitchhiker hop --roll astrogation=6"
    assert gm(hop)["outcome"] == "arrived"
    assert "Leave out --no-hop" in gm.barred(f"{hop} --no-hop")
    assert gm(f"hitchhiker design {IMPROBABLE}")["cost"] == 10_000
    gm.begin(IMPROBABLE)
    assert "`set hop yes`" in gm.barred(hop)
    gm("set hop yes")
    assert gm(hop)["outcome"] == "arrived"
