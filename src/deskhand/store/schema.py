"""The tables as they stand today. A change here needs a migration, and a test fails until it has one."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    text,
)

# Every name starts with "deskhand_", so that these tables can share an application's database.
metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


class Moment(TypeDecorator[datetime]):
    """A time in UTC. SQLite keeps no zone, so it is taken off going in and put back coming out."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


# A busy desk would use up PostgreSQL's 32 bits. SQLite counts only in an INTEGER, which there has 64.
Serial = BigInteger().with_variant(Integer(), "sqlite")


def required(name: str, *kind: Any, **options: Any) -> Column[Any]:
    return Column(name, *kind, nullable=False, **options)


def personal(column: Column[Any]) -> Column[Any]:
    """Marks a column that may say something about a person."""
    column.info["personal"] = True
    return column


def sparse_index(table: str, *columns: str, unique: bool = False) -> Index:
    """Leaves out rows whose first column is empty, so that most turns write no page of it."""
    filled = text(f"{columns[0]} IS NOT NULL")
    name = f"ix_deskhand_{table}_{columns[0]}"
    # Migrations name PostgreSQL too. Doing so here would import its dialect at every start.
    return Index(name, *columns, unique=unique, sqlite_where=filled)


def _conversation(**options: Any) -> Column[Any]:
    return Column("conversation_id", String, ForeignKey("deskhand_conversations.id"), **options)


customers = Table(
    "deskhand_customers",
    metadata,
    Column("id", String, primary_key=True),
    personal(required("name", String)),
    personal(required("name_key", String, index=True)),
    personal(Column("email", String, index=True)),
    personal(Column("phone", String)),
    personal(Column("address", String)),
    required("closed", Boolean),
)

# Apart from the customers, who may live in an application's own tables.
pins = Table(
    "deskhand_pins",
    metadata,
    personal(Column("customer_id", String, primary_key=True)),
    personal(required("hash", String)),
)

attempts = Table(
    "deskhand_attempts",
    metadata,
    personal(Column("subject", String, primary_key=True)),
    Column("id", String, primary_key=True),
    required("made_at", Moment, index=True),
)

conversations = Table(
    "deskhand_conversations",
    metadata,
    Column("id", String, primary_key=True),
    personal(Column("owner", String)),
    required("channel", String),
    required("status", String),
    required("phase", String),
    personal(required("state", JSON)),
    personal(Column("contact", String)),
    personal(Column("verified_as", String)),
    Column("verified_until", Moment),
    required("factors", JSON),
    required("last_seq", Integer),
    required("asked_seq", Integer),
    required("answered_seq", Integer),
    Column("lease", String),
    Column("lease_until", Moment),
    Column("ticket_id", String),
    Column("queue_rank", Integer),
    Column("queued_at", Moment),
    Column("overdue_at", Moment),
    Column("assignee", String),
    Column("taken_at", Moment),
    Column("resolved_at", Moment),
    Column("alert", String),
    Column("unread_seq", Integer),
    Column("unread_since", Moment),
    required("created_at", Moment),
    required("updated_at", Moment),
    sparse_index("conversations", "owner", "updated_at"),
    sparse_index("conversations", "lease_until"),
    sparse_index("conversations", "overdue_at"),
    sparse_index("conversations", "resolved_at"),
    sparse_index("conversations", "alert"),
    sparse_index("conversations", "unread_since"),
    Index(None, "status", "queued_at"),
)

events = Table(
    "deskhand_events",
    metadata,
    _conversation(primary_key=True),
    Column("seq", Integer, primary_key=True),
    required("author", String),
    Column("author_name", String),
    required("visibility", String),
    required("channel", String),
    personal(required("text", Text)),
    personal(required("parts", JSON)),
    Column("delivery_key", String),
    Column("turn_id", String),
    required("created_at", Moment),
    sparse_index("events", "delivery_key", "conversation_id", unique=True),
)

turns = Table(
    "deskhand_turns",
    metadata,
    _conversation(primary_key=True),
    Column("answered_seq", Integer, primary_key=True),
    required("id", String),
    required("outcome", String),
    required("agent", String),
    required("phase", String),
    Column("topic", String),
    Column("confidence", Float),
    required("sources", JSON),
    personal(required("actions", JSON)),
    personal(required("decisions", JSON)),
    Column("brain", String),
    required("model_calls", Integer),
    required("input_tokens", Integer),
    required("output_tokens", Integer),
    required("cost_micros", Integer),
    required("created_at", Moment),
)

spending = Table(
    "deskhand_spending",
    metadata,
    Column("day", Date, primary_key=True),
    Column("model", String, primary_key=True),
    required("model_calls", Integer),
    required("input_tokens", BigInteger),
    required("output_tokens", BigInteger),
    required("cost_micros", BigInteger),
)

actions = Table(
    "deskhand_actions",
    metadata,
    Column("id", String, primary_key=True),
    _conversation(nullable=False, index=True),
    personal(Column("customer_id", String, index=True)),
    required("tool", String),
    required("status", String, index=True),
    personal(required("arguments", JSON)),
    personal(Column("facts", JSON)),
    personal(Column("result", JSON)),
    Column("record", String),
    Column("amount", BigInteger),
    Column("currency", String),
    personal(Column("why_approval", String)),
    Column("decide_by", Moment),
    required("created_at", Moment),
    required("updated_at", Moment),
)

audit = Table(
    "deskhand_audit",
    metadata,
    Column("id", Serial, primary_key=True),
    required("at", Moment),
    required("event", String),
    required("actor", String),
    Column("action_id", String),
    Column("tool", String),
    Column("conversation_id", String),
    personal(Column("customer_id", String)),
    Column("record", String),
    Column("amount", BigInteger),
    Column("currency", String),
    Column("rule", String),
    # See chain.py.
    Column("salt", String),
    Column("seal", String),
    Column("digest", String),
    Column("erased_in", BigInteger),
    sparse_index("audit", "conversation_id"),
    sparse_index("audit", "erased_in"),
)

codes = Table(
    "deskhand_codes",
    metadata,
    Column("id", String, primary_key=True),
    _conversation(nullable=False, unique=True),
    personal(Column("customer_id", String)),
    personal(Column("hash", String)),
    required("tries", Integer),
    required("expires_at", Moment),
)

letters = Table(
    "deskhand_letters",
    metadata,
    Column("id", String, primary_key=True),
    personal(required("recipient", String)),
    personal(required("subject", String)),
    personal(required("text", Text)),
)

jobs = Table(
    "deskhand_jobs",
    metadata,
    Column("id", Serial, primary_key=True),
    required("kind", String),
    required("record_id", String),
    Column("due_at", Moment, index=True),
    required("attempts", Integer),
    Column("lease", String),
    Column("last_error", String),
    Column("created_at", Moment),
)

tickets = Table(
    "deskhand_tickets",
    metadata,
    Column("id", String, primary_key=True),
    required("number", Integer, unique=True),
    required("status", String, index=True),
    required("priority", String),
    Column("team", String),
    Column("topic", String),
    personal(required("summary", Text)),
    personal(Column("customer_id", String, index=True)),
    personal(Column("contact", String)),
    _conversation(index=True),
    required("created_at", Moment),
    required("updated_at", Moment),
)

ticket_notes = Table(
    "deskhand_ticket_notes",
    metadata,
    Column("id", Integer, primary_key=True),
    required("ticket_id", String, ForeignKey("deskhand_tickets.id"), index=True),
    personal(required("text", Text)),
    required("created_at", Moment),
)

feedback = Table(
    "deskhand_feedback",
    metadata,
    Column("id", Integer, primary_key=True),
    _conversation(nullable=False, index=True),
    personal(Column("customer_id", String)),
    Column("rating", Integer),
    personal(required("text", Text)),
    required("created_at", Moment),
)

presence = Table(
    "deskhand_presence",
    metadata,
    Column("staff", String, primary_key=True),
    required("seen_at", Moment),
)
