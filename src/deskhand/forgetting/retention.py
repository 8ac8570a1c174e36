"""Removes what is older than the desk's retention periods."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection, select

from deskhand.connectors.mail.outbox import Outbox
from deskhand.core import audit
from deskhand.core.customers import NOBODY
from deskhand.core.names import Status
from deskhand.core.wiring import Wiring
from deskhand.forgetting import talk, tickets
from deskhand.store import schema
from deskhand.store.tables.outside import mirrored

log = logging.getLogger(__name__)

_EVERY_SECONDS = 3600
# Customers' turns wait for each transaction.
_AT_ONCE = 200


async def keep_up(wiring: Wiring) -> None:
    while True:
        try:
            await enforce(wiring)
        except Exception:
            log.exception("Old records could not be removed.")
        await asyncio.sleep(_EVERY_SECONDS)


async def enforce(wiring: Wiring) -> None:
    rules, now = wiring.settings.retention, wiring.clock()
    if rules.ticket_days:
        await _expire(wiring, "tickets", _tickets, now - timedelta(days=rules.ticket_days))
    if rules.conversation_days:
        before = now - timedelta(days=rules.conversation_days)
        await _expire(wiring, "conversations", _conversations, before)
        if isinstance(wiring.mailer, Outbox):
            await asyncio.to_thread(wiring.mailer.discard, lambda recipient, date: date < before)


async def _expire(wiring: Wiring, kind: str, some: Callable[..., int], before: datetime) -> None:
    total = 0
    while count := await wiring.database.write(partial(some, before=before)):
        total += count
    if total:
        await wiring.database.write(
            lambda db: audit.enter_change(db, kind, "expired", audit.DESK, wiring.clock(), f"removed:{total}")
        )


def _tickets(db: Connection, before: datetime) -> int:
    ticket = schema.tickets.c
    old = ticket.status == "resolved", ticket.updated_at < before, ticket.summary != NOBODY
    ids = db.scalars(select(ticket.id).where(*old).limit(_AT_ONCE)).all()
    tickets.forget(db, ids)
    return len(ids)


def _conversations(db: Connection, before: datetime) -> int:
    row, ticket, action = schema.conversations.c, schema.tickets.c, schema.actions.c
    old = select(row.id).where(
        row.status.in_((Status.BOT, Status.RESOLVED)),
        row.updated_at < before,
        row.alert.is_(None),
        row.id != talk.EMPTY,
        ~select(ticket.id).where(ticket.conversation_id == row.id, ticket.status != "resolved").exists(),
        ~select(action.id).where(action.conversation_id == row.id, talk.is_unfinished()).exists(),
    )
    ids = db.scalars(old.limit(_AT_ONCE)).all()
    # A reply from the help desk would have nowhere to go.
    theirs = select(ticket.id).where(ticket.conversation_id.in_(ids))
    db.execute(mirrored.delete().where(mirrored.c.ticket_id.in_(theirs)))
    talk.forget(db, ids)
    return len(ids)
