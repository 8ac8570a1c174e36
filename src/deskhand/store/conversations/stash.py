"""What one transaction has taken from Redis.

The database's lock guards both stores, and a conversation that is in SQL is never looked for in Redis. So
moving one is a plain insert: it commits with whatever needed it, and a copy left behind does no harm.
"""

from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from deskhand.errors import StorageError
from deskhand.store.conversations.in_sql import InSql
from deskhand.store.conversations.passing import Passing
from deskhand.store.conversations.protocol import ConversationStore

if TYPE_CHECKING:
    from deskhand.store.conversations.in_redis import InRedis


class Stash:
    def __init__(self, db: Connection, redis: "InRedis") -> None:
        self._db, self.redis = db, redis
        self._stores: dict[str, ConversationStore] = {}
        self._moved: dict[str, str | None] = {}

    def store_of(self, conversation_id: str) -> ConversationStore:
        if conversation_id not in self._stores:
            self._stores[conversation_id] = self._look_for(conversation_id)
        return self._stores[conversation_id]

    def keep(self, conversation_id: str) -> None:
        if isinstance(store := self.store_of(conversation_id), Passing):
            self._stores[conversation_id] = InSql(self._db, conversation_id)
            store.copy_to(self._stores[conversation_id])
            self._moved[conversation_id] = store.conversation["owner"] if store.conversation else None

    def keep_lapsed(self, now: datetime) -> None:
        for conversation_id in self.redis.lapsed(now):
            self._moved[conversation_id] = None  # Its entry must go even if it has expired, or is in SQL.
            self.keep(conversation_id)

    def write_back(self) -> None:
        """Just before the commit, while the lock is still held."""
        for conversation_id, store in self._stores.items():
            if isinstance(store, Passing) and store.has_changed:
                self.redis.put(conversation_id, store)

    def drop_moved(self) -> None:
        """After the commit. If this fails, they expire."""
        with suppress(StorageError):
            for conversation_id, owner in self._moved.items():
                self.redis.drop(conversation_id, owner)

    def _look_for(self, conversation_id: str) -> ConversationStore:
        in_sql = InSql(self._db, conversation_id)
        if in_sql.row():
            return in_sql
        # A reader holds no lock, so the conversation may be moved between its two looks.
        return self.redis.get(conversation_id) or (in_sql if in_sql.row() else Passing())
