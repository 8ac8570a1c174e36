"""Which language a conversation is in, and which it was in when something was asked for."""

from collections.abc import Sequence

from sqlalchemy import Connection

from deskhand.core import events
from deskhand.core.actions import Action
from deskhand.core.conversations import Conversation
from deskhand.core.events import Event, Part
from deskhand.core.names import Author
from deskhand.core.wiring import Wiring
from deskhand.language.text import words


def hear(wiring: Wiring, conversation: Conversation, text: str) -> list[Part]:
    """Follows the customer's language. A message that is not in the desk's own gets a part that says so."""
    current = code_of(conversation)
    asked = conversation.state.get("waiting", {}).get("argument")
    code = current if is_a_value(text, asked) else wiring.languages.heard(text, current)
    if code:
        conversation.state = conversation.state | {"language": code}
    return [] if code in (None, wiring.languages.own.code) else [{"type": "language", "code": code}]


def is_a_value(text: str, asked: str | None) -> bool:
    """To a tool's "Which course?", "French" is an answer and no request."""
    return asked is not None and len(words(text)) == 1


def code_of(conversation: Conversation | None) -> str | None:
    return conversation.state.get("language") if conversation else None


def now(wiring: Wiring, conversation: Conversation | None) -> Wiring:
    return wiring.speaking(code_of(conversation))


def at_read_back(db: Connection, wiring: Wiring, action: Action) -> Wiring:
    """The customer may have changed language since, but their yes was to those words."""
    log = events.public(db, action.conversation_id)
    naming = (
        at for at, event in enumerate(log) if any(part.get("action") == action.id for part in event.parts)
    )
    return at_end_of(log[: next(naming, len(log))], wiring)


def at_end_of(log: Sequence[Event], wiring: Wiring) -> Wiring:
    latest = next((event for event in reversed(log) if event.author is Author.CUSTOMER), None)
    part = latest.part("language") if latest else None
    return wiring.speaking(part["code"] if part else None)
