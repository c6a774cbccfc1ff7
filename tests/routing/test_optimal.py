"""The router against networkx and brute force."""

import random
from functools import cache
from itertools import combinations

import pytest

from gmtravel.charts.contents import ZONE_BITS, Hazard
from gmtravel.common.errors import Barred
from gmtravel.routing.query import Tank
from gmtravel.routing.router import find_routes
from tests.routing.invented import (
    GEOMETRIES,
    MEASURES,
    SECTOR,
    any_chart,
    any_query,
    hex_chart,
    plain_query,
)
from tests.routing.oracle import Oracle


def routes_or_none(chart, query):
    try:
        return find_routes(chart, query)
    except Barred:
        return []


@cache
def solved(geometry, seed):
    rng = random.Random(f"{geometry} {seed}")
    chart = any_chart(rng, geometry, rng.choice([6, 14, 24]))
    oracle = Oracle(chart, any_query(rng, chart))
    return oracle, oracle.best()


def check_best(geometry, seed):
    oracle, best = solved(geometry, seed)
    scores = [oracle.checked(route) for route in routes_or_none(oracle.chart, oracle.query)]
    assert scores == ([] if best is None else [pytest.approx(best)]), f"seed {seed}"
    return bool(scores)


@pytest.mark.parametrize("geometry", GEOMETRIES)
def test_the_route_is_the_best_by_networkx(geometry, method):
    found = [check_best(geometry, seed) for seed in range(40)]
    assert 10 < sum(found) < len(found)


@cache
def enumerated(geometry, seed):
    rng = random.Random(f"others {geometry} {seed}")
    chart = any_chart(rng, geometry, 5)
    query = any_query(rng, chart)
    oracle = Oracle(chart, query._replace(via=query.via[:1], alternatives=6))
    return oracle, oracle.every_score()


def doubles_back(oracle, route):
    states = [oracle.start]
    for stop in route.stops:
        states.append(oracle.step(states[-1], stop.place, stop.leg))
    return len({state[:2] for state in states}) < len(states)


def check_alternatives(geometry, seed):
    oracle, every = enumerated(geometry, seed)
    routes = routes_or_none(oracle.chart, oracle.query)
    scores = [oracle.checked(route) for route in routes]
    assert len(set(routes)) == len(routes)
    direct = [
        score
        for route, score in zip(routes, scores, strict=True)
        if not doubles_back(oracle, route)
    ]
    assert oracle.query.tank or direct == scores
    wanted = every[: len(direct)] if len(routes) == 7 else every
    assert direct == list(map(pytest.approx, wanted)), f"seed {seed}"
    return len(routes)


@pytest.mark.parametrize("geometry", GEOMETRIES)
def test_alternatives_are_the_next_best_by_brute_force(geometry, method):
    assert sum(check_alternatives(geometry, seed) for seed in range(25)) > 20


@cache
def zoned(seed):
    """Crowded hexes, where many routes tie, and a hazard in the way of some."""
    rng = random.Random(f"zones {seed}")
    spots = sorted(rng.sample([(c, r) for c in range(1, 8) for r in range(1, 7)], 30))
    flags = [rng.choice([0, 1]) | rng.choice([0, *ZONE_BITS.values()]) for _ in spots]
    maw = Hazard("cloud", SECTOR.centre(4, 3), rng.choice([0.4, 1]), "Maw")
    chart = hex_chart(spots, (), [maw], flags=flags)
    wishes = {"tank": rng.choice([None, Tank(4, 4)]), "avoid_hazards": (maw,) * (seed % 2)}
    oracle = Oracle(chart, plain_query(chart, 0, 29, by=rng.choice(MEASURES), **wishes))
    return oracle, oracle.best()


def test_routes_that_tie_keep_out_of_red_zones_and_then_amber(method):
    for oracle, best in map(zoned, range(16)):
        scores = [oracle.checked(route) for route in routes_or_none(oracle.chart, oracle.query)]
        assert scores == ([] if best is None else [pytest.approx(best)])
    assert sum(bool(best and any(best[-2:])) for _, best in map(zoned, range(16))) > 5


def check_deep_space(seed):
    rng = random.Random(f"deep {seed}")
    chart = any_chart(rng, "hex", 6)
    query = any_query(rng, chart)
    query = query._replace(deep_space=True, reach=query.reach._replace(range=rng.choice([1, 2])))
    # Any hex outside this corner of the sector is a long way round.
    hexes = (chart.place_at(SECTOR.centre(c, r)) for c in range(1, 9) for r in range(1, 9))
    oracle = Oracle(chart, query, [place for place in hexes if not place.key])
    best = oracle.best()
    scores = [oracle.checked(route) for route in routes_or_none(chart, query)]
    assert scores == ([] if best is None else [pytest.approx(best)]), f"seed {seed}"
    return bool(scores)


def test_deep_space_routes_are_the_best_by_networkx():
    assert sum(check_deep_space(seed) for seed in range(12)) > 5


def test_refuelling_stops_are_the_fewest_and_then_the_best():
    marked = 0
    for geometry, seed in ((geometry, seed) for geometry in GEOMETRIES for seed in range(40)):
        oracle, best = solved(geometry, seed)
        if not (best and (tank := oracle.query.tank)):
            continue
        stops = find_routes(oracle.chart, oracle.query)[0].stops
        wet = [at for at, stop in enumerate(stops) if oracle.offers(stop.place)]
        plans = [plan for size in range(len(wet) + 1) for plan in combinations(wet, size)]
        least = min(
            (len(plan), sum("refined" not in oracle.offers(stops[at].place) for at in plan))
            for plan in plans
            if lasts(tank, [oracle.query.costs.fuel(stop.leg) for stop in stops], plan)
        )
        fills = [stop.refuel for stop in stops if stop.refuel]
        assert (len(fills), sum(fuel != "refined" for fuel in fills)) == least
        marked += len(fills)
    assert marked > 5


def lasts(tank, burns, plan):
    fuel = tank.aboard
    for at, burn in enumerate(burns):
        if burn > fuel + 1e-9:
            return False
        fuel = tank.capacity if at in plan else fuel - burn
    return True
