"""`log`, `recap` and `why`, and changes to the past."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence

from gmtravel import results
from gmtravel.campaign.conditions import in_words
from gmtravel.common.blocks import Block, Grid, Line, Row, Tone, tidied
from gmtravel.common.money import in_currency
from gmtravel.common.wording import counted, listed, sentence, typed
from gmtravel.render import money
from gmtravel.render.event_text import effect_for_players
from gmtravel.render.logs.document import calls_table, is_scene, secret_mark
from gmtravel.render.rolls import explained, origin_in_words
from gmtravel.render.screens import body, on_one_screen
from gmtravel.render.screens.play import way_on
from gmtravel.render.sick_list import how_many_have
from gmtravel.render.story import story
from gmtravel.travel.events import Halted

_WHOSE = {"players": "the players' copy", "referee": "with secrets; --players leaves them out"}
_MOST_ROLLS = 200
_MOST_LISTED = 8
_MOST_SCENES = 3


@body.register
def _undone(undone: results.Undone) -> Iterator[Block]:
    verb = "Took back" if undone.action == "undo" else "Restored"
    yield from (Line(f"{verb}: {each}", "title") for each in undone.entries[:_MOST_LISTED])
    if more := undone.entries[_MOST_LISTED:]:
        yield Line(f"And {len(more):,} more.")
    if undone._was_reroll:
        yield Line("That was a reroll, so the entry has its earlier dice again.")
    if undone._now:
        yield Line(undone._now)
    if undone.action == "undo" and undone.entries[1:]:
        yield Line("One `redo` restores them all.", "quiet")


@body.register
def _amended(note: results.Amended) -> Iterator[Block]:
    said = "is struck out." if note.text is None else f"now reads: {note.text}"
    yield Line(f"Entry {note.number} {said}", "title")
    if note._date:
        yield Line(f"It is filed under {note._date}.")
    if note._secret is not None:
        yield Line("It is secret from the players." if note._secret else "The players can see it.")


@body.register
def _retcon(retcon: results.Retcon) -> Iterator[Block]:
    past = [each for each in retcon.events if not isinstance(each, Halted)]
    yield Line(f"Entry {retcon.number} now goes like this:", "quiet")
    yield from (*story(past, retcon._calendar), Line())
    later = counted(retcon.replayed, "later entry", "later entries")
    yield Line(f"Played again, with the same dice: {later}.", "title")
    for each in retcon.changed[:_MOST_LISTED]:
        yield Line(f"  Entry {each.number} has changed: {each.text}", "warn")
    if more := retcon.changed[_MOST_LISTED:]:
        yield Line(f"  And {len(more):,} more: see `log`.", "warn")
    yield from (Line(retcon._now), *way_on(retcon._next))


@body.register
def _log(log: results.Log) -> Iterator[Block]:
    if log._file:
        entries = counted(len(log.entries), "entry", "entries")
        where = f"{'over' if log._replaced else 'to'} {log._file}"
        yield Line(f"Wrote {entries} {where} ({_WHOSE[log.gmtravel_copy]}).")
    elif not log._in_campaign:
        yield Line("With no campaign, nothing is saved or logged.")
    elif not (log.passages or log.calls or log.new_rules):
        yield Line(f"Nothing is logged{log._narrowed}.")
    else:
        if earlier := log._earlier:
            yield Line(f"{earlier:,} earlier: to see them, add --last, --since or --out.", "quiet")
        yield from (calls_table(log), Line()) if log._at else ()
        yield from _whole(log) if log._full else _in_brief(log)
        yield from (Line(text, "quiet") for text in log.new_rules)


def _cells(page: results.Passage, several: bool) -> tuple[str, str, str, str]:
    """Give a passage's row in the log. Several entries show their first and last numbers."""
    numbers = "-".join(map(str, dict.fromkeys((*page.numbers[:1], *page.numbers[-1:]))))
    text = "Chapter: " * (page.kind == "chapter") + page.text + secret_mark(page)
    return numbers, page.date, page.ship if several else "", text


def _whole(log: results.Log) -> Iterator[Block]:
    for page in log.passages:
        *when, text = _cells(page.with_fields({"text": page._heading}), len(log._ships) > 1)
        yield from (Line(", ".join(filter(None, when)), "quiet"), Line(text, "title"))
        for block in page._story:
            if isinstance(block, Line) and is_scene(block, page):
                block = block._replace(tone="warn")
            yield block
        yield Line()


def _rows(page: results.Passage, several: bool) -> Iterator[Row]:
    tone: Tone = "title" if page.kind in ("note", "chapter") else "plain"
    yield Row(_cells(page, several), tone)
    scenes = [each.text for each in page.scenes if each.text != page.text]
    if more := scenes[_MOST_SCENES:]:
        scenes[_MOST_SCENES:] = [f"And {len(more):,} more: see `log --full`."]
    yield from (Row(("", "", "", f"• {text}"), "warn") for text in scenes)


def _in_brief(log: results.Log) -> Iterator[Block]:
    several = len(log._ships) > 1
    told = [page for page in log.passages if not page.housekeeping] or log.passages
    rows = [row for page in told for row in _rows(page, several)]
    yield Grid(("#>", "Date", "Ship" if several else "", "Entry"), rows)
    if long := next((page.numbers for page in told if len(page.numbers) > 1), None):
        yield Line(f"{long[0]}-{long[-1]} gives the first and last entries of that row.", "quiet")
    if folded := len(log.passages) - len(told):
        routine = counted(folded, "routine entry", "routine entries")
        yield Line(f"Add --full to see {routine} too.", "quiet")


@body.register
def _recap(recap: results.Recap) -> Sequence[Block]:
    if recap._file:
        return [Line(f"Wrote the recap to {recap._file} ({_WHOSE[recap.gmtravel_copy]}).")]
    sizes = (sys.maxsize, 12, 8, 5, 3)
    return on_one_screen(recap, (tidied(_recapped(recap, most)) for most in sizes))


def _recapped(recap: results.Recap, most: int) -> Iterator[Block]:
    def part(heading: str, lines: Sequence[str]) -> Iterator[Line]:
        yield from (Line(), Line(heading, "title")) if lines else ()
        yield from (Line(f"  {line}") for line in lines[:most])
        if more := lines[most:]:
            yield Line(f"  And {len(more):,} more: see --full.", "quiet")

    several = len({each.ship for each in recap.happened}) > 1 or len(recap.ships) > 1
    when = "It is" if recap.ships else "The chapter ended on"
    title = ": ".join(filter(None, (sentence(recap.campaign), recap.chapter)))
    yield Line(f"{title}. {when} {recap.date}.", "title")
    earlier = "" if recap._told in ("", recap.chapter) else f", in {recap._told}"
    heading = f"Last time{earlier}" if recap.ships else "What happened"
    yield from (Line(), Line(heading, "title")) if recap.happened else ()
    if more := len(recap.happened[:-most]):
        yield Line(f"Add --full to see {counted(more, 'earlier event')} too.", "quiet")
    rows = [row for page in recap.happened[-most:] for row in _rows(page, several)]
    yield Grid(("", "", ""), [row._replace(cells=row.cells[1:]) for row in rows])
    places = [_whereabouts(each, recap.date) for each in recap.ships]
    places += (each.text for each in recap.sightings)
    places += (f"Ashore: {each}." for each in recap.ashore)
    yield from part("Where everyone is", places)
    if recap.funds is not None:
        yield Line(f"  {recap.ships[0].name} has {in_currency(recap.funds, recap._currency)}.")
    if recap.ships and recap._is_dry:
        yield Line(f"  {recap.ships[0].name} has no fuel left.")
    is_damaged = any(each.name == each.ship for each in recap.ill)
    yield from part("Illness and damage" if is_damaged else "Who is ill", list(_patients(recap)))
    coming = [sentence(money.coming(each, recap._calendar)) for each in recap.coming]
    yield from part("What is coming", coming)


def _patients(recap: results.Recap) -> Iterator[str]:
    alike: dict[str, list[str]] = {}
    groups: dict[str, Counter[str]] = {}
    for each in recap.ill:
        ill = in_words(each.condition)
        if each.group:
            groups.setdefault(each.group, Counter())[ill] += 1
            continue
        if ill.startswith("reduced ") and " becomes " in each.effect:
            ill = each.effect.replace(" becomes ", " is down to ")
        elif each.hours_left:
            ill += f", {recap._calendar.span(each.hours_left)} to go"
        elif effect := effect_for_players(each.effect) if recap._players else each.effect:
            ill += f" ({effect})"
        alike.setdefault(ill, []).append(each.name)
    for ill, who in alike.items():
        names = (f"{name} ({n} times)" if n > 1 else name for name, n in Counter(who).items())
        yield f"{listed(names, most=4) if recap._size else listed(names)}: {ill}."
    for group, counts in groups.items():
        yield f"{group}: {how_many_have(counts)}."


def _whereabouts(ship: results.ShipSummary, date: str) -> str:
    bound = f", bound for {ship._heading_for}" if ship._heading_for else ""
    bound += "" if ship.date == date else f", as of {ship.date}"
    return f"{ship.name}{'' if ship.party else ' (secret)'}: {ship.location}{bound}."


@body.register
def _why(why: results.Explanation) -> Iterator[Block]:
    yield Line(f"Entry {why.number}: {why.text}", "title")
    if why.words:
        yield Line(f"Typed: {typed(*why.words)}", "quiet")
    if why.standing:
        yield Line(f"The campaign's default options: {typed(*why.standing)}", "quiet")
    yield from (Line(), *_dice(why), Line())
    yield from (*(Line(text) for text in why.working if not why._label), Line())
    for key, origin in why.origins.items():
        ours = why._ours[key] and f" Our own ruling in it: {why._ours[key]}"
        yield Line(f"The rule {key} is {origin_in_words(origin)}.{ours}", "quiet")
    yield from (Line(), *(Line(f"Overridden: {reason}", "warn") for reason in why.overridden))


def _dice(why: results.Explanation) -> Iterator[Block]:
    rolls = why._asked_for
    in_all, so_far = Counter(roll.label for roll in rolls), Counter[str]()
    for roll in rolls[:_MOST_ROLLS]:
        so_far[roll.label] += 1
        recurs = in_all[roll.label] > 1 and not why._players
        # It is shown under the name by which `reroll` knows it.
        yield from explained(roll, f"{roll.label}#{so_far[roll.label]}" if recurs else roll.label)
    if not rolls:
        yield Line(f"There are no {'such ' if why._label else ''}dice to show.")
        if why._players:
            yield Line("Saves, and other rolls that could give a secret away, may be hidden.")
    elif len(rolls) > _MOST_ROLLS:
        yield Line(f"{len(rolls) - _MOST_ROLLS:,} more: pick some with --label.", "quiet")
