"""One member of staff at work on conversations."""

from collections.abc import Callable
from datetime import datetime

from sqlalchemy import Connection, select

from deskhand.config import Priority
from deskhand.core import conversations, events, handoff, held, queue, spoken, tickets
from deskhand.core.conversations import Conversation
from deskhand.core.customers import Customer
from deskhand.core.events import Event
from deskhand.core.holding import give, interrupt
from deskhand.core.message import Message, check_names, checked_text
from deskhand.core.names import Author, Phase, Status
from deskhand.core.news import News, publish
from deskhand.core.state import State
from deskhand.core.tickets import Ticket
from deskhand.desk import Desk
from deskhand.errors import InputError, NotFound
from deskhand.language import Phrase
from deskhand.office import background, listing, pulse, suggestion
from deskhand.office import search as searching
from deskhand.office.background import Background
from deskhand.office.duty import OnDuty, chosen
from deskhand.office.listing import Item, Row, View
from deskhand.office.paging import Page
from deskhand.office.privacy import reads
from deskhand.office.pulse import Pulse
from deskhand.office.suggestion import Suggestion
from deskhand.store import schema
from deskhand.store.tables.channels import drafts

__all__ = ["Inbox", "Item"]

_MOST_LISTED = 500


class Inbox(OnDuty):
    """Using it counts as being online. A conversation is named by its id, or by one of its tickets."""

    def __init__(self, desk: Desk, staff: str) -> None:
        super().__init__(desk, staff)
        self._desk = desk

    async def waiting(self, team: str | None = None) -> list[Item]:
        """What needs staff: the queue in the order promised to customers, then the rest by priority."""

        def work(db: Connection, now: datetime) -> list[Item]:
            column, ticket = schema.conversations.c, schema.tickets.c
            routed = select(ticket.conversation_id).where(ticket.status.in_(["open", "pending"]))
            needed = (
                column.status.in_([Status.QUEUED, Status.STAFF])
                | column.alert.is_not(None)
                | column.id.in_(routed)
                | column.id.in_(select(drafts.c.conversation_id).where(held.IS_WAITING))
            )
            if team:
                needed &= column.id.in_(routed.where(ticket.team == team))
            items = [_item(db, each) for each in conversations.where(db, needed)]
            items.sort(key=lambda item: (item.status is not Status.QUEUED, -item.priority.rank, item.since))
            return items[:_MOST_LISTED]

        return await self._at_work(work)

    async def page(
        self,
        view: str = View.ATTENTION,
        *,
        team: str | None = None,
        priority: str | None = None,
        search: str = "",
        after: str | None = None,
    ) -> Page[Row]:
        """A page of one of the console's lists. A search looks in every view."""
        query, wanted = (
            searching.checked(search),
            chosen(Priority, priority, "priority") if priority else None,
        )
        lanes = listing.lanes(View.ALL if query else chosen(View, view, "view"), self._staff, team, wanted)
        return await self._looking(lambda db: listing.page(db, self._wiring, lanes, after, query))

    async def read(self, conversation: str) -> tuple[Item, list[Event]]:
        """A conversation with its whole log, private notes included."""

        def work(db: Connection, now: datetime) -> tuple[Item, list[Event]]:
            found = _find(db, conversation)
            return _item(db, found), events.everything(db, found.id)

        item, log = await self._at_work(work)
        await reads.of_conversation(self._wiring, self._staff, item.conversation)
        return item, log

    async def background(self, conversation: str, *, whole: bool = False) -> Background:
        """Its customer, their records, and its latest events or, with `whole`, all of them."""
        found = await self._looking(
            lambda db: background.of_conversation(db, self._wiring, _find(db, conversation), whole=whole)
        )
        await reads.of_conversation(self._wiring, self._staff, found.row.conversation)
        return found

    async def pulse(self) -> Pulse:
        """How much waits in each part of the console, and what has just arrived."""
        return await self._looking(lambda db: pulse.take(db, self._wiring, self._staff))

    async def take(self, conversation: str, *, force: bool = False) -> None:
        """Silences the assistant. `force` takes a conversation that a colleague holds."""
        await self._change(conversation, lambda db, found, now: self._take(db, found, now), force=force)

    async def reply(self, conversation: str, text: str, *, key: str | None = None) -> None:
        """Writes to the customer, taking the conversation first. It is sent once for each `key`."""
        await self._write(conversation, text, key, events.PUBLIC)

    async def note(self, conversation: str, text: str, *, key: str | None = None) -> None:
        """Writes for staff alone, whoever holds the conversation."""
        await self._write(conversation, text, key, events.PRIVATE)

    async def suggest(self, conversation: str) -> Suggestion | None:
        """What the articles say to the customer's question, if anything. Nothing is sent."""

        def work(db: Connection) -> tuple[Conversation, list[Event]]:
            found = _find(db, conversation)
            return found, events.public(db, found.id)

        return await suggestion.suggest(self._desk, *await self._looking(work))

    async def reassign(
        self, conversation: str, *, colleague: str | None = None, team: str | None = None, force: bool = False
    ) -> None:
        """A colleague then holds it. A team gets its tickets, and it rejoins the queue if staff held it."""

        def change(db: Connection, found: Conversation, now: datetime) -> None:
            name, new_team = self._recipient(db, colleague, team)
            if name == self._staff:
                self._take(db, found, now)
            elif name:
                give(db, found, name, now, self._wiring.services)
                events.alert(db, found, self._passed(name, ""), now)
            else:
                self._route(db, found, new_team, now)
                events.note(db, found, self._passed("", new_team), now)

        await self._change(conversation, change, force=force)

    async def hand_back(self, conversation: str) -> None:
        """Lets the assistant answer again. Tickets stay open."""

        def change(db: Connection, found: Conversation, now: datetime) -> None:
            # The customer was told that a person would answer.
            if found.status in (Status.QUEUED, Status.STAFF) and not found.is_by_mail:
                notice = spoken.now(self._wiring, found).say(Phrase("queue.handed_back", staff=self._staff))
                events.append(db, found, Author.SYSTEM, notice, now)
            interrupt(db, found, Status.BOT, now)
            found.assignee, found.taken_at, found.phase = None, None, Phase.RESOLVE
            events.note(db, found, self._did("note.handed_back"), now)

        await self._change(conversation, change)

    async def resolve(self, conversation: str) -> None:
        """Resolves a conversation and its tickets or, named by one of several tickets, that one alone."""

        def change(db: Connection, found: Conversation, now: datetime) -> None:
            unresolved = tickets.unresolved_in(db, found.id)
            number = tickets.number_in(conversation)
            named = [ticket for ticket in unresolved if conversation == found.id or ticket.number == number]
            for ticket in named:
                ticket.status = "resolved"
                tickets.save(db, ticket, now, self._wiring.services)
            if len(named) == len(unresolved):
                self._close(db, found, now)

        def resolve_alone(db: Connection, now: datetime) -> bool:
            ticket = None if conversations.find(db, conversation) else tickets.named(db, conversation)
            if ticket is None or ticket.conversation_id:
                return False
            ticket.status = "resolved"
            tickets.save(db, ticket, now, self._wiring.services)
            return True

        if not await self._at_work(resolve_alone):
            await self._change(conversation, change)

    async def ticket(self, number: str) -> tuple[Ticket, list[str]] | None:
        """A ticket with its notes, even one that came from no conversation here."""

        def work(db: Connection, now: datetime) -> tuple[Ticket, list[str]] | None:
            found = tickets.named(db, number)
            return (found, tickets.notes(db, found.id)) if found else None

        if named := await self._at_work(work):
            await reads.of_ticket(self._wiring, self._staff, named[0])
        return named

    def _take(self, db: Connection, conversation: Conversation, now: datetime) -> None:
        if conversation.status is not Status.STAFF or conversation.assignee != self._staff:
            give(db, conversation, self._staff, now, self._wiring.services)
            events.note(db, conversation, self._did("note.taken"), now)
        conversation.alert = None

    def _route(self, db: Connection, conversation: Conversation, team: str, now: datetime) -> None:
        unresolved = tickets.unresolved_in(db, conversation.id) or [self._open_ticket(db, conversation)]
        for ticket in unresolved:
            ticket.team, ticket.assignee, ticket.status = team, None, "open"
            tickets.add_note(db, ticket, self._passed("", team), now, self._wiring.services)
        if conversation.status is Status.STAFF:
            conversation.assignee = conversation.taken_at = None
            queue.join(conversation, tickets.highest_priority(unresolved), self._wiring.settings.staff, now)
            conversation.ticket_id = conversation.ticket_id or unresolved[0].id
            conversations.save(db, conversation)
            publish(db, self._wiring.services, News("conversation.escalated", conversation.id, now))

    def _open_ticket(self, db: Connection, conversation: Conversation) -> Ticket:
        state, key = State.load(conversation.state), conversation.owner or conversation.verified_as
        tx = self._wiring.context(conversation.id, Customer(key) if key else None, state).within(db)
        summary = state.case.summary(self._wiring.languages.own)
        return handoff.open_ticket(tx, conversation, summary, state.case.priority or Priority.MEDIUM)

    async def _write(self, name: str, text: str, key: str | None, visibility: str) -> None:
        checked, delivery = checked_text(text, self._wiring), f"staff:{key}" if key else None
        check_names(Message(checked, name, key=key))

        def change(db: Connection, found: Conversation, now: datetime) -> None:
            if delivery and events.delivered(db, found.id, delivery):
                return
            if visibility == events.PUBLIC:
                self._check_holder(found)
                self._take(db, found, now)
            events.append(
                db,
                found,
                Author.STAFF,
                checked,
                now,
                visibility=visibility,
                author_name=self._staff,
                delivery_key=delivery,
            )

        await self._change(name, change, force=True)

    async def _change(
        self, name: str, change: Callable[[Connection, Conversation, datetime], None], *, force: bool = False
    ) -> None:
        def work(db: Connection, now: datetime) -> None:
            found = _find(db, name)
            if not force:
                self._check_holder(found)
            change(db, found, now)
            conversations.save(db, found)

        await self._at_work(work)


def _find(db: Connection, name: str) -> Conversation:
    if found := conversations.find(db, name):
        return found
    ticket = tickets.named(db, name)
    if ticket is None:
        raise NotFound(f"There is no conversation or ticket '{name}'.")
    if ticket.conversation_id is None:
        raise InputError(f"{ticket.id} has no conversation here, so it can only be read or resolved.")
    return conversations.get(db, ticket.conversation_id)


def _item(db: Connection, conversation: Conversation) -> Item:
    return listing.item(conversation, tickets.unresolved_in(db, conversation.id))
