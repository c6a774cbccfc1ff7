"""One ship's share of the timeline: its voyage, step by step, and what time does to its crew.

A step is rolled at one moment and lands at a later one. In between the voyage holds its `wait`
and its `landing`, which is what lets it halt at any time and go on weeks later.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Literal, cast

from gmtravel.campaign.events import Event, for_both
from gmtravel.campaign.ship import S, Settings, Ship, without_options
from gmtravel.campaign.voyage import Landing, Progress, Voyage
from gmtravel.charts.chart import EarnedLane
from gmtravel.charts.places import Leg, Place, Stop
from gmtravel.common.errors import Barred
from gmtravel.dice.live import LiveRolls, Roll, known_rolls
from gmtravel.dice.rolls import Rolls
from gmtravel.routing.refuelling import Aboard
from gmtravel.travel import accounts, events, fuel, legs, maintenance
from gmtravel.travel.bars import bars
from gmtravel.travel.context import (
    ARRIVED,
    GIVEN_UP,
    UNDER_WAY,
    Act,
    Aftermath,
    Context,
    Halts,
    Step,
)
from gmtravel.travel.drive import Drive
from gmtravel.travel.passengers import without_guests
from gmtravel.travel.routes import as_found
from gmtravel.travel.triggers import Happened, Moment, Trigger
from gmtravel.travel.upkeep import (
    Ailment,
    as_told,
    pass_time,
    recoveries,
    sickened,
)


class Flight(Generic[S]):
    def __init__(
        self,
        drive: Drive[S],
        ctx: Context[S],
        rolls: LiveRolls,
        halts: Halts,
        triggers: Sequence[Trigger] = (),
    ) -> None:
        self.triggers = triggers
        self.drive, self.ctx, self.rolls, self.halts = drive, ctx, rolls, halts
        self.voyage = voyage = ctx.ship.voyage or Voyage(drive.name, (), {})
        stays = halts.waits and not (
            halts.after_hours and (voyage.under_way or voyage.seed is not None)
        )
        stays |= bool(voyage.choices and not voyage.progress.choice)
        unknown = voyage.landing and voyage.landing.unknown
        self.flying = bool(voyage.stops) and not stays and not unknown
        self.ship: Ship[S] = drive.prepare(ctx, rolls) if self.flying else ctx.ship
        self.events: list[Event] = []
        self.scenes: list[Event] = []
        self.outcome: str = UNDER_WAY
        self._worst: str = ARRIVED
        self._held: Sequence[str] = ()
        self._passed: list[Ailment] = []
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
        voyage, due = self.voyage, self.ship.clock + self.voyage.wait
        before = self._now() if self.triggers else self.ship
        elapsed = pass_time(
            self.drive,
            self.ship,
            max(0, clock - self.ship.clock),
            self.rolls,
            aboard=voyage.landing.aboard if voyage.landing else 1,
            stop_for_perils=stop_for_perils,
        )
        self.ship = elapsed.ship
        self._passed += elapsed.passed
        self.add(elapsed.events)
        self._lapse(before.clock)
        self.voyage = voyage._replace(wait=max(0, round(round(due, 9) - self.ship.clock, 9)))
        if self.ship.clock > before.clock:
            self._fire(lambda trigger, ctx: trigger.time_passed(ctx, before, self.rolls))

    def _lapse(self, since: float) -> None:
        if after := self.drive.lapse(self.ctx.aboard(self.ship), since, self.rolls):
            self.ship = sickened(after.ship, after.sick)
            self.add([each.with_fields({"ship": self.ship.key}) for each in after.events])
            self._tell(as_told(after.sick, self.ship))

    def _fire(self, call: Callable[[Trigger, Context[Settings]], Happened | None]) -> None:
        """Call each trigger, with the ship and its voyage as they are now."""
        for trigger in self.triggers:
            ship = self.ship._replace(voyage=self.voyage if self.voyage.stops else None)
            if happened := call(trigger, self.ctx.aboard(ship)):
                self.ship = cast(Ship[S], happened.ship._replace(voyage=self.ship.voyage))
                self._tell_dated(happened.events)

    def _reach(self, moment: Moment, leg: Leg) -> None:
        self._fire(lambda trigger, ctx: trigger.at(moment, ctx, leg, self.rolls))

    def _tell_dated(self, happened: Iterable[Event]) -> None:
        """Tell of events that may have their own dates."""
        key, now = self.ship.key, self.ship.clock
        self.add(
            [e.with_fields({"ship": key, "at": now if e.at is None else e.at}) for e in happened]
        )

    def _pay_for_fuel(self, amount: float, source: str) -> None:
        ctx = self.ctx.aboard(self.ship)
        self.ship, paid = accounts.pay_for_fuel(self.drive, ctx, amount, source)
        self._tell_dated(paid)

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
            self._tell(for_both(self._stopped))

    def finish(self) -> Act:
        before = {condition for _, condition in self.ctx.ship.ailments()}
        self._tell(recoveries(p for p in self._passed if p[1] in before or p[1].parting))
        rule_keys = self.drive.rule_keys if self._legs else ()
        ship = self._now()
        if self._legs and not ship.voyage:
            ship = without_guests(ship)
        return Act(self.events, ship, self._lanes, rule_keys=rule_keys, held=self._held)

    def _now(self) -> Ship[S]:
        over = not self.voyage.stops or self.halts.on_landing
        return self.ship._replace(voyage=None if over else self.voyage)

    def _tell(self, happened: Iterable[Event], step: int = 0) -> None:
        stamp = {"at": self.ship.clock, "step": step, "ship": self.ship.key}
        self.add([each.with_fields(stamp) for each in happened])

    def add(self, happened: Sequence[Event]) -> None:
        self.events += happened
        self.scenes += (each for each in happened if each.scene)

    def _maintain(self, rolls: Rolls | None) -> bool:
        """Do any upkeep that is due before the ship leaves. Say whether it must wait for that."""
        ctx, voyage = self.ctx.aboard(self.ship), self.voyage
        due = maintenance.due_at(self.drive, ctx, self.ship.place) if ctx.maintain else []
        for job, _, barred, _ in due:
            if barred:
                here = ctx.ship.known().whereabouts
                ctx.warn(f"The {job.name} is due, but cannot be done at {here}. {barred[0]}")
        if not (jobs := [each.job for each in due if not each.barred]):
            return False
        stayed = self.ship.clock - voyage.in_port_since(self.ship.clock)
        self.ship, delay, told = maintenance.work(self.drive, ctx, jobs, stayed, rolls)
        self._tell_dated(told)
        stale = {name for job in jobs for name in job.changes(self.ship.clock)}
        orders = {name: value for name, value in voyage.orders.items() if name not in stale}
        self.voyage = voyage._replace(wait=delay, orders=orders)
        return delay > 0

    def _launch(self) -> bool:
        if self._maintain(self.rolls):
            return True
        held = self.ship.fuel or 0
        self.ship, refuelled = fuel.filled_in_port(
            self.drive, self.ctx.aboard(self.ship), self.voyage.refuel
        )
        if refuelled:
            self._pay_for_fuel((self.ship.fuel or 0) - held, refuelled)
        self.voyage = self.voyage._replace(refuel="")
        ctx = self._context()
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
        self._tell([events.Estimated(figures=estimate.facts, audience="referee")])
        self._tell(filter(None, [self.drive.working(ctx, stops[0].leg)]))
        self._reach("departure", stops[0].leg)
        self.outcome = UNDER_WAY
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
        self._tell([departed])
        ends = f"{self.ship.place.name} to {stop.place.name}"
        self.rolls.occasion = f"a leg of {departed.distance}" if stop.leg.bare else ends

    def _step(self) -> bool:
        stop = self.voyage.stops[0]
        recorded = len(self.rolls.record)
        step = self._navigate(stop)
        self._checks = self.rolls.record[recorded:]
        self._steps, self._leg_steps = self._steps + 1, self._leg_steps + 1
        if not step.outcome and self._steps >= self.drive.most_steps(self.ctx):
            step = step._replace(outcome=GIVEN_UP)
        self._burn(step, stop.leg)
        if not self.voyage.progress.begun:
            self._reach("jump", stop.leg)
        self.ship = self.ship.with_settings(step.changes)  # after paying, so wear changes no price
        place = legs.place_reached(self.ctx, self.ship.place, stop, step)
        wait = max(0, step.hours - self.voyage.led)
        lived = wait if step.aboard_hours is None else step.aboard_hours
        ctx = self._context()._replace(ends_at=place, lands_at=self.ship.now + lived)
        after = self._aftermath(ctx._replace(bound_for=stop.place), stop, step)
        place = after.place or place
        self.ship = sickened(without_options(after.ship, ctx.ship, self.ship), after.sick)
        self._tell([*step.events, *after.events, *as_told(after.sick, self.ship)], self._steps)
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
        )
        self.voyage = self.voyage._replace(landing=landing, wait=wait, led=0, choices=())
        return not self.halts.at_jump

    def _navigate(self, stop: Stop) -> Step:
        with self.rolls.hushed(any(hazard.secret for hazard in stop.leg.perils)):
            return self.drive.navigate(self._context(), stop.leg, self.rolls)

    def _aftermath(self, ctx: Context[S], stop: Stop, step: Step) -> Aftermath[S]:
        return self.drive.aftermath(ctx, stop.leg, step, self.rolls)

    def _stay(self, ctx: Context[S], stop: Stop) -> tuple[float, float]:
        return fuel.hours_in_port(self.drive, ctx, stop, self.rolls)

    def _burn(self, step: Step, leg: Leg) -> None:
        self._fuel += step.fuel
        ship = self.ship
        if ship.fuel is not None:
            if step.fuel > ship.fuel + 1e-9:
                self._tell([events.RanDry()], self._steps)
            ship = fuel.holding(ship, Aboard(ship.fuel - step.fuel, ship.unrefined))
        self.ship = ship
        if ship.fuel is None and ship.funds is not None:  # with no tank, fuel is paid as it burns
            self._pay_for_fuel(step.fuel, "unrefined" if leg.unrefined else "refined")

    def _land(self, landing: Landing) -> bool:
        voyage = self.voyage._replace(landing=None)
        stop, *rest = self.voyage.stops
        moved = landing.place != self.ship.place
        self.ship = self.ship._replace(place=landing.place, lost=landing.lost)
        self.outcome = landing.outcome or UNDER_WAY
        if landing.outcome:
            self._end_leg(landing, landing.place if moved else None)
        if landing.there or (landing.outcome and moved and landing.place.key and not landing.lost):
            self._reach("arrival", stop.leg)
        ctx = self.ctx.aboard(self.ship)
        if landing.there:
            self.outcome = self._worst = self._worst if self.outcome == ARRIVED else self.outcome
            needs, wait = self._stay(ctx, stop) if rest else (0, 0)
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
            strayed, self._strayed = leg, moved
            if moved:
                self._tell(fuel.survey(self.drive, ctx))
                strayed = legs.in_unit(leg, self.drive.unit)._replace(
                    lane=None, bare=False, perils=()
                )
            stops = () if landing.final else (stop._replace(leg=strayed), *rest)
            self.voyage = Voyage(
                voyage.drive, stops, voyage.orders, astray=landing.outcome, ask=voyage.ask
            )
            return False
        progress = Progress(voyage.progress.first, True, landing.memo)
        stops = (stop._replace(leg=leg), *rest)
        self.voyage = voyage._replace(stops=stops, progress=progress, choices=landing.choices)
        return not landing.outcome

    def _end_leg(self, landing: Landing, place: Place | None) -> None:
        self._tell_checks()
        self._tell([events.LegEnded(outcome=self.outcome, arrived=landing.there)])
        if place:
            self._tell([events.Moved(place=place, audience="referee" if landing.lost else "all")])
        system = place and place.key and not self.voyage.seed and self.ctx.chart().system(place)
        if place and system and system.zone == "red":
            self._tell(
                [events.EnteredRedZone(place=place, audience="referee" if landing.lost else "all")]
            )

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
            self._tell(for_both(told))
        self._leg_steps = 0

    def _stopped(self, players: bool) -> events.VoyageStopped:
        ship = self._now().known() if players else self._now()
        stopped = events.VoyageStopped(
            drive=self.drive.name,
            outcome=self.outcome,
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

    def _context(self) -> Context[S]:
        must_misjump = self.ctx.must_misjump and not self._steps
        progress = self.voyage.progress
        ctx = self.ctx._replace(ship=self.ship, progress=progress, must_misjump=must_misjump)
        return ctx.flying(self.voyage.stops[0].leg)
