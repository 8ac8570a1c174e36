"""What the assistant may do on each channel, and the replies that wait for staff to send them."""

from sqlalchemy import JSON, Column, ForeignKey, Index, Integer, String, Table, Text

from deskhand.store.schema import Moment, metadata, personal, required

modes = Table(
    "deskhand_modes",
    metadata,
    Column("channel", String, primary_key=True),
    required("mode", String),
)

drafts = Table(
    "deskhand_drafts",
    metadata,
    Column("id", Integer, primary_key=True),
    required("conversation_id", String, ForeignKey("deskhand_conversations.id"), index=True),
    required("channel", String),
    required("turn_id", String),
    personal(required("text", Text)),
    personal(required("parts", JSON)),
    required("fate", String),
    required("created_at", Moment),
    Index(None, "fate", "created_at"),
)
