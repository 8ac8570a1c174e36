"""Brings agents' replies and a ticket's status back from a help desk."""

from sqlalchemy import Connection

from deskhand.connectors.help_desk import links, outgoing
from deskhand.connectors.help_desk.links import Link
from deskhand.connectors.help_desk.protocol import AgentReply, TicketState
from deskhand.core import conversations, events, holding, letters, tickets
from deskhand.core.conversations import Conversation
from deskhand.core.customers import Caller, identify
from deskhand.core.names import Author, Status
from deskhand.core.tickets import Ticket
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase
from deskhand.language.text import printable, shorten

_LONGEST_NAME = 80


def apply(db: Connection, wiring: Wiring, holder: str, link: Link, state: TicketState) -> None:
    """`holder` is the name under which the help desk holds conversations, as a colleague would."""
    has_changed = _follow_status(db, wiring, holder, link, state)
    ticket, now = tickets.get(db, link.ticket_id), wiring.clock()
    conversation = conversations.get(db, ticket.conversation_id or "")
    # An afterthought on a finished ticket must not leave a new matter with nobody.
    may_take = has_changed or ticket.status != "resolved"
    for reply in state.replies:
        key = f"help_desk:{link.ticket_id}:{link.remote_id}:{reply.id}"
        if printable(reply.text).strip() and not events.delivered(db, conversation.id, key):
            _pass_on(db, wiring, conversation, ticket, reply, key, holder if may_take else None)
    is_a_colleagues = conversation.status is Status.STAFF and conversation.assignee != holder
    is_done = has_changed and not tickets.unresolved_in(db, conversation.id)
    if is_done and not is_a_colleagues and links.is_theirs(conversation, ticket):
        holding.resolve(db, conversation, wiring.note(Phrase("note.resolved", staff=holder)), now)
    conversations.save(db, conversation)


def _follow_status(db: Connection, wiring: Wiring, holder: str, link: Link, state: TicketState) -> bool:
    """True if our ticket has changed."""
    ticket = tickets.get(db, link.ticket_id)
    status = "resolved" if state.status == "closed" else state.status
    conversation = conversations.get(db, ticket.conversation_id or "")
    # Whoever set that status had not seen the customer's latest message.
    is_overtaken = outgoing.awaits_agent(link, outgoing.unsent(db, link, ticket, conversation))
    follows = status not in (link.status, ticket.status) and (status == "open" or not is_overtaken)
    link.status, link.is_closed = status, state.status == "closed"
    if link.is_closed:
        link.parcel = None
    links.save(db, link)
    if follows:
        ticket.status = status
        note = Phrase("staff_note.status", staff=holder, status=Phrase(f"ticket_status.{status}"))
        tickets.add_note(db, ticket, wiring.note(note), wiring.clock(), wiring.services)
    return follows


def _pass_on(
    db: Connection,
    wiring: Wiring,
    conversation: Conversation,
    ticket: Ticket,
    reply: AgentReply,
    key: str,
    holder: str | None,
) -> None:
    text, now = printable(reply.text).strip(), wiring.clock()
    is_theirs = links.is_theirs(conversation, ticket)
    if not is_theirs:
        customer = identify(db, wiring.customers, Caller(ticket.customer_id or ""))
        letters.post(db, wiring, customer, ticket.id, text)
    elif holder and (conversation.status, conversation.assignee) != (Status.STAFF, holder):
        holding.give(db, conversation, holder, now, wiring.services)
        events.note(db, conversation, wiring.note(Phrase("note.taken", staff=holder)), now)
    events.append(
        db,
        conversation,
        Author.STAFF,
        text,
        now,
        visibility=events.PUBLIC if is_theirs else events.PRIVATE,
        parts=[{"type": "help_desk", "ticket": ticket.id}],
        author_name=shorten(printable(reply.author), _LONGEST_NAME),
        delivery_key=key,
    )
