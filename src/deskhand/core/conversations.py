"""A conversation's row: who owns it, who holds it, and how far it has been answered."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, and_, bindparam, select

from deskhand.config.channels import EMAIL
from deskhand.core.customers import Customer
from deskhand.core.names import Phase, Status
from deskhand.errors import Denied, NotFound
from deskhand.store.schema import conversations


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

    def leave_unread(self, now: datetime) -> None:
        """Marks the latest event as one that the customer must get to see."""
        if self.unread_seq is None:
            self.unread_seq, self.unread_since = self.last_seq, now

    def mark_read(self) -> None:
        self.unread_seq = self.unread_since = None


# Built once: making a statement costs more than running it, and every turn runs these.
_FIND = select(conversations).where(conversations.c.id == bindparam("key"))
_INSERT = conversations.insert()
_UPDATE = conversations.update().where(conversations.c.id == bindparam("key"))


def find(db: Connection, conversation_id: str) -> Conversation | None:
    row = db.execute(_FIND, {"key": conversation_id}).mappings().first()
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
    db: Connection, customer: Customer, limit: int, *also: ColumnElement[bool]
) -> list[Conversation]:
    return where(db, and_(conversations.c.owner.in_(_owners(customer)), *also), limit)


def check_owner(conversation: Conversation, customer: Customer | None) -> None:
    if conversation.owner not in (_owners(customer) if customer else [None]):
        raise Denied(f"Access denied: conversation '{conversation.id}' belongs to another caller.")


def add(db: Connection, conversation: Conversation) -> None:
    db.execute(_INSERT, vars(conversation))


def save(db: Connection, conversation: Conversation) -> None:
    """Writes back a conversation that was read in this same transaction."""
    row = dict(vars(conversation))
    row["key"] = row.pop("id")
    db.execute(_UPDATE, row)


def _owners(customer: Customer) -> list[str]:
    # A caller known only by address keeps those conversations once their record arrives.
    return [customer.id, customer.email] if customer.email else [customer.id]


def _from_row(row: RowMapping) -> Conversation:
    fields: dict[str, Any] = {**row, "status": Status(row["status"])}
    return Conversation(**fields)
