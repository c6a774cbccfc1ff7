"""Law 1, over several legs, with wear and the calendar changing on the way."""

from math import sqrt
from statistics import mean, stdev

import pytest
from pytest import approx

import gmtravel
from gmtravel import systems
from gmtravel.rulebook.book import open_rulebook

JUMPS = 300
LINE = """unit: pc
systems:
  - {name: Ash, at: [0, 0], tags: [gate, collapsar, jump-point]}
  - {name: Bay, at: [1, 0], tags: [gate, collapsar, jump-point]}
  - {name: Cob, at: [2, 0], tags: [gate, collapsar, jump-point]}
  - {name: Dun, at: [3, 0], tags: [gate, collapsar, jump-point]}
lanes:
  - {from: Ash, to: Bay}
  - {from: Bay, to: Cob}
  - {from: Cob, to: Dun}
"""
SLOWING = """drives:
  tiring:
    options: {charge: 2}
    travel: 1
    recharge: charge
    outcomes: {roll: 1D2, rows: {1-2: {outcome: arrived, change: {charge: charge + 5}}}}
"""


# For each drive, options under which three legs of a parsec can go either way.
RISKY = {
    "void": {"adf": 3, "freeze": "all"},
    "tachyon": {"pilot": 1, "breakdown": 8},
    "stutterwarp": {"engineers": "5,5,5,5,5,5", "tons": 200},
    "jump": {"drive_hits": 1, "engineer": 3},
    "jump-classic": {"diameters": 50},
    "jump-mongoose": {"diameters": 50, "engineer": 0},
    "warp": {"factor": 8},
    "hyperspace": {"mod": -4},
    "blink": {"mod": -3},
    "gate": {"mod": -4},
    "collapsar": {"mod": -4},
    "bad-news": {"skill": 12},
    "charm": {"skill": 9},
}
USUAL_RISK = {"mod": -3}


def assert_plays_as_forecast(ship, *places, **options):
    plot, odds = ship.plot(*places, **options), ship.odds(*places, **options)
    flights = [
        ship.jump(*places, **options, seed=n, halt=False, dry_run=True) for n in range(JUMPS)
    ]

    def assert_share(chance, happened):
        spread = 4 * sqrt(chance * abs(1 - chance) / JUMPS) + 2 / JUMPS
        assert sum(happened) / JUMPS == approx(chance, abs=spread + odds.margin)

    there = [each for each in flights if each.finished and each.legs[-1].arrived]
    assert 0.05 < plot.chance < 0.97, "the trip must be able to go either way"
    assert len(there) >= 10
    assert_share(odds.gets_there, [True] * len(there))
    assert_share(odds.outcomes["arrived"], [each.outcome == "arrived" for each in there])
    assert plot.gets_there == approx(odds.gets_there, abs=0.06)
    hours = [each.hours for each in there]
    assert mean(hours) == approx(odds.mean_hours, rel=1e-3, abs=5 * stdev(hours) / sqrt(len(hours)))
    # `plot` gives the fuel of a voyage on which no navigation roll fails.
    fuel = [each.fuel for each in there if each.outcome == "arrived"]
    assert mean(fuel) == approx(plot.fuel, rel=0.02, abs=5 * stdev(fuel) / sqrt(len(fuel)))


@pytest.mark.parametrize("drive", systems.drive_names(open_rulebook()))
def test_three_legs(gm, drive):
    gm.write("line.yaml", LINE)
    ship = gmtravel.stock_ship(drive, "line.yaml")
    route = {"via": ["Bay", "Cob"], "layover": "1d", "override": True}
    assert_plays_as_forecast(ship, "Ash", "Dun", **route, **RISKY.get(drive, USUAL_RISK))


def test_sickness_stops_as_many_voyages_as_forecast(gm):
    gm.begin("--from frontier")
    gm("crew edit Tk --race human --score INT=5,STA=5")
    game = gmtravel.open_campaign(".")
    risk = game.odds("Theseus").crew_risk
    stopped = [not game.jump("Theseus", seed=n, dry_run=True).finished for n in range(2 * JUMPS)]
    assert risk > 0.04 and mean(stopped) == approx(risk, abs=3 * sqrt(risk / len(stopped)))


def test_overhauls_fall_due_on_the_way(gm):
    gm.begin("--from stutterwarp")
    assert_plays_as_forecast(gmtravel.open_campaign("."), "Merlin", safety=4)
    assert gm("odds Merlin --safety 4")["method"] == "sampled"


def test_a_drive_that_changes_its_own_recharge(gm):
    gm.write("line.yaml", LINE)
    gm.begin("--chart line.yaml")
    gm.write("house-rules.yaml", SLOWING)
    trip = "Ash Dun --via Bay --via Cob --drive tiring"
    assert gm(f"plot {trip}")["hours"] == gm(f"odds {trip}")["mean_hours"] == 3 + 7 + 12
    assert gm(f"jump {trip}")["hours"] == 3 + 7 + 12
