"""One call of a command: its typed options, and the ship, drive and dice that they mean."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from gmtravel import systems
from gmtravel.api.command import Command, Common
from gmtravel.api.loader import Host, Loader
from gmtravel.campaign.calendars import Calendar, calendar_named
from gmtravel.campaign.people import GUEST
from gmtravel.campaign.sheets import ShipFile
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.places import Place
from gmtravel.common.blocks import NO_FACTS
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Options, Parameter, parameters_of, read_options
from gmtravel.common.wording import listed, sentence
from gmtravel.dice.formula import formula
from gmtravel.dice.live import Given, LiveRolls, Roll, TypedRolls
from gmtravel.dice.rolls import RollSpec
from gmtravel.travel.context import Bars, Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.new_orders import after_a_change
from gmtravel.travel.next_steps import NextSteps, next_steps, standing_orders
from gmtravel.travel.routes import Routing

Parameters = Mapping[str, Parameter]
TIME = RollSpec("time", "The length of time")


class Replay(NamedTuple):
    """The dice of an entry that is played again."""

    kept: Sequence[Roll] = ()
    again: int | None = None  # the index of the one that is made anew


class Ordered(NamedTuple):
    drive: Drive[Settings]
    ctx: Context[Settings]
    orders: Options


class Request(Loader):
    def __init__(
        self, name: str, command: Command, host: Host, typed: Options, standing: Options
    ) -> None:
        """Both are checked values, by their fields' names. What is `typed` lies over the other."""
        self.given = {**standing, **typed}
        self.standing = {name: value for name, value in standing.items() if name not in typed}
        common = {name: self.given[name] for name in self.given if name in command.common}
        super().__init__(Common(**common), host)  # type: ignore[arg-type]
        self.name, self.command, self.typed = name, command, typed
        self.bars = Bars(self.options.override if "override" in command.takes else None)
        self.replay: Replay | None = None
        self.must_misjump = False

    @property
    def own(self) -> Options:
        return {name: value for name, value in self.typed.items() if name in self.command.own}

    @property
    def panels(self) -> dict[str, Parameters]:
        """Every option that the command takes with this drive, under the headings of its help."""
        command = self.command
        panels = {"": command.own}
        if command.voyage or command.settings:
            panels[sentence(self.drive.title)] = drive_options(self.drive, command)
        if command.voyage:
            panels["Route"] = parameters_of(Routing)
        return {**panels, "Common options": command.common}

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {name: each for panel in self.panels.values() for name, each in panel.items()}

    @property
    def by_the_truth(self) -> bool:
        """Play goes by the truth. The players' questions and dry runs go by what they know."""
        return not self.players or (self.command.kind == "plays" and not self.options.dry_run)

    @cached_property
    def _chosen(self) -> tuple[ShipFile | None, Drive[Settings]]:
        options, fitting = self.options, self.command.drives
        if options.drive:
            if options.ship:
                raise BadInput("--drive means a stock ship, so it cannot go with --ship.")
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
        """The sheet of the ship that is meant, or None for a stock ship."""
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
        """With its secrets, and without this command's options."""
        if self.file:
            self.fleet.refuse_strangers(self.file if self.command.kind == "plays" else None)
            self.warnings += self.fleet.drift(self.file, players=self.players)
            return self.ship_in(self.file)
        ship = self.drive.stock_ship
        if self.campaign and self.campaign.fleet:  # a stock ship stands where the current one does
            beside = self.seen(self.fleet.ship(self.ship_file()))
            return ship._replace(place=beside.place, clock=beside.clock)
        return ship if self.options.chart else ship._replace(place=systems.STOCK_PORT)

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
        """The place that was typed, which may be `here`."""
        return self.chart.find(text, lambda: self.seen(self.ship).place)

    def all_ships(self) -> Sequence[Ship[Settings]]:
        if self.campaign and self.by_the_truth:
            return [self.fleet.ship(file) for file in self.campaign.fleet.values()]
        return [self.fleet.ship(file).known() for file in self.ship_files]

    @cached_property
    def orders(self) -> Options:
        """The options that shape a voyage. It keeps them until it ends."""
        own, common = self.command.own, self.command.common
        given = self.given.items()
        return {
            k: value
            for k, value in given
            if k in ("mod", "rule") or (k not in own and k not in common)
        }

    @property
    def routing(self) -> Routing:
        return routing_in(self.orders)

    @cached_property
    def ctx(self) -> Context[Settings]:
        """The ship that is meant, under this command's options."""
        ctx = self.context(self.ship, self.drive, self.orders)
        if self.command.kind == "asks" and "tank" in self.orders:  # a what-if, all of it
            return ctx.aboard(ctx.ship._replace(tank=None, fuel=None))
        return ctx

    def context(
        self, ship: Ship[Settings], drive: Drive[Settings], orders: Options
    ) -> Context[Settings]:
        options, mod = parameters_of(drive.settings), orders.get("mod")
        ship = ship.with_settings({name: orders[name] for name in orders if name in options})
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
        )

    def under_orders(self, ship: Ship[Settings], typed: Options = NO_FACTS) -> "Ordered":
        """Any ship under the options that its voyage began with, and any that are `typed` now."""
        drive, voyage = self.drive_named(ship.drive), ship.voyage
        known = {**parameters_of(drive.settings), **parameters_of(Routing), **parameters_of(Common)}
        own = voyage and voyage.drive == ship.drive
        kept = read_options(known, standing_orders(drive, voyage)) if voyage and own else {}
        orders = {**kept, **typed}
        if rules := kept.get("rule"):
            orders["rule"] = rules = tuple(dict.fromkeys((*rules, *self.options.rule)))
            drive = systems.drive_named(ship.drive, self.book_with(rules))
        return Ordered(drive, self.context(ship, drive, orders), orders)

    def steps_after(self, ship: Ship[Settings]) -> NextSteps:
        """Work out what can be typed next, from the ship as the reader knows it."""
        drive, ctx, orders = self.under_orders(self.seen(ship))
        return next_steps(drive, ctx._replace(chart=lambda: self.chart), routing_in(orders))

    @cached_property
    def rolls(self) -> LiveRolls:
        options, specs, given = self.options, self.command.roll_specs, dict(self.options.roll)
        for label, value in self.drive.misjump_rolls.items() if self.must_misjump else ():
            given[label] = (*given.get(label, ()), value)
        personal = specs is None or any(spec.label.endswith(":") for spec in specs)
        people = [person.name for person in self.ship.crew] if given and personal else []
        typed = TypedRolls(
            given, (*self.drive.roll_specs, TIME) if specs is None else specs, people
        )
        seed = fresh_seed() if options.seed is None else options.seed
        kept, again = self.replay or Replay()
        return LiveRolls(seed, typed, self._ask if self.asks else None, kept, again)

    @property
    def asks(self) -> bool:
        """Say whether the players roll their own dice. A voyage keeps its --ask until it ends."""
        goes_on = self.name in ("continue", "misjump") and not self.own.get("places")
        if "ask" in self.typed or not goes_on or self.replay or not self.host.ask:
            return self.options.ask
        voyage = self.fleet.outline(self.file).voyage if self.file else None
        return self.options.ask or bool(voyage and voyage.ask)

    def roll_time(self, dice: str) -> float:
        """Roll the dice in a length of time, such as `1d6 weeks`."""
        rolled = self.rolls.amount(TIME, formula(dice))
        self.warnings.append(f"The length of time has dice in it: {dice} rolled {rolled:g}.")
        return rolled

    def _ask(self, spec: RollSpec, needs: str, read: Callable[[str], Given]) -> Given | None:
        """No player rolls for one of a group."""
        group, _, number = spec.roller.rpartition(" ")
        if number.isdecimal() and (group == GUEST or group in self.ship.crew.lines):
            return None
        return self.host.ask(spec, needs, read, self.options.ask) if self.host.ask else None

    def turn_to(self, ship: str) -> None:
        """Make another of the campaign's ships the one that is meant."""
        self.options = self.options._replace(ship=ship)
        for loaded in ("_chosen", "real_ship", "ship", "ctx"):
            vars(self).pop(loaded, None)


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(6))


def routing_in(orders: Options) -> Routing:
    return Routing(**{k: orders[k] for k in orders if k in Routing._fields})  # type: ignore[arg-type]


def drive_options(drive: Drive[Settings], command: Command) -> Parameters:
    options = parameters_of(drive.settings)
    return options if command.voyage else {k: options[k] for k in options if k in command.settings}
