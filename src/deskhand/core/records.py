"""What each turn leaves behind: its outcome, and how it got there."""

from dataclasses import asdict, dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from deskhand.core.names import ActionStatus, Outcome
from deskhand.core.source import Source
from deskhand.store.conversations import keep, store_of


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
    if turn.outcome is Outcome.DECLINE:
        keep(db, turn.conversation)  # Staff learn from these what the articles lack.
    store_of(db, turn.conversation).record(row, again=again)


def answering(db: Connection, conversation_id: str, seq: int) -> Turn:
    """The turn that answered a message."""
    store = store_of(db, conversation_id)
    row = dict(store.answering(seq))
    said = [each["text"] for each in store.events(seq, only_public=True) if each["turn_id"] == row["id"]]
    row |= {
        "conversation": conversation_id,
        "outcome": Outcome(row["outcome"]),
        "reply": "\n\n".join(said),
        "sources": tuple(Source(**source) for source in row["sources"]),
        "actions": tuple(
            ToolCall(**call | {"status": ActionStatus(call["status"])}) for call in row["actions"]
        ),
        "decisions": tuple(row["decisions"]),
    }
    return Turn(**{each.name: row[each.name] for each in fields(Turn)})
