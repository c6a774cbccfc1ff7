"""Routes on which fuel has a quality and takes time to load, and legs that see their ends."""

import math
import random
from functools import cache

import networkx as nx
import pytest

from gmtravel.charts.contents import FUEL_BITS
from gmtravel.charts.places import Filling
from gmtravel.routing.query import Costs, FuelRules, Query, Reach, Tank
from tests.routing.invented import MEASURES, chart_of, parsecs, scatter
from tests.routing.oracle import OFFERS, ORDERS
from tests.routing.test_optimal import routes_or_none


def invented(seed, count):
    rng = random.Random(seed)
    geometry = rng.choice(["hex", "hex", "flat"])
    chart = chart_of(
        scatter(rng, geometry, count),
        hexes=geometry == "hex",
        flags=[rng.choice([0, 1, 1, 2, 4, 4, 5, 8]) for _ in range(count)],
        uwps=[rng.choice(["A200000-0", "C800000-0", ""]) for _ in range(count)],
    )
    sized, purifies = ("size",) * (rng.random() < 0.4), rng.random() < 0.25

    def stop_hours(source, filling):
        skimming = 3.5 * math.ceil(filling.amount / 2) * (source in OFFERS["wilderness"])
        refining = purifies * 9 * (filling.dirty + filling.amount * (source != "refined"))
        return max(filling.least_hours, skimming + refining)

    def size(traits):
        return dict(traits).get("size", 0)

    costs = Costs(
        lambda leg: 20 + parsecs(leg) + size(leg.origin) + size(leg.goal) / 2,
        lambda leg: parsecs(leg) / 100 + 0.2 * leg.unrefined + size(leg.goal) / 90,
        parsecs,
        lambda at: size(at) / 2,
    )
    capacity = rng.choice([2, 3, 4, 4.5, 13])
    tank = Tank(
        capacity,
        rng.choice([capacity, capacity, 2]),
        rng.choice(["any", "any", "any", *OFFERS]),
        unrefined=rng.random() < 0.3,
        rules=FuelRules(stop_hours, purifies),
    )
    start, end, via = map(chart.place, rng.sample(range(count), 3))
    reach = Reach(rng.choice([2, 3]), grain=1, origin_traits=sized, goal_traits=sized)
    query = Query(start, end, reach, costs, rng.choice(["safety", "time", *MEASURES]), tank=tank)
    return chart, query._replace(via=(via,) * (seed % 5 == 0), layover_hours=rng.choice([0, 0, 5]))


class BruteForce:
    """A state is a place, the waypoints passed, and the fuel and its quality on leaving."""

    def __init__(self, chart, query):
        self.chart, self.query, self.tank = chart, query, query.tank
        self.goals = [*query.via, query.end]
        self.start = query.start, 0, self.tank.aboard, self.tank.unrefined
        self.terms = ORDERS[query.by][:-2]

    def traits(self, place):
        uwp = self.query.reach.goal_traits and self.chart.system(place).uwp
        return (("size", int(uwp[1])),) if uwp else ()

    def moves(self, state, to):
        """By where the tank is filled, if at all: the next state, and what it adds to the score."""
        (here, stage, fuel, dirty), query, tank = state, self.query, self.tank
        leg = self.chart.leg(here, to)
        leg = leg._replace(origin=self.traits(here), goal=self.traits(to), unrefined=dirty)
        if to == here or leg.distance > query.reach.range + 1e-9 or parsecs(leg) > fuel:
            return {}
        fuel, stage = fuel - parsecs(leg), stage + (to == self.goals[stage])
        dirty = dirty and fuel > 0
        stay = max(query.layover_hours, query.costs.turnaround(leg.goal))
        ways = {None: (fuel, dirty, stay)}
        for source in self.chart.system(to).fuel & OFFERS[tank.refuelling]:
            load = Filling(tank.capacity - fuel, fuel * dirty, stay)
            then = not tank.rules.purifies and ((dirty and fuel >= 1) or source != "refined")
            ways[source] = tank.capacity, then, tank.rules.stop_hours(source, load)
        danger = -math.log(1 - query.costs.risk(leg))
        costs = {"distance": leg.distance, "jumps": 1, "danger": danger}
        return {
            source: ((to, stage, left, foul), {**costs, "hours": query.costs.hours(leg) + hours})
            for source, (left, foul, hours) in ways.items()
        }

    def onward(self, state):
        places = map(self.chart.place, range(len(self.chart) * (state[1] < len(self.goals))))
        return [move for to in places for move in self.moves(state, to).values()]

    def best(self):
        graph, waiting, score = nx.MultiDiGraph(), [self.start], []
        graph.add_node(self.start)
        for state in waiting:
            if state[1] == len(self.goals):
                graph.add_edge(state, "end", **dict.fromkeys(self.terms, 0))
            for after, costs in self.onward(state):
                waiting += [after] * (after not in graph)
                graph.add_edge(state, after, **costs)
        for term in self.terms if "end" in graph else ():
            least = nx.single_source_dijkstra_path_length(graph, self.start, weight=term)
            score.append(least["end"])
            edges = list(graph.edges(keys=True, data=term))
            graph.remove_edges_from(e[:3] for e in edges if least[e[0]] + e[3] > least[e[1]] + 1e-9)
        return score

    def every_route(self):
        """The best score of each that calls nowhere twice, best first."""
        best = {}

        def follow(state, seen, score):
            if state[1] == len(self.goals):
                best[seen] = min(best.get(seen, [math.inf]), [round(each, 8) for each in score])
            for after, costs in self.onward(state):
                if after[:2] not in seen:
                    totals = [sum_ + costs[t] for sum_, t in zip(score, self.terms, strict=True)]
                    follow(after, (*seen, after[:2]), totals)

        follow(self.start, (self.start[:2],), [0] * len(self.terms))
        return sorted(best.values())

    def score(self, route):
        """Of a route flown as it is marked."""
        state, added = self.start, []
        for stop in route.stops:
            assert stop.leg.unrefined == state[3]
            state, costs = self.moves(state, stop.place)[stop.refuel]
            added.append(costs)
        return [sum(costs[term] for costs in added) for term in self.terms]


@cache
def solved(seed):
    brute = BruteForce(*invented(seed, 9 + seed % 12))
    return brute, brute.best()


def test_the_route_and_its_refuelling_are_the_best(method):
    for seed in range(60):
        brute, best = solved(seed)
        scores = list(map(brute.score, routes_or_none(brute.chart, brute.query)))
        assert scores == ([pytest.approx(best)] if best else []), f"seed {seed}"
    assert sum(bool(solved(seed)[1]) for seed in range(60)) > 30


@cache
def enumerated(seed):
    chart, query = invented(seed, 5)
    brute = BruteForce(chart, query._replace(alternatives=4, via=()))
    return brute, brute.every_route()


def test_each_alternative_is_refuelled_in_its_own_best_way(method):
    for seed in range(40):
        brute, every = enumerated(seed)
        routes = routes_or_none(brute.chart, brute.query)
        calls = [(route.start, *(stop.place for stop in route.stops)) for route in routes]
        assert len(set(calls)) == len(calls)
        direct = [
            r for r, places in zip(routes, calls, strict=True) if len({*places}) == len(places)
        ]
        wanted = every[: len(direct)] if len(routes) == 5 else every
        assert list(map(brute.score, direct)) == list(map(pytest.approx, wanted)), f"seed {seed}"


@pytest.mark.parametrize("aboard", [2, 2.5])
def test_a_tank_is_run_low_to_be_rid_of_unrefined_fuel(method, aboard):
    chart = chart_of([(x, 0) for x in range(5)], flags=[FUEL_BITS["refined"]] * 5)
    costs = Costs(lambda leg: 1, lambda leg: 0.1 + leg.unrefined / 2, parsecs)
    tank = Tank(3, aboard, unrefined=True, rules=FuelRules(lambda _, filling: filling.least_hours))
    query = Query(chart.place(0), chart.place(4), Reach(1), costs, "safety", tank=tank)
    stops = routes_or_none(chart, query)[0].stops
    assert [stop.leg.unrefined for stop in stops] == [True, True, False, False]
    assert [stop.refuel for stop in stops] == [None, "refined", None, None]
