"""What a job is for, in staff's words, and the record that it is about."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from deskhand.core import tickets
from deskhand.core.mail import threads
from deskhand.store import schema

_TITLES = {
    "letter": "Send an e-mail",
    "reply": "Send a reply by e-mail",
    "code": "Send a sign-in code",
    "turn": "Answer a message that a crash cut off",
    "cancellation": "Cancel an order at the store",
    "shopify_catalogue": "Copy Shopify's products",
    "mailbox": "Read the mailbox",
    "payment": "Pay a refund",
    "payment_check": "Check a refund with the gateway",
    "point_of_sale": "Tell the point of sale",
    "webhook": "Send a webhook",
    "slack": "Post to Slack",
    "help_desk": "Keep the help desk up to date",
}


@dataclass(frozen=True)
class Subject:
    name: str = ""
    conversation: str | None = None
    ticket: str | None = None


def title(kind: str) -> str:
    """A kind may end in the name of its receiver, as "webhook:crm" does."""
    family, _, receiver = kind.partition(":")
    words = _TITLES.get(family) or family.replace("_", " ").replace(".", " ").capitalize()
    return f"{words} to {receiver}" if receiver else words


def subject(db: Connection, kind: str, record: str) -> Subject:
    """Told by the record's id and not by the kind, so that a kind unknown here still gets its link."""
    if kind == "point_of_sale":
        return Subject("Order " + record.replace(":", ", "))
    key, action = record.partition(":")[2] or record, schema.actions.c
    if ticket := tickets.find(db, key):
        return Subject(ticket.id, ticket=ticket.id)
    if found := db.execute(select(action.record, action.conversation_id).where(action.id == key)).first():
        return Subject(found.record or "Conversation", found.conversation_id)
    if db.scalar(select(schema.conversations.c.id).where(schema.conversations.c.id == key)):
        return Subject("Conversation", key)
    if kind == "reply" and (sent := threads.among(db, [key])):
        return Subject("Conversation", sent[0].conversation_id)
    return Subject(db.scalar(select(schema.letters.c.subject).where(schema.letters.c.id == key)) or "")
