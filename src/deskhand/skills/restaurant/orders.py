"""Orders that have been placed, and their way through the kitchen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, func, select

from deskhand.core.context import Tx
from deskhand.money import Money
from deskhand.skills.restaurant import stock
from deskhand.skills.restaurant.tables import food_orders

_FIRST_SERIAL = 1001


class Stage(StrEnum):
    PLACED = "placed"
    PREPARING = "preparing"
    SERVED = "served"
    CANCELLED = "cancelled"


OPEN = (Stage.PLACED, Stage.PREPARING)


@dataclass(frozen=True)
class Dish:
    """A line of an order, in the menu's names."""

    item: str
    quantity: int

    price: Money
    """Of one, with its options."""

    options: Sequence[str] = ()
    without: Sequence[str] = ()

    notes: Sequence[str] = ()
    """What the menu has no name for, each whole in itself: "no basil", "extra hot", an allergy."""

    @property
    def amount(self) -> Money:
        return Money(self.price.minor * self.quantity, self.price.currency)

    def as_json(self) -> dict[str, Any]:
        listed = {"item": self.item, "quantity": self.quantity}
        listed |= {"options": list(self.options), "without": list(self.without)}
        return listed | ({"notes": list(self.notes)} if self.notes else {})


@dataclass(frozen=True)
class Bill:
    """What an order would be, priced."""

    name: str

    table: int | None
    """None for takeaway."""

    dishes: Sequence[Dish]
    tax: Money

    @property
    def subtotal(self) -> Money:
        return Money(sum(dish.amount.minor for dish in self.dishes), self.tax.currency)

    @property
    def total(self) -> Money:
        return Money(self.subtotal.minor + self.tax.minor, self.tax.currency)

    def as_json(self) -> dict[str, Any]:
        amounts = {"subtotal": str(self.subtotal), "tax": str(self.tax), "total": str(self.total)}
        cart = [dish.as_json() for dish in self.dishes]
        return {"cart": cart, "name": self.name, "table": self.table, **amounts}


@dataclass(frozen=True)
class FoodOrder(Bill):
    number: str
    status: Stage
    placed_at: datetime
    action_id: str

    def as_json(self) -> dict[str, Any]:
        return {"number": self.number, "status": str(self.status), **super().as_json()}


def number_of(serial: int) -> str:
    return f"ORD-{serial}"


def add(tx: Tx, bill: Bill, taken: dict[str, int]) -> FoodOrder:
    serial = max((tx.db.scalar(select(func.max(food_orders.c.serial))) or 0) + 1, _FIRST_SERIAL)
    row = {
        "serial": serial,
        "number": number_of(serial),
        "action_id": tx.idempotency_key,
        "conversation_id": tx.conversation,
        "customer_id": tx.customer.id if tx.customer else None,
        "name": bill.name,
        "table_number": bill.table,
        "status": Stage.PLACED,
        "lines": [dish.as_json() | {"price": dish.price.minor} for dish in bill.dishes],
        "taken": taken,
        "tax": bill.tax.minor,
        "total": bill.total.minor,
        "currency": bill.tax.currency,
    }
    tx.db.execute(food_orders.insert(), row | {"placed_at": tx.now, "updated_at": tx.now})
    return get(tx.db, number_of(serial))


def get(db: Connection, number: str) -> FoodOrder:
    return where(db, food_orders.c.number == number)[0]


def where(db: Connection, *conditions: ColumnElement[bool], latest: int | None = None) -> list[FoodOrder]:
    """The orders that meet some conditions, the oldest first."""
    query = select(food_orders).where(*conditions).order_by(food_orders.c.serial.desc()).limit(latest)
    return [_from_row(row) for row in reversed(db.execute(query).mappings().all())]


def taken_by(db: Connection, number: str) -> dict[str, int]:
    """The stock that cancelling it would give back."""
    return db.scalar(select(food_orders.c.taken).where(food_orders.c.number == number)) or {}


def advance(db: Connection, order: FoodOrder, stage: Stage, now: datetime) -> FoodOrder | None:
    """None if the order has moved on since it was read, so that a cook and a customer cannot both succeed."""
    unmoved = food_orders.c.number == order.number, food_orders.c.status == order.status
    moved = food_orders.update().where(*unmoved).values(status=stage, updated_at=now)
    taken = db.scalar(moved.returning(food_orders.c.taken))
    if taken is None:
        return None
    # What the kitchen has started on cannot be sold again.
    if stage is Stage.CANCELLED and order.status is Stage.PLACED:
        stock.add(db, taken)
    return replace(order, status=stage)


def _from_row(row: RowMapping) -> FoodOrder:
    currency = row["currency"]
    dishes = [Dish(**line | {"price": Money(line["price"], currency)}) for line in row["lines"]]
    return FoodOrder(
        row["name"],
        row["table_number"],
        dishes,
        Money(row["tax"], currency),
        row["number"],
        Stage(row["status"]),
        row["placed_at"],
        row["action_id"],
    )
