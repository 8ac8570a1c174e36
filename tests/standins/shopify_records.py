"""A store's records, whose attributes have the names of the schema's fields."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from itertools import count

_numbers = count(9001)


def gid(kind, number=None):
    return f"gid://shopify/{kind}/{number or next(_numbers)}"


def fresh_id(kind):
    return field(default_factory=lambda: gid(kind), kw_only=True)


def page(records, first, after=None):
    assert first <= 250
    start = int(after or 0)
    nodes, end = records[start : start + first], min(start + first, len(records))
    info = {"has_next_page": end < len(records), "end_cursor": str(end) if nodes else None}
    return {"nodes": nodes, "page_info": info}


@dataclass
class Customer:
    id: str
    first_name: str
    last_name: str
    email: str | None
    default_address: list | None = None
    default_phone_number: dict | None = None

    @property
    def default_email_address(self):
        return self.email and {"email_address": self.email}


@dataclass
class Variant:
    """It doubles as its product."""

    name: str
    price: str
    title: str = "Default Title"
    sku: str | None = None
    product_type: str = ""
    available_for_sale: bool = True
    status: str = "ACTIVE"
    published_at: str | None = "2026-01-01T00:00:00Z"
    id: str = fresh_id("ProductVariant")

    @property
    def product(self):
        return vars(self) | {"title": self.name, "tags": [], "description": ""}


@dataclass
class Line:
    name: str
    price: int | str
    quantity: int = 1
    discount: int = 0
    sku: str | None = None
    removed: int = 0
    """By a refund, an edit or a cancellation."""
    id: str = fresh_id("LineItem")

    product = None
    original_unit_price_set = property(lambda self: self.price)
    current_quantity = refundable_quantity = property(lambda self: self.quantity - self.removed)

    @property
    def discount_allocations(self):
        return [{"allocated_amount_set": self.discount}] if self.discount else []

    def cost(self, units):
        return (Decimal(self.price) * self.quantity - self.discount) * units / self.quantity


@dataclass
class Transaction:
    amount_set: Decimal | int
    kind: str = "SALE"
    status: str = "SUCCESS"
    gateway: str = "shopify_payments"
    parent_transaction: "Transaction | None" = None
    created_at: datetime = datetime(2027, 1, 1, tzinfo=UTC)
    error_code: str | None = None
    id: str = fresh_id("OrderTransaction")

    manual_payment_gateway = property(lambda self: self.gateway in ("cash", "manual"))


@dataclass
class Refund:
    note: str | None
    moves: list[Transaction]
    id: str = fresh_id("Refund")

    def transactions(self, **paging):
        return page(self.moves, **paging)


@dataclass
class Order:
    name: str
    lines: list[Line]
    processed_at: datetime
    customer: Customer | None = None
    email: str | None = None
    shipping: int = 0
    presentment_currency_code: str = "USD"
    shipping_address: list | None = None
    cancelled_at: datetime | None = None
    display_fulfillment_status: str = "UNFULFILLED"
    is_shipping_refunded: bool = False
    fulfillments: list = field(default_factory=list)
    transactions: list = field(default_factory=list)
    refunds: list = field(default_factory=list)
    disputes: list = field(default_factory=list)
    id: str = fresh_id("Order")

    def line_items(self, **paging):
        return page(self.lines, **paging)

    @property
    def total_price_set(self):
        return sum(each.cost(each.quantity) for each in self.lines) + self.shipping

    @property
    def current_shipping_price_set(self):
        return 0 if self.is_shipping_refunded else self.shipping

    @property
    def current_total_price_set(self):
        return sum(each.cost(each.current_quantity) for each in self.lines) + self.current_shipping_price_set

    @property
    def total_received_set(self):
        return sum(each.amount_set for each in self.transactions if each.kind in ("SALE", "CAPTURE"))

    def send(self, when, tracking=None, *, delivered_at=None, company=None):
        info = [{"company": company, "number": tracking}] if tracking else []
        parcel = {"status": "SUCCESS", "created_at": when, "delivered_at": delivered_at}
        self.fulfillments.append(parcel | {"tracking_info": info})
        self.display_fulfillment_status = "FULFILLED"

    def left_of(self, payment):
        given = (each for each in self.transactions if each.parent_transaction is payment)
        return payment.amount_set - sum(each.amount_set for each in given if each.status != "FAILURE")

    def give_back(self, when, shares, note=None, status="SUCCESS", units=()):
        """`shares` are pairs of a payment and an amount, and `units` counts by each line's id."""
        moves = [Transaction(amount, "REFUND", status, paid.gateway, paid, when) for paid, amount in shares]
        self.transactions += moves
        for line in self.lines:
            line.removed += Counter(units)[line.id]
        self.refunds.append(Refund(note, moves))
        return self.refunds[-1]

    def cancel(self, when):
        self.cancelled_at = when
        for line in self.lines:
            line.removed = line.quantity
