"""A conversation's row: who owns it, who holds it, and how far it has been answered."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, select, true

from deskhand.config.channels import EMAIL
from deskhand.core.customers import Customer
from deskhand.core.names import Phase, Status
from deskhand.errors import Denied, NotFound
from deskhand.store.conversations import keep, passing_of, store_of
from deskhand.store.conversations.protocol import ConversationStore, Row
from deskhand.store.schema import conversations

_MOST_PASSING_EVENTS = 100


@dataclass
class Conversation:
    id: str
    owner: str | None
    """The signed-in customer who began it. Without one, knowing the id is what lets a visitor in."""

    channel: str
    created_at: datetime
    updated_at: datetime
    status: Status = Status.BOT
    phase: str = Phase.GREET
    state: dict[str, Any] = field(default_factory=dict)

    contact: str | None = None
    """Where staff can reply if the customer leaves."""

    verified_as: str | None = None
    """The customer who has proved themselves here."""

    verified_until: datetime | None = None

    factors: list[str] = field(default_factory=list)
    """The ways in which they did."""

    last_seq: int = 0
    asked_seq: int = 0
    """The customer's latest message."""

    answered_seq: int = 0
    lease: str | None = None
    lease_until: datetime | None = None
    ticket_id: str | None = None
    queue_rank: int | None = None
    queued_at: datetime | None = None
    overdue_at: datetime | None = None
    assignee: str | None = None
    taken_at: datetime | None = None
    resolved_at: datetime | None = None

    alert: str | None = None
    """Why staff should look at it now."""

    unread_seq: int | None = None
    """The first reply that may have to go by e-mail, since the customer is not known to have seen it."""

    unread_since: datetime | None = None

    @property
    def is_by_mail(self) -> bool:
        """If so, `contact` is the sender's address, and `owner` is only the customer who has that address."""
        return self.channel == EMAIL

    @property
    def is_passing(self) -> bool:
        """Staff have no cause to see it, and it names nobody but its owner. So it may be left to expire."""
        concerns_staff = self.status is not Status.BOT or self.alert or self.unread_seq or self.is_by_mail
        names_someone = self.verified_as or (self.contact and not self.owner)
        return not (concerns_staff or names_someone or self.last_seq > _MOST_PASSING_EVENTS)

    def leave_unread(self, now: datetime) -> None:
        """Marks the latest event as one that the customer must get to see."""
        if self.unread_seq is None:
            self.unread_seq, self.unread_since = self.last_seq, now

    def mark_read(self) -> None:
        self.unread_seq = self.unread_since = None


def find(db: Connection, conversation_id: str) -> Conversation | None:
    row = store_of(db, conversation_id).row()
    return _from_row(row) if row else None


def get(db: Connection, conversation_id: str) -> Conversation:
    conversation = find(db, conversation_id)
    if conversation is None:
        raise NotFound(f"There is no conversation '{conversation_id}'.")
    return conversation


def where(db: Connection, condition: ColumnElement[bool], limit: int | None = None) -> list[Conversation]:
    """The conversations that meet a condition, the latest first."""
    query = select(conversations).where(condition).order_by(conversations.c.updated_at.desc()).limit(limit)
    return [_from_row(row) for row in db.execute(query).mappings()]


def owned_by(
    db: Connection, customer: Customer, limit: int, channel: str | None = None
) -> list[Conversation]:
    owners, column = _owners(customer), conversations.c
    passing = [_from_row(row) for row in passing_of(db, owners) if channel in (None, row["channel"])]
    kept = where(db, column.owner.in_(owners) & (column.channel == channel if channel else true()), limit)
    # One that is moved between the two looks is found by both.
    found = {each.id: each for each in (*passing, *kept)}
    return sorted(found.values(), key=lambda each: each.updated_at, reverse=True)[:limit]


def check_owner(conversation: Conversation, customer: Customer | None) -> None:
    if conversation.owner not in (_owners(customer) if customer else [None]):
        raise Denied(f"Access denied: conversation '{conversation.id}' belongs to another caller.")


def add(db: Connection, conversation: Conversation) -> None:
    _store_for(db, conversation).add(vars(conversation))


def save(db: Connection, conversation: Conversation) -> None:
    """Writes back a conversation that was read in this same transaction."""
    _store_for(db, conversation).save(vars(conversation))


def _store_for(db: Connection, conversation: Conversation) -> ConversationStore:
    if not conversation.is_passing:
        keep(db, conversation.id)
    return store_of(db, conversation.id)


def _owners(customer: Customer) -> list[str]:
    # A caller known only by address keeps those conversations once their record arrives.
    return [customer.id, customer.email] if customer.email else [customer.id]


def _from_row(row: Row) -> Conversation:
    fields: dict[str, Any] = {**row, "status": Status(row["status"])}
    return Conversation(**fields)
