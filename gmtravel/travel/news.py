"""How long word takes to get from one place to another."""

import heapq
import math
from collections.abc import Callable, Iterator
from typing import Annotated

from gmtravel.campaign.ship import S
from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Place
from gmtravel.common.errors import Barred
from gmtravel.common.quantities import convert
from gmtravel.common.records import Commas, Keyword, Positive, Record
from gmtravel.rulebook.book import Rules
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import leg_hours
from gmtravel.travel.routes import Routing, plot_routes

Drives = Annotated[tuple[Keyword, ...], Commas]
_Relays = Callable[[Place], Iterator[tuple[Place, float]]]


class Subspace(Record):
    drives: Drives
    hours_per_ly: Positive


class Boats(Record):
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

    def lanes(place: Place) -> Iterator[tuple[Place, float]]:
        number = chart.number(place)
        onward = chart.lanes_from(number) if number is not None else ()
        return ((chart.place(lane.end), lane.length) for lane in onward)

    def by_boat(place: Place) -> Iterator[tuple[Place, float]]:
        rule, day = rules.boats, ctx.calendar.day_hours
        yield from ((end, rule.lane_days * day) for end, _ in lanes(place))
        near = chart.near(place, convert(rule.trader_parsecs, "pc", chart.unit))
        yield from ((other, rule.trader_days * day) for other, _ in near)

    def by_radio(place: Place) -> float:
        length = _separation(chart, origin, place)
        length = along_lanes(place) if length is None else length
        return convert(length, chart.unit, "ly") * rules.subspace.hours_per_ly

    def by_ship(place: Place) -> float:
        stock = ctx.aboard(drive.stock_ship()._replace(party=ctx.ship.party))
        try:
            stops = (
                ()
                if place.is_at(origin)
                else plot_routes(drive, stock, origin, place, Routing())[0].stops
            )
        except Barred:
            return math.inf
        return sum(leg_hours(drive, stock, stop.leg) + stop.layover_hours for stop in stops)

    along_lanes = _spreading(origin, lanes)
    if drive.name in rules.subspace.drives:
        return "news.subspace", by_radio
    if drive.name in rules.boats.drives:
        return "news.boats", _spreading(origin, by_boat)
    return "", by_ship


def _separation(chart: Chart, a: Place, b: Place) -> float | None:
    lane = chart.lane_between(a, b)
    return lane.length if lane else 0 if a.is_at(b) else chart.distance(a, b)


def _spreading(origin: Place, relays: _Relays) -> Callable[[Place], float]:
    """Dijkstra's search, which goes only as far as each question needs."""
    reached: dict[object, float] = {}
    waiting, count = [(0.0, 0, origin)], 0

    def cost_to(goal: Place) -> float:
        nonlocal count
        while waiting and (goal.key or goal.at) not in reached:
            so_far, _, place = heapq.heappop(waiting)
            if (place.key or place.at) not in reached:
                reached[place.key or place.at] = so_far
                for other, more in relays(place):
                    if other.key not in reached:
                        heapq.heappush(waiting, (so_far + more, count := count + 1, other))
        return reached.get(goal.key or goal.at, math.inf)

    return cost_to
