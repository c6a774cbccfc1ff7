"""The one place where time passes.

It goes from one dated event to the next: the played ship's, those of every ship that has been
dispatched, the arrivals of ships that were played ahead, and the scenes of triggers.
"""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from gmtravel.campaign.events import Audience, seen_by
from gmtravel.campaign.ship import Settings
from gmtravel.dice.live import LiveRolls, Roll
from gmtravel.travel import events
from gmtravel.travel.context import Act
from gmtravel.travel.flight import Flight
from gmtravel.travel.legs import is_charted
from gmtravel.travel.tracks import Call, follow
from gmtravel.travel.upkeep import perils_due


class Track(NamedTuple):
    """A ship on the timeline. If it has no flight, it only makes the calls that are listed."""

    name: str
    party: bool
    calls: list[Call]
    flight: Flight[Settings] | None = None

    def is_at(self, call: Call) -> bool:
        """Say whether this ship is there when another ship makes a call."""
        stay = next((c for c in reversed(self.calls) if c.arrived <= call.arrived), None)
        return bool(stay and call.arrived <= stay.left and stay.place.is_at(call.place))

    def is_flying_through(self, clock: float) -> bool:
        """Say whether this ship lives through a moment now, and did not in an earlier command."""
        return bool(self.flight and self.flight.ctx.ship.clock < clock)


class Timeline:
    def __init__(self, own: Track, others: Sequence[Track], met: Iterable[events.Met]) -> None:
        """`met` has the journal's meetings. Only the played ship goes through one a second time."""
        assert own.flight
        self.own, self.flight, self.tracks = own, own.flight, [own, *others]
        self.ctx, self.halts = own.flight.ctx, own.flight.halts
        self.dispatched = [(each, each.flight) for each in others if each.flight]
        start = self.ctx.ship.clock
        self._end = round(start + self.halts.after_hours, 9)
        since = min([start, *(flight.ship.clock for _, flight in self.dispatched)])
        recorded = [(c, track) for track in self.tracks for c in track.calls if c.arrived > since]
        self._recorded = sorted(recorded, key=lambda arrival: arrival[0].arrived)
        pairs = ((each.at, each.arriving, name) for each in met for name in each.there)
        self._met = {
            (at, frozenset(names))
            for at, *names in pairs
            if not (own.name in names and own.is_flying_through(at or 0))
        }
        self._rolls: dict[str, list[Roll]] = {track.name: [] for track, _ in self.dispatched}

    def run(self) -> Act:
        flight, halted = self.flight, False
        while not halted:
            coming = [each.due for _, each in self.dispatched]
            coming += [call.arrived for call, _ in self._recorded[:1]]
            moment = min(flight.due, self._end, *coming)
            if self.halts.scenes:
                moment = flight.next_scene(moment)
            waits_for_medic = self.ctx.in_campaign and flight.flying and not self.halts.on_landing
            flight.pass_to(moment, stop_for_perils=waits_for_medic)
            self._others_until(flight.ship.clock)
            if waits_for_medic and any(perils_due(flight.ship)):
                break
            halted = self._own_moment()
            if flight.ship.clock >= self._end or not (flight.flying or self.halts.waits):
                break
        flight.stop()
        return self._act(halted)

    def _others_until(self, clock: float) -> None:
        """Fly the dispatched ships up to a time, in order of date."""
        while self.dispatched:
            track, flight = min(self.dispatched, key=lambda pair: pair[1].due)
            if flight.due > clock or flight.voyage.seed is None:
                break
            self._recorded_until(flight.due)
            # Its dice hang on nothing else, so it flies alike however the time is cut up.
            flight.rolls = LiveRolls(flight.voyage.seed)
            flight.pass_to(flight.due)
            flight.voyage = flight.voyage._replace(seed=next_seed(flight.rolls.seed))
            self._step(track, flight)
            self._rolls[track.name] += flight.rolls.record
        self._recorded_until(clock)

    def _recorded_until(self, clock: float) -> None:
        while self._recorded and self._recorded[0][0].arrived <= clock:
            self._meetings(*self._recorded.pop(0), recorded=True)

    def _own_moment(self) -> bool:
        """Do all that is due now, and say whether to stop for a scene."""
        while self.flight.due <= self.flight.ship.clock + 1e-9 and not self._must_wait():
            self._step(self.own, self.flight)
        return self._has_scene()

    def _must_wait(self) -> bool:
        """Say whether the next act must wait, because the time is up or a scene comes first."""
        flight, act = self.flight, self.flight.next_act
        last_act = "roll" if self.halts.before_roll else "launch" if flight.hours else ""
        if act == last_act and flight.ship.clock >= self._end:
            return True
        # An encounter on departure is played before the jump's dice are rolled.
        met = any(each.scene == "encounter" for each in flight.scenes[-1:])
        begins = act == "launch" or (act == "roll" and (flight.voyage.progress.begun or met))
        return begins and self._has_scene()

    def _step(self, track: Track, flight: Flight[Settings]) -> None:
        before = len(flight.events)
        flight.act()
        if self.tracks[1:]:
            for call in follow(track.calls, seen_by(flight.events[before:], players=False)):
                self._meetings(call, track)

    def _has_scene(self) -> bool:
        if not (self.halts.scenes and self.ctx.in_campaign):
            return False
        scenes = seen_by(self.flight.scenes, self.ctx.players)
        landing = self.flight.voyage.landing
        # What befalls a step that goes astray is played when it lands, where time stops anyway.
        if landing and landing.outcome and not landing.there:
            return any(not each.step or isinstance(each, events.FellIll) for each in scenes)
        return bool(scenes)

    def _meetings(self, call: Call, arriving: Track, *, recorded: bool = False) -> None:
        if not is_charted(call.place):
            return
        there = [
            track
            for track in self.tracks
            if track is not arriving and track.is_at(call)
            if not recorded or track.is_flying_through(call.arrived)
            if (call.arrived, frozenset((track.name, arriving.name))) not in self._met
        ]
        self._met |= {(call.arrived, frozenset((each.name, arriving.name))) for each in there}
        ours = [each for each in there if each.party and arriving.party]
        seen: dict[Audience, list[Track]] = {"referee": there, "players": ours}
        for audience, ships in seen.items():
            if ships:
                played = any(each.party or each is self.own for each in (arriving, *ships))
                met = events.Met(
                    place=call.place,
                    arriving=arriving.name,
                    there=tuple(each.name for each in ships),
                    at=call.arrived,
                    scene="meeting" if played else "",
                    audience=audience,
                )
                # The players' log tells only of their own ships, so one of those must carry it.
                unseen = audience == "players" and not self.own.party
                flights = (each.flight for each in (arriving, *ships) if each.flight and unseen)
                next(flights, self.flight).tell(met)

    def _act(self, halted: bool) -> Act:
        act, clock = self.flight.finish(), self.flight.ship.clock
        first = [events.TimeSpent(hours=self.flight.hours)] if self.halts.waits else []
        known = seen_by(self.flight.scenes, players=True)
        last = [events.Halted(audience="all" if known else "referee")] if halted else []
        return act._replace(events=[*first, *act.events, *last], others=list(self._others(clock)))

    def _others(self, clock: float) -> Iterator[Act]:
        for track, flight in self.dispatched:
            if flight.flying and flight.ship.clock < clock:
                flight.rolls = LiveRolls(next_seed(flight.voyage.seed or 0) + 1)
                flight.pass_to(clock)
                self._rolls[track.name] += flight.rolls.record
            if flight.voyage.choices:
                flight.voyage = flight.voyage._replace(seed=None)
            act = flight.finish()
            if act.ship == flight.ctx.ship:
                continue
            stamp = {"ship": flight.ship.key, "ship_name": track.name, "scene": ""}
            stamp |= {"held": " ".join(act.held[:1])}
            stamp |= {} if track.party else {"audience": "referee"}
            told = [
                event.with_fields({name: stamp[name] for name in stamp if name in event.kinds})
                for event in (act.events if track.party else seen_by(act.events, players=False))
                if not (isinstance(event, events.Departed) and event.resumed)
            ]
            rolls = [
                roll._replace(
                    label=f"{track.name}/{roll.label}", secret=roll.secret or not track.party
                )
                for roll in flight.with_secrets(self._rolls[track.name])
            ]
            yield act._replace(events=told, rolls=rolls)


def next_seed(seed: int) -> int:
    return Random(seed).getrandbits(48) or 1
