"""`log` and `why`."""

from collections import Counter
from collections.abc import Iterator

from gmtravel import results
from gmtravel.common.blocks import Block, Grid, Line, Row
from gmtravel.common.wording import counted, typed
from gmtravel.render.rolls import explained, origin_in_words
from gmtravel.render.screens import body
from gmtravel.render.screens.play import way_on
from gmtravel.render.story import story

_MOST_ROLLS = 200
_MOST_LISTED = 8


@body.register
def _undone(undone: results.Undone) -> Iterator[Block]:
    verb = "Took back" if undone.action == "undo" else "Restored"
    yield from (Line(f"{verb}: {each}", "title") for each in undone.entries[:_MOST_LISTED])
    if more := undone.entries[_MOST_LISTED:]:
        yield Line(f"And {len(more):,} more.")
    if undone._was_reroll:
        yield Line("That was a reroll, so the entry stands as it was before it.")
    if undone.action == "undo" and undone.entries[1:]:
        yield Line("One `redo` restores them all.", "quiet")


@body.register
def _amended(note: results.Amended) -> Iterator[Block]:
    said = "is struck out." if note.text is None else f"now reads: {note.text}"
    yield Line(f"Entry {note.number} {said}", "title")


@body.register
def _retcon(retcon: results.Retcon) -> Iterator[Block]:
    yield from (*story(retcon.events, retcon._calendar), Line())
    later = counted(retcon.replayed, "later entry", "later entries")
    yield Line(
        f"That is entry {retcon.number}. Played again, with the same dice: {later}.", "title"
    )
    for each in retcon.changed[:_MOST_LISTED]:
        yield Line(f"  Entry {each.number} has changed: {each.text}", "warn")
    if more := retcon.changed[_MOST_LISTED:]:
        yield Line(f"  And {len(more):,} more: see `log`.", "warn")
    yield from (Line(retcon._now), *way_on(retcon._next))


@body.register
def _log(log: results.Log) -> Iterator[Block]:
    if log._file:
        wrote = (
            f"{counted(len(log.entries), 'entry', 'entries')} {'over' if log._replaced else 'to'}"
        )
        players = log.gmtravel_copy == "players"
        whose = "the players' copy" if players else "with secrets; --players leaves them out"
        yield Line(f"Wrote {wrote} {log._file} ({whose}).")
    elif not log._in_campaign:
        yield Line("With no campaign, nothing is saved or logged.")
    elif not log.entries:
        yield Line(f"Nothing is logged{' for those dates' * log._narrowed}.")
    else:
        if log._earlier:
            yield Line(f"{log._earlier:,} earlier: use --last, --since or --out.", "quiet")
        yield from _entries(log)


def _entries(log: results.Log) -> Iterator[Block]:
    several, rows = len(log.ships) > 1, []
    for entry in log.entries:
        title = entry.text + " (secret)" * entry.secret
        rows.append(Row((str(entry.number), entry.date, entry.ship * several, title)))
        if log._full:
            yield Line(", ".join(filter(None, rows[-1].cells[:3])), "quiet")
            yield from (Line(title, "title"), *entry._story, Line())
    if not log._full:
        yield Grid(("#>", "Date", "Ship" * several, "Entry"), rows)


@body.register
def _why(why: results.Explanation) -> Iterator[Block]:
    yield Line(f"Entry {why.number}: {why.text}", "title")
    if why.words:
        yield Line(f"Typed: {typed(*why.words)}", "quiet")
    yield from (Line(), *_dice(why), Line())
    yield from (*(Line(text) for text in why.working if not why._label), Line())
    for key, origin in why.origins.items():
        ours = why._ours[key] and f" Ours in it: {why._ours[key]}"
        yield Line(f"{key} is {origin_in_words(origin)}.{ours}", "quiet")
    yield from (Line(), *(Line(f"Overridden: {reason}", "warn") for reason in why.overridden))


def _dice(why: results.Explanation) -> Iterator[Block]:
    rolls = why._asked_for
    in_all, so_far = Counter(roll.label for roll in rolls), Counter[str]()
    for roll in rolls[:_MOST_ROLLS]:
        so_far[roll.label] += 1
        recurs = in_all[roll.label] > 1 and not why._players
        # It is shown under the name by which `reroll` knows it.
        yield from explained(roll, roll.label + f"#{so_far[roll.label]}" * recurs)
    if not rolls:
        yield Line(f"There are no {'such ' * bool(why._label)}dice to show.")
        if why._players:
            yield Line("Saves, and other rolls that could give a secret away, may be kept back.")
    elif len(rolls) > _MOST_ROLLS:
        yield Line(f"{len(rolls) - _MOST_ROLLS:,} more: pick some with --label.", "quiet")
