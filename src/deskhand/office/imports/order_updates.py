"""Joins what a file says about orders to what is stored, so that an old export undoes nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

from sqlalchemy import Connection, RowMapping, select

from deskhand.core import customers
from deskhand.errors import InputError
from deskhand.money import Money
from deskhand.office.imports import erased
from deskhand.office.imports.directory import Directory
from deskhand.office.imports.job import Job
from deskhand.office.imports.order_lines import UNPRICED
from deskhand.office.imports.order_statuses import STAGES
from deskhand.office.imports.orders import OrderEntry, number_key
from deskhand.office.imports.saving import insert, upsert
from deskhand.skills.shop.orders import Line, Order, as_row, from_row, minor
from deskhand.skills.shop.tables import orders
from deskhand.store import schema

_PLAIN_FIELDS = (
    "placed_at",
    "total",
    "shipping",
    "tracking",
    "address",
    "shipped_at",
    "delivered_at",
    "payment",
)
_OWNER = ("customer_id", "email")
_FAR_AHEAD = timedelta(days=365)


def save(db: Connection, job: Job, entries: dict[str, OrderEntry]) -> None:
    stored = {number_key(number): number for number in db.scalars(select(orders.c.number))}
    by_number = {stored.get(key, entry.number): entry for key, entry in entries.items()}
    by_number = erased.others(db, job, by_number, orders.c.number, "placed_at")
    upsert(db, job, orders, by_number, partial(_merge, job))
    _add_customers(db, job, by_number.values())


def _merge(job: Job, number: str, entry: OrderEntry, old: RowMapping | None) -> dict[str, Any]:
    given = entry.only((*_PLAIN_FIELDS, *_OWNER))
    if old is None:
        owner = [given.pop(name, None) for name in _OWNER]
        order = _new(job, number, entry, given)
    else:
        stored = replace(from_row(old), address=old["address"])
        _check_currency(entry, stored.total.currency)
        _check_same_order(job, entry, old)
        if given.get("address") == old["new_address"]:
            # Our own export shows the address that the customer changed here.
            given.pop("address", None)
        if _is_older(entry, stored):
            job.report.note("Older than what is stored, so they only filled gaps", entry.line)
            given = {name: value for name, value in given.items() if old[name] is None}
        if lines := _lines(entry, stored):
            given["lines"] = lines
        owner = [given.pop(name, old[name]) for name in _OWNER]
        order = _moved_on(job, replace(stored, **given), entry)
    if not any(owner):
        job.report.note("Belonging to nobody, having neither a customer id nor an e-mail address", entry.line)
    return as_row(replace(order, refunded=_refunded(job, order, entry)), *owner)


def _new(job: Job, number: str, entry: OrderEntry, given: dict[str, Any]) -> Order:
    if "placed_at" not in given:
        raise InputError("a new order needs a date, from which its time for refunds runs.")
    if given["placed_at"] > job.now + _FAR_AHEAD:
        raise InputError(f"the date {given['placed_at']:%Y-%m-%d} is in the future.")
    if "total" not in given:
        raise InputError("a new order needs a total, or items with prices.")
    _check_currency(entry, given["total"].currency)
    if any(line.price is UNPRICED for line in entry.lines):
        job.report.note("With items that have no prices", entry.line)
    status, paid = entry.values.get("status", "unknown"), entry.values.get("paid", True)
    return Order(number=number, status=status, paid=paid, lines=entry.lines, **given)


def _check_same_order(job: Job, entry: OrderEntry, old: RowMapping) -> None:
    """An owner can be corrected. Another owner and another date make it a different order."""
    if not any(old[name] and entry.values.get(name, old[name]) != old[name] for name in _OWNER):
        return
    if abs(entry.values.get("placed_at", old["placed_at"]) - old["placed_at"]) > timedelta(days=1):
        raise InputError("an order with this number is stored already, with another customer and date.")
    job.report.note("Moved to another customer or e-mail address", entry.line)


def _check_currency(entry: OrderEntry, currency: str) -> None:
    for money in (*entry.values.values(), *(line.price for line in entry.lines)):
        if isinstance(money, Money) and money is not UNPRICED and money.currency != currency:
            raise InputError(f"the order is in {currency}, not {money.currency}. Give each row's currency.")


def _is_older(entry: OrderEntry, stored: Order) -> bool:
    status, refunded = entry.values.get("status", "unknown"), entry.values.get("refunded")
    if 0 < STAGES.index(status) < STAGES.index(stored.status):
        return True
    if refunded and refunded.minor < minor(stored.refunded) and entry.values.get("refund") != "all":
        return True
    return stored.paid and entry.values.get("paid") is False and status != "cancelled"


def _moved_on(job: Job, order: Order, entry: OrderEntry) -> Order:
    status = max(order.status, entry.values.get("status", "unknown"), key=STAGES.index)
    if order.status == "cancelled" != status:
        job.report.note("Shipped although they had been cancelled", entry.line)
    return replace(order, status=status, paid=order.paid or entry.values.get("paid", False))


def _lines(entry: OrderEntry, stored: Order) -> Sequence[Line]:
    """The file's lines, unless the stored ones say as much or more."""
    if not stored.lines:
        return entry.lines
    if _is_older(entry, stored) or any(line.price is UNPRICED for line in entry.lines):
        return ()
    if list(map(_essence, entry.lines)) != list(map(_essence, stored.lines)):
        return entry.lines
    return [_filled(line, old) for line, old in zip(entry.lines, stored.lines, strict=True)]


def _essence(line: Line) -> tuple[str, int, Money]:
    return line.name, line.quantity, line.price


def _filled(line: Line, old: Line) -> Line:
    return replace(
        line, sku=line.sku or old.sku, type=line.type or old.type, discount=line.discount or old.discount
    )


def _refunded(job: Job, order: Order, entry: OrderEntry) -> Money:
    given, total = minor(entry.values.get("refunded")), order.total
    if given > total.minor:
        job.report.note("Refunded by more than their total, and taken as refunded in full", entry.line)
    if given > total.minor or (not given and entry.values.get("refund") == "all"):
        given = total.minor
    return Money(max(given, minor(order.refunded)), total.currency)


def _add_customers(db: Connection, job: Job, entries: Iterable[OrderEntry]) -> None:
    """Whoever ordered can then prove who they are by a code, with no file of customers."""
    directory, added = Directory(db), []
    for entry in sorted(entries, key=lambda entry: "customer_id" not in entry.values):
        customer_id, email = entry.values.get("customer_id"), entry.values.get("email")
        if not (key := customer_id or email) or key in directory.ids:
            continue
        holders = list(directory.with_email[email]) if email else []
        if email and holders in ([], [email]):
            directory.claim(email, key)
            directory.add(key, email)
            if not holders:
                added.append(customers.as_row(customers.Customer(key, entry.values.get("name", ""), email)))
                job.report.note("Customers added for them", entry.line)
        elif customer_id:
            job.report.note("With a customer id that no customer has yet", entry.line)
    directory.replace_stand_ins(db)
    insert(db, schema.customers, added)
