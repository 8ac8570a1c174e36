"""What each turn leaves behind: its outcome, and how it got there."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, select

from deskhand.core.names import ActionStatus, Outcome
from deskhand.core.source import Source
from deskhand.store.schema import events, turns


@dataclass(frozen=True)
class ToolCall:
    tool: str
    status: ActionStatus
    arguments: dict[str, Any]
    result: Any


@dataclass(frozen=True)
class Turn:
    id: str
    conversation: str
    outcome: Outcome
    agent: str
    phase: str

    reply: str = ""
    """Markdown. Empty while staff hold the conversation."""

    topic: str | None = None
    confidence: float | None = None
    sources: tuple[Source, ...] = ()
    actions: tuple[ToolCall, ...] = ()

    decisions: tuple[str, ...] = ()
    """Each step and its reason, for developers and staff. Not for customers."""

    brain: str | None = None
    """ "local", "llm" or "fallback". None where code settled it, or the desk has a brain of its own."""

    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    cost_micros: int = 0
    """Millionths of a US dollar."""


_INSERT = turns.insert()


def save(db: Connection, turn: Turn, answered_seq: int, now: datetime, *, again: bool = False) -> None:
    """Records the turn that answers every message up to `answered_seq`. The reply itself is in the log."""
    row = {
        **vars(turn),
        "sources": [asdict(source) for source in turn.sources],
        "actions": [vars(call) for call in turn.actions],
        "answered_seq": answered_seq,
        "created_at": now,
    }
    row["conversation_id"] = row.pop("conversation")
    del row["reply"]
    if again:
        same = turns.c.conversation_id == turn.conversation, turns.c.answered_seq == answered_seq
        db.execute(turns.update().where(*same), row)
    else:
        db.execute(_INSERT, row)


def answering(db: Connection, conversation_id: str, seq: int) -> Turn:
    """The turn that answered a message."""
    later = select(turns).where(turns.c.conversation_id == conversation_id, turns.c.answered_seq >= seq)
    row = db.execute(later.order_by(turns.c.answered_seq).limit(1)).one()
    said = select(events.c.text).where(events.c.conversation_id == conversation_id, events.c.seq > seq)
    return Turn(
        id=row.id,
        conversation=conversation_id,
        outcome=Outcome(row.outcome),
        agent=row.agent,
        phase=row.phase,
        reply="\n\n".join(db.scalars(said.where(events.c.turn_id == row.id).order_by(events.c.seq))),
        topic=row.topic,
        confidence=row.confidence,
        sources=tuple(Source(**source) for source in row.sources),
        actions=tuple(ToolCall(**{**call, "status": ActionStatus(call["status"])}) for call in row.actions),
        decisions=tuple(row.decisions),
        brain=row.brain,
        model_calls=row.model_calls,
        input_tokens=row.input_tokens,
        output_tokens=row.output_tokens,
        cost_micros=row.cost_micros,
    )
