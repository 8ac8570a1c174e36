"""The start of a turn: a message goes into the log, and somebody gets to answer it."""

from dataclasses import dataclass

from sqlalchemy import Connection

from deskhand.core import conversations, events, gestures, lease, modes, records, spoken
from deskhand.core.conversations import Conversation
from deskhand.core.customers import Customer
from deskhand.core.draft import Draft
from deskhand.core.holding import stay_silent
from deskhand.core.identity import standing
from deskhand.core.identity.standing import Identity
from deskhand.core.message import Message
from deskhand.core.names import Author, Phase, Status
from deskhand.core.records import Turn
from deskhand.core.state import State
from deskhand.core.wiring import Wiring
from deskhand.store.conversations import keep

_HISTORY_EVENTS = 20

Claim = Draft | Turn | None
"""A draft to write, the turn that has answered already, or None while another turn is at work."""


@dataclass(frozen=True)
class Received:
    conversation: str
    seq: int
    host: Identity


def receive(db: Connection, wiring: Wiring, message: Message) -> tuple[Received, Claim]:
    host = standing.signed_in(db, wiring, message.caller)
    conversation = conversations.find(db, message.conversation) or _begin(db, wiring, message, host.customer)
    conversations.check_owner(conversation, host.customer)
    seq = events.delivered(db, conversation.id, message.key) if message.key else None
    received = Received(conversation.id, seq or _append(db, wiring, conversation, message), host)
    return received, _claim(db, wiring, conversation, received)


def _append(db: Connection, wiring: Wiring, conversation: Conversation, message: Message) -> int:
    gestures.check_buttons(message, conversation)
    # A file, or the audit trail's word on a proof, would outlast a conversation that was left to expire.
    if message.extras or message.proof:
        keep(db, conversation.id)
    if conversation.status is Status.RESOLVED:
        _start_afresh(conversation, message)
    standing.hear(db, wiring, conversation, message.proof)
    event = events.append(
        db,
        conversation,
        Author.CUSTOMER,
        message.text,
        wiring.clock(),
        parts=[*message.parts, *spoken.hear(wiring, conversation, message.text)],
        delivery_key=message.key,
    )
    conversation.asked_seq = event.seq
    if not conversation.is_by_mail:
        conversation.mark_read()
    if message.leave_to_staff:
        events.alert(db, conversation, message.leave_to_staff, wiring.clock())
        stay_silent(db, conversation, wiring.clock())
    return event.seq


def claim_again(db: Connection, wiring: Wiring, received: Received) -> Claim:
    return _claim(db, wiring, conversations.get(db, received.conversation), received)


def _claim(db: Connection, wiring: Wiring, conversation: Conversation, received: Received) -> Claim:
    now = wiring.clock()
    if conversation.status is Status.STAFF:
        stay_silent(db, conversation, now)
    claim: Claim = None
    if conversation.answered_seq >= received.seq:
        claim = records.answering(db, conversation.id, received.seq)
    elif lease.take(conversation, now):
        after = min(conversation.answered_seq, conversation.last_seq - _HISTORY_EVENTS)
        identity = standing.identity_in(db, wiring, conversation, received.host)
        log = events.public(db, conversation.id, after)
        mode = modes.of(db, wiring.settings, conversation.channel)
        claim = Draft(spoken.now(wiring, conversation), conversation, identity, log, mode)
    conversations.save(db, conversation)
    return claim


def _begin(db: Connection, wiring: Wiring, message: Message, customer: Customer | None) -> Conversation:
    now = wiring.clock()
    conversation = Conversation(
        message.conversation, customer.id if customer else None, message.channel, now, now
    )
    conversation.contact = message.sender or (customer.email if customer else None)
    if message.language or message.memory:
        conversation.state = State(language=message.language, memory=dict(message.memory)).dump()
    conversations.add(db, conversation)
    return conversation


def _start_afresh(conversation: Conversation, message: Message) -> None:
    """Nothing from a resolved matter, such as a request for a person, may steer the next one."""
    conversation.status, conversation.phase = Status.BOT, Phase.GREET
    conversation.state = State(language=spoken.code_of(conversation), memory=dict(message.memory)).dump()
    conversation.ticket_id = conversation.assignee = None
