"""How much waits for staff, and what has just arrived. Every open console asks every few seconds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, literal, select

from deskhand.core.held import IS_WAITING
from deskhand.core.names import ActionStatus, Status
from deskhand.core.wiring import Wiring
from deskhand.office import jobs, listing
from deskhand.office.paging import Condition, unindexed, walk
from deskhand.skills.restaurant import orders as food
from deskhand.skills.restaurant.tables import food_orders
from deskhand.skills.shop.ledger import Stage
from deskhand.skills.shop.tables import refunds
from deskhand.store import schema
from deskhand.store.tables.channels import drafts

MOST_COUNTED = 100

# A browser lets a tab in the background ask only once a minute.
_NEW_FOR = timedelta(minutes=3)
_MOST_ARRIVALS = 20

_CONVERSATION, _TICKET = schema.conversations.c, schema.tickets.c


@dataclass(frozen=True)
class Arrival:
    kind: str
    """ "message", "queued", "flagged", "draft", "ticket" or "order"."""

    subject: str
    """A conversation's id, or the number of a ticket or a food order."""

    detail: str
    """Tells one arrival from the next with the same subject. For a flag, it is the reason."""


@dataclass(frozen=True)
class Pulse:
    counts: Mapping[str, int]
    """Counting stops at `MOST_COUNTED`."""

    arrivals: Sequence[Arrival]


def take(db: Connection, wiring: Wiring, staff: str) -> Pulse:
    needed = walk(db, listing.lanes(listing.View.ATTENTION, staff), size=MOST_COUNTED)
    waiting = {
        "tickets": _TICKET.status == "open",
        "approvals": schema.actions.c.status.in_([ActionStatus.AWAITING_STAFF, ActionStatus.UNKNOWN]),
        "refunds": refunds.c.stage.in_([stage for stage in Stage if stage.status == "pending"]),
        "kitchen": food_orders.c.status.in_([food.Stage.PLACED, food.Stage.PREPARING]),
        "jobs": jobs.is_worrying(wiring),
    }
    counts = {"inbox": len(needed.items)} | {name: _count(db, which) for name, which in waiting.items()}
    return Pulse(counts, list(_arrivals(db, staff, wiring.clock() - _NEW_FOR)))


def _count(db: Connection, which: Condition) -> int:
    some = select(literal(1)).where(which).limit(MOST_COUNTED).subquery()
    return db.scalar(select(func.count()).select_from(some)) or 0


def _arrivals(db: Connection, staff: str, since: datetime) -> Iterator[Arrival]:
    """Approvals and refunds flag their conversations, and arrive as that."""
    column, order = _CONVERSATION, food_orders.c
    has_written = listing.held_by(staff) & (column.asked_seq == column.last_seq)
    is_flagged = column.alert.is_not(None) & (
        (unindexed(column.status) != Status.STAFF) | (unindexed(column.assignee) == staff)
    )
    for kind, which, moment, subject, detail in (
        ("message", has_written, column.updated_at, column.id, column.asked_seq),
        ("queued", column.status == Status.QUEUED, column.queued_at, column.id, column.queued_at),
        ("flagged", is_flagged, column.updated_at, column.id, column.alert),
        ("draft", IS_WAITING, drafts.c.created_at, drafts.c.conversation_id, drafts.c.id),
        ("ticket", unindexed(_TICKET.status) == "open", _TICKET.created_at, _TICKET.id, _TICKET.team),
        ("order", order.status == food.Stage.PLACED, order.placed_at, order.number, order.status),
    ):
        latest = select(subject, detail).where(which, moment >= since).order_by(moment.desc())
        yield from (Arrival(kind, row[0], str(row[1])) for row in db.execute(latest.limit(_MOST_ARRIVALS)))
