"""What analytics and gaps are worked out from."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "deskhand_gaps",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("embedder", sa.String(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.Column("article", sa.String()),
        sa.Column("topic", sa.String()),
        sa.Column("closed_by", sa.String()),
        sa.Column("closed_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_gaps")),
    )
    op.create_index("ix_deskhand_gaps_status", "deskhand_gaps", ["status"])
    op.create_table(
        "deskhand_reviews",
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("answered_seq", sa.Integer(), nullable=False),
        sa.Column("is_thanks", sa.Boolean(), nullable=False),
        sa.Column("gap_id", sa.Integer()),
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
        postgresql_where=sa.text("gap_id IS NOT NULL"),
    )
