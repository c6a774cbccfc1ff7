"""One ship's share of the timeline: its voyage, step by step, and what time does to its crew.

A step is rolled at one moment and lands at a later one. In between the voyage holds its `wait`
and its `landing`, which is what lets it halt at any time and go on weeks later.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, Literal

from gmtravel.campaign.events import Audience, Event, for_both
from gmtravel.campaign.people import Crew
from gmtravel.campaign.ship import S, Ship, without_options
from gmtravel.campaign.voyage import Landing, Progress, Voyage
from gmtravel.charts.chart import EarnedLane
from gmtravel.charts.places import Leg, Stop
from gmtravel.common.errors import Barred
from gmtravel.dice.live import LiveRolls, Roll, known_rolls
from gmtravel.dice.rolls import Rolls
from gmtravel.travel import events, fuel, legs, maintenance, upkeep
from gmtravel.travel.accounts import pay_for_fuel
from gmtravel.travel.bars import bars
from gmtravel.travel.context import (
    ARRIVED,
    GIVEN_UP,
    UNDER_WAY,
    Act,
    Aftermath,
    Context,
    Estimate,
    Halts,
    Happened,
    Step,
)
from gmtravel.travel.drive import Drive
from gmtravel.travel.passengers import without_guests
from gmtravel.travel.routes import as_found
from gmtravel.travel.triggers import Moment, Trigger


class Flight(Generic[S]):
    def __init__(
        self,
        drive: Drive[S],
        ctx: Context[S],
        rolls: LiveRolls,
        halts: Halts,
        triggers: Sequence[Trigger],
    ) -> None:
        self.triggers = triggers
        self.drive, self.ctx, self.rolls, self.halts = drive, ctx, rolls, halts
        self.voyage = voyage = ctx.ship.voyage or Voyage(drive.name, (), {})
        flies_on = halts.after_hours and (voyage.under_way or voyage.seed is not None)
        stays = halts.waits and not flies_on
        undecided = voyage.choices and not voyage.progress.choice
        unknown = voyage.landing and voyage.landing.unknown
        self.flying = bool(voyage.stops) and not (stays or undecided or unknown)
        self.ship: Ship[S] = drive.prepare(ctx, rolls) if self.flying else ctx.ship
        self.events: list[Event] = []
        self.scenes: list[Event] = []
        self._outcome: str = UNDER_WAY
        self._worst: str = ARRIVED
        self._held: Sequence[str] = ()
        self._passed: list[upkeep.Ailment] = []
        self._lanes: list[EarnedLane] = []
        self._fuel = 0.0
        self._legs = self._steps = self._leg_steps = 0
        self._checks: Sequence[Roll] = ()  # of the last step
        self._leg: Leg | None = None
        self._strayed = False  # the last leg left the ship somewhere new
        if self.flying and voyage.launched:
            self._depart(resumed=True)

    @property
    def hours(self) -> float:
        return round(self.ship.clock - self.ctx.ship.clock, 9)

    @property
    def due(self) -> float:
        """Give the time of the voyage's next launch, roll or landing."""
        return round(self.ship.clock + self.voyage.wait, 9) if self.flying else math.inf

    @property
    def next_act(self) -> Literal["launch", "roll", "land"]:
        return "land" if self.voyage.landing else "roll" if self.voyage.launched else "launch"

    def next_scene(self, until: float) -> float:
        """Give the time of the next scene that a trigger brings, or `until` if none is sooner."""
        for trigger in self.triggers:
            until = trigger.next_scene(self.ctx.aboard(self._now()), until)
        return until

    def pass_to(self, clock: float, *, stop_for_perils: bool = False) -> None:
        before, due = self._now(), round(self.ship.clock + self.voyage.wait, 9)
        hours = max(0, clock - self.ship.clock)
        aboard = self.voyage.landing.aboard if self.voyage.landing else 1
        if any(self.ship.ailments()):
            self._nurse(hours, aboard, stop_for_perils)
        else:
            self.ship = upkeep.later(self.ship, hours, aboard)
        self._lapse(before.clock)
        self.voyage = self.voyage._replace(wait=max(0, round(due - self.ship.clock, 9)))
        if self.ship.clock > before.clock:
            self._fire(lambda trigger, ctx: trigger.time_passed(ctx, before, self.rolls))

    def _nurse(self, hours: float, aboard: float, stop_for_perils: bool) -> None:
        """Let time pass for the sick. A roll that is due is made, and a new one can stop time."""
        self._face_perils()
        perils = upkeep.perils_due(upkeep.later(self.ship, hours, aboard))
        coming = [each.bites for person, each in perils if stop_for_perils and not person.group]
        if coming:
            hours = min(hours, (min(coming) - self.ship.now) / aboard)
        self.ship = upkeep.later(self.ship, hours, aboard)
        self._face_perils(groups_only=bool(coming))
        self.ship, passed = upkeep.recovered(self.ship)
        self._passed += passed

    def _face_perils(self, *, groups_only: bool = False) -> None:
        self.ship, faced = upkeep.face_perils(self.drive, self.ship, self.rolls, groups_only)
        self._add(faced)

    def _lapse(self, since: float) -> None:
        if after := self.drive.lapse(self._here(), since, self.rolls):
            self.ship = upkeep.sickened(after.ship, after.sick)
            self.tell(*after.events, *upkeep.as_told(after.sick, self.ship))

    def _fire(self, call: Callable[[Trigger, Context[S]], Happened[S]]) -> None:
        """Call each trigger, with the ship and its voyage as they are now."""
        for trigger in self.triggers:
            ship = self.ship._replace(voyage=self.voyage if self.voyage.stops else None)
            ship, told = call(trigger, self.ctx.aboard(ship))
            self.ship = ship._replace(voyage=self.ship.voyage)
            self.tell(*told)

    def _reach(self, moment: Moment, leg: Leg) -> None:
        self._fire(lambda trigger, ctx: trigger.at(moment, ctx, leg, self.rolls))

    def _pay_for_fuel(self, amount: float, source: str) -> None:
        self.ship, paid = pay_for_fuel(self.drive, self._here(), amount, source)
        self.tell(*paid)

    def act(self) -> None:
        """Do the launch, roll or landing that is due now."""
        if landing := self.voyage.landing:
            going = self._land(landing) and not self.halts.on_landing
        else:
            going = self._step() if self.voyage.launched else self._launch()
        if not going:
            self.stop()

    def stop(self) -> None:
        """Tell how the voyage stands. Time may still pass, but the ship flies no further."""
        if self.flying:
            self.flying = False
            self._tell_checks()
            self.tell(*for_both(self._stopped))

    def finish(self) -> Act:
        before = {condition for _, condition in self.ctx.ship.ailments()}
        worth_telling = [(who, ill) for who, ill in self._passed if ill in before or ill.parting]
        self.tell(*upkeep.recoveries(worth_telling))
        self.rolls.record[:] = self.with_secrets(self.rolls.record)
        for index, event in enumerate(self.events if self.voyage.landing else ()):
            if event.foretells and event.step == self._steps:
                self.events[index] = event.with_fields({"audience": "referee"})
        rule_keys = self.drive.rule_keys if self._legs else ()
        ship = self._now()
        if self._legs and not ship.voyage:
            ship = without_guests(ship)
        return Act(self.events, ship, self._lanes, rule_keys=rule_keys, held=self._held)

    def with_secrets(self, rolls: Sequence[Roll]) -> list[Roll]:
        """Make secret the dice that say where and when a jump will end, if it has not ended yet."""
        ahead = {id(each) for each in self._checks if self.voyage.landing and each.target is None}
        return [each._replace(secret=True) if id(each) in ahead else each for each in rolls]

    def _now(self) -> Ship[S]:
        over = not self.voyage.stops or self.halts.on_landing
        return self.ship._replace(voyage=None if over else self.voyage)

    def _here(self) -> Context[S]:
        return self.ctx.aboard(self.ship)

    def _on_the_leg(self) -> Context[S]:
        must_misjump = self.ctx.must_misjump and not self._steps
        progress = self.voyage.progress
        ctx = self.ctx._replace(ship=self.ship, progress=progress, must_misjump=must_misjump)
        return ctx.flying(self.voyage.stops[0].leg)

    def tell(self, *happened: Event, step: int = 0) -> None:
        """Record events as this ship's. One that has no date happened now."""
        for each in happened:
            at = self.ship.clock if each.at is None else each.at
            self._add([each.with_fields({"at": at, "step": step, "ship": self.ship.key})])

    def _add(self, happened: Sequence[Event]) -> None:
        self.events += happened
        self.scenes += [each for each in happened if each.scene]

    def _maintain(self, rolls: Rolls | None) -> bool:
        """Do any upkeep that is due before the ship leaves. Say whether it must wait for that."""
        ctx, voyage = self._here(), self.voyage
        due = maintenance.due_at(self.drive, ctx, self.ship.place) if ctx.maintain else []
        for job, _, barred, _ in due:
            if barred:
                here = ctx.ship.known().whereabouts
                ctx.warn(f"The {job.name} is due, but cannot be done at {here}. {barred[0]}")
        if not (jobs := [each.job for each in due if not each.barred]):
            return False
        stayed = self.ship.clock - voyage.in_port_since(self.ship.clock)
        self.ship, delay, told = maintenance.work(self.drive, ctx, jobs, stayed, rolls)
        self.tell(*told)
        stale = {name for job in jobs for name in job.changes(self.ship.clock)}
        orders = {name: value for name, value in voyage.orders.items() if name not in stale}
        self.voyage = voyage._replace(wait=delay, orders=orders)
        return delay > 0

    def _launch(self) -> bool:
        if self._maintain(self.rolls):
            return True
        held = self.ship.fuel or 0
        self.ship, refuelled = fuel.filled_in_port(self.drive, self._here(), self.voyage.refuel)
        if refuelled:
            self._pay_for_fuel((self.ship.fuel or 0) - held, refuelled)
        self.voyage = self.voyage._replace(refuel="")
        ctx = self._on_the_leg()
        first, *rest = self.voyage.stops
        first = first._replace(leg=as_found(self.drive, ctx, self.ship.place, first))
        stops = (*legs.first_hop(self.drive, ctx, self.ship.place, first), *rest)
        try:
            ctx.bars.enforce(bars(self.drive, ctx, stops[:1]))
        except Barred as refusal:
            if not (self._legs or self.hours or self.voyage.seed is not None):
                raise
            self.voyage = self.voyage._replace(seed=None)
            self._held = refusal.reasons
            return False
        estimate = self.drive.estimate(ctx, stops[0].leg)
        lead = estimate.lead_hours
        self.voyage = self.voyage._replace(
            stops=stops, launched=True, wait=lead, led=lead, began=self.ship.clock
        )
        self._depart(refuelled=refuelled)
        # The figures allow for hazards that the players may not know of.
        self.tell(events.Estimated(figures=estimate.facts, audience="referee"))
        if working := self.drive.working(ctx, stops[0].leg):
            self.tell(working)
        self._reach("departure", stops[0].leg)
        self._outcome = UNDER_WAY
        return True

    def _depart(self, *, refuelled: str = "", resumed: bool = False) -> None:
        stop = self.voyage.stops[0]
        self._legs += 1
        self._leg = stop.leg
        departed = events.Departed(
            origin=self.ship.place,
            to=stop.place,
            distance=legs.length(stop.leg),
            bare=stop.leg.bare,
            refuelled=bool(refuelled),
            source=refuelled if self.drive.fuelling(self.ctx) else "",
            resumed=resumed,
            began=self.voyage.began if resumed else None,
        )
        self.tell(departed)
        ends = f"{self.ship.place.name} to {stop.place.name}"
        self.rolls.occasion = f"a leg of {departed.distance}" if stop.leg.bare else ends

    def _step(self) -> bool:
        stop = self.voyage.stops[0]
        recorded = len(self.rolls.record)
        step = self._navigate(stop)
        self._checks = self.rolls.record[recorded:]
        self._steps += 1
        self._leg_steps += 1
        if not step.outcome and self._steps >= self.drive.most_steps(self.ctx):
            step = step._replace(outcome=GIVEN_UP)
        self._burn(step.fuel, stop.leg)
        if not self.voyage.progress.begun:
            self._reach("jump", stop.leg)
        self.ship = self.ship.with_settings(step.changes)  # after paying, so wear changes no price
        place = legs.place_reached(self.ctx, self.ship.place, stop, step)
        wait = max(0, step.hours - self.voyage.led)
        lived = wait if step.aboard_hours is None else step.aboard_hours
        ctx = self._on_the_leg()._replace(ends_at=place, lands_at=self.ship.now + lived)
        after = self._aftermath(ctx._replace(bound_for=stop.place), stop, step)
        place = after.place or place
        self.ship = upkeep.sickened(without_options(after.ship, ctx.ship, self.ship), after.sick)
        firsts = (each.conditions[0] for each in after.sick)
        onsets = dict.fromkeys(each.name for each in firsts if not each.begun(self.ship.now))
        at_once = [each for each in after.sick if each.conditions[0].name not in onsets]
        sick = upkeep.as_told(at_once, self.ship)
        self.tell(*step.events, *after.events, *sick, step=self._steps)
        if after.charted and self.ship.place.key and stop.place.key:
            self._lanes.append(EarnedLane(self.ship.place, stop.place, legs.length(stop.leg)))
        landing = Landing(
            step.outcome,
            place._replace(name=after.place_name, key="") if after.place_name else place,
            left=legs.distance_on(self.ctx, place, stop, step, placed=bool(after.place)),
            aboard=lived / wait if wait else 1,
            there=step.arrives,
            lost=step.lost,
            final=step.final,
            memo=step.memo,
            choices=step.choices,
            onsets=tuple(onsets),
        )
        self.voyage = self.voyage._replace(landing=landing, wait=wait, led=0, choices=())
        return not self.halts.at_jump

    def _navigate(self, stop: Stop) -> Step:
        with self.rolls.hushed(any(hazard.secret for hazard in stop.leg.perils)):
            return self.drive.navigate(self._on_the_leg(), stop.leg, self.rolls)

    def _aftermath(self, ctx: Context[S], stop: Stop, step: Step) -> Aftermath[S]:
        return self.drive.aftermath(ctx, stop.leg, step, self.rolls)

    def _stay(self, stop: Stop) -> tuple[float, float]:
        return fuel.hours_in_port(self.drive, self._here(), stop, self.rolls)

    def _burn(self, amount: float, leg: Leg) -> None:
        self._fuel += amount
        if self.ship.fuel is not None:
            if amount > self.ship.fuel + 1e-9:
                self.tell(events.RanDry(), step=self._steps)
            self.ship = fuel.holding(self.ship, self.ship.fuel - amount)
        elif self.ship.funds is not None:  # with no tank, fuel is paid for as it burns
            self._pay_for_fuel(amount, "unrefined" if leg.unrefined else "refined")

    def _land(self, landing: Landing) -> bool:
        voyage = self.voyage._replace(landing=None)
        stop, *rest = voyage.stops
        moved = landing.place != self.ship.place
        self.ship = self.ship._replace(place=landing.place, lost=landing.lost)
        self._outcome = landing.outcome or UNDER_WAY
        self.tell(*upkeep.as_told(upkeep.beginning(self.ship, landing.onsets), self.ship))
        if landing.outcome:
            self._end_leg(landing, moved)
        if landing.there or (landing.outcome and moved and landing.place.key and not landing.lost):
            self._reach("arrival", stop.leg)
        if landing.there:
            if self._outcome != ARRIVED:
                self._worst = self._outcome
            self._outcome = self._worst
            needs, wait = self._stay(stop) if rest else (0, 0)
            self.voyage = Voyage(
                voyage.drive,
                tuple(rest),
                voyage.orders,
                Progress(first=voyage.new_orders),
                wait=wait,
                arrived=self.ship.clock,
                needs_hours=needs,
                ask=voyage.ask,
                refuel=stop.refuel or "",
                seed=voyage.seed,
                override=voyage.override,
            )
            return bool(rest) and self._legs != self.halts.legs
        leg = stop.leg._replace(distance=landing.left)
        if landing.outcome and not landing.choices:
            self._strayed = moved
            if moved:
                self.tell(*fuel.survey(self.drive, self._here()))
                leg = legs.in_unit(leg, self.drive.unit)._replace(lane=None, bare=False, perils=())
            stops = () if landing.final else (stop._replace(leg=leg), *rest)
            self.voyage = voyage.broken_off(landing.outcome)._replace(stops=stops, ask=voyage.ask)
            return False
        progress = Progress(voyage.progress.first, True, landing.memo)
        stops = (stop._replace(leg=leg), *rest)
        self.voyage = voyage._replace(stops=stops, progress=progress, choices=landing.choices)
        return not landing.outcome

    def _end_leg(self, landing: Landing, moved: bool) -> None:
        self._tell_checks()
        self.tell(events.LegEnded(outcome=self._outcome, arrived=landing.there))
        if moved:
            place = landing.place
            audience: Audience = "referee" if landing.lost else "all"
            self.tell(events.Moved(place=place, audience=audience))
            if place.key and not self.voyage.seed and self.ctx.chart().zone(place) == "red":
                self.tell(events.EnteredRedZone(place=place, audience=audience))

    def _tell_checks(self) -> None:
        def told(players: bool) -> events.Navigated:
            last_tries = {(r.label, r.about): r for r in known_rolls(self._checks, players)}
            checks = tuple(
                events.CheckResult(roll.about, roll.value, roll.bonus, roll.target, roll.result)
                for roll in last_tries.values()
                if roll.target is not None
            )
            return events.Navigated(steps=self._leg_steps, checks=checks)

        if self._leg_steps:
            self.tell(*for_both(told))
        self._leg_steps = 0

    def _stopped(self, players: bool) -> events.VoyageStopped:
        ship = self._now().known() if players else self._now()
        stopped = events.VoyageStopped(
            drive=self.drive.name,
            outcome=self._outcome,
            hours=self.hours,
            aboard_hours=round(ship.now - self.ctx.ship.now, 9),
            fuel=self._fuel,
            place=ship.place,
            lost=ship.lost,
            forced=self.ctx.must_misjump and not players,
        )
        if not (voyage := ship.voyage):
            return stopped
        stop, landing = voyage.stops[0], voyage.landing
        interrupted = bool(voyage.astray or voyage.choices)
        moved = self._strayed or stop.leg != self._leg
        unfinished = {
            "goal": voyage.goal.name,
            "next_stop": stop.place.name if voyage.under_way else "",
            "launched": voyage.launched,
            "just_jumped": bool(self.halts.at_jump and landing),
            "interrupted": interrupted,
            "left": legs.length(stop.leg) if interrupted and moved else None,
            "coming": (landing and landing.outcome != ARRIVED and landing.outcome) or "",
        }
        return stopped.with_fields(unfinished)


class PlannedFlight(Flight[S]):
    """A flight with no dice and no mishaps, which shows what a plan will cost and earn."""

    def __init__(
        self, drive: Drive[S], ctx: Context[S], jumps: Iterator[Estimate], triggers: list[Trigger]
    ) -> None:
        """The ship flies its voyage, and `jumps` gives the time and fuel of each jump."""
        self._jumps, voyage = jumps, ctx.ship.voyage
        assert voyage
        voyage, landing = voyage._replace(choices=(), seed=None, led=0), voyage.landing
        if landing and landing.outcome and not landing.there:
            pass  # the jump has already gone wrong, so the flight ends where that leaves the ship
        elif landing and (landing.outcome or landing.unknown):
            arrival = Landing(ARRIVED, voyage.stops[0].place, there=True)
            voyage = voyage._replace(landing=arrival, wait=next(jumps).hours)
        elif voyage.launched:
            voyage = voyage._replace(landing=None, wait=0)
        healthy = Crew(person._replace(conditions=()) for person in ctx.ship.crew)
        ship = ctx.ship._replace(voyage=voyage, crew=healthy, conditions=())
        super().__init__(
            drive, ctx.aboard(ship).quiet(override=True), LiveRolls(0), Halts(), triggers
        )

    def fly(self) -> Happened[S]:
        while self.flying:
            self.pass_to(self.due)
            self.act()
        return self.ship, self.events

    def _navigate(self, stop: Stop) -> Step:
        estimate = next(self._jumps, None) or self.drive.estimate(self._on_the_leg(), stop.leg)
        return Step(ARRIVED, estimate.hours, estimate.fuel)

    def _aftermath(self, ctx: Context[S], stop: Stop, step: Step) -> Aftermath[S]:
        return Aftermath(ctx.ship)

    def _maintain(self, rolls: Rolls | None) -> bool:
        return super()._maintain(None)

    def _lapse(self, since: float) -> None:
        pass

    def _stay(self, stop: Stop) -> tuple[float, float]:
        return fuel.hours_in_port(self.drive, self._here(), stop, None)
