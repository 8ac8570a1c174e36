"""The ordered log that a conversation is. Events are added, never changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from deskhand.core.conversations import Conversation
from deskhand.core.names import Author
from deskhand.store.conversations import store_of
from deskhand.store.conversations.protocol import PUBLIC as PUBLIC
from deskhand.store.conversations.protocol import Row

PRIVATE = "private"

Part = dict[str, Any]
"""Structure beside an event's text, told apart by "type": sources, choices, or a request to confirm."""


@dataclass(frozen=True)
class Event:
    conversation_id: str
    seq: int
    author: Author
    author_name: str | None
    visibility: str
    channel: str
    text: str
    parts: list[Part]
    delivery_key: str | None
    turn_id: str | None
    created_at: datetime

    def part(self, kind: str) -> Part | None:
        return next((part for part in self.parts if part["type"] == kind), None)


def append(
    db: Connection,
    conversation: Conversation,
    author: Author,
    text: str,
    now: datetime,
    *,
    visibility: str = PUBLIC,
    parts: Sequence[Part] = (),
    author_name: str | None = None,
    delivery_key: str | None = None,
    turn_id: str | None = None,
) -> Event:
    """Adds an event and moves the conversation on. The caller saves the conversation."""
    conversation.last_seq += 1
    conversation.updated_at = now
    is_a_reply = visibility == PUBLIC and author is not Author.CUSTOMER
    if is_a_reply and (author is Author.STAFF or conversation.is_by_mail):
        conversation.leave_unread(now)
    event = Event(
        conversation_id=conversation.id,
        seq=conversation.last_seq,
        author=author,
        author_name=author_name,
        visibility=visibility,
        channel=conversation.channel,
        text=text,
        parts=list(parts),
        delivery_key=delivery_key,
        turn_id=turn_id,
        created_at=now,
    )
    store_of(db, conversation.id).append(vars(event))
    return event


def note(db: Connection, conversation: Conversation, text: str, now: datetime) -> None:
    """Adds something for staff alone."""
    append(db, conversation, Author.SYSTEM, text, now, visibility=PRIVATE)


def alert(db: Connection, conversation: Conversation, text: str, now: datetime) -> None:
    """Adds a note, and flags the conversation in the inbox until someone takes it."""
    conversation.alert = text
    note(db, conversation, text, now)


def public(db: Connection, conversation_id: str, after: int = 0) -> list[Event]:
    """What the customer may see."""
    return _events(store_of(db, conversation_id).events(after, only_public=True))


def everything(db: Connection, conversation_id: str) -> list[Event]:
    return _events(store_of(db, conversation_id).events(0, only_public=False))


def delivered(db: Connection, conversation_id: str, delivery_key: str) -> int | None:
    """The place in the log of the message that came with this key, if one did."""
    return store_of(db, conversation_id).delivered(delivery_key)


def _events(rows: Sequence[Row]) -> list[Event]:
    return [Event(**{**row, "author": Author(row["author"])}) for row in rows]
