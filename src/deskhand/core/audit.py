"""Who asked, who confirmed, who approved, what ran and what was refused. Ids, codes and amounts; no text."""

from datetime import datetime

from sqlalchemy import Connection

from deskhand.core.actions import Action, amount_columns
from deskhand.store.schema import audit

CUSTOMER, DESK = "customer", "desk"

_INSERT = audit.insert()


def staff(name: str) -> str:
    return f"staff:{name}"


def enter(
    db: Connection, action: Action, event: str, actor: str, now: datetime, rule: str | None = None
) -> None:
    """Call it in the transaction that makes the entry true."""
    about = {name: getattr(action, name) for name in ("tool", "conversation_id", "customer_id", "record")}
    entry = {"at": now, "event": event, "actor": actor, "action_id": action.id, "rule": rule}
    db.execute(_INSERT, entry | about | amount_columns(action.amount))


def enter_change(db: Connection, record: str, event: str, actor: str, now: datetime, rule: str) -> None:
    """For what staff change outside any conversation."""
    db.execute(_INSERT, {"at": now, "event": event, "actor": actor, "record": record, "rule": rule})


def enter_proof(
    db: Connection, conversation_id: str, customer_id: str | None, rule: str, now: datetime
) -> None:
    event = "verified" if customer_id else "not_verified"
    about = {"conversation_id": conversation_id, "customer_id": customer_id}
    db.execute(_INSERT, {"at": now, "event": event, "actor": CUSTOMER, "rule": rule} | about)
