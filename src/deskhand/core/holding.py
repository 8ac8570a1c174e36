"""A conversation passes out of the assistant's hands."""

import uuid
from datetime import datetime

from sqlalchemy import Connection

from deskhand.core import events, held, lease, once, queue, records, tickets
from deskhand.core.conversations import Conversation
from deskhand.core.names import Author, Outcome, Status
from deskhand.core.news import Services
from deskhand.core.records import Turn
from deskhand.core.state import State


def give(db: Connection, conversation: Conversation, staff: str, now: datetime, services: Services) -> None:
    """Its tickets go with it, but for any that a third colleague is working on."""
    for ticket in tickets.unresolved_in(db, conversation.id):
        if ticket.assignee in (None, conversation.assignee):
            ticket.assignee = staff
            tickets.save(db, ticket, now, services)
    interrupt(db, conversation, Status.STAFF, now)
    conversation.assignee, conversation.taken_at, conversation.resolved_at = staff, now, None


def resolve(db: Connection, conversation: Conversation, note: str, now: datetime) -> None:
    if conversation.status is not Status.RESOLVED:
        interrupt(db, conversation, Status.RESOLVED, now)
        conversation.resolved_at = now
        events.note(db, conversation, note, now)


def interrupt(db: Connection, conversation: Conversation, status: Status, now: datetime) -> None:
    """Changes who holds a conversation, and drops whatever the assistant was writing or waiting for."""
    queue.leave(conversation, status)
    lease.end(conversation)
    once.cancel_read_backs(db, conversation.id, now)
    for reply in held.waiting_in(db, conversation.id):
        held.decide(db, reply, held.Fate.DISCARDED)
    state = State.load(conversation.state)
    kept = ("case", "language", "introduced", "memory", "customer", "asked_for_proof_at", "has_confirmed")
    conversation.state = State(**{name: getattr(state, name) for name in kept}).dump()
    stay_silent(db, conversation, now)


def stay_silent(db: Connection, conversation: Conversation, now: datetime) -> None:
    """Records that the messages not yet answered are staff's to answer."""
    if conversation.answered_seq < conversation.asked_seq:
        conversation.answered_seq = conversation.asked_seq
        turn = Turn(uuid.uuid4().hex, conversation.id, Outcome.SILENT, Author.STAFF.value, conversation.phase)
        records.save(db, turn, conversation.answered_seq, now)
