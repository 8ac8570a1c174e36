"""Which conversation each e-mail belongs to."""

from collections.abc import Collection
from dataclasses import dataclass, fields

from sqlalchemy import ColumnElement, Connection, select

from deskhand.store.tables.mail import mails


@dataclass(frozen=True)
class Entry:
    id: str
    """Ours is the first half of its Message-ID. Theirs is a digest of the sender and the Message-ID."""

    conversation_id: str
    is_ours: bool

    address: str
    """The customer's, whichever way it went."""

    subject: str

    rally: int
    """How many automatic replies have led up to it, itself included, since a person last wrote."""

    message_id: str | None = None

    first_seq: int | None = None
    """With `last_seq`, the events that one of ours carries."""

    last_seq: int | None = None


_ALL = select(*(mails.c[field.name] for field in fields(Entry))).order_by(mails.c.number)


def add(db: Connection, entry: Entry) -> None:
    db.execute(mails.insert(), vars(entry))


def among(db: Connection, ids: Collection[str]) -> list[Entry]:
    """The oldest first."""
    return _where(db, mails.c.id.in_(ids))


def of(db: Connection, conversation_id: str) -> list[Entry]:
    return _where(db, mails.c.conversation_id == conversation_id)


def _where(db: Connection, condition: ColumnElement[bool]) -> list[Entry]:
    return [Entry(**row) for row in db.execute(_ALL.where(condition)).mappings()]
