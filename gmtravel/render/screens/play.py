"""The screen after an act of play."""

from collections.abc import Iterator, Sequence

from gmtravel import results
from gmtravel.common.blocks import Block, Grid, Line, Row
from gmtravel.common.options import spoken
from gmtravel.common.wording import listed, typed
from gmtravel.render.screens import body
from gmtravel.render.story import story
from gmtravel.travel.events import Noted
from gmtravel.travel.next_steps import NextSteps


@body.register
def _played(played: results.Played) -> Iterator[Block]:
    yield from story(played.events, played._calendar) or [Line("Done.")]
    yield Line()
    if noted := next((each for each in played.events if isinstance(each, Noted)), None):
        yield Line("Noted in secret." if noted.audience == "referee" else "Noted.", "quiet")
    elif isinstance(played, results.Waited):
        if isinstance(played, results.Flown):
            yield from stand_in_lines(played.stand_ins)
        yield from way_on(played._next)


def stand_in_lines(stand_ins: Sequence[results.StandIn]) -> Iterator[Line]:
    if stand_ins:
        levels = listed(f"{each.skill} {spoken(each.level)}" for each in stand_ins)
        yield Line(f"Stand-ins, for want of anyone with the skill: {levels}.", "quiet")


def way_on(steps: NextSteps) -> Iterator[Block]:
    yield from (Line(reason, "warn") for reason in steps.held)
    for person, peril in steps.perils:
        yield Line(f"{person} faces {peril}. The medic may `treat` first.", "bad")
    if steps.choices:
        yield from (
            Grid(("Choice", "What it costs"), [Row(each) for each in steps.choices]),
            Line(),
        )
        yield from (Line(f"continue --choose {word}", "command") for word, _ in steps.choices)
    yield from (Line(command, "command") for command in steps.needs)
    if steps.kept:
        yield Line(f"Going on keeps {typed(*steps.kept)}, unless you type otherwise.", "quiet")
    if steps.go_on.endswith("--abandon"):
        yield Line("Once that is put right, `continue` goes on. To give the voyage up:", "quiet")
    if steps.go_on:
        yield Line(steps.go_on, "command")
