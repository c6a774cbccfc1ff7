"""Charts large enough for the router to choose its own method, against networkx."""

import math
import random
from functools import cache

import networkx as nx
import numpy as np
import pytest

from gmtravel.charts.contents import Lane
from gmtravel.charts.places import Leg
from gmtravel.common.errors import Barred
from gmtravel.routing.large.spatial import Grid, Space
from gmtravel.routing.network import Network
from gmtravel.routing.query import Tank
from gmtravel.routing.router import find_routes
from tests.routing.invented import DRIVES, chart_of, plain_query, scatter


@cache
def large(geometry, count=1600):
    rng = random.Random(geometry)
    if geometry == "clusters":
        centres = [(rng.uniform(0, 60), rng.uniform(0, 60), 0) for _ in range(8)]
        positions = [[rng.gauss(at, 3) for at in rng.choice(centres)] for _ in range(count)]
    else:
        positions = scatter(rng, geometry, count)
    flags = [rng.choice([0, 1]) for _ in positions]
    return chart_of(sorted(positions, key=sum), hexes=geometry == "hex", flags=flags)


@cache
def neighbours(geometry, radius):
    chart, graph = large(geometry), nx.Graph()
    for a in range(len(chart)):
        near = chart.contents.within(chart.systems.position(a), radius)
        graph.add_weighted_edges_from((a, b, length) for length, b in near)
    return graph


@pytest.mark.parametrize("geometry", ["flat", "space", "hex"])
@pytest.mark.parametrize("drive", ["jump", "flare", "concave", "convex", "ragged"])
def test_the_quickest_route_across(geometry, drive):
    chart, hours = large(geometry), DRIVES[drive][1].hours
    (route,) = find_routes(chart, plain_query(chart, 0, len(chart) - 1, drive, reach=3))
    graph = neighbours(geometry, 3)
    least = nx.dijkstra_path_length(
        graph, 0, len(chart) - 1, lambda a, b, leg: hours(Leg(leg["weight"], "pc"))
    )
    assert sum(hours(stop.leg) for stop in route.stops) == pytest.approx(least, rel=1e-9)


@pytest.mark.parametrize("geometry", ["space", "hex"])
def test_the_next_shortest_routes(geometry):
    chart = large(geometry)
    routes = find_routes(chart, plain_query(chart, 5, 1500, reach=3, by="distance", alternatives=3))
    graph = neighbours(geometry, 3)
    paths = nx.shortest_simple_paths(graph, 5, 1500, "weight")
    lengths = [nx.path_weight(graph, next(paths), "weight") for _ in range(4)]
    assert [sum(stop.leg.distance for stop in r.stops) for r in routes] == pytest.approx(lengths)


@pytest.mark.parametrize("geometry", ["flat", "space", "hex"])
def test_the_fewest_jumps_on_a_small_tank(geometry):
    chart, graph, states = large(geometry), neighbours(geometry, 3), nx.DiGraph()
    for a, b, length in graph.to_directed().edges(data="weight"):
        for fuel in range(burn := max(1, math.ceil(length - 1e-9)), 6):
            left = 5 if chart.systems.flags[b] else fuel - burn
            states.add_edge((a, fuel), "end" if b == 1500 else (b, left))
    (route,) = find_routes(chart, plain_query(chart, 5, 1500, reach=3, by="jumps", tank=Tank(5, 5)))
    assert len(route.stops) == nx.shortest_path_length(states, (5, 5), "end")


@pytest.mark.parametrize("geometry", ["space", "clusters"])
def test_the_least_range_is_the_longest_edge_on_the_spanning_tree(geometry):
    chart = large(geometry)
    points = np.array(chart.systems[:3]).T
    worst = np.full(len(points), math.inf)
    worst[0], left = 0, np.ones(len(points), bool)
    while left[-1]:  # Prim's method
        left[node := np.where(left, worst, math.inf).argmin()] = False
        worst = np.minimum(worst, np.linalg.norm(points - points[node], axis=1).clip(worst[node]))
    with pytest.raises(Barred, match=f"with a range of {math.ceil(worst[-1] * 100) / 100:g} pc"):
        find_routes(chart, plain_query(chart, 0, len(chart) - 1, reach=0.5))


@pytest.mark.parametrize("drive", ["linear", "concave", "ragged", "flare"])
@pytest.mark.parametrize("by", ["time", "jumps", "distance"])
def test_unlimited_range_tries_only_a_few_legs(drive, by, monkeypatch):
    chart, tried, legs = large("space"), [], Network.legs
    chart = chart_of(zip(*chart.systems[:3], strict=True), [Lane(3, 1590, 25.0, "express")])
    monkeypatch.setattr(Network, "legs", lambda *args, **kw: tried.append(1) or legs(*args, **kw))
    (route,) = find_routes(chart, plain_query(chart, 0, 1599, drive, reach=math.inf, by=by))
    if (drive, by) == ("linear", "time"):
        assert [stop.leg.lane for stop in route.stops] == [None, "express", None]
    assert len(tried) < len(chart)


@pytest.mark.parametrize("geometry", ["flat", "space", "hex", "clusters"])
@pytest.mark.parametrize("radius", [0.3, 2, 14, 500])
def test_the_grid_misses_no_neighbour(geometry, radius):
    chart = large(geometry)
    space, nodes = Space(chart.systems, chart.geometry), np.arange(len(chart))
    near, found = space.lengths(nodes[::9, None], nodes) <= radius, np.zeros((178, 1600), bool)
    for pairs in Grid(space, nodes, radius).pairs(nodes[::9]):
        found[pairs] = True
    assert (found >= near).all()
    assert space.neighbours(radius)(nodes[::9]) == list(near.any(axis=0).nonzero()[0])
