"""The screen after a command that changes the game, such as `jump` or `advance`."""

from collections.abc import Iterator, Sequence

from gmtravel import results
from gmtravel.campaign.events import Event
from gmtravel.common.blocks import Block, Grid, Line, Row
from gmtravel.common.options import spoken
from gmtravel.common.wording import listed, typed
from gmtravel.render.event_text import all_of, first_of
from gmtravel.render.screens import body
from gmtravel.render.story import story
from gmtravel.travel.events import Departed, Navigated, Noted, ReminderDue
from gmtravel.travel.next_steps import NextSteps

_TO_TELL = "To tell the players part of this, write a `note`. To tell them every word:"
_TO_SHOW = "To record that the players see a ship here and now, and nothing more:"
_NOTHING_TO_CONTINUE = "The voyage is over too, so there is nothing to continue after the scene."
_VOYAGE_OVER = "The voyage is over. `why` shows the rolls, and `status` what to do next."


@body.register
def _played(played: results.Played) -> Iterator[Block]:
    yield from story(_worth_showing(played), played._calendar) or [Line("Done.")]
    own = (each for each in all_of(ReminderDue, played.events) if not each.ship_name)
    for text in dict.fromkeys(each.text for each in own if each.audience == "referee"):
        yield Line(f"Keep this from the players: {text}", "warn")
    yield Line()
    if noted := first_of(Noted, played.events):
        said = "Noted in secret" if noted.audience == "referee" else "Noted"
        yield Line(f"{said}, under {played._calendar.date(noted.at or 0)}.", "quiet")
    elif isinstance(played, results.Waited):
        onward = list(way_on(played._next))
        if isinstance(played, results.Flown):
            first = first_of(Departed, played.events)
            if not (first and first.resumed):  # they were named when the leg began
                yield from stand_in_lines(played.stand_ins)
            if played.saved and played.finished and not (onward or played._players):
                yield Line(_NOTHING_TO_CONTINUE if played.halted else _VOYAGE_OVER, "quiet")
        elif played.halted and played._next.until and not onward:
            yield Line("After the scene, to let the rest of the time pass:", "quiet")
            yield Line(typed("advance", "--until", played._next.until), "command")
        for said, commands in (
            (_TO_TELL, played._next.reveals),
            (_TO_SHOW, played._next.sightings),
        ):
            if commands:
                yield from (Line(said, "quiet"), *(Line(each, "command") for each in commands))
        yield from onward


def _worth_showing(played: results.Played) -> list[Event]:
    """Leave out the navigation rolls that simply succeeded, unless someone gave the dice."""
    if not (played.saved and played._size) or any(r.source != "rolled" for r in played.rolls):
        return list(played.events)
    return [
        each.with_fields({"checks": [c for c in each.checks if c.result != "success"]})
        if isinstance(each, Navigated)
        else each
        for each in played.events
    ]


def stand_in_lines(stand_ins: Sequence[results.StandIn]) -> Iterator[Line]:
    """Name each skill that nobody aboard has, and the level that is assumed for it."""
    if stand_ins:
        skills = listed((each.skill for each in stand_ins), "or")
        levels = listed(spoken(each.level) for each in stand_ins)
        assumed = f"levels {levels} are" if stand_ins[1:] else f"level {levels} is"
        yield Line(f"Nobody aboard has {skills}, so {assumed} assumed.", "quiet")


def way_on(steps: NextSteps) -> Iterator[Block]:
    """Say what stops the ship from going on, and which commands to type next."""
    gives_up = steps.go_on.endswith("--abandon")
    if gives_up:
        yield Line("The voyage cannot go on as it is.", "warn")
    yield from (Line(reason, "warn") for reason in steps.held[:1])  # `continue` gives them all
    for person, peril in steps.perils:
        advice = "The medic can `treat` them before time goes on."
        yield Line(f"{person} faces {peril}. {advice}", "bad")
    if steps.choices:
        yield Grid(("Choice", "What it costs"), [Row(each) for each in steps.choices])
        yield Line()
        yield Line("The voyage waits for a decision. Type one of these:", "quiet")
        yield from (Line(f"continue --choose {word}", "command") for word, _ in steps.choices)
    if steps.needs and not steps.held:
        yield Line("Before the ship can go on:", "quiet")
    yield from (Line(command, "command") for command in steps.needs)
    if steps.kept:
        kept = typed(*steps.kept)
        yield Line(f"`continue` keeps {kept}, unless you give other options.", "quiet")
    if not steps.go_on:
        return
    if gives_up:
        yield Line("If that changes, use `continue`. To end the voyage here instead:", "quiet")
    elif steps.replots:
        look = steps.go_on.replace("continue", "plot")
        yield Line(f"To go on by a new route (`{look}` shows its odds first):", "quiet")
    else:
        yield Line("To go on with the voyage:", "quiet")
    yield Line(steps.go_on, "command")
