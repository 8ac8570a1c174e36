"""The keys under which passing conversations are kept. Every one of them expires."""

import hashlib
import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from deskhand.errors import SetupError, StorageError
from deskhand.store.conversations.passing import Passing
from deskhand.store.conversations.protocol import Mark

# It is called while the database's lock is held.
_PATIENCE_SECONDS = 2


class InRedis:
    def __init__(self, url: str, desk: str, life: timedelta) -> None:
        try:
            # Every command here can be repeated, so a connection that has gone stale is tried once more.
            self._redis: Any = Redis.from_url(
                url,
                socket_timeout=_PATIENCE_SECONDS,
                socket_connect_timeout=_PATIENCE_SECONDS,
                retry=Retry(NoBackoff(), 1),
            )
        except ValueError:
            raise SetupError(
                "redis_url: write it as redis://host:6379/0, or with rediss:// for TLS."
            ) from None
        self._prefix, self._life = f"deskhand:{_digest(desk)[:8]}", life
        self._place = urlsplit(url).netloc.rpartition("@")[2] or urlsplit(url).path
        self._leases = f"{self._prefix}:leases"

    def get(self, conversation_id: str) -> Passing | None:
        with self._explained():
            stored = self._redis.get(self._key("conversation", conversation_id))
        return Passing.load(stored) if stored else None

    def put(self, conversation_id: str, passing: Passing) -> None:
        if (row := passing.row()) is None:
            return
        mark = json.dumps([row["last_seq"], row["answered_seq"], row["status"]])
        with self._explained(), self._redis.pipeline() as together:
            together.set(self._key("conversation", conversation_id), passing.dump(), px=self._life)
            together.set(self._key("mark", conversation_id), mark, px=self._life)
            if row["lease_until"]:
                together.zadd(self._leases, {conversation_id: row["lease_until"].timestamp()})
                together.pexpire(self._leases, self._life)
            else:
                together.zrem(self._leases, conversation_id)
            if row["owner"]:
                owned, now = self._owned(row["owner"]), row["updated_at"]
                together.zremrangebyscore(owned, "-inf", (now - 2 * self._life).timestamp())
                together.zadd(owned, {conversation_id: now.timestamp()}).pexpire(owned, self._life)
            together.execute()

    def drop(self, conversation_id: str, owner: str | None) -> None:
        with self._explained(), self._redis.pipeline() as together:
            together.delete(self._key("conversation", conversation_id), self._key("mark", conversation_id))
            together.zrem(self._leases, conversation_id)
            if owner:
                together.zrem(self._owned(owner), conversation_id)
            together.execute()

    def owned_by(self, owner: str) -> list[str]:
        with self._explained():
            return [each.decode() for each in self._redis.zrange(self._owned(owner), 0, -1)]

    def lapsed(self, now: datetime) -> list[str]:
        with self._explained():
            return [each.decode() for each in self._redis.zrangebyscore(self._leases, 0, now.timestamp())]

    def marks(self, ids: Collection[str]) -> dict[str, Mark]:
        with self._explained():
            found = self._redis.mget([self._key("mark", each) for each in ids]) if ids else []
        return {each: tuple(json.loads(mark)) for each, mark in zip(ids, found, strict=True) if mark}

    def ping(self) -> None:
        with self._explained():
            self._redis.ping()

    def close(self) -> None:
        self._redis.close()

    def _key(self, kind: str, name: str) -> str:
        return f"{self._prefix}:{kind}:{name}"

    def _owned(self, owner: str) -> str:
        return self._key("owned", _digest(owner))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except RedisError as error:
            # Only its kind: its words may quote the command, and so the conversation.
            raise StorageError(
                f"Redis at {self._place} could not be used ({type(error).__name__})."
            ) from None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
