"""Who has been erased, and where a customer's words have been copied to."""

from sqlalchemy import BigInteger, Column, Integer, LargeBinary, String, Table, Text

from deskhand.store.schema import Moment, metadata, personal, required

# One row, made at the first erasure.
erasure_keys = Table("deskhand_erasure_keys", metadata, Column("key", LargeBinary, primary_key=True))

erased = Table(
    "deskhand_erased",
    metadata,
    Column("digest", String, primary_key=True),
    required("erased_at", Moment),
    # The audit entry, which one person's id and addresses share.
    required("erasure", BigInteger),
)

# It outlasts the conversation, as the copy does.
quotations = Table(
    "deskhand_quotations",
    metadata,
    Column("id", Integer, primary_key=True),
    required("conversation_id", String),
    personal(Column("whose", String)),
    required("place", String),
    personal(required("path", String)),
    personal(required("text", Text)),
)
