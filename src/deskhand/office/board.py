"""The kitchen's view of a service: what to cook, what has just left, and what is running out."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, func, select

from deskhand.core import events
from deskhand.core.names import Author, Status
from deskhand.office.kitchen import LOW_STOCK, Stock
from deskhand.skills.restaurant import orders
from deskhand.skills.restaurant.orders import FoodOrder, Stage
from deskhand.skills.restaurant.tables import food_orders, menu
from deskhand.store.schema import conversations, tickets

_MOST_OPEN, _MOST_FINISHED = 100, 8
_LONGEST_WARNING = 400
_LATELY = timedelta(hours=1)
# Finished orders are looked for among only so many, so that years of them cost nothing.
_LATEST_ORDERS = 1_000


@dataclass(frozen=True)
class Slip:
    order: FoodOrder
    conversation: str
    changed_at: datetime

    needs_staff: bool
    """Its conversation is flagged, queued or with staff, perhaps for an allergy told after ordering."""

    why: str | None


@dataclass(frozen=True)
class Board:
    new: list[Slip]
    preparing: list[Slip]

    finished: list[Slip]
    """Served or cancelled lately, the latest first."""

    counts: dict[str, int]
    """Of open orders by stage, with those that there is no room to show."""

    running_out: list[Stock]


def read(db: Connection, now: datetime) -> Board:
    column = food_orders.c
    is_open = column.status.in_([Stage.PLACED, Stage.PREPARING])
    is_recent = column.serial > select(func.max(column.serial) - _LATEST_ORDERS).scalar_subquery()
    lately = is_recent & ~is_open & (column.updated_at > now - _LATELY)
    counts = db.execute(select(column.status, func.count()).where(is_open).group_by(column.status))
    low = db.execute(select(menu).where(menu.c.stock <= LOW_STOCK).order_by(menu.c.stock, menu.c.place))
    return Board(
        _slips(db, column.status == Stage.PLACED, column.serial, _MOST_OPEN),
        _slips(db, column.status == Stage.PREPARING, column.serial, _MOST_OPEN),
        _slips(db, lately, column.updated_at.desc(), _MOST_FINISHED),
        dict(counts.all()),
        [Stock(row.name, row.option_of, row.stock) for row in low],
    )


def _slips(db: Connection, which: ColumnElement[bool], order: ColumnElement[Any], most: int) -> list[Slip]:
    about = food_orders.c.number, food_orders.c.conversation_id, food_orders.c.updated_at
    rows = db.execute(
        select(*about, conversations.c.status, conversations.c.alert, tickets.c.summary)
        .outerjoin_from(food_orders, conversations, conversations.c.id == food_orders.c.conversation_id)
        .outerjoin(tickets, tickets.c.id == conversations.c.ticket_id)
        .where(which)
        .order_by(order)
        .limit(most)
    ).all()
    found = orders.where(db, food_orders.c.number.in_([row.number for row in rows]))
    by_number = {each.number: each for each in found}
    return [_slip(db, by_number[row.number], row._mapping) for row in rows]


def _slip(db: Connection, order: FoodOrder, row: RowMapping) -> Slip:
    # Taking a conversation clears its flag, but the cook still has not heard what was said.
    is_handed_over = row["status"] in (Status.QUEUED, Status.STAFF)
    said = is_handed_over and (_said_since(db, order, row["conversation_id"]) or row["summary"])
    why = said or row["alert"]
    return Slip(order, row["conversation_id"], row["updated_at"], is_handed_over or bool(row["alert"]), why)


def _said_since(db: Connection, order: FoodOrder, conversation: str) -> str | None:
    """What the cook has not heard, in the customer's words. None if long, since a cut could hide it."""
    later = (each for each in events.public(db, conversation) if each.created_at > order.placed_at)
    said = " / ".join(each.text for each in later if each.author is Author.CUSTOMER)
    return said if len(said) <= _LONGEST_WARNING else None
