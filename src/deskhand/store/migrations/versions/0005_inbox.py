"""Saved replies, and what the inbox is sorted and searched by."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "deskhand_saved_replies",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_saved_replies")),
    )
    op.add_column("deskhand_tickets", sa.Column("assignee", sa.String()))
    op.add_column("deskhand_ticket_notes", sa.Column("author", sa.String()))
    _index("conversations", "latest", "status", "updated_at", "id")
    _index("conversations", "queue", "queue_rank", "queued_at", "id", having="queue_rank")
    _index("conversations", "held", "assignee", "status", "updated_at", "id", having="assignee")
    _index("conversations", "flagged", "updated_at", "id", having="alert")
    _index("conversations", "verified_as", "verified_as", "updated_at", having="verified_as")
    _index("tickets", "latest", "created_at", "id")
    _index("tickets", "by_priority", "status", "priority", "created_at", "id")
    _index("tickets", "by_team", "team", "status", "priority", "created_at", "id")
    _index(
        "tickets", "routed", "status", "priority", "created_at", "conversation_id", having="conversation_id"
    )
    _index("tickets", "held", "assignee", "status", "priority", "created_at", "id", having="assignee")
    _index("tickets", "contact", "contact", having="contact")


def _index(table: str, name: str, *columns: str, having: str | None = None) -> None:
    filled = sa.text(f"{having} IS NOT NULL") if having else None
    op.create_index(
        f"ix_deskhand_{table}_{name}",
        f"deskhand_{table}",
        list(columns),
        sqlite_where=filled,
        postgresql_where=filled,
    )
