"""One call of a command: its options, and the ship, drive and dice that they mean."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from gmtravel import systems
from gmtravel.api.command import Command, Parameters, without
from gmtravel.api.loader import Host, Loader
from gmtravel.api.options import Common, OptionValues, VoyageOptions
from gmtravel.campaign.calendars import Calendar, calendar_named
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.people import GUEST
from gmtravel.campaign.sheets import ShipFile
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.places import Place
from gmtravel.common.errors import BadInput
from gmtravel.common.names import slug
from gmtravel.common.options import Options, parameters_of, read_options
from gmtravel.common.wording import listed, sentence
from gmtravel.dice.formula import formula
from gmtravel.dice.live import Given, LiveRolls, TypedRolls
from gmtravel.dice.rolls import RollSpec, StandIn
from gmtravel.rulebook.book import Rulebook
from gmtravel.travel.context import Bars, Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.new_orders import after_a_change
from gmtravel.travel.next_steps import NextSteps, next_steps, standing_orders
from gmtravel.travel.routes import Routing

TIME = RollSpec("time", "The length of time")


class Replay(NamedTuple):
    """An old entry that is played again, with the dice that it had."""

    entry: Entry
    again: Collection[int]  # the indexes of the rolls that are made anew
    most_hours: float  # a voyage or `advance` stops after this long
    refuels_first: bool  # in older entries, a ship left with the fuel that it had

    @property
    def before_roll(self) -> bool:
        """Say whether the entry ended after its ship had departed, but before the jump's roll."""
        key = self.entry.ship, "", "voyage"
        left = next((each.after for each in self.entry.effects if each[:3] == key), None)
        return isinstance(left, dict) and bool(left.get("launched")) and not left.get("landing")


class Ordered(NamedTuple):
    drive: Drive[Settings]
    ctx: Context[Settings]
    orders: OptionValues

    @property
    def routing(self) -> Routing:
        return _routing(self.drive, self.orders)


class Session(Loader):
    """All that one command works with. Each part is resolved once, when it is first wanted.

    It is opened with the options that say which campaign, ship and chart are meant. The ship's
    drive then decides what other options there are, and `accept` takes the values of them all.
    """

    def __init__(self, command: Command, options: OptionValues, host: Host) -> None:
        super().__init__(options.record(Common, command.common), host)
        self.name, self.command, self.options = command.name, command, options
        self.bars = Bars(None)
        self.replay: Replay | None = None
        self.must_misjump = False

    def accept(self, options: OptionValues) -> None:
        self.options = options
        self.common = options.record(Common, self.command.common.keys() & self.built_in.keys())
        self.bars = Bars(self.common.override if "override" in self.command.takes else None)

    # Options.

    @cached_property
    def drive_options(self) -> Parameters:
        if not (self.command.voyage or self.command.settings):
            return {}
        return drive_options(self.drive, self.command)

    @cached_property
    def panels(self) -> dict[str, Parameters]:
        """Give every option that the command takes, under the headings of its help.

        Where a drive's option has the name of one of ours, the drive's wins.
        """
        command, theirs = self.command, self.drive_options
        panels = {"": without({**command.own, **command.voyage_options}, theirs)}
        if theirs:
            panels[sentence(self.drive.title)] = theirs
        if command.voyage:
            panels["Route"] = without(command.route_options, theirs)
        return {**panels, "Common options": without(command.common, theirs)}

    @cached_property
    def parameters(self) -> Parameters:
        return {name: each for panel in self.panels.values() for name, each in panel.items()}

    @cached_property
    def built_in(self) -> Parameters:
        return {k: each for k, each in self.parameters.items() if k not in self.drive_options}

    @property
    def own(self) -> Options:
        """Give the values for the command's function."""
        return self.options.only(self.command.own.keys() & self.built_in.keys()).typed

    @cached_property
    def voyage(self) -> VoyageOptions:
        return self.options.record(VoyageOptions, {*VoyageOptions._fields} & {*self.built_in})

    @cached_property
    def orders(self) -> OptionValues:
        """Give the options that a voyage keeps until it ends: the drive's and the route's."""
        return self.options.only(
            {"mod", "rule", "encounters", *self.drive_options, *self.panels.get("Route", ())}
        )

    @property
    def routing(self) -> Routing:
        return _routing(self.drive, self.orders)

    def as_words(self, names: Iterable[str]) -> list[str]:
        """Write some of the options as they are typed on the command line."""
        return [word for name in names for word in self.parameters[name].words(self.options[name])]

    # The ship.

    @property
    def by_the_truth(self) -> bool:
        """Say whether the command may use secrets. Play does, but the players' questions do not."""
        return not self.players or (self.command.kind == "plays" and not self.common.dry_run)

    @cached_property
    def _chosen(self) -> tuple[ShipFile | None, Drive[Settings]]:
        options, fitting = self.common, self.command.drives
        if self.command.picks_ship and self.own:  # completion has no arguments to go by
            options = options._replace(ship=self.command.picks_ship(self, **self.own))
        if options.drive:
            if options.ship:
                raise BadInput(
                    "--drive means a stock ship, so it cannot be used with --ship. Leave one "
                    "of them out."
                )
            drive = self.drive_named(options.drive)
            if fitting and drive.name not in fitting:
                raise BadInput(f"`{self.name}` is for the {listed(fitting, 'or')} drive.")
            return None, drive
        if options.ship or (self.campaign and (self.campaign.fleet or not fitting)):
            file = self.ship_file(options.ship)
            drive = self.drive_of(file)
            if drive.name in fitting or not fitting:
                return file, drive
            if options.ship:
                raise BadInput(f"{file.sheet.name} has the {drive.name} drive, not {fitting[0]}.")
        return None, self.drive_named(fitting[0] if fitting else systems.DEFAULT_DRIVE)

    @property
    def file(self) -> ShipFile | None:
        """Give the sheet of the command's ship, or None for a stock ship."""
        return self._chosen[0]

    @property
    def drive(self) -> Drive[Settings]:
        return self._chosen[1]

    @cached_property
    def calendar(self) -> Calendar:
        if not self.campaign:
            return calendar_named(self.drive.calendar)()
        self.warnings += self.fleet.calendar_drift()
        return self.campaign.calendar

    @cached_property
    def real_ship(self) -> Ship[Settings]:
        """Give the ship with all its secrets, and without this command's options."""
        if self.file:
            self.fleet.refuse_strangers(self.file if self.command.kind == "plays" else None)
            self.warnings += self.fleet.drift(self.file, players=self.players)
            return self.ship_in(self.file)
        ship = self.drive.stock_ship
        if self.campaign and self.campaign.fleet:  # a stock ship stands where the current one does
            beside = self.seen(self.fleet.ship(self.ship_file()))
            return ship._replace(place=beside.place, clock=beside.clock)
        return ship if self.common.chart else ship._replace(place=systems.STOCK_PORT)

    @cached_property
    def ship(self) -> Ship[Settings]:
        return self.real_ship if self.by_the_truth else self.real_ship.known()

    def ship_in(self, file: ShipFile) -> Ship[Settings]:
        """Give a sheet's ship as it is now. If the sheet was edited in mid-leg, time it again."""
        ship = self.fleet.ship(file)
        if not (before := self.fleet.before_sheet_edit(file, ship)):
            return ship
        drive, ctx, _ = self.under_orders(ship)
        ctx = ctx._replace(warn=ctx.warn if file is self.file else lambda _: None)
        if not self.by_the_truth and ship.voyage and ship.voyage.landing:
            return ship  # the players do not know how this leg ends
        voyage = after_a_change(drive, self.under_orders(before).ctx, ctx)
        return ship._replace(voyage=voyage)

    def find(self, text: str) -> Place:
        """Find a place by its typed name, which may be `here`."""
        return self.chart.find(text, lambda: self.seen(self.ship).place)

    def all_ships(self) -> Sequence[Ship[Settings]]:
        if self.campaign and self.by_the_truth:
            return [self.fleet.ship(file) for file in self.campaign.fleet.values()]
        return [self.fleet.ship(file).known() for file in self.ship_files]

    @cached_property
    def ctx(self) -> Context[Settings]:
        """Give what a rule needs: the ship under this command's options, and its surroundings."""
        ctx = self.context(self.ship, self.drive, self.orders)
        if self.command.kind == "asks" and "tank" in self.orders:  # a what-if, all of it
            return ctx.aboard(ctx.ship._replace(tank=None, fuel=None))
        return ctx

    def context(
        self, ship: Ship[Settings], drive: Drive[Settings], orders: Options
    ) -> Context[Settings]:
        options, mod = parameters_of(drive.settings), orders.get("mod")
        ship = ship.with_settings({name: orders[name] for name in orders if name in options})
        for name in drive.settings.people_fields():
            if name not in self.options.typed:
                ship = self._without_leavers(ship, name, kept=name in orders)
        return Context(
            ship if self.by_the_truth else ship.known(),  # an option may be a secret too
            self.calendar,
            chart=lambda: self.true_chart if self.by_the_truth else self.chart,
            other_ships=lambda: [other for other in self.all_ships() if other.key != ship.key],
            bars=self.bars,
            warn=self.warnings.append,
            mod=mod if isinstance(mod, int) else 0,
            players=self.players,
            in_campaign=self.file is not None,
            maintain="maintain" not in options and bool(orders.get("maintain")),
            in_port_since=ship.clock,
            refuels_first=self.replay.refuels_first if self.replay else True,
        )

    def _without_leavers(self, ship: Ship[Settings], setting: str, kept: bool) -> Ship[Settings]:
        """Take the people who are no longer aboard out of a setting, such as `sedate`.

        A name that a voyage has `kept` was typed lately, so it means nobody who left before then.
        An ambiguous name is refused later on the ship in play, and must not hold up any other.
        """
        if not (names := getattr(ship.settings, setting)):
            return ship
        in_play = not self.file or ship.key == self.file.sheet.key
        file = self.campaign and self.campaign.fleet.get(ship.name)
        on_sheet = [each.name for each in file.sheet.crew] if file and not kept else []
        people = (each for each in names if isinstance(each, str))
        if not (gone := [each for each in people if ship.lacks(each, on_sheet, not in_play)]):
            return ship
        if self.command.voyage and in_play:
            missing = f"Nobody aboard is called {listed(gone, 'or')}"
            self.warnings.append(f"{missing}, so that part of the setting {setting} is ignored.")
        return ship.with_settings({setting: tuple(each for each in names if each not in gone)})

    def under_orders(self, ship: Ship[Settings], new: OptionValues | None = None) -> Ordered:
        """Give any ship under the options that its voyage began with, and any `new` ones."""
        drive, voyage = self.drive_named(ship.drive), ship.voyage
        kinds = (Common, VoyageOptions, Routing, drive.settings)
        known = {name: each for kind in kinds for name, each in parameters_of(kind).items()}
        own = voyage and voyage.drive == ship.drive
        kept = read_options(known, standing_orders(drive, voyage)) if voyage and own else {}
        orders = (new or OptionValues()).with_voyage(kept)
        if rules := kept.get("rule"):
            orders["rule"] = rules = tuple(dict.fromkeys((*rules, *self.common.rule)))
            drive = systems.drive_named(ship.drive, self.book_with(rules))
        ctx = self.context(ship, drive, orders.from_sources("typed", "voyage"))
        return Ordered(drive, ctx, orders)

    def steps_after(self, ship: Ship[Settings]) -> NextSteps:
        """Work out what can be typed next, from the ship as the reader knows it."""
        ordered = self.under_orders(self.seen(ship))
        ctx = ordered.ctx._replace(chart=lambda: self.chart)
        return next_steps(ordered.drive, ctx, ordered.routing)

    # Dice.

    @cached_property
    def rolls(self) -> LiveRolls:
        options, specs, given = self.common, self.command.roll_specs, dict(self.common.roll)
        for label, value in self.drive.misjump_rolls.items() if self.must_misjump else ():
            given[label] = (*given.get(label, ()), value)
        personal = specs is None or any(spec.label.endswith(":") for spec in specs)
        people = [person.name for person in self.ship.crew] if given and personal else []
        if specs is None:
            specs = (*self.drive.roll_specs, TIME)
            if unknown := {*map(slug, given)} - {spec.label for spec in specs}:
                specs = (*self._encounter_specs(unknown), *specs)
        typed = TypedRolls(given, specs, people)
        seed = fresh_seed() if options.seed is None else options.seed
        kept, again = (self.replay.entry.rolls, self.replay.again) if self.replay else ((), ())
        return LiveRolls(seed, typed, self._ask if self.asks else None, kept, again)

    def _encounter_specs(self, labels: Collection[str]) -> list[RollSpec]:
        """List the rolls for encounters. The players are never told one that was not typed."""
        from gmtravel.rulebook.encounter_rules import encounter_rules

        book = self.book_of(self.under_orders(self.ship, self.orders).orders)
        rules = encounter_rules(book, systems.game_of(self.drive.name).section)
        specs = [spec for rule in rules for spec in rule.roll_specs]
        return [spec for spec in specs if spec.label in labels or not self.players]

    def book_of(self, orders: Options) -> Rulebook:
        """Give the rulebook with any --rule that a voyage keeps."""
        rules = orders.get("rule")
        return self.book_with(rules) if isinstance(rules, tuple) else self.book

    @property
    def asks(self) -> bool:
        """Say whether the players roll their own dice. A voyage keeps its --ask until it ends."""
        goes_on = self.name in ("continue", "misjump") and not self.own.get("places")
        if "ask" in self.options.typed or not goes_on or self.replay or not self.host.ask:
            return self.common.ask
        voyage = self.fleet.outline(self.file).voyage if self.file else None
        return self.common.ask or bool(voyage and voyage.ask)

    def roll_time(self, dice: str) -> float:
        """Roll the dice in a length of time, such as `1d6 weeks`."""
        rolled = self.rolls.amount(TIME, formula(dice))
        self.warnings.append(f"The length of time has dice in it: {dice} rolled {rolled:g}.")
        return rolled

    def _ask(self, spec: RollSpec, needs: str, read: Callable[[str], Given]) -> Given | None:
        """Ask a player for a roll. The members of a group, such as passengers, have no player."""
        group, _, number = spec.roller.rpartition(" ")
        if number.isdecimal() and (group == GUEST or group in self.ship.crew.lines):
            return None
        stands_in = isinstance(spec.roller, StandIn) and self.file
        if stands_in and any(not person.group for person in self.ship.crew):
            return None  # with no named crew, the players do roll for the stand-ins
        if not isinstance(spec.roller, StandIn) and spec.roller.startswith("The "):
            spec = spec._replace(roller=self.ship.doer_of(spec.roller[4:]) or spec.roller)
        return self.host.ask(spec, needs, read, self.common.ask) if self.host.ask else None


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(6))


def _routing(drive: Drive[Settings], orders: OptionValues) -> Routing:
    return orders.record(Routing, {*Routing._fields} - {*parameters_of(drive.settings)})


def drive_options(drive: Drive[Settings], command: Command) -> Parameters:
    options = parameters_of(drive.settings)
    return options if command.voyage else {k: options[k] for k in options if k in command.settings}
