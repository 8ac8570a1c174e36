"""Tickets."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from deskhand.config import Priority
from deskhand.core.tickets import TicketStatus
from deskhand.office.tickets import Tickets, View
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.lists import Chosen, Paged
from deskhand.web.api.staff.shapes import CustomerRecord, Given, Shown, Writing
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/tickets", tags=["Tickets"])


async def _tickets(desk: TheDesk, holder: KeyHolder) -> Tickets:
    return Tickets(desk, holder.name).unattended()


Own = Annotated[Tickets, Depends(_tickets)]


class Ticket(Shown):
    id: str = Field(examples=["TKT-1001"])
    summary: str
    status: TicketStatus
    priority: Priority
    team: str | None
    assignee: str | None
    topic: str | None
    customer_id: str | None
    contact: str | None
    conversation: str | None = Field(validation_alias="conversation_id")
    created_at: datetime
    updated_at: datetime


class TicketPage(Paged):
    items: list[Ticket]


class TicketNote(Shown):
    text: str

    author: str | None
    """Null unless staff wrote it."""

    created_at: datetime


class TicketFile(Shown):
    ticket: Ticket
    notes: list[TicketNote]
    customer: CustomerRecord | None


class Recipient(Given):
    """Give one of the two."""

    colleague: str | None = Field(default=None, max_length=200)
    team: str | None = Field(default=None, max_length=200)


class NewPriority(Given):
    priority: Priority


class NewStatus(Given):
    status: TicketStatus


@router.get("")
async def list_tickets(tickets: Own, filters: Chosen, view: View = View.OPEN) -> TicketPage:
    """Work comes by priority and then age, the rest newest first."""
    return TicketPage.model_validate(await tickets.page(view, **vars(filters)))


@router.get("/{number}")
async def read_ticket(tickets: Own, number: str) -> TicketFile:
    ticket, notes = await tickets.read(number)
    profile = await tickets.profile(ticket)
    return TicketFile.model_validate({"ticket": ticket, "notes": notes, "customer": profile.customer})


@router.post("/{number}/note", status_code=204)
async def note_on_ticket(tickets: Own, number: str, note: Writing) -> None:
    """Customers never see it."""
    await tickets.note(number, note.text)


@router.post("/{number}/reassign", status_code=204)
async def reassign_ticket(tickets: Own, number: str, to: Recipient) -> None:
    await tickets.reassign(number, colleague=to.colleague, team=to.team)


@router.post("/{number}/priority", status_code=204)
async def set_ticket_priority(tickets: Own, number: str, change: NewPriority) -> None:
    """If its conversation is in the queue, that moves too."""
    await tickets.set_priority(number, change.priority)


@router.post("/{number}/status", status_code=204)
async def set_ticket_status(tickets: Own, number: str, change: NewStatus) -> None:
    """Resolving a conversation's last ticket resolves the conversation."""
    await tickets.set_status(number, change.status)
