import pytest
from pytest import approx


@pytest.fixture
def reach(gm):
    gm.begin("--from imperfect")
    return gm


@pytest.mark.parametrize(
    ("options", "tn", "hours"),
    [
        ("500ly --route freeway --rating 1.5 --skill 3", 6, 9),
        ("500ly --route freeway --rating 3 --skill 3", 3, 6),
        ("1000ly --rating 4 --skill 2", 5, 30),
        ("500ly --rating 4.5 --skill 4", 4, 6.75),
    ],
)
def test_writing_a_course(gm, options, tn, hours):
    written = gm(f"imperfect program {options}")
    assert (written["tn"], written["hours"]) == (tn, hours)


def test_a_ship_keeps_the_courses_that_it_writes_or_buys(reach):
    writing = "imperfect program 500ly --route lane --rating 4 --name Home --roll program="
    assert not reach(writing + "4")["written"]
    assert reach("status")["elapsed_hours"] == 10
    assert "saved course" in reach.rejects("plot 500ly --course Home")
    reach(writing + "5")
    reach("imperfect buy Away --rating 2")
    hours = [
        reach(f"plot 500ly --by-hand --skill 3 --route lane --course {name}")["prep_hours"]
        for name in ("home", "away", "meridian")
    ]
    assert hours == [4, 2, 1.5]
    assert "for a lane" in reach.barred("plot 500ly --course Home --route freeway")
    assert "for 500 ly" in reach.barred("plot 501ly --course Home --route lane")
    assert reach("plot 900ly --course Meridian --route backroad --by-hand --skill 3")[
        "prep_hours"
    ] == approx(2.7)


@pytest.mark.parametrize(
    ("options", "tn"),
    [
        ("--minutes 15", 9),
        ("--minutes 16", 10),
        ("--minutes 30", 10),
        ("--minutes 31", 11),
        ("--unscanned", 11),
        ("--bumps 2", 7),
        ("--bumps 2 --rule imperfect.bump_modifier=1", 11),
        ("--computer 7 --quarry-computer 4", 6),
        ("--signature -4", 5),
    ],
)
def test_the_tn_to_tail(gm, options, tn):
    assert gm(f"imperfect tail {options}")["tn"] == tn


@pytest.mark.parametrize(
    ("race", "first"),
    [
        ("--minutes 5", "quarry"),
        ("--minutes 60 --cruise 12 --distance 2ly", "quarry"),
        ("--minutes 60 --cruise 12 --distance 3ly", "pursuer"),
    ],
)
def test_who_arrives_first(gm, race, first):
    assert gm(f"imperfect tail {race} --roll tail=success")["first"] == first


@pytest.mark.parametrize(
    ("roll", "scanned", "bumps"), [(7, False, 0), (9, True, 0), (12, True, 0), (13, True, 1)]
)
def test_a_scan(gm, roll, scanned, bumps):
    scan = gm(f"imperfect scan --range 2 --roll scan={roll}")
    assert (scan["tn"], scan["scanned"], scan["bumps"]) == (9, scanned, bumps)


def test_a_pursuit_with_nothing_typed_twice(reach):
    reach("jump Meridian --mask 1 --roll course=9 --roll pilot=9")
    assert reach("imperfect tail --ship Writ --dry-run")["tn"] == 9 + 2 - 1 + 2
    reach("imperfect scan --ship Writ --roll scan=15")
    reach("advance 20min --ship Writ")
    assert reach("imperfect tail --ship Writ --roll tail=8")["outcome"] == "no-jump"
    tail = reach("imperfect tail --ship Writ --roll tail=9")
    assert (tail["tn"], tail["first"], tail["location"]) == (
        9 + 1 - 2 - 1 + 2,
        "pursuer",
        "Meridian",
    )
    assert "no signature" in reach.barred("imperfect scan --ship Writ --quarry Plain")


def test_a_run_up_with_no_course(reach):
    assert reach("imperfect runup --course-ready")["outcome"] == "ready"
    assert "gravity well" in reach.barred("imperfect runup --near-well")
    lost = reach("imperfect runup --roll lost.clock=7")
    assert (lost["outcome"], lost["lost_distance"], lost["hours"]) == ("lost", 70, 168)
    assert reach("plot Concord --by distance")["distance"] == approx(70, abs=0.1)


@pytest.mark.parametrize(
    ("tisa", "warp", "broken"), [(7, 7, []), (6, 7, ["tisa"]), (6, 6, ["tisa", "warp"])]
)
def test_an_abort(reach, tisa, warp, broken):
    assert reach(f"imperfect abort --roll tisa={tisa} --roll warp={warp}")["broken"] == broken
    assert reach("status")["broken"] == broken
    assert reach.run("imperfect runup").status == bool(broken)


@pytest.mark.parametrize(("by", "tn"), [(20, None), (21, 3), (40, 3), (41, 5), (80, 7), (81, 9)])
def test_braking(gm, by, tn):
    assert gm(f"imperfect brake --rating 20 --by {by}")["tn"] == tn


def test_moving(gm):
    moved = gm("imperfect move --speed 150 --turns 2")
    assert (moved["cubes"], moved["inches"], moved["centimetres"]) == (14, 15, 30)
    assert "enters warp at 300" in gm.barred("imperfect move --speed 300")


def test_the_first_to_lead_with_five_triumphs(reach):
    rolls = "--roll triumph:Us=13,9,5 --roll triumph:Them=13,9,4 --roll task.clock=1,4,7,10"
    line = f"imperfect triumph Us Them {rolls} --intention 'Us=get away' --secret 'Them=plant a tracker'"
    screen = reach.says(f"{line} --players --dry-run")
    assert "get away" in screen and "tracker" not in screen
    assert "1 piloting +3 = 3 sensors +3 = 3 2 engineering +2 = 5 astrogation +2 = 5" in screen
    result = reach(line)
    assert (result["winner"], result["points"], result["rounds"]) == ("Us", {"Us": 6, "Them": 5}, 3)


def test_a_run_up_is_timed_from_the_present_speed(gm):
    run = gm("imperfect runup --speed 220 --gain 30 --roll lost.clock=1")
    assert (run["turns"], run["cubes"], run["hours"]) == (3, (220 + 250 + 280) // 20, 24.25)
    race = "imperfect runup --speed 220 --gain 30 --distance "
    assert [gm(race + far)["outcome"] for far in ("200ly", "201ly")] == ["ready", "lost"]
    assert "--speed" in gm.rejects("imperfect runup --gain 30")


def test_detecting_a_run_up(gm):
    tries = [gm(f"imperfect detect --range 2 --roll detect={result}") for result in (6, 7)]
    assert [(each["tn"], each["detected"]) for each in tries] == [(7, False), (7, True)]


def test_a_failed_brake_sheds_only_the_rating(gm):
    brake = "imperfect brake --rating 20 --by 50 --roll brake="
    assert [gm(brake + result)["shed_ls"] for result in ("4", "5")] == [20, 50]


def test_a_job_is_barred_without_its_hands_and_a_stand_in_is_named(reach):
    reach("set Wren dead")
    assert "Wren (dead)" in reach.barred("imperfect abort")
    assert "warnings" not in reach("imperfect abort --skill 2")
    assert "is assumed" in reach("imperfect abort --ship writ")["warnings"][0]


def test_the_players_are_not_told_the_name_of_a_secret_quarry(gm):
    gm.begin("--from imperfect")
    gm("jump Farthing --ship Writ --seed 1")
    assert gm("imperfect scan --seed 1")["quarry"] == "Writ of Seizure"
    gm("imperfect tail --roll tail=20 --seed 1")
    assert "follows the quarry" in (told := gm.says("log --players --full")) and "Writ" not in told
    assert "The first 15 minutes" in gm.says("why")


def test_a_botch_that_is_rerolled_to_its_own_total_is_still_a_botch(gm):
    gm.begin("--from imperfect")
    flown = gm("jump Farthing --seed 13")
    *_, pilot = (roll for roll in flown["rolls"] if roll["label"] == "pilot")
    assert pilot["botched"]
    assert gm(f"reroll pilot={pilot['value']}")["outcome"] == flown["outcome"] != "arrived"


def test_without_charts_there_is_no_course(gm):
    gm.begin("--drive tachyon")
    gm("set charts no")
    for command in (
        "runup --speed 100 --distance 10ly",
        "runup --course-ready",
        "program 500ly --rating 4 --roll program=12",
    ):
        assert "`set charts yes`" in gm.barred(f"imperfect {command}")
    assert gm("imperfect runup")["outcome"] == "lost"
