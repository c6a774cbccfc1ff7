"""The best routes between two places, for any drive."""

import math
from itertools import islice, pairwise

from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Leg, Route, Stop
from gmtravel.routing.astar import Path, Search
from gmtravel.routing.network import Network
from gmtravel.routing.query import Query, Tank
from gmtravel.routing.refuelling import filling
from gmtravel.routing.scores import CERTAIN_FAILURE

_LIGHT_WORK = 10_000  # legs that can be tried in the time that it takes to import numpy
_ROOMY = 4  # longest legs in a tank, beyond which it is unlikely to matter


def find_routes(chart: Chart, query: Query) -> list[Route]:
    """Find the best route and up to `query.alternatives` more. Raise `Barred` if there is none."""
    if query.tank and query.tank.aboard > query.tank.capacity:
        query = query._replace(tank=query.tank._replace(aboard=query.tank.capacity))
    network = Network(chart, query)
    if not (paths := _best_paths(network)):
        if not query.explain:
            return []
        from gmtravel.routing.no_route import NoRoute

        raise NoRoute(network, _best_paths).refusal()
    hopeful = [path for path in paths if query.by != "safety" or path.score[0] < CERTAIN_FAILURE]
    routes = [_route(network, path) for path in hopeful]
    if len(hopeful) < len(paths):  # routes with no chance at all tie, so distance decides
        shortest = find_routes(chart, query._replace(by="distance"))
        routes += [route for route in shortest if route not in routes]
    return routes[: len(paths)]


def _best_paths(network: Network) -> list[Path]:
    query, search = network.query, Search(network)
    if query.tank and _is_roomy(query.tank, network):
        paths = _best_paths(network.changed(tank=None))
        fuelled = ((path, search.refuelled(path)) for path in paths)
        if all(same and same.score == path.score for path, same in fuelled):
            return paths
    if len(network.waypoints) > 1 and _work(network) > _LIGHT_WORK:
        from gmtravel.routing.large.heuristic import LargeChartHeuristic

        search = Search(network, LargeChartHeuristic(network).candidates)
    return list(islice(search.paths(), query.alternatives + 1))


def _is_roomy(tank: Tank, network: Network) -> bool:
    longest = Leg(network.reach.range, network.chart.unit)
    return longest.distance == math.inf or tank.aboard > _ROOMY * network.query.costs.fuel(longest)


def _work(network: Network) -> float:
    """About how many legs a search would try with no heuristic."""
    query = network.query
    if len(network) > _LIGHT_WORK / 4 or query.deep_space:
        return math.inf
    sample = range(0, len(network), len(network) // 8 + 1)
    legs = sum(len(network.nearby(node, first=False)) for node in sample) / len(sample)
    searches = len(network.waypoints) - 1 + query.alternatives * math.sqrt(len(network)) / 4
    return len(network) * legs * searches * (1 if not query.tank else 4 if query.tank.rules else 2)


def _route(network: Network, path: Path) -> Route:
    tank, stops = network.query.tank, []
    path = Search(network).refuelled(path) or path
    for before, here in pairwise(path.history()):
        assert here.leg
        leg = here.leg._replace(unrefined=before.fuel.unrefined)
        source = network.fuel_at(here.node) if here.came_with else None
        stop = Stop(network.place(here.node), leg, source)
        if source and here.came_with and tank and tank.rules:
            load = filling(tank, here.came_with, network.scorer.stay(leg.goal))
            stop = stop._replace(filling=load, layover_hours=tank.rules.stop_hours(source, load))
        stops.append(stop)
    return Route(network.query.start, tuple(stops))
