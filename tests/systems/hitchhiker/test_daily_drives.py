"""The drives that roll each day, and the sub-rules."""

import pytest
from pytest import approx

QUARK, HOLE, CHARM, NEWS = (
    f"--drive {name}" for name in ("quark", "black-hole", "charm", "bad-news")
)


@pytest.mark.parametrize(
    ("ship", "speed"),
    [
        (QUARK, 30),
        (f"{QUARK} --tons 10", 30),
        (f"{QUARK} --tons 2000 --engines 3", 45),
        (f"{QUARK} --engines 900", 15_000),
        (f"{QUARK} --speed 9", 9),
        (f"{QUARK} --speed 99", 30),
        (HOLE, 100),
        (f"{HOLE} --drive-size 3000 --tons 500", 600),
        (f"{HOLE} --tons 1", 10_000),
        (f"{CHARM} --engines 5", 12),
        (NEWS, 7),
    ],
)
def test_speeds(gm, ship, speed):
    plot = gm(f"plot 3pc {ship}")
    assert (plot["speed"], plot["travel_hours"]) == approx((speed, 72 / speed))


def test_quark_penalties_go_by_each_days_run(gm):
    plot = gm(f"plot 39pc {QUARK}")
    assert (plot["target"], plot["chance"]) == (11, approx(135 / 216 * 196 / 216))


def test_a_quark_failure_keeps_the_days_progress_and_goes_on(gm):
    flight = gm(f"jump 60pc {QUARK} --roll astrogation=12,3,3 --roll scatter=6 --roll bearing=6")
    assert (flight["outcome"], flight["hours"]) == ("arrived", approx(24 * 66 / 30))


def test_a_quark_crash(gm):
    gm.begin(QUARK)
    assert gm("jump 30pc --roll astrogation=18,3 --roll piloting=9")["outcome"] == "arrived"
    assert gm("jump 30pc --roll astrogation=18 --roll piloting=10")["outcome"] == "crashed"
    assert "crashed" in gm.barred("continue")
    gm("set ship no crashed")
    assert gm("continue --roll astrogation=3")["outcome"] == "arrived"


def test_no_speed_beats_the_advice(gm):
    trip = f"plot 2000pc {QUARK} --engines 10 --speed"
    advised = gm(f"{trip} 20")["options"][-1]["expected_hours"]
    assert advised <= min(gm(f"{trip} {speed}")["expected_hours"] for speed in range(9, 120, 5))


@pytest.mark.parametrize(("roll", "dice"), [(15, "1D6"), (16, "2D6"), (18, "4D6")])
def test_a_black_hole_scatters_a_die_for_each_point_missed(gm, roll, dice):
    flight = gm(f"jump 100pc {HOLE} --roll astrogation={roll},3 --roll scatter=5")
    assert (flight["rolls"][1]["dice"], flight["hours"]) == (dice, approx(24 * 1.05))


def test_a_seventeen_that_misses_by_nothing_still_scatters(gm):
    assert gm(f"jump 100pc {HOLE} --skill 18 --roll astrogation=17,3")["rolls"][1]["dice"] == "1D6"


@pytest.mark.parametrize(
    ("cause", "least"),
    [
        ("--damage light", 17),
        ("--damage medium", 15),
        ("--damage heavy", 13),
        ("--damage destroyed", 11),
        ("--skill 11", 17),
        ("--skill 9", 15),
        ("--skill 19", 17),
        ("--skill 20", 18),
        ("--skill 12 --unpowered", 15),
    ],
)
def test_smef(gm, cause, least):
    assert not gm(f"hitchhiker smef {cause} --roll smef={least - 1}")["vanished"]
    assert gm(f"hitchhiker smef {cause} --roll smef={least}")["vanished"]


def test_a_smef_moves_the_ship_and_owes_damage(gm):
    gm.begin(HOLE)
    gone = gm("hitchhiker smef --drive-size 1001 --roll smef=18 --roll place=4")
    assert (gone["outcome"], gone["damage_rolls"]) == ("elsewhere", 2)
    assert gm("status")["location"] == "A very large bottle"
    gm("undo")
    assert gm("status")["location"] == "Prenglar"


def test_charm_loses_twice_the_hours_astray(gm):
    assert gm(f"jump 24pc {CHARM} --roll astrogation=15,18 --roll astray=3,6")["hours"] == 48 + 18
    assert gm(f"odds 24pc {CHARM}")["outcomes"]["arrived"] == 1


def test_charm_within_a_system_thrusts_to_halfway_and_brakes(gm):
    hours = 2 * (1.495978707e11 / 9.80665) ** 0.5 / 3600
    assert gm(f"plot 1au {CHARM}")["travel_hours"] == approx(hours)
    assert gm(f"jump 1au {CHARM} --roll astrogation=15 --roll astray=9")["hours"] == approx(
        hours + 1.5
    )


@pytest.mark.parametrize(
    ("habits", "target"), [("--odious 9", 15), ("--odious -10", 16), ("--charisma 2", 12)]
)
def test_bad_news_favours_the_unpleasant(gm, habits, target):
    assert gm(f"plot 7pc {NEWS} {habits}")["target"] == target


def test_bad_news_goes_backward_on_a_failure(gm):
    flight = gm(f"jump 6pc {NEWS} --roll astrogation=18,10,10 --roll setback=18 --roll speed=12,12")
    assert (flight["rolls"][1]["dice"], flight["hours"]) == ("3D6", 72)


def test_a_hopeless_voyage_is_called_so_and_ends_after_a_year(gm):
    assert gm(f"plot 200pc {NEWS} --skill 7")["hopeless"]
    assert not gm(f"plot 200pc {NEWS} --skill 11")["hopeless"]
    flight = gm(f"jump 200pc {NEWS} --skill 7 --seed 1")
    assert (flight["outcome"], flight["hours"]) == ("off-course", 365 * 24)
    assert flight["distance_left"] > 200
    assert gm(f"jump 3000pc {NEWS} --seed 1")["outcome"] == "arrived"


def test_bad_news_is_unwelcome_until_midnight(gm):
    gm.begin(NEWS)
    gm("jump 6pc --roll astrogation=10 --roll speed=12")
    assert [(each["effect"], each["hours_left"]) for each in gm("status")["conditions"]] == [
        ("reactions -1", 12)
    ]


def test_a_long_voyage_prints_only_its_eventful_days(gm):
    rolls = ",".join("15" if day == 20 else "10" for day in range(1, 31))
    screen = gm.screen(f"jump 360pc {CHARM} --roll astrogation={rolls}")
    assert (screen.count("Day "), "Day 20" in screen) == (1, True)
    assert len(gm.screen(f"jump 4380pc {CHARM} --skill 8").splitlines()) < 24


@pytest.mark.parametrize(
    ("drive", "built"),
    [
        ("bistromathic", (3, 60_000, 12, 18, 25, 7_200_000)),
        ("improbability", (1, 10_000, 1, 2, 40, 30_000)),
        ("improbability --hop", (1, 20_000, 2, 4, 40, 30_000)),
        ("quark --engines 5", (5, 50_000, 5, 5, 2500, 60)),
        ("black-hole --drive-size 2000", (1, 2_000_000, 0, 2000, 0, 80)),
        ("flare", (1, 9_000, 20, 1, 200, 24)),
        ("hyperdrive --engines 2", (2, 16_000, 4, 6, 0, 19.2)),
        ("charm", (3, 10_500, 0.3, 0.3, 250, 12)),
        ("bad-news", (1, 6_000, 2, 2, 500, 7)),
    ],
)
def test_design(gm, drive, built):
    design = gm(f"hitchhiker design --drive {drive} --tons 2500 --volume 400")
    assert [
        design[key] for key in ("engines", "cost", "mass", "size", "power_mw", "speed")
    ] == approx(built)


def test_design_compares_all_eight_and_sizes_capacitors(gm):
    drives = {each["name"]: each for each in gm("hitchhiker design 50pc --plant 40")["drives"]}
    assert len(drives) == 8
    assert [name for name in drives if drives[name]["manoeuvre_engines"] == "not needed"] == [
        "quark",
        "black-hole",
        "charm",
    ]
    assert drives["improbability"]["capacitors_mwh"] == approx(60 * 50 / 1250)
    assert drives["bistromathic"]["capacitors_mwh"] == 0


def test_a_speed_limits_each_days_roll_for_bad_news(gm):
    rolls = "--roll astrogation=10,10,10 --roll speed=12,2,12"
    assert gm(f"jump 10pc {NEWS} --speed 4 {rolls}")["hours"] == 72
    plot = gm(f"plot 30pc {NEWS} --speed 3")
    assert plot["speed"] == approx(3 - 1 / 36)
    assert plot["options"][-1]["flags"] == "--speed 12"
    assert "hopeless" in gm.says(f"plot 30pc {NEWS} --speed 0.2")


def test_the_advice_drops_a_split_that_slows_a_quark_ship(gm):
    trip = f"plot 100pc {QUARK} --engines 10"
    assert gm(f"{trip} --hop-length 2")["options"][-1]["expected_hours"] == approx(
        gm(trip)["options"][-1]["expected_hours"]
    )
