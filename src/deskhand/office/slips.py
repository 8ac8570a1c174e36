"""Orders as the kitchen gets them: each with what the customer has said since, if that needs staff."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, select

from deskhand.core import events
from deskhand.core.names import Author, Status
from deskhand.skills.restaurant import orders
from deskhand.skills.restaurant.orders import FoodOrder
from deskhand.skills.restaurant.tables import food_orders
from deskhand.store.schema import conversations, tickets

_LONGEST_WARNING = 400


@dataclass(frozen=True)
class Slip:
    order: FoodOrder
    conversation: str
    changed_at: datetime

    needs_staff: bool
    """Its conversation is flagged, queued or with staff, perhaps for an allergy told after ordering."""

    why: str | None


def slips(
    db: Connection, which: ColumnElement[bool], order: ColumnElement[Any], most: int | None
) -> list[Slip]:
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
