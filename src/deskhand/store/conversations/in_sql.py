"""A conversation in the desk's tables."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, select

from deskhand.store.conversations.protocol import PUBLIC, Mark, Row
from deskhand.store.schema import conversations, events, turns

# Built once: making a statement costs more than running it, and every turn runs these.
_FIND = select(conversations).where(conversations.c.id == bindparam("key"))
_ADD, _APPEND, _RECORD = conversations.insert(), events.insert(), turns.insert()
_SAVE = conversations.update().where(conversations.c.id == bindparam("key"))
_LOG = select(events).where(events.c.conversation_id == bindparam("key"))
_AFTER = _LOG.where(events.c.seq > bindparam("after")).order_by(events.c.seq)
_PUBLIC_AFTER = _AFTER.where(events.c.visibility == PUBLIC)
_DELIVERED = _LOG.with_only_columns(events.c.seq).where(events.c.delivery_key == bindparam("delivery"))
_MARKS = select(*conversations.c["id", "last_seq", "answered_seq", "status"]).where(
    conversations.c.id.in_(bindparam("ids", expanding=True))
)


class InSql:
    def __init__(self, db: Connection, conversation_id: str) -> None:
        self._db, self._id = db, conversation_id

    def row(self) -> Row | None:
        return self._db.execute(_FIND, {"key": self._id}).mappings().first()

    def add(self, row: Row) -> None:
        self._db.execute(_ADD, row)

    def save(self, row: Row) -> None:
        changes = dict(row)
        changes["key"] = changes.pop("id")
        self._db.execute(_SAVE, changes)

    def append(self, event: Row) -> None:
        self._db.execute(_APPEND, event)

    def events(self, after: int, *, only_public: bool) -> Sequence[Row]:
        query = _PUBLIC_AFTER if only_public else _AFTER
        return self._db.execute(query, {"key": self._id, "after": after}).mappings().all()

    def delivered(self, key: str) -> int | None:
        seq: int | None = self._db.scalar(_DELIVERED, {"key": self._id, "delivery": key})
        return seq

    def record(self, turn: Row, *, again: bool) -> None:
        if again:
            same = turns.c.conversation_id == self._id, turns.c.answered_seq == turn["answered_seq"]
            self._db.execute(turns.update().where(*same), turn)
        else:
            self._db.execute(_RECORD, turn)

    def answering(self, seq: int) -> Row:
        later = select(turns).where(turns.c.conversation_id == self._id, turns.c.answered_seq >= seq)
        return self._db.execute(later.order_by(turns.c.answered_seq).limit(1)).mappings().one()


def marks(db: Connection, ids: Collection[str]) -> dict[str, Mark]:
    return {row[0]: row[1:] for row in db.execute(_MARKS, {"ids": list(ids)}).all()}
