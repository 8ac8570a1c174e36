"""What is kept of a Shopify store, and the cancellations that wait for one."""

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
