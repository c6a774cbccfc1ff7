"""The sentences for each kind of event."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.conditions import in_words
from gmtravel.campaign.events import E, Event, GameEvent
from gmtravel.common.blocks import Block, Grid, Line
from gmtravel.common.money import in_currency
from gmtravel.common.options import spoken
from gmtravel.common.wording import listed, number, sentence, without_sentences
from gmtravel.render import money
from gmtravel.render.sick_list import sick_list, sick_sentences
from gmtravel.travel import events

FUEL_SOURCES = {
    "refined": "with refined fuel",
    "unrefined": "with unrefined fuel",
    "gas-giant": "from a gas giant",
    "water": "from water",
}
# These mark a game's sentence that gives a command, a rule's source or a task for the referee.
_ASIDE = r"(?i)`|the referee|our ruling"
_WITH_ASIDES = events.ValueSet | events.Refuelled | events.Surveyed


def all_of(kind: type[E], told: Iterable[Event]) -> list[E]:
    return [event for event in told if isinstance(event, kind)]


def first_of(kind: type[E], told: Iterable[Event]) -> E | None:
    return next((event for event in told if isinstance(event, kind)), None)


def sentences(blocks: Iterable[Block]) -> Iterator[str]:
    """Turn blocks into plain text, with one line for each row of a table."""
    for block in blocks:
        if isinstance(block, Grid):
            yield from (": ".join(filter(None, row.cells)) for row in block.rows)
        elif isinstance(block, Line) and block.text:
            yield block.text.strip()


def in_order(
    told: Sequence[Event], calendar: Calendar, *, prose: bool = False, players: bool = False
) -> Iterator[Block]:
    """Describe events in order, with all illnesses together and recoveries on one line.

    `prose` gives illnesses as sentences, and `players` leaves out the game's mechanics.
    """
    told = [event for event in told if not (players and event.mechanics)]
    sick = all_of(events.FellIll, told)
    over = all_of(events.Recovered, told)
    paid = all_of(events.Paid, told)
    for event in told:
        if paid and event is paid[0]:
            yield from money.payments(paid, fuel_told=bool(first_of(events.Refuelled, told)))
        elif sick and event is sick[0] and prose:
            yield from (Line(), *sick_sentences(sick, calendar, effects=not players), Line())
        elif sick and event is sick[0]:
            yield from (Line(), *sick_list([("", each) for each in sick], calendar), Line())
        elif over and event is over[0]:
            yield from _recoveries(over)
        elif players and isinstance(event, GameEvent | _WITH_ASIDES):
            yield from map(_without_asides, _words(event, calendar))
        else:
            yield from _words(event, calendar)


def effect_for_players(effect: str) -> str:
    """Take the commands and the tasks for the referee out of a condition's effect."""
    return "; ".join(filter(None, (without_sentences(each, _ASIDE) for each in effect.split("; "))))


def _without_asides(block: Block) -> Block:
    if not isinstance(block, Line):
        return block
    return block._replace(text=without_sentences(block.text, _ASIDE))


def _recoveries(over: Sequence[events.Recovered]) -> Iterator[Line]:
    def who(each: events.Recovered) -> str:
        return listed((name or "the ship" for name in each.people), most=3)

    for each in over:
        if each.parting:
            yield Line(f"{sentence(who(each))}: {each.parting}", "warn")
    for audience in ("all", "referee"):
        plain = [each for each in over if each.audience == audience and not each.parting]
        if ended := "; ".join(f"{in_words(each.condition)} ({who(each)})" for each in plain):
            yield Line(f"Now over: {ended}.", "good")


def _words(event: Event, calendar: Calendar) -> Iterator[Block]:
    date = partial(calendar.date, event.at or 0)
    match event:
        case GameEvent():
            yield from event.words(calendar.span)
        case events.OldStory():
            yield from event.blocks
        case events.Noted():
            yield from money.noted(event, calendar)
        case events.Revealed(what="ship"):
            yield Line(f"The ship {event.text} is seen {event.where}.", "title")
        case events.Revealed(what="place"):
            yield Line(f"{event.text} is now on the party's chart.", "title")
        case events.Revealed(what="encounter"):
            where = f" ({event.where})" if event.where else ""
            yield Line(f"Encounter: {event.text}{where}", "title")
        case events.Revealed():
            yield Line(f"Revealed: {event.text}", "title")
        case events.Dispatched():
            yield Line(f"{event.ship_name} is dispatched to {event.goal}.", "title")
            leaves, due = calendar.date(event.leaves), calendar.date(event.arrives)
            yield Line(f"It leaves {leaves}, and is due {due}.")
            if event.by_way_of:
                yield Line(f"It goes by way of {listed(event.by_way_of, most=10)}.")
        case events.CrewMoved():
            where = f"aboard {event.to}" if event.to else "ashore"
            yield Line(f"Now {where}, at {event.place}: {listed(event.people, most=8)}.", "title")
            if event.waited:
                wait = calendar.span(event.hours)
                yield Line(f"{event.waited} had the earlier date, and waited {wait}.")
        case events.Reordered():
            yield Line(f"New orders: {event.flags}", "quiet")
        case events.Met():
            met = f"{event.arriving} meets {listed(event.there, most=4)} at {event.place.name}"
            yield Line(f"{met}, {date()}.", "warn" if event.scene else "quiet")
        case events.ReminderDue():
            yield money.reminder(event, calendar)
        case events.ContractMissed():
            fee = f" ({in_currency(event.fee, event.currency)} not earned)" if event.fee else ""
            deadline = calendar.as_typed(event.at or 0, event.whole_day)
            late = f"The ship did not reach {event.place} by {deadline}, in time for"
            yield Line(f"{late}: {event.text}{fee}", "bad")
        case events.SuppliesRanOut():
            yield Line(f"The ship's supplies ran out on {date()}.", "bad")
        case events.Overdrawn():
            owed = in_currency(-event.balance, event.currency)
            yield Line(f"The ship ran out of money on {date()}, and owed {owed}.", "bad")
        case events.Encountered():
            yield Line(f"Encounter, {date()}: {event.text}", "warn")
        case events.EnteredRedZone():
            yield Line(f"{event.place.name} is a red zone.", "bad")
        case events.Halted():
            yield Line("Time stops here so that you can play this scene.", "title")
        case events.Abandoned():
            yield Line(f"The voyage to {event.goal} is given up.", "title")
        case events.RanDry():
            yield Line("The tank runs dry.", "bad")
        case events.PerilFaced(person=person, peril=peril):
            yield Line(f"{person} faces {peril}: the referee decides the result.", "warn")
        case events.Treated(person=person, condition=condition):
            yield Line(f"{person} has recovered from the {in_words(condition)}.", "good")
        case events.Refuelled():
            yield from _refuelled(event, calendar)
        case events.Surveyed():
            yield Line(" ".join(_surveyed(event)), "warn")
        case events.ValueSet():
            yield Line(_value_set(event, calendar), "title")
        case events.ConditionsSet():
            yield Line(_conditions_set(event), "title")
        case events.Overridden():
            yield Line(f"Overridden: {event.reason}", "warn")


def _surveyed(event: events.Surveyed) -> Iterator[str]:
    about = ", ".join(filter(None, (event.uwp, event.zone and f"{event.zone} zone")))
    if event.system:
        yield f"{event.system} ({about}) is here." if about else f"{event.system} is here."
    elif event.off_chart:
        yield "This hex is off the chart, so the referee decides what is here."
    else:
        yield "No system is here."
    if event.fuel:
        yield f"The ship can refuel {listed(map(FUEL_SOURCES.__getitem__, event.fuel), 'or')}."
    elif event.nearest_fuel:
        yield f"The nearest fuel is at {event.nearest_fuel}, {event.distance} away."


def _refuelled(event: events.Refuelled, calendar: Calendar) -> Iterator[Line]:
    if event.tank is None or event.fuel is None:
        yield Line(
            f"{event.ship_name} has no tank, so it never runs out, and any fuel is paid for as it "
            "burns. To add a tank: `set tank 40`."
        )
    elif not event.added:
        yield Line("The tank is full already.")
    else:
        paid = f" for {in_currency(event.cost, event.currency)}" if event.cost else ""
        held = f"The tank has {number(event.fuel)} of {number(event.tank)}."
        source = FUEL_SOURCES.get(event.source, "").replace("with ", "of ")
        took = f"in {calendar.span(event.hours)}" if event.hours else ""
        taken = " ".join(filter(None, (number(event.added), event.unit, source, took)))
        yield Line(f"Took on {taken}{paid}. {held}", "title")
        if event.unrefined:
            yield Line(
                "The tank holds unrefined fuel, which makes jumps riskier. Refined fuel clears "
                "that only when less than a parsec's worth is left.",
                "warn",
            )
    if event.from_nowhere:
        yield Line("No system is here, so the referee decides where the fuel came from.", "warn")


def _value_set(event: events.ValueSet, calendar: Calendar) -> str:
    match event.name, event.value:
        case "place", place:
            return f"The ship is now at {place}."
        case "date", float(clock) | int(clock):
            return f"The date is now {calendar.date(clock)}."
        case "lost", lost:
            return f"The ship is {'lost' if lost else 'found'}."
        case "funds", _:
            return "The ship now has no account, so its money is not counted."
        case "supplies", 0:
            return "The ship has no supplies left."
        case "supplies", None:
            return "The ship's supplies are no longer counted."
        case "supplies", float(hours) | int(hours):
            return f"The ship's supplies are full, and last {calendar.span(hours)} away from port."
        case "tank", None:
            return "The ship now has no tank, so its fuel is not counted."
        case "tank", float(size) | int(size):
            return f"The tank now holds up to {number(size)}."
        case "adf", int(rating):
            return (
                f"The ship's ADF rating, the hardest that it can accelerate, is now {rating}. Its "
                f"pace has not changed. To fly faster, add --adf {min(rating, 3)} to `plot`."
            )
        case "party", party:
            return f"The ship {'belongs to' if party else 'is secret from'} the players."
    return f"{sentence(event.name.replace('_', ' '))} is now {spoken(event.value)}."


def _conditions_set(event: events.ConditionsSet) -> str:
    if not event.person:
        rid = f"The ship is repaired, and no longer has {listed(event.lost)}."
        rid = rid if event.lost else "The ship needs no repair."
        return f"The ship has: {event.gained}." if event.gained else rid
    if event.gained:
        return f"{event.person} has {in_words(event.gained)}."
    if event.dead or event.well or not event.lost:
        return f"{event.person} is {'dead' if event.dead else 'well'}."
    if event.lost[0].startswith("reduced "):
        return f"{event.person}'s {event.lost[0].removeprefix('reduced ')} is back to normal."
    return f"{event.person} has recovered from the {in_words(event.lost[0])}."
