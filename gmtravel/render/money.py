"""Puts payments and scheduled items into words."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from gmtravel import results
from gmtravel.campaign.calendars import Calendar, without_time
from gmtravel.common.blocks import Grid, Line, Row
from gmtravel.common.money import exact, in_currency
from gmtravel.common.wording import counted, sentence
from gmtravel.travel import events

_MOST_LINES = 6
_MOST_CONTRACTS = 3


def payments(paid: Sequence[events.Paid], *, fuel_told: bool = False) -> Iterator[Line]:
    """Describe payments, with those of the same text together, and then the balance."""
    currency = paid[-1].currency
    alike: dict[tuple[str, str, bool], list[float]] = {}
    for each in paid:
        if each.purpose != "set" and not (fuel_told and each.purpose == "fuel"):
            alike.setdefault((each.text, each.purpose, each.amount > 0), []).append(each.amount)
    for (text, purpose, earned), amounts in list(alike.items())[:_MOST_LINES]:
        total = in_currency(abs(sum(amounts)), currency)
        verb = "On arrival, " * (purpose == "contract") + ("earned" if earned else "paid")
        times = f" ({len(amounts):,} times)" if amounts[1:] else ""
        yield Line(f"{sentence(verb)} {total} for: {text}{times}", "good" if earned else "plain")
    if len(alike) > _MOST_LINES:
        yield Line(f"There were {counted(len(alike) - _MOST_LINES, 'more kind')} of payment.")
    yield Line(f"The ship's funds are now {in_currency(paid[-1].balance, currency)}.")


def when_and_where(when: str, every: object, place: str) -> str:
    """Say when a scheduled item happens, such as `on arriving at Timeon by FY 61.021 00:00`."""
    if place:
        return f"on arriving at {place} by {when}" if when else f"on arriving at {place}"
    first = f"by {when}" if when.startswith("the end") else f"on {when}" * bool(when)
    return f"{first}, and then every {_interval(every)}" if every else first


def _interval(every: object) -> str:
    """Write a length of time such as `28d` as `28 d`, like the others on the screen."""
    return re.sub(r"([\d.]+)(\D+)", r"\1 \2 ", str(every)).strip()


def signed_verb(amount: float | None, currency: str) -> str:
    """Give `pay 500 Cr` or `earn 500 Cr`, or nothing for a plain reminder."""
    if not amount:
        return ""
    return f"{'earn' if amount > 0 else 'pay'} {in_currency(abs(amount), currency)}"


def noted(event: events.Noted, calendar: Calendar) -> Iterator[Line]:
    """Describe a note, with anything that it schedules."""
    prefix = {"moved": "Changed: ", "ended": "Ended: ", "": "Chapter: " * event.chapter}
    when = "" if event.due is None else calendar.as_typed(event.due, event.whole_day)
    terms = "" if event.change == "ended" else when_and_where(when, event.every, event.place)
    if event.amount and terms:
        verb = signed_verb(event.amount, event.currency)
        yield Line(f"{prefix[event.change]}{event.text}: the ship will {verb} {terms}.")
        return
    yield Line(prefix[event.change] + event.text, "title" if event.chapter else "plain")
    if terms:
        yield Line(f"Due {terms}.", "quiet")


def reminder(event: events.ReminderDue, calendar: Calendar) -> Line:
    if event.place:
        return Line(f"At {event.place}{' in time' * event.in_time}: {event.text}", "warn")
    when = calendar.as_typed(event.at or 0, event.whole_day)
    return Line(f"Due {when_and_where(when, None, '')}: {event.text}", "warn")


def coming(due: results.Due, calendar: Calendar) -> str:
    """Describe an item that is still to come, for `status` and `recap`."""
    left = "" if due.hours is None else calendar.span(due.hours)
    if due.at:
        when = f"at {due.at} by {due._when} (in {left})" if left else f"at {due.at}"
    else:
        when = f"in {left}, then every {_interval(due.every)}" if due.every else f"in {left}"
    notes = (signed_verb(due.amount, due._currency), "secret" if due.secret else "")
    about = ", ".join(filter(None, notes))
    return f"{when}: {due.text} ({about})" if about else f"{when}: {due.text}"


def budget(plot: results.Plot) -> Iterator[Line | Grid]:
    """Say which contracts a trip meets or misses, and what it costs and earns."""
    most = _MOST_CONTRACTS if plot._size else len(plot.deadlines)
    for each in sorted(plot.deadlines, key=lambda each: each.met)[:most]:
        verdict = f"{'In time' if each.met else 'Too late'} for" if each._when else "On the way"
        where = f"{each.at} by {each._when}" if each._when else each.at
        said = f"{verdict}: {each.text} ({where}{', secret' * each.secret})"
        yield Line(said, "good" if each.met else "bad")
    if more := plot.deadlines[most:]:
        yield Line(f"--full shows {counted(len(more), 'more contract')}.", "quiet")
    money = plot.money
    only_fuel = not money.earned and money.spent in (0, money.fuel_value)
    if money.funds_after is None and only_fuel:
        return  # the line about fuel has its price
    if not plot._size and money.items_:
        rows = [Row((e.date, e.text, in_currency(e.amount, money.currency))) for e in money.items_]
        yield from (Line(), Grid(("Date", "For", "Amount>"), rows), Line())
    spent, earned = (in_currency(each, money.currency) for each in (money.spent, money.earned))
    said = f"the ship pays {spent} and earns {earned}"
    if money.funds_after is not None:
        said += f", leaving {in_currency(money.funds_after, money.currency)}"
    yield Line(f"{sentence(said)}.", "warn" if (money.funds_after or 0) < 0 else "plain")
    if money.earned and money.profit != exact(money.earned - money.spent):
        result = "profit" if money.profit >= 0 else "loss"
        amount = in_currency(abs(money.profit), money.currency)
        yield Line(f"Counting the worth of the fuel that it burns, that is a {result} of {amount}.")


def statement(accounts: results.Accounts) -> Grid:
    amount = partial(in_currency, currency="")
    rows = []
    if accounts.opening or accounts._has_earlier or not accounts.entries:
        first = "Earlier payments" if accounts._has_earlier else "Opening balance"
        rows.append(Row(("", first, "", "", amount(accounts.opening)), "quiet"))
    for each in accounts.entries:
        paid = amount(-each.amount) if each.amount < 0 else ""
        earned = amount(each.amount) if each.amount > 0 else ""
        cells = (without_time(each.date), each.text, paid, earned, amount(each.balance))
        rows.append(Row(cells, "warn" if each.balance < 0 else "plain"))
    return Grid(("Date", "For", "Paid>", "Earned>", "Balance>"), rows)
