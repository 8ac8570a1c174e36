"""Finds past turns, and what the customer said in each."""

from datetime import datetime

from sqlalchemy import Connection, FromClause, func, or_, select

from deskhand.core import events
from deskhand.core.events import Event
from deskhand.core.names import ActionStatus, Author, Outcome, Status
from deskhand.office.paging import Condition
from deskhand.skills import support
from deskhand.skills.restaurant.filling import update_cart
from deskhand.store.schema import conversations, turns

# Opening a ticket, taking a rating or filling a cart gets done too, but solves nothing.
PAPERWORK = [tool.name for tool in (*support.TOOLS, update_cart) if tool is not support.look_up_ticket]


def active_since(moment: datetime) -> Condition:
    """Naming every status lets the inbox's index find them, so no turn pays for another."""
    return conversations.c.status.in_(list(Status)) & (conversations.c.updated_at >= moment)


def taken_since(moment: datetime) -> Condition:
    active = select(conversations.c.id).where(active_since(moment)).correlate(None)
    return turns.c.conversation_id.in_(active) & (turns.c.created_at >= moment)


def has_substance(turn: FromClause = turns) -> Condition:
    """It quoted an article or used a tool to some purpose, which a greeting does not."""
    tool, status = (turn.c.actions[0, name].as_string() for name in ("tool", "status"))
    used_a_tool = tool.is_not(None) & tool.not_in(PAPERWORK) & (status != ActionStatus.CANCELLED)
    return or_(func.json_array_length(turn.c.sources) > 0, used_a_tool)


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
