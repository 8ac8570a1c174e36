"""Staff's accounts, their sessions, and API keys."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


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
        "deskhand_api_keys",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_deskhand_api_keys")),
        sa.UniqueConstraint("name", name=op.f("uq_deskhand_api_keys_name")),
    )
