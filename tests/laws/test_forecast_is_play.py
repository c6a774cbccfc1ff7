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


def assert_plays_as_forecast(ship, *places, **options):
    plot, odds = ship.plot(*places, **options), ship.odds(*places, **options)
    flights = [
        ship.jump(*places, **options, seed=n, halt=False, dry_run=True) for n in range(JUMPS)
    ]
    # A crew that falls ill can bar the next leg, which no forecast allows for.
    flights = [each for each in flights if each.finished or not each.legs[-1].arrived]
    hours = [each.hours for each in flights if each.finished and each.legs[-1].arrived]
    spread = 4 * sqrt(odds.gets_there * abs(1 - odds.gets_there) / len(flights)) + 2 / len(flights)
    assert len(hours) / len(flights) == approx(odds.gets_there, abs=spread + odds.margin)
    assert plot.gets_there == approx(odds.gets_there, abs=0.06)
    if len(hours) < 10:
        return
    assert mean(hours) == approx(odds.mean_hours, rel=1e-3, abs=5 * stdev(hours) / sqrt(len(hours)))


@pytest.mark.parametrize("drive", systems.drive_names(open_rulebook()))
def test_three_legs(gm, drive):
    gm.write("line.yaml", LINE)
    ship = gmtravel.stock_ship(drive, "line.yaml")
    assert_plays_as_forecast(ship, "Ash", "Dun", via=["Bay", "Cob"], layover="1d", override=True)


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
