"""Sample records: what a starter desk begins with, and what each conversation test begins with."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, Self

from pydantic import Field, PrivateAttr, model_validator
from sqlalchemy import Connection

from deskhand.config import Priority, Strict, check
from deskhand.core import customers, tickets
from deskhand.core.customers import Customer
from deskhand.core.identity import pins
from deskhand.core.tickets import Ticket, TicketStatus
from deskhand.core.wiring import Wiring
from deskhand.money import Money
from deskhand.office import imports
from deskhand.office.yaml_files import read_yaml
from deskhand.skills.shop import orders, products, tables
from deskhand.skills.shop.orders import Line, Order, OrderStatus
from deskhand.skills.shop.products import Product

MENU_FILE = "menu.csv"


class _Customer(Strict):
    id: str
    name: str = ""
    email: str | None = None
    address: str | None = None
    pin: str | None = Field(None, pattern=f"^{pins.FORM}$")


class _Item(Strict):
    name: str
    price: Decimal = Field(ge=0, lt=10**12)
    quantity: int = Field(1, ge=1)
    type: str = ""


class _Order(Strict):
    number: str
    customer: str
    items: list[_Item]
    status: OrderStatus = "delivered"
    tracking: str | None = None
    address: str | None = None
    payment: str | None = None
    days_ago: int = Field(0, ge=0, le=36500)

    def as_row(self, currency: str, now: datetime) -> dict[str, Any]:
        lines = [
            Line(each.name, each.quantity, Money.of(each.price, currency), type=each.type)
            for each in self.items
        ]
        total = Money(sum(line.price.minor * line.quantity for line in lines), currency)
        fields = self.model_dump(include={"number", "status", "tracking", "address", "payment"})
        order = Order(**fields, placed_at=now - timedelta(days=self.days_ago), total=total, lines=lines)
        return orders.as_row(order, self.customer, None)


class _Product(Strict):
    sku: str
    name: str
    price: Decimal = Field(ge=0, lt=10**12)
    type: str = ""
    description: str = ""
    stock: int | None = Field(None, ge=0)


class _Ticket(Strict):
    id: str = Field(pattern=r"^TKT-\d{1,9}$")
    summary: str
    status: TicketStatus = "open"
    priority: Priority = Priority.MEDIUM
    team: str | None = None
    customer: str | None = None
    days_ago: int = Field(0, ge=0, le=36500)


class Samples(Strict):
    customers: list[_Customer] = []
    tickets: list[_Ticket] = []
    orders: list[_Order] = []
    products: list[_Product] = []
    _menu: Path | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _are_distinct(self) -> Self:
        keys = [
            *(each.id for each in self.tickets),
            *(each.number for each in self.orders),
            *(each.sku for each in self.products),
        ]
        for key, times in Counter(keys).items():
            if times > 1:
                raise ValueError(f"{key} is listed twice.")
        return self

    @staticmethod
    def read(file: Path) -> "Samples":
        """A restaurant's menu is in a file of its own, beside this one."""
        samples = check(Samples, next(iter(read_yaml(file)), {}) if file.is_file() else {}, str(file))
        samples._menu = file.with_name(MENU_FILE)
        return samples

    def read_menu(self, wiring: Wiring) -> Callable[[Connection], object] | None:
        """The step that saves the menu, unless there is none or it has only its header."""
        if "restaurant" not in wiring.settings.skills or not (self._menu and self._menu.is_file()):
            return None
        has_rows = any(imports.KINDS["menu"].layout.read(self._menu))
        return imports.read_file(wiring, "menu", self._menu) if has_rows else None

    def add(self, db: Connection, wiring: Wiring) -> None:
        now, currency = wiring.clock(), wiring.settings.currency
        if save_menu := self.read_menu(wiring):
            save_menu(db)
        for customer in self.customers:
            customers.save(db, Customer(**customer.model_dump(exclude={"pin"})))
            if customer.pin:
                pins.save(db, customer.id, pins.hash_pin(customer.pin))
        for order in self.orders:
            db.execute(tables.orders.insert(), order.as_row(currency, now))
        for each in self.products:
            product = Product(**each.model_dump(exclude={"price"}), price=Money.of(each.price, currency))
            db.execute(tables.products.insert(), products.as_row(product, wiring.language))
        for sample in self.tickets:
            opened = now - timedelta(days=sample.days_ago)
            fields = sample.model_dump(include={"summary", "status", "priority", "team"})
            number = int(sample.id.removeprefix("TKT-"))
            ticket = Ticket(
                number=number, customer_id=sample.customer, created_at=opened, updated_at=opened, **fields
            )
            tickets.add(db, ticket)
