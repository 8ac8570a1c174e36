"""E-mail as a channel: which conversation each message is in, the links that confirm, and the mailbox."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, String, Table

from deskhand.store.schema import Moment, metadata, personal, required

# A row comes before the message that begins its conversation, so it has no foreign key to it.
mails = Table(
    "deskhand_mails",
    metadata,
    Column("number", Integer, primary_key=True),
    required("id", String, unique=True),
    required("conversation_id", String, index=True),
    required("is_ours", Boolean),
    personal(required("address", String)),
    personal(required("subject", String)),
    personal(Column("message_id", String)),
    required("rally", Integer),
    Column("first_seq", Integer),
    Column("last_seq", Integer),
)

links = Table(
    "deskhand_links",
    metadata,
    Column("digest", String, primary_key=True),
    required("action_id", String, ForeignKey("deskhand_actions.id")),
    required("expires_at", Moment, index=True),
)

bookmarks = Table(
    "deskhand_bookmarks",
    metadata,
    Column("mailbox", String, primary_key=True),
    required("validity", BigInteger),
    required("next_uid", BigInteger),
)
