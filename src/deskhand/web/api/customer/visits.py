"""A customer's key to one conversation. The conversation itself begins with its first message."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection, bindparam, select

from deskhand.core import conversations, customers
from deskhand.core.customers import Caller
from deskhand.core.events import Part
from deskhand.core.message import Message
from deskhand.core.wiring import Wiring
from deskhand.office.accounts import digest
from deskhand.store.tables.visitors import visits

CHANNEL = "web"

# It acts as the customer, so it must not outlast their sign-in at the site by much.
_SIGNED_IN_FOR = timedelta(hours=2)
_KEY_PREFIX = "customer:"

_BY_TOKEN = select(visits).where(visits.c.digest == bindparam("key"), visits.c.expires_at > bindparam("now"))


@dataclass(frozen=True)
class Visit:
    token: str
    conversation: str
    caller: Caller | None
    table: int | None
    language: str | None

    def message(self, text: str, key: str | None, *extras: Part) -> Message:
        memory = {"table": self.table} if self.table else {}
        return Message(
            text,
            self.conversation,
            self.caller,
            stored_key(key),
            CHANNEL,
            extras=extras,
            language=self.language,
            memory=memory,
        )


def stored_key(key: str | None) -> str | None:
    """Staff's replies have keys in the same log, which a customer's must never match."""
    return _KEY_PREFIX + key if key else None


def given_key(stored: str | None) -> str | None:
    return stored.removeprefix(_KEY_PREFIX) if stored and stored.startswith(_KEY_PREFIX) else None


def begin(
    db: Connection,
    wiring: Wiring,
    caller: Caller | None,
    table: int | None,
    language: str | None,
    resume: bool,
) -> Visit:
    now, customer = wiring.clock(), customers.identify(db, wiring.customers, caller)
    db.execute(visits.delete().where(visits.c.expires_at <= now))
    earlier = conversations.owned_by(db, customer, 1, CHANNEL) if customer and resume else []
    conversation = earlier[0].id if earlier else secrets.token_hex(16)
    visit = Visit(f"dc_{secrets.token_urlsafe(32)}", conversation, caller, table, language)
    life = _life(wiring, caller)
    who = {"caller": caller.id if caller else None, "roles": list(caller.roles) if caller else []}
    where = {"conversation_id": conversation, "table_number": table, "language": language}
    db.execute(visits.insert(), who | where | {"digest": digest(visit.token), "expires_at": now + life})
    return visit


def find(db: Connection, wiring: Wiring, token: str) -> Visit | None:
    now = wiring.clock()
    row = db.execute(_BY_TOKEN, {"key": digest(token), "now": now}).first()
    if row is None:
        return None
    caller = Caller(row.caller, tuple(row.roles)) if row.caller else None
    age, settings = now - (row.expires_at - _life(wiring, caller)), wiring.settings
    # An open widget would take the first messages of a new conversation under that id for old ones.
    may_have_expired = settings.redis_url and age >= timedelta(hours=settings.redis_hours)
    if may_have_expired and conversations.find(db, row.conversation_id) is None:
        return None
    return Visit(token, row.conversation_id, caller, row.table_number, row.language)


def end(db: Connection, visit: Visit) -> None:
    db.execute(visits.delete().where(visits.c.digest == digest(visit.token)))


def _life(wiring: Wiring, caller: Caller | None) -> timedelta:
    return _SIGNED_IN_FOR if caller else timedelta(days=wiring.settings.web.visitor_days)
