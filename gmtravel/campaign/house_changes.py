"""Changes to the house rules, by hand or by `rules set`. The next entry records them."""

import json
from collections.abc import Iterator, Mapping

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
    return tuple(_differences(noted if isinstance(noted, dict) else {}, house_rules(campaign)))


def _differences(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[str]:
    for key, value in new.items():
        if old.get(key) != value:
            now = f"now {value}" if len(value) < _LONGEST else "rewritten"
            yield f"House rule: {key} is {now}."
    yield from (f"House rule: {key} is dropped." for key in old if key not in new)
