"""What a drive may ask about the ends of a leg: `size`, `star.m`, `port.a`, `zone.red`, `tag.ag`.

A leg carries only the traits that its drive asks for, so that legs which it flies alike are equal.
"""

from collections.abc import Callable, Sequence
from string import ascii_lowercase

from gmtravel.charts.chart import Chart
from gmtravel.charts.contents import ZONE_BITS
from gmtravel.charts.places import Traits

TAG = "tag."
NAMES = (
    *("system", "world", "size", "zone.amber", "zone.red"),
    *(f"star.{letter}" for letter in ascii_lowercase),
    *(f"port.{letter}" for letter in "abcdefghxy"),
)
_SIZES = {digit: size for size, digit in enumerate("0123456789ABCDEF")}


def reader(chart: Chart, names: Sequence[str]) -> Callable[[int | None], Traits]:
    """Gives a system's traits by its number, leaving out those that are 0. Empty space has none."""
    tests = [(name, _test(chart, name)) for name in names]

    def traits(number: int | None) -> Traits:
        if not tests or number is None or number >= len(chart):
            return ()
        return tuple((name, int(value)) for name, test in tests if (value := test(number)))

    return traits


def _test(chart: Chart, name: str) -> Callable[[int], int]:
    systems, uwps = chart.systems, chart.contents.details.uwps
    kind, _, word = name.partition(".")
    match kind:
        case "world":
            return lambda number: uwps[number][1:2] in _SIZES
        case "size":
            return lambda number: _SIZES.get(uwps[number][1:2], 0)
        case "star":
            return lambda number: systems.star(number).lower() == word
        case "port":
            return lambda number: uwps[number][:1].lower() == word
        case "zone":
            bit = ZONE_BITS["red" if word == "red" else "amber"]
            return lambda number: bool(systems.flags[number] & bit)
        case "tag":
            return chart.marked(word).__contains__
    return lambda number: 1
