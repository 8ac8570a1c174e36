"""The shop's tables. Amounts are in minor units of the row's currency."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, String, Table, Text

from deskhand.store.schema import Moment, metadata, personal, required

orders = Table(
    "deskhand_orders",
    metadata,
    Column("number", String, primary_key=True),
    personal(Column("customer_id", String, index=True)),
    personal(Column("email", String, index=True)),
    required("status", String),
    required("currency", String),
    required("total", BigInteger),
    required("shipping", BigInteger),
    required("refunded", BigInteger),
    required("paid", Boolean),
    required("lines", JSON),
    Column("tracking", String),
    personal(Column("address", String)),
    # An address that the customer changed here, which no import overwrites.
    personal(Column("new_address", String)),
    required("placed_at", Moment),
    Column("shipped_at", Moment),
    Column("delivered_at", Moment),
    Column("payment", String),
)

# Kept here even when the orders are not, because this is what stops a second refund.
refunds = Table(
    "deskhand_refunds",
    metadata,
    Column("id", String, ForeignKey("deskhand_actions.id"), primary_key=True),
    required("order_number", String, index=True),
    personal(required("customer_id", String, index=True)),
    required("stage", String, index=True),
    required("amount", BigInteger),
    required("currency", String),
    required("units", JSON),
    required("items", String),
    Column("reason", String),
    required("refunded_elsewhere", BigInteger),
    required("created_at", Moment),
    required("updated_at", Moment),
    Column("payment", String),
    Column("reference", String),
    Column("note", String),
)

# Those that another system has yet to confirm. `reference` is its id for the order.
cancellations = Table(
    "deskhand_cancellations",
    metadata,
    Column("id", String, ForeignKey("deskhand_actions.id"), primary_key=True),
    required("order_number", String),
    required("reference", String),
    required("created_at", Moment),
    Column("refused_at", Moment),
    required("is_flagged", Boolean),
)

products = Table(
    "deskhand_products",
    metadata,
    Column("sku", String, primary_key=True),
    required("name", String, index=True),
    required("variant", String),
    required("type", String),
    required("tags", String),
    required("description", Text),
    required("price", BigInteger),
    required("currency", String),
    Column("stock", Integer),
    required("name_terms", Text),
    required("other_terms", Text),
)
