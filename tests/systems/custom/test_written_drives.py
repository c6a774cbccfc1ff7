from pathlib import Path

import pytest
from icepool import d
from pytest import approx

JUMP = "--drive jump"
MADE = "--roll plot=8 --roll engineer=6"


def test_the_jump_drives_time_fuel_and_range(gm):
    plot = gm(f"plot 2pc {JUMP} --tons 400")
    assert (plot["fuel"], plot["travel_hours"]) == (80, 169)
    assert plot["prep_hours"] == approx(3500 / 3600 / (33 / 36))
    assert gm(f"plot 1.2pc {JUMP}")["fuel"] == 40
    assert gm(f"plot 6pc {JUMP} --range 6")["jumps"] == 1
    assert "range of 2 pc" in gm.barred(f"plot 2.1pc {JUMP}")
    assert "at most 6" in gm.rejects(f"plot 1pc {JUMP} --range 7")


def test_the_plot_is_tried_until_it_succeeds(gm):
    rolls = (
        "--roll plot=3,3,4 --roll plot.time=6,6,6 --roll engineer=6 --roll jump=8 --roll duration=6"
    )
    assert gm(f"jump 2pc {JUMP} {rolls}")["hours"] == approx(5 + 154)
    assert "never succeed" in gm.barred(f"jump 6pc {JUMP} --range 6 --skill -3")


@pytest.mark.parametrize(
    ("options", "outcome"),
    [
        ("--roll jump=8", "arrived"),
        ("--roll jump=7", "inaccurate"),
        ("--roll jump=7 --engineer 3", "arrived"),
        ("--roll jump=7 --mod 1", "arrived"),
        ("--roll jump=9 --plot-age 2", "inaccurate"),
        ("--roll jump=9 --unrefined", "inaccurate"),
        ("--roll jump=3 --drive-hits 1", "inaccurate"),
        ("--roll jump=2 --drive-hits 1", "misjump"),
        ("--roll jump=8 --diameters 99", "misjump"),
        ("--roll jump=8 --diameters 100", "arrived"),
    ],
)
def test_the_jump(gm, options, outcome):
    assert gm(f"jump 2pc {JUMP} {MADE} {options}")["outcome"] == outcome


def test_jump_odds_agree_with_icepool(gm):
    total, odds = 4 @ d(6) + 2 - 8 - 2, gm(f"odds 2pc {JUMP} --unrefined")
    arrived, misjump = float(total.probability(">=", 8)), float(total.probability("<=", 0))
    assert odds["outcomes"] == approx(
        {"arrived": arrived, "inaccurate": 1 - arrived - misjump, "misjump": misjump}
    )
    assert odds["method"] == "exact"


def test_the_sample_plays_through_a_misjump(gm):
    gm.begin("--from jump")
    late = gm(
        f"jump Ostler {MADE} --roll plot.time=6 --roll jump=2 --roll delay=3 --roll duration=6"
    )
    assert (late["location"], late["hours"]) == ("Ostler", approx(6 / 3.6 + 154 + 72))
    assert gm("status")["fuel"] == 0
    assert "refuels at Ostler first" in gm.run("jump Quoin --dry-run").err
    gm("refuel")
    thrown = gm("misjump Quoin --roll scatter=1,2 --roll bearing=3")
    assert (thrown["outcome"], thrown["location"]) == ("misjump", "Halfway House")
    assert [each["condition"] for each in gm("status")["conditions"]] == ["a critical hit"] * 2
    gm("refuel")
    assert gm("continue --roll engineer=12 --roll jump=12")["location"] == "Quoin"


def test_an_inaccurate_leg_does_not_stop_a_route(gm):
    gm.begin("--from jump")
    flight = gm("jump 'Halfway House' --roll engineer=6,12 --roll jump=2,12")
    assert (flight["outcome"], flight["location"]) == ("inaccurate", "Halfway House")
    assert flight["hours"] > 7 * 24 + 2 * 154


def test_warp_speed_and_strain(gm):
    assert [gm(f"plot 2pc --drive warp --factor {n}")["travel_hours"] for n in (2, 4, 8)] == [
        192,
        24,
        3,
    ]
    gm.begin("--drive warp")
    assert gm("jump 2pc --roll coils=2")["outcome"] == "strained"
    assert gm("status")["wear"] == {"strain": 1}
    fallen = gm(
        "jump 2pc --factor 8 --roll coils=2 --roll scatter=5 --roll collapse=4 --roll lasts=7"
    )
    assert (fallen["outcome"], fallen["distance_left"], fallen["hours"]) == (
        "bubble-collapse",
        approx(1.1),
        approx(0.1 + 1.35),
    )
    assert "ends in 7 h" in gm.barred("continue")


def test_a_blink_drive_must_recharge(gm):
    gm.begin("--drive blink --crew crew.csv")
    flight = gm("jump 'White Light' --roll fix=12,12,12")
    assert flight["hours"] == approx(len(flight["legs"]) * 6.25 - 6) and len(flight["legs"]) > 1
    assert "recharging" in gm.barred("jump 1pc")
    gm("advance 6h")
    assert gm("jump 1pc --roll fix=2 --skill 0 --roll lasts=2")["sickness"][0]["hours"] == 2


def test_hyperspace_is_barred_in_a_well(gm):
    assert "gravity well" in gm.barred("jump 2pc --drive hyperspace --in-well")
    assert [way["name"] for way in gm("plot 2pc --drive hyperspace")["options"]] == [
        "Careful",
        "Hasty",
    ]


GATES = """unit: pc
systems:
  - {name: A, at: [0, 0], tags: [gate]}
  - {name: B, at: [10, 0], tags: [gate]}
  - {name: C, at: [10, 5]}
  - {name: D, at: [0, 5]}
lanes: [{from: B, to: C, kind: gate, length: 1}, {from: A, to: D}]
"""


def test_gates_bind_all_but_the_biggest_ships(gm):
    gm.write("gates.yaml", GATES)
    line = "--drive gate --chart gates.yaml"
    assert [leg["to"] for leg in gm(f"plot A C {line}")["legs"]] == ["B", "C"]
    assert gm(f"plot A C {line}")["cost"] == 500 * 11
    assert gm.barred(f"plot A D {line}")
    assert gm(f"plot A D {line} --tons 10000")["jumps"] == 1
    assert gm("plot B C --drive warp --chart gates.yaml")["distance"] == 5


def test_a_collapsar_keeps_two_clocks_and_can_lose_the_ship(gm):
    gm.begin("--drive collapsar")
    flight = gm("jump 6pc --roll insertion=12")
    assert (flight["hours"], flight["aboard_hours"]) == approx((66 * 24, 11 * 24))
    line = "jump 6pc --roll insertion=2 --thrust 6 --dry-run"
    assert "just behind it" in gm.says(line) and "just behind it" not in gm.says(
        f"{line} --players"
    )


OWN = """drives:
  sail:
    unit: ly
    options:
      rig: {default: 2, least: 0, most: 5}
    range: 10
    travel: distance / rig
    checks:
      trim: {dice: 3D6, under: yes, target: 10, add: rig, fails: {outcome: becalmed}}
      helm: {dice: 2D6, target: 7, add: trim.margin}
    outcomes:
      rows:
        0+: Fair winds.
        -1 or less: {roll: squall}
    tables:
      squall:
        roll: 1D6
        rows:
          1-4: {outcome: late, arrives: yes, delay: 5}
          5-6: {scatter: 2, roll: damage}
      damage:
        roll: 1D2 + rig
        rows:
          3 or less: {damage: a torn sail}
          4+: {change: {rig: rig - 1}}
"""


@pytest.fixture
def sail(game):
    game.write("house-rules.yaml", OWN)
    game("ship add Kite --drive sail")
    game("ship use Kite")
    return game


def test_a_referees_drive_does_all_that_the_others_do(sail):
    assert [leg["to"] for leg in sail("plot 'White Light'")["legs"]] != ["White Light"]
    assert sail("jump Cassidine --dry-run --roll trim=13")["outcome"] == "becalmed"
    assert sail("jump Cassidine --dry-run --roll trim=10 --roll helm=5")["hours"] == 3.5
    assert (
        sail("jump Cassidine --dry-run --roll trim=10 --roll helm=4 --roll squall=4")["hours"]
        == 8.5
    )
    flight = sail("misjump Cassidine --roll trim=10 --roll squall=5 --roll damage=2")
    assert (flight["outcome"], flight["distance_left"]) == ("off-course", approx(2))
    assert sail("status")["wear"] == {"rig": 1}
    assert "the row 4+" in sail.says("why")
    sail("undo")
    assert sail("status")["wear"] == {"rig": 2}


def test_its_odds_agree_with_icepool(sail):
    trim = 3 @ d(6)
    squall = sum(
        float(trim.probability(n) * (2 @ d(6)).probability("<", 7 - (12 - n))) for n in range(3, 13)
    )
    becalmed = float(trim.probability(">", 12))
    wanted = {
        "arrived": 1 - becalmed - squall,
        "becalmed": becalmed,
        "late": squall * 2 / 3,
        "off-course": squall / 3,
    }
    assert sail("odds Cassidine")["outcomes"] == approx(wanted)


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("distance / rig", "distanse / rig", 7, "Did you mean distance?"),
        ("distance / rig", "distance / (rig - 2)", 7, "divides by zero"),
        ("distance / rig", "9 / (1D6 - 1)", 7, "divides by zero"),
        ("delay: 5", "delay: 5 / (helm.margin + 3)", 19, "divides by zero"),
        ("distance / rig", "__import__('os').getcwd()", 7, "no function"),
        ("range: 10", "rnage: 10", 6, "Did you mean range?"),
        ("range: 10", "range: 1D6", 6, "has dice"),
        ("add: rig,", "add: helm.margin,", 9, "unknown name"),
        ("dice: 2D6", "dice: 2D6+1", 10, "plain dice"),
        ("5-6:", "4-6:", 20, "overlap"),
        ("5-6:", "6:", 20, "gap"),
        ("5-6:", "5:", 20, "gap"),
        ("-1 or less:", "-5 to -1:", 14, "gap"),
        ("roll: damage", "roll: damages", 20, "Did you mean damage?"),
        ("{damage: a torn sail}", "{roll: squall}", 16, "for ever"),
        ("{rig: rig - 1}", "{rigs: 1}", 25, "Did you mean rig?"),
        ("      rig: {", "      seed: 1\n      rig: {", 5, "already in use"),
        ("default: 2", "default: 9", 5, "must be between"),
        ("  sail:", "  void:", 3, "is a built-in drive"),
    ],
)
def test_a_mistake_is_placed_when_it_is_loaded(game, old, new, line, said):
    game.write("house-rules.yaml", OWN.replace(old, new))
    for command in ("check", "jump Cassidine"):
        message = game.rejects(command)
        assert f"house-rules.yaml, line {line}:" in message and said in message


def test_a_division_by_zero_that_only_an_option_brings_is_placed_too(sail):
    assert "house-rules.yaml, line 7: 'distance / rig' divides by zero" in sail.rejects(
        "jump Cassidine --rig 0"
    )


def test_a_shipped_drive_takes_house_rules_key_by_key(gm):
    assert gm(f"plot 2pc {JUMP} --rule drives.jump.travel=168")["travel_hours"] == 168
    assert gm(f"plot 3pc {JUMP} --rule drives.jump.options.range.default=3")["jumps"] == 1


def _later_options():
    from gmtravel.api.catalog import all_commands
    from gmtravel.api.inputs import open_session
    from gmtravel.api.loader import Host
    from gmtravel.systems.custom.options import TAKEN

    sessions = [open_session(name, {}, {}, Host()) for name, each in all_commands() if each.voyage]
    ours = [each for session in sessions for each in session.built_in.values()]
    return sorted(
        {name for each in ours for name in (each.name, each.keyword)} - TAKEN - {"class_"}
    )


def test_the_reserved_names_never_grow():
    from gmtravel.systems.custom.options import TAKEN

    assert len(TAKEN) <= 44


@pytest.mark.parametrize("name", _later_options())
def test_a_drives_option_wins_over_a_later_one_of_ours(gm, name):
    gm.begin("--drive jump")
    word = name.replace("_", "-")
    gm.write(
        "house-rules.yaml",
        f"drives:\n  d:\n    travel: {name}\n    options: {{{word}: {{default: 5}}}}\n",
    )
    gm.edit(next(Path("ships").iterdir()), "drive: jump", "drive: d")
    assert gm(f"plot 2pc --{word} 7")["hours"] == 7
    assert gm(f"odds 2pc --{word} 7")["mean_hours"] == 7
    assert gm(f"jump 2pc --{word} 7 --stop-after 1h")["hours"] == 1
    assert gm("continue")["hours"] == 6
    assert f"has its own option --{word}" in " ".join(gm("check")["warnings"])


def test_a_retry_that_almost_never_succeeds(game):
    check = "{dice: 12D6, target: 72, retry: 1}"
    game.write("house-rules.yaml", f"drives:\n  d:\n    travel: 1\n    checks: {{c: {check}}}\n")
    assert "past the limit of 100,000" in game.rejects("jump 2pc --drive d --seed 1")
    assert game("odds 2pc --drive d")["mean_hours"] == approx(6**12 + 1)


@pytest.mark.parametrize(
    ("roster", "level"),
    [
        ('Name,Skills\nBo,"Engineer (J-drive) 4, Mechanic 1"', 4),
        ('Name,Skills\nBo,"Engineer 3, Engineer (J-drive) 1"', 1),
        ("Name,Engineer (M-drive),Engineer (J-drive),Engineer\nBo,3,1,0", 1),
        ("Name,Skills\nBo,Engineer (power) 4\nCy,Engineering 0", 0),
        ("Name,Skills\nBo,Engineer (M-drive) 3", 3),
        ("Name,Skills\nBo,Navigation 3", 2),
    ],
)
def test_a_rosters_own_skills_are_rolled(gm, roster, level):
    gm.write("crew.csv", roster)
    gm.begin(f"{JUMP} --crew crew.csv")
    misjump = (4 @ d(6) + level - 8).probability("<=", 0)
    assert gm("odds 1pc")["outcomes"]["misjump"] == approx(float(misjump))


def test_a_row_can_be_a_scene(gm):
    def scenes(total):
        events = gm(f"jump 2pc {JUMP} --roll engineer=2 --roll jump={total}")["events"]
        return [event["scene"] for event in events if event["scene"]]

    assert (scenes(2), scenes(9)) == (["misjump"], [])
