"""Mail as a channel, and when each job was made."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("deskhand_jobs", sa.Column("created_at", sa.DateTime(), nullable=True))
    op.add_column("deskhand_conversations", sa.Column("unread_seq", sa.Integer(), nullable=True))
    op.add_column("deskhand_conversations", sa.Column("unread_since", sa.DateTime(), nullable=True))
    op.create_index(
        "ix_deskhand_conversations_unread_since",
        "deskhand_conversations",
        ["unread_since"],
        sqlite_where=sa.text("unread_since IS NOT NULL"),
        postgresql_where=sa.text("unread_since IS NOT NULL"),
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
    op.create_index("ix_deskhand_mails_conversation_id", "deskhand_mails", ["conversation_id"])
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
    op.create_index("ix_deskhand_links_expires_at", "deskhand_links", ["expires_at"])
    op.create_table(
        "deskhand_bookmarks",
        sa.Column("mailbox", sa.String(), nullable=False),
        sa.Column("validity", sa.BigInteger(), nullable=False),
        sa.Column("next_uid", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("mailbox", name=op.f("pk_deskhand_bookmarks")),
    )
