"""Dates to be reminded of. Some are in `campaign.yaml`, and the rest come from `note --due`."""

from collections.abc import Iterator
from typing import NamedTuple

from gmtravel.campaign.folder import Campaign
from gmtravel.campaign.ledger import Key
from gmtravel.campaign.state import Values, decoded, revealed_key
from gmtravel.common.errors import located

_FIELD = "reminder "


class Reminder(NamedTuple):
    text: str
    due: float
    secret: bool = False


def reminder_key(ship: str, number: int) -> Key:
    return ship, "", f"{_FIELD}{number}"


def _is_revealed(field: str, values: Values) -> bool:
    return revealed_key(field.removeprefix(_FIELD)) in values


def is_reminder(field: str) -> bool:
    return field.startswith(_FIELD)


def reminders(campaign: Campaign, values: Values, party: frozenset[str]) -> list[Reminder]:
    """List the reminders, soonest first. A reminder made on a secret ship is secret."""
    noted = [
        each._replace(secret=(each.secret or ship not in party) and not _is_revealed(field, values))
        for (ship, _, field), value in values.items()
        if is_reminder(field) and value
        for each in [decoded(Reminder, field, value)]
    ]
    return sorted([*written_reminders(campaign), *noted], key=lambda each: each.due)


def written_reminders(campaign: Campaign) -> Iterator[Reminder]:
    for index, each in enumerate(campaign.sheet.reminders):
        with located(campaign.document.where("reminders", index)):
            yield Reminder(each.text, campaign.calendar.moment(each.due, 0), each.secret)
