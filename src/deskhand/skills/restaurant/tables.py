"""The restaurant's tables. Amounts are in minor units of the row's currency."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, String, Table, Text

from deskhand.store.schema import Moment, metadata, personal, required

menu = Table(
    "deskhand_menu",
    metadata,
    Column("key", String, primary_key=True),
    required("place", Integer),
    # The same in every row, and new with each import, so that one row tells whether a cached menu is stale.
    required("edition", String),
    required("name", String),
    required("price", BigInteger),
    required("currency", String),
    Column("stock", Integer),
    required("aliases", JSON),
    required("option_groups", JSON),
    required("option_of", String),
    required("is_required", Boolean),
    required("takes_one", Boolean),
    required("section", String),
    required("description", Text),
    required("allergens", String),
)

food_orders = Table(
    "deskhand_food_orders",
    metadata,
    Column("serial", Integer, primary_key=True, autoincrement=False),
    required("number", String, unique=True),
    required("action_id", String, ForeignKey("deskhand_actions.id"), index=True),
    required("conversation_id", String, index=True),
    personal(Column("customer_id", String, index=True)),
    personal(required("name", String)),
    Column("table_number", Integer),
    required("status", String, index=True),
    personal(required("lines", JSON)),
    # What it took from the stock, by the menu's keys. Cancelling gives back this and no more.
    required("taken", JSON),
    required("tax", BigInteger),
    required("total", BigInteger),
    required("currency", String),
    required("placed_at", Moment),
    required("updated_at", Moment),
)
