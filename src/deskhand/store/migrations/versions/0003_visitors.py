"""Conversations' tokens and attachments."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "deskhand_visits",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("caller", sa.String()),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.Column("table_number", sa.Integer()),
        sa.Column("language", sa.String()),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_deskhand_visits")),
    )
    op.create_index("ix_deskhand_visits_expires_at", "deskhand_visits", ["expires_at"])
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
    op.create_index("ix_deskhand_attachments_conversation_id", "deskhand_attachments", ["conversation_id"])
