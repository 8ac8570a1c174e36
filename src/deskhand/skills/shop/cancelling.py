"""Cancelling an order that another system keeps. That may still say no, so the refund waits for its word."""

from collections.abc import Awaitable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Protocol, runtime_checkable

from sqlalchemy import Connection, select

from deskhand.core import actions, audit, jobs, notices
from deskhand.core.context import Context, Tx
from deskhand.core.invoke import invoke
from deskhand.core.names import ActionStatus
from deskhand.core.results import Refused, Unavailable
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase, Words
from deskhand.skills.shop import ledger, outcomes, payouts
from deskhand.skills.shop.ledger import Refund, Stage
from deskhand.skills.shop.orders import Order, Orders
from deskhand.skills.shop.service import Shop
from deskhand.skills.shop.tables import cancellations, refunds

JOB = "cancellation"

_SOONEST_LOOK, _STUCK_AFTER = timedelta(seconds=5), timedelta(hours=1)
# A repeat may be turned down only because an earlier request is still at work.
_IN_FLIGHT = timedelta(minutes=5)


@runtime_checkable
class OutsideOrders(Orders, Protocol):
    """A copy of orders that are kept elsewhere, under each order's `payment`."""

    def cancel_there(self, reference: str, *, with_refund: bool) -> Awaitable[bool] | bool:
        """Cancels it and moves no money. False while that is under way, and then it is asked again.

        Raises `Refused` if it is too late, or if the customer has paid and no refund goes with it.
        """


@dataclass(frozen=True)
class _Cancellation:
    id: str
    order_number: str
    reference: str
    created_at: datetime
    refused_at: datetime | None
    is_flagged: bool


def begin(tx: Tx, order: Order) -> None:
    row = _Cancellation(tx.idempotency_key, order.number, order.payment or "", tx.now, None, False)
    tx.db.execute(cancellations.insert(), vars(row))
    jobs.add(tx.db, JOB, row.id, tx.now)


def is_under_way(ctx: Context, order: Order) -> bool:
    with ctx.reading() as db:
        this = cancellations.c.order_number == order.number
        return db.scalar(select(cancellations.c.id).where(this)) is not None


async def carry_out(wiring: Wiring, action_id: str) -> None:
    asked = await wiring.database.read(partial(_find, action_id=action_id))
    if asked is None:
        return
    waited = wiring.clock() - asked.created_at
    if waited >= _STUCK_AFTER and not asked.is_flagged:
        await wiring.database.write(partial(_flag, wiring=wiring, asked=asked))
    try:
        is_cancelled = await _ask(wiring, asked)
    except Refused as refusal:
        await _take_refusal(wiring, asked, refusal.say)
        return
    if not is_cancelled:
        await wiring.database.write(partial(_change, asked=asked, refused_at=None))
        raise jobs.Later(min(max(waited, _SOONEST_LOOK), _STUCK_AFTER))
    await wiring.database.write(partial(_confirm, wiring=wiring, asked=asked))


async def _ask(wiring: Wiring, asked: _Cancellation) -> bool:
    orders = wiring.services[Shop].orders
    refund = await wiring.database.read(partial(_refund_of, asked=asked))
    with_refund = refund is not None and refund.stage is not Stage.FAILED
    cancel = partial(orders.cancel_there, asked.reference, with_refund=with_refund)
    try:
        return bool(await invoke(cancel, wiring.settings.limits.tool_seconds))
    except TimeoutError:
        raise Unavailable(Phrase("cancelling.no_answer")) from None


async def _take_refusal(wiring: Wiring, asked: _Cancellation, why: Words) -> None:
    since = asked.refused_at or wiring.clock()
    if (left := since + _IN_FLIGHT - wiring.clock()) > timedelta():
        await wiring.database.write(partial(_change, asked=asked, refused_at=since))
        raise jobs.Later(left)
    await wiring.database.write(partial(_give_up, wiring=wiring, asked=asked, why=why))


def _confirm(db: Connection, wiring: Wiring, asked: _Cancellation) -> None:
    if not _close(db, wiring, asked, ActionStatus.DONE):
        return
    action, refund = actions.get(db, asked.id), _refund_of(db, asked)
    notices.tell_customer(db, wiring, action, Phrase("refund.cancelled", number=asked.order_number))
    if refund and refund.stage is Stage.TO_SEND:
        payouts.set_going(db, refund, wiring.settings, wiring.language, wiring.clock())


def _give_up(db: Connection, wiring: Wiring, asked: _Cancellation, why: Words) -> None:
    if not _close(db, wiring, asked, ActionStatus.FAILED):
        return
    action, refund = actions.get(db, asked.id), _refund_of(db, asked)
    notices.tell_customer(db, wiring, action, Phrase("cancelling.failed", number=asked.order_number))
    if refund and refund.stage is Stage.TO_SEND:
        outcomes.end(db, wiring, refund, Stage.FAILED, audit.DESK)
    note = wiring.note(Phrase("cancelling.refused", number=asked.order_number), why)
    notices.alert_staff(db, action.conversation_id, note, wiring.clock())


def _close(db: Connection, wiring: Wiring, asked: _Cancellation, status: ActionStatus) -> bool:
    """False if another process has. An action with a refund goes on, and ends as that does."""
    if not db.execute(cancellations.delete().where(cancellations.c.id == asked.id)).rowcount:
        return False
    action, refund = actions.get(db, asked.id), _refund_of(db, asked)
    if refund is None:
        actions.advance(db, action, ActionStatus.PENDING, status, wiring.clock())
    if wiring.clock() - asked.created_at >= _STUCK_AFTER:
        notices.clear_alert(db, action)
    event = "order_cancelled" if status is ActionStatus.DONE else "order_not_cancelled"
    audit.enter(db, action, event, audit.DESK, wiring.clock())
    return True


def _flag(db: Connection, wiring: Wiring, asked: _Cancellation) -> None:
    _change(db, asked, is_flagged=True)
    action = actions.get(db, asked.id)
    note = wiring.note(Phrase("cancelling.stuck", number=asked.order_number, id=action.short_id))
    notices.alert_staff(db, action.conversation_id, note, wiring.clock())


def _find(db: Connection, action_id: str) -> _Cancellation | None:
    row = db.execute(select(cancellations).where(cancellations.c.id == action_id)).mappings().first()
    return _Cancellation(**row) if row else None


def _change(db: Connection, asked: _Cancellation, **columns: object) -> None:
    db.execute(cancellations.update().where(cancellations.c.id == asked.id), columns)


def _refund_of(db: Connection, asked: _Cancellation) -> Refund | None:
    return next(iter(ledger.where(db, refunds.c.id == asked.id)), None)
