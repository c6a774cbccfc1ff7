"""The odds against closed forms, and against many seeded jumps of the command's own code."""

from collections import Counter
from math import sqrt
from statistics import mean, stdev

import pytest
from icepool import d
from pytest import approx

from gmtravel import systems
from gmtravel.rulebook.book import open_rulebook
from tests.laws.trips import TRIPS

JUMPS = 400


def test_every_drive_is_tried():
    assert {*TRIPS} == {*systems.drive_names(open_rulebook())}


@pytest.mark.parametrize("drive", TRIPS)
def test_odds_are_those_of_play(gm, drive):
    trip = f"{TRIPS[drive]} --drive {drive}"
    odds, flights = gm(f"odds {trip}"), [gm(f"jump {trip} --seed {seed}") for seed in range(JUMPS)]
    seen = Counter(flight["outcome"] for flight in flights)
    assert {*seen} <= {*odds["outcomes"]}
    assert sum(odds["outcomes"].values()) == approx(1)
    for outcome, chance in odds["outcomes"].items():
        spread = 4 * sqrt(chance * (1 - chance) / JUMPS) + 1 / JUMPS + odds["margin"]
        assert seen[outcome] / JUMPS == approx(chance, abs=spread)
    hours = [flight["hours"] for flight in flights if flight["legs"][-1]["arrived"]]
    assert mean(hours) == approx(odds["mean_hours"], abs=5 * stdev(hours) / sqrt(len(hours)) + 1e-6)
    within = sum(each <= odds["bad_case_hours"] + 1e-6 for each in hours) / len(hours)
    assert within > 0.8


@pytest.mark.parametrize("drive", [drive for drive in TRIPS if drive != "bad-news"])
def test_plot_gives_the_mean_time_when_nothing_fails(drive):
    """`estimate` is written for speed, apart from `navigate`, so the two are held together here."""
    from gmtravel.api.inputs import open_session
    from gmtravel.api.loader import Host
    from gmtravel.charts.places import Leg
    from gmtravel.travel import leg_odds, times

    look = open_session("plot", {"drive": drive}, {}, Host())
    leg = Leg(1.5, look.drive.unit, bare=True)
    flown = times.mixed(leg_odds.flawless_endings(look.drive, look.ctx, leg).values())
    assert look.drive.estimate(look.ctx, leg).hours == approx(times.mean(flown))


def test_a_route_multiplies_its_legs(gm):
    odds = gm("odds Prenglar 'White Light' --adf 2")
    assert (odds["method"], odds["outcomes"]["arrived"], odds["typical_hours"]) == (
        "exact",
        0.64,
        180,
    )
    assert gm("odds Prenglar 'White Light' --adf 2 --legs 1")["outcomes"]["arrived"] == 0.8


def test_hops_agree_with_icepool(gm):
    made, botched = (float((3 @ d(6)).probability(*test)) for test in (("<=", 12), (">=", 17)))
    odds = gm("odds 600pc --drive improbability --hop-length 200")["outcomes"]
    assert (odds["arrived"], odds["other-dimension"]) == approx(
        (made**3, botched * (1 + made + made**2))
    )


def test_thirty_daily_rolls_are_exact_and_their_times_agree_with_icepool(gm):
    odds = gm("odds 360pc --drive charm")
    lost = 30 @ (3 @ d(6) > 14).if_else(2 * d(6), 0)
    assert (odds["method"], odds["mean_hours"]) == ("exact", approx(720 + float(lost.mean())))
    assert (odds["typical_hours"], odds["bad_case_hours"]) == approx(
        (720 + lost.median(), 720 + lost.quantile(9, 10)), abs=6
    )
    assert sum(bar["chance"] for bar in odds["histogram"]) == approx(1)


def test_a_single_day_of_quark_is_exact(gm):
    odds = gm("odds 9pc --drive quark --skill 30 --pilot 14")
    crash, again = 1 / 216 * 135 / 216, 3 / 216 + 1 / 216 * 81 / 216
    assert (odds["method"], odds["outcomes"]["crashed"]) == ("exact", approx(crash / (1 - again)))


def test_past_the_budget_odds_are_sampled_with_a_margin(gm):
    few, many = (gm(f"odds 300pc --drive quark --samples {count}") for count in (100, 900))
    assert (few["method"], few["samples"]) == ("sampled", 100)
    assert few["margin"] > 2 * many["margin"] > 0
    assert "19 times in 20" in gm.says("odds 300pc --drive quark --samples 100")


def test_slow_work_shows_a_progress_bar_on_a_terminal(monkeypatch):
    import io

    from gmtravel.cli import prompts

    class Terminal(io.StringIO):
        def isatty(self):
            return True

    for patience, shown in ((60, False), (-1, True)):
        monkeypatch.setattr("sys.stderr", terminal := Terminal())
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(prompts, "_PATIENCE_SECONDS", patience)
        with prompts.progress_bar("Sampling") as watch:
            watch(0.1)
            watch(0.5)
        assert ("Sampling" in terminal.getvalue()) == shown
