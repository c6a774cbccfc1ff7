"""Rolling up a chart: named systems, well spaced, with lanes that join them all."""

import json
import math
from collections.abc import Iterator, Sequence
from itertools import product
from operator import mul, sub
from random import Random
from typing import Literal

from gmtravel.charts.geometry import distance
from gmtravel.charts.places import Position
from gmtravel.charts.sectors import OWN_HEXES, Sector
from gmtravel.common import limits
from gmtravel.common.quantities import Unit
from gmtravel.common.wording import inert

Shape = Literal["flat", "space", "hex"]
Cell = tuple[int, ...]  # a square or cube of the grid, which holds one system

# A chart of this size is a YAML file of some megabytes, and takes seconds to read.
MOST_SYSTEMS = 20_000
_MOST_ON_HEXES = (OWN_HEXES // 2) * (OWN_HEXES // 2)

# The side of the cell that holds one system: neighbours are about one jump apart.
_SPACING: dict[Unit, float] = {"ly": 6, "pc": 1.8, "au": 40}
_EXTRA_LANE = 0.25  # the chance of a lane that closes a loop
_STARTS = "b br c ch d dr f g h j k kr l m n p r s sh t th tr v z"
_VOWELS = "a a a e e i i o o u ae ia"
_MIDDLES = "b d dr l l ll m n n nd r r rr s st t th v"
_ENDS = "a a is on os us ar el en ia ix um or ene ara"
_CLASSES = "BAAFFFGGGGGKKKKKKMMMMMMMMM"
_PORTS = {"H": "refined", "M": "refined", "L": "unrefined"}  # the fuel sold, by population
_WILD_FUEL = {"gas-giant": 0.8, "water": 0.5}  # the chance of each


def roll_chart(count: int, seed: int, shape: Shape, unit: Unit, name: str = "") -> str:
    """A chart as the text of its YAML file. The same seed always gives the same chart."""
    most = _MOST_ON_HEXES if shape == "hex" else MOST_SYSTEMS
    limits.within(count, most, f"systems in a new {shape} chart")
    dice = Random(seed)
    cells = _cells(count, shape, dice)
    fresh_names = _names(dice)
    title = name or f"The {next(fresh_names)} Reach"
    lines = [
        f"# Generated with seed {seed}. It is yours now: change whatever you like.",
        f"name: {json.dumps(inert(title), ensure_ascii=False)}",
        f"unit: {unit}",
        "\nsystems:",
    ]
    names, positions = [], []
    for cell in cells:
        names.append(next(fresh_names))
        at, written = _position(cell, shape, unit, dice)
        positions.append(at)
        lines += [f"  - name: {names[-1]}", f"    {written}", *_details(names[-1], dice)]
    lines.append("\nlanes:")
    for length, a, b in _lanes(cells, positions, shape, dice):
        # Star Frontiers counts whole light-years. Round up, so that no lane is a shortcut.
        stated = math.ceil(length) if unit != "pc" else math.ceil(length * 10) / 10
        lines.append(f"  - {{from: {names[a]}, to: {names[b]}, length: {stated:g}}}")
    return "\n".join(lines) + "\n"


def _cells(count: int, shape: Shape, dice: Random) -> list[Cell]:
    """A rough ball of cells. Each touches one before it, so that lanes can reach them all."""
    axes = 3 if shape == "space" else 2
    half = math.ceil(count ** (1 / axes) * 0.7) if shape != "hex" else OWN_HEXES // 4
    cells = list(product(range(-half, half + 1), repeat=axes))
    stretch = [dice.uniform(0.85, 1.15) for _ in range(axes)]
    cells.sort(key=lambda cell: math.hypot(*map(mul, cell, stretch)))
    least = [min(axis) for axis in zip(*cells[:count], strict=True)]
    return [tuple(map(sub, cell, least)) for cell in cells[:count]]


def _names(dice: Random) -> Iterator[str]:
    used = set()
    while True:
        middle = (_MIDDLES, _VOWELS) * (dice.random() < 0.25)
        parts = (_STARTS, _VOWELS, *middle, _MIDDLES, _ENDS)
        name = "".join(dice.choice(part.split()) for part in parts).capitalize()
        if name not in used:
            used.add(name)
            yield name


def _position(cell: Cell, shape: Shape, unit: Unit, dice: Random) -> tuple[Position, str]:
    """Choose a spot in a cell. Give its position, and the line of YAML that puts a system there."""
    if shape == "hex":
        column, row = (2 * at + dice.randint(1, 2) for at in cell)
        return Sector("", 0, 0).centre(column, row), f'hex: "{column:02}{row:02}"'
    figures = [round((at + dice.uniform(0.12, 0.88)) * _SPACING[unit], 1) for at in cell]
    x, y, z, *_ = *figures, 0.0
    return (x, y, z), f"at: [{', '.join(f'{at:g}' for at in figures)}]"


def _details(name: str, dice: Random) -> Iterator[str]:
    """Roll a system's star, world and fuel, as lines of YAML."""
    population = dice.choice(["H", "M", "M", "L", "L", "O", "O", ""])
    fuel = [_PORTS[population]] if population in _PORTS else []
    fuel += [source for source, chance in _WILD_FUEL.items() if dice.random() < chance]
    yield f"    star: {dice.choice(_CLASSES)}{dice.randrange(10)} V"
    if population:
        yield f"    worlds: [{{name: {name}, population: {population}}}]"
    if fuel:
        yield f"    fuel: [{', '.join(fuel)}]"


def _lanes(
    cells: Sequence[Cell], positions: Sequence[Position], shape: Shape, dice: Random
) -> Iterator[tuple[float, int, int]]:
    """The shortest lanes between touching cells that join everything, and some more."""
    numbers = {cell: number for number, cell in enumerate(cells)}
    possible = [
        (distance(shape, positions[a], positions[b]), a, b)
        for cell, a in numbers.items()
        for axis in range(len(cell))
        if (b := numbers.get((*cell[:axis], cell[axis] + 1, *cell[axis + 1 :]))) is not None
    ]
    leaders = list(range(len(cells)))

    def leader(number: int) -> int:
        while leaders[number] != number:
            leaders[number] = leaders[leaders[number]]
            number = leaders[number]
        return number

    for length, a, b in sorted(possible):
        if leader(a) != leader(b) or dice.random() < _EXTRA_LANE:
            leaders[leader(a)] = leader(b)
            yield length, a, b
