"""How long word takes to get from one place to another."""

import heapq
import math
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from typing import Annotated

from gmtravel.campaign.ship import S
from gmtravel.charts.chart import Chart
from gmtravel.charts.geometry import TOUCHING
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
_Relay = tuple[float, Collection[int]]  # a cost, and the systems that word gets to for it
_MANY = 100  # systems, whose neighbours it is worth importing numpy to find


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
    """Give the key of the rule for carrying news, and a function for the hours to a place."""
    chart = ctx.known_chart()

    def lanes(numbers: Collection[int]) -> Iterator[_Relay]:
        return ((lane.length, [lane.end]) for n in numbers for lane in chart.lanes_from(n))

    def by_radio(place: Place) -> float:
        length = 0 if origin.is_at(place) else chart.distance(origin, place)
        if lane := chart.lane_between(origin, place):
            length = lane.length
        length = along_lanes(place) if length is None else length
        return convert(length, chart.unit, "ly") * rules.subspace.hours_per_ly

    def by_ship(place: Place) -> float:
        if place.is_at(origin):
            return 0
        stock = ctx.aboard(drive.stock_ship._replace(party=ctx.ship.party))
        try:
            stops = plot_routes(drive, stock, origin, place, Routing())[0].stops
        except Barred:
            return math.inf
        return sum(leg_hours(drive, stock, stop.leg) + stop.layover_hours for stop in stops)

    along_lanes = _spreading(chart, origin, lanes, (0, []))
    if drive.name in rules.subspace.drives:
        return "news.subspace", by_radio
    if drive.name in rules.boats.drives:
        return "news.boats", _by_boat(chart, origin, rules.boats, ctx.calendar.day_hours)
    return "", by_ship


def _by_boat(chart: Chart, origin: Place, rule: Boats, day: float) -> Callable[[Place], float]:
    reach = convert(rule.trader_parsecs, "pc", chart.unit)

    def near(at: Position | None) -> list[int]:
        return [other for _, other in chart.contents.within(at, reach)] if at else []

    @cache
    def near_many() -> Callable[[Collection[int]], list[int]]:
        from gmtravel.routing.large.spatial import Space

        return Space(chart.systems, chart.geometry).neighbours(reach + TOUCHING)

    def boats(numbers: Collection[int]) -> Iterator[_Relay]:
        yield rule.lane_days * day, [lane.end for n in numbers for lane in chart.lanes_from(n)]
        if len(numbers) > _MANY:
            traders = near_many()(numbers)
        else:
            traders = [other for n in numbers for other in near(chart.systems.position(n))]
        yield rule.trader_days * day, traders

    from_deep_space = rule.trader_days * day, near(chart.position(origin))
    return _spreading(chart, origin, boats, from_deep_space)


def _spreading(
    chart: Chart,
    origin: Place,
    relays: Callable[[Collection[int]], Iterable[_Relay]],
    from_deep_space: _Relay,
) -> Callable[[Place], float]:
    """Spread news with Dijkstra's search, which goes only as far as each question needs.

    All the systems that hear at the same moment pass the word on together.
    """
    start = chart.number(origin)
    first, numbers = from_deep_space if start is None else (0.0, [start])
    best: dict[int, float] = {}
    due = {first: set(numbers)}
    costs = [first]  # a heap of the keys of `due`

    def cost_to(goal: Place) -> float:
        if (end := chart.number(goal)) is None:
            return 0 if goal.is_at(origin) else math.inf
        while costs and end not in best:
            so_far = heapq.heappop(costs)
            hearing = due.pop(so_far).difference(best)
            best.update(dict.fromkeys(hearing, so_far))
            for more, others in relays(hearing) if hearing else ():
                if so_far + more not in due:
                    heapq.heappush(costs, so_far + more)
                due.setdefault(so_far + more, set()).update(others)
        return best.get(end, math.inf)

    return cost_to
