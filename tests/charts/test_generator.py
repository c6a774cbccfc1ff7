import networkx
import pytest

from gmtravel.charts.generator import roll_chart
from gmtravel.common.errors import BadInput


@pytest.mark.parametrize("shape", ["flat", "space", "hex"])
@pytest.mark.parametrize("count", [2, 7, 150])
def test_a_new_chart_is_connected_and_of_the_size_asked(chart_of, shape, count):
    chart = chart_of(roll_chart(count, count, shape, "pc", 'The "Far": Side'))
    graph = networkx.Graph((lane.start, lane.end) for lane in chart.lanes)
    assert (len(chart), len(graph), chart.geometry) == (count, count, shape)
    assert networkx.is_connected(graph)
    assert chart.name == 'The "Far": Side'
    assert len({chart.position(chart.place(number)) for number in range(count)}) == count


def test_the_seed_decides_the_chart():
    first, again, other = (
        roll_chart(20, seed, "flat", "ly").partition("\n")[2] for seed in (1, 1, 2)
    )
    assert first == again != other


def test_too_large_a_chart_is_refused():
    with pytest.raises(BadInput, match="limit of 2,401 systems"):
        roll_chart(2402, 1, "hex", "pc")
