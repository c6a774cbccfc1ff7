"""The rules and rulings: what they are, where they come from, and changing them."""

from typing import Annotated, Any

from gmtravel import systems
from gmtravel.cli.command import command
from gmtravel.cli.desk import Desk
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold
from gmtravel.common.options import Argument
from gmtravel.common.report import Block, Grid, Line, Report, Row
from gmtravel.common.yaml_files import parse_document
from gmtravel.render.explaining import origin_in_words
from gmtravel.rulebook.book import open_rulebook
from gmtravel.rulebook.house_rules import split_key, typed_rule
from gmtravel.rulebook.shipped import Rule, sections

Key = Annotated[str, Argument("Such as frontier.timing.", "KEY")]
_ROOM = 28


@command("rules list frontier", "rule")
def list_(
    desk: Desk, about: Annotated[str, Argument("A game, or part of a key.", "TEXT")] = ""
) -> Report:
    """Every table, figure and ruling, with its origin and its present value."""
    book = desk.known_book
    keys = [(section, name) for section in sections() for name in book.names(section)]
    rules = [book.rule(*key) for key in keys if fold(about) in fold(".".join(key))]
    if not rules:
        raise BadInput(
            f"No rule's key has '{about}' in it. The sections are {', '.join(sections())}."
        )
    rows = [
        Row(
            (rule.key, rule.origin + ("*" if rule.changed else ""), _brief(rule)),
            "warn" if rule.changed else "plain",
        )
        for rule in rules
    ]
    note = "* is changed by a house rule. " if any(rule.changed for rule in rules) else ""
    blocks: list[Block] = [
        Grid(("Key", "Origin", "Value"), rows),
        Line(),
        Line(f"{note}`rules show KEY` explains one.", "quiet"),
    ]
    return Report(blocks, {"rules": [_facts(rule) for rule in rules]})


@command("rules show frontier.symptoms.fever", "rule")
def show(desk: Desk, key: Key) -> Report:
    """One rule or a part of it: its reason, its origin and its value."""
    from gmtravel.campaign.yaml_edit import as_written

    rule, value = desk.known_book.look_up(key)
    origin = origin_in_words(desk.known_book.origin(rule.key))
    lines = [Line(f"{rule.key} is {origin}.", "title"), Line(rule.about)]
    if rule.ours:
        lines.append(Line(f"Ours in it: {rule.ours}"))
    written = [] if value is None else as_written(value).splitlines()
    return Report([*lines, Line(), *map(Line, written)], {**_facts(rule), "value": value})


@command("rules set frontier.jump_speed 200", kind="writes")
def set_(
    desk: Desk,
    key: Key,
    value: Annotated[
        tuple[str, ...], Argument("Its new value, in YAML.", "VALUE", repeat=True)
    ] = (),
) -> Report:
    """Write a house rule in the campaign's house-rules.yaml."""
    from gmtravel.campaign.yaml_edit import edited, put_rule

    path = desk.need_campaign().house_path
    word = f"{key}={' '.join(value)}" if value else key
    key, document, _ = typed_rule(word)
    section, name, steps = split_key(key)
    house_rules = desk.need_campaign().house_rules
    with edited(path, desk.options.dry_run) as draft:
        put_rule(draft.data, (section, name, *steps), document.data)
        try:
            systems.checked(open_rulebook(parse_document(draft.text, str(path))))
        except BadInput:
            # Blame what was typed, if that is at fault, and not a line that is not in the file yet.
            systems.checked(open_rulebook(house_rules, (word,)))
            raise
    key = ".".join((section, name, *steps))
    said = f"{key} is now {word.partition('=')[2]}. The log so far stands as it was played."
    return Report([Line(said, "good")], {"key": key, "value": document.data})


def _brief(rule: Rule) -> str:
    value = rule.value.data if rule.value else "(a ruling)"
    if isinstance(value, dict) and all(isinstance(part, str) for part in value.values()):
        value = ", ".join(f"{name} {part}" for name, part in value.items())
    return value if isinstance(value, str) and len(value) <= _ROOM else "(a table)"


def _facts(rule: Rule) -> dict[str, Any]:
    facts = {"name": rule.key, "key": rule.key, "origin": rule.origin, "about": rule.about}
    return {
        **facts,
        "ours": rule.ours,
        "changed": rule.changed,
        "value": rule.value and rule.value.data,
    }
