import re

import pytest

from gmtravel.charts.chart import EarnedLane
from gmtravel.charts.places import LegHazard
from gmtravel.common.errors import BadInput
from gmtravel.common.quantities import Distance
from gmtravel.render.maps.svg import svg_map
from gmtravel.render.maps.terminal import terminal_map

# What stands between < and > is secret.
CHART = """
    unit: ly
    systems:
      <- {name: Harrowgate, at: [30, 30, 4], secret: yes, worlds: Tillage}>
      - {name: Harrow, at: [0, 0], worlds: [Tillage<, {name: Vault, secret: yes}>]}
      - {name: Ember, at: [2, 0], notes: Dusty.<, secret-notes: Pirates.>}
      - {name: Cinder, at: [2, 2]}
    lanes:
      <- {from: Harrow, to: Harrowgate}>
      <- {from: Harrow, to: Cinder, secret: yes}>
      - {from: Harrow, to: Ember, hazards: [dust<, {kind: mines, secret: yes}>]}
    hazards:
      <- {kind: rift, at: [1, 1], radius: 0.5, secret: yes}>
      <- {kind: flare, at: Harrowgate, radius: 1}>
      - {kind: dust, at: [9, 9], radius: 1}
"""
WHOLE, PUBLIC = re.sub("[<>]", "", CHART), re.sub("<.*>", "", CHART)


def found(chart, text):
    try:
        return chart.find(text)
    except BadInput as error:
        return str(error)


@pytest.mark.parametrize("padding", ["", "# large enough to cache\n" * 1000])
def test_the_players_chart_is_the_one_never_given_its_secrets(saved, reopen, everything, padding):
    public = reopen(saved("public/chart.yaml", PUBLIC))
    path = saved("whole/chart.yaml", WHOLE + padding.replace("#", "    #"))
    for _ in range(2):
        known = reopen(path).known()
        assert everything(known) == everything(public)
        for text in ("Har", "Harrowgate", "Harrowgait", "Vault", "Tillage", "zzz", "30, 30, 4"):
            assert found(known, text) == found(public, text)
        assert svg_map(known) == svg_map(public)
        assert terminal_map(known) == terminal_map(public)
    assert public.known() is public


def test_the_referee_sees_which_perils_are_secret(chart_of):
    chart = chart_of(WHOLE)
    harrow, ember, cinder = map(chart.find, ("Harrow", "Ember", "Cinder"))
    perils = chart.leg(harrow, ember, chart.lane_between(harrow, ember)).perils
    assert [(peril.kind, peril.secret) for peril in perils] == [("dust", False), ("mines", True)]
    assert chart.leg(harrow, cinder).perils == (LegHazard("rift", "intermediate", None, True),)


def test_earned_lanes_are_known_unless_they_lead_to_a_secret(chart_of):
    chart = chart_of(WHOLE)
    ember, cinder, hidden = map(chart.find, ("Ember", "Cinder", "Harrowgate"))
    known = chart.with_lanes(
        [
            EarnedLane(ember, cinder, Distance(2, chart.unit)),
            EarnedLane(ember, hidden, Distance(41, chart.unit)),
        ]
    ).known()
    assert [lane.length for lane in known.lanes] == [2, 2]
    assert known.lane_between(ember, cinder)


def test_a_catalogue_can_mark_a_star_secret(chart_of):
    chart = chart_of("name,x ly,y ly,secret\nA,0,0,\nB,1,1,yes\nC,2,2,no\n", "stars.csv")
    assert chart.known().names_starting("", 9) == ["A", "C"]
