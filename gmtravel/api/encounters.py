"""Choosing the encounter rules that apply to a ship."""

from collections.abc import Collection

from gmtravel import systems
from gmtravel.api.loader import SECRET_MISTAKE
from gmtravel.api.session import TIME, Session
from gmtravel.campaign.ship import Settings
from gmtravel.charts.chart import Chart
from gmtravel.charts.contents import ZONE_BITS
from gmtravel.common.errors import Ambiguous, BadInput, Mistakes, located
from gmtravel.common.names import fold, slug
from gmtravel.rulebook.book import Rulebook
from gmtravel.rulebook.encounter_rules import EncounterRule, encounter_rules
from gmtravel.travel.drive import Drive
from gmtravel.travel.triggers import Watch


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
            return Watch(rule, hours, _systems_called(session.true_chart, written.at))
    except BadInput:
        if not session.common.chart:
            raise
        return Watch(rule, hours, ())  # the rule is for the campaign's chart, not for --chart


def _systems_called(chart: Chart, text: str) -> Collection[int]:
    """Find the systems that `at` means: a place, a zone, a tag, a base or an allegiance."""
    if chart.place_names.exactly(text) is None:
        if (zone := fold(text).removesuffix("zone")) in ("amber", "red"):
            bit = ZONE_BITS["red" if zone == "red" else "amber"]
            return {number for number, flags in enumerate(chart.systems.flags) if flags & bit}
        if marked := chart.marked(text):
            return marked
    try:
        number = chart.number(chart.find(text))
    except Ambiguous:
        raise
    except BadInput as miss:
        hint = "`at` can also be a tag, a zone (amber or red), a base or an allegiance."
        raise BadInput(f"{' '.join(miss.reasons)} {hint}") from None
    if number is None:
        raise BadInput(f"{text} is empty space, and `at` needs a system.")
    return {number}
