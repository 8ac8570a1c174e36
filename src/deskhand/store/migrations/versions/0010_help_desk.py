"""Webhooks, and tickets that are mirrored in a help desk."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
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
