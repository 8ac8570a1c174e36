"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "deskhand_attempts",
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("subject", "id", name=op.f("pk_deskhand_attempts")),
    )
    op.create_index(op.f("ix_deskhand_attempts_made_at"), "deskhand_attempts", ["made_at"], unique=False)
    op.create_table(
        "deskhand_audit",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("event", sa.String(), nullable=False),
        sa.Column("actor", sa.String(), nullable=False),
        sa.Column("action_id", sa.String(), nullable=True),
        sa.Column("tool", sa.String(), nullable=True),
        sa.Column("conversation_id", sa.String(), nullable=True),
        sa.Column("customer_id", sa.String(), nullable=True),
        sa.Column("record", sa.String(), nullable=True),
        sa.Column("amount", sa.BigInteger(), nullable=True),
        sa.Column("currency", sa.String(), nullable=True),
        sa.Column("rule", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_audit")),
    )
    op.create_table(
        "deskhand_conversations",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner", sa.String(), nullable=True),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("phase", sa.String(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.Column("contact", sa.String(), nullable=True),
        sa.Column("verified_as", sa.String(), nullable=True),
        sa.Column("verified_until", sa.DateTime(), nullable=True),
        sa.Column("factors", sa.JSON(), nullable=False),
        sa.Column("last_seq", sa.Integer(), nullable=False),
        sa.Column("asked_seq", sa.Integer(), nullable=False),
        sa.Column("answered_seq", sa.Integer(), nullable=False),
        sa.Column("lease", sa.String(), nullable=True),
        sa.Column("lease_until", sa.DateTime(), nullable=True),
        sa.Column("ticket_id", sa.String(), nullable=True),
        sa.Column("queue_rank", sa.Integer(), nullable=True),
        sa.Column("queued_at", sa.DateTime(), nullable=True),
        sa.Column("overdue_at", sa.DateTime(), nullable=True),
        sa.Column("assignee", sa.String(), nullable=True),
        sa.Column("taken_at", sa.DateTime(), nullable=True),
        sa.Column("resolved_at", sa.DateTime(), nullable=True),
        sa.Column("alert", sa.String(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_conversations")),
    )
    op.create_index(
        "ix_deskhand_conversations_alert",
        "deskhand_conversations",
        ["alert"],
        unique=False,
        sqlite_where=sa.text("alert IS NOT NULL"),
        postgresql_where=sa.text("alert IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_overdue_at",
        "deskhand_conversations",
        ["overdue_at"],
        unique=False,
        sqlite_where=sa.text("overdue_at IS NOT NULL"),
        postgresql_where=sa.text("overdue_at IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_owner",
        "deskhand_conversations",
        ["owner", "updated_at"],
        unique=False,
        sqlite_where=sa.text("owner IS NOT NULL"),
        postgresql_where=sa.text("owner IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_resolved_at",
        "deskhand_conversations",
        ["resolved_at"],
        unique=False,
        sqlite_where=sa.text("resolved_at IS NOT NULL"),
        postgresql_where=sa.text("resolved_at IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_deskhand_conversations_status_queued_at"),
        "deskhand_conversations",
        ["status", "queued_at"],
        unique=False,
    )
    op.create_table(
        "deskhand_customers",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("email", sa.String(), nullable=True),
        sa.Column("phone", sa.String(), nullable=True),
        sa.Column("address", sa.String(), nullable=True),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_customers")),
    )
    op.create_index(op.f("ix_deskhand_customers_email"), "deskhand_customers", ["email"], unique=False)
    op.create_index(op.f("ix_deskhand_customers_name_key"), "deskhand_customers", ["name_key"], unique=False)
    op.create_table(
        "deskhand_jobs",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("record_id", sa.String(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("lease", sa.String(), nullable=True),
        sa.Column("last_error", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_jobs")),
    )
    op.create_index(op.f("ix_deskhand_jobs_due_at"), "deskhand_jobs", ["due_at"], unique=False)
    op.create_table(
        "deskhand_letters",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("recipient", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_letters")),
    )
    op.create_table(
        "deskhand_orders",
        sa.Column("number", sa.String(), nullable=False),
        sa.Column("customer_id", sa.String(), nullable=True),
        sa.Column("email", sa.String(), nullable=True),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("currency", sa.String(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.Column("shipping", sa.BigInteger(), nullable=False),
        sa.Column("refunded", sa.BigInteger(), nullable=False),
        sa.Column("paid", sa.Boolean(), nullable=False),
        sa.Column("lines", sa.JSON(), nullable=False),
        sa.Column("tracking", sa.String(), nullable=True),
        sa.Column("address", sa.String(), nullable=True),
        sa.Column("new_address", sa.String(), nullable=True),
        sa.Column("placed_at", sa.DateTime(), nullable=False),
        sa.Column("shipped_at", sa.DateTime(), nullable=True),
        sa.Column("delivered_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_deskhand_orders")),
    )
    op.create_index(op.f("ix_deskhand_orders_customer_id"), "deskhand_orders", ["customer_id"], unique=False)
    op.create_index(op.f("ix_deskhand_orders_email"), "deskhand_orders", ["email"], unique=False)
    op.create_table(
        "deskhand_pins",
        sa.Column("customer_id", sa.String(), nullable=False),
        sa.Column("hash", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("customer_id", name=op.f("pk_deskhand_pins")),
    )
    op.create_table(
        "deskhand_presence",
        sa.Column("staff", sa.String(), nullable=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("staff", name=op.f("pk_deskhand_presence")),
    )
    op.create_table(
        "deskhand_products",
        sa.Column("sku", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("type", sa.String(), nullable=False),
        sa.Column("tags", sa.String(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("price", sa.BigInteger(), nullable=False),
        sa.Column("currency", sa.String(), nullable=False),
        sa.Column("stock", sa.Integer(), nullable=True),
        sa.Column("name_terms", sa.Text(), nullable=False),
        sa.Column("other_terms", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("sku", name=op.f("pk_deskhand_products")),
    )
    op.create_index(op.f("ix_deskhand_products_name"), "deskhand_products", ["name"], unique=False)
    op.create_table(
        "deskhand_actions",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("customer_id", sa.String(), nullable=True),
        sa.Column("tool", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("arguments", sa.JSON(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=True),
        sa.Column("result", sa.JSON(), nullable=True),
        sa.Column("record", sa.String(), nullable=True),
        sa.Column("amount", sa.BigInteger(), nullable=True),
        sa.Column("currency", sa.String(), nullable=True),
        sa.Column("why_approval", sa.String(), nullable=True),
        sa.Column("decide_by", sa.DateTime(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"],
            ["deskhand_conversations.id"],
            name=op.f("fk_deskhand_actions_conversation_id"),
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_actions")),
    )
    op.create_index(
        op.f("ix_deskhand_actions_conversation_id"), "deskhand_actions", ["conversation_id"], unique=False
    )
    op.create_index(
        op.f("ix_deskhand_actions_customer_id"), "deskhand_actions", ["customer_id"], unique=False
    )
    op.create_index(op.f("ix_deskhand_actions_status"), "deskhand_actions", ["status"], unique=False)
    op.create_table(
        "deskhand_codes",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("customer_id", sa.String(), nullable=True),
        sa.Column("hash", sa.String(), nullable=True),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["deskhand_conversations.id"], name=op.f("fk_deskhand_codes_conversation_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_codes")),
        sa.UniqueConstraint("conversation_id", name=op.f("uq_deskhand_codes_conversation_id")),
    )
    op.create_table(
        "deskhand_events",
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("author_name", sa.String(), nullable=True),
        sa.Column("visibility", sa.String(), nullable=False),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("parts", sa.JSON(), nullable=False),
        sa.Column("delivery_key", sa.String(), nullable=True),
        sa.Column("turn_id", sa.String(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"],
            ["deskhand_conversations.id"],
            name=op.f("fk_deskhand_events_conversation_id"),
        ),
        sa.PrimaryKeyConstraint("conversation_id", "seq", name=op.f("pk_deskhand_events")),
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
        sa.Column("customer_id", sa.String(), nullable=True),
        sa.Column("rating", sa.Integer(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"],
            ["deskhand_conversations.id"],
            name=op.f("fk_deskhand_feedback_conversation_id"),
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_feedback")),
    )
    op.create_table(
        "deskhand_tickets",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("priority", sa.String(), nullable=False),
        sa.Column("team", sa.String(), nullable=True),
        sa.Column("topic", sa.String(), nullable=True),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("customer_id", sa.String(), nullable=True),
        sa.Column("contact", sa.String(), nullable=True),
        sa.Column("conversation_id", sa.String(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"],
            ["deskhand_conversations.id"],
            name=op.f("fk_deskhand_tickets_conversation_id"),
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_tickets")),
        sa.UniqueConstraint("number", name=op.f("uq_deskhand_tickets_number")),
    )
    op.create_index(
        op.f("ix_deskhand_tickets_conversation_id"), "deskhand_tickets", ["conversation_id"], unique=False
    )
    op.create_index(
        op.f("ix_deskhand_tickets_customer_id"), "deskhand_tickets", ["customer_id"], unique=False
    )
    op.create_index(op.f("ix_deskhand_tickets_status"), "deskhand_tickets", ["status"], unique=False)
    op.create_table(
        "deskhand_turns",
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("answered_seq", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("agent", sa.String(), nullable=False),
        sa.Column("phase", sa.String(), nullable=False),
        sa.Column("topic", sa.String(), nullable=True),
        sa.Column("confidence", sa.Float(), nullable=True),
        sa.Column("sources", sa.JSON(), nullable=False),
        sa.Column("actions", sa.JSON(), nullable=False),
        sa.Column("decisions", sa.JSON(), nullable=False),
        sa.Column("brain", sa.String(), nullable=True),
        sa.Column("model_calls", sa.Integer(), nullable=False),
        sa.Column("input_tokens", sa.Integer(), nullable=False),
        sa.Column("output_tokens", sa.Integer(), nullable=False),
        sa.Column("cost_micros", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["deskhand_conversations.id"], name=op.f("fk_deskhand_turns_conversation_id")
        ),
        sa.PrimaryKeyConstraint("conversation_id", "answered_seq", name=op.f("pk_deskhand_turns")),
    )
    op.create_table(
        "deskhand_spending",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("model_calls", sa.Integer(), nullable=False),
        sa.Column("input_tokens", sa.BigInteger(), nullable=False),
        sa.Column("output_tokens", sa.BigInteger(), nullable=False),
        sa.Column("cost_micros", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("day", "model", name=op.f("pk_deskhand_spending")),
    )
    op.create_table(
        "deskhand_refunds",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("order_number", sa.String(), nullable=False),
        sa.Column("customer_id", sa.String(), nullable=False),
        sa.Column("stage", sa.String(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("currency", sa.String(), nullable=False),
        sa.Column("units", sa.JSON(), nullable=False),
        sa.Column("items", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=True),
        sa.Column("refunded_elsewhere", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["deskhand_actions.id"], name=op.f("fk_deskhand_refunds_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_refunds")),
    )
    op.create_index(
        op.f("ix_deskhand_refunds_customer_id"), "deskhand_refunds", ["customer_id"], unique=False
    )
    op.create_index(
        op.f("ix_deskhand_refunds_order_number"), "deskhand_refunds", ["order_number"], unique=False
    )
    op.create_index(op.f("ix_deskhand_refunds_stage"), "deskhand_refunds", ["stage"], unique=False)
    op.create_table(
        "deskhand_menu",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("edition", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("price", sa.BigInteger(), nullable=False),
        sa.Column("currency", sa.String(), nullable=False),
        sa.Column("stock", sa.Integer(), nullable=True),
        sa.Column("aliases", sa.JSON(), nullable=False),
        sa.Column("option_groups", sa.JSON(), nullable=False),
        sa.Column("option_of", sa.String(), nullable=False),
        sa.Column("is_required", sa.Boolean(), nullable=False),
        sa.Column("takes_one", sa.Boolean(), nullable=False),
        sa.Column("section", sa.String(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("allergens", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_deskhand_menu")),
    )
    op.create_table(
        "deskhand_food_orders",
        sa.Column("serial", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("number", sa.String(), nullable=False),
        sa.Column("action_id", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("customer_id", sa.String(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("table_number", sa.Integer(), nullable=True),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("lines", sa.JSON(), nullable=False),
        sa.Column("taken", sa.JSON(), nullable=False),
        sa.Column("tax", sa.BigInteger(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.Column("currency", sa.String(), nullable=False),
        sa.Column("placed_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["action_id"], ["deskhand_actions.id"], name=op.f("fk_deskhand_food_orders_action_id")
        ),
        sa.PrimaryKeyConstraint("serial", name=op.f("pk_deskhand_food_orders")),
        sa.UniqueConstraint("number", name=op.f("uq_deskhand_food_orders_number")),
    )
    for column in ("conversation_id", "customer_id", "status"):
        op.create_index(op.f(f"ix_deskhand_food_orders_{column}"), "deskhand_food_orders", [column])
    op.create_table(
        "deskhand_ticket_notes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("ticket_id", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["ticket_id"], ["deskhand_tickets.id"], name=op.f("fk_deskhand_ticket_notes_ticket_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_ticket_notes")),
    )
    op.create_index(
        op.f("ix_deskhand_ticket_notes_ticket_id"), "deskhand_ticket_notes", ["ticket_id"], unique=False
    )
