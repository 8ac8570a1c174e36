"""Who may work at the desk. Passwords, sessions and keys are kept only as hashes."""

from sqlalchemy import Column, ForeignKey, String, Table

from deskhand.store.schema import Moment, metadata, personal, required

accounts = Table(
    "deskhand_accounts",
    metadata,
    Column("login", String, primary_key=True),
    required("name", String),
    required("role", String),
    required("password_hash", String),
    # A digest of where they last signed in, which guesses made elsewhere do not lock.
    personal(Column("last_address", String)),
    Column("signed_in_at", Moment),
    required("created_at", Moment),
)

sessions = Table(
    "deskhand_sessions",
    metadata,
    Column("digest", String, primary_key=True),
    required("login", String, ForeignKey("deskhand_accounts.login"), index=True),
    required("expires_at", Moment),
)

api_keys = Table(
    "deskhand_api_keys",
    metadata,
    Column("digest", String, primary_key=True),
    required("name", String, unique=True),
    required("role", String),
    required("created_at", Moment),
)
