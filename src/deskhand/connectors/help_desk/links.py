"""Which ticket there is which ticket here, and how much of ours it has been told."""

from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from deskhand.core.conversations import Conversation
from deskhand.core.tickets import Ticket, TicketStatus
from deskhand.store.schema import conversations, tickets
from deskhand.store.tables.outside import help_desks, mirrored


@dataclass(kw_only=True)
class Link:
    account: str
    """Two accounts, such as a sandbox and the real one, use the same ids for different people's tickets."""

    ticket_id: str
    remote_id: str | None = None
    follows: str | None = None
    is_closed: bool = False

    status: TicketStatus = "open"
    """As last agreed. The side that differs from it is the one that has changed."""

    priority: str
    sent_seq: int

    additions: list[str] = field(default_factory=list)
    """What the customer has added in other conversations, until it is sent."""

    parcel: dict[str, Any] | None = None
    """What is on its way, kept so that a retry sends the same."""


def add(db: Connection, link: Link) -> None:
    db.execute(mirrored.insert(), vars(link))


def save(db: Connection, link: Link) -> None:
    this = mirrored.c.account == link.account, mirrored.c.ticket_id == link.ticket_id
    db.execute(mirrored.update().where(*this), vars(link))


def get(db: Connection, account: str, ticket_id: str) -> Link:
    return where(db, account, mirrored.c.ticket_id == ticket_id)[0]


def find(db: Connection, account: str, ticket_id: str) -> Link | None:
    return next(iter(where(db, account, mirrored.c.ticket_id == ticket_id)), None)


def where(db: Connection, account: str, *conditions: ColumnElement[bool]) -> list[Link]:
    """The conditions may be on the ticket and its conversation too. The oldest ticket comes first."""
    query = select(mirrored).select_from(mirrored.join(tickets).join(conversations))
    rows = db.execute(query.where(mirrored.c.account == account, *conditions).order_by(tickets.c.number))
    return [Link(**row) for row in rows.mappings()]


def behind(db: Connection, account: str) -> list[Link]:
    """Those that have something to be told."""
    link, ticket = mirrored.c, tickets.c
    has_news = (ticket.status != "resolved") & (conversations.c.last_seq > link.sent_seq)
    differs = (ticket.status != link.status) | (ticket.priority != link.priority)
    return where(
        db, account, ~link.is_closed, has_news | differs | (func.json_array_length(link.additions) > 0)
    )


def is_any_alive(db: Connection, account: str) -> bool:
    alive = select(mirrored.c.ticket_id).where(mirrored.c.account == account, ~mirrored.c.is_closed)
    return db.scalar(alive.limit(1)) is not None


def cursor(db: Connection, account: str) -> str | None:
    found: str | None = db.scalar(select(help_desks.c.cursor).where(help_desks.c.account == account))
    return found


def set_cursor(db: Connection, account: str, value: str | None) -> None:
    db.execute(help_desks.delete().where(help_desks.c.account == account))
    if value is not None:
        db.execute(help_desks.insert(), {"account": account, "cursor": value})


def is_theirs(conversation: Conversation, ticket: Ticket) -> bool:
    """On a shared screen, somebody else may have verified since the ticket was opened."""
    present = conversation.state.get("customer")
    return bool(conversation.owner) or ticket.customer_id is None or present in (None, ticket.customer_id)
