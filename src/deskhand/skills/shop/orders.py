"""Orders, and where they are kept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Protocol, runtime_checkable

from sqlalchemy import Connection, RowMapping, bindparam, select

from deskhand.core.customers import Customer
from deskhand.money import Money
from deskhand.skills.shop.tables import orders

OrderStatus = Literal["unknown", "placed", "cancelled", "shipped", "delivered"]
"""In the order in which one can follow another. With "unknown", the goods may have left."""


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    quantity: int

    price: Money
    """Of one unit, before any discount."""

    sku: str = ""

    type: str = ""
    """The product's type, for the refund rules. Left empty, the catalogue's is used."""

    discount: Money | None = None
    """Off this whole line. A discount on the order needs no entry: it shows in the total."""

    @property
    def key(self) -> str:
        return self.sku or self.name

    @property
    def product(self) -> str:
        """The name without its variant: "Mug" of "Mug - Blue"."""
        return re.split(r" [-–/] | ?\(", self.name)[0]


@dataclass(frozen=True, slots=True, kw_only=True)
class Order:
    number: str
    placed_at: datetime
    status: OrderStatus

    total: Money
    """What the customer was charged, with tax and shipping and after discounts."""

    lines: Sequence[Line] = ()
    shipping: Money | None = None

    refunded: Money | None = None
    """What the shop's own records show as refunded. It may or may not include refunds made here."""

    paid: bool = True
    tracking: str | None = None
    address: str | None = None
    shipped_at: datetime | None = None
    delivered_at: datetime | None = None

    payment: str | None = None
    """The gateway's id for what paid it, such as Stripe's "pi_…"."""


@runtime_checkable
class Orders(Protocol):
    """Where orders are kept. Changes are made within the action's transaction, which `db` holds."""

    def of_customer(self, db: Connection, customer: Customer) -> Sequence[Order]:
        """The only way to an order, so that nobody else's can be reached."""

    def cancel(self, db: Connection, order: Order) -> None: ...

    def change_address(self, db: Connection, order: Order, address: str) -> None: ...


_OF_CUSTOMER = select(orders).where(
    (orders.c.customer_id == bindparam("id"))
    | (orders.c.customer_id.is_(None) & (orders.c.email == bindparam("email")))
)


class OwnOrders:
    """The desk's own table, which `import` fills. An order without a customer's id goes by its address."""

    def of_customer(self, db: Connection, customer: Customer) -> Sequence[Order]:
        rows = db.execute(_OF_CUSTOMER, {"id": customer.id, "email": customer.email})
        return [from_row(row) for row in rows.mappings()]

    def cancel(self, db: Connection, order: Order) -> None:
        db.execute(orders.update().where(orders.c.number == order.number), {"status": "cancelled"})

    def change_address(self, db: Connection, order: Order, address: str) -> None:
        db.execute(orders.update().where(orders.c.number == order.number), {"new_address": address})


def minor(money: Money | None) -> int:
    return money.minor if money else 0


def cost(line: Line) -> int:
    return line.price.minor * line.quantity - minor(line.discount)


def as_row(order: Order, customer_id: str | None, email: str | None) -> dict[str, Any]:
    return {
        "number": order.number,
        "customer_id": customer_id,
        "email": email,
        "status": order.status,
        "currency": order.total.currency,
        "total": order.total.minor,
        "shipping": minor(order.shipping),
        "refunded": minor(order.refunded),
        "paid": order.paid,
        "lines": [_line_as_row(line) for line in order.lines],
        "tracking": order.tracking,
        "address": order.address,
        "placed_at": order.placed_at,
        "shipped_at": order.shipped_at,
        "delivered_at": order.delivered_at,
        "payment": order.payment,
    }


def from_row(row: RowMapping) -> Order:
    currency = row["currency"]
    same = ("number", "status", "paid", "tracking", "placed_at", "shipped_at", "delivered_at", "payment")
    return Order(
        **{name: row[name] for name in same},
        total=Money(row["total"], currency),
        shipping=Money(row["shipping"], currency),
        refunded=Money(row["refunded"], currency),
        address=row["new_address"] or row["address"],
        lines=[
            Line(**line | {name: Money(line[name], currency) for name in ("price", "discount")})
            for line in row["lines"]
        ],
    )


def _line_as_row(line: Line) -> dict[str, Any]:
    return {
        "name": line.name,
        "quantity": line.quantity,
        "price": line.price.minor,
        "sku": line.sku,
        "type": line.type,
        "discount": minor(line.discount),
    }
