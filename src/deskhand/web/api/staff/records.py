"""Customers, orders and products, from the system that keeps them. The rules are those of an import."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StrictBool, StrictInt

from deskhand.desk import Desk
from deskhand.office.accounts import Member
from deskhand.office.imports import import_records
from deskhand.skills.shop.orders import OrderStatus
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.shapes import Given, Shown
from deskhand.web.site import TheDesk

router = APIRouter(tags=["Records"])

_BATCH = Field(min_length=1, max_length=500)

Key = Annotated[str, Field(min_length=1, max_length=200)]
Text = Annotated[str, Field(max_length=1000)]
Price = Annotated[str, Field(pattern=r"^[0-9]{1,11}(\.[0-9]{1,4})?$", examples=["41.43"])]
Currency = Annotated[str, Field(max_length=3, examples=["USD"])]


class CustomerChange(Given):
    id: Key | None = None
    """Without one, the e-mail address says who is meant."""

    email: Annotated[str, Field(max_length=254)] | None = None
    name: Text | None = None
    phone: Text | None = None
    address: Text | None = None

    closed: StrictBool | None = None
    """A closed account is never reopened."""

    pin: Text | None = None
    """4 to 8 digits. Only its hash is kept."""


class OrderItem(Given):
    name: Text
    sku: Text | None = None
    type: Text | None = None
    quantity: StrictInt = Field(default=1, ge=1, le=1_000_000)

    price: Price | None = None
    """Of one, before any discount."""

    discount: Price | None = None
    """Off the whole line."""


class OrderChange(Given):
    number: Key
    customer_id: Key | None = None
    email: Annotated[str, Field(max_length=254)] | None = None
    name: Text | None = None

    placed_at: datetime | None = None
    """A new order needs it."""

    status: OrderStatus | None = None
    paid: StrictBool | None = None
    currency: Currency | None = None

    total: Price | None = None
    """Left out, it is the sum of the items and the shipping."""

    shipping: Price | None = None

    refunded: Price | None = None
    """In all, so far."""

    payment_reference: Text | None = None
    """The gateway's name for the payment, to which a refund goes."""

    tracking: Text | None = None
    address: Text | None = None
    shipped_at: datetime | None = None
    delivered_at: datetime | None = None
    items: Annotated[list[OrderItem], Field(max_length=500)] | None = None


class ProductChange(Given):
    sku: Key
    name: Text | None = None
    variant: Text | None = None
    type: Text | None = None
    tags: Annotated[list[Text], Field(max_length=250)] | None = None
    description: Annotated[str, Field(max_length=100_000)] | None = None
    price: Price | None = None
    currency: Currency | None = None

    stock: Annotated[StrictInt, Field(ge=0, le=1_000_000_000)] | None = None
    """Null means that it is not counted. To keep the count, leave this out."""

    published: StrictBool | None = None
    """False sets the stock to 0."""


class CustomerBatch(Given):
    customers: Annotated[list[CustomerChange], _BATCH]


class OrderBatch(Given):
    orders: Annotated[list[OrderChange], _BATCH]


class ProductBatch(Given):
    products: Annotated[list[ProductChange], _BATCH]


class ImportNote(Shown):
    text: str

    rows: list[int]
    """The records that it is true of, counted from 1."""


class ImportReport(Shown):
    added: int
    updated: int
    unchanged: int
    notes: list[ImportNote]


@router.post("/customers")
async def save_customers(desk: TheDesk, holder: KeyHolder, batch: CustomerBatch) -> ImportReport:
    """Adds or updates them all, or none. A field that is left out keeps its value."""
    return await _save(desk, holder, "customers", batch.customers)


@router.post("/orders")
async def save_orders(desk: TheDesk, holder: KeyHolder, batch: OrderBatch) -> ImportReport:
    """Adds or updates them all, or none. An update that arrives late undoes nothing."""
    return await _save(desk, holder, "orders", batch.orders)


@router.post("/products")
async def save_products(desk: TheDesk, holder: KeyHolder, batch: ProductBatch) -> ImportReport:
    """Adds or updates them all, or none. Each variant is a product."""
    return await _save(desk, holder, "products", batch.products)


async def _save(desk: Desk, holder: Member, kind: str, changes: Sequence[Given]) -> ImportReport:
    records = [each.model_dump(mode="json", exclude_unset=True) for each in changes]
    report = await asyncio.to_thread(import_records, desk.wiring, kind, records, holder.name)
    return ImportReport(
        **{what: report.counts[what] for what in ("added", "updated", "unchanged")},
        notes=[ImportNote(text=text, rows=sorted(rows)) for text, rows in report.notes.items()],
    )
