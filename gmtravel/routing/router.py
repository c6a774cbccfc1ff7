"""The best routes between two places, for any drive."""

import math
from functools import partial
from itertools import islice, pairwise

from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Leg, Route, Stop
from gmtravel.routing.astar import Heuristic, NoHeuristic, Search
from gmtravel.routing.network import Network
from gmtravel.routing.paths import Extender, Path
from gmtravel.routing.query import Query, Tank
from gmtravel.routing.refuelling import filling
from gmtravel.routing.scores import CERTAIN_FAILURE, Scorer

_LIGHT_WORK = 10_000  # legs that can be tried in the time that it takes to import numpy
_ROOMY = 4  # longest legs in a tank, beyond which it is unlikely to matter


def find_routes(chart: Chart, query: Query) -> list[Route]:
    """Find the best route and up to `query.alternatives` more. Raise `Barred` if there is none."""
    if query.tank and query.tank.aboard > query.tank.capacity:
        query = query._replace(tank=query.tank._replace(aboard=query.tank.capacity))
    network = Network(chart, query)
    scorer = Scorer(query, drawbacks=network.has_drawbacks)
    if not (paths := _best_paths(network, scorer)):
        if not query.explain:
            return []
        from gmtravel.routing.no_route import NoRoute

        raise NoRoute(network, partial(_shortest, network)).refusal()
    hopeful = [path for path in paths if query.by != "safety" or path.score[0] < CERTAIN_FAILURE]
    routes = [_route(network, scorer, path) for path in hopeful]
    if len(hopeful) < len(paths):  # routes with no chance at all tie, so distance decides
        shortest = find_routes(chart, query._replace(by="distance"))
        routes += [route for route in shortest if route not in routes]
    return routes[: len(paths)]


def _best_paths(network: Network, scorer: Scorer) -> list[Path]:
    query = network.query
    if query.tank and _is_roomy(query.tank, network):
        paths = _best_paths(network.changed(tank=None), scorer)
        fuelled = ((path, _refuelled(network, scorer, path)) for path in paths)
        if all(same and same.score == path.score for path, same in fuelled):
            return paths
    search = Search(network, scorer, _heuristic(network, scorer))
    return list(islice(search.paths(), query.alternatives + 1))


def _is_roomy(tank: Tank, network: Network) -> bool:
    longest = Leg(network.reach.range, network.chart.unit)
    return longest.distance == math.inf or tank.aboard > _ROOMY * network.query.costs.fuel(longest)


def _shortest(network: Network) -> list[Leg]:
    plain = network.changed(by="distance", tank=None, alternatives=0)
    return [leg for _, leg in _best_paths(plain, Scorer(plain.query))[0].steps()]


def _heuristic(network: Network, scorer: Scorer) -> Heuristic:
    if len(network.waypoints) == 1 or _work(network) <= _LIGHT_WORK:
        return NoHeuristic(network, scorer)
    from gmtravel.routing.large.heuristic import LargeChartHeuristic

    return LargeChartHeuristic(network, scorer)


def _work(network: Network) -> float:
    """About how many legs a search would try with no heuristic."""
    query = network.query
    if len(network) > _LIGHT_WORK / 4 or query.deep_space:
        return math.inf
    sample = range(0, len(network), len(network) // 8 + 1)
    legs = sum(len(network.nearby(node, first=False)) for node in sample) / len(sample)
    searches = len(network.waypoints) - 1 + query.alternatives * math.sqrt(len(network)) / 4
    return len(network) * legs * searches * (1 if not query.tank else 4 if query.tank.rules else 2)


def _refuelled(network: Network, scorer: Scorer, path: Path) -> Path | None:
    """Choose the best refuelling stops for these legs. Return None if no choice works."""
    extender = Extender(network, scorer)
    return extender.best_along([extender.start], path.steps())


def _route(network: Network, scorer: Scorer, path: Path) -> Route:
    tank, stops = network.query.tank, []
    for before, here in pairwise((_refuelled(network, scorer, path) or path).history()):
        assert here.leg
        leg, stay = here.leg._replace(unrefined=before.fuel.unrefined), scorer.stay(here.leg.goal)
        stop = Stop(network.place(here.node), leg)
        if tank and here.came_with and (source := network.fuel_at(here.node)):
            stop = stop._replace(refuel=source)
            if tank.rules:
                load = filling(tank, here.came_with, stay)
                stop = stop._replace(
                    filling=load, layover_hours=tank.rules.stop_hours(source, load)
                )
        stops.append(stop)
    return Route(network.query.start, tuple(stops))
