"""Charts, drives and queries made up from a seed."""

import math

from gmtravel.charts.chart import Chart
from gmtravel.charts.columns import Columns, pack
from gmtravel.charts.contents import ANOMALY_BIT, ZONE_BITS, Hazard, Lane, Source
from gmtravel.charts.geometry import distance
from gmtravel.charts.sectors import Sector
from gmtravel.routing.query import Costs, Query, Reach, Tank

SECTOR = Sector("Reach", 0, 0)
GEOMETRIES = ("flat", "space", "hex", "lanes")
MEASURES = ("time", "jumps", "distance", "safety")


def chart_of(positions, lanes=(), hazards=(), *, hexes=False, **columns):
    """Systems called S0, S1 and so on. A position may be None, or leave out z."""
    spots = [(*at, 0.0)[:3] if at else (math.nan, math.nan, 0.0) for at in positions]
    x, y, z = zip(*spots, strict=True)
    names = [f"S{number}" for number in range(len(spots))]
    packed = Columns.of(x=x, y=y, z=z, names=names, **columns)
    contents = pack(packed, "pc", [Source("Reach", 0, len(names))], [SECTOR] * hexes)
    return Chart(contents._replace(lanes=list(lanes), hazards=list(hazards)))


def hex_chart(hexes, *more, **columns):
    return chart_of([SECTOR.centre(*spot) for spot in hexes], *more, hexes=True, **columns)


def scatter(rng, geometry, count):
    if geometry == "lanes":
        return [None] * count
    if geometry == "hex":
        side = math.ceil(math.sqrt(count * 2.2))
        spots = [(column + 1, row + 1) for column in range(side) for row in range(side)]
        return [SECTOR.centre(*spot) for spot in rng.sample(spots, count)]
    axes = 3 if geometry == "space" else 2
    side = 1.4 * count ** (1 / axes)
    digits = rng.choice([0, 6])  # whole numbers make ties, and stars that share a position
    return [
        (*(round(rng.uniform(0, side), digits) for _ in range(axes)), 0.0)[:3] for _ in range(count)
    ]


def any_chart(rng, geometry, count):
    positions, lanes, hazards = scatter(rng, geometry, count), [], []
    for _ in range(2 * count if geometry == "lanes" else rng.choice([0, count // 4, 2 * count])):
        a, b = rng.sample(range(count), 2)
        length = float(rng.randint(1, 4))
        if positions[a] and rng.random() < 0.6:
            length = distance(geometry, positions[a], positions[b]) or 1.0
        kind = rng.choice(["charted", "charted", "express"])
        perils = (("flare", None),) * (rng.random() < 0.1)
        lanes.append(Lane(a, b, length, kind, rng.random() < 0.2, perils))
    if geometry != "lanes" and rng.random() < 0.3:
        hazards = [
            Hazard("cloud", at, 1.2, "", rng.choice([None, None, 5])) for at in positions[:2]
        ]
    marks = [0] * 8 + [ZONE_BITS["amber"], ZONE_BITS["red"], ANOMALY_BIT]
    return chart_of(
        *(positions, lanes, hazards),
        hexes=geometry == "hex",
        flags=[rng.choice([0, 0, 1, 1, 2, 4, 8, 5, 9]) | rng.choice(marks) for _ in positions],
        spectra=[rng.choice(["G2", "K0", "M5", ""]) for _ in positions],
        tags=[rng.choice(["gate", "gate", "gate war", "war", ""]) for _ in positions],
    )


def parsecs(leg):
    return max(1, math.ceil(leg.distance - 1e-9))


def troubled(risk):
    """The same risk, made worse by each peril, or better by one with a bonus."""

    def with_perils(leg):
        bonus = sum(bool(peril.modifier) for peril in leg.perils)
        return 1 - (1 - risk(leg) / 2**bonus) * 0.8 ** (len(leg.perils) - bonus)

    return with_perils


def express(leg):
    return 0.1 if leg.lane == "express" else 1


DRIVES = {
    "jump": (
        {"grain": 1},
        Costs(lambda leg: 169 + parsecs(leg) // 3 / 7, lambda leg: parsecs(leg) / 200, parsecs),
    ),
    "void": (
        {"rounded": 1},
        Costs(lambda leg: max(60, 20 * leg.distance), troubled(lambda leg: 0), lambda leg: 1),
    ),
    "flare": (
        {"by_star": True},
        Costs(
            lambda leg: 1.75 + leg.distance,
            troubled(lambda leg: {"G": 0.02, "K": 0.1, "M": 0.19, "": 0.1}[leg.star]),
            lambda leg: leg.distance,
        ),
    ),
    "linear": (
        {},
        Costs(
            lambda leg: leg.distance * express(leg),
            troubled(
                lambda leg: min(1, 0.05 * 2 ** int(min(9, leg.distance * express(leg) / 1.3)))
            ),
            parsecs,
        ),
    ),
    "concave": (
        {},
        Costs(
            lambda leg: math.sqrt(leg.distance) + len(leg.perils),
            lambda leg: 1 - 0.9 ** parsecs(leg),
            lambda leg: 1 + parsecs(leg) / 2,
        ),
    ),
    "ragged": (
        {},
        Costs(lambda leg: leg.distance + leg.distance // 0.83, lambda leg: 0.1, lambda leg: 1),
    ),
    "convex": ({}, Costs(lambda leg: 1 + leg.distance**2, lambda leg: leg.distance > 2, parsecs)),
}


def plain_query(chart, start, end, drive="jump", reach=2, **wishes):
    habits, costs = DRIVES[drive]
    return Query(chart.place(start), chart.place(end), Reach(reach, **habits), costs, **wishes)


def any_query(rng, chart):
    def somewhere():
        number = rng.randrange(len(chart))
        if chart.geometry == "lanes" or rng.random() < 0.9:
            return chart.place(number)
        x, y, z = chart.systems.position(number)
        return chart.place_at((x, y - rng.choice([1, 1, 0.37]), z))

    def seldom(value, otherwise, chance=0.15):
        return value if rng.random() < chance else otherwise

    drive = rng.choice(list(DRIVES))
    habits, costs = DRIVES[drive]
    reach = Reach(
        rng.choice([1, 2, 2, 2.5, 3, 4, math.inf]),
        rng.choice(["only", "too", "too", "too", "never"]),
        seldom(frozenset({"express"}), None),
        seldom("gate", "", 0.1),
        seldom(True, False),
        **habits,
    )
    size = rng.choice([2, 3, 4, 6, 30])
    tank = Tank(
        size, seldom(size // 2, size, 0.3), rng.choice(["gas-giant", "wilderness", "port", "any"])
    )
    if drive == "flare" and len(chart) > 8:
        tank = tank._replace(capacity=min(size, 3), aboard=min(size, 3))  # or the oracle is slow
    return Query(
        *(somewhere(), somewhere(), reach, costs, rng.choice(MEASURES)),
        via=tuple(somewhere() for _ in range(rng.choice([0, 0, 0, 1, 2]))),
        avoid=seldom((somewhere(), somewhere()), ()),
        avoid_zone=seldom(rng.choice(["amber", "red"]), ""),
        avoid_tags=seldom(frozenset({"war"}), frozenset()),
        layover_hours=seldom(24, 0),
        tank=seldom(tank, None, 0.4),
        avoid_hazards=seldom(tuple(chart.hazards[:1]), (), 0.6),
    )
