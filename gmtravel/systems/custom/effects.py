"""What a row of a written drive's table does to the ship and its crew."""

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.ship import Settings
from gmtravel.common.report import Line
from gmtravel.systems.custom.model import Row
from gmtravel.systems.custom.running import LASTS, Jump
from gmtravel.travel.trip import Aftermath, Sickness


def befallen(
    after: Aftermath[Settings], row: Row, jump: Jump, lands_at: float
) -> Aftermath[Settings]:
    ship, events, sick = after.ship, list(after.events), list(after.sick)
    sheet, end = row.sheet, None
    if lasts := row.sums.get("lasts"):
        end = lands_at + lasts.amount(jump.rolls, jump.call(LASTS), jump.names)
    if sheet.say:
        events.append(Line(sheet.say, "warn"))
    if sheet.secret:
        events.append(Line(sheet.secret, "warn", "referee"))
    if sheet.damage:
        ship = ship.suffering(Condition(sheet.damage, ship.now, end))
        events.append(Line(f"Damage: {sheet.damage}.", "bad"))
    if sheet.strand:
        note = "" if end else f"Once it is mended: `set ship no {sheet.strand}`."
        ship = ship.suffering(Condition(sheet.strand, ship.now, end, note=note, bars=True))
        events.append(Line(f"Stranded: {sheet.strand}.", "bad"))
    if sheet.afflict:
        ill = (Condition(sheet.afflict, ship.now if end is None else lands_at, end),)
        sick += [Sickness(person.name, ill) for person in ship.living]
    return after._replace(ship=ship, events=events, sick=sick)
