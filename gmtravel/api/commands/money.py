"""The ship's account: paying, earning and the statement."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.exporting import Force, Out, check_handout, write_handout
from gmtravel.api.options import ROLLING
from gmtravel.api.scheduling import At, Due, Every, item_from, schedule
from gmtravel.api.session import TIME, Session
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.money import Money
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import Duration
from gmtravel.common.records import Counting
from gmtravel.travel.accounts import credit
from gmtravel.travel.context import Act
from gmtravel.travel.events import Paid

HELP_PANEL = "Between jumps"

Amount = Annotated[Money, Argument("How much, such as 500, 18,000 or 1.2MCr.", "AMOUNT")]
Reason = Annotated[str, Argument("What it is for.", "TEXT", repeat=True, joined=" ")]


@command('pay 18,000 "The mortgage" --every 28d', "ship", *ROLLING, kind="plays", roll_specs=[TIME])
def pay(
    session: Session,
    amount: Amount,
    text: Reason = "",
    due: Due = "",
    every: Every = None,
    at: At = "",
) -> Act:
    """Pay money from the ship's funds, now or later.

    To change the amount of a bill, end it with `note --done N`, and add it again.
    """
    return _transfer(session, -_above_zero(amount), text.strip() or "A payment", due, every, at)


@command(
    "earn 60000 Crates --at Timeon --due 20d", "ship", *ROLLING, kind="plays", roll_specs=[TIME]
)
def earn(
    session: Session,
    amount: Amount,
    text: Reason = "",
    due: Due = "",
    every: Every = None,
    at: At = "",
) -> Act:
    """Add money to the ship's funds, now or later.

    With --at and --due it is a contract, which pays only if the ship arrives there in time.
    """
    return _transfer(session, _above_zero(amount), text.strip() or "Income", due, every, at)


def _above_zero(amount: float) -> float:
    if amount <= 0:
        raise BadInput("The amount must be above 0. `pay` takes money out, and `earn` puts it in.")
    return amount


def _transfer(
    session: Session, amount: float, text: str, due: str, every: Duration | None, at: str
) -> Act:
    _funds(session)
    if due or every or at:
        return schedule(session, item_from(session, text, due, every, at)._replace(amount=amount))
    currency = session.drive.prices(session.ctx).currency
    ship, told = credit(session.ship, amount, text, "typed", currency)
    return Act(told, ship)


def _funds(session: Session) -> float:
    session.need_campaign()
    if (funds := session.ship.funds) is None:
        raise Barred(
            f"{session.ship.name} has no account, so its money is not counted. "
            "Open one with what it has, for example: `set funds 50000`."
        )
    return funds


@command("accounts --out accounts.html", "ship")
def accounts(
    session: Session,
    last: Annotated[Counting | None, Option("Show only the last N payments.", "N")] = None,
    out: Out = None,
    force: Force = False,
) -> results.Accounts:
    """Show the ship's statement: each payment, and the balance."""
    check_handout(session, out, force)
    balance, most = _funds(session), last or (None if out else session.host.screenful or None)
    latest = list(islice(_latest_first(session), most and most + 1))
    entries = latest[:most][::-1]
    statement = results.Accounts(
        ship=session.ship.name,
        currency=session.drive.prices(session.ctx).currency,
        opening=round(entries[0].balance - entries[0].amount, 2) if entries else balance,
        entries=entries,
        balance=balance,
        gmtravel_copy=session.copy,
        _has_earlier=len(latest) > len(entries),
    )
    if out:
        from gmtravel.render.logs.handouts import accounts_file

        pieces = accounts_file(statement, out.suffix.lower())
        return statement.with_fields(write_handout(out, pieces))
    return statement


def _latest_first(session: Session) -> Iterator[results.AccountEntry]:
    """Give the ship's payments, including those made while another ship was being played."""
    assert session.journal
    ledger, key = session.journal.ledger, session.ship.key
    own = {*ledger.by_ship.get(key, ()), *ledger.alongside.get(key, ())}
    for entry in session.entries(at for at in reversed(ledger.in_force) if at in own):
        for event in reversed(session.seen_events(entry.events)):
            if isinstance(event, Paid) and event.ship == key:
                yield results.AccountEntry(
                    date=session.calendar.date(event.at or 0),
                    text=event.text,
                    amount=event.amount,
                    purpose=event.purpose,
                    balance=event.balance,
                )
