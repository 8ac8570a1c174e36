"""Who asked, confirmed, approved or read, what ran and what was refused. Ids, codes and amounts; no text."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, select

from deskhand.core.actions import Action, amount_columns
from deskhand.store import chain
from deskhand.store.database import take_turns
from deskhand.store.schema import audit

CUSTOMER, DESK = "customer", "desk"
ERASED = "erased"
LOCK = "audit"

_INSERT = audit.insert()
_HEAD = select(audit.c.id, audit.c.digest).order_by(audit.c.id.desc()).limit(1)


def staff(name: str) -> str:
    return f"staff:{name}"


def enter(
    db: Connection, action: Action, event: str, actor: str, now: datetime, rule: str | None = None
) -> None:
    """Call it in the transaction that makes the entry true."""
    about = {name: getattr(action, name) for name in ("tool", "conversation_id", "customer_id", "record")}
    append(db, event, actor, now, action_id=action.id, rule=rule, **about, **amount_columns(action.amount))


def enter_change(db: Connection, record: str, event: str, actor: str, now: datetime, rule: str) -> None:
    """For what staff change outside any conversation."""
    append(db, event, actor, now, record=record, rule=rule)


def enter_proof(
    db: Connection, conversation_id: str, customer_id: str | None, rule: str, now: datetime
) -> None:
    event = "verified" if customer_id else "not_verified"
    append(db, event, CUSTOMER, now, rule=rule, conversation_id=conversation_id, customer_id=customer_id)


def enter_erasure(
    db: Connection, theirs: ColumnElement[bool], instead: Mapping[str, object], actor: str, now: datetime
) -> int:
    """Takes a person out of their entries, and adds one that vouches for the change. Gives its id."""
    number = _head(db)[0] + 1
    emptied = {**instead, "customer_id": None, "salt": None, "erased_in": number}
    db.execute(audit.update().where(theirs, audit.c.erased_in.is_(None)).values(emptied))
    append(db, ERASED, actor, now, rule=receipt(db, number))
    return number


def receipt(db: Connection, erasure: int) -> str:
    emptied = select(audit).where(audit.c.erased_in == erasure)
    return chain.receipt_for(db.execute(emptied.order_by(audit.c.id)).mappings())


def append(db: Connection, event: str, actor: str, now: datetime, **columns: object) -> None:
    last, before = _head(db)
    entry = {"id": last + 1, "at": now, "event": event, "actor": actor, **columns}
    db.execute(_INSERT, {**entry, **chain.link(entry, before)})


def _head(db: Connection) -> tuple[int, str]:
    take_turns(db, LOCK)
    row = db.execute(_HEAD).first()
    return (row.id, row.digest or "") if row else (0, "")
