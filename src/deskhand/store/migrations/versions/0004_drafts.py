"""Channels' modes, and drafts for staff to send."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "deskhand_modes",
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("mode", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("channel", name=op.f("pk_deskhand_modes")),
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
    op.create_index("ix_deskhand_drafts_conversation_id", "deskhand_drafts", ["conversation_id"])
    op.create_index("ix_deskhand_drafts_fate_created_at", "deskhand_drafts", ["fate", "created_at"])
