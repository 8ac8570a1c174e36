"""What is kept of a Shopify store, beside the copies of its customers and orders in the desk's own tables."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, String, Table, Text

from deskhand.store.schema import Moment, metadata, personal, required

# Whose an address is, by Shopify's word. An imported customer may have the same one.
addresses = Table(
    "deskhand_shopify_addresses",
    metadata,
    personal(Column("email", String, primary_key=True)),
    personal(required("customer_id", String, index=True)),
)

# The columns of the desk's own products, under Shopify's id: there a SKU may be empty or shared.
variants = Table(
    "deskhand_shopify_variants",
    metadata,
    Column("id", String, primary_key=True),
    required("sku", String),
    required("name", String),
    required("variant", String),
    required("type", String),
    required("tags", String),
    required("description", Text),
    required("price", BigInteger),
    required("currency", String),
    Column("stock", Integer),
    required("name_terms", Text),
    required("other_terms", Text),
    required("copied_at", Moment),
)

# One row: the latest round of copying the catalogue.
rounds = Table(
    "deskhand_shopify_rounds",
    metadata,
    Column("store", String, primary_key=True),
    required("began_at", Moment),
    Column("cursor", String),
    required("is_over", Boolean),
    required("has_been_whole", Boolean),
)
