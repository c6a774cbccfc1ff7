"""A chart in memory, and the questions that it answers."""

import copy
import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from gmtravel.charts import geometry
from gmtravel.charts.codes import allegiance_name, is_called, letters_for
from gmtravel.charts.contents import FUEL_BITS, ZONE_BITS, Contents, Hazard, Lane, hazards_on_line
from gmtravel.charts.place_names import PlaceNames
from gmtravel.charts.places import Leg, Offset, Place, Position, System, Zone
from gmtravel.charts.secrets import revealed, without_secrets
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold, slug
from gmtravel.common.quantities import Distance, convert
from gmtravel.common.wording import listed

UNCHARTED = Place("uncharted space")
# `without_secrets` with a cache. Its text says what has been revealed.
Censor = Callable[[Contents, str], Contents]


class EarnedLane(NamedTuple):
    """A one-way lane that a ship has charted for itself."""

    start: Place
    end: Place
    length: Distance
    secret: bool = False  # the ship was not the players'


class Chart:
    def __init__(self, contents: Contents, censor: Censor | None = None) -> None:
        self.contents = contents
        self.unit = contents.unit
        self.geometry = contents.geometry
        self.systems = contents.systems
        self.hazards = contents.hazards
        self.lanes = contents.lanes
        self.place_names = PlaceNames(contents)
        self.place = self.place_names.place
        self.place_at = self.place_names.place_at
        self.names_starting = self.place_names.names_starting
        self._find = lru_cache(maxsize=8)(self.place_names.find)
        self._censor = censor
        self._plain = self  # without the lanes that a campaign has earned
        self._earned: tuple[EarnedLane, ...] = ()
        self._revealed = ""
        self._revealing = lru_cache(maxsize=4)(self._with_revealed)

    def __len__(self) -> int:
        return len(self.systems.flags)

    @property
    def name(self) -> str:
        """The name of the sectors or catalogues, or else of the first YAML file."""
        sources = [each for each in self.contents.sources if each.size] or self.contents.sources
        first = sorted(sources, key=lambda source: not source.titled)[:1]
        surveys = [source for source in sources if not source.written]
        titles = (source.collection or source.title for source in surveys or first)
        return listed(dict.fromkeys(titles), most=3)

    @property
    def warnings(self) -> Sequence[str]:
        problems = self.contents.problems
        if len(problems) > 1:
            return (f"{problems[0]} See `chart info` for {len(problems) - 1:,} more.",)
        return problems

    def find(self, text: str, here: Callable[[], Place] | None = None) -> Place:
        """Find a place by what was typed. `here` supplies the place for the word `here`."""
        if not (here and self.means_here(text)):
            return self._find(text)
        place = here()
        if not (place.at or self.number(place) is not None):
            raise BadInput(
                "`here` is the ship's place, but the ship is not on this chart. "
                "Name a system instead, such as its last stop."
            )
        return place

    def means_here(self, text: str) -> bool:
        return fold(text) == "here" and self.place_names.exactly(text) is None

    def hazards_called(self, text: str) -> list[Hazard]:
        """Find hazards by name. A whole name wins, and `Maw` matches `The Maw`."""
        wanted = fold(text)
        found = [h for h in self.hazards if h.name and fold(h.name) in (wanted, f"the{wanted}")]
        return found if found and self.place_names.exactly(text) is None else []

    def covers(self, place: Place) -> bool:
        """Say whether the chart knows what is at a place. Beyond its sectors, it does not."""
        at = self.position(place)
        return not at or self.geometry != "hex" or self.place_names.sector_map.covers(at)

    def number(self, place: Place) -> int | None:
        return self.place_names.number(place.key) if place.key else None

    def position(self, place: Place) -> Position | None:
        if not place.key:
            if self.geometry == "lanes" or not place.at:
                return None
            x, y, z = (convert(at, place.unit or self.unit, self.unit) for at in place.at)
            return x, y, z
        if (number := self.number(place)) is None:
            fix = "Put it back in the chart file, or move the ship with `set place`."
            raise BadInput(f"{place.name} is not on the chart any more. {fix}")
        return self.systems.position(number)

    def system(self, place: Place) -> System | None:
        if (number := self.number(place)) is None:
            return None
        details, flags = self.contents.details, self.systems.flags[number]
        return System(
            self.place(number),
            self.systems.position(number),
            tuple(details.worlds[number]),
            details.spectra[number],
            frozenset(fuel for fuel, bit in FUEL_BITS.items() if flags & bit),
            self.zone(place),
            _tags(details.tags[number]),
            details.uwps[number],
            details.notes[number],
            details.secret_notes[number],
            self.systems.is_secret(number),
            details.bases[number],
            details.allegiances[number],
            details.pbgs[number],
            details.tags[number],
        )

    def zone(self, place: Place) -> Zone:
        """Return a system's travel zone, without the cost of building a whole `system`."""
        flags = 0 if (number := self.number(place)) is None else self.systems.flags[number]
        return next((zone for zone, bit in ZONE_BITS.items() if flags & bit), "")

    def starport(self, place: Place) -> str:
        number = self.number(place)
        return "" if number is None else self.contents.details.uwps[number][:1]

    def tagged(self, tag: str) -> Collection[int]:
        wanted = fold(tag).strip("{}()[]")
        return _fitting(
            self.contents.details.tags,
            lambda text: wanted in fold(text) and wanted in map(fold, _tags(text)),
        )

    def marked(self, tag: str) -> Collection[int]:
        """The systems with this tag; if none has it, those with this base, or this allegiance.

        An allegiance goes by its code, the code's first two letters, or its name up to any comma.
        """
        letters = letters_for(tag)
        return (
            self.tagged(tag)
            or _fitting(self.contents.details.bases, lambda text: not letters.isdisjoint(text))
            or self._owing_allegiance(tag)
        )

    def _owing_allegiance(self, typed: str) -> set[int]:
        """Find the systems with an allegiance. A code's meaning can differ between sectors."""
        codes, sectors = self.contents.details.allegiances, self.contents.sectors
        meanings = {pair for sector in sectors for pair in sector.allegiances.items()}
        named = {code for code, name in meanings if is_called(typed, code, name)}
        possible = _fitting(codes, lambda code: code in named or is_called(typed, code, ""))
        return {n for n in possible if is_called(typed, codes[n], self.allegiance_name(n))}

    def allegiance_name(self, number: int) -> str:
        at = self.systems.position(number) if self.geometry == "hex" else None
        own = self.place_names.sector_map.hex_at(at).sector.allegiances if at else {}
        return allegiance_name(self.contents.details.allegiances[number], own)

    def distance(self, a: Place, b: Place) -> float | None:
        """Measure between two places in a straight line or in hexes, ignoring lanes."""
        start, end = self.position(a), self.position(b)
        return geometry.distance(self.geometry, start, end) if start and end else None

    def near(self, place: Place, radius: float) -> list[tuple[Place, float]]:
        at = self.position(place)
        itself = self.number(place)
        found = self.contents.within(at, radius) if at else []
        return [(self.place(number), length) for length, number in found if number != itself]

    def nearest_first(self, place: Place) -> Iterator[tuple[Place, float]]:
        """Give the other systems with their distances, searching no further than is asked for."""
        given = 0
        for radius in (4, 16, 64, math.inf):
            found = self.near(place, radius)
            yield from found[given:]
            given = len(found)

    def offset(
        self, a: Place, b: Place | None, offset: Offset, *, whole_hexes: bool = False
    ) -> Place:
        """The place at `offset` from `a`, for a ship that faces `b`."""
        if not (start := self.position(a)):
            return UNCHARTED
        at = geometry.displaced(self.geometry, start, self.position(b) if b else None, offset)
        if whole_hexes and self.geometry == "hex":
            at = geometry.hex_centre(*geometry.nearest_hex(at))
        for end in filter(None, (b, a)):  # rather than a companion that shares its position
            position = self.position(end)
            if position and geometry.distance(self.geometry, position, at) < 1e-7:
                return end
        return self.place_at(at)

    def lanes_from(self, number: int | None) -> Sequence[Lane]:
        """The lanes that can be flown from a system, each turned to start there."""
        return [
            lane if lane.start == number else Lane(lane.end, lane.start, *lane[2:])
            for lane in self._lanes_by_start.get(number, ())
        ]

    def lane_between(self, a: Place, b: Place) -> Lane | None:
        """The shortest lane that runs from `a` to `b`."""
        start, end = self.number(a), self.number(b)
        direct = (lane for lane in self.lanes_from(start) if lane.end == end)
        return min(direct, key=lambda lane: lane.length, default=None)

    def leg(self, a: Place, b: Place, lane: Lane | None = None) -> Leg:
        length = lane.length if lane else self.distance(a, b)
        if length is None:
            raise Barred(f"The chart gives no distance from {a.name} to {b.name}.")
        met = list(lane.hazards()) if lane else []
        if self.hazards and (start := self.position(a)) and (end := self.position(b)):
            met += hazards_on_line(self.geometry, self.hazards, start, end)
        number = self.number(a)
        star = "" if number is None else self.systems.star(number)
        return Leg(length, self.unit, lane.kind if lane else None, tuple(met), star)

    def with_lanes(self, extra: Iterable[EarnedLane]) -> "Chart":
        """Return the chart with a campaign's own lanes added. Any that leave it are ignored."""
        if not (earned := tuple(extra)):
            return self
        chart = copy.copy(self)
        chart.__dict__.pop("_lanes_by_start", None)
        chart._earned = self._earned + earned
        chart.lanes = list(self.lanes)
        for a, b, length, secret in earned:
            start, end = self.number(a), self.number(b)
            if start is not None and end is not None:
                lane = Lane(start, end, length.to(self.unit), one_way=True, secret=secret)
                chart.lanes.append(lane)
        return chart

    @property
    def has_secrets(self) -> bool:
        return self.contents.has_secrets or any(lane.secret for lane in self._earned)

    def is_secret(self, place: Place) -> bool:
        number = self.number(place)
        return number is not None and self.systems.is_secret(number)

    def revealing(self, places: Iterable[Place], lanes: Iterable[tuple[Place, Place]]) -> "Chart":
        """Return a copy in which these places, and these pairs' lanes, are not secret."""
        if not self.has_secrets:
            return self
        systems = {self.number(place) for place in places if self.is_secret(place)}
        pairs = {frozenset((self.number(a), self.number(b))) for a, b in lanes}
        secret = (frozenset(lane[:2]) for lane in self.contents.lanes if lane.secret_itself)
        found = frozenset(each for each in secret if each in pairs)
        plain = self._plain
        if systems or found:
            plain = plain._revealing(frozenset(n for n in systems if n is not None), found)
        return plain.with_lanes(
            lane._replace(secret=False) if {*map(self.number, lane[:2])} in pairs else lane
            for lane in self._earned
        )

    def _with_revealed(self, systems: frozenset[int], lanes: frozenset[frozenset[int]]) -> "Chart":
        chart = Chart(revealed(self.contents, systems, lanes), self._censor)
        chart._revealed = f"{self._revealed}{sorted(systems)}{sorted(map(sorted, lanes))}"
        return chart

    def known(self) -> "Chart":
        """Return the chart as the players know it, with every secret removed."""
        if not self.has_secrets:
            return self
        return self._plain._known.with_lanes(lane for lane in self._earned if not lane.secret)

    @cached_property
    def _known(self) -> "Chart":
        if not self.contents.has_secrets:
            return self
        if self._censor:
            return Chart(self._censor(self.contents, self._revealed))
        return Chart(without_secrets(self.contents))

    @cached_property
    def _lanes_by_start(self) -> dict[int | None, list[Lane]]:
        lanes: dict[int | None, list[Lane]] = {}
        for lane in self.lanes:
            lanes.setdefault(lane.start, []).append(lane)
            if not lane.one_way:
                lanes.setdefault(lane.end, []).append(lane)
        return lanes


def _fitting(column: Sequence[str], fits: Callable[[str], bool]) -> set[int]:
    texts = list(column)
    fitting = set(filter(fits, set(texts)))
    return {number for number, text in enumerate(texts) if text in fitting}


def _tags(text: str) -> frozenset[str]:
    """Words, or in a sector's remarks a phrase in brackets: `Ag Ni (Lost Ones) {Anomaly}`."""
    found = re.findall(r"[(\[{]([^(\[{}\])]*)[)\]}]\S*|([^\s,]+)", text) if text else []
    return frozenset(filter(None, (slug(phrase or word) for phrase, word in found)))
