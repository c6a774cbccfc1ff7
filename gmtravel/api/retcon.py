"""Changing one roll of an old entry, and playing all the later entries again.

Every entry is first played unchanged, to prove that it still goes as the journal says. An entry
that the changed roll makes no difference to is then kept exactly as it was saved.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import NamedTuple

from gmtravel import results
from gmtravel.api.inputs import open_session, read_call, standing_options
from gmtravel.api.play import perform, reported
from gmtravel.api.saving import append
from gmtravel.api.session import Replay, Session, fresh_seed
from gmtravel.campaign.entries import Entry, Stored, stored_event
from gmtravel.campaign.events import Event
from gmtravel.campaign.folder import Campaign
from gmtravel.campaign.house_changes import HOUSE_RULES, RulesChanged
from gmtravel.campaign.journal import Rehearsal, locked, overtaken
from gmtravel.campaign.migration import WORDS, inputs_from_words
from gmtravel.campaign.reminders import CHANGED
from gmtravel.campaign.sheets import CampaignSheet, ShipFile, as_it_was, changed_names
from gmtravel.campaign.state import FLEET, KNOWS_LANE, KNOWS_PLACE, SHEET, as_stored
from gmtravel.common.errors import Barred, Refusal
from gmtravel.common.money import exact, in_currency
from gmtravel.common.options import Options
from gmtravel.common.wording import without_sentences
from gmtravel.dice.live import Roll
from gmtravel.render.story import scene_text, title_of
from gmtravel.travel.context import Act
from gmtravel.travel.events import Described, Halted, LegEnded, Located, VoyageStopped

_UNCOMPARED = ("unit", "left_by", "disables", "stacks", "note", "parting", "peril")
# The last two can name a reminder that has since been reworded or struck out.
_BOOKKEEPING = (SHEET, KNOWS_PLACE, KNOWS_LANE, CHANGED, "contracts_met")


class _Reading(NamedTuple):
    """How an entry's command was given."""

    typed: Options
    standing: Options
    players: bool
    names: Mapping[str, str]
    refuels_first: bool = True  # in older entries, a ship left with the fuel that it had
    most_hours: float = math.inf  # it stops where a scene was, before a reroll removed the scene


class _Replayed(NamedTuple):
    session: Session
    act: Act
    entry: Stored | None  # None for the players' dry run, which saves nothing even in memory


class _Past(Campaign):
    """A campaign as it stood before an entry. What is played on it is only kept in memory."""

    def __init__(self, session: Session, depth: int) -> None:
        assert session.journal
        super().__init__(session.need_campaign().folder)
        self.session, self._journal = session, Rehearsal(session.journal, depth)
        self._present = session.need_campaign().ship_files
        self._then: object = None
        self._current = session.need_campaign().ship_file().sheet.key

    @property
    def sheet(self) -> CampaignSheet:
        return super().sheet.with_values({"ship": self._current})

    @property
    def journal(self) -> Rehearsal:
        return self._journal

    @cached_property
    def digest(self) -> str:
        return super().digest

    def _go_back(self, entry: Entry, names: Mapping[str, str]) -> None:
        """Give the ships and people the names that they had, and leave out later ships."""
        noted = (each.after for each in entry.effects if each[:3] == FLEET)
        ships = next(noted, self.journal.ledger.values.get(FLEET))
        if any(file.sheet.party for file in self._present):  # or else the current ship is the party
            self._current = entry.ship
        if self._then != (ships, names):
            self._then = ships, names
            keys = ships if isinstance(ships, list) else None
            self.ship_files: list[ShipFile] = [as_it_was(f, keys, names) for f in self._present]

    def return_to_present(self) -> None:
        self.ship_files, self._then = self._present, None
        self._current = self.session.need_campaign().ship_file().sheet.key

    def readings(self, entry: Entry) -> Iterator[_Reading]:
        """Give each way that an entry's command may have been given. Old entries do not say."""
        if entry.standing is not None:
            yield _Reading(entry.inputs, entry.standing, entry.players, entry.names)
            return
        today = {key: as_stored(value) for key, value in standing_options(self.session).items()}
        typed, guesses = dict(entry.inputs), list[tuple[Options, Options]]()
        if entry.migrated:  # format 1 never halted for a scene
            guesses += [(typed, today | {"halt": False}), (typed, {"halt": False})]
        else:
            for keys in (today.keys(), ("mod", "layover", "halt"), ()):
                standing = {key: typed[key] for key in keys if key in typed}
                guesses.append(({k: v for k, v in typed.items() if k not in standing}, standing))
            guesses.append((typed, today))
        for names in ({}, changed_names(self._present)):
            for players in (False, True):
                yield from (_Reading(*guess, players, names) for guess in guesses)

    def play(self, entry: Entry, how: _Reading, anew: Options, again: Collection[int]) -> _Replayed:
        """Play an entry with the options `anew`, and roll only the rolls at the indexes `again`."""
        self._go_back(entry, how.names)
        host = self.session.host._replace(campaign=self, standing=how.standing)
        named = (file.sheet.name for file in self.ship_files if file.sheet.key == entry.ship)
        ship, inputs = next(named, entry.ship), dict(how.typed)
        if isinstance(words := inputs.pop(WORDS, None), list):
            parameters = open_session(entry.command, {"ship": ship}, {}, host).parameters
            inputs = inputs_from_words(words[len(entry.command.split()) :], parameters.values())
        arguments = inputs.pop("", ())
        assert isinstance(arguments, list | tuple)
        # A dispatched ship's dice all follow from this seed.
        seed = entry.seed if entry.command == "dispatch" else None
        if entry.command == "crew move" and "ship" not in inputs:
            ship = ""  # it looks aboard every ship, unless one is named
        inputs |= {"ship": ship or None, "drive": None, "players": how.players, "ask": None}
        inputs |= {"roll": None, "seed": seed} | {k: v for k, v in anew.items() if v is not None}
        opened = open_session(entry.command, inputs, {}, host)
        opened.own_chart = self.session.own_chart
        replayed = read_call(opened, arguments, inputs)
        replayed.bars.override = self.session.common.override or replayed.bars.override
        replayed.replay = Replay(entry, again, how.most_hours, how.refuels_first)
        self.journal.offered = None
        act, _ = perform(replayed)
        assert isinstance(act, Act)
        return _Replayed(replayed, act, self.journal.offered)


def retcon(
    session: Session, depth: int, again: Collection[int], rolls: Options, dry: bool
) -> results.Result:
    """Make some rolls again, and replay the later entries.

    The first `depth` entries stay as they are. `again` has the rolls' indexes in the next entry.
    """
    assert session.journal
    ledger, now = session.journal.ledger, session.common
    if offers_seed := dry and now.seed is None and not now.players:
        now = now._replace(seed=fresh_seed())
    lines, offsets = ledger.lines, ledger.in_force[depth:]
    old = list(session.entries(offsets, with_rolls=True))
    saved = list(session.journal.stored(offsets))
    proofs = list(_proved(session, depth, old, saved))
    past, replays = _Past(session, depth), []
    for index, (entry, was, proof) in enumerate(zip(old, saved, proofs, strict=True)):
        if not proof:
            past.journal.keep(was)
            continue
        how, unchanged = proof
        anew: Options = {"roll": rolls or None, "seed": now.seed}
        if index:
            repeatable = now.seed is not None and entry.rolls and entry.command != "dispatch"
            anew = {"seed": (now.seed or 0) + index} if repeatable else {}
        elif dry and now.players:  # their dry runs go by what they know
            how, anew = how._replace(players=True), {**anew, "dry_run": True}
        elif now.ask:
            anew = {**anew, "ask": True}
        changed = () if index else again
        try:
            new = past.play(entry, how, anew, changed)
            if old[index + 1 :] and _lost_its_halt(entry, new):  # later entries keep their dates
                how = how._replace(most_hours=entry.ended - entry.began)
                new = past.play(entry, how, {**anew, "seed": new.session.rolls.seed}, changed)
        except Refusal as refusal:
            if not index:
                raise
            said = f"{_named(session, depth + index + 1, entry)} would no longer make sense"
            # Any command that a reason suggests is for that moment, and would not work now.
            reasons = [without_sentences(each, "`|--override") for each in refusal.reasons]
            raise Barred(
                f"{said}, so nothing has changed. It would be refused like this:",
                *filter(None, reasons if any(reasons) else refusal.reasons),
                "To make the change anyway, `undo` back to before that entry first.",
            ) from None
        replays.append(new)
        if new.entry:
            same = _substance(new.entry) == _substance(unchanged)
            past.journal.keep(was if same else _with_edits(new.entry, entry))
    result = _as_the_reader_sees_it(session, replays[0])
    if old[1:]:
        result = _reported(past, depth, old[1:], result)
    elif (ship := replays[0].session.ship).key != session.ship_file().sheet.key:
        result = result.with_fields({"_ship_option": ship.name})
    if dry:
        by_chance = offers_seed and (not rolls or _has_new_dice(old, replays))
        unsaved = "dry-run-rolled" if by_chance else "dry-run"
        return result.with_fields({"saved": False, "_unsaved": unsaved})
    with locked(past.folder):
        if ledger.lines != lines:
            raise overtaken()
        numbered = enumerate(past.journal.added, depth + 1)
        append(session, "reroll", {"entries": [{"number": n, **entry} for n, entry in numbered]})
    return result


def _has_new_dice(old: Sequence[Entry], replays: Sequence[_Replayed]) -> bool:
    """Say whether the replays made a roll that the old entries did not."""
    kept = Counter(roll.label for entry in old for roll in entry.rolls)
    made = Counter(roll.label for each in replays for roll in each.session.rolls.record)
    return bool(made - kept)


def _lost_its_halt(old: Entry, new: _Replayed) -> bool:
    """Say whether a scene cut an entry short, and is gone from the entry's replay."""
    ends = (each for each in old.events if isinstance(each, VoyageStopped) and not each.ship_name)
    if old.command != "advance" and any(each.interrupted or not each.goal for each in ends):
        return False
    kept = _scenes(old.events, old.rolls) & _scenes(new.act.events, new.session.rolls.record)
    return _halted(old) and not kept


def _halted(entry: Entry) -> bool:
    return any(isinstance(each, Halted) for each in entry.events)


def _scenes(events: Sequence[Event], rolls: Sequence[Roll]) -> set[object]:
    """Identify scenes by their kind, leg and turn on a table, because a reroll can move dates."""
    legs = sum(isinstance(each, LegEnded) for each in events)
    return {
        (each.kind, legs, sum(roll.label.startswith(str(each.get("table"))) for roll in rolls))
        for each in events
        if each.scene
    }


def _as_the_reader_sees_it(session: Session, replay: _Replayed) -> results.Result:
    """Report a replayed entry to the present reader, whoever first played it."""
    played = replay.session
    if session.players and not played.players:
        played.warnings.clear()
    played.common = played.common._replace(players=session.players)
    return reported(played, replay.act, saved=replay.entry is not None)


def _proved(
    session: Session, depth: int, old: Sequence[Entry], saved: Sequence[Stored]
) -> Iterator[tuple[_Reading, Stored] | None]:
    """Replay each entry unchanged, and give how it was played. A deleted note gives None."""
    past = _Past(session, depth)
    for number, (entry, was) in enumerate(zip(old, saved, strict=True), depth + 1):
        proof = None if entry.struck else next(_reproductions(past, entry, was), None)
        if not proof and not entry.struck:
            which = "it" if len(old) == 1 else _named(session, number, entry, "entry")
            raise Barred(
                f"The sheets, the chart or the rules have changed since then, and {which} would go "
                "differently even with the same dice. Nothing has changed. If you made an edit, "
                "put it back. If a newer gmtravel changed a rule, use `undo` and play it again."
            )
        past.journal.keep(was)
        yield proof


def _reproductions(past: _Past, entry: Entry, was: Stored) -> Iterator[tuple[_Reading, Stored]]:
    limits = math.inf, entry.ended - entry.began  # the scene that stopped it may be gone
    for hours, reading, refuels_first in product(limits, past.readings(entry), (True, False)):
        how = reading._replace(refuels_first=refuels_first, most_hours=hours)
        with suppress(Refusal):
            new = past.play(entry, how, {"seed": entry.seed}, again=()).entry
            if new and _outcome(new) == _outcome(was):
                yield how, new


def _outcome(entry: Stored) -> object:
    """Give what an entry did, leaving out the bookkeeping that differs from release to release."""
    effects = {
        (ship, person, field): _voyage_outline(after) if field == "voyage" else _rounded(after)
        for ship, person, field, before, after in entry["effects"]
        if not field.startswith(_BOOKKEEPING) and before != after
        if field != "voyage" or _voyage_outline(before) != _voyage_outline(after)
    }
    rolls = [
        (roll["label"], roll.get("result", "").partition(":")[0], roll.get("target"))
        for roll in entry.get("rolls", ())
    ]
    return effects, rolls


def _voyage_outline(voyage: Stored | None) -> object:
    if not voyage:
        return None
    stops = [(stop["place"], stop["leg"]["distance"]) for stop in voyage["stops"]]
    return _rounded([stops, *map(voyage.get, ("wait", "launched", "astray"))])


def _rounded(value: object) -> object:
    """Copy a stored value without float noise, and without what older releases saved otherwise."""
    if isinstance(value, dict):
        return {key: _rounded(part) for key, part in value.items() if key not in _UNCOMPARED}
    if isinstance(value, list | tuple):
        return list(map(_rounded, value))
    return round(value, 6) if isinstance(value, float) else value


def _substance(entry: Stored) -> object:
    """Give a replayed entry without the record of where its dice came from."""
    rolls = [(roll["label"], roll["value"]) for roll in entry.get("rolls", ())]
    return entry["effects"], entry["events"], rolls


def _with_edits(new: Stored, old: Entry) -> Stored:
    """Carry an old entry's changes to the house rules and the fleet over to its replay."""
    events = [stored_event(each) for each in old.events if isinstance(each, RulesChanged)]
    effects = [list(each) for each in old.effects if each[:3] in (HOUSE_RULES, FLEET)]
    inputs = {k: v for k, v in new.get("inputs", {}).items() if k != "ship" or k in old.inputs}
    return new | {
        "events": new["events"] + events,
        "effects": new["effects"] + effects,
        "inputs": inputs,
    }


def _named(session: Session, number: int, entry: Entry, word: str = "Entry") -> str:
    title = title_of(session.seen_events(entry.events), session.calendar)
    return f"{word} {number} ({entry.command}: {title.rstrip('.')})"


def _reported(
    past: _Past, depth: int, later: Sequence[Entry], first: results.Result
) -> results.Retcon:
    past.return_to_present()
    host = past.session.host._replace(campaign=past)
    now = read_call(open_session("status", {}, {}, host), (), {})
    replayed = now.entries(now.known_entries[depth + 1 :])
    changed = [
        results.Changed(number=number, text=_summary(now, new))
        for number, (old, new) in enumerate(zip(later, replayed, strict=True), depth + 2)
        if _gist(old) != _gist(new)
    ]
    ship, moved = now.ship, ""
    was = past.session.fleet.ship(past.session.ship_file(ship.name))
    if abs(delay := ship.clock - was.clock) > 1 / 60:
        way = "later" if delay > 0 else "earlier"
        moved = f" That is {now.calendar.span(abs(delay))} {way} than before."
    if gain := exact((ship.funds or 0) - (was.funds or 0)):
        amount = in_currency(abs(gain), now.drive.prices(now.ctx).currency)
        moved += f" The ship has {amount} {'more' if gain > 0 else 'less'} than before."
    fields = {
        "number": depth + 1,
        "replayed": len(later),
        "changed": changed,
        "_now": f"Now: {ship.name}, {ship.whereabouts}, {now.calendar.date(ship.clock)}.{moved}",
        "_next": now.steps_after(ship),
    }
    return results.Retcon(**vars(first) | fields)  # type: ignore[arg-type]


def _summary(session: Session, entry: Entry) -> str:
    """Give an entry's title, and the scene for which it stops, if there is one."""
    seen = session.seen_events(entry.events)
    title, scenes = title_of(seen, session.calendar), [each for each in seen if each.scene]
    if scenes and _halted(entry):
        return f"{title} It stops for a scene. {scene_text(scenes[-1], session.calendar)}"
    return title


def _gist(entry: Entry) -> object:
    return round(entry.ended - entry.began, 6), [
        (event.kind, event.get("outcome"), event.get("place"))
        for event in entry.events
        if not (event.explains or isinstance(event, Described | Located))  # old entries have none
    ]
