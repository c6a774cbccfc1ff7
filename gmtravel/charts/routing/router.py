"""The best routes between two places, for any drive."""

import math
from itertools import islice

from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Route, Stop
from gmtravel.charts.routing.network import Network
from gmtravel.charts.routing.prices import DOOM, Prices
from gmtravel.charts.routing.query import Query
from gmtravel.charts.routing.refuelling import fillings
from gmtravel.charts.routing.search import Guide, NoGuide, Search, Trail

_LIGHT_WORK = 6_000  # legs that can be tried in the time that it takes to import numpy


def find_routes(chart: Chart, query: Query) -> list[Route]:
    """The optimal route, then up to `query.alternatives` of the next best. Barred if none."""
    network, prices = Network(chart, query), Prices(query)
    search = Search(network, prices, _guide(network, prices))
    trails = list(islice(search.trails(), query.alternatives + 1))
    if not trails:
        from gmtravel.charts.routing.dead_ends import DeadEnd

        raise DeadEnd(network).refusal()
    hopeful = [trail for trail in trails if query.by != "safety" or trail.score[0] < DOOM]
    routes = [_route(network, prices, trail) for trail in hopeful]
    if len(hopeful) < len(trails):  # routes with no chance at all tie, so distance decides
        shortest = find_routes(chart, query._replace(by="distance"))
        routes += [route for route in shortest if route not in routes]
    return routes[: len(trails)]


def _guide(network: Network, prices: Prices) -> Guide:
    if len(network.waypoints) == 1 or _work(network) <= _LIGHT_WORK:
        return NoGuide(network, prices)
    from gmtravel.charts.routing.bulk.pilot import Pilot

    return Pilot(network, prices)


def _work(network: Network) -> float:
    """About how many legs a search would try with no guide."""
    query = network.query
    if len(network) > _LIGHT_WORK / 4 or query.deep_space:
        return math.inf
    sample = range(0, len(network), len(network) // 8 + 1)
    legs = sum(len(network.nearby(node, first=False)) for node in sample) / len(sample)
    searches = len(network.waypoints) - 1 + query.alternatives * math.sqrt(len(network)) / 4
    return len(network) * legs * searches * (2 if query.tank else 1)


def _route(network: Network, prices: Prices, trail: Trail) -> Route:
    steps = [(step.node, step.leg) for step in trail.history() if step.leg]
    offers = [network.fuel_at(node) for node, _ in steps]
    filled = None
    if tank := network.query.tank:
        filled = fillings(tank, [prices.fuel(leg) for _, leg in steps], offers)
    stops = (
        Stop(network.place(node), leg, offers[at] if filled and at in filled else None)
        for at, (node, leg) in enumerate(steps)
    )
    return Route(network.query.start, tuple(stops))
