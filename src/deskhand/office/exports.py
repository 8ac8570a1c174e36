"""A desk's records as plain rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Column, Connection, Table, select

from deskhand.core import events, tickets
from deskhand.desk import Desk
from deskhand.errors import InputError, nearest
from deskhand.store import schema


@dataclass(frozen=True)
class Kind:
    table: Table
    columns: dict[str, str]
    """What each is called in the export, and in the table."""

    order: Column[Any]
    extra: tuple[str, Callable[[Connection, str], object]] | None = None

    @property
    def names(self) -> list[str]:
        return [*self.columns, *(self.extra[:1] if self.extra else ())]


def _named(*same: str, **renamed: str) -> dict[str, str]:
    return {name: name for name in same} | renamed


def _messages(db: Connection, conversation_id: str) -> object:
    return [
        {
            "author": event.author.value,
            "visibility": event.visibility,
            "text": event.text,
            "at": _plain(event.created_at),
        }
        for event in events.everything(db, conversation_id)
    ]


_TICKET = ("id", "status", "priority", "team", "topic", "summary", "contact", "created_at", "updated_at")
_CONVERSATION = ("id", "status", "channel", "contact", "assignee", "created_at", "updated_at")
_LINKS = {"customer": "customer_id", "conversation": "conversation_id"}

KINDS = {
    "customers": Kind(schema.customers, _named("id", "name", "email"), schema.customers.c.id),
    "tickets": Kind(
        schema.tickets, _named(*_TICKET, **_LINKS), schema.tickets.c.number, ("notes", tickets.notes)
    ),
    "feedback": Kind(
        schema.feedback, _named("id", "rating", "text", "created_at", **_LINKS), schema.feedback.c.id
    ),
    "conversations": Kind(
        schema.conversations,
        _named(*_CONVERSATION, customer="owner"),
        schema.conversations.c.created_at,
        ("messages", _messages),
    ),
}


def kind_named(name: str) -> Kind:
    if name.lower() not in KINDS:
        raise InputError(f"There is no export called '{name}'. {nearest(name, KINDS)}")
    return KINDS[name.lower()]


def rows(desk: Desk, kind: Kind) -> Iterator[dict[str, object]]:
    query = select(*(kind.table.c[column].label(name) for name, column in kind.columns.items())).order_by(
        kind.order
    )
    with desk.wiring.database.reading() as db:
        for row in db.execute(query).mappings():
            extra = {kind.extra[0]: kind.extra[1](db, row["id"])} if kind.extra else {}
            yield {name: _plain(value) for name, value in row.items()} | extra


def _plain(value: object) -> object:
    return value.isoformat(timespec="seconds") if isinstance(value, datetime) else value
