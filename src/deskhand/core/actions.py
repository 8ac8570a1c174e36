"""The record of each call that changes something. Its id is the idempotency key for all that it causes."""

import uuid
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, select

from deskhand.core.context import Context
from deskhand.core.names import ActionStatus
from deskhand.store.schema import actions


@dataclass
class Action:
    tool: str
    arguments: dict[str, Any]
    status: ActionStatus = ActionStatus.AWAITING_CUSTOMER
    result: Any = None

    facts: Any = None
    """What was planned and read back. A yes is good for these alone."""

    id: str = field(default_factory=lambda: uuid.uuid4().hex)


_INSERT = actions.insert()


def add(db: Connection, action: Action, ctx: Context) -> None:
    who = {"conversation_id": ctx.conversation, "customer_id": ctx.customer.id if ctx.customer else None}
    db.execute(_INSERT, {**vars(action), **who, "created_at": ctx.now, "updated_at": ctx.now})


def save(db: Connection, action: Action, now: datetime) -> None:
    changes = {"status": action.status, "result": action.result, "updated_at": now}
    db.execute(actions.update().where(actions.c.id == action.id), changes)


def get(db: Connection, action_id: str) -> Action:
    row = db.execute(select(actions).where(actions.c.id == action_id)).one()
    return Action(row.tool, row.arguments, ActionStatus(row.status), row.result, row.facts, row.id)


def conversation_of(db: Connection, action_id: str) -> str:
    return str(db.scalar(select(actions.c.conversation_id).where(actions.c.id == action_id)))


def advance(db: Connection, action_id: str, before: ActionStatus, after: ActionStatus, now: datetime) -> bool:
    """Changes a status only if it is still the one expected, so that two callers cannot both succeed."""
    change = actions.update().where(actions.c.id == action_id, actions.c.status == before)
    return bool(db.execute(change, {"status": after, "updated_at": now}).rowcount)


def running_since(db: Connection, moment: datetime) -> list[str]:
    """The actions that were running at that moment and still are."""
    running = actions.c.status == ActionStatus.RUNNING, actions.c.updated_at <= moment
    return list(db.scalars(select(actions.c.id).where(*running)))


def cancel_waiting(db: Connection, conversation_id: str, now: datetime) -> None:
    """Withdraws a conversation's read-backs, so that no later yes can reach them."""
    waiting = actions.c.conversation_id == conversation_id, actions.c.status == ActionStatus.AWAITING_CUSTOMER
    changes = {"status": ActionStatus.CANCELLED, "updated_at": now}
    db.execute(actions.update().where(*waiting), changes)


def in_doubt(db: Connection, tool: str, ctx: Context) -> bool:
    """Whether an earlier call of this tool, for this customer, may or may not have taken effect."""
    whose = actions.c.conversation_id == ctx.conversation
    if ctx.customer:
        whose |= actions.c.customer_id == ctx.customer.id
    unsettled = actions.c.status.in_([ActionStatus.RUNNING, ActionStatus.UNKNOWN])
    return (
        db.scalar(select(actions.c.id).where(whose, unsettled, actions.c.tool == tool).limit(1)) is not None
    )
