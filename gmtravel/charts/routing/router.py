"""The best routes between two places, for any drive."""

import math
from collections.abc import Collection
from functools import partial
from itertools import islice

from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Leg, Route, Stop
from gmtravel.charts.routing.network import Network
from gmtravel.charts.routing.prices import DOOM, Prices
from gmtravel.charts.routing.query import Query, Tank
from gmtravel.charts.routing.refuelling import fillings
from gmtravel.charts.routing.search import Guide, NoGuide, Search, Trail

_LIGHT_WORK = 10_000  # legs that can be tried in the time that it takes to import numpy
_ROOMY = 4  # longest legs in a tank, beyond which it is unlikely to matter


def find_routes(chart: Chart, query: Query) -> list[Route]:
    """The optimal route, then up to `query.alternatives` of the next best. Barred if none."""
    if query.tank and query.tank.aboard > query.tank.capacity:
        query = query._replace(tank=query.tank._replace(aboard=query.tank.capacity))
    network = Network(chart, query)
    prices = Prices(query)
    if not (trails := _best_trails(network, prices)):
        from gmtravel.charts.routing.dead_ends import DeadEnd

        raise DeadEnd(network, partial(_least_distance, network)).refusal()
    hopeful = [trail for trail in trails if query.by != "safety" or trail.score[0] < DOOM]
    routes = [_route(network, prices, trail) for trail in hopeful]
    if len(hopeful) < len(trails):  # routes with no chance at all tie, so distance decides
        shortest = find_routes(chart, query._replace(by="distance"))
        routes += [route for route in shortest if route not in routes]
    return routes[: len(trails)]


def _best_trails(network: Network, prices: Prices) -> list[Trail]:
    query = network.query
    if query.tank and _is_roomy(query.tank, network):
        trails = _best_trails(network.changed(tank=None), prices)
        if all(_fillings(network, prices, trail) is not None for trail in trails):
            return trails
    search = Search(network, prices, _guide(network, prices))
    return list(islice(search.trails(), query.alternatives + 1))


def _is_roomy(tank: Tank, network: Network) -> bool:
    longest = Leg(network.reach.range, network.chart.unit)
    return longest.distance == math.inf or tank.aboard > _ROOMY * network.query.costs.fuel(longest)


def _least_distance(network: Network) -> float:
    plain = network.changed(by="distance", tank=None, alternatives=0)
    return _best_trails(plain, Prices(plain.query))[0].score[0]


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


def _fillings(network: Network, prices: Prices, trail: Trail) -> Collection[int] | None:
    if not network.query.tank or not trail.leg:
        return ()
    steps = trail.steps()
    offers = [network.fuel_at(node) for node, _ in steps]
    return fillings(network.query.tank, [prices.fuel(leg) for _, leg in steps], offers)


def _route(network: Network, prices: Prices, trail: Trail) -> Route:
    filled = _fillings(network, prices, trail) or ()
    stops = (
        Stop(network.place(node), leg, network.fuel_at(node) if at in filled else None)
        for at, (node, leg) in enumerate(trail.steps())
    )
    return Route(network.query.start, tuple(stops))
