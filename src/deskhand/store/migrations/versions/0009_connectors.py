"""What is kept of a Shopify store, of webhooks, and of tickets that are mirrored in a help desk."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "deskhand_cancellations",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("order_number", sa.String(), nullable=False),
        sa.Column("reference", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("refused_at", sa.DateTime()),
        sa.Column("is_flagged", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_cancellations")),
        sa.ForeignKeyConstraint(["id"], ["deskhand_actions.id"], name=op.f("fk_deskhand_cancellations_id")),
    )
    op.create_table(
        "deskhand_shopify_addresses",
        sa.Column("email", sa.String(), nullable=False),
        sa.Column("customer_id", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("email", name=op.f("pk_deskhand_shopify_addresses")),
    )
    op.create_index(
        "ix_deskhand_shopify_addresses_customer_id", "deskhand_shopify_addresses", ["customer_id"]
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
        sa.Column("stock", sa.Integer()),
        sa.Column("name_terms", sa.Text(), nullable=False),
        sa.Column("other_terms", sa.Text(), nullable=False),
        sa.Column("copied_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_shopify_variants")),
    )
    op.create_table(
        "deskhand_shopify_rounds",
        sa.Column("store", sa.String(), nullable=False),
        sa.Column("began_at", sa.DateTime(), nullable=False),
        sa.Column("cursor", sa.String()),
        sa.Column("is_over", sa.Boolean(), nullable=False),
        sa.Column("has_been_whole", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("store", name=op.f("pk_deskhand_shopify_rounds")),
    )
    op.create_table(
        "deskhand_deliveries",
        sa.Column("endpoint", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("met_gone", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("endpoint", "id", name=op.f("pk_deskhand_deliveries")),
    )
    op.create_table(
        "deskhand_help_desks",
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("cursor", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("account", name=op.f("pk_deskhand_help_desks")),
    )
    op.create_table(
        "deskhand_mirrored",
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("ticket_id", sa.String(), nullable=False),
        sa.Column("remote_id", sa.String()),
        sa.Column("follows", sa.String()),
        sa.Column("is_closed", sa.Boolean(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("priority", sa.String(), nullable=False),
        sa.Column("sent_seq", sa.Integer(), nullable=False),
        sa.Column("additions", sa.JSON(), nullable=False),
        sa.Column("parcel", sa.JSON()),
        sa.PrimaryKeyConstraint("account", "ticket_id", name=op.f("pk_deskhand_mirrored")),
        sa.ForeignKeyConstraint(
            ["ticket_id"], ["deskhand_tickets.id"], name=op.f("fk_deskhand_mirrored_ticket_id")
        ),
    )
    op.create_index("ix_deskhand_mirrored_remote_id", "deskhand_mirrored", ["remote_id"])
    op.create_index("ix_deskhand_mirrored_account_is_closed", "deskhand_mirrored", ["account", "is_closed"])
