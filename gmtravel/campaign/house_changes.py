"""Changes to the house rules, by hand or by `rules set`. The next entry records them."""

import json

from gmtravel.campaign.events import Event
from gmtravel.campaign.folder import Campaign
from gmtravel.campaign.state import SHEET, Values
from gmtravel.rulebook.house_rules import written_rules

HOUSE_RULES = ("", "", f"{SHEET}house rules")
_LONGEST = 120


class RulesChanged(Event):
    changes: tuple[str, ...]
    explains = True


def house_rules(campaign: Campaign) -> dict[str, str]:
    document = campaign.house_rules
    written = written_rules(document) if document and document.data else ()
    return {
        key: v.data if isinstance(v.data, str) else json.dumps(v.data, ensure_ascii=False)
        for key, v, _ in written
    }


def unrecorded(campaign: Campaign, values: Values) -> tuple[str, ...]:
    noted = values.get(HOUSE_RULES)
    old = noted if isinstance(noted, dict) else {}
    new = house_rules(campaign)
    changes = {
        key: f"now {value}" if len(value) < _LONGEST else "rewritten"
        for key, value in new.items()
        if old.get(key) != value
    }
    changes |= {key: "dropped" for key in old if key not in new}
    return tuple(f"House rule: {key} is {change}." for key, change in changes.items())
