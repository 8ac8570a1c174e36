"""Whom the desk has been told to forget, kept as keyed digests so that no import brings them back."""

import hmac
import secrets
from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import Connection, select

from deskhand.store.tables.privacy import erased, erasure_keys


class Erased:
    """Good for one transaction. A customer goes by their id and by each of their addresses."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._key: bytes | None = db.scalar(select(erasure_keys.c.key))

    def when(self, *names: str | None) -> datetime | None:
        """The latest erasure under any of these names."""
        if self._key is None:
            return None
        theirs = erased.c.digest.in_([self._digest(name) for name in names if name])
        return max(self._db.scalars(select(erased.c.erased_at).where(theirs)), default=None)

    def covers(self, dated: datetime | None, *owner: str | None) -> bool:
        """Whether an order or a ticket must stay out. One from after its owner's erasure is a new matter."""
        since = self.when(*owner)
        return since is not None and (dated is None or dated <= since)

    def add(self, names: Iterable[str], now: datetime, erasure: int) -> None:
        if self._key is None:
            self._key = secrets.token_bytes(32)
            self._db.execute(erasure_keys.insert(), {"key": self._key})
        for digest in set(map(self._digest, names)):
            self._db.execute(erased.delete().where(erased.c.digest == digest))
            self._db.execute(erased.insert(), {"digest": digest, "erased_at": now, "erasure": erasure})

    def lift(self, name: str) -> bool:
        """Lets a customer in again, under all their names."""
        if self._key is None:
            return False
        theirs = select(erased.c.erasure).where(erased.c.digest == self._digest(name))
        return self._db.execute(erased.delete().where(erased.c.erasure.in_(theirs))).rowcount > 0

    def _digest(self, name: str) -> str:
        plain = name.lower() if "@" in name else name
        return hmac.digest(self._key or b"", plain.encode(errors="replace"), "sha256").hex()
