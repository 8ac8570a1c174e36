"""Tells customers and staff what has become of an action, outside any turn."""

from datetime import datetime

from sqlalchemy import Connection

from deskhand.core import conversations, events, letters, spoken
from deskhand.core.actions import Action
from deskhand.core.customers import Caller, Customer, identify
from deskhand.core.names import Author, Status
from deskhand.core.wiring import Wiring
from deskhand.language import Words


def customer_of(db: Connection, wiring: Wiring, action: Action) -> Customer | None:
    return identify(db, wiring.customers, Caller(action.customer_id) if action.customer_id else None)


def tell_customer(db: Connection, wiring: Wiring, action: Action, *words: Words | None) -> None:
    """In the conversation, and by e-mail because they have probably left it."""
    wiring = spoken.at_read_back(db, wiring, action)
    text = wiring.say(*words)
    conversation, customer = conversations.get(db, action.conversation_id), customer_of(db, wiring, action)
    # On a shared screen, somebody else may have verified since.
    is_theirs = conversation.state.get("customer") in (None, action.customer_id, customer and customer.email)
    # The assistant never talks over staff.
    author = Author.SYSTEM if conversation.status is Status.STAFF or not is_theirs else Author.ASSISTANT
    visibility = events.PUBLIC if is_theirs else events.PRIVATE
    events.append(db, conversation, author, text, wiring.clock(), visibility=visibility)
    conversations.save(db, conversation)
    letters.post_about(db, wiring, customer, action, text)


def alert_staff(db: Connection, conversation_id: str, text: str, now: datetime) -> None:
    conversation = conversations.get(db, conversation_id)
    events.alert(db, conversation, text, now)
    conversations.save(db, conversation)


def clear_alert(db: Connection, action: Action) -> None:
    """Takes down the conversation's flag, if it is this action's."""
    conversation = conversations.get(db, action.conversation_id)
    if action.short_id in (conversation.alert or ""):
        conversation.alert = None
        conversations.save(db, conversation)
