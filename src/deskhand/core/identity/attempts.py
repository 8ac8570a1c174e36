"""Counts tries across conversations and servers, so that guessing is slow."""

import hashlib
import uuid
from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from deskhand.store.schema import attempts

_DAY = timedelta(days=1)

# Otherwise patience alone, a few tries every half hour, would find a four-digit PIN within weeks.
_ROUNDS_A_DAY = 3


def are_spent(db: Connection, subject: str, most: int, within: timedelta, now: datetime) -> bool:
    today = attempts.c.subject == _digest(subject), attempts.c.made_at > now - _DAY
    times = db.scalars(select(attempts.c.made_at).where(*today)).all()
    return sum(made > now - within for made in times) >= most or len(times) >= most * _ROUNDS_A_DAY


def count(db: Connection, subjects: Collection[str], now: datetime) -> str:
    """Counts one try against each subject. Do it before the check, or tries made together would be free."""
    attempt = uuid.uuid4().hex
    rows = [{"id": attempt, "subject": _digest(subject), "made_at": now} for subject in set(subjects)]
    db.execute(attempts.insert(), rows)
    return attempt


def forgive(db: Connection, attempt: str) -> None:
    """Only this try, so that a namesake's success does not wipe out their guesses at another's PIN."""
    db.execute(attempts.delete().where(attempts.c.id == attempt))


def forget_old(db: Connection, now: datetime) -> None:
    db.execute(attempts.delete().where(attempts.c.made_at <= now - _DAY))


def _digest(subject: str) -> str:
    return hashlib.sha256(subject.encode()).hexdigest()
