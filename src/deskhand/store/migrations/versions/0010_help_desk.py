"""Webhooks, and tickets that are mirrored in a help desk."""

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    pass
