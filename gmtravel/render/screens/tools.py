"""`init`, `check`, `rules` and `roll`."""

from collections.abc import Iterator, Mapping

from gmtravel import results
from gmtravel.common.blocks import Block, Grid, Line, Row, bar
from gmtravel.common.wording import counted, number, percent, typed
from gmtravel.render.rolls import origin_in_words
from gmtravel.render.screens import body

_ROOM = 28  # for a rule's value, in a list
_MOST_FACES = 30


@body.register
def _started(started: results.Started) -> Iterator[Block]:
    yield Line(f"The campaign is ready in {started.campaign}.", "good")
    if ship := started._ship:
        skilled = sum(bool(person.skills) for person in ship.crew)
        aboard = f"{len(ship.crew):,} aboard and {skilled:,} of them skilled"
        aboard = aboard if ship.crew else "no crew yet. Add people with `crew add` or `crew import`"
        yield Line(f"{ship.name} is at {ship.place.name}, with {aboard}.")
        if ship.tank is None:
            yield Line("It has no tank, so it never runs out of fuel. `set tank 40` adds one.")
    yield Line("You can edit its YAML files. Work in that folder, or name it with -C.")
    yield from (Line(), Line("To begin:", "quiet"))
    yield Line(typed("status", "-C", started.campaign), "command")


@body.register
def _checked(checked: results.Checked) -> Iterator[Block]:
    ships, systems = counted(checked.ships, "ship"), counted(checked.systems, "system")
    yield Line(f"No mistakes: {ships}, and a chart of {systems}.", "good")


@body.register
def _rules(found: results.RuleList) -> Iterator[Block]:
    rows = [
        Row((r.key, r.origin + "*" * r.changed, _brief(r.value)), "warn" if r.changed else "plain")
        for r in found.rules
    ]
    note = "* marks a house rule. " * any(rule.changed for rule in found.rules)
    yield from (Grid(("Key", "Origin", "Value"), rows), Line())
    yield Line(f"{note}`rules show KEY` explains one.", "quiet")


def _brief(value: object) -> str:
    if isinstance(value, Mapping) and all(isinstance(value[name], str) for name in value):
        value = ", ".join(f"{name} {value[name]}" for name in value)
    if value is None:
        return "(a ruling)"
    return value if isinstance(value, str) and len(value) <= _ROOM else "(a table)"


@body.register
def _rule(rule: results.RuleDetails) -> Iterator[Block]:
    origin = origin_in_words(rule.origin + ", changed" * (rule.changed and rule.origin != "house"))
    yield from (Line(f"{rule.key} is {origin}.", "title"), Line(rule.about))
    if rule.ours:
        yield Line(f"Our own ruling in it: {rule.ours}")
    yield from (Line(), *map(Line, rule._yaml.splitlines()))


@body.register
def _rule_set(rule: results.RuleSet) -> Iterator[Block]:
    yield Line(f"{rule.key} is now {rule._typed}. Earlier log entries do not change.", "good")


@body.register
def _roll(rolled: results.DiceRoll) -> Iterator[Block]:
    if rolled.table:
        yield from (Line(rolled.result, "title"), Line(f"{rolled._dice}: {rolled.total}", "quiet"))
        yield Line(f"The table is {rolled.table}.", "quiet")
        return
    shown = (
        (r.dice, r.faces if 0 < len(r.faces) <= _MOST_FACES else [r.value]) for r in rolled.rolls
    )
    throws = [f"{dice}: {', '.join(map(str, faces))}" for dice, faces in shown]
    yield Line(f"{rolled._dice} = {number(rolled.total)}", "title")
    yield Line("; ".join(throws), "quiet")


@body.register
def _odds(odds: results.DiceOdds) -> Iterator[Block]:
    if odds.table:
        rows = [Row((totals, percent(chance), result)) for totals, chance, result in odds._rows]
        yield Grid((f"{odds._dice}>", "Chance>", ""), rows)
        yield Line(f"The table is {odds.table}.", "quiet")
        return
    rows, or_more, tallest = [], 1.0, max(band.chance for band in odds._bands)
    for low, high, chance in odds._bands:
        totals = number(low) + f" to {number(high)}" * (high > low)
        rows.append(Row((totals, percent(chance), percent(or_more), bar(chance / tallest))))
        or_more -= chance
    yield from (Line(f"{odds._dice}: the mean is {number(odds.mean)}", "title"), Line())
    yield Grid(("Total>", "Chance>", "Or more>", ""), rows)
