"""How long something takes, as a chance for each number of hours."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

Times = dict[float, float]

_MOST_POINTS = 32


class Bar(NamedTuple):
    low: float
    high: float
    chance: float


def mean(times: Times) -> float:
    return sum(hours * chance for hours, chance in times.items()) / sum(times.values())


def mixed(parts: Iterable[Times]) -> Times:
    """Combine alternatives, of which only one happens, by adding their chances."""
    times: Times = defaultdict(float)
    for part in parts:
        for hours, chance in part.items():
            times[hours] += chance
    return times


def added(first: Times, second: Times) -> Times:
    """Give the total time of two things that happen one after the other."""
    if len(first) > 1 and len(second) > 1:
        first, second = coarse(first), coarse(second)
    times: Times = defaultdict(float)
    for hours, chance in first.items():
        for more, share in second.items():
            times[hours + more] += chance * share
    return times


def recentred(sample: Times, like: Times) -> Times:
    """Adjust a sample to the exact chance and mean, so that errors do not grow with each leg."""
    scale = sum(like.values()) / sum(sample.values())
    least, sample_mean, true_mean = min(sample), mean(sample), mean(like)
    if not least < min(sample_mean - 1e-9, true_mean):
        return like
    stretch = (true_mean - least) / (sample_mean - least)
    return mixed({least + (hours - least) * stretch: c * scale} for hours, c in sample.items())


def chance_within(times: Times, hours: float) -> float:
    return round(sum(chance for taken, chance in times.items() if taken <= hours + 1e-6), 12)


def quantile(times: Times, share: float) -> float:
    """Give the time within which a share of the voyages are finished."""
    wanted = share * sum(times.values()) * (1 - 1e-12)
    for hours in sorted(times):
        if (wanted := wanted - times[hours]) <= 0:
            return hours
    return max(times)


def histogram(times: Times, most: int) -> list[Bar]:
    """Group times into bars. A few times get a bar each, and a long tail shares the last bar."""
    whole = sum(times.values())
    if len(times) <= most:
        return [Bar(hours, hours, times[hours] / whole) for hours in sorted(times)]
    low = quantile(times, 0.005)
    high = quantile(times, 0.99)
    width = (high - low) / most
    bands: dict[int, list[float]] = defaultdict(list)
    for hours in sorted(times):
        bands[max(0, min(most - 1, int((hours - low) / width))) if width else 0].append(hours)
    return [Bar(band[0], band[-1], sum(times[h] for h in band) / whole) for band in bands.values()]


def coarse(times: Times, most: int = _MOST_POINTS) -> Times:
    """Reduce times to fewer points of about equal chance, each at the mean of those it replaces."""
    if len(times) <= most:
        return times
    fewer: Times = defaultdict(float)
    enough = sum(times.values()) / most
    chance = moment = 0.0
    for hours in sorted(times):
        chance += times[hours]
        moment += hours * times[hours]
        if chance >= enough:
            fewer[moment / chance] += chance
            chance = moment = 0
    if chance:
        fewer[moment / chance] += chance
    return fewer
