"""Rate limits and edited files that servers share, and a way to find the turns of one that has died."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "deskhand_allowances",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.Column("spent", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_deskhand_allowances")),
    )
    op.create_table(
        "deskhand_edits",
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("content", sa.LargeBinary()),
        sa.Column("replaces", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("path", name=op.f("pk_deskhand_edits")),
        sa.UniqueConstraint("number", name=op.f("uq_deskhand_edits_number")),
    )
    leased = sa.text("lease_until IS NOT NULL")
    op.create_index(
        "ix_deskhand_conversations_lease_until",
        "deskhand_conversations",
        ["lease_until"],
        sqlite_where=leased,
        postgresql_where=leased,
    )
