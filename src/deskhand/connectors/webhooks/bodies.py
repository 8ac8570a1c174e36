"""What each webhook says. A record has the fields that the staff API gives it."""

import json
from collections.abc import Callable
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import Connection, select

from deskhand.core import actions, conversations, tickets
from deskhand.core.names import ActionStatus
from deskhand.core.news import News
from deskhand.money import Money
from deskhand.skills.restaurant import orders
from deskhand.skills.shop import ledger
from deskhand.store.schema import audit, feedback

Data = dict[str, Any]


def of(db: Connection, news: News) -> str:
    data = _READERS[news.kind.partition(".")[0]](db, news.record)
    return json.dumps(to_jsonable_python({"type": news.kind, "timestamp": news.at, "data": data}))


def _conversation(db: Connection, key: str) -> Data:
    found = conversations.get(db, key)
    ticket = _ticket(db, found.ticket_id) if found.ticket_id else None
    return _fields(found, "id", "channel", "contact", "queued_at") | {"ticket": ticket}


def _ticket(db: Connection, key: str) -> Data:
    ticket = tickets.get(db, key)
    work = _fields(ticket, "id", "summary", "status", "priority", "team", "assignee", "topic")
    whose = _fields(ticket, "customer_id", "contact") | {"conversation": ticket.conversation_id}
    return work | whose | _fields(ticket, "created_at", "updated_at")


def _approval(db: Connection, key: str) -> Data:
    action = actions.get(db, key)
    asked = _fields(action, "id", "tool", "read_back", "amount", "record", "decide_by")
    asked |= {"why": action.why_approval, "currency": action.amount and action.amount.currency}
    decided = {"decision": None, "decided_by": None}
    if action.status is not ActionStatus.AWAITING_STAFF:
        latest = select(audit).where(audit.c.action_id == key).order_by(audit.c.id.desc()).limit(1)
        entry = db.execute(latest).one()
        decided = {"decision": entry.event, "decided_by": entry.actor}
    return asked | decided | _origin(db, key)


def _refund(db: Connection, key: str) -> Data:
    refund = ledger.get(db, key)
    shown = _fields(refund, "id", "order", "amount", "stage", "items", "reason", "created_at")
    return shown | {"currency": refund.amount.currency, "status": refund.stage.status} | _origin(db, key)


def _order(db: Connection, number: str) -> Data:
    order = orders.get(db, number)
    lines = [
        _fields(dish, "item", "quantity", "price", "options", "without", "notes") for dish in order.dishes
    ]
    shown = _fields(order, "number", "status", "name", "table", "subtotal", "tax", "total", "placed_at")
    return shown | {"currency": order.total.currency, "lines": lines} | _origin(db, order.action_id)


def _feedback(db: Connection, key: str) -> Data:
    row = db.execute(select(feedback).where(feedback.c.id == int(key))).one()
    return _fields(row, "rating", "text", "created_at", "customer_id") | {"conversation": row.conversation_id}


def _origin(db: Connection, action_id: str) -> Data:
    action = actions.get(db, action_id)
    return {"customer_id": action.customer_id, "conversation": action.conversation_id}


def _fields(record: object, *names: str) -> Data:
    values = {name: getattr(record, name) for name in names}
    return {name: str(value) if isinstance(value, Money) else value for name, value in values.items()}


_READERS: dict[str, Callable[[Connection, str], Data]] = {
    "conversation": _conversation,
    "ticket": _ticket,
    "approval": _approval,
    "refund": _refund,
    "order": _order,
    "feedback": _feedback,
}
