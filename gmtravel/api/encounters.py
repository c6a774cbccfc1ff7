"""Choosing the encounter rules that apply to a ship."""

from gmtravel import systems
from gmtravel.api.loader import SECRET_MISTAKE
from gmtravel.api.session import TIME, Session
from gmtravel.campaign.ship import Settings
from gmtravel.common.errors import BadInput, Mistakes, located
from gmtravel.common.names import slug
from gmtravel.rulebook.book import Rulebook
from gmtravel.rulebook.encounter_rules import EncounterRule, encounter_rules
from gmtravel.travel.drive import Drive
from gmtravel.travel.encounters import Watch, systems_called


def watches(session: Session, book: Rulebook, drive: Drive[Settings], default: bool) -> list[Watch]:
    """Check the rules against the drive, calendar and chart. `default` adds the game's own."""
    found, mistakes = [], Mistakes()
    for rule in encounter_rules(book, systems.game_of(drive.name).section if default else ""):
        with mistakes.gathered():
            found.append(_watch(session, rule, drive))
    if mistakes.reasons and session.players:
        raise BadInput(SECRET_MISTAKE)
    mistakes.raise_any()
    return found


def _watch(session: Session, rule: EncounterRule, drive: Drive[Settings]) -> Watch:
    written, where = rule.written, rule.document.where
    taken = {slug(spec.label).partition(":")[0] for spec in (*drive.roll_specs, TIME)}
    for label in taken & {spec.label.partition(":")[0] for spec in rule.roll_specs}:
        raise BadInput(
            f"{where('table')}: the {drive.name} drive already has a roll called {label}, so an "
            "encounter table cannot use that name. Rename the table."
        )
    with located(where("every")):
        hours = session.calendar.hours_in(written.every, 0) if written.every else 0
    if not written.at:
        return Watch(rule, hours, None)
    try:
        with located(where("at")):
            return Watch(rule, hours, systems_called(session.true_chart, written.at))
    except BadInput:
        if not session.common.chart:
            raise
        return Watch(rule, hours, ())  # the rule is for the campaign's chart, not for --chart
