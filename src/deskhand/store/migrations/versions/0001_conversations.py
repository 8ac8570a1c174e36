"""Conversations, turns, actions, customers, tickets, feedback and staff presence."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "deskhand_conversations",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner", sa.String()),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("phase", sa.String(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.Column("contact", sa.String()),
        sa.Column("last_seq", sa.Integer(), nullable=False),
        sa.Column("asked_seq", sa.Integer(), nullable=False),
        sa.Column("answered_seq", sa.Integer(), nullable=False),
        sa.Column("lease", sa.String()),
        sa.Column("lease_until", sa.DateTime()),
        sa.Column("ticket_id", sa.String()),
        sa.Column("queue_rank", sa.Integer()),
        sa.Column("queued_at", sa.DateTime()),
        sa.Column("overdue_at", sa.DateTime()),
        sa.Column("assignee", sa.String()),
        sa.Column("taken_at", sa.DateTime()),
        sa.Column("resolved_at", sa.DateTime()),
        sa.Column("alert", sa.String()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_deskhand_conversations"),
    )
    op.create_index(
        "ix_deskhand_conversations_alert",
        "deskhand_conversations",
        ["alert"],
        sqlite_where=sa.text("alert IS NOT NULL"),
        postgresql_where=sa.text("alert IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_overdue_at",
        "deskhand_conversations",
        ["overdue_at"],
        sqlite_where=sa.text("overdue_at IS NOT NULL"),
        postgresql_where=sa.text("overdue_at IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_owner",
        "deskhand_conversations",
        ["owner", "updated_at"],
        sqlite_where=sa.text("owner IS NOT NULL"),
        postgresql_where=sa.text("owner IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_resolved_at",
        "deskhand_conversations",
        ["resolved_at"],
        sqlite_where=sa.text("resolved_at IS NOT NULL"),
        postgresql_where=sa.text("resolved_at IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_status_queued_at", "deskhand_conversations", ["status", "queued_at"]
    )
    op.create_table(
        "deskhand_customers",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("email", sa.String()),
        sa.PrimaryKeyConstraint("id", name="pk_deskhand_customers"),
    )
    op.create_index("ix_deskhand_customers_email", "deskhand_customers", ["email"])
    op.create_table(
        "deskhand_presence",
        sa.Column("staff", sa.String(), nullable=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("staff", name="pk_deskhand_presence"),
    )
    op.create_table(
        "deskhand_actions",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("customer_id", sa.String()),
        sa.Column("tool", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("arguments", sa.JSON(), nullable=False),
        sa.Column("facts", sa.JSON()),
        sa.Column("result", sa.JSON()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["deskhand_conversations.id"], name="fk_deskhand_actions_conversation_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_deskhand_actions"),
    )
    op.create_index("ix_deskhand_actions_conversation_id", "deskhand_actions", ["conversation_id"])
    op.create_index("ix_deskhand_actions_customer_id", "deskhand_actions", ["customer_id"])
    op.create_index("ix_deskhand_actions_status", "deskhand_actions", ["status"])
    op.create_table(
        "deskhand_events",
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("author_name", sa.String()),
        sa.Column("visibility", sa.String(), nullable=False),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("parts", sa.JSON(), nullable=False),
        sa.Column("delivery_key", sa.String()),
        sa.Column("turn_id", sa.String()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["deskhand_conversations.id"], name="fk_deskhand_events_conversation_id"
        ),
        sa.PrimaryKeyConstraint("conversation_id", "seq", name="pk_deskhand_events"),
    )
    op.create_index(
        "ix_deskhand_events_delivery_key",
        "deskhand_events",
        ["delivery_key", "conversation_id"],
        unique=True,
        sqlite_where=sa.text("delivery_key IS NOT NULL"),
        postgresql_where=sa.text("delivery_key IS NOT NULL"),
    )
    op.create_table(
        "deskhand_feedback",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("customer_id", sa.String()),
        sa.Column("rating", sa.Integer()),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["deskhand_conversations.id"], name="fk_deskhand_feedback_conversation_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_deskhand_feedback"),
    )
    op.create_table(
        "deskhand_tickets",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("priority", sa.String(), nullable=False),
        sa.Column("team", sa.String()),
        sa.Column("topic", sa.String()),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("customer_id", sa.String()),
        sa.Column("contact", sa.String()),
        sa.Column("conversation_id", sa.String()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["deskhand_conversations.id"], name="fk_deskhand_tickets_conversation_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_deskhand_tickets"),
        sa.UniqueConstraint("number", name="uq_deskhand_tickets_number"),
    )
    op.create_index("ix_deskhand_tickets_conversation_id", "deskhand_tickets", ["conversation_id"])
    op.create_index("ix_deskhand_tickets_customer_id", "deskhand_tickets", ["customer_id"])
    op.create_index("ix_deskhand_tickets_status", "deskhand_tickets", ["status"])
    op.create_table(
        "deskhand_turns",
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("answered_seq", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("agent", sa.String(), nullable=False),
        sa.Column("phase", sa.String(), nullable=False),
        sa.Column("topic", sa.String()),
        sa.Column("confidence", sa.Float()),
        sa.Column("sources", sa.JSON(), nullable=False),
        sa.Column("actions", sa.JSON(), nullable=False),
        sa.Column("decisions", sa.JSON(), nullable=False),
        sa.Column("model_calls", sa.Integer(), nullable=False),
        sa.Column("cost_micros", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["deskhand_conversations.id"], name="fk_deskhand_turns_conversation_id"
        ),
        sa.PrimaryKeyConstraint("conversation_id", "answered_seq", name="pk_deskhand_turns"),
    )
    op.create_table(
        "deskhand_ticket_notes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("ticket_id", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["ticket_id"], ["deskhand_tickets.id"], name="fk_deskhand_ticket_notes_ticket_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_deskhand_ticket_notes"),
    )
    op.create_index("ix_deskhand_ticket_notes_ticket_id", "deskhand_ticket_notes", ["ticket_id"])
