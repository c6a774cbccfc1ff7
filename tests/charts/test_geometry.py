import math
import random
from itertools import product

import networkx
import pytest

from gmtravel.charts.geometry import axial, distance, hex_centre, nearest_hex
from gmtravel.charts.loading import shipped_chart
from gmtravel.charts.places import Offset, Place
from gmtravel.charts.sectors import Sector, SectorMap

HEXES = "systems: [{name: Home, hex: 1010}, {name: Away, hex: 1412}, {name: Over, hex: 1008}]"
SPACE = "unit: pc\nsystems: [{name: A, at: [0, 0, 0]}, {name: B, at: [3, 4, 12]}]"


def test_hex_distance_is_the_fewest_steps_between_neighbours():
    """Even columns sit half a hex lower than odd ones. The walk crosses two sector borders."""
    graph = networkx.Graph()
    for column, row in product(range(26, 39), range(35, 46)):
        lower = column % 2 == 0
        for other in ((column, row + 1), (column + 1, row + lower), (column + 1, row + lower - 1)):
            graph.add_edge((column, row), other)
    sector = Sector("Any", -3, 2)
    for start in ((32, 40), (33, 40), (31, 41)):
        for end, steps in networkx.single_source_shortest_path_length(graph, start, 4).items():
            assert distance("hex", sector.centre(*start), sector.centre(*end)) == steps


def test_a_hex_is_found_again_from_its_centre():
    dice = random.Random(1)
    for _ in range(300):
        q, r = dice.randint(-9000, 9000), dice.randint(-9000, 9000)
        x, y, _ = centre = hex_centre(q, r)
        assert axial(centre) == (q, r)
        assert nearest_hex((x + dice.uniform(-0.3, 0.3), y + dice.uniform(-0.3, 0.3), 0)) == (q, r)
        assert SectorMap([]).hex_at(centre).centre == centre


def test_across_is_clockwise_of_the_line():
    chart = shipped_chart("frontier")
    prenglar, cassidine = chart.find("Prenglar"), chart.find("Cassidine")
    assert chart.offset(prenglar, cassidine, Offset(3, 4)).name == "Dixon's Star"
    assert chart.offset(prenglar, cassidine, Offset(3, -4, 9)) == Place(
        "empty space at 23, 17", at=(23, 17, 0), unit="ly"
    )
    assert chart.offset(prenglar, cassidine, Offset(7)) == cassidine


@pytest.mark.parametrize("text", [HEXES, SPACE])
def test_an_offset_is_as_far_as_it_says(chart_of, text):
    chart, dice = chart_of(text), random.Random(2)
    a, b = chart.place(0), chart.place(1)
    for toward in (a, b, None) * 20:
        offset = Offset(*(dice.uniform(-9, 9) for _ in range(3)))
        length = math.hypot(*offset[: 3 if chart.geometry == "space" else 2])
        assert chart.distance(a, chart.offset(a, toward, offset)) == pytest.approx(length)


def test_part_of_a_hex_leg_leaves_the_rest(chart_of):
    chart = chart_of(HEXES)
    home, away = chart.find("Home"), chart.find("Away")
    assert chart.distance(chart.offset(home, away, Offset(1.5)), away) == pytest.approx(2.5)
    assert chart.offset(home, None, Offset(2.2), whole_hexes=True).name == "Over"
    empty = chart.offset(home, None, Offset(0.8), whole_hexes=True)
    assert (empty.name, empty.key) == ("chart 1009", "")
    assert chart.find(empty.name) == empty


def test_without_positions_there_is_only_uncharted_space(chart_of):
    chart = chart_of("unit: ly\nsystems: [{name: A}, {name: B}]")
    a, b = chart.find("A"), chart.find("B")
    assert chart.geometry == "lanes"
    assert chart.distance(a, b) is None
    assert chart.offset(a, b, Offset(1)) == Place("uncharted space")


def test_near_agrees_with_measuring_every_star(chart_of):
    dice = random.Random(3)
    stars = {f"S{n}": [dice.randint(-6, 6) for _ in range(3)] for n in range(300)}
    rows = "".join(f"{name},{x},{y},{z}\n" for name, (x, y, z) in stars.items())
    chart = chart_of(f"name,x,y,z\n{rows}", "stars.csv", unit="ly")
    for name in list(stars)[:10]:
        found = chart.near(chart.find(name), 5)
        within = {other for other, at in stars.items() if math.dist(at, stars[name]) <= 5}
        assert {place.name for place, _ in found} == within - {name}
        assert [length for _, length in found] == sorted(length for _, length in found)
