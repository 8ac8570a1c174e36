"""Where a conversation is kept: in SQL or, on a desk with Redis, there until it comes to something."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import Connection

from deskhand.store.conversations import in_sql
from deskhand.store.conversations.passing import Passing
from deskhand.store.conversations.protocol import ConversationStore, Mark, Row
from deskhand.store.conversations.stash import Stash


def store_of(db: Connection, conversation_id: str) -> ConversationStore:
    stash = _stash(db)
    return stash.store_of(conversation_id) if stash else in_sql.InSql(db, conversation_id)


def keep(db: Connection, conversation_id: str) -> None:
    """Moves a conversation to SQL for good. A row that refers to one must call this first."""
    if stash := _stash(db):
        stash.keep(conversation_id)


def keep_lapsed(db: Connection, now: datetime) -> None:
    """The same for all whose lease has run out."""
    if stash := _stash(db):
        stash.keep_lapsed(now)


def passing_of(db: Connection, owners: Collection[str]) -> list[Row]:
    """The conversations of some customers that a query of the table would miss."""
    if (stash := _stash(db)) is None:
        return []
    stores = (stash.store_of(each) for owner in set(owners) for each in stash.redis.owned_by(owner))
    rows = (store.row() for store in stores if isinstance(store, Passing))
    # An id may have expired, and been taken by someone else.
    return [row for row in rows if row and row["owner"] in owners]


def marks(db: Connection, ids: Collection[str]) -> dict[str, Mark]:
    found, stash = in_sql.marks(db, ids), _stash(db)
    return found | stash.redis.marks([each for each in ids if each not in found]) if stash else found


def _stash(db: Connection) -> Stash | None:
    stash: Stash | None = db.get_execution_options().get("stash")
    return stash
