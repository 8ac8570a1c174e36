"""What staff should know of a conversation and its customer before they answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, select

from deskhand.core import actions, events, records, spoken, tickets
from deskhand.core.conversations import Conversation
from deskhand.core.customers import Customer
from deskhand.core.events import Event
from deskhand.core.identity.proof import Way
from deskhand.core.names import ActionStatus
from deskhand.core.records import Turn
from deskhand.core.state import State
from deskhand.core.tickets import Ticket
from deskhand.core.wiring import Wiring
from deskhand.money import Money
from deskhand.office import listing
from deskhand.office.listing import Row
from deskhand.skills.restaurant import orders as food
from deskhand.skills.restaurant.tables import food_orders
from deskhand.skills.shop import ledger
from deskhand.skills.shop.ledger import Refund
from deskhand.skills.shop.service import Shop
from deskhand.skills.shop.tables import refunds
from deskhand.store import schema

_LATEST_EVENTS = 100
_MOST_LISTED = 8


@dataclass(frozen=True)
class Purchase:
    """An order of the shop's or the restaurant's."""

    number: str
    status: str
    total: Money
    placed_at: datetime

    goods: Sequence[tuple[int, str]]
    """Quantities and names."""

    refunds: Sequence[Refund] = ()


@dataclass(frozen=True)
class Profile:
    """A customer and their latest records. A visitor has only those of the one conversation."""

    customer: Customer | None
    orders: Sequence[Purchase]
    tickets: Sequence[Ticket]
    conversations: Sequence[Row]


@dataclass(frozen=True)
class Background:
    row: Row
    summary: str | None
    language: str
    needs_approval: bool

    verified_by: Sequence[str]
    """ "host", "pin" or "code". Empty for a visitor, and once a proof has lapsed."""

    profile: Profile
    events: Sequence[Event]

    turns: Mapping[int, Turn]
    """Each by the `seq` of the last event that it wrote."""


def of_conversation(db: Connection, wiring: Wiring, conversation: Conversation, *, whole: bool) -> Background:
    [row] = listing.rows(db, wiring, [conversation.id])
    log = events.everything(db, conversation.id)[0 if whole else -_LATEST_EVENTS :]
    is_fresh = conversation.verified_until is not None and wiring.clock() < conversation.verified_until
    return Background(
        row=row,
        summary=_summary(wiring, conversation, row),
        language=spoken.now(wiring, conversation).language.code,
        needs_approval=bool(actions.in_conversation(db, conversation.id, ActionStatus.AWAITING_STAFF)),
        verified_by=[
            *([Way.HOST] if conversation.owner and not conversation.is_by_mail else []),
            *(conversation.factors if is_fresh else []),
        ],
        profile=profile(db, wiring, row.customer, conversation.id),
        events=log,
        turns=_turns(db, conversation, log),
    )


def profile(db: Connection, wiring: Wiring, customer_id: str | None, conversation_id: str | None) -> Profile:
    customer = _customer(db, wiring, customer_id) if customer_id else None
    names = [name for name in (customer.id, customer.email) if name] if customer else []
    ticket = schema.tickets.c
    theirs = ticket.customer_id.in_(names) | ticket.conversation_id.in_([conversation_id])
    others = [key for key in _conversations(db, names) if key != conversation_id]
    return Profile(
        customer,
        _purchases(db, wiring, customer, conversation_id),
        tickets.where(db, theirs, _MOST_LISTED),
        listing.rows(db, wiring, others[:_MOST_LISTED]) if others else [],
    )


def _customer(db: Connection, wiring: Wiring, key: str) -> Customer:
    if found := wiring.customers.get(db, key):
        return found
    # A caller may have been known by address before their record arrived.
    sharing = wiring.customers.with_email(db, key) if "@" in key else []
    return sharing[0] if len(sharing) == 1 else Customer(key, email=key if "@" in key else None)


def _conversations(db: Connection, names: Sequence[str]) -> list[str]:
    column = schema.conversations.c
    latest = select(column.updated_at, column.id).order_by(column.updated_at.desc()).limit(_MOST_LISTED + 1)
    theirs = (latest.where(whose == name) for whose in (column.owner, column.verified_as) for name in names)
    return [
        key for _, key in sorted({tuple(row) for query in theirs for row in db.execute(query)}, reverse=True)
    ]


def _purchases(
    db: Connection, wiring: Wiring, customer: Customer | None, conversation_id: str | None
) -> list[Purchase]:
    if "restaurant" in wiring.settings.skills:
        ordered_here = food_orders.c.conversation_id.in_([conversation_id])
        theirs = ordered_here | food_orders.c.customer_id.in_([customer.id] if customer else [])
        return [
            Purchase(
                each.number,
                each.status,
                each.total,
                each.placed_at,
                [(dish.quantity, dish.item) for dish in each.dishes],
            )
            for each in reversed(food.where(db, theirs, latest=_MOST_LISTED))
        ]
    if customer is None or "shop" not in wiring.settings.skills:
        return []
    bought = wiring.services[Shop].orders.of_customer(db, customer)
    returned = ledger.where(db, refunds.c.customer_id == customer.id)
    return [
        Purchase(
            each.number,
            each.status,
            each.total,
            each.placed_at,
            [(line.quantity, line.name) for line in each.lines],
            [refund for refund in returned if refund.order == each.number],
        )
        for each in sorted(bought, key=lambda order: order.placed_at, reverse=True)[:_MOST_LISTED]
    ]


def _turns(db: Connection, conversation: Conversation, log: Sequence[Event]) -> dict[int, Turn]:
    column, ends = schema.turns.c, {event.turn_id: event.seq for event in log if event.turn_id}
    query = select(column.answered_seq).where(column.conversation_id == conversation.id, column.id.in_(ends))
    found = [records.answering(db, conversation.id, seq) for seq in db.scalars(query).all()]
    return {ends[turn.id]: turn for turn in found}


def _summary(wiring: Wiring, conversation: Conversation, row: Row) -> str | None:
    if row.tickets:
        return row.tickets[0].summary
    case = State.load(conversation.state).case
    return case.summary(wiring.languages.own) if case.problems else None
