"""The names of a chart's places: what each is called, and which one was typed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice

from gmtravel.charts.contents import NAME_BREAK, Contents, Source
from gmtravel.charts.geometry import nearest_hex
from gmtravel.charts.places import Place, Position
from gmtravel.charts.sectors import SectorMap
from gmtravel.common.errors import Ambiguous, BadInput
from gmtravel.common.names import ambiguous, fold, suggestion
from gmtravel.common.quantities import parse_number

_FIGURE = r"(-?[0-9]+(?:\.[0-9]+)?)"
_POINT = rf"(?i)(?:empty space at )?{_FIGURE}, ?{_FIGURE}(?:, ?{_FIGURE})?"
_MOST_COMPARED = 2000  # names weighed for a suggestion
_MOST_OFFERED = 1000


class PlaceNames:
    """A name that several systems share is told apart in brackets: by its hex on a sector, as
    `Aramis (Spinward Marches 3110)`, and otherwise by its chart and turn, as `Castor (hyg #2)`.
    """

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.sector_map = SectorMap(contents.sectors)
        self._by_key: dict[str, int | None] = {}
        self._namesakes: dict[str, list[int]] = {}

    def place(self, number: int) -> Place:
        name = self.contents.details.names[number]
        source = self._source(number)
        repeated = self.contents.lookup.repeated[number]
        if source.by_hex and (at := self.contents.systems.position(number)):
            key = self.address(at)
            full = f"{name} ({key})" if name else key
        else:
            key = full = f"{name} ({source.title}{self._turn(number) if repeated else ''})"
        self._by_key[key] = number
        plain = fold(name) and not repeated and not self.sector_map.hexes(name)
        return Place(name if plain else full, key)

    def place_at(self, at: Position) -> Place:
        """Return the system at a position, or else an empty hex or point."""
        if (number := self.contents.system_at(at)) is not None:
            return self.place(number)
        if self.contents.geometry != "hex":
            return Place(f"empty space at {self.address(at)}", at=at, unit=self.contents.unit)
        found = self.sector_map.hex_at(at)
        if max(abs(at[0] - found.centre[0]), abs(at[1] - found.centre[1])) < 1e-7:
            return Place(found.label, at=found.centre, unit=self.contents.unit)
        return Place(f"empty space in {found.label}", at=at, unit=self.contents.unit)

    def address(self, at: Position) -> str:
        """A hex with its sector, or coordinates."""
        if self.contents.geometry == "hex":
            return self.sector_map.hex_at(at).label
        figures = at if self.contents.geometry == "space" else at[:2]
        return ", ".join(f"{round(figure, 2) + 0.0:.15g}" for figure in figures)

    def number(self, key: str) -> int | None:
        """Find the number of the system that has exactly this key."""
        if key not in self._by_key:
            if hexes := self.sector_map.hexes(key):
                self._by_key[key] = self.contents.system_at(hexes[0].centre)
            else:
                found = self._qualified(key, key=True) or self._called(key)
                self._by_key[key] = found[0] if len(found) == 1 else None
        return self._by_key[key]

    def exactly(self, text: str) -> int | None:
        """The system with this whole name, or in this hex."""
        typed = " ".join(text.split())
        if found := self.sector_map.find(typed):
            return self.contents.system_at(found.centre)
        return self._only(typed, self._called(typed) or self._qualified(typed))

    def find(self, text: str) -> Place:
        typed = " ".join(text.split())
        if (number := self.exactly(typed)) is not None:
            return self.place(number)
        if place := self._spot(typed):
            return place
        number = self._only(typed, list(self._holding(fold(typed), starting=True)))
        if number is None:
            raise BadInput(f"There is no place '{typed}' on the chart.{self._suggestion(typed)}")
        return self.place(number)

    def names_starting(self, prefix: str, most: int) -> list[str]:
        wanted, names = fold(prefix), set[str]()
        everything = range(len(self.contents.systems.flags))
        for number in self._holding(wanted, starting=True) if wanted else everything:
            names.update(name for name in self.names_of(number) if fold(name).startswith(wanted))
            if len(names) >= max(most, _MOST_OFFERED):
                break
        return sorted(names, key=lambda name: (fold(name), name))[:most]

    def names_of(self, number: int) -> list[str]:
        """A system's own name, then its catalogue numbers and its worlds."""
        details = self.contents.details
        worlds = (world.name for world in details.worlds[number])
        return list(filter(None, (details.names[number], *self.catalogue_names(number), *worlds)))

    def catalogue_names(self, number: int) -> list[str]:
        details = self.contents.details
        names = dict.fromkeys(details.other_names[number].split(NAME_BREAK))
        return [name for name in names if name not in ("", details.names[number])]

    def _holding(
        self, folded: str, *, starting: bool = False, ending: bool = False
    ) -> Iterator[int]:
        """The systems with a name that starts, or ends, or both, with this folded text."""
        lines = self.contents.lookup.folded
        needle = f"{NAME_BREAK * starting}{folded}{NAME_BREAK * ending}".encode(errors="replace")
        number = done = 0
        while folded and (found := lines.find(needle, done)) >= 0:
            number += lines.count(b"\n", done, found)
            yield number
            if (done := lines.find(b"\n", found)) < 0:
                return

    def _called(self, name: str, *, any_spelling: bool = False) -> list[int]:
        """Find systems by name. A system's name beats a world's, and exact spelling wins."""
        names = self.contents.details.names
        wanted = fold(name)
        found = list(self._holding(wanted, starting=True, ending=True))
        own = [number for number in found if fold(names[number]) == wanted]
        # Ignore case: some files write the names of capitals in upper case, and some do not.
        exact = [number for number in own if names[number].casefold() == name.casefold()]
        return (not any_spelling and exact) or own or found

    def _qualified(self, text: str, *, key: bool = False) -> list[int]:
        """What `Regina (Spinward Marches)` fits. Either half may hold brackets of its own."""
        brackets = [at for at, letter in enumerate(text[:300]) if letter == "("]
        for bracket in brackets if text.endswith(")") else ():
            name, qualifier = text[:bracket].strip(), text[bracket + 1 : -1].strip()
            numbers = self._called(name, any_spelling=True) if fold(name) else self._spelt(name)
            found = self._in_sector(numbers, qualifier) or self._in_source(numbers, qualifier, key)
            if found:
                return found
        return []

    def _spelt(self, name: str) -> list[int]:
        """Find systems by a name that is all punctuation, which the index cannot hold."""
        return [number for number, own in enumerate(self.contents.details.names) if own == name]

    def _in_sector(self, numbers: list[int], qualifier: str) -> list[int]:
        if not (numbers and self.contents.sectors):
            return []
        spots = {nearest_hex(each.centre) for each in self.sector_map.hexes(qualifier, prefix=True)}
        sectors = self.sector_map.named(qualifier, prefix=True)
        return [
            number
            for number in numbers
            if (at := self.contents.systems.position(number))
            and self._source(number).by_hex
            and (nearest_hex(at) in spots or self.sector_map.hex_at(at).sector in sectors)
        ]

    def _in_source(self, numbers: list[int], qualifier: str, key: bool) -> list[int]:
        turn = re.search(r"#([0-9]{1,7})$", qualifier)
        title = fold(qualifier[: turn.start()] if turn else qualifier)
        numbers = [number for number in numbers if not self._source(number).by_hex]
        # A system's key must still work after its chart is renamed.
        renamed = key and all(fold(source.title) != title for source in self.contents.sources)
        if title and not renamed:
            numbers = [number for number in numbers if fold(self._source(number).title) == title]
        return numbers[int(turn[1]) - 1 : int(turn[1])] if turn else numbers

    def _spot(self, typed: str) -> Place | None:
        """A hex, even by the start of its sector's name, or a point given by its coordinates."""
        if found := self.sector_map.find(typed, prefix=True):
            return self.place_at(found.centre)
        point = re.fullmatch(_POINT, typed) if "," in typed else None
        if point and self.contents.geometry == ("space" if point[3] else "flat"):
            x, y, z = (parse_number(figure or "0") for figure in point.groups())
            return self.place_at((x, y, z))
        return None

    def _only(self, typed: str, numbers: list[int]) -> int | None:
        if len(numbers) <= 1:
            return numbers[0] if numbers else None
        if len(numbers) > _MOST_OFFERED:
            reason = f"'{typed}' fits {len(numbers):,} systems. Type more of the name."
            raise Ambiguous(reason, typed, tuple(self.place(n).name for n in numbers[:20]))
        raise ambiguous(typed, [self.place(number).name for number in numbers])

    def _suggestion(self, typed: str) -> str:
        digits = typed.rpartition(" ")[2]
        if self.contents.sectors and len(digits) == 4 and digits.isdigit():
            return suggestion(typed, (f"{s.name} {digits}" for s in self.contents.sectors))
        if numbers := self._called(typed.partition("(")[0].strip()):
            return suggestion(typed, (self.place(number).name for number in numbers[:20]))
        likely = self._resembling(fold(typed))
        return suggestion(typed, dict.fromkeys(name for n in likely for name in self.names_of(n)))

    def _resembling(self, folded: str) -> Iterable[int]:
        """Find similar names on a large chart. One typo leaves the start or the end intact."""
        count = len(self.contents.systems.flags)
        if count <= _MOST_COMPARED:
            return range(count)
        half = max(1, (len(folded) - 1) // 2)
        starts = self._holding(folded[:half], starting=True)
        ends = self._holding(folded[-half:], ending=True)
        return [*islice(starts, _MOST_COMPARED), *islice(ends, _MOST_COMPARED)]

    def _source(self, number: int) -> Source:
        sources = self.contents.sources
        return sources[bisect_right(sources, number, key=lambda source: source.first) - 1]

    def _turn(self, number: int) -> str:
        """` #2` for the second of its name in its file, or nothing if it is the only one there."""
        name = self.contents.details.names[number]
        source = self._source(number)
        if name not in self._namesakes:
            self._namesakes[name] = self._called(name, any_spelling=True) or self._spelt(name)
        numbers = self._namesakes[name]
        first, after = (bisect_left(numbers, source.first + step) for step in (0, source.size))
        return f" #{bisect_left(numbers, number) - first + 1}" if after - first > 1 else ""
