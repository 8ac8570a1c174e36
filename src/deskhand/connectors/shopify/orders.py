"""Reads a person's orders from Shopify, as the shop skill has them."""

import re
from itertools import islice
from typing import Any

from pydantic import AwareDatetime

from deskhand.connectors.shopify.api import Api
from deskhand.connectors.shopify.lines import FIRST_LINES, Lined, LineItem
from deskhand.connectors.shopify.people import CUSTOMER_PREFIX, Address
from deskhand.connectors.shopify.shapes import (
    DISPATCH,
    MONEY,
    PAGE,
    TRANSACTION,
    Bag,
    Dispatch,
    Node,
    Page,
    Shape,
    Transaction,
    total,
)
from deskhand.core.customers import Customer
from deskhand.money import Money
from deskhand.skills.shop.orders import Line, Order, OrderStatus

ORDER_PREFIX = "gid://shopify/Order/"
MOST_ORDERS = 50

_ORDERS = f"""query Orders($filter: String!, $after: String) {{
  page: orders(first: 10, after: $after, query: $filter, sortKey: PROCESSED_AT, reverse: true) {{
    nodes {{
      id name email processedAt customer {{ id }} shippingAddress {{ formatted }}
      totalPriceSet {{ {MONEY} }} currentTotalPriceSet {{ {MONEY} }} totalReceivedSet {{ {MONEY} }}
      currentShippingPriceSet {{ {MONEY} }} transactions {{ {TRANSACTION} }}
      {DISPATCH} {FIRST_LINES}
    }}
    {PAGE}
  }}
}}"""


class _Order(Lined, Dispatch):
    name: str
    email: str | None
    processed_at: AwareDatetime
    customer: Node | None
    shipping_address: Address | None
    total_price_set: Bag
    current_total_price_set: Bag
    total_received_set: Bag
    current_shipping_price_set: Bag
    transactions: list[Transaction]


class _Orders(Shape):
    page: Page[_Order]


def of_customer(api: Api, customer: Customer) -> list[Order]:
    """The latest. Shopify's search is loose, so whose each one is gets checked here."""
    terms = [f"customer_id:{customer.id}"] if customer.id.isdecimal() else []
    terms += [f"email:{_quoted(customer.email)}"] if customer.email else []
    wanted = {"filter": " OR ".join(terms)}
    found = api.rest(api.ask(_Orders, _ORDERS, **wanted).page, _ORDERS, _Orders, **wanted)
    theirs = (each for each in found if _is_theirs(each, customer))
    return [_as_order(each, each.all_lines(api)) for each in islice(theirs, MOST_ORDERS)]


def _quoted(text: str) -> str:
    """A phrase of Shopify's search syntax, within which nothing is an operator."""
    return '"' + re.sub(r'([\\"])', r"\\\1", text) + '"'


def _is_theirs(order: _Order, customer: Customer) -> bool:
    if order.customer:
        return order.customer.id == CUSTOMER_PREFIX + customer.id
    return bool(order.email) and (order.email or "").lower() == customer.email


def _as_order(order: _Order, items: list[LineItem]) -> Order:
    received, price = order.total_received_set.money, order.total_price_set.money
    refunded = total(each for each in order.transactions if each.gives_back)
    # Lines that an edit took out before the payment were never bought. Refunded ones were, and stay.
    is_as_it_stands = received.minor and received == order.current_total_price_set.money and not refunded
    counts = [each.current_quantity if is_as_it_stands else each.quantity for each in items]
    return Order(
        number=order.name,
        placed_at=order.processed_at,
        total=received if received.minor else price,
        paid=received.minor > 0,
        lines=[_as_line(item, count) for item, count in zip(items, counts, strict=True) if count],
        shipping=order.current_shipping_price_set.money,
        refunded=Money(refunded, price.currency),
        address=str(order.shipping_address) if order.shipping_address else None,
        payment=order.id,
        **_delivery(order),
    )


def _as_line(item: LineItem, count: int) -> Line:
    price = item.original_unit_price_set.money
    off = sum(each.allocated_amount_set.money.minor for each in item.discount_allocations)
    kind = item.product.product_type if item.product else ""
    discount = Money(off * count // max(item.quantity, count), price.currency)
    return Line(item.name, count, price, item.sku or "", kind, discount)


def _delivery(order: Dispatch) -> dict[str, Any]:
    sent = [each for each in order.fulfillments if each.status == "SUCCESS"]
    arrivals = [each.delivered_at for each in sent if each.delivered_at]
    has_arrived = 0 < len(arrivals) == len(sent) and order.display_fulfillment_status == "FULFILLED"
    status: OrderStatus = "placed" if order.is_untouched else "unknown"
    if sent:
        status = "delivered" if has_arrived else "shipped"
    numbers = [
        f"{each.number} ({each.company})" if each.company else each.number
        for parcel in sent
        for each in parcel.tracking_info
        if each.number
    ]
    return {
        "status": "cancelled" if order.cancelled_at else status,
        "tracking": ", ".join(numbers) or None,
        "shipped_at": max((each.created_at for each in sent), default=None),
        "delivered_at": max(arrivals) if has_arrived else None,
    }
