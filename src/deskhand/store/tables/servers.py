"""What the servers of one desk must agree on, beside its records."""

from sqlalchemy import JSON, Column, Integer, LargeBinary, String, Table

from deskhand.store.schema import Moment, metadata, personal, required

allowances = Table(
    "deskhand_allowances",
    metadata,
    Column("digest", String, primary_key=True),
    required("ends_at", Moment),
    required("spent", Integer),
)

# Each file of the desk's folder as it was last written by the desk. No content means that it was removed.
edits = Table(
    "deskhand_edits",
    metadata,
    Column("path", String, primary_key=True),
    required("number", Integer, unique=True),
    personal(Column("content", LargeBinary)),
    required("replaces", JSON),
)
