"""A conversation as staff see it."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import AliasPath, Field

from deskhand.config import Priority
from deskhand.core.names import ActionStatus, Author, Outcome, Status
from deskhand.core.source import Source
from deskhand.office.background import Background
from deskhand.web.api.staff.shapes import Amount, CustomerRecord, Shown
from deskhand.web.api.staff.tickets import Ticket


class InboxRow(Shown):
    id: str = Field(validation_alias="conversation")
    status: Status
    priority: Priority
    channel: str
    assignee: str | None
    customer_id: str | None = Field(validation_alias="customer")
    name: str | None
    contact: str | None

    preview: str
    """The start of what the customer wants or, once staff hold it, of their latest message."""

    alert: str | None
    """Why staff should look at it now."""

    tickets: list[Ticket]
    """Those not yet resolved."""

    updated_at: datetime


class ToolCall(Shown):
    tool: str
    status: ActionStatus
    arguments: dict[str, Any]
    result: Any


class Workings(Shown):
    """Why the assistant did what it did."""

    outcome: Outcome
    agent: str
    topic: str | None
    confidence: float | None
    sources: list[Source]
    actions: list[ToolCall]

    decisions: list[str]
    """For people to read. Their wording may change."""


class InboxEvent(Shown):
    seq: int
    author: Author
    author_name: str | None
    visibility: Literal["public", "private"]
    text: str
    created_at: datetime

    turn: Workings | None
    """On the last event of each of the assistant's turns."""


class CustomerOrder(Shown):
    number: str
    status: str
    total: Amount
    currency: str = Field(validation_alias=AliasPath("total", "currency"))
    placed_at: datetime


class Transcript(Shown):
    conversation: InboxRow
    summary: str | None
    language: str

    verified_by: list[str]
    """Of host, pin and code. Empty for a visitor, and once a proof has lapsed."""

    customer: CustomerRecord | None

    orders: list[CustomerOrder]
    """The customer's latest."""

    events: list[InboxEvent]

    @classmethod
    def of(cls, found: Background) -> Self:
        events = [vars(each) | {"turn": found.turns.get(each.seq)} for each in found.events]
        profile = {"customer": found.profile.customer, "orders": found.profile.orders}
        return cls.model_validate(vars(found) | profile | {"conversation": found.row, "events": events})
