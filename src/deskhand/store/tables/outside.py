"""Webhooks that wait to be delivered, and the tickets that are mirrored in a help desk."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, String, Table, Text

from deskhand.store.schema import metadata, personal, required

deliveries = Table(
    "deskhand_deliveries",
    metadata,
    Column("endpoint", String, primary_key=True),
    Column("id", String, primary_key=True),
    personal(required("body", Text)),
    required("met_gone", Boolean),
)

help_desks = Table(
    "deskhand_help_desks",
    metadata,
    Column("account", String, primary_key=True),
    required("cursor", String),
)

mirrored = Table(
    "deskhand_mirrored",
    metadata,
    Column("account", String, primary_key=True),
    Column("ticket_id", String, ForeignKey("deskhand_tickets.id"), primary_key=True),
    Column("remote_id", String, index=True),
    Column("follows", String),
    required("is_closed", Boolean),
    required("status", String),
    required("priority", String),
    required("sent_seq", Integer),
    personal(required("additions", JSON)),
    personal(Column("parcel", JSON)),
    Index(None, "account", "is_closed"),
)
