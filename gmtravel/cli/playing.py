"""Carrying out a request: hold the lock, call the command, and put what it did in the journal."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from datetime import UTC, datetime

from gmtravel.campaign.entries import Effect, Entry
from gmtravel.campaign.journal import locked, overtaken
from gmtravel.campaign.sheets import ShipFile
from gmtravel.campaign.state import effects_between, knowledge_effects, lane_effect, stated_effect
from gmtravel.cli.desk import Desk
from gmtravel.common.errors import BadInput
from gmtravel.common.report import Block, Line, Picture, Report
from gmtravel.common.wording import listed, typed
from gmtravel.dice.checks import REFEREE
from gmtravel.dice.live import known_rolls
from gmtravel.render.explaining import roll_facts
from gmtravel.travel.context import Act


def carry_out(desk: Desk) -> Report:
    request, options = desk.request, desk.options
    saved_in = desk.file if request.command.kind == "plays" else desk.campaign
    saves = request.command.kind != "asks" and not options.dry_run and saved_in is not None
    # The lock is never held across a prompt. The journal then checks that it has not moved.
    with _lock(desk, saves and not options.ask):
        if saves:
            _ = desk.journal  # nothing is written beside a damaged or a newer one
        done = request.command.function(desk, **request.own)
        act = done if isinstance(done, Act) else Act(done)
        overridden = [Line(f"Overridden: {reason}", "warn") for reason in desk.bars.overridden]
        act = act._replace(report=act.report.then(Report(overridden)))
        if rolled := "roll" in request.command.takes and desk.fetched("rolls"):
            desk.warnings += _unheeded(desk)
        if saves and act.ship and desk.file:
            with _lock(desk, options.ask):
                _save(desk, desk.file, act)
    report = act.report.then(_dice(desk)) if rolled else act.report
    if act.secret and desk.players:
        report = Report([Line("Done.")])
    saved = {"saved": saves} if act.ship else {}
    return report.then(Report([Line(), *_advice(desk, act), *_footnote(desk, act)], saved))


def _unheeded(desk: Desk) -> Iterator[str]:
    if unused := desk.rolls.typed.unused(desk.players):
        yield f"Typed, but never came up: {listed(unused)}."
    # A voyage keeps its modifier for the rolls that are still to come.
    if "mod" in desk.request.typed and desk.options.mod and not desk.request.command.voyage:
        reasons = (reason for roll in desk.rolls.record for reason, _ in roll.modifiers)
        if REFEREE not in reasons:
            yield f"--mod changes no roll of `{desk.request.name}`."


def _lock(desk: Desk, wanted: bool) -> AbstractContextManager[None]:
    return locked(desk.need_campaign().folder) if wanted else nullcontext()


def _save(desk: Desk, file: ShipFile, act: Act) -> None:
    assert act.ship
    campaign, rolls = desk.need_campaign(), desk.rolls.record
    journal = campaign.journal
    if journal is not desk.journal or (desk.replay and desk.replay.line != journal.ledger.lines):
        raise overtaken()
    cited = (*act.rule_keys, *(roll.rule for roll in rolls))
    entry = Entry(
        desk.request.name,
        act.ship.key,
        desk.real_ship.clock,
        act.ship.clock,
        story=[block for block in act.report.blocks if not isinstance(block, Picture)],
        effects=list(_effects(desk, file, act)),
        rolls=rolls,
        trail=act.trail,
        words=[*desk.request.name.split(), *desk.request.words],
        seed=desk.rolls.seed if rolls else None,
        sheets=campaign.digest if rolls else "",
        working=act.working,
        rule_keys=act.rule_keys,
        origins={key: desk.book.origin(key) for key in dict.fromkeys(cited) if key},
        overridden=desk.bars.overridden,
        secret=act.secret,
        saved=datetime.now(UTC).isoformat(timespec="seconds"),
    )
    try:  # what could not be read back would lock the referee out of the campaign
        desk.fleet.ship(file, {**desk.values, **{each[:3]: each.after for each in entry.effects}})
    except BadInput:
        raise BadInput("That would take the ship past a limit, so it was not saved.") from None
    journal.append("reroll" if desk.replay else "do", entry)


def _effects(desk: Desk, file: ShipFile, act: Act) -> Iterator[Effect]:
    assert act.ship
    effects = list(effects_between(desk.real_ship, desk.ctx.ship, act.ship))
    changed = [effect.field for effect in effects if not effect.person]
    # What is set outright counts as played even if it was so already.
    effects += [stated_effect(act.ship, field) for field in act.stated if field not in changed]
    yield from effects
    yield from desk.fleet.sheet_notes(file, [*changed, *act.stated], act.stated)
    ship, values = act.ship, desk.values
    yield from {lane[:2]: lane_effect(ship.key, lane, values) for lane in act.lanes}.values()
    places = [each.place for each in (desk.real_ship, ship) if not each.lost]
    places += [visit.place for visit in act.trail if visit.audience != "referee"]
    places += [stage.place for stage in ship.voyage.stages] if ship.voyage else []
    yield from knowledge_effects(ship.key, places, act.used, values)


def _dice(desk: Desk) -> Report:
    """The seed is the referee's alone, since it would give every secret roll."""
    if not desk.options.json:
        return Report()
    shown = known_rolls(desk.rolls.record, desk.players)
    return Report((), {"rolls": [roll_facts(roll) for roll in shown]}, {"seed": desk.rolls.seed})


def _advice(desk: Desk, act: Act) -> Iterator[Block]:
    """A command to type next keeps to this campaign and this ship. An unsaved voyage has none."""
    if act.ship and (not desk.file or desk.options.dry_run):
        return
    given, where = desk.request.typed, []
    for name, flag in (("ship", "--ship"), ("campaign", "-C")):
        if name in given and name in desk.request.command.common:
            where += [flag, str(given[name])]
    where += ["--players"] * desk.players
    program = "" if desk.in_shell else "gmtravel "
    for block in act.advice:
        if isinstance(block, Line) and block.tone == "command":
            block = block._replace(text=f"{program}{block.text} {typed(*where)}".strip())
        yield block


def _footnote(desk: Desk, act: Act) -> Iterator[Line]:
    if desk.options.dry_run:
        yield Line("A dry run: nothing is saved.", "quiet")
    elif desk.fetched("real_ship") and not desk.file and not desk.request.own.get("out"):
        outside = "" if desk.campaign else ", with no campaign"
        yield Line(f"A stock ship{outside}: nothing is saved.", "quiet")
