import pytest
from pytest import approx


@pytest.fixture
def hiccup(gm):
    gm.begin("--from stutterwarp")
    return gm


@pytest.mark.parametrize(
    ("hull", "built"),
    [
        ("--tons 200 --length 45", (6, 72, 1, 12)),
        ("--tons 200 --length 46", (6, 72, 2, 12)),
        ("--tons 50", (2, 24, 1, 4)),
    ],
)
def test_design(gm, hull, built):
    design = gm(f"stutterwarp design {hull}")
    assert [design[key] for key in ("drive_tons", "cost_mcr", "nodes", "fuel")] == approx(built)


def test_design_warns_and_refuses(gm):
    screen = gm.says("stutterwarp design --armed")
    assert "81% of the hull" in screen and "will not sell this drive for an armed ship" in screen
    assert "20 tons, MCr40, a model 5 computer, and MCr2.16 a year" in screen
    assert "TL 12" in gm.barred("stutterwarp design --tech-level 11")
    assert "cannot hold" in gm.rejects("stutterwarp design --tons 2")


def test_a_hit_harms_on_four_and_a_service_mends_it(hiccup):
    assert not hiccup("stutterwarp hit --roll hit=3")["harmed"]
    assert hiccup("stutterwarp hit --roll hit=4")["harmed"]
    assert "service" in hiccup.barred("jump 1au")
    assert "kit" in hiccup.barred("stutterwarp service --no-kit")
    tries = [hiccup(f"stutterwarp service --roll service={roll}") for roll in (5, 6)]
    assert [(each["success"], each["hours"]) for each in tries] == [(False, 3), (True, 3)]
    assert hiccup("jump 1au --roll maintenance=12")["outcome"] == "arrived"


def test_a_direct_hit_needs_an_overhaul(hiccup):
    hiccup("stutterwarp hit --direct")
    hiccup("stutterwarp service --roll service=12")
    assert "overhaul" in hiccup.barred("jump 1au")
    failed = hiccup("stutterwarp overhaul --roll overhaul=5")
    assert (failed["success"], failed["hours"], len(hiccup("status")["crystal_years"])) == (
        False,
        48,
        1,
    )
    hiccup("stutterwarp overhaul --roll overhaul=6")
    assert hiccup("jump 1au --roll maintenance=12")["outcome"] == "arrived"
    assert "overhaul needs crystals" in hiccup.barred("stutterwarp overhaul")


def test_an_overhaul_needs_a_shop_or_a_port(hiccup):
    assert "--port" in hiccup.barred("stutterwarp overhaul --shops 0")
    assert hiccup("stutterwarp overhaul --shops 0 --port --roll overhaul=12")["success"]


def test_crystals_are_grown_three_to_a_shop_or_bought(hiccup):
    grown = hiccup("stutterwarp crystals --roll crystals=6,5,12")
    assert (grown["sets"], grown["hours"], grown["stored"]) == (2, 336, 3)
    assert "only 3" in hiccup.barred("stutterwarp crystals --sets 4")
    assert "--buy" in hiccup.barred("stutterwarp crystals --shops 0")
    assert hiccup("stutterwarp crystals --buy 1")["stored"] == 4


def test_the_calendar_counts_missed_overhauls_and_ages_crystals(hiccup):
    assert hiccup("status")["overhaul_due_hours"] == 165 * 24
    hiccup("advance 164d")
    assert (hiccup("status")["missed_overhauls"], hiccup("plot 1au")["dm"]) == (0, 5)
    hiccup("advance 1d")
    assert (hiccup("status")["missed_overhauls"], hiccup("plot 1au")["dm"]) == (1, 3)
    assert hiccup("stutterwarp service --dry-run")["dm"] == 4 - 2
    assert hiccup("jump 1au --dry-run --roll maintenance=12")["seconds_per_au"] == approx(0.06)
    hiccup("advance 535d")
    assert hiccup("status")["crystal_years"] == [approx(2)]
    hiccup("stutterwarp overhaul --roll overhaul=12")
    assert hiccup("status")["missed_overhauls"] == 0
    assert hiccup("jump 1au --roll maintenance=12")["seconds_per_au"] == approx(0.12)


@pytest.mark.parametrize(("where", "corrected"), [("", [0, 45, 0]), ("--diameters 50", [0, 0, 0])])
def test_nanojumps(gm, where, corrected):
    rolls = "--roll direction=1,4,6 --roll deviation=7,12,5"
    jumps = gm(f"stutterwarp nanojump --count 3 {rolls} {where}")["nanojumps"]
    assert [jump["direction_degrees"] for jump in jumps] == [0, 180, 300]
    assert [jump["deviation_degrees"] for jump in jumps] == [0, 75, 30]
    assert [jump["corrected_degrees"] for jump in jumps] == corrected


def test_the_screen_says_when_the_drive_and_the_sensors_can_be_used(gm):
    assert "could not be used until the last 2 h" in gm.says("stutterwarp overhaul")
    assert "enough computing power" in gm.says("plot 1au --drive stutterwarp --full")
