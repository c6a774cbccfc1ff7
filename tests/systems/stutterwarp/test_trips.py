import pytest
from icepool import d
from pytest import approx

WARP = "--drive stutterwarp"
ACES = f"{WARP} --engineers 4,4,4,4"
PER_AU = 35_197


@pytest.mark.parametrize(
    ("options", "dm"),
    [
        ("10au", 2),
        ("10au --engineers 3", 0),
        ("10au --engineers 4", 1),
        ("10au --tons 50 --engineers 1,5,5", 5),  # two tons of drive have room for the best two
        ("10au --tons 999 --engineers 9,9", 1),
        ("10au --tons 1000 --engineers 10,10", 1),
        ("10au --tons 9000 --engineers 18,18", 1),
        ("10au --tons 10000 --engineers 18,18", 0),
        ("10au --size 1", 4),
        ("10au --safety 2 --missed-overhauls 1 --mod 1", 3),
        ("10au --engineers 0", -2),
        ("10au --engineers 4,4,4 --engineers 4", 3),
        ("1pc --engineers 4,4,4 --engineers 4", 1),
        ("1.1pc", 1),
        ("3pc", 0),
    ],
)
def test_the_crews_dm(gm, options, dm):
    assert gm(f"plot {options} {WARP}")["dm"] == dm


@pytest.mark.parametrize(
    ("roll", "seconds"),
    [
        ("12", 0.03),
        ("10", 0.03),
        ("9", 0.06),
        ("6", 0.48),
        ("success", 0.12),
        ("critical-success", 0.03),
        ("9 --safety 1", 0.06),
        ("12 --missed-overhauls 1 --crystal-age 2.9", 0.24),
        ("5", 60 * PER_AU),
        ("2 --roll cycle=7", 7 * 60 * PER_AU),
        ("12 --engineers 0", 60 * PER_AU),
    ],
)
def test_rates_within_a_system(gm, roll, seconds):
    assert gm(f"jump 10au {WARP} --roll maintenance={roll}")["seconds_per_au"] == approx(seconds)


@pytest.mark.parametrize(
    ("where", "dice", "meander", "needs"),
    [
        ("", 10, 10, 6),
        ("", 4, 5, 6),
        ("--diameters 101", 10, 10, 6),
        ("--diameters 100", 20, 24, 8),
        ("--diameters 10 --pilot 3", 6, 10, 8),
    ],
)
def test_meander_and_piloting_in_each_zone(gm, where, dice, meander, needs):
    flight = gm(f"jump 1200au {WARP} {where} --roll maintenance=12 --roll meander={dice}")
    assert flight["hours"] == approx(1 + 0.01 * (1 + meander / 100))
    assert [roll["target"] for roll in flight["rolls"] if roll["label"] == "piloting"] == [needs]


def test_too_near_a_planet_points_to_nanojumps(gm):
    assert "nanojump" in gm.barred(f"jump 1au {WARP} --diameters 9.9")


def test_a_piloting_mishap_is_the_referees_and_the_trip_goes_on(gm):
    line = f"jump 10au {WARP} --roll maintenance=12 --roll piloting=3"
    assert gm(line)["outcome"] == "arrived"
    assert "A suggestion:" in gm.says(line) and "A suggestion:" not in gm.says(f"{line} --players")


def test_a_long_trip_rolls_each_shift_in_turn(gm):
    shifts = "--engineers 4,4,4,4 --engineers 4,4"
    flight = gm(f"jump 2000000au {WARP} {shifts} --roll maintenance=12,12,12 --roll meander=22")
    dms = [
        roll["modifiers"][0]["amount"] for roll in flight["rolls"] if roll["label"] == "maintenance"
    ]
    assert (dms, flight["hours"]) == ([4, 2, 4], approx(1 + 2e6 * 0.03 / 3600 * 1.22))
    assert flight["fuel"] == approx(12 + 6 * (flight["hours"] - 1) / 24)


@pytest.mark.parametrize(
    ("rolls", "dice", "times"),
    [
        ("12 --roll efficiency=3", "1D6", 3),
        ("11 --roll efficiency=3", "1D6", 4),
        ("8 --roll efficiency=10", "4D6", 11),
    ],
)
def test_time_and_fuel_between_stars(gm, rolls, dice, times):
    flight = gm(f"jump 1pc {ACES} --roll meander=3 --pilot 5 --roll maintenance={rolls}")
    assert (flight["hours"], flight["fuel"]) == approx((600 * times + 1, 12 + 150 * times))
    assert [roll["dice"] for roll in flight["rolls"] if roll["label"] == "efficiency"] == [dice]


def test_plot_shows_the_chance_of_losing_the_ship_and_the_mean_time(gm):
    plot, made = gm(f"plot 1pc {ACES}"), (2 @ d(6)).reroll(lambda total: total < 8, depth="inf")
    times = made.map(lambda total: d(6) if total == 12 else 1 + (12 - total) @ d(6))
    assert (plot["chance"], plot["loss_chance"]) == approx((15 / 36, 1 / 36))
    assert plot["hours"] == approx(600 * float(times.mean()) * 1.085 + 1)
    assert "all hands is 2.8%" in gm.says(f"plot 1pc {ACES}")
    assert gm(f"plot 1pc {ACES} --safety 6")["loss_chance"] == 0


def test_the_megatraveller_ladder_kills_nearly_every_crew(gm):
    odds = gm(f"odds 1pc {ACES} --rule stutterwarp.tasks=megatraveller")
    assert odds["outcomes"]["destroyed"] == 1
    assert gm(f"plot 10au {ACES} --rule stutterwarp.tasks=megatraveller")["target"] == 11


def test_rolling_each_shift_between_stars(gm):
    rule = "--rule stutterwarp.roll_each_shift=true --engineers 20,20 --roll meander=3 --pilot 3"
    flight = gm(f"jump 0.1pc {WARP} {rule}")
    assert (flight["hours"], len(flight["rolls"])) == (approx(61), 8 + 1)


@pytest.mark.parametrize(
    ("roll", "mishap"),
    list(enumerate(["sensors", "overheat", "none", "service", "hit", "hits"], 1)),
)
def test_each_mishap(gm, roll, mishap):
    gm.begin(WARP)
    rolls = (
        f"--roll maintenance=7 --roll progress=10 --roll meander=3 --pilot 3 --roll mishap={roll}"
    )
    flight = gm(f"jump 1pc {rolls} --roll overheat=4 --roll hits=5")
    assert (flight["mishaps"], flight["distance_left"]) == ([mishap], approx(0.9))
    assert flight["hours"] == approx(60.5 + 4 * (mishap == "overheat"))
    settings = gm("ship show")["settings"]
    assert (settings["hits"], settings["sensors_down"]) == ({5: 1, 6: 5}.get(roll, 0), roll == 1)


def test_an_unskilled_crew_rolls_each_mishap_twice(gm):
    assert gm(f"jump 1pc {WARP} --engineers 0 --roll maintenance=12 --roll mishap=3,4")[
        "mishaps"
    ] == ["none", "service"]


def test_from_tl_16_a_house_rule_drops_micrometeorites(gm):
    line = f"jump 1pc {WARP} --roll maintenance=7 --roll mishap=6 --rule stutterwarp.micrometeorite_shield=yes"
    assert (gm(line)["mishaps"], gm(f"{line} --tech-level 16")["mishaps"]) == (["hits"], ["none"])


@pytest.mark.parametrize(
    ("stall", "flown", "cycle"),
    [("5", 0.4, 1), ("2 --roll cycle=6 --roll mishap=3", 0.2, 5)],
)
def test_pressing_on(gm, stall, flown, cycle):
    gm.begin(WARP)
    stalled = gm(f"jump 0.01au --roll meander=7 --roll progress=4 --roll maintenance={stall}")
    assert [choice["name"] for choice in stalled["choices"]] == ["stop", "press-on"]
    assert stalled["hours"] == approx(0.5 + 0.01 * flown * 1.07 * stalled["seconds_per_au"] / 3600)
    assert "press-on" in gm.barred("continue")
    assert "stop or press-on" in gm.rejects("continue --choose flee")
    flight = gm("continue --choose press-on --roll cycle=5")
    assert (flight["outcome"], flight["hours"]) == (
        "arrived",
        approx(0.01 * (1 - flown) * 1.07 * PER_AU * cycle + 0.5),
    )
    assert "service" in gm.barred("jump 1au")


def test_the_sample_plays_through_a_mishap_to_arrival(gm):
    gm.begin("--from stutterwarp")
    assert gm("jump Merlin --roll maintenance=12,3 --roll mishap=1")["outcome"] == "stalled"
    assert "sensors" in gm.barred("continue --choose press-on")
    gm("continue --choose stop")
    assert "needs a service" in gm.barred("continue")
    assert not gm("stutterwarp service --roll service=3")["success"]
    gm("stutterwarp service --roll service=12")
    assert "stutterwarp sensors" in gm.says("status")
    gm("stutterwarp sensors --roll sensors=12")
    assert gm("continue --roll maintenance=12")["location"] == "Merlin"


def test_a_spectacular_failure_between_stars_is_the_end(gm):
    gm.begin("--from stutterwarp")
    assert gm("jump Hobby --roll maintenance=2")["outcome"] == "destroyed"
    assert all(person["dead"] for person in gm("crew list")["crew"])
    assert "destroyed" in gm.barred("jump Hobby")
    gm("undo")
    assert not any(person["dead"] for person in gm("crew list")["crew"])


def test_fuel_limits_a_trip_only_with_a_tank(gm):
    gm.begin("--from stutterwarp")
    assert gm("plot 1pc")["fuel"] > 100
    gm.edit("ships/hiccup.yaml", "settings:", "tank: 50\nsettings:")
    assert "holds only 50" in gm.barred("jump 1pc")


@pytest.mark.parametrize("flag", ["atmosphere", "black-globe", "jump-drive", "no-good-sensors"])
def test_plot_names_what_is_deadly(gm, flag):
    assert gm(f"plot 1au {WARP}")["dangers"] == []
    (danger,) = gm(f"plot 1au {WARP} --{flag}")["dangers"]
    assert flag.split("-")[-1] in danger


@pytest.mark.parametrize(("thrust", "left"), [(3, 2), (1, 0.5), (0.25, 0.25)])
def test_thrust_with_the_field_up(gm, thrust, left):
    said = gm.says(f"plot 1au {WARP} --thrust {thrust} --full")
    assert f"It has {left} G and half its agility" in said


@pytest.mark.parametrize("written", ["4,4,4", "[4, 4, 4]", "[[4, 4, 4], [9, 9]]", "4,4,4; 9,9"])
def test_shifts_on_a_sheet(gm, written):
    gm.begin(WARP)
    gm.edit("ships/wanderer.yaml", "settings:", f"settings:\n  engineers: {written}")
    assert gm("plot 1pc")["dm"] == 3


@pytest.mark.parametrize("danger", ["atmosphere", "black-globe", "jump-drive"])
def test_what_is_deadly_bars_a_jump_and_is_named_by_plot(gm, danger):
    trip = f"1au --drive stutterwarp --{danger}"
    assert danger.replace("-", " ") in gm.barred(f"jump {trip}")
    assert danger.replace("-", " ") in gm.says(f"plot {trip}")
    assert "Overridden: Deadly" in gm.says(f"jump {trip} --override")


def test_a_jump_warns_of_poor_sensors(gm):
    assert "passive sensors" in gm("jump 1au --drive stutterwarp --no-good-sensors")["warnings"][0]


def test_the_screen_says_why_a_trip_stalled_or_took_so_long(gm):
    jump = "jump 1pc --drive stutterwarp --roll maintenance="
    assert "even a success stalls" in gm.says(f"{jump}success --engineers 0")
    said = gm.says(f"{jump}10 --roll efficiency=12 --safety 1")
    assert "the best time × 13 for that roll, and × 2 for safety and wear" in said


@pytest.mark.parametrize(("tank", "enough"), [(50, False), (5000, True)])
def test_the_choice_to_press_on_says_if_the_ship_has_too_little_fuel(gm, tank, enough):
    gm.begin(WARP)
    gm(f"set tank {tank}")
    gm("set fuel full")
    stalled = gm.says("jump 0.1au --roll maintenance=failure --roll progress=4")
    assert ("too little" not in stalled) == enough
    if not enough:
        aboard = gm.barred("continue --choose press-on").split("the ship has ")[1].split(". ")[0]
        assert f"The ship has {aboard} tons, which is too little." in stalled
