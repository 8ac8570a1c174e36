"""Mails a conversation's replies: all of them on e-mail, and elsewhere staff's that stay unread."""

import re
import uuid
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from sqlalchemy import Connection

from deskhand.core import conversations, events, jobs, letters, notices, spoken
from deskhand.core.conversations import Conversation
from deskhand.core.customers import Caller, identify
from deskhand.core.events import Event
from deskhand.core.mail import Mail, links, threads
from deskhand.core.mail.threads import Entry
from deskhand.core.names import Author
from deskhand.core.results import Refused
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase
from deskhand.store import schema

JOB = "reply"

# Time for a customer who is still there to see it, and for staff to add a second line.
_GONE_AFTER = timedelta(minutes=3)
_IDS_QUOTED = 10
_MARKDOWN_BOLD = re.compile(r"\*\*(\w[^*\n]*)\*\*")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]\n]+)\]\((https?://[^\s()]+)\)")


def post_unread(db: Connection, wiring: Wiring) -> None:
    now, column = wiring.clock(), schema.conversations.c
    for conversation in conversations.where(db, column.unread_since <= now):
        if conversation.is_by_mail or now >= (conversation.unread_since or now) + _GONE_AFTER:
            _post(db, wiring, conversation)
            conversation.mark_read()
            conversations.save(db, conversation)


def mark_seen(db: Connection, conversation_id: str, seq: int) -> None:
    """The customer has read up to an event."""
    conversation = conversations.find(db, conversation_id)
    if conversation and conversation.unread_seq and seq >= conversation.unread_seq:
        later = _replies(events.public(db, conversation_id, seq), conversation)
        conversation.unread_seq = later[0].seq if later else None
        conversation.unread_since = later[0].created_at if later else None
        conversations.save(db, conversation)


async def send(wiring: Wiring, mail_id: str) -> None:
    entry, conversation, is_on_record = await wiring.database.read(partial(_find, wiring=wiring, key=mail_id))
    try:
        if conversation.is_by_mail and conversation.owner and not is_on_record:
            raise Refused("The address is no longer the one on the customer's record.")
        compose = partial(_compose, entry=entry, conversation=conversation, is_on_record=is_on_record)
        if mail := await wiring.database.write(partial(compose, wiring=spoken.now(wiring, conversation))):
            await letters.send(wiring, mail)
    except Refused as refusal:
        note = wiring.note(Phrase("email_note.not_sent"), refusal.say)
        await wiring.database.write(lambda db: notices.alert_staff(db, conversation.id, note, wiring.clock()))
        raise


def _post(db: Connection, wiring: Wiring, conversation: Conversation) -> None:
    if not (wiring.mailer and conversation.contact and conversation.unread_seq):
        return
    thread = threads.of(db, conversation.id)
    unread = events.public(db, conversation.id, conversation.unread_seq - 1)
    by_staff = any(each.author is Author.STAFF for each in unread)
    entry = Entry(
        id=uuid.uuid4().hex,
        conversation_id=conversation.id,
        is_ours=True,
        address=conversation.contact,
        subject=_subject(spoken.now(wiring, conversation), conversation, thread),
        rally=0 if by_staff or not thread else thread[-1].rally + 1,
        first_seq=conversation.unread_seq,
        last_seq=conversation.last_seq,
    )
    threads.add(db, entry)
    jobs.add(db, JOB, entry.id, wiring.clock())


def _subject(wiring: Wiring, conversation: Conversation, thread: Sequence[Entry]) -> str:
    if theirs := next((each.subject for each in reversed(thread) if each.subject and not each.is_ours), None):
        return f"Re: {theirs}"
    return letters.subject(wiring, conversation.ticket_id)


def _find(db: Connection, wiring: Wiring, key: str) -> tuple[Entry, Conversation, bool]:
    """With whether the address is that of the customer, if the conversation has one."""
    [entry] = threads.among(db, [key])
    conversation = conversations.get(db, entry.conversation_id)
    whose = conversation.owner or conversation.state.get("customer")
    customer = identify(db, wiring.customers, Caller(whose) if whose else None)
    return entry, conversation, customer is None or (customer.email or "").lower() == entry.address.lower()


def _compose(
    db: Connection, wiring: Wiring, entry: Entry, conversation: Conversation, is_on_record: bool
) -> Mail | None:
    log = events.public(db, conversation.id, (entry.first_seq or 0) - 1)
    carried = _replies([each for each in log if each.seq <= (entry.last_seq or 0)], conversation)
    # Staff see where their words will go. What the assistant drafted may be from the account.
    carried = [each for each in carried if is_on_record or each.author is Author.STAFF]
    if not carried:
        return None
    paragraphs = [] if conversation.is_by_mail else [wiring.say(Phrase("email.from_the_chat"))]
    paragraphs += map(_as_plain_text, carried)
    if conversation.is_by_mail and (confirm := carried[-1].part("confirm")):
        link = links.make(db, wiring, confirm["action"])
        paragraphs.append(wiring.say(Phrase("email.confirm", link=link, life=links.life(wiring))))
    writers = [each.author_name or "" for each in carried if each.author is Author.STAFF]
    text, name = "\n\n".join(paragraphs), wiring.settings.name
    signed = f"{text}\n\n{writers[-1]}\n{name}".strip() if writers else letters.body(wiring, text)
    answers = [each.message_id for each in threads.of(db, conversation.id) if each.message_id]
    return Mail(
        entry.id, entry.address, entry.subject, signed, wiring.clock(), answers[-_IDS_QUOTED:], not writers
    )


def _replies(log: Sequence[Event], conversation: Conversation) -> list[Event]:
    """In a chat, a notice that belongs to no turn has had a letter of its own."""
    replies = (each for each in log if each.author is not Author.CUSTOMER)
    return [
        each for each in replies if conversation.is_by_mail or each.author is Author.STAFF or each.turn_id
    ]


def _as_plain_text(event: Event) -> str:
    if event.author is Author.STAFF:
        return event.text
    return _MARKDOWN_BOLD.sub(r"\1", _MARKDOWN_LINK.sub(r"\1 <\2>", event.text))
