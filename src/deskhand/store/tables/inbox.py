"""Saved replies, and what staff's lists are sorted and searched by."""

from sqlalchemy import Column, Index, Integer, String, Table, Text, text

from deskhand.store.schema import conversations, metadata, required, ticket_notes, tickets

__all__ = ["saved_replies", "ticket_notes", "tickets"]

saved_replies = Table(
    "deskhand_saved_replies",
    metadata,
    Column("id", Integer, primary_key=True),
    required("title", String),
    required("text", Text),
)

tickets.append_column(Column("assignee", String))
# Empty for what the customer or the assistant added.
ticket_notes.append_column(Column("author", String))


def _index(table: Table, name: str, *columns: str, having: str | None = None) -> None:
    """`having` leaves out the rows where that column is empty, so that most turns write no page of it."""
    filled = text(f"{having} IS NOT NULL") if having else None
    Index(f"ix_{table.name}_{name}", *(table.c[each] for each in columns), sqlite_where=filled)


_index(conversations, "latest", "status", "updated_at", "id")
_index(conversations, "queue", "queue_rank", "queued_at", "id", having="queue_rank")
_index(conversations, "held", "assignee", "status", "updated_at", "id", having="assignee")
_index(conversations, "flagged", "updated_at", "id", having="alert")
_index(conversations, "verified_as", "verified_as", "updated_at", having="verified_as")
_index(tickets, "latest", "created_at", "id")
_index(tickets, "by_priority", "status", "priority", "created_at", "id")
_index(tickets, "by_team", "team", "status", "priority", "created_at", "id")
_index(tickets, "routed", "status", "priority", "created_at", "conversation_id", having="conversation_id")
_index(tickets, "held", "assignee", "status", "priority", "created_at", "id", having="assignee")
_index(tickets, "contact", "contact", having="contact")
