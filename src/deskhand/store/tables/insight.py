"""What has been read out of past turns, for analytics and gaps. The words themselves stay in the log."""

from sqlalchemy import Boolean, Column, ForeignKey, Integer, LargeBinary, String, Table

from deskhand.store.schema import Moment, metadata, personal, required, sparse_index

gaps = Table(
    "deskhand_gaps",
    metadata,
    Column("id", Integer, primary_key=True),
    required("status", String, index=True),
    required("language", String),
    required("embedder", String),
    # Of its first question.
    personal(required("vector", LargeBinary)),
    Column("article", String),
    Column("topic", String),
    Column("closed_by", String),
    Column("closed_at", Moment),
)

# A turn that showed nothing has a row too, so that it is not read again.
reviews = Table(
    "deskhand_reviews",
    metadata,
    Column("conversation_id", String, ForeignKey("deskhand_conversations.id"), primary_key=True),
    Column("answered_seq", Integer, primary_key=True),
    required("is_thanks", Boolean),
    Column("gap_id", Integer, ForeignKey("deskhand_gaps.id")),
    required("asked_at", Moment),
    sparse_index("reviews", "gap_id", "asked_at"),
)
