"""How long word takes to get from one place to another."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated

from gmtravel.campaign.ship import S
from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Place, Position
from gmtravel.common.errors import Barred
from gmtravel.common.quantities import convert
from gmtravel.common.records import Commas, Keyword, Positive, WrittenRecord
from gmtravel.rulebook.book import Rules
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import leg_hours
from gmtravel.travel.routes import Routing, plot_routes

Drives = Annotated[tuple[Keyword, ...], Commas]
_Relays = Callable[[int], Iterable[tuple[int, float]]]  # from a system, by its number


class Subspace(WrittenRecord):
    drives: Drives
    hours_per_ly: Positive


class Boats(WrittenRecord):
    drives: Drives
    lane_days: Positive
    trader_days: Positive
    trader_parsecs: Positive


class NewsRules(Rules):
    section = "news"
    subspace: Subspace
    boats: Boats


def carrier(
    rules: NewsRules, drive: Drive[S], ctx: Context[S], origin: Place
) -> tuple[str, Callable[[Place], float]]:
    """The key of the rule that applies, if any; and the hours to a place, which may be infinite."""
    chart = ctx.known_chart()

    def lanes(number: int) -> Iterator[tuple[int, float]]:
        return ((lane.end, lane.length) for lane in chart.lanes_from(number))

    def by_boat() -> Callable[[Place], float]:
        rule, day = rules.boats, ctx.calendar.day_hours
        reach = convert(rule.trader_parsecs, "pc", chart.unit)

        def traders(at: Position | None) -> list[tuple[int, float]]:
            near = chart.contents.within(at, reach) if at else []
            return [(other, rule.trader_days * day) for _, other in near]

        def boats(number: int) -> Iterator[tuple[int, float]]:
            yield from ((end, rule.lane_days * day) for end, _ in lanes(number))
            yield from traders(chart.contents.systems.position(number))

        return _spreading(chart, origin, boats, traders(chart.position(origin)))

    def by_radio(place: Place) -> float:
        length = _separation(chart, origin, place)
        length = along_lanes(place) if length is None else length
        return convert(length, chart.unit, "ly") * rules.subspace.hours_per_ly

    def by_ship(place: Place) -> float:
        stock = ctx.aboard(drive.stock_ship._replace(party=ctx.ship.party))
        try:
            stops = (
                ()
                if place.is_at(origin)
                else plot_routes(drive, stock, origin, place, Routing())[0].stops
            )
        except Barred:
            return math.inf
        return sum(leg_hours(drive, stock, stop.leg) + stop.layover_hours for stop in stops)

    along_lanes = _spreading(chart, origin, lanes, ())
    if drive.name in rules.subspace.drives:
        return "news.subspace", by_radio
    if drive.name in rules.boats.drives:
        return "news.boats", by_boat()
    return "", by_ship


def _separation(chart: Chart, a: Place, b: Place) -> float | None:
    lane = chart.lane_between(a, b)
    return lane.length if lane else 0 if a.is_at(b) else chart.distance(a, b)


def _spreading(
    chart: Chart, origin: Place, relays: _Relays, from_deep_space: Iterable[tuple[int, float]]
) -> Callable[[Place], float]:
    """Dijkstra's search, which goes only as far as each question needs."""
    start = chart.number(origin)
    best = dict(from_deep_space) if start is None else {start: 0.0}
    waiting = sorted((cost, number) for number, cost in best.items())

    def cost_to(goal: Place) -> float:
        if (end := chart.number(goal)) is None:
            return 0 if goal.is_at(origin) else math.inf
        while waiting and waiting[0][0] < best.get(end, math.inf):
            so_far, number = heapq.heappop(waiting)
            for other, more in relays(number) if so_far == best[number] else ():
                if so_far + more < best.get(other, math.inf):
                    best[other] = so_far + more
                    heapq.heappush(waiting, (so_far + more, other))
        return best.get(end, math.inf)

    return cost_to
