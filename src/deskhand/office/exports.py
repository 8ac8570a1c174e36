"""A desk's records as plain rows."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Table, case, select

from deskhand.core import events, tickets
from deskhand.desk import Desk
from deskhand.errors import InputError, nearest
from deskhand.money import Money
from deskhand.skills.restaurant.tables import food_orders, menu
from deskhand.skills.shop import tables
from deskhand.skills.shop.ledger import Stage
from deskhand.store import schema

Source = str | ColumnElement[Any]
"""What an exported column is called in its table, or how it is worked out."""


@dataclass(frozen=True)
class Kind:
    table: Table
    columns: Mapping[str, Source]

    order: Column[Any]
    extra: tuple[str, Callable[[Connection, str], object]] | None = None

    amounts: tuple[str, ...] = ()
    """The columns that are in minor units of the row's currency."""

    finish: Callable[[dict[str, Any]], dict[str, Any]] | None = None
    """Rewrites the columns that are not exported as they are stored."""

    in_restaurant: "Kind | None" = None
    """What the same name means there."""

    @property
    def is_about_customers(self) -> bool:
        return self.table is not schema.audit and any(column.info.get("personal") for column in self.table.c)

    def at(self, desk: Desk) -> "Kind":
        is_restaurant = "restaurant" in desk.wiring.settings.skills
        return self.in_restaurant if self.in_restaurant and is_restaurant else self

    @property
    def names(self) -> list[str]:
        return [*self.columns, *(self.extra[:1] if self.extra else ())]


def _named(*same: str, **renamed: Source) -> dict[str, Source]:
    return {**{name: name for name in same}, **renamed}


def _messages(db: Connection, conversation_id: str) -> object:
    return [
        {
            "author": event.author.value,
            "visibility": event.visibility,
            "text": event.text,
            "at": _plain(event.created_at),
        }
        | ({"subject": mail["subject"], "rest": mail["rest"]} if (mail := event.part("mail")) else {})
        for event in events.everything(db, conversation_id)
    ]


def _order(row: dict[str, Any]) -> dict[str, Any]:
    def item(line: dict[str, Any]) -> dict[str, Any]:
        amounts = line.keys() & {"price", "discount"}
        return line | {name: str(Money(line[name], row["currency"])) for name in amounts}

    return {"items": [item(line) for line in row["items"]]}


def _menu_entry(row: dict[str, Any]) -> dict[str, Any]:
    return {name: "|".join(row[name]) for name in ("aliases", "option_groups")}


_ORDER = ("number", "status", "total", "currency", "shipping", "refunded", "paid", "email", "tracking")
_REFUND = ("id", "amount", "currency", "stage", "items", "reason", "created_at", "updated_at")
_PRODUCT = ("sku", "name", "variant", "type", "tags", "price", "currency", "stock", "description")
_AUDIT = ("id", "at", "event", "actor", "tool", "record", "amount", "currency", "rule")
_TICKET = ("id", "status", "priority", "team", "topic", "summary", "contact", "created_at", "updated_at")
_CONVERSATION = ("id", "status", "channel", "contact", "assignee", "created_at", "updated_at")
_TURN = ("id", "created_at", "outcome", "agent", "phase", "topic", "confidence", "brain")
_USAGE = ("model_calls", "input_tokens", "output_tokens", "cost_micros")
_LINKS = {"customer": "customer_id", "conversation": "conversation_id"}

FOOD_ORDERS = Kind(
    food_orders,
    _named("number", "total", "status", "name", table="table_number", items="lines")
    | _named("tax", "currency", "placed_at", "updated_at", **_LINKS),
    food_orders.c.serial,
    amounts=("total", "tax"),
    finish=_order,
)
_RULES = case(
    (menu.c.is_required & menu.c.takes_one, "required|one"),
    (menu.c.is_required, "required"),
    (menu.c.takes_one, "one"),
    else_="",
)

KINDS = {
    "customers": Kind(
        schema.customers, _named("id", "name", "email", "phone", "address", "closed"), schema.customers.c.id
    ),
    "orders": Kind(
        tables.orders,
        _named(
            *_ORDER,
            "address",
            "new_address",
            "placed_at",
            "shipped_at",
            "delivered_at",
            payment_reference="payment",
            customer="customer_id",
            items="lines",
        ),
        tables.orders.c.number,
        amounts=("total", "shipping", "refunded"),
        finish=_order,
        in_restaurant=FOOD_ORDERS,
    ),
    "menu": Kind(
        menu,
        _named("name", "price", "stock", "aliases", "option_groups", group="option_of", rules=_RULES)
        | _named("section", "description", "allergens", "currency"),
        menu.c.place,
        amounts=("price",),
        finish=_menu_entry,
    ),
    "refunds": Kind(
        tables.refunds,
        {"order": "order_number", "status": "stage"} | _named(*_REFUND, "reference", customer="customer_id"),
        tables.refunds.c.created_at,
        amounts=("amount",),
        finish=lambda row: {"status": Stage(row["stage"]).status},
    ),
    "products": Kind(tables.products, _named(*_PRODUCT), tables.products.c.sku, amounts=("price",)),
    "audit": Kind(
        schema.audit,
        _named(*_AUDIT, action="action_id", **_LINKS) | _named("digest"),
        schema.audit.c.id,
        amounts=("amount",),
    ),
    "tickets": Kind(
        schema.tickets, _named(*_TICKET, **_LINKS), schema.tickets.c.number, ("notes", tickets.notes)
    ),
    "feedback": Kind(
        schema.feedback, _named("id", "rating", "text", "created_at", **_LINKS), schema.feedback.c.id
    ),
    "turns": Kind(
        schema.turns, _named(*_TURN, *_USAGE, conversation="conversation_id"), schema.turns.c.created_at
    ),
    "spending": Kind(schema.spending, _named("day", "model", *_USAGE), schema.spending.c.day),
    "conversations": Kind(
        schema.conversations,
        _named(*_CONVERSATION, customer="owner"),
        schema.conversations.c.created_at,
        ("messages", _messages),
    ),
}


def kind_named(name: str) -> Kind:
    if name.lower() not in KINDS:
        raise InputError(f"There is no export called '{name}'. {nearest(name, KINDS)}")
    return KINDS[name.lower()]


def rows(desk: Desk, kind: Kind) -> Iterator[dict[str, object]]:
    with desk.wiring.database.reading() as db:
        yield from rows_within(db, kind.at(desk))


def rows_within(db: Connection, kind: Kind, *conditions: ColumnElement[bool]) -> Iterator[dict[str, object]]:
    labelled = (
        (kind.table.c[source] if isinstance(source, str) else source).label(name)
        for name, source in kind.columns.items()
    )
    for row in db.execute(select(*labelled).where(*conditions).order_by(kind.order)).mappings():
        extra = {kind.extra[0]: kind.extra[1](db, row["id"])} if kind.extra else {}
        amounts = {name: str(Money(row[name], row["currency"])) for name in kind.amounts if row["currency"]}
        finished = kind.finish(dict(row)) if kind.finish else {}
        yield {name: _plain(value) for name, value in row.items()} | amounts | finished | extra


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    return value.isoformat() if isinstance(value, date) else value
