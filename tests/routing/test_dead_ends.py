"""What the router says when there is no route, and whether it is true."""

import math
import random
import re

import pytest

from gmtravel.charts.contents import FUEL_BITS, ZONE_BITS, Lane
from gmtravel.common.errors import Barred
from gmtravel.routing.query import NoLanes, Reach, Tank
from gmtravel.routing.router import find_routes
from tests.routing.invented import (
    GEOMETRIES,
    any_chart,
    any_query,
    chart_of,
    hex_chart,
    plain_query,
)
from tests.routing.oracle import Oracle


def refusal(chart, query, kind=Barred):
    with pytest.raises(Barred) as caught:
        find_routes(chart, query)
    assert caught.type is kind
    return str(caught.value)


def test_a_gap_too_wide(method):
    chart = hex_chart([(1, 1), (1, 3), (1, 6), (1, 7)])
    assert refusal(chart, plain_query(chart, 0, 3)) == (
        "There is no route from S0 to S3 at a range of 2 pc. The ship can get as close as S1, "
        "4 pc from S3. It can be done with a range of 3 pc or with --deep-space."
    )


def test_the_least_range_is_rounded_up_and_serves_every_stage(method):
    chart = chart_of([(0, 0), (2.5, 0), (2.5, 3.141)])
    said = refusal(chart, plain_query(chart, 0, 2, via=(chart.place(1),)))
    assert (
        "nowhere closer than where it starts, 2.5 pc from S1. It can be done with a range of 3.15 pc."
        in said
    )


def test_only_the_filter_at_fault_is_blamed(method):
    chart = chart_of([(0, 0), (2, 0), (4, 0), (9, 9)], flags=[0, ZONE_BITS["red"], 0, 0])
    query = plain_query(chart, 0, 2, avoid=(chart.place(3),), avoid_zone="red")
    assert refusal(chart, query).endswith("a range of 4 pc or without --avoid-zone red.")
    both = query._replace(avoid=(chart.place(1),))
    assert refusal(chart, both).endswith("a range of 4 pc or without any of those limits.")


def test_lanes_are_blamed_only_if_none_would_do(method):
    chart = chart_of([None] * 4, [Lane(0, 1, 1.0), Lane(1, 2, 7.0), Lane(3, 2, 1.0, one_way=True)])
    query = plain_query(chart, 0, 2)._replace(reach=Reach(5, "only"))
    assert refusal(chart, query).endswith(
        "at a range of 5 pc. It can be done with a range of 7 pc."
    )
    shunning = query._replace(reach=Reach(9, "only"), avoid=(chart.place(1),))
    assert refusal(chart, shunning).endswith("It can be done without --avoid S1.")
    assert "no lanes join them" in refusal(chart, query._replace(end=chart.place(3)), NoLanes)


def test_one_free_leg_is_no_cure_for_missing_lanes(method):
    chart = chart_of([(0, 0), (1, 0), (90, 0)])
    query = plain_query(chart, 0, 2)._replace(reach=Reach(30, "only", first_leg_free=True))
    assert "no lanes join them" in refusal(chart, query, NoLanes)


def test_the_range_is_advised_in_the_unit_of_the_drive(method):
    chart = chart_of([(0, 0), (3, 0)])
    said = refusal(chart, plain_query(chart, 0, 1, range_unit="ly"))
    assert "at a range of 6.52 ly" in said and said.endswith("with a range of 9.79 ly.")


def test_a_missing_gate(method):
    chart = chart_of([(0, 0), (1, 0)], tags=["gate", ""])
    query = plain_query(chart, 0, 1)._replace(reach=Reach(math.inf, end_tag="gate"))
    assert "needs the tag 'gate' at both ends" in refusal(chart, query)


def test_fuel_that_runs_out(method):
    chart = chart_of([(2 * step, 0) for step in range(4)], flags=[0, 0, FUEL_BITS["water"], 0])
    assert refusal(chart, plain_query(chart, 0, 3, tank=Tank(4, 4, "port"))) == (
        "There is no route from S0 to S3: the fuel runs out with --refuel port. The ship can get as close as S2, "
        "2 pc from S3. It can be done with --refuel any or with --tank 6."
    )
    said = refusal(chart, plain_query(chart, 0, 3, tank=Tank(4, 3)))
    assert said.endswith("with a full tank at the start (`set fuel full` records one).")


def test_a_chart_with_no_fuel_at_all(method):
    chart = chart_of([(0, 0), (1.5, 1), (3, 0)])
    said = refusal(chart, plain_query(chart, 0, 2, tank=Tank(3, 3)))
    assert "nowhere to refuel" in said and said.endswith("--tank 4.")


def check_advice(geometry, seed):
    """How many figures of a refusal the oracle could confirm, failing if it could not."""
    rng = random.Random(f"dead end {geometry} {seed}")
    chart = any_chart(rng, geometry, 12)
    query = any_query(rng, chart)
    query = query._replace(reach=query.reach._replace(range=rng.choice([1, 1.5, 2])))
    if "end" in (graph := Oracle(chart, query).graph()):
        return 0
    with pytest.raises(Barred) as caught:
        find_routes(chart, query)
    said, checked = str(caught.value), 0

    def works(**changes):
        return "end" in Oracle(chart, query._replace(**changes)).graph()

    def works_at(length):
        return works(reach=query.reach._replace(range=length), tank=None)

    def works_on(size):
        return works(tank=Tank(size, size, query.tank.refuelling))

    assert ("fuel runs out" in said) == works(tank=None), said
    if found := re.search(r"with a range of ([\d.]+)", said):
        notch = 1 if geometry == "hex" and query.reach.lanes != "only" else 0.01
        assert works_at(float(found[1])) and not works_at(float(found[1]) - notch), said
        checked += 1
    elif found := re.search(r"--tank (\d+)", said):
        assert works_on(int(found[1])) and not works_on(int(found[1]) - 1), said
        checked += 1
    elif "a full tank" in said:
        assert works_on(query.tank.capacity), said
    else:
        longest = max([query.reach.range, *(lane.length for lane in chart.lanes)])
        assert caught.type is NoLanes or not works_at(math.inf), said
        assert query.reach.first_leg_free or not works_at(longest), said
    if found := re.search(r"near.*, ([\d.]+) pc from", said):
        oracle = Oracle(chart, query if "runs out" in said else query._replace(tank=None))
        graph = oracle.graph()
        stage = max(state[1] for state in graph)
        goal = oracle.waypoints[stage + 1]
        nearest = min(chart.distance(state[0], goal) for state in graph if state[1] == stage)
        assert float(found[1]) == pytest.approx(nearest, abs=0.006), said
        checked += 1
    return checked


@pytest.mark.parametrize("geometry", GEOMETRIES)
def test_every_figure_is_the_least_that_works(geometry, method):
    assert sum(check_advice(geometry, seed) for seed in range(30)) > 5
