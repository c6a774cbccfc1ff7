"""Small charts, on which the right route can be seen by eye."""

import math
import subprocess
import sys

import pytest

from gmtravel.charts.contents import ANOMALY_BIT, FUEL_BITS, ZONE_BITS, Hazard, Lane
from gmtravel.charts.places import LegHazard, Place
from gmtravel.common.errors import BadInput, Barred
from gmtravel.routing.query import Costs, Reach, Tank
from gmtravel.routing.router import find_routes
from tests.routing.invented import SECTOR, chart_of, hex_chart, plain_query

GAS, REFINED = FUEL_BITS["gas-giant"], FUEL_BITS["refined"]
DIAMOND = [(0, 0), (1.5, 0.5), (1.5, -1), (3, 0)]  # the way through S1 is the shorter


def names(route):
    return " ".join(stop.place.name for stop in route.stops)


def best(chart, query):
    return names(find_routes(chart, query)[0])


def with_risk(query, risk):
    return query._replace(by="safety", costs=query.costs._replace(risk=risk))


def test_going_nowhere_takes_no_legs(method):
    chart = chart_of(DIAMOND)
    routes = find_routes(chart, plain_query(chart, 1, 1, alternatives=3, tank=Tank(2, 0)))
    assert [(route.start, route.stops) for route in routes] == [(chart.place(1), ())]


@pytest.mark.parametrize("scale", [0.1, 0.7, 1.1, 3e-7, 1e7 / 3])
def test_rounding_does_not_make_a_straight_line_shorter_in_pieces(scale, method):
    chart = chart_of([(step * scale, step * scale * 3, step * scale / 7) for step in range(13)])
    query = plain_query(chart, 0, 12, "linear", reach=13 * scale, by="distance")
    assert best(chart, query) == "S4 S8 S12"


def test_equal_chances_go_to_the_shorter_route(method):
    chart = chart_of(DIAMOND, [Lane(0, 3, 2.0, "express")])
    query = plain_query(chart, 0, 3)
    for chance in (0.9, 0.7, 0.99, 0.35):
        risky = with_risk(query, lambda leg, p=chance: 1 - p * p if leg.lane else 1 - p)
        assert best(chart, risky) == "S3"


def test_any_chance_beats_none_and_hopeless_routes_go_by_distance(method):
    chart = chart_of(DIAMOND, hazards=[Hazard("nova", (1.5, 0.5, 0), 0.1)])
    query = plain_query(chart, 0, 3, "linear", alternatives=1)
    doomed = with_risk(query, lambda leg: 1 if leg.perils else 0.999)
    assert list(map(names, find_routes(chart, doomed))) == ["S2 S3", "S1 S3"]
    hopeless = with_risk(query, lambda leg: 1 if leg.perils or leg.distance > 1.7 else 0)
    assert list(map(names, find_routes(chart, hopeless))) == ["S1 S3", "S2 S3"]


def test_a_leg_picks_up_the_hazards_on_its_way(method):
    chart = chart_of([(0, 0), (2, 0)], hazards=[Hazard("oort-cloud", (1, 0.2, 0), 0.5)])
    (stop,) = find_routes(chart, plain_query(chart, 0, 1))[0].stops
    assert stop.leg.perils == (LegHazard("oort-cloud", "intermediate"),)


def test_the_star_is_named_only_to_a_drive_that_asks(method):
    chart = chart_of([(0, 0), (2, 0)], spectra=["K2", "M0"])
    routes = (find_routes(chart, plain_query(chart, 0, 1, drive)) for drive in ("jump", "flare"))
    assert [route.stops[0].leg.star for (route,) in routes] == ["", "K"]


def test_a_lane_wins_over_geometry_for_better_or_worse(method):
    wormhole = chart_of([(0, 0), (-1, 0), (40, 0)], [Lane(1, 2, 1.0)])
    assert best(wormhole, plain_query(wormhole, 0, 2, reach=50, by="distance")) == "S1 S2"
    winding = chart_of(DIAMOND, [Lane(0, 1, 2.5)])
    assert best(winding, plain_query(winding, 0, 3)) == "S2 S3"


def test_a_layover_favours_fewer_stops(method):
    chart = chart_of(DIAMOND)
    query = plain_query(chart, 0, 3, "convex", reach=3)
    assert best(chart, query) == "S1 S3"
    assert best(chart, query._replace(layover_hours=24)) == "S3"


@pytest.mark.parametrize("flag", [ZONE_BITS["red"], ZONE_BITS["amber"], ANOMALY_BIT])
def test_ends_and_waypoints_are_exempt_from_filters(flag, method):
    chart = chart_of(DIAMOND, flags=[flag, flag, 0, flag])
    query = plain_query(chart, 0, 3, avoid_zone="amber")
    assert best(chart, query) == "S2 S3"
    assert best(chart, query._replace(via=(chart.place(1),))) == "S1 S3"


def test_fuel_for_after_a_waypoint_is_fetched_before_it(method):
    chart = chart_of([*DIAMOND, (5, 0)], flags=[0, 0, GAS, 0, 0])
    query = plain_query(chart, 0, 4, via=(chart.place(3),), tank=Tank(4, 4))
    (route,) = find_routes(chart, query)
    assert names(route) == "S2 S3 S4"
    assert [stop.refuel for stop in route.stops] == ["gas-giant", None, None]


def test_a_ship_short_of_fuel_goes_out_of_its_way_and_back(method):
    chart = chart_of([(0, 0), (-1, 0), (2, 0)], flags=[REFINED, GAS, 0])
    assert best(chart, plain_query(chart, 0, 2, tank=Tank(2, 1))) == "S1 S0 S2"


def test_no_alternative_fetches_fuel_that_it_does_not_need(method):
    chart = chart_of([(0, 0), (2, 0), (2, 1), (4, 0)], flags=[0, 0, GAS, 0])
    query = plain_query(chart, 0, 3, tank=Tank(6, 6), alternatives=5)
    assert list(map(names, find_routes(chart, query))) == ["S1 S3"]


def test_refined_fuel_is_preferred_but_not_at_the_price_of_another_stop(method):
    chart = chart_of([(2 * step, 0) for step in range(5)], flags=[0, REFINED, GAS, REFINED, 0])
    fills = {
        size: [stop.refuel for stop in find_routes(chart, query)[0].stops]
        for size in (4, 6, 8)
        for query in [plain_query(chart, 0, 4, tank=Tank(size, size))]
    }
    assert fills == {
        4: [None, "gas-giant", None, None],
        6: [None, None, "refined", None],
        8: [None] * 4,
    }


def test_deep_space_still_stops_at_a_system_where_it_can():
    chart = hex_chart([(1, 1), (2, 2), (5, 5)])
    query = plain_query(chart, 0, 2, reach=2, deep_space=True, by="jumps")
    (route,) = find_routes(chart, query)
    assert [bool(stop.place.key) for stop in route.stops] == [True, False, True]
    shunned = route.stops[1].place
    assert shunned.name not in best(chart, query._replace(avoid=(shunned,)))


def test_an_empty_hex_can_be_an_end_without_deep_space(method):
    chart = hex_chart([(1, 1), (1, 3)])
    query = plain_query(chart, 0, 1)._replace(end=chart.place_at(SECTOR.centre(1, 5)))
    assert best(chart, query) == "S1 Reach 0105"


def test_deep_space_needs_hexes_and_a_route_needs_places_on_the_chart():
    chart = chart_of(DIAMOND)
    with pytest.raises(BadInput, match="no hexes"):
        find_routes(chart, plain_query(chart, 0, 3, deep_space=True))
    with pytest.raises(Barred, match="Limbo is not on the chart"):
        find_routes(chart, plain_query(chart, 0, 3)._replace(start=Place("Limbo")))


def test_a_risk_that_goes_in_steps_is_seldom_asked_for(method):
    chart, asked = chart_of([(step, math.sin(step)) for step in range(40)]), []
    query = plain_query(chart, 0, 39)._replace(reach=Reach(12))
    costs = Costs(lambda leg: 1, lambda leg: asked.append(leg) or leg.distance // 5 / 10, len)
    find_routes(chart, query._replace(by="safety", costs=costs))
    assert len(asked) < 150
    asked.clear()
    find_routes(chart, query._replace(costs=costs))
    assert not asked


def test_the_frontier_needs_no_numpy_even_at_a_dead_end():
    script = """if True:
        import sys
        from gmtravel.charts.loading import shipped_chart
        from gmtravel.routing.query import Costs, Query, Reach
        from gmtravel.routing.router import find_routes
        chart, costs = shipped_chart("frontier"), Costs(len, len, len)
        ends = chart.find("Prenglar"), chart.find("Zebulon")
        find_routes(chart, Query(*ends, Reach(30, rounded=1), costs, alternatives=5))
        try:
            find_routes(chart, Query(*ends, Reach(4, "only"), costs))
        except Exception as refusal:
            print(refusal, "numpy" in sys.modules)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.endswith("a range of 5 ly. False\n")
