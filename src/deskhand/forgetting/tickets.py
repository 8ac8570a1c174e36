"""Empties tickets. The rows stay, so that no number is ever given out twice."""

from collections.abc import Collection

from sqlalchemy import Connection

from deskhand.core.customers import NOBODY
from deskhand.forgetting import errands
from deskhand.store.schema import ticket_notes, tickets
from deskhand.store.tables.outside import mirrored

_EMPTY = {"summary": NOBODY, "customer_id": NOBODY, "contact": None, "conversation_id": None}


def forget(db: Connection, ids: Collection[str]) -> None:
    errands.drop(db, set(ids))
    for table in (ticket_notes, mirrored):
        db.execute(table.delete().where(table.c.ticket_id.in_(ids)))
    db.execute(tickets.update().where(tickets.c.id.in_(ids)), {**_EMPTY, "status": "resolved"})
