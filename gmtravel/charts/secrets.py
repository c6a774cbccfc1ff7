"""A chart as the players know it."""

from collections.abc import Set
from itertools import accumulate, compress

from gmtravel.charts.columns import Columns, pack
from gmtravel.charts.contents import SECRET_BIT, SECRET_PROBLEM, Contents, Lane
from gmtravel.charts.sectors import COLUMNS


def revealed(contents: Contents, systems: Set[int], lanes: Set[frozenset[int]]) -> Contents:
    """Return the contents with these systems and lanes, and lanes hidden by them, made public."""
    flags = bytearray(contents.systems.flags)
    for number in systems:
        flags[number] &= ~SECRET_BIT

    def now(lane: Lane) -> Lane:
        itself = lane.secret_itself and frozenset(lane[:2]) not in lanes
        by_an_end = bool((flags[lane.start] | flags[lane.end]) & SECRET_BIT)
        return lane._replace(secret=itself or by_an_end, secret_itself=itself)

    return contents._replace(
        systems=contents.systems._replace(flags=bytes(flags)),
        lanes=[now(lane) if lane.secret else lane for lane in contents.lanes],
    )


def without_secrets(contents: Contents) -> Contents:
    """Rebuild the contents from public data only, so that no count or index leaks a secret."""
    kept = [not flags & SECRET_BIT for flags in contents.systems.flags]
    renumbered = list(accumulate(kept, initial=0))
    given = {**contents.systems._asdict(), **contents.details._asdict()}
    del given["secret_notes"]
    columns = Columns.of(**{key: list(compress(column, kept)) for key, column in given.items()})
    columns.worlds[:] = [tuple(w for w in worlds if not w.secret) for worlds in columns.worlds]
    sources = [
        source._replace(
            first=renumbered[source.first],
            size=renumbered[source.first + source.size] - renumbered[source.first],
        )
        for source in contents.sources
    ]
    lanes = [
        _public(lane)._replace(start=renumbered[lane.start], end=renumbered[lane.end])
        for lane in contents.lanes
        if kept[lane.start] and kept[lane.end] and not lane.secret
    ]
    hazards = [hazard for hazard in contents.hazards if not hazard.secret]
    # A referee's own chart has hexes only because its systems do.
    placed = any(x == x for x in columns.x)
    sectors = [sector for sector in contents.sectors if placed or sector.columns == COLUMNS]
    known = pack(columns, contents.unit, sources, sectors)
    problems = [each for each in contents.problems if not each.endswith(SECRET_PROBLEM)]
    return known._replace(lanes=lanes, hazards=hazards, problems=problems)


def _public(lane: Lane) -> Lane:
    perils = list(lane.perils)
    for peril in lane.secret_perils:
        perils.remove(peril)
    return lane._replace(perils=tuple(perils), secret_perils=())
