"""A conversation passes out of the assistant's hands."""

import uuid
from datetime import datetime

from sqlalchemy import Connection

from deskhand.core import held, lease, once, queue, records
from deskhand.core.conversations import Conversation
from deskhand.core.names import Author, Outcome, Status
from deskhand.core.records import Turn
from deskhand.core.state import State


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
