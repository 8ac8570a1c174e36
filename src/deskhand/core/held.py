"""Replies held back for staff, on a channel where the assistant only drafts. Staff call them drafts."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, select

from deskhand.core.conversations import Conversation
from deskhand.core.events import Part
from deskhand.store.conversations import keep
from deskhand.store.tables.channels import drafts


class Fate(StrEnum):
    WAITING = "waiting"
    UNCHANGED = "unchanged"
    EDITED = "edited"
    DISCARDED = "discarded"
    SUPERSEDED = "superseded"


@dataclass(frozen=True)
class HeldReply:
    id: int
    conversation_id: str
    channel: str
    turn_id: str
    text: str
    parts: list[Part]
    fate: str
    created_at: datetime

    @property
    def reads_back(self) -> str | None:
        """The action that it asks a yes for."""
        return next((part["action"] for part in self.parts if part["type"] == "confirm"), None)

    @property
    def is_receipt(self) -> bool:
        return any(part["type"] == "receipt" for part in self.parts)


IS_WAITING = drafts.c.fate == Fate.WAITING


def add(
    db: Connection, conversation: Conversation, text: str, parts: list[Part], turn_id: str, now: datetime
) -> None:
    for earlier in waiting_in(db, conversation.id):
        if earlier.reads_back:
            _retire_read_back(db, earlier)
    keep(db, conversation.id)
    place = {"conversation_id": conversation.id, "channel": conversation.channel, "turn_id": turn_id}
    db.execute(
        drafts.insert(), place | {"text": text, "parts": parts, "fate": Fate.WAITING, "created_at": now}
    )


def where(db: Connection, *conditions: ColumnElement[bool], limit: int | None = None) -> list[HeldReply]:
    """The oldest first."""
    rows = db.execute(select(drafts).where(*conditions).order_by(drafts.c.id).limit(limit))
    return [HeldReply(**row) for row in rows.mappings()]


def waiting_in(db: Connection, conversation_id: str) -> list[HeldReply]:
    return where(db, drafts.c.conversation_id == conversation_id, IS_WAITING)


def decide(db: Connection, reply: HeldReply, fate: Fate) -> None:
    db.execute(drafts.update().where(drafts.c.id == reply.id), {"fate": fate})


def _retire_read_back(db: Connection, reply: HeldReply) -> None:
    """Only the latest reply can get a yes. A draft that also answers something stays, for staff to edit."""
    rest = [part for part in reply.parts if part["type"] != "confirm"]
    if any(part["type"] in ("sources", "receipt") for part in rest):
        db.execute(drafts.update().where(drafts.c.id == reply.id), {"parts": rest})
    else:
        decide(db, reply, Fate.SUPERSEDED)
