"""Reads orders, gathering the rows of each wherever they are in the file."""

import re
from dataclasses import dataclass, field, replace

from deskhand.errors import InputError
from deskhand.money import Money
from deskhand.office.imports import order_lines, people
from deskhand.office.imports.job import Job
from deskhand.office.imports.numbers import LARGEST
from deskhand.office.imports.order_lines import UNPRICED, costing
from deskhand.office.imports.order_statuses import standing
from deskhand.office.imports.records import Entry, Record, columns
from deskhand.sheets import Layout
from deskhand.skills.shop.orders import Line, cost, minor

LAYOUT = Layout(
    columns(
        number="order number, order no, order nr, order, order id, order ref, order reference, reference, id",
        customer_id="customer number, customer no, user id, account id",
        customer="client, buyer",
        placed_at="order date, date, created at, created, date created, placed, placed on, ordered, "
        "ordered at, ordered on, date ordered, purchase date",
        status="order status, fulfillment status, fulfilment status, shipping status, delivery status",
        paid="financial status, payment status",
        paid_at="paid date, date paid",
        cancelled_at="cancelled, canceled, canceled at",
        shipped_at="shipped, shipped on, shipped date, ship date, date shipped, fulfilled at, completed date",
        delivered_at="delivered, delivered on, delivered date, delivery date, date delivered",
        total="order total, order total amount, grand total, total amount, total price, order amount, "
        "order value, total paid, amount paid",
        amount="",
        currency="order currency, currency code",
        shipping="order shipping amount, shipping total, shipping cost, shipping amount, "
        "shipping fee, postage",
        order_discount="discount total, discount amount",
        refunded="refunded amount, order refund amount, refunded total, total refunded, amount refunded, "
        "refund amount, refund, refund items",
        tracking="tracking number, tracking no, tracking code, tracking id, tracking url, tracking link",
        payment_reference="payment intent, payment intent id, stripe payment intent, stripe intent id, "
        "charge id, stripe charge id, transaction id, payment id, charge",
    )
    | people.person_columns()
    | people.address_columns("shipping", "delivery", "", "billing")
    | order_lines.COLUMNS,
    required=["number"],
    dialects={
        # Shopify's CSV and its API call an order's number its name.
        "lineitem name": {"name": "number"},
        "total line items price": {"name": "number", "number": "", "user id": ""},
        # WooCommerce's Advanced Order Export counts lines under "Item #".
        "order total amount": {"item": "", "name": "item name"},
    },
)


@dataclass(slots=True)
class OrderEntry(Entry):
    number: str = ""
    lines: list[Line] = field(default_factory=list)

    amounts: tuple[Money, ...] = ()
    """From a column that may hold the order's total or each line's."""


def number_key(number: str) -> str:
    """#1001 and 1001 are one order, and a spreadsheet drops leading zeros."""
    return number.lstrip("#0 ").upper()


def read(job: Job) -> dict[str, OrderEntry]:
    found: dict[str, OrderEntry] = {}
    for record in job.records():
        with job.at(record.line):
            if not (number := record.code("number")):
                raise record.fault("number", "is empty. Every row needs its order's number.")
            if (key := number_key(number)) not in found:
                found[key] = OrderEntry(record.line, number=number)
            _take(job, record, found[key])
    called_amount = "total" not in job.report.columns.values()
    amounts_differ = any(len(set(order.amounts)) > 1 for order in found.values())
    for order in found.values():
        with job.at(order.line):
            _settle_amounts(order, called_amount, amounts_differ)
            _settle_total(order)
    return found


def _take(job: Job, record: Record, order: OrderEntry) -> None:
    currency = record.currency() or order.values.get("currency", "")
    customer_id, email, name = people.customer_column(record)
    customer_id = record.code("customer_id") or customer_id
    order.add(
        # WooCommerce gives every guest the id 0.
        customer_id=customer_id if customer_id != "0" else None,
        email=record.email() or email,
        name=order.values.get("name") or people.name(record) or name,
        placed_at=record.moment("placed_at"),
        currency=currency,
        shipping=record.money("shipping", currency),
        refunded=_refunded(job, record, currency),
        tracking=record.code("tracking"),
        payment=order.values.get("payment") or record.text("payment_reference"),
        address=people.address(record),
        **standing(record, job.now),
    )
    _take_amounts(record, order, currency)


def _take_amounts(record: Record, order: OrderEntry, currency: str) -> None:
    column = "total" if record.has_column("total") else "amount"
    total = record.money(column, currency)
    if not record.has_column("total"):
        order.add(order_discount=record.money("order_discount", currency, signed=True))
    if (lines := order_lines.listed(record, currency)) is not None:
        order.add(total=total, items=lines)
        order.lines = lines
        return
    if total and "total" in order.values and record.header.has("lineitem name") and record["paid"]:
        # Shopify gives these only in an order's first row, so two exports have been joined.
        order.lines.clear()
    beside_total = record["amount"] and column == "total" and record.has_column("quantity")
    line = order_lines.line(record, currency, "amount" if beside_total else "line_total")
    order.lines += [line] if line else []
    if line and total and _is_bare(record, column):
        if column == "amount" and total.minor < line.price.minor and not record.has_column("quantity"):
            raise record.fault("amount", "may be a quantity or a total. Rename the column to say which.")
        order.amounts += (total,)
    else:
        order.add(total=total)


def _is_bare(record: Record, column: str) -> bool:
    """Whether a heading leaves open what it is the total of."""
    heading = record.heading(column).lower()
    return not ("order" in heading or "grand" in heading or record.header.has("lineitem name"))


def _refunded(job: Job, record: Record, currency: str) -> Money | None:
    if not record["refunded"].startswith("amount:"):
        refunded = record.money("refunded", currency, signed=True)
        return refunded and replace(refunded, minor=abs(refunded.minor))
    # As in "amount:5.00|reason:Torn|date:…;amount:2.00|…".
    each = re.findall(r"(?:^|;)amount:-?(\d{1,12}(?:\.\d+)?)", record["refunded"])
    code = currency or job.numbers.currency
    return Money(sum(Money.of(amount, code).minor for amount in each), code)


def _settle_amounts(order: OrderEntry, called_amount: bool, amounts_differ: bool) -> None:
    """Works out whether the amounts in an order's rows are its total, repeated, or those of its lines."""
    amounts, lines = order.amounts, order.lines
    if not amounts:
        return
    one_each = len(amounts) == len(lines) > 1
    if one_each and called_amount and all(line.price is UNPRICED for line in lines):
        if not amounts_differ:
            raise InputError("its amount may be each line's or the order's. Call it 'line total' or 'total'.")
        order.lines = [costing(line, amount) for line, amount in zip(lines, amounts, strict=True)]
    elif not (one_each and [amount.minor for amount in amounts] == [cost(line) for line in lines]):
        if len(set(amounts)) > 1:
            raise InputError(
                "its rows give different totals. If those are the lines', call them 'line total'."
            )
        order.add(total=amounts[0])


def _settle_total(order: OrderEntry) -> None:
    values, unpriced = order.values, sum(line.price is UNPRICED for line in order.lines)
    if 0 < unpriced < len(order.lines):
        raise InputError("some of this order's items have a price, and others have none.")
    shipping = minor(values.get("shipping"))
    if order.lines and not unpriced and "total" not in values:
        total = sum(map(cost, order.lines)) + shipping - abs(minor(values.get("order_discount")))
        values["total"] = Money(max(total, 0), order.lines[0].price.currency)
        if values["total"].amount >= LARGEST:
            raise InputError("its items add up to a total that is too large.")
    if unpriced == 1 and (given := values.get("total")):
        order.lines = [costing(order.lines[0], Money(max(given.minor - shipping, 0), given.currency))]
    if values.get("refund") == "part" and not minor(values.get("refunded")):
        raise InputError("it is partly refunded, but does not say by how much. Add a column 'refunded'.")
