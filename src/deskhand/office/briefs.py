"""What staff need at hand to decide on a request, or to pay a refund."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, func, select

from deskhand.core import actions, conversations, notices
from deskhand.core.actions import Action
from deskhand.core.customers import Customer
from deskhand.core.identity.proof import Way
from deskhand.core.running import log_fault
from deskhand.core.wiring import Wiring
from deskhand.money import Money
from deskhand.skills.shop import ledger
from deskhand.skills.shop.ledger import Balance, Refund
from deskhand.skills.shop.orders import Order
from deskhand.skills.shop.service import Shop
from deskhand.skills.shop.tables import refunds
from deskhand.store import schema
from deskhand.store.schema import audit

# The trail has no index but its order, so a page that is read every few seconds looks only at its end.
_LATEST_ENTRIES = 5_000
_MOST_DECISIONS = 8


@dataclass(frozen=True)
class Purchase:
    order: Order

    refunded: Money
    """So far, here and by other means."""


@dataclass(frozen=True)
class Brief:
    action: Action
    customer: Customer | None
    is_signed_in: bool

    proofs: dict[Way, datetime]
    """When they last proved themselves in each way, in this conversation and before they asked."""

    wrong_tries: int
    purchase: Purchase | None

    earlier_refunds: list[Refund]
    """Of any of this customer's orders, the latest first."""


@dataclass(frozen=True)
class Payout:
    refund: Refund
    conversation: str
    customer: Customer | None
    purchase: Purchase | None
    reason: str | None


@dataclass(frozen=True)
class Decision:
    at: datetime
    event: str

    staff: str | None
    """None if the customer or the desk made it."""

    tool: str
    record: str | None
    amount: Money | None
    conversation: str


def briefs(db: Connection, wiring: Wiring, action_ids: Sequence[str]) -> list[Brief]:
    found = [actions.get(db, each) for each in action_ids]
    tries = _tries(db, {action.conversation_id for action in found}) if found else []
    return [_brief(db, wiring, action, tries) for action in found]


def payout(db: Connection, wiring: Wiring, refund: Refund) -> Payout:
    action = actions.get(db, refund.id)
    customer = notices.customer_of(db, wiring, action)
    reason = wiring.language.name(refund.reason) if refund.reason else None
    return Payout(
        refund, action.conversation_id, customer, _purchase(db, wiring, customer, refund.order), reason
    )


def decisions(db: Connection, events: Collection[str]) -> list[Decision]:
    """The latest entries of some kinds in the audit trail, the latest first."""
    is_recent = audit.c.id > select(func.max(audit.c.id) - _LATEST_ENTRIES).scalar_subquery()
    query = select(audit).where(is_recent, audit.c.event.in_(events)).order_by(audit.c.id.desc())
    return [
        Decision(
            row.at,
            row.event,
            row.actor.partition(":")[2] or None,
            row.tool,
            row.record,
            Money(row.amount, row.currency) if row.currency else None,
            row.conversation_id,
        )
        for row in db.execute(query.limit(_MOST_DECISIONS))
    ]


def _brief(db: Connection, wiring: Wiring, action: Action, tries: Sequence[Row[Any]]) -> Brief:
    customer = notices.customer_of(db, wiring, action)
    own = [each for each in tries if each.conversation_id == action.conversation_id]
    yes = next((each.id for each in own if each.action_id == action.id), None)
    before = [each for each in own if each.action_id is None and (yes is None or each.id < yes)]
    proved = (each for each in before if each.event == "verified" and each.customer_id == action.customer_id)
    return Brief(
        action,
        customer,
        is_signed_in=conversations.get(db, action.conversation_id).owner is not None,
        proofs={Way(each.rule.partition(".")[0]): each.at for each in proved},
        wrong_tries=Counter(each.rule.partition(".")[2] for each in before)["wrong"],
        purchase=_purchase(db, wiring, customer, action.record),
        earlier_refunds=ledger.where(db, refunds.c.customer_id == customer.id)[::-1] if customer else [],
    )


def _tries(db: Connection, conversation_ids: Collection[str]) -> Sequence[Row[Any]]:
    """Each try at a PIN or code in some conversations, with each yes, which says what came before it."""
    column = schema.conversations.c
    began = db.scalar(select(func.min(column.created_at)).where(column.id.in_(conversation_ids)))
    start = db.scalar(select(audit.c.id).where(audit.c.at < began).order_by(audit.c.id.desc()).limit(1))
    query = select(audit).where(
        audit.c.id > (start or 0),
        audit.c.conversation_id.in_(conversation_ids),
        audit.c.event.in_(["verified", "not_verified", "confirmed"]),
    )
    return db.execute(query.order_by(audit.c.id)).all()


def _purchase(
    db: Connection, wiring: Wiring, customer: Customer | None, number: str | None
) -> Purchase | None:
    if not (customer and number and "shop" in wiring.settings.skills):
        return None
    try:
        theirs = wiring.services[Shop].orders.of_customer(db, customer)
    except Exception as error:
        # The orders may be another system's. While it is down, staff must still see what waits.
        log_fault("orders.of_customer", error)
        return None
    order = next((each for each in theirs if each.number == number), None)
    return order and Purchase(order, Money(Balance.of(db, order).refunded, order.total.currency))
