"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "deskhand_accounts",
        sa.Column("login", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("password_hash", sa.String(), nullable=False),
        sa.Column("last_address", sa.String(), nullable=True),
        sa.Column("signed_in_at", sa.DateTime(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("login", name=op.f("pk_deskhand_accounts")),
    )
    op.create_table(
        "deskhand_allowances",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.Column("spent", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_deskhand_allowances")),
    )
    op.create_table(
        "deskhand_api_keys",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_deskhand_api_keys")),
        sa.UniqueConstraint("name", name=op.f("uq_deskhand_api_keys_name")),
    )
    op.create_table(
        "deskhand_attachments",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("media_type", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_attachments")),
    )
    op.create_index(
        op.f("ix_deskhand_attachments_conversation_id"), "deskhand_attachments", ["conversation_id"]
    )
    op.create_table(
        "deskhand_attempts",
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("subject", "id", name=op.f("pk_deskhand_attempts")),
    )
    op.create_index(op.f("ix_deskhand_attempts_made_at"), "deskhand_attempts", ["made_at"])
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
        sa.Column("salt", sa.String(), nullable=True),
        sa.Column("seal", sa.String(), nullable=True),
        sa.Column("digest", sa.String(), nullable=True),
        sa.Column("erased_in", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_audit")),
    )
    op.create_index(
        "ix_deskhand_audit_conversation_id",
        "deskhand_audit",
        ["conversation_id"],
        sqlite_where=sa.text("conversation_id IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_audit_erased_in",
        "deskhand_audit",
        ["erased_in"],
        sqlite_where=sa.text("erased_in IS NOT NULL"),
    )
    op.create_table(
        "deskhand_bookmarks",
        sa.Column("mailbox", sa.String(), nullable=False),
        sa.Column("validity", sa.BigInteger(), nullable=False),
        sa.Column("next_uid", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("mailbox", name=op.f("pk_deskhand_bookmarks")),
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
        sa.Column("unread_seq", sa.Integer(), nullable=True),
        sa.Column("unread_since", sa.DateTime(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_conversations")),
    )
    op.create_index(
        "ix_deskhand_conversations_alert",
        "deskhand_conversations",
        ["alert"],
        sqlite_where=sa.text("alert IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_flagged",
        "deskhand_conversations",
        ["updated_at", "id"],
        sqlite_where=sa.text("alert IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_held",
        "deskhand_conversations",
        ["assignee", "status", "updated_at", "id"],
        sqlite_where=sa.text("assignee IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_latest",
        "deskhand_conversations",
        ["status", "updated_at", "id"],
        sqlite_where=None,
    )
    op.create_index(
        "ix_deskhand_conversations_lease_until",
        "deskhand_conversations",
        ["lease_until"],
        sqlite_where=sa.text("lease_until IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_overdue_at",
        "deskhand_conversations",
        ["overdue_at"],
        sqlite_where=sa.text("overdue_at IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_owner",
        "deskhand_conversations",
        ["owner", "updated_at"],
        sqlite_where=sa.text("owner IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_queue",
        "deskhand_conversations",
        ["queue_rank", "queued_at", "id"],
        sqlite_where=sa.text("queue_rank IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_resolved_at",
        "deskhand_conversations",
        ["resolved_at"],
        sqlite_where=sa.text("resolved_at IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_deskhand_conversations_status_queued_at"), "deskhand_conversations", ["status", "queued_at"]
    )
    op.create_index(
        "ix_deskhand_conversations_unread_since",
        "deskhand_conversations",
        ["unread_since"],
        sqlite_where=sa.text("unread_since IS NOT NULL"),
    )
    op.create_index(
        "ix_deskhand_conversations_verified_as",
        "deskhand_conversations",
        ["verified_as", "updated_at"],
        sqlite_where=sa.text("verified_as IS NOT NULL"),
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
    op.create_index(op.f("ix_deskhand_customers_email"), "deskhand_customers", ["email"])
    op.create_index(op.f("ix_deskhand_customers_name_key"), "deskhand_customers", ["name_key"])
    op.create_table(
        "deskhand_deliveries",
        sa.Column("endpoint", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("met_gone", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("endpoint", "id", name=op.f("pk_deskhand_deliveries")),
    )
    op.create_table(
        "deskhand_edits",
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=True),
        sa.Column("replaces", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("path", name=op.f("pk_deskhand_edits")),
        sa.UniqueConstraint("number", name=op.f("uq_deskhand_edits_number")),
    )
    op.create_table(
        "deskhand_erased",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("erased_at", sa.DateTime(), nullable=False),
        sa.Column("erasure", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_deskhand_erased")),
    )
    op.create_table(
        "deskhand_erasure_keys",
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_deskhand_erasure_keys")),
    )
    op.create_table(
        "deskhand_gaps",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("embedder", sa.String(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.Column("article", sa.String(), nullable=True),
        sa.Column("topic", sa.String(), nullable=True),
        sa.Column("closed_by", sa.String(), nullable=True),
        sa.Column("closed_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_gaps")),
    )
    op.create_index(op.f("ix_deskhand_gaps_status"), "deskhand_gaps", ["status"])
    op.create_table(
        "deskhand_help_desks",
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("cursor", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("account", name=op.f("pk_deskhand_help_desks")),
    )
    op.create_table(
        "deskhand_jobs",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("record_id", sa.String(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("lease", sa.String(), nullable=True),
        sa.Column("last_error", sa.String(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_jobs")),
    )
    op.create_index(op.f("ix_deskhand_jobs_due_at"), "deskhand_jobs", ["due_at"])
    op.create_table(
        "deskhand_letters",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("recipient", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_letters")),
    )
    op.create_table(
        "deskhand_mails",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("is_ours", sa.Boolean(), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("message_id", sa.String(), nullable=True),
        sa.Column("rally", sa.Integer(), nullable=False),
        sa.Column("first_seq", sa.Integer(), nullable=True),
        sa.Column("last_seq", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_deskhand_mails")),
        sa.UniqueConstraint("id", name=op.f("uq_deskhand_mails_id")),
    )
    op.create_index(op.f("ix_deskhand_mails_conversation_id"), "deskhand_mails", ["conversation_id"])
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
        "deskhand_modes",
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("mode", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("channel", name=op.f("pk_deskhand_modes")),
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
        sa.Column("payment", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_deskhand_orders")),
    )
    op.create_index(op.f("ix_deskhand_orders_customer_id"), "deskhand_orders", ["customer_id"])
    op.create_index(op.f("ix_deskhand_orders_email"), "deskhand_orders", ["email"])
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
    op.create_index(op.f("ix_deskhand_products_name"), "deskhand_products", ["name"])
    op.create_table(
        "deskhand_quotations",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("whose", sa.String(), nullable=True),
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_quotations")),
    )
    op.create_table(
        "deskhand_saved_replies",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_saved_replies")),
    )
    op.create_table(
        "deskhand_shopify_addresses",
        sa.Column("email", sa.String(), nullable=False),
        sa.Column("customer_id", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("email", name=op.f("pk_deskhand_shopify_addresses")),
    )
    op.create_index(
        op.f("ix_deskhand_shopify_addresses_customer_id"), "deskhand_shopify_addresses", ["customer_id"]
    )
    op.create_table(
        "deskhand_shopify_rounds",
        sa.Column("store", sa.String(), nullable=False),
        sa.Column("began_at", sa.DateTime(), nullable=False),
        sa.Column("cursor", sa.String(), nullable=True),
        sa.Column("is_over", sa.Boolean(), nullable=False),
        sa.Column("has_been_whole", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("store", name=op.f("pk_deskhand_shopify_rounds")),
    )
    op.create_table(
        "deskhand_shopify_variants",
        sa.Column("id", sa.String(), nullable=False),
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
        sa.Column("copied_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_shopify_variants")),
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
        "deskhand_visits",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("caller", sa.String(), nullable=True),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.Column("table_number", sa.Integer(), nullable=True),
        sa.Column("language", sa.String(), nullable=True),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_deskhand_visits")),
    )
    op.create_index(op.f("ix_deskhand_visits_expires_at"), "deskhand_visits", ["expires_at"])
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
    op.create_index(op.f("ix_deskhand_actions_conversation_id"), "deskhand_actions", ["conversation_id"])
    op.create_index(op.f("ix_deskhand_actions_customer_id"), "deskhand_actions", ["customer_id"])
    op.create_index(op.f("ix_deskhand_actions_status"), "deskhand_actions", ["status"])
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
        "deskhand_drafts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("turn_id", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("parts", sa.JSON(), nullable=False),
        sa.Column("fate", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"],
            ["deskhand_conversations.id"],
            name=op.f("fk_deskhand_drafts_conversation_id"),
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_drafts")),
    )
    op.create_index(op.f("ix_deskhand_drafts_conversation_id"), "deskhand_drafts", ["conversation_id"])
    op.create_index(op.f("ix_deskhand_drafts_fate_created_at"), "deskhand_drafts", ["fate", "created_at"])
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
    op.create_index(op.f("ix_deskhand_feedback_conversation_id"), "deskhand_feedback", ["conversation_id"])
    op.create_table(
        "deskhand_reviews",
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("answered_seq", sa.Integer(), nullable=False),
        sa.Column("is_thanks", sa.Boolean(), nullable=False),
        sa.Column("gap_id", sa.Integer(), nullable=True),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"],
            ["deskhand_conversations.id"],
            name=op.f("fk_deskhand_reviews_conversation_id"),
        ),
        sa.ForeignKeyConstraint(["gap_id"], ["deskhand_gaps.id"], name=op.f("fk_deskhand_reviews_gap_id")),
        sa.PrimaryKeyConstraint("conversation_id", "answered_seq", name=op.f("pk_deskhand_reviews")),
    )
    op.create_index(
        "ix_deskhand_reviews_gap_id",
        "deskhand_reviews",
        ["gap_id", "asked_at"],
        sqlite_where=sa.text("gap_id IS NOT NULL"),
    )
    op.create_table(
        "deskhand_sessions",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("login", sa.String(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["login"], ["deskhand_accounts.login"], name=op.f("fk_deskhand_sessions_login")
        ),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_deskhand_sessions")),
    )
    op.create_index(op.f("ix_deskhand_sessions_login"), "deskhand_sessions", ["login"])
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
        sa.Column("assignee", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["conversation_id"],
            ["deskhand_conversations.id"],
            name=op.f("fk_deskhand_tickets_conversation_id"),
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_tickets")),
        sa.UniqueConstraint("number", name=op.f("uq_deskhand_tickets_number")),
    )
    op.create_index(
        "ix_deskhand_tickets_by_priority",
        "deskhand_tickets",
        ["status", "priority", "created_at", "id"],
        sqlite_where=None,
    )
    op.create_index(
        "ix_deskhand_tickets_by_team",
        "deskhand_tickets",
        ["team", "status", "priority", "created_at", "id"],
        sqlite_where=None,
    )
    op.create_index(
        "ix_deskhand_tickets_contact",
        "deskhand_tickets",
        ["contact"],
        sqlite_where=sa.text("contact IS NOT NULL"),
    )
    op.create_index(op.f("ix_deskhand_tickets_conversation_id"), "deskhand_tickets", ["conversation_id"])
    op.create_index(op.f("ix_deskhand_tickets_customer_id"), "deskhand_tickets", ["customer_id"])
    op.create_index(
        "ix_deskhand_tickets_held",
        "deskhand_tickets",
        ["assignee", "status", "priority", "created_at", "id"],
        sqlite_where=sa.text("assignee IS NOT NULL"),
    )
    op.create_index("ix_deskhand_tickets_latest", "deskhand_tickets", ["created_at", "id"], sqlite_where=None)
    op.create_index(
        "ix_deskhand_tickets_routed",
        "deskhand_tickets",
        ["status", "priority", "created_at", "conversation_id"],
        sqlite_where=sa.text("conversation_id IS NOT NULL"),
    )
    op.create_index(op.f("ix_deskhand_tickets_status"), "deskhand_tickets", ["status"])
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
        "deskhand_cancellations",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("order_number", sa.String(), nullable=False),
        sa.Column("reference", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("refused_at", sa.DateTime(), nullable=True),
        sa.Column("is_flagged", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["deskhand_actions.id"], name=op.f("fk_deskhand_cancellations_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_cancellations")),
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
    op.create_index(op.f("ix_deskhand_food_orders_action_id"), "deskhand_food_orders", ["action_id"])
    op.create_index(
        op.f("ix_deskhand_food_orders_conversation_id"), "deskhand_food_orders", ["conversation_id"]
    )
    op.create_index(op.f("ix_deskhand_food_orders_customer_id"), "deskhand_food_orders", ["customer_id"])
    op.create_index(op.f("ix_deskhand_food_orders_status"), "deskhand_food_orders", ["status"])
    op.create_table(
        "deskhand_links",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("action_id", sa.String(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["action_id"], ["deskhand_actions.id"], name=op.f("fk_deskhand_links_action_id")
        ),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_deskhand_links")),
    )
    op.create_index(op.f("ix_deskhand_links_expires_at"), "deskhand_links", ["expires_at"])
    op.create_table(
        "deskhand_mirrored",
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("ticket_id", sa.String(), nullable=False),
        sa.Column("remote_id", sa.String(), nullable=True),
        sa.Column("follows", sa.String(), nullable=True),
        sa.Column("is_closed", sa.Boolean(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("priority", sa.String(), nullable=False),
        sa.Column("sent_seq", sa.Integer(), nullable=False),
        sa.Column("additions", sa.JSON(), nullable=False),
        sa.Column("parcel", sa.JSON(), nullable=True),
        sa.ForeignKeyConstraint(
            ["ticket_id"], ["deskhand_tickets.id"], name=op.f("fk_deskhand_mirrored_ticket_id")
        ),
        sa.PrimaryKeyConstraint("account", "ticket_id", name=op.f("pk_deskhand_mirrored")),
    )
    op.create_index(
        op.f("ix_deskhand_mirrored_account_is_closed"), "deskhand_mirrored", ["account", "is_closed"]
    )
    op.create_index(op.f("ix_deskhand_mirrored_remote_id"), "deskhand_mirrored", ["remote_id"])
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
        sa.Column("payment", sa.String(), nullable=True),
        sa.Column("reference", sa.String(), nullable=True),
        sa.Column("note", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["id"], ["deskhand_actions.id"], name=op.f("fk_deskhand_refunds_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_refunds")),
    )
    op.create_index(op.f("ix_deskhand_refunds_customer_id"), "deskhand_refunds", ["customer_id"])
    op.create_index(op.f("ix_deskhand_refunds_order_number"), "deskhand_refunds", ["order_number"])
    op.create_index(op.f("ix_deskhand_refunds_stage"), "deskhand_refunds", ["stage"])
    op.create_table(
        "deskhand_ticket_notes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("ticket_id", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("author", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["ticket_id"], ["deskhand_tickets.id"], name=op.f("fk_deskhand_ticket_notes_ticket_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_ticket_notes")),
    )
    op.create_index(op.f("ix_deskhand_ticket_notes_ticket_id"), "deskhand_ticket_notes", ["ticket_id"])
