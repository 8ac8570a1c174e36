"""Tickets: work that waits for a team."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, func, select

from deskhand.config import Priority
from deskhand.core.news import News, Services, publish
from deskhand.store.conversations import keep
from deskhand.store.tables.inbox import ticket_notes, tickets

TicketStatus = Literal["open", "pending", "resolved"]

_FIRST_NUMBER = 1001
_HIGHEST = select(func.max(tickets.c.number))
_INSERT = tickets.insert()


@dataclass(kw_only=True)
class Ticket:
    number: int
    summary: str
    status: TicketStatus = "open"
    priority: Priority = Priority.MEDIUM
    team: str | None = None
    assignee: str | None = None
    topic: str | None = None
    customer_id: str | None = None
    contact: str | None = None
    conversation_id: str | None = None
    created_at: datetime
    updated_at: datetime

    @property
    def id(self) -> str:
        return ticket_id(self.number)


@dataclass(frozen=True)
class Note:
    text: str

    author: str | None
    """A member of staff. None for what came from the customer, the assistant or an import."""

    created_at: datetime


def ticket_id(number: int) -> str:
    return f"TKT-{number:04}"


def named_in(text: str) -> list[str]:
    return re.findall(r"\bTKT-\d+", text)


def highest_priority(some: Iterable[Ticket]) -> Priority:
    return max((ticket.priority for ticket in some), key=lambda each: each.rank, default=Priority.MEDIUM)


def number_in(reference: str) -> int | None:
    """The number of a ticket as people write it: TKT-1042, #1042 or 1042."""
    written = re.fullmatch(r"(?:[a-z]{1,8}[- ]?|#)?(\d{1,9})", reference.strip(), re.I)
    return int(written[1]) if written else None


def next_number(db: Connection) -> int:
    return max((db.scalar(_HIGHEST) or 0) + 1, _FIRST_NUMBER)


def add(db: Connection, ticket: Ticket) -> None:
    if ticket.conversation_id:
        keep(db, ticket.conversation_id)
    db.execute(_INSERT, {"id": ticket.id, **vars(ticket)})


def save(db: Connection, ticket: Ticket, now: datetime, services: Services) -> None:
    before, ticket.updated_at = get(db, ticket.id), now
    db.execute(tickets.update().where(tickets.c.id == ticket.id), vars(ticket))
    if ticket != replace(before, updated_at=now):
        is_resolved = ticket.status == "resolved" and before.status != "resolved"
        publish(db, services, News("ticket.resolved" if is_resolved else "ticket.updated", ticket.id, now))


def add_note(
    db: Connection,
    ticket: Ticket,
    text: str,
    now: datetime,
    services: Services,
    author: str | None = None,
) -> None:
    db.execute(ticket_notes.insert(), {"ticket_id": ticket.id, **vars(Note(text, author, now))})
    save(db, ticket, now, services)


def set_contact(
    db: Connection,
    conversation_id: str,
    address: str | None,
    now: datetime,
    services: Services,
) -> None:
    for ticket in where(db, tickets.c.conversation_id == conversation_id):
        save(db, replace(ticket, contact=address), now, services)


def notes(db: Connection, key: str) -> list[str]:
    return [note.text for note in history(db, key)]


def history(db: Connection, key: str) -> list[Note]:
    column = ticket_notes.c
    query = select(column.text, column.author, column.created_at).where(column.ticket_id == key)
    return [Note(*row) for row in db.execute(query.order_by(column.id))]


def get(db: Connection, key: str) -> Ticket:
    return where(db, tickets.c.id == key)[0]


def find(db: Connection, key: str | None) -> Ticket | None:
    return next(iter(where(db, tickets.c.id == key)), None) if key else None


def named(db: Connection, reference: str) -> Ticket | None:
    number = number_in(reference)
    return None if number is None else find(db, ticket_id(number))


def unresolved_in(db: Connection, conversation_id: str) -> list[Ticket]:
    return where(db, (tickets.c.conversation_id == conversation_id) & (tickets.c.status != "resolved"))


def of_customer(db: Connection, customer_id: str) -> list[Ticket]:
    return where(db, tickets.c.customer_id == customer_id)


def where(db: Connection, condition: ColumnElement[bool], limit: int | None = None) -> list[Ticket]:
    """The tickets that meet a condition, the newest first."""
    found = []
    query = select(tickets).where(condition).order_by(tickets.c.number.desc()).limit(limit)
    for row in db.execute(query).mappings():
        fields: dict[str, Any] = {**row, "priority": Priority(row["priority"])}
        del fields["id"]
        found.append(Ticket(**fields))
    return found
