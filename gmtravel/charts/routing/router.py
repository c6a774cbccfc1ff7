"""The best routes between two places, for any drive."""

from itertools import islice

from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Route, Stop
from gmtravel.charts.routing.network import Network
from gmtravel.charts.routing.prices import DOOM, Prices
from gmtravel.charts.routing.query import Query
from gmtravel.charts.routing.refuelling import fillings
from gmtravel.charts.routing.search import NoGuide, Search, Trail
from gmtravel.common.errors import Barred


def find_routes(chart: Chart, query: Query) -> list[Route]:
    """The optimal route, then up to `query.alternatives` of the next best. Barred if none."""
    network, prices = Network(chart, query), Prices(query)
    search = Search(network, prices, NoGuide(network, prices))
    trails = list(islice(search.trails(), query.alternatives + 1))
    if not trails:
        from gmtravel.charts.routing.query import NoLanes

        error = NoLanes if query.reach.lanes == "only" else Barred
        raise error(f"There is no route from {query.start.name} to {query.end.name}.")
    hopeful = [trail for trail in trails if query.by != "safety" or trail.score[0] < DOOM]
    routes = [_route(network, prices, trail) for trail in hopeful]
    if len(hopeful) < len(trails):  # routes with no chance at all tie, so distance decides
        shortest = find_routes(chart, query._replace(by="distance"))
        routes += [route for route in shortest if route not in routes]
    return routes[: len(trails)]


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
