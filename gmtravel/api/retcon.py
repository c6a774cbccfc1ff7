"""Playing an old entry again with one roll changed, and then all that came after it."""

from collections.abc import Sequence
from functools import cached_property

from gmtravel import results
from gmtravel.api.inputs import first_look, make_request
from gmtravel.api.play import carry_out
from gmtravel.api.request import Replay, Request
from gmtravel.api.saving import append
from gmtravel.campaign.entries import Entry, Stored, stored, stored_event
from gmtravel.campaign.folder import Campaign
from gmtravel.campaign.house_changes import HOUSE_RULES, RulesChanged
from gmtravel.campaign.journal import Rehearsal, locked, overtaken
from gmtravel.campaign.migration import WORDS, inputs_from_words
from gmtravel.campaign.sheets import ShipFile
from gmtravel.campaign.state import FLEET, SHEET
from gmtravel.common.errors import Barred, Refusal
from gmtravel.common.options import Options
from gmtravel.render.story import title_of


class _Past(Campaign):
    """A campaign as it stood before an entry. Its files are read once, however much is played."""

    def __init__(self, request: Request, depth: int) -> None:
        assert request.journal
        super().__init__(request.need_campaign().folder)
        self.request, self._journal = request, Rehearsal(request.journal, depth)
        self.ships = self._journal.ledger.values.get(FLEET)

    @property
    def journal(self) -> Rehearsal:
        return self._journal

    @property
    def fleet(self) -> dict[str, ShipFile]:
        if not isinstance(keys := self.ships, list):
            return super().fleet
        return {file.sheet.name: file for file in self.ship_files if file.sheet.key in keys}

    def _reach(self, entry: Entry) -> None:
        self.ships = next((each.after for each in entry.effects if each[:3] == FLEET), self.ships)

    @cached_property
    def digest(self) -> str:
        return super().digest

    def play(self, entry: Entry, again: int | None = None, **anew: object) -> results.Result:
        self._reach(entry)
        now, host = self.request.options, self.request.host._replace(campaign=self)
        ship = next(
            (f.sheet.name for f in self.ship_files if f.sheet.key == entry.ship), entry.ship
        )
        inputs = dict(entry.inputs)
        if isinstance(words := inputs.pop(WORDS, None), list):
            look = first_look(entry.command, {"ship": ship}, {}, host)
            inputs = inputs_from_words(
                words[len(entry.command.split()) :], look.parameters.values()
            )
        arguments = inputs.pop("", ())
        assert isinstance(arguments, list | tuple)
        # A dispatched ship's dice all follow from this seed.
        seed = entry.seed if entry.command == "dispatch" else None
        inputs |= {"ship": ship, "drive": None, "players": now.players, "ask": None}
        inputs |= {"roll": None, "seed": seed} | {k: v for k, v in anew.items() if v is not None}
        replayed = make_request(entry.command, arguments, inputs, {}, host)
        replayed.bars.override = now.override or replayed.bars.override
        replayed.replay = Replay(entry.rolls, again)
        if self.request.has_loaded("own_chart") or self.journal.added:
            replayed.own_chart = self.request.own_chart
        return carry_out(replayed)

    def play_on(self, entry: Entry) -> results.Result | None:
        if entry.struck:
            self._reach(entry)
            self.journal.append("do", stored(entry._replace(events=(), effects=())))
            return None
        seed, later = self.request.options.seed, len(self.journal.added)
        repeatable = seed is not None and entry.rolls and entry.command != "dispatch"
        return self.play(entry, seed=(seed or 0) + later if repeatable else None)


def retcon(request: Request, depth: int, again: int, rolls: Options, dry: bool) -> results.Result:
    """`depth` entries stay as they are. `again` is the index of the roll in the next."""
    assert request.journal
    ledger, now = request.journal.ledger, request.options
    lines = ledger.lines
    first, *later = old = list(request.entries(ledger.in_force[depth:], with_rolls=True))
    past = _Past(request, depth)
    _refuse_if_sheets_matter(request, depth, old, past.digest)
    anew = {"roll": rolls or None, "ask": now.ask or None, "seed": now.seed}
    result = last = past.play(first, again, **anew, dry_run=dry and not later)
    for number, entry in enumerate(later, depth + 2):
        try:
            last = past.play_on(entry) or last
        except Refusal as refusal:
            said = f"{_named(request, number, entry)} would no longer make sense"
            raise Barred(f"{said}, so nothing has changed.", *refusal.reasons) from None
    if later:
        result = _reported(request, past, depth, later, result, last)
    if dry:
        return result.with_fields({"saved": False, "_unsaved": "dry-run"})
    with locked(past.folder):
        if ledger.lines != lines:
            raise overtaken()
        pairs = enumerate(zip(past.journal.added, old, strict=True), depth + 1)
        entries = [{"number": number, **_with_edits(*pair)} for number, pair in pairs]
        append(request, "reroll", {"entries": entries})
    return result


def _with_edits(new: Stored, old: Entry) -> Stored:
    """Changes to the house rules and the fleet stay in the journal where they were."""
    events = [stored_event(each) for each in old.events if isinstance(each, RulesChanged)]
    effects = [list(each) for each in old.effects if each[:3] in (HOUSE_RULES, FLEET)]
    return new | {"events": new["events"] + events, "effects": new["effects"] + effects}


def _refuse_if_sheets_matter(request: Request, depth: int, old: list[Entry], digest: str) -> None:
    """An edit must not rewrite history: under today's sheets, the old dice must do as they did."""
    edited = [index for index, entry in enumerate(old) if entry.sheets not in ("", digest)]
    if not edited:
        return
    past = _Past(request, depth)
    for number, entry in enumerate(old[: edited[-1] + 1], depth + 1):
        try:
            past.play_on(entry)
            same = entry.struck or _outcome(past.journal.added[-1]) == _outcome(stored(entry))
        except Refusal:
            same = False
        if not same:
            which = "it" if len(old) == 1 else _named(request, number, entry, "entry")
            raise Barred(
                f"The sheets or the rules have changed since then, and {which} would go otherwise. "
                "Put them back, or `undo` and play it again."
            )


def _outcome(entry: Stored) -> object:
    effects = {tuple(each[:3]): each[4] for each in entry["effects"] if SHEET not in each[2]}
    return effects, [(roll["label"], roll.get("result")) for roll in entry.get("rolls", ())]


def _named(request: Request, number: int, entry: Entry, word: str = "Entry") -> str:
    title = title_of(request.seen_events(entry.events), request.calendar)
    return f"{word} {number} ({entry.command}: {title.rstrip('.')})"


def _reported(
    request: Request,
    past: _Past,
    depth: int,
    later: Sequence[Entry],
    first: results.Result,
    last: results.Result,
) -> results.Retcon:
    past.ships = None
    now = make_request("status", (), {}, {}, request.host._replace(campaign=past))
    replayed = now.entries(now.known_entries[depth + 1 :])
    changed = [
        results.Changed(number=number, text=title_of(now.seen_events(new.events), now.calendar))
        for number, (old, new) in enumerate(zip(later, replayed, strict=True), depth + 2)
        if _gist(old) != _gist(new)
    ]
    ship = now.ship
    assert isinstance(last, results.Played)
    fields = {
        "number": depth + 1,
        "replayed": len(later),
        "changed": changed,
        "_now": f"Now: {ship.name}, {ship.whereabouts}, {now.calendar.date(ship.clock)}.",
        "_next": last._next,
    }
    return results.Retcon(**vars(first) | fields)  # type: ignore[arg-type]


def _gist(entry: Entry) -> object:
    return round(entry.ended - entry.began, 6), [
        (event.kind, event.get("outcome"), event.get("place"))
        for event in entry.events
        if not event.explains
    ]
