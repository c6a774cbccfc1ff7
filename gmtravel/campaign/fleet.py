"""A campaign's ships as they are now, and where the sheets and the journal have drifted apart."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from gmtravel.campaign import state
from gmtravel.campaign.folder import Campaign
from gmtravel.campaign.ledger import Key
from gmtravel.campaign.people import Crew, CrewSpec, Person
from gmtravel.campaign.sheets import DriveSpec, ShipFile, starting_ship
from gmtravel.campaign.ship import LOST, Settings, Ship
from gmtravel.campaign.state import BERTH, SHEET, Berth, Changes, Values
from gmtravel.charts.places import Place
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import fold, match_any_word, slug
from gmtravel.common.options import spoken
from gmtravel.common.records import read
from gmtravel.common.wording import typed
from gmtravel.common.yaml_files import Document

# A field has the same name in the journal, on a sheet and after `set`, except for these.
_SHEET_KEYS = {"place": "at", "clock": "date"}
_SET_WORDS = {"clock": "date"}
_NO_SETTINGS = Settings.model_construct()
_CALENDAR = ("", "", f"{SHEET}calendar")
_NOTED_HOURS = (0, 100_000)  # their dates tell one calendar and start from another


@dataclass(eq=False, repr=False)
class Fleet:
    campaign: Campaign
    values: Values
    drive_of: Callable[[ShipFile], DriveSpec]
    find: Callable[[str], Place]

    @cached_property
    def party(self) -> dict[str, ShipFile]:
        """The players' ships by key, with any that have since been removed."""
        files = self.campaign.ship_files
        unsaid = self.campaign.fleet and not any(file.sheet.party for file in files)
        implied = self.campaign.ship_file() if unsaid else None
        party = {}
        for file in files:
            usual = file is implied if file.sheet.party is None else file.sheet.party
            if self.values.get((file.sheet.key, "", "party"), usual):
                party[file.sheet.key] = file
        return party

    def file_for_players(self, typed: str) -> ShipFile:
        """Find the players' ship with this name, or their current ship."""
        known = {f.sheet.name: f for f in self.party.values() if not f.sheet.removed}
        if not known:
            raise BadInput("No ship is the players'. Without --players, `set party yes` marks one.")
        if typed:
            return known[match_any_word(typed, known, "ship")]
        current = self.campaign.ship_file()
        return current if current.sheet.name in known else next(iter(known.values()))

    def party_starts(self) -> Iterator[Place]:
        """Give the starting place of each of the players' ships that has not moved yet."""
        for key, file in self.party.items():
            if file.sheet.at and (key, "", "place") not in self.values:
                with suppress(BadInput):  # reported when the ship itself is wanted
                    yield self.starting_place(file)

    def ship(self, file: ShipFile) -> Ship[Settings]:
        ship = self._start(file)._replace(party=file.sheet.key in self.party)
        # Once a ship has moved, its place needs no chart: `status` stays quick on a large one.
        if file.sheet.at and (ship.key, "", "place") not in self.values:
            ship = ship._replace(place=self.starting_place(file))
        own = self._by_ship.get(ship.key, {})
        if not self.berths:
            return state.played(ship, own)
        crew = [each for each in ship.crew if (ship.key, each.line) not in self.berths]
        for (home, line), berth in self.berths.items():
            if berth.ship == ship.key:
                crew += self._people(home, line, self.drive_of(file).crew_spec)
        return state.played(ship._replace(crew=Crew(crew)), self.values)

    def before_sheet_edit(self, file: ShipFile, ship: Ship[Settings]) -> Ship[Settings] | None:
        """Give the ship with its old settings, if its sheet has been edited in mid-leg."""
        voyage = ship.voyage
        if not (voyage and voyage.under_way and voyage.drive == ship.drive):
            return None
        if voyage.sheet in (None, file.sheet.settings):
            return None
        with suppress(BadInput):  # the house rules may no longer allow the old settings
            old = read(type(ship.settings), Document("", voyage.sheet))
            new = read(type(ship.settings), Document("", file.sheet.settings))
            edited = {
                name: value
                for name, value in old
                if value != getattr(new, name)
                and (ship.key, "", f"{ship.drive}.{name}") not in self.values
            }
            return ship.with_settings(edited)
        return None

    @cached_property
    def berths(self) -> dict[tuple[str, str], Berth]:
        """Give the place of everyone who has left their own ship, by ship and sheet line."""
        removed = {file.sheet.key: file for file in self.campaign.ship_files if file.sheet.removed}
        moved = ((key, value) for key, value in self.values.items() if key[2] == BERTH and value)
        berths = {key[:2]: state.decoded(Berth, BERTH, value) for key, value in moved}
        for key, berth in berths.items():
            if berth.ship in removed:  # its visitors go ashore wherever it last was
                ship = self.outline(removed[berth.ship])
                berths[key] = Berth("", ship.place, ship.clock, ship.key, ship.lost)
        return berths

    def ashore_as_known(self, players: bool) -> Iterator[tuple[Berth, list[Person]]]:
        """List the people ashore. Players see only those whom their ships left or found."""
        for berth, people in self.ashore():
            if not players:
                yield berth, people
            elif (berth.left_by or people[0].home) in self.party:
                # Release 0.3.0 did not note that the ship was lost.
                lost = [s.place for s in map(self.outline, self.party.values()) if s.lost]
                unknown = berth.lost or (not berth.left_by and berth.place in lost)
                yield berth._replace(place=LOST) if unknown else berth, people

    def found_ashore(self, ship: Ship[Settings]) -> Changes:
        """A party ship that knows where it is has found anyone who was left there in secret."""
        for (home, line), berth in self.berths.items() if ship.party and not ship.lost else ():
            hidden = berth.lost or (berth.left_by not in ("", *self.party) and home in self.party)
            if hidden and not berth.ship and berth.place and berth.place.is_at(ship.place):
                yield (home, line, BERTH), berth._replace(left_by=ship.key, lost=False)

    def ashore(self) -> Iterator[tuple[Berth, list[Person]]]:
        """List the people ashore. Their conditions are timed by the calendar."""
        for (home, line), berth in self.berths.items():
            if not berth.ship and (people := self._people(home, line, CrewSpec({}, {}))):
                yield berth, [state.as_played(each, home, self.values) for each in people]

    def _people(self, home: str, line: str, spec: CrewSpec) -> list[Person]:
        """Give the people of one sheet line, with any scores that their new ship's game needs."""
        sheets = (s for f in self.campaign.ship_files if f.sheet.key == home for s in f.sheet.crew)
        if not (sheet := next((s for s in sheets if s.key == line and not s.removed), None)):
            return []
        sheet = spec.completed(sheet)
        if spec.races and fold(sheet.rolls_as or sheet.race) not in map(fold, spec.races):
            sheet = sheet.with_values({"rolls_as": spec.races[0]})
        return [each._replace(home=home) for each in spec.people(sheet)]

    def outline(self, file: ShipFile) -> Ship[Settings]:
        """Give a ship's place, date and voyage, without loading its drive and crew."""
        sheet, own = file.sheet, self._by_ship.get(file.sheet.key, {})
        ship = Ship(sheet.name, sheet.key, sheet.drive, _NO_SETTINGS, party=sheet.key in self.party)
        with suppress(BadInput):  # reported when the ship itself is wanted
            if sheet.date:
                ship = ship._replace(clock=self.campaign.calendar.clock_at(sheet.date))
            if sheet.at and (sheet.key, "", "place") not in own:
                ship = ship._replace(place=self.starting_place(file))
        return state.played(ship, own)

    @cached_property
    def _by_ship(self) -> dict[str, dict[Key, object]]:
        by_ship: dict[str, dict[Key, object]] = {}
        for key, value in self.values.items():
            by_ship.setdefault(key[0], {})[key] = value
        return by_ship

    def starting_place(self, file: ShipFile) -> Place:
        with located(file.where("at")):
            return self.find(file.sheet.at)

    def sheet_notes(self, file: ShipFile, fields: Sequence[str], stated: Sequence[str]) -> Changes:
        """Record the sheet's value of each field that play changes, to notice later edits."""
        given = self._given(file)
        for field in dict.fromkeys(field for field in fields if field in given):
            key = (file.sheet.key, "", SHEET + field)
            if key not in self.values or (field in stated and self.values[key] != given[field]):
                yield key, given[field]

    def refuse_strangers(self, playing: ShipFile | None) -> None:
        """Refuse to play if the journal has a ship or a patient that is on no sheet."""
        reasons = [_stranger("ship", name) for name in self.strange_ships()]
        if playing:
            own = self._by_ship.get(playing.sheet.key, {})
            ill = {person for (_, person, _), value in own.items() if value}
            reasons += [_stranger("crew", name) for name in self.strangers(playing) if name in ill]
        if reasons:
            raise BadInput(*reasons)

    def strange_ships(self) -> list[str]:
        known = {"", *(file.sheet.key for file in self.campaign.ship_files)}
        return sorted(self._by_ship.keys() - known)

    def strangers(self, file: ShipFile) -> list[str]:
        """List the people who are in the journal but not on the sheet."""
        known = {"", *(person.key for person in file.sheet.crew)}
        others = {person for _, person, _ in self._by_ship.get(file.sheet.key, ())} - known
        return sorted(each for each in others if each.rstrip("0123456789")[:-1] not in known - {""})

    def drift(self, file: ShipFile, *, players: bool) -> Iterator[str]:
        """Describe each edit of the sheet that has no effect, with the command that fixes it."""
        ship = self._start(file)
        yield from (_stranger("crew", name) for name in self.strangers(file))
        hidden = ship.settings.secret_fields() if players else ()
        for field, value in self._given(file).items():
            name = field.removeprefix(f"{ship.drive}.")
            if name not in hidden and self._edited(ship.key, field, value):
                key = _SHEET_KEYS.get(field, name)
                where = file.where(key) if name == field else file.where("settings", key)
                fix = typed("set", _SET_WORDS.get(field, slug(name)), spoken(value))
                yield (
                    f"{where}: '{key}' has been edited, but play has changed it since the start, "
                    f"so the edit does nothing. Use `{fix}`, or put it back."
                )

    def calendar_notes(self, stated: Sequence[str]) -> Changes:
        """The journal counts hours from the start, so it notes which dates those stood for."""
        dates = [self.campaign.calendar.date(hours) for hours in _NOTED_HOURS]
        if _CALENDAR not in self.values or ("clock" in stated and self.values[_CALENDAR] != dates):
            yield _CALENDAR, dates

    def calendar_drift(self) -> Iterator[str]:
        dates = [self.campaign.calendar.date(hours) for hours in _NOTED_HOURS]
        if isinstance(noted := self.values.get(_CALENDAR), list) and noted != dates:
            edited = "calendar" if noted[:1] == dates[:1] else "start"
            yield (
                f"{self.campaign.document.where(edited)}: the calendar or its start date has been "
                f"edited since play began on {noted[0]}, which moves every date in the log. "
                "Put it back, or accept that with `set date`."
            )

    def _edited(self, key: str, field: str, given: object) -> bool:
        noted = self.values.get((key, "", SHEET + field), given)
        present = self.values.get((key, "", field))
        if field == "place" and isinstance(present, dict):
            return fold(str(given)) not in (fold(str(noted)), fold(str(present.get("name"))))
        return given not in (noted, present)

    def _given(self, file: ShipFile) -> dict[str, object]:
        ship = self._start(file)
        settings = {f"{ship.drive}.{name}": state.as_stored(value) for name, value in ship.settings}
        return {
            "place": file.sheet.at,
            "clock": file.sheet.date,
            "tank": file.sheet.tank,
            "fuel": file.sheet.fuel,
            "party": file.sheet.party,
            "funds": file.sheet.funds,
            "price": file.sheet.price,
            "supplies": file.sheet.supplies and str(file.sheet.supplies),
            **settings,
        }

    def _start(self, file: ShipFile) -> Ship[Settings]:
        return starting_ship(file, self.drive_of(file), self.campaign.calendar)


def _stranger(group: str, name: str) -> str:
    return (
        f"The journal knows {name}, but no sheet does. After a change of name, run "
        f"`{typed(group, 'rename', name, 'NEW-NAME')}`; otherwise `{typed(group, 'remove', name)}`."
    )
