"""One member of staff at work on conversations."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from sqlalchemy import Connection, select

from deskhand.config import Priority
from deskhand.core import conversations, events, queue, tickets
from deskhand.core.conversations import Conversation
from deskhand.core.events import Event
from deskhand.core.holding import interrupt
from deskhand.core.message import checked_text
from deskhand.core.names import Author, Phase, Status
from deskhand.core.tickets import Ticket
from deskhand.errors import InputError
from deskhand.language import Phrase
from deskhand.office.staff import Staff
from deskhand.store import schema

T = TypeVar("T")

_MOST_LISTED = 500


@dataclass(frozen=True)
class Item:
    """A conversation as staff see it in a list."""

    conversation: str
    status: Status
    priority: Priority
    tickets: tuple[Ticket, ...]
    """Those not yet resolved."""

    since: datetime
    assignee: str | None
    customer: str | None
    contact: str | None
    alert: str | None


class Inbox(Staff):
    """Using it counts as being online. A conversation is named by its id, or by one of its tickets."""

    async def waiting(self, team: str | None = None) -> list[Item]:
        """What needs staff: the queue in the order promised to customers, then the rest by priority."""

        def work(db: Connection, now: datetime) -> list[Item]:
            column, ticket = schema.conversations.c, schema.tickets.c
            routed = select(ticket.conversation_id).where(ticket.status.in_(["open", "pending"]))
            needed = (
                column.status.in_([Status.QUEUED, Status.STAFF])
                | column.alert.is_not(None)
                | column.id.in_(routed)
            )
            if team:
                needed &= column.id.in_(routed.where(ticket.team == team))
            items = [_item(db, each) for each in conversations.where(db, needed)]
            items.sort(key=lambda item: (item.status is not Status.QUEUED, -item.priority.rank, item.since))
            return items[:_MOST_LISTED]

        return await self._at_work(work)

    async def read(self, conversation: str) -> tuple[Item, list[Event]]:
        """A conversation with its whole log, private notes included."""

        def work(db: Connection, now: datetime) -> tuple[Item, list[Event]]:
            found = _find(db, conversation)
            return _item(db, found), events.everything(db, found.id)

        return await self._at_work(work)

    async def take(self, conversation: str, *, force: bool = False) -> None:
        """Silences the assistant. `force` takes a conversation that a colleague holds."""
        await self._change(conversation, lambda db, found, now: self._take(db, found, now), force=force)

    async def reply(self, conversation: str, text: str) -> None:
        """Writes to the customer, taking the conversation first."""
        checked = checked_text(text, self._wiring)

        def change(db: Connection, found: Conversation, now: datetime) -> None:
            self._take(db, found, now)
            events.append(db, found, Author.STAFF, checked, now, author_name=self._staff)

        await self._change(conversation, change)

    async def hand_back(self, conversation: str) -> None:
        """Lets the assistant answer again. Tickets stay open."""

        def change(db: Connection, found: Conversation, now: datetime) -> None:
            interrupt(db, found, Status.BOT, now)
            found.assignee, found.taken_at, found.phase = None, None, Phase.RESOLVE
            self._note(db, found, "note.handed_back", now)

        await self._change(conversation, change)

    async def resolve(self, conversation: str) -> None:
        """Resolves a conversation and its tickets or, named by one of several tickets, that one alone."""

        def change(db: Connection, found: Conversation, now: datetime) -> None:
            unresolved = tickets.unresolved_in(db, found.id)
            number = tickets.number_in(conversation)
            named = [ticket for ticket in unresolved if conversation == found.id or ticket.number == number]
            for ticket in named:
                ticket.status = "resolved"
                tickets.save(db, ticket, now)
            if len(named) == len(unresolved) and found.status is not Status.RESOLVED:
                interrupt(db, found, Status.RESOLVED, now)
                found.resolved_at = now
                self._note(db, found, "note.resolved", now)

        def resolve_alone(db: Connection, now: datetime) -> bool:
            ticket = None if conversations.find(db, conversation) else _ticket(db, conversation)
            if ticket is None or ticket.conversation_id:
                return False
            ticket.status = "resolved"
            tickets.save(db, ticket, now)
            return True

        if not await self._at_work(resolve_alone):
            await self._change(conversation, change)

    async def ticket(self, number: str) -> tuple[Ticket, list[str]] | None:
        """A ticket with its notes, even one that came from no conversation here."""

        def work(db: Connection, now: datetime) -> tuple[Ticket, list[str]] | None:
            found = _ticket(db, number)
            return (found, tickets.notes(db, found.id)) if found else None

        return await self._at_work(work)

    def _take(self, db: Connection, conversation: Conversation, now: datetime) -> None:
        if conversation.status is not Status.STAFF or conversation.assignee != self._staff:
            interrupt(db, conversation, Status.STAFF, now)
            conversation.assignee, conversation.taken_at, conversation.resolved_at = self._staff, now, None
            self._note(db, conversation, "note.taken", now)
        conversation.alert = None

    def _note(self, db: Connection, conversation: Conversation, key: str, now: datetime) -> None:
        events.note(
            db, conversation, self._wiring.language.phrasebook.say(Phrase(key, staff=self._staff)), now
        )

    async def _change(
        self, name: str, change: Callable[[Connection, Conversation, datetime], None], *, force: bool = False
    ) -> None:
        def work(db: Connection, now: datetime) -> None:
            found = _find(db, name)
            if found.status is Status.STAFF and found.assignee != self._staff and not force:
                raise InputError(f"{found.assignee} has this conversation. Take it with force to work on it.")
            change(db, found, now)
            conversations.save(db, found)

        await self._at_work(work)

    async def _at_work(self, work: Callable[[Connection, datetime], T]) -> T:
        def online(db: Connection) -> T:
            now = self._wiring.clock()
            queue.mark_online(db, self._staff, now)
            return work(db, now)

        return await self._wiring.database.write(online)


def _find(db: Connection, name: str) -> Conversation:
    if found := conversations.find(db, name):
        return found
    ticket = _ticket(db, name)
    if ticket is None:
        raise InputError(f"There is no conversation or ticket '{name}'.")
    if ticket.conversation_id is None:
        raise InputError(f"{ticket.id} has no conversation here, so it can only be read or resolved.")
    return conversations.get(db, ticket.conversation_id)


def _ticket(db: Connection, name: str) -> Ticket | None:
    number = tickets.number_in(name)
    return None if number is None else tickets.find(db, tickets.ticket_id(number))


def _item(db: Connection, conversation: Conversation) -> Item:
    unresolved = tickets.unresolved_in(db, conversation.id)
    highest = tickets.highest_priority(unresolved)
    return Item(
        conversation=conversation.id,
        status=conversation.status,
        priority=highest if conversation.queue_rank is None else list(Priority)[conversation.queue_rank],
        tickets=tuple(unresolved),
        since=conversation.queued_at
        or min((each.created_at for each in unresolved), default=conversation.updated_at),
        assignee=conversation.assignee,
        customer=conversation.owner or conversation.verified_as,
        contact=conversation.contact,
        alert=conversation.alert,
    )
