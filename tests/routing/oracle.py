"""The rules of a route stated afresh, and its optimum found by networkx or by brute force."""

import math
from functools import cache
from itertools import groupby

import networkx as nx
import pytest

from gmtravel.charts.contents import hazards_on_line

OFFERS = {
    "gas-giant": {"gas-giant"},
    "wilderness": {"gas-giant", "water"},
    "port": {"refined", "unrefined"},
    "refined": {"refined"},
    "any": {"gas-giant", "water", "refined", "unrefined"},
}
ORDERS = {
    "time": ("hours", "distance", "jumps"),
    "jumps": ("jumps", "distance", "hours"),
    "distance": ("distance", "jumps", "hours"),
    "safety": ("danger", "distance", "jumps", "hours"),
}
ORDERS = {by: (*terms, "red", "amber") for by, terms in ORDERS.items()}


class Oracle:
    """A state is a place, the waypoints passed, the fuel left, and whether the ship has moved."""

    def __init__(self, chart, query, empty_hexes=()):
        self.chart, self.query = chart, query
        self.waypoints = [place for place, _ in groupby((query.start, *query.via, query.end))]
        systems = map(chart.place, range(len(chart)))
        allowed = [*filter(self.allows, systems), *(set(empty_hexes) - set(query.avoid))]
        self.places = list(dict.fromkeys([*self.waypoints, *allowed]))
        self.start = query.start, 0, query.tank.aboard if query.tank else 0, False
        self.legs = cache(self._legs)

    def allows(self, place):
        system, query = self.chart.system(place), self.query
        shunned = {"": (), "red": ("red",), "amber": ("red", "amber")}[query.avoid_zone]
        anomaly = self.chart.systems.flags[self.chart.number(place)] & 64
        barred = place in query.avoid or system.zone in shunned or system.tags & query.avoid_tags
        return not (anomaly or barred)

    def offers(self, place):
        system = self.chart.system(place)
        return system.fuel & OFFERS[self.query.tank.refuelling] if system else set()

    def _legs(self, a, b, moved):
        chart, reach = self.chart, self.query.reach
        lanes = [
            lane
            for lane in (chart.lanes_from(chart.number(a)) if a.key else ())
            if lane.end == chart.number(b) and reach.lanes != "never"
            if reach.lane_kinds is None or lane.kind in reach.lane_kinds
        ]
        legs = [chart.leg(a, b, lane) for lane in lanes]
        roams = reach.lanes != "only" or (reach.first_leg_free and not moved)
        gated = not reach.end_tag or all(
            p.key and reach.end_tag in chart.system(p).tags for p in (a, b)
        )
        if not lanes and roams and gated and chart.distance(a, b) is not None:
            legs = [leg := chart.leg(a, b)]
            if reach.rounded:
                legs = [leg._replace(distance=max(1, int(leg.distance + 0.5)))]
        if any(self.meets(hazard, a, b) for hazard in self.query.avoid_hazards):
            return set()
        legs = [leg if reach.by_star else leg._replace(star="") for leg in legs]
        return {leg for leg in legs if leg.distance <= reach.range + 1e-9 and a != b}

    def meets(self, hazard, a, b):
        ends = [self.chart.position(place) for place in (a, b)]
        ways = {met.exposure for met in hazards_on_line(self.chart.geometry, [hazard], *ends)}
        asked_for = {"departure": a in self.waypoints, "destination": b in self.waypoints}
        return ways and not any(map(asked_for.get, ways))

    def step(self, state, place, leg):
        """The state after a leg, or None if the fuel does not last."""
        _, stage, fuel, _ = state
        if tank := self.query.tank:
            if (fuel := round(fuel - self.query.costs.fuel(leg), 11)) < -1e-9:
                return None
            fuel = tank.capacity if self.offers(place) else fuel
        return place, stage + (place == self.waypoints[stage + 1]), fuel, True

    def steps(self, state):
        for place in () if self.done(state) else self.places:
            for leg in self.legs(state[0], place, state[3]):
                if after := self.step(state, place, leg):
                    yield after, leg

    def done(self, state):
        return state[1] == len(self.waypoints) - 1

    def costs(self, place, leg):
        system = place not in self.waypoints and self.chart.system(place)
        risk = self.query.costs.risk(leg)
        return {
            "hours": self.query.costs.hours(leg) + self.query.layover_hours,
            "distance": leg.distance,
            "jumps": 1,
            "danger": -math.log(1 - risk) if risk < 1 else math.inf,
            **{zone: int(bool(system) and system.zone == zone) for zone in ("red", "amber")},
        }

    def score(self, stops):
        costs = [self.costs(*stop[:2]) for stop in stops]
        return tuple(sum(cost[term] for cost in costs) for term in ORDERS[self.query.by])

    def graph(self):
        graph, waiting = nx.MultiDiGraph(), [self.start]
        graph.add_node(self.start)
        while waiting:
            if self.done(state := waiting.pop()):
                graph.add_edge(state, "end", hours=0, distance=0, jumps=0, danger=0, red=0, amber=0)
            for after, leg in self.steps(state):
                waiting += [after] * (after not in graph)
                graph.add_edge(state, after, **self.costs(after[0], leg))
        return graph

    def best(self):
        """Make each term least in turn, among the legs that are left on some best route."""
        graph, score = self.graph(), []
        if "end" not in graph:
            return None
        for term in ORDERS[self.query.by]:
            least = nx.single_source_dijkstra_path_length(graph, self.start, weight=term)
            score.append(least["end"])
            if least["end"] < math.inf:
                edges = list(graph.edges(keys=True, data=term))
                graph.remove_edges_from(
                    (a, b, key) for a, b, key, cost in edges if least[a] + cost > least[b] + 1e-9
                )
        return tuple(score)

    def every_score(self):
        """Of each route that visits no place twice between two waypoints, best first."""

        def onward(state, seen, legs):
            if self.done(state):
                yield self.score(legs)
            for after, leg in self.steps(state):
                if after[:2] not in seen:
                    yield from onward(after, seen | {after[:2]}, [*legs, (after[0], leg)])

        scores = onward(self.start, {self.start[:2]}, [])
        return sorted(scores, key=lambda score: [round(total, 8) for total in score])

    def checked(self, route):
        """A route's score, once it is seen to keep every rule, refuelling only where marked."""
        state, tank = self.start, self.query.tank
        fuel = state[2]
        for stop in route.stops:
            assert stop.place in self.places and not self.done(state)
            legs = self.legs(state[0], stop.place, state[3])
            assert any(
                leg[1:] == stop.leg[1:] and leg.distance == pytest.approx(stop.leg.distance)
                for leg in legs
            )
            state = self.step(state, stop.place, stop.leg)
            if tank:
                assert (fuel := fuel - self.query.costs.fuel(stop.leg)) > -1e-8
            if stop.refuel:
                assert stop.refuel in self.offers(stop.place)
                fuel = tank.capacity
        assert self.done(state)
        return self.score(route.stops)
