"""The record of each call that changes something. Its id is the idempotency key for all that it causes."""

import uuid
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, select

from deskhand.core.names import ActionStatus
from deskhand.money import Money
from deskhand.store.conversations import keep
from deskhand.store.schema import actions


@dataclass
class Action:
    tool: str
    arguments: dict[str, Any]
    conversation_id: str
    customer_id: str | None
    created_at: datetime
    status: ActionStatus = ActionStatus.AWAITING_CUSTOMER
    result: Any = None

    facts: Any = None
    """What was planned and read back. A yes is good for these alone."""

    record: str | None = None
    amount: Money | None = None
    why_approval: str | None = None
    decide_by: datetime | None = None
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def short_id(self) -> str:
        return self.id[:8]

    @property
    def read_back(self) -> str:
        return str(self.facts["read_back"]) if self.facts else ""


_INSERT = actions.insert()


def add(db: Connection, action: Action, now: datetime) -> None:
    keep(db, action.conversation_id)
    db.execute(_INSERT, {**vars(action), **amount_columns(action.amount), "updated_at": now})


def save(db: Connection, action: Action, now: datetime) -> None:
    changes = {
        name: getattr(action, name) for name in ("status", "result", "record", "why_approval", "decide_by")
    }
    db.execute(actions.update().where(actions.c.id == action.id), changes | {"updated_at": now})


def advance(db: Connection, action: Action, before: ActionStatus, after: ActionStatus, now: datetime) -> bool:
    """Changes a status only if it is still the one expected, so that two callers cannot both succeed."""
    change = actions.update().where(actions.c.id == action.id, actions.c.status == before)
    if not db.execute(change, {"status": after, "updated_at": now}).rowcount:
        return False
    action.status = after
    return True


def get(db: Connection, action_id: str) -> Action:
    return where(db, actions.c.id == action_id)[0]


def where(db: Connection, *conditions: ColumnElement[bool]) -> list[Action]:
    """The actions that meet some conditions, the oldest first."""
    rows = db.execute(select(actions).where(*conditions).order_by(actions.c.created_at))
    return [_from_row(row) for row in rows.mappings()]


def in_conversation(db: Connection, conversation_id: str, status: ActionStatus) -> list[Action]:
    return where(db, actions.c.conversation_id == conversation_id, actions.c.status == status)


def others(db: Connection, action: Action, *statuses: ActionStatus) -> list[Action]:
    """The same customer's other actions, in any conversation."""
    whose = actions.c.conversation_id == action.conversation_id
    if action.customer_id:
        whose |= actions.c.customer_id == action.customer_id
    return where(db, whose, actions.c.id != action.id, actions.c.status.in_(statuses))


def amount_columns(amount: Money | None) -> dict[str, Any]:
    return {"amount": amount.minor if amount else None, "currency": amount.currency if amount else None}


def _from_row(row: RowMapping) -> Action:
    fields = {name: row[name] for name in Action.__dataclass_fields__}
    amount = Money(row["amount"], row["currency"]) if row["currency"] else None
    fields.update(status=ActionStatus(row["status"]), amount=amount)
    return Action(**fields)
