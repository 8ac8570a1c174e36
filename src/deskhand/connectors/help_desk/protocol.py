"""What a help desk must do for tickets to be mirrored in it."""

from collections.abc import Awaitable, Collection, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

from deskhand.config import Priority
from deskhand.core.customers import Customer
from deskhand.core.tickets import TicketStatus

Transcript = Sequence[tuple[str, str]]
"""Who spoke, and what they said as plain text, the oldest first."""


@dataclass(frozen=True, kw_only=True)
class NewTicket:
    key: str
    """The same, with all the rest, each time that this is sent."""

    subject: str
    priority: Priority
    team: str | None

    customer: Customer | None
    """Only one who has proved who they are."""

    note: str
    """For agents alone, as the transcript is."""

    transcript: Transcript

    follows: str | None
    """The id of an earlier ticket from the same conversation."""


@dataclass(frozen=True, kw_only=True)
class TicketUpdate:
    key: str
    note: str
    transcript: Transcript

    status: TicketStatus | None
    """None leaves it as agents have set it, and so does a priority of None."""

    priority: Priority | None


@dataclass(frozen=True)
class AgentReply:
    id: str

    author: str
    """The customer sees this name."""

    text: str


@dataclass(frozen=True)
class TicketState:
    status: TicketStatus | Literal["closed"]
    """A closed ticket can never be changed again. One that has been deleted is closed."""

    replies: Sequence[AgentReply] = ()
    """All that agents have written for the customer, the oldest first."""


@dataclass(frozen=True)
class TicketChanges:
    ids: Collection[str]
    cursor: str
    has_more: bool = False


@runtime_checkable
class HelpDesk(Protocol):
    """Each method may be async. After any error but `Refused`, or a crash, the same call comes again."""

    def open(self, ticket: NewTicket) -> Awaitable[str] | str:
        """Makes one ticket for each key, and gives its id."""

    def update(self, ticket_id: str, update: TicketUpdate) -> Awaitable[None] | None:
        """Applies each key once. Raises `Refused` if the ticket is closed."""

    def read(self, ticket_id: str) -> Awaitable[TicketState] | TicketState: ...

    def changes(self, cursor: str | None) -> Awaitable[TicketChanges] | TicketChanges:
        """The tickets that have changed since a cursor was given or, without one, from now on."""
