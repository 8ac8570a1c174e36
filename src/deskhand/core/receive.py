"""The start of a turn: a message goes into the log, and somebody gets to answer it."""

import re
from dataclasses import dataclass

from sqlalchemy import Connection

from deskhand.core import conversations, events, lease, records
from deskhand.core.conversations import Conversation
from deskhand.core.customers import Caller, Customer, identify
from deskhand.core.draft import Draft
from deskhand.core.holding import stay_silent
from deskhand.core.names import Author, Phase, Status
from deskhand.core.records import Turn
from deskhand.core.wiring import Wiring
from deskhand.errors import InputError, UnusableMessage
from deskhand.language import Phrase
from deskhand.language.text import printable

_HISTORY_EVENTS = 20
_ID = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\ud800-\udfff][^\x00-\x1f\x7f-\x9f\ud800-\udfff]{0,199}")

Claim = Draft | Turn | None
"""A draft to write, the turn that has answered already, or None while another turn is at work."""


@dataclass(frozen=True)
class Message:
    text: str
    conversation: str
    caller: Caller | None = None
    key: str | None = None
    channel: str = "chat"


@dataclass(frozen=True)
class Received:
    conversation: str
    seq: int
    customer: Customer | None


def checked_text(text: str, wiring: Wiring) -> str:
    limit, say = wiring.settings.limits.message_characters, wiring.language.phrasebook.say
    if len(text) > limit:
        raise UnusableMessage(say(Phrase("chat.too_long", length=f"{len(text):,}", limit=f"{limit:,}")))
    if not (text := printable(text).strip()):
        raise UnusableMessage(say(Phrase("chat.empty")))
    return text


def receive(db: Connection, wiring: Wiring, message: Message) -> tuple[Received, Claim]:
    text, now = checked_text(message.text, wiring), wiring.clock()
    if not all(_ID.fullmatch(name) for name in (message.conversation, message.key or "key")):
        raise InputError("A conversation's id and a delivery key must be 1 to 200 printable characters.")
    customer = identify(db, wiring.customers, message.caller)
    conversation = conversations.find(db, message.conversation) or _begin(db, wiring, message, customer)
    conversations.check_owner(conversation, customer)
    seq = events.delivered(db, conversation.id, message.key) if message.key else None
    if seq is None:
        if conversation.status is Status.RESOLVED:
            _start_afresh(conversation)
        seq = events.append(db, conversation, Author.CUSTOMER, text, now, delivery_key=message.key).seq
        conversation.asked_seq = seq
    received = Received(conversation.id, seq, customer)
    return received, _claim(db, wiring, conversation, received)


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
        claim = Draft(wiring, conversation, received.customer, events.public(db, conversation.id, after))
    conversations.save(db, conversation)
    return claim


def _begin(db: Connection, wiring: Wiring, message: Message, customer: Customer | None) -> Conversation:
    now = wiring.clock()
    conversation = Conversation(
        message.conversation, customer.id if customer else None, message.channel, now, now
    )
    conversation.contact = customer.email if customer else None
    conversations.add(db, conversation)
    return conversation


def _start_afresh(conversation: Conversation) -> None:
    """Nothing from a resolved matter, such as a request for a person, may steer the next one."""
    conversation.status, conversation.phase, conversation.state = Status.BOT, Phase.GREET, {}
    conversation.ticket_id = conversation.assignee = None
