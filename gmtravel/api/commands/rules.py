"""List, show or change the rules and rulings."""

from typing import Annotated

from gmtravel import results, systems
from gmtravel.api.command import command
from gmtravel.api.session import Session
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold
from gmtravel.common.options import Argument
from gmtravel.common.yaml_files import parse_document
from gmtravel.rulebook.book import open_rulebook
from gmtravel.rulebook.house_rules import split_key, typed_rule
from gmtravel.rulebook.shipped import OWN_ENCOUNTERS, Rule, sections

HELP_PANEL = "The campaign"
Key = Annotated[str, Argument("The rule's key, such as frontier.timing.", "KEY")]


@command("rules list frontier", "rule")
def list_(
    session: Session,
    about: Annotated[str, Argument("A game, or part of a rule's key.", "TEXT")] = "",
) -> results.RuleList:
    """List the rules, with their sources and values."""
    book = session.known_book
    keys = [(section, name) for section in sections() for name in book.names(section)]
    rules = [book.rule(*key) for key in keys if fold(about) in fold(".".join(key))]
    if not rules:
        known = ", ".join(sections())
        raise BadInput(f"No rule's key has '{about}' in it. The sections are {known}.")
    return results.RuleList(rules=[_details(book.explained(rule)) for rule in rules])


@command("rules show frontier.symptoms.fever", "rule")
def show(session: Session, key: Key) -> results.RuleDetails:
    """Show one rule, with its source and its value."""
    from gmtravel.campaign.yaml_edit import as_written

    rule, value = session.known_book.look_up(key)
    details = _details(session.known_book.explained(rule))
    return details.with_fields(
        {"value": value, "_yaml": "" if value is None else as_written(value)}
    )


@command("rules set frontier.jump_speed 200", kind="writes")
def set_(
    session: Session,
    key: Key,
    value: Annotated[
        str, Argument("Its new value, in YAML.", "VALUE", repeat=True, joined=" ")
    ] = "",
) -> results.RuleSet:
    """Change a rule, by writing it in house-rules.yaml."""
    from gmtravel.campaign.yaml_edit import edited, put_rule

    path = session.need_campaign().house_path
    word = f"{key}={value}" if value else key
    key, document, _ = typed_rule(word)
    section, name, steps = split_key(key)
    keys = (section,) if (section, name) == OWN_ENCOUNTERS else (section, name, *steps)
    house_rules = session.need_campaign().house_rules
    with edited(path, session.common.dry_run) as draft:
        put_rule(draft.data, keys, document.data)
        try:
            systems.checked(open_rulebook(parse_document(draft.text, str(path))))
        except BadInput:
            # Blame what was typed, if that is at fault, and not a line that is not in the file yet.
            systems.checked(open_rulebook(house_rules, (word,)))
            raise
    return results.RuleSet(key=".".join(keys), value=document.data, _typed=word.partition("=")[2])


def _details(rule: Rule) -> results.RuleDetails:
    return results.RuleDetails(
        name=rule.key,
        key=rule.key,
        origin=rule.origin,
        about=rule.about,
        ours=rule.ours,
        changed=rule.changed,
        value=rule.value and rule.value.data,
    )
