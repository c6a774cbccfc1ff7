import pytest

from gmtravel.charts.chart import EarnedLane
from gmtravel.charts.loading import shipped_chart
from gmtravel.charts.places import Leg, LegHazard
from gmtravel.common.errors import BadInput
from gmtravel.common.quantities import Distance

MARCHES = """
    name: The Marches
    unit: ly
    systems:
      - {name: Harrow, at: [0, 0], star: K2 V, worlds: Tillage, fuel: [Gas Giant, refined]}
      - {name: Ember, at: [6, 8], zone: Amber, tags: [Jump Point]}
      - {name: No, at: [12, 0]}
      - {name: "0101", at: "0, -5"}
    lanes:
      - {from: Tillage, to: Ember, length: 7}
      - {from: Ember, to: No, kind: one-way, hazards: [oort-cloud, {kind: mines, modifier: -5}]}
      - {from: No, to: "0101", length: 2pc, kind: express}
    hazards:
      - {kind: black-hole, at: [6, -1], radius: 1}
      - {kind: Solar Flare, at: Harrow, radius: 30au, modifier: -3}
"""
VEIL = "Hex\tName\tUWP\n0101\tAsh\tA788899-C\n0103\tBirch\tX000000-0\n"


def test_the_frontier_is_whole():
    chart = shipped_chart("frontier")
    assert (len(chart), len(chart.lanes), chart.unit, chart.geometry) == (18, 20, "ly", "flat")
    assert sum(lane.length for lane in chart.lanes) == 155
    assert chart.system(chart.find("Clarion")).fuel == {"refined"}
    assert not chart.system(chart.find("Volturnus")).fuel


def test_a_lane_gives_its_own_length_kind_and_direction(chart_of):
    chart = chart_of(MARCHES)
    harrow, ember, no, digits = map(chart.find, ("harrow", "ember", "No", "0101"))
    assert chart.distance(harrow, ember) == 10
    assert chart.lane_between(ember, harrow).length == 7
    assert chart.lane_between(no, ember) is None
    assert chart.leg(no, digits, chart.lane_between(no, digits))[:3] == (6.52312, "ly", "express")
    assert chart.tagged("jump-point") == {1}
    assert chart.system(harrow).fuel == {"gas-giant", "refined"}
    assert chart.system(ember).zone == "amber"


def test_a_leg_picks_up_hazards(chart_of):
    chart = chart_of(MARCHES)
    harrow, ember, no = map(chart.find, ("harrow", "ember", "No"))
    met = LegHazard("black-hole", "intermediate"), LegHazard("solar-flare", "departure", -3)
    assert chart.leg(harrow, no) == Leg(12, "ly", None, met, "K")
    assert chart.leg(ember, harrow).perils == (LegHazard("solar-flare", "destination", -3),)
    on_lane = chart.leg(ember, no, chart.lane_between(ember, no)).perils
    assert on_lane == (
        LegHazard("oort-cloud", "intermediate"),
        LegHazard("mines", "intermediate", -5),
    )


def test_an_earned_lane_runs_one_way_and_leaves_the_chart_alone():
    chart = shipped_chart("frontier")
    a, b = chart.find("Zebulon"), chart.find("Theseus")
    assert chart.lane_between(a, b) is None
    earned = chart.with_lanes([EarnedLane(a, b, Distance(33, "ly"))])
    assert earned.lane_between(a, b).length == 33
    assert earned.lane_between(b, a) is None
    assert chart.lane_between(a, b) is None


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("star:", "stra:", "line 5: unknown key 'stra'. Did you mean star?"),
        ("to: Ember", "to: Embre", "line 10: There is no place 'Embre'.*Did you mean Ember?"),
        ("to: Ember", "to: Emb", "line 10: There is no system 'Emb'.*Did you mean Ember?"),
        ("name: No", "name: EMBER", "line 7: EMBER is listed twice"),
        ("[12, 0]", "[12]", "line 7: at: give two or three numbers"),
        ("[12, 0]", "[12, .inf]", "line 7: at: '.inf' is not a number"),
        ("at: [12, 0]", "star: M", "line 11: the lane needs a length: No has no position"),
        ("at: [12, 0]", "hex: 0101", "line 5: coordinates cannot go on a chart of hexes"),
        ("length: 7", "length: 0", "line 10: length: it should be above 0"),
        ("unit: ly", "", "does not give a unit for its distances"),
        ("unit: ly", "unit: miles", "line 3: unit: 'miles' is not ly, pc or au"),
    ],
)
def test_a_mistake_is_reported_with_its_line(chart_of, old, new, said):
    with pytest.raises(BadInput, match=said):
        chart_of(MARCHES.replace(old, new))


def test_yaml_adds_to_a_sector(saved, reopen):
    notes = """
        systems:
          - {name: Birch, tags: gate, zone: red, notes: Ruins.}
          - {name: Cedar, hex: 0502}
        lanes: [{from: "0103", to: Cedar, kind: gate}]
    """
    chart = reopen(saved("notes.yaml", notes), saved("veil.tab", VEIL))
    birch = chart.system(chart.find("Birch"))
    assert (len(chart), birch.uwp, birch.tags, birch.zone) == (3, "X000000-0", {"gate"}, "red")
    assert chart.lane_between(chart.find("Cedar"), birch.place).length == 4


def test_merged_files_share_a_unit_and_keep_their_keys(saved, reopen):
    first = saved("a.yaml", MARCHES)
    harrow = reopen(first).find("Harrow")
    chart = reopen(first, saved("b.yaml", "unit: pc\nsystems: [{name: Harrow, at: [1, 0]}]"))
    assert chart.system(harrow).place.name == "Harrow (The Marches)"
    assert chart.distance(harrow, chart.find("Harrow (b)")) == pytest.approx(3.26156)


def test_a_key_outlives_its_chart_s_name_but_not_its_system(chart_of):
    harrow, ember = map(chart_of(MARCHES).find, ("Harrow", "Ember"))
    chart = chart_of(MARCHES.replace("The Marches", "Elsewhere").replace("Ember", "Emberly"))
    assert chart.number(harrow) == 0
    with pytest.raises(BadInput, match="Ember is not on the chart any more"):
        chart.distance(harrow, ember)


def test_hexes_and_coordinates_do_not_mix(saved, reopen):
    with pytest.raises(BadInput, match="only one of them is drawn on hexes"):
        reopen(saved("veil.tab", VEIL), saved("stars.csv", "name,x pc,y pc\nA,0,0\n"))


def test_a_chart_saved_with_carriage_returns_alone(gm, tmp_path):
    lines = ["name: Old", "systems:", "  - {name: Ash, hex: '0101', uwp: A788899-C}", ""]
    (tmp_path / "c.yaml").write_bytes("\r".join(lines).encode())
    assert gm(["chart", "show", "Ash", "--chart", str(tmp_path / "c.yaml")])["name"] == "Ash"


PROFILES = """systems:
  - {name: Home, hex: "0101", uwp: A788899-C, pbg: "703"}
  - {name: Dry, hex: "0102", uwp: A788899-C, pbg: "703", fuel: []}
  - {name: Outpost, hex: "0103", uwp: E100200-7}
"""


def test_a_profile_gives_fuel_unless_fuel_is_written(gm):
    gm.write("a.yaml", PROFILES + '  - {name: Depot, hex: "0104", uwp: C788899-C, fuel: refined}')
    gm.write("b.yaml", "systems: [{name: Dry, tags: gate}]")
    names = ("Home", "Dry", "Outpost", "Depot")
    fuel = [gm(f"chart show {name} --chart a.yaml --chart b.yaml")["fuel"] for name in names]
    assert fuel == [["gas-giant", "refined", "water"], [], [], ["refined"]]


@pytest.mark.parametrize("more", ["", '  - {name: Den, hex: "0104", fuel: refined, secret: yes}'])
def test_a_chart_with_profiles_that_marks_no_fuel_still_has_fuel_everywhere(gm, more):
    gm.write("a.yaml", PROFILES + more)
    gm.begin("--drive jump --chart a.yaml --at Outpost --tank 40")
    gm("set fuel 0")
    assert gm("refuel")["fuel"] == 40
