"""One member of staff at work on tickets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import get_args

from sqlalchemy import Connection, and_, true

from deskhand.config import Priority
from deskhand.core import conversations, tickets
from deskhand.core.conversations import Conversation
from deskhand.core.message import checked_text
from deskhand.core.names import Status
from deskhand.core.tickets import Note, Ticket, TicketStatus
from deskhand.errors import InputError, NotFound, nearest
from deskhand.language import Phrase
from deskhand.office import background
from deskhand.office import search as searching
from deskhand.office.background import Profile
from deskhand.office.duty import OnDuty, chosen
from deskhand.office.listing import BY_URGENCY, name_of
from deskhand.office.paging import Lane, Page, walk
from deskhand.office.privacy import reads
from deskhand.store import schema

_TICKET = schema.tickets.c


class View(StrEnum):
    OPEN = auto()
    PENDING = auto()
    MINE = auto()
    RESOLVED = auto()
    ALL = auto()


@dataclass(kw_only=True)
class Row(Ticket):
    name: str | None
    """The customer's, if they have a record."""


class Tickets(OnDuty):
    """A ticket is named by its number, with or without "TKT-". Each change leaves a note on it."""

    async def page(
        self,
        view: str = View.OPEN,
        *,
        team: str | None = None,
        priority: str | None = None,
        search: str = "",
        after: str | None = None,
    ) -> Page[Row]:
        """Work comes by priority and then age, the rest newest first. A search looks in every view."""
        query, wanted = (
            searching.checked(search),
            chosen(Priority, priority, "priority") if priority else None,
        )
        lanes = _lanes(View.ALL if query else chosen(View, view, "view"), self._staff, team, wanted)

        def work(db: Connection) -> Page[Row]:
            if query:
                sought = searching.for_tickets(db, self._wiring, query, lanes[0])
                keys = walk(db, sought, after, most_sifted=searching.MOST_SEARCHED)
            else:
                keys = walk(db, lanes, after)
            found = sorted(
                tickets.where(db, _TICKET.id.in_(keys.items)), key=lambda each: keys.items.index(each.id)
            )
            return Page(
                [Row(**vars(each), name=name_of(db, self._wiring, each.customer_id)) for each in found],
                keys.next,
            )

        return await self._looking(work)

    async def read(self, ticket: str) -> tuple[Ticket, list[Note]]:
        def work(db: Connection) -> tuple[Ticket, list[Note]]:
            found = _find(db, ticket)
            return found, tickets.history(db, found.id)

        found, notes = await self._looking(work)
        await reads.of_ticket(self._wiring, self._staff, found)
        return found, notes

    async def profile(self, ticket: Ticket) -> Profile:
        """Its customer, and their records."""
        return await self._looking(
            lambda db: background.profile(db, self._wiring, ticket.customer_id, ticket.conversation_id)
        )

    async def note(self, ticket: str, text: str) -> None:
        """Customers never see a ticket's notes."""
        checked, services = checked_text(text, self._wiring), self._wiring.services
        await self._at_work(
            lambda db, now: tickets.add_note(db, _find(db, ticket), checked, now, services, self._staff)
        )

    async def reassign(self, ticket: str, *, colleague: str | None = None, team: str | None = None) -> None:
        """Gives it to a colleague within its team, or to a team and nobody in particular."""

        def change(db: Connection, found: Ticket) -> str:
            name, new_team = self._recipient(db, colleague, team)
            found.assignee, found.team = name or None, new_team or found.team
            return self._passed(name, new_team)

        await self._change(ticket, change)

    async def set_priority(self, ticket: str, priority: str) -> None:
        """If its conversation is in the queue, that moves too."""
        wanted = chosen(Priority, priority, "priority")

        def change(db: Connection, found: Ticket) -> str:
            found.priority = wanted
            _move_in_queue(db, found)
            return self._did("staff_note.priority", priority=Phrase(f"staff_priority.{wanted}"))

        await self._change(ticket, change)

    async def set_status(self, ticket: str, status: str) -> None:
        """Resolving a conversation's last ticket resolves the conversation."""
        known: Sequence[TicketStatus] = get_args(TicketStatus)
        if status not in known:
            raise InputError(f"A ticket has no such status. {nearest(status[:60], known)}")
        wanted = known[known.index(status)]

        def change(db: Connection, found: Ticket) -> str:
            if wanted == "resolved" and found.conversation_id:
                self._resolve_if_last(db, found, conversations.get(db, found.conversation_id))
            found.status = wanted
            return self._did("staff_note.status", status=Phrase(f"ticket_status.{wanted}"))

        await self._change(ticket, change)

    def _resolve_if_last(self, db: Connection, ticket: Ticket, conversation: Conversation) -> None:
        if [each.id for each in tickets.unresolved_in(db, conversation.id)] == [ticket.id]:
            self._check_holder(conversation)
            self._close(db, conversation, self._wiring.clock())
            conversations.save(db, conversation)

    async def _change(self, name: str, change: Callable[[Connection, Ticket], str]) -> None:
        def work(db: Connection, now: datetime) -> None:
            found = _find(db, name)
            before = dict(vars(found))
            note = change(db, found)
            if vars(found) != before:
                tickets.add_note(db, found, note, now, self._wiring.services)

        await self._at_work(work)


def _find(db: Connection, name: str) -> Ticket:
    found = tickets.named(db, name)
    if found is None:
        raise NotFound(f"There is no ticket '{name}'.")
    return found


def _move_in_queue(db: Connection, ticket: Ticket) -> None:
    conversation = conversations.find(db, ticket.conversation_id) if ticket.conversation_id else None
    if conversation and conversation.status is Status.QUEUED and ticket.status != "resolved":
        others = [each for each in tickets.unresolved_in(db, conversation.id) if each.id != ticket.id]
        conversation.queue_rank = tickets.highest_priority([ticket, *others]).rank
        conversations.save(db, conversation)


def _lanes(view: View, staff: str, team: str | None, priority: Priority | None) -> list[Lane]:
    of_team = [_TICKET.team == team] if team else []
    priorities = [_TICKET.priority == each for each in ([priority] if priority else BY_URGENCY)]
    if view is View.ALL:
        sieve = [*of_team, *(priorities if priority else [])]
        return [Lane(_TICKET.id, _TICKET.created_at, [true()], sieve, newest_first=True)]
    if view is View.MINE:
        own = [(_TICKET.assignee == staff) & (_TICKET.status == status) for status in ("open", "pending")]
        return [
            Lane(_TICKET.id, _TICKET.created_at, [part & each for part in own], of_team)
            for each in priorities
        ]
    stretches = [and_(_TICKET.status == view, each, *of_team) for each in priorities]
    if view is View.RESOLVED:
        return [Lane(_TICKET.id, _TICKET.created_at, stretches, newest_first=True)]
    return [Lane(_TICKET.id, _TICKET.created_at, [each]) for each in stretches]
