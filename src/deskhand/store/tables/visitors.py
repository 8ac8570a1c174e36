"""What a customer on the web holds or sends. A conversation's token is kept only as a hash."""

from sqlalchemy import JSON, Column, Integer, LargeBinary, String, Table

from deskhand.store.schema import Moment, metadata, personal, required

# Both come before the message that begins a conversation, so neither can have a foreign key to it.
visits = Table(
    "deskhand_visits",
    metadata,
    Column("digest", String, primary_key=True),
    required("conversation_id", String),
    personal(Column("caller", String)),
    required("roles", JSON),
    Column("table_number", Integer),
    Column("language", String),
    required("expires_at", Moment, index=True),
)

attachments = Table(
    "deskhand_attachments",
    metadata,
    Column("id", String, primary_key=True),
    required("conversation_id", String, index=True),
    personal(required("name", String)),
    required("media_type", String),
    required("created_at", Moment),
    personal(required("content", LargeBinary)),
)
