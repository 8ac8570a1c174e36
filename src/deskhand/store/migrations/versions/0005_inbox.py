"""Saved replies, and what the inbox is sorted and searched by."""

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    pass
