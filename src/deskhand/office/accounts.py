"""Staff's accounts and sessions, and the API keys that stand in for them."""

import hashlib
import secrets
import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import Connection, func, select

from deskhand.language.text import printable
from deskhand.store.tables.accounts import accounts, api_keys, sessions


class Role(StrEnum):
    AGENT = "agent"
    ADMIN = "admin"


@dataclass(frozen=True)
class Member:
    name: str
    """What customers, colleagues and the audit trail see."""

    role: Role

    @property
    def is_admin(self) -> bool:
        return self.role is Role.ADMIN


def digest(token: str) -> str:
    """A token is random, so a quick hash is enough to make a stolen table useless."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def login_of(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", printable(name)).casefold().split())


def count(db: Connection) -> int:
    return db.scalar(select(func.count()).select_from(accounts)) or 0


def add(db: Connection, member: Member, password_hash: str, now: datetime) -> None:
    row = {"login": login_of(member.name), "password_hash": password_hash, "created_at": now}
    db.execute(accounts.insert(), row | vars(member))


def password_hash(db: Connection, name: str) -> str | None:
    found: str | None = db.scalar(select(accounts.c.password_hash).where(accounts.c.login == login_of(name)))
    return found


def begin_session(db: Connection, name: str, life: timedelta, now: datetime) -> str:
    token = secrets.token_urlsafe(32)
    db.execute(sessions.delete().where(sessions.c.expires_at <= now))
    db.execute(
        sessions.insert(), {"digest": digest(token), "login": login_of(name), "expires_at": now + life}
    )
    return token


def end_session(db: Connection, token: str) -> None:
    db.execute(sessions.delete().where(sessions.c.digest == digest(token)))


def end_sessions(db: Connection, name: str) -> None:
    db.execute(sessions.delete().where(sessions.c.login == login_of(name)))


def in_session(db: Connection, token: str, now: datetime) -> Member | None:
    query = select(accounts.c.name, accounts.c.role).join(sessions)
    row = db.execute(query.where(sessions.c.digest == digest(token), sessions.c.expires_at > now)).first()
    return Member(row.name, Role(row.role)) if row else None


def add_key(db: Connection, holder: Member, now: datetime) -> str:
    key = f"dk_{secrets.token_urlsafe(32)}"
    db.execute(api_keys.insert(), {"digest": digest(key), "created_at": now} | vars(holder))
    return key


def with_key(db: Connection, key: str) -> Member | None:
    row = db.execute(select(api_keys).where(api_keys.c.digest == digest(key))).first()
    return Member(row.name, Role(row.role)) if row else None
