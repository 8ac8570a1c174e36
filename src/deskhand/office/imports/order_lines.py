"""An order's items: one to a row, a list in a cell, or packed into cells as WooCommerce's exporters do."""

import re
import sys
from dataclasses import replace

from deskhand.errors import InputError
from deskhand.money import Money
from deskhand.office.imports.records import Record, columns
from deskhand.sheets import Layout
from deskhand.skills.shop.orders import Line, minor

UNPRICED = Money(0, "")
"""Stands for the price of a line until the order's total can settle it."""

_SHARED = columns(
    quantity="qty, lineitem quantity, item quantity, quantity (- refund), units",
    price="unit price, item price, lineitem price, product price, price each, item cost, unit cost, cost",
    sku="lineitem sku, item sku, product sku, product code, item id, product id",
    type="product type, item type, category",
    discount="lineitem discount, line discount, item discount, total discount",
)
COLUMNS: dict[str, list[str]] = (
    _SHARED
    | columns(
        item_name="lineitem name, product name, line items, item, product, article, description",
        line_total="item total, lineitem total, line amount",
        line_subtotal="item subtotal",
    )
    | {f"line_item_{number}": [] for number in range(1, 501)}
)
_ITEM = Layout(
    _SHARED
    | columns(item_name="name, title, item, product", line_total="total, amount", line_subtotal="subtotal")
)
_PACKED = re.compile(r"(?:^|\|)name:.*\|quantity:", re.S)


def listed(record: Record, currency: str) -> list[Line] | None:
    """All of an order's lines, if the row holds them all."""
    if record["line_item_1"]:
        cells = [cell for column, cell in record.items() if column.startswith("line_item_")]
        items: object = [_unpacked(cell) for cell in cells if _PACKED.search(cell)]
    elif (items := record.structure("item_name")) is None:
        if not _PACKED.search(record["item_name"]):
            return None
        items = [_unpacked(cell) for cell in re.split(r";(?=id:|name:)", record["item_name"])]
    objects = [{"name": item} if isinstance(item, str) else item for item in _as_list(items)]
    lines = [line(record.inner("item_name", _ITEM, item), currency) for item in objects]
    return [each for each in lines if each]


def line(record: Record, currency: str, total_column: str = "line_total") -> Line | None:
    name, sku, quantity = record.text("item_name"), record.code("sku"), record.whole("quantity")
    if quantity is not None and quantity < 0:
        raise record.fault("quantity", "is negative.")
    if not (name or sku):
        if record["price"]:
            raise InputError("it has a price, but no item.")
        return None
    if quantity == 0:
        return None
    price = record.money("price", currency, averaged=record.has_column("total"))
    off = abs(minor(record.money("discount", currency, signed=True)))
    made = Line(
        sys.intern(name or sku), quantity or 1, price or UNPRICED, sys.intern(sku), record.text("type")
    )
    if total := record.money(total_column, currency):
        return costing(made, total, record.money("line_subtotal", currency))
    if price and off > price.minor * made.quantity:
        raise record.fault("discount", "is more than the line costs.")
    return replace(made, discount=Money(off, price.currency)) if price and off else made


def costing(line: Line, total: Money, before_discount: Money | None = None) -> Line:
    """The line, priced so that it comes to a total. A cent that will not divide becomes a discount."""
    price = max(line.price.minor, -(-max(total.minor, minor(before_discount)) // line.quantity))
    off = price * line.quantity - total.minor
    return replace(
        line, price=Money(price, total.currency), discount=Money(off, total.currency) if off else None
    )


def _as_list(items: object) -> list[object]:
    return items if isinstance(items, list) else [items]


def _unpacked(cell: str) -> dict[str, str]:
    """From "name:Cap|sku:C-1|quantity:2|total:18.00"."""
    pairs = (pair.partition(":") for pair in re.split(r"\|(?=\w+:)", cell))
    return {key: value for key, _, value in pairs}
