"""Finds past turns, and what the customer said in each."""

from datetime import datetime

from sqlalchemy import Connection, FromClause, func, select

from deskhand.core import events
from deskhand.core.events import Event
from deskhand.core.names import Author, Outcome, Status
from deskhand.office.paging import Condition
from deskhand.store.schema import conversations, turns


def active_since(moment: datetime) -> Condition:
    """Naming every status lets the inbox's index find them, so no turn pays for another."""
    return conversations.c.status.in_(list(Status)) & (conversations.c.updated_at >= moment)


def taken_since(moment: datetime) -> Condition:
    active = select(conversations.c.id).where(active_since(moment)).correlate(None)
    return turns.c.conversation_id.in_(active) & (turns.c.created_at >= moment)


def has_substance(turn: FromClause = turns) -> Condition:
    """It quoted an article or used a tool, which a greeting does not."""
    return (func.json_array_length(turn.c.sources) > 0) | (func.json_array_length(turn.c.actions) > 0)


def is_an_answer(turn: FromClause = turns) -> Condition:
    return (turn.c.outcome == Outcome.ANSWER) & has_substance(turn)


def messages_of(db: Connection, conversation: str, answered_seq: int) -> list[Event]:
    """One turn answers a whole burst."""
    earlier = turns.c.conversation_id == conversation, turns.c.answered_seq < answered_seq
    after = db.scalar(select(func.max(turns.c.answered_seq)).where(*earlier)) or 0
    log = events.public(db, conversation, after)
    return [event for event in log if event.author is Author.CUSTOMER and event.seq <= answered_seq]


def text_of(messages: list[Event]) -> str:
    return "\n".join(message.text for message in messages)
