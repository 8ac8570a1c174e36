"""What a help desk is told of a ticket. It is packed and stored before the call, and settled after it."""

import uuid
from dataclasses import dataclass
from urllib.parse import quote

from pydantic import TypeAdapter
from sqlalchemy import Connection

from deskhand.connectors.help_desk import links
from deskhand.connectors.help_desk.links import Link
from deskhand.connectors.help_desk.protocol import NewTicket, TicketUpdate, Transcript
from deskhand.core import conversations, events, tickets
from deskhand.core.conversations import Conversation
from deskhand.core.customers import Caller, Customer, identify
from deskhand.core.events import Event
from deskhand.core.names import Author
from deskhand.core.tickets import Ticket
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase
from deskhand.language.text import shorten

MOST_EVENTS = 50
_MOST_CHARACTERS = 10_000
_LONGEST_SUBJECT = 120


@dataclass(frozen=True)
class Parcel:
    content: NewTicket | TicketUpdate
    through_seq: int
    additions: int


_STORED = TypeAdapter(Parcel)


def pack(db: Connection, wiring: Wiring, link: Link) -> Parcel | None:
    """The parcel that is still on its way, or else the next one, if there is anything to tell."""
    if link.parcel:
        return _STORED.validate_python(link.parcel)
    ticket = tickets.get(db, link.ticket_id)
    if link.is_closed and ticket.status == "resolved":
        return None
    if link.is_closed:
        link.follows, link.remote_id, link.is_closed, link.status = link.remote_id, None, False, "open"
    conversation = conversations.get(db, ticket.conversation_id or "")
    waiting = unsent(db, link, ticket, conversation)
    batch = _first_few(waiting)
    through = conversation.last_seq if batch == waiting else batch[-1].seq
    content = (_update if link.remote_id else _opening)(db, wiring, link, ticket, batch)
    parcel = Parcel(content, through, len(link.additions)) if content else None
    if parcel:
        link.parcel = _STORED.dump_python(parcel, mode="json")
    else:
        link.sent_seq = through
    links.save(db, link)
    return parcel


def settle(db: Connection, link: Link, parcel: Parcel, remote_id: str) -> None:
    """Records that a parcel has arrived."""
    if link.parcel is None or link.parcel["content"]["key"] != parcel.content.key:
        return  # Another process took the job over, and has been here.
    link.remote_id, link.parcel, link.sent_seq = remote_id, None, parcel.through_seq
    link.additions = link.additions[parcel.additions :]
    link.priority = parcel.content.priority or link.priority
    if isinstance(parcel.content, TicketUpdate):
        link.status = parcel.content.status or link.status
    links.save(db, link)


def unsent(db: Connection, link: Link, ticket: Ticket, conversation: Conversation) -> list[Event]:
    """Nothing that staff keep private, and none of the ticket's own replies."""
    is_over = link.remote_id and ticket.status == link.status == "resolved"
    if is_over or not links.is_theirs(conversation, ticket):
        return []
    own = {"type": "help_desk", "ticket": ticket.id}
    return [event for event in events.public(db, conversation.id, link.sent_seq) if own not in event.parts]


def awaits_agent(link: Link, said: list[Event]) -> bool:
    return bool(link.additions) or any(event.author is Author.CUSTOMER for event in said)


def _first_few(said: list[Event]) -> list[Event]:
    size = 0
    for count, event in enumerate(said):
        size += len(event.text)
        if count == MOST_EVENTS or (count and size > _MOST_CHARACTERS):
            return said[:count]
    return said


def _opening(db: Connection, wiring: Wiring, link: Link, ticket: Ticket, said: list[Event]) -> NewTicket:
    conversation = conversations.get(db, ticket.conversation_id or "")
    customer = _proven(db, wiring, conversation, ticket.customer_id)
    return NewTicket(
        key=f"deskhand-{ticket.id}-{uuid.uuid4().hex}",
        subject=shorten(f"{ticket.id}: {ticket.summary}", _LONGEST_SUBJECT),
        priority=ticket.priority,
        team=ticket.team,
        customer=customer and Customer(customer.id, customer.name, customer.email),
        note=f"{ticket.summary}\n{_note(db, wiring, ticket, said)}",
        transcript=_transcript(wiring, link, said),
        follows=link.follows,
    )


def _update(
    db: Connection, wiring: Wiring, link: Link, ticket: Ticket, said: list[Event]
) -> TicketUpdate | None:
    status = None if ticket.status == link.status else ticket.status
    priority = None if ticket.priority == link.priority else ticket.priority
    if awaits_agent(link, said) and ticket.status != "resolved":
        # It may have been solved a moment ago, and then nobody would read the message.
        status = "open"
        ticket.status = status
        tickets.save(db, ticket, wiring.clock(), wiring.services)
    if not (said or link.additions or status or priority):
        return None
    return TicketUpdate(
        key=f"deskhand-{uuid.uuid4().hex}",
        note=_note(db, wiring, ticket, said),
        transcript=_transcript(wiring, link, said),
        status=status,
        priority=priority,
    )


def _note(db: Connection, wiring: Wiring, ticket: Ticket, said: list[Event]) -> str:
    """Who will read a reply, so that agents know what they may disclose."""
    conversation = conversations.get(db, ticket.conversation_id or "")
    customer = _proven(db, wiring, conversation, ticket.customer_id or conversation.state.get("customer"))
    who = Phrase("help_desk.not_verified")
    if customer:
        who = Phrase("help_desk.verified", customer=f"{customer.name} ({customer.id})".strip())
    address, lines = conversation.contact, [who]
    if address and links.is_theirs(conversation, ticket):
        is_on_record = customer and (customer.email or "").lower() == address.lower()
        key = "by_mail" if conversation.is_by_mail else "address" if is_on_record else "typed_address"
        lines.append(Phrase(f"help_desk.{key}", address=address))
    if any(event.part("attachment") for event in said):
        lines.append(Phrase("help_desk.files"))
    home = wiring.settings.web.url
    return wiring.note(*lines) + (f"\n{home}/staff/inbox/{quote(conversation.id, safe='')}" if home else "")


def _proven(db: Connection, wiring: Wiring, conversation: Conversation, key: str | None) -> Customer | None:
    """Anybody can write a customer's address in a From header."""
    return identify(db, wiring.customers, Caller(key) if key and not conversation.is_by_mail else None)


def _transcript(wiring: Wiring, link: Link, said: list[Event]) -> Transcript:
    lines = [(Phrase(f"help_desk.{each.author}", name=each.author_name), each.text) for each in said]
    lines += [(Phrase("help_desk.elsewhere"), text) for text in link.additions]
    return [(wiring.note(speaker), text) for speaker, text in lines]
