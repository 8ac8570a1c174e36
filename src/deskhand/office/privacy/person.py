"""Everything that a desk has under one person's id or address."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Column, ColumnElement, Connection, Select, func, select, union

from deskhand.core import customers
from deskhand.core.customers import NOBODY, Caller, Customer
from deskhand.core.wiring import Wiring
from deskhand.errors import InputError, NotFound
from deskhand.forgetting.talk import EMPTY, is_unfinished
from deskhand.language.text import printable, shorten
from deskhand.skills.shop.tables import orders
from deskhand.store import schema
from deskhand.store.conversations import passing_of
from deskhand.store.tables.mail import mails
from deskhand.store.tables.privacy import quotations
from deskhand.store.tables.visitors import visits

_ROW, _TICKET, _ACTION = schema.conversations.c, schema.tickets.c, schema.actions.c
# Each says that a customer was in a conversation, even after their proof has lapsed.
_PROOFS = (
    (_ROW.id, _ROW.owner),
    (_ROW.id, _ROW.verified_as),
    (schema.audit.c.conversation_id, schema.audit.c.customer_id),
    (_ACTION.conversation_id, _ACTION.customer_id),
    (_TICKET.conversation_id, _TICKET.customer_id),
    (schema.feedback.c.conversation_id, schema.feedback.c.customer_id),
    (visits.c.conversation_id, visits.c.caller),
)
# Anybody can type an address, or forge it.
_CLAIMS = ((_ROW.id, _ROW.contact), (mails.c.conversation_id, mails.c.address))


@dataclass(frozen=True)
class Person:
    customer: Customer

    names: frozenset[str]
    """Their id, and their address unless another customer has it too."""

    conversations: frozenset[str]

    shared: frozenset[str]
    """Those of their conversations in which another customer proved themselves too."""

    tickets: frozenset[str]
    orders: frozenset[str]

    def unfinished(self, db: Connection) -> list[str]:
        theirs = _ACTION.conversation_id.in_(self.conversations) | _ACTION.customer_id.in_(self.names)
        rows = db.execute(select(schema.actions).where(theirs, is_unfinished()).order_by(_ACTION.created_at))
        return [f"{row.tool.replace('_', ' ')} ({row.record or row.id[:8]})" for row in rows]


def find(db: Connection, wiring: Wiring, who: str) -> Person:
    if printable(who).strip() in ("", NOBODY):
        raise InputError("Give the customer's id or e-mail address.")
    customer = customers.identify(db, wiring.customers, Caller(printable(who)))
    assert customer
    names = _names(db, wiring, customer)
    proved = _conversations(db, _PROOFS, names) | {row["id"] for row in passing_of(db, names)}
    claimed = _conversations(db, _CLAIMS, names)
    others = _others_in(db, proved | claimed, names)
    conversations = proved | (claimed - others)
    is_traceable = func.lower(_TICKET.contact).in_(names) | _TICKET.conversation_id.in_(conversations)
    is_theirs = _TICKET.customer_id.in_(names) | (_TICKET.customer_id.is_(None) & is_traceable)
    person = Person(
        customer,
        names,
        conversations,
        proved & others,
        frozenset(db.scalars(select(_TICKET.id).where(is_theirs))),
        frozenset(db.scalars(select(orders.c.number).where(_ordered_by(names)))),
    )
    if not (conversations or person.tickets or person.orders or _is_otherwise_known(db, wiring, person)):
        raise NotFound(
            f"Nothing is kept under '{shorten(printable(who), 60)}'. Give an id or an e-mail address."
        )
    return person


def _names(db: Connection, wiring: Wiring, customer: Customer) -> frozenset[str]:
    address = (customer.email or "").lower()
    sharing = {each.id for each in wiring.customers.with_email(db, address)} - {customer.id, address}
    return frozenset([customer.id, address] if address and not sharing else [customer.id])


def _ordered_by(names: frozenset[str]) -> ColumnElement[bool]:
    return orders.c.customer_id.in_(names) | orders.c.email.in_(names)


def _conversations(
    db: Connection, links: Iterable[tuple[Column[str], Column[str]]], names: frozenset[str]
) -> frozenset[str]:
    def naming(key: Column[str], whose: Column[str]) -> Select[str]:
        is_typed = whose is _ROW.contact
        return select(key).where((func.lower(whose) if is_typed else whose).in_(names), key != EMPTY)

    return frozenset(db.scalars(union(*(naming(*link) for link in links))))


def _others_in(db: Connection, ids: frozenset[str], names: frozenset[str]) -> frozenset[str]:
    theirs = (select(key).where(key.in_(ids), whose.not_in([*names, NOBODY])) for key, whose in _PROOFS)
    return frozenset(db.scalars(union(*theirs)))


def _is_otherwise_known(db: Connection, wiring: Wiring, person: Person) -> bool:
    quoted = select(quotations.c.id).where(quotations.c.whose.in_(person.names))
    audited = select(schema.audit.c.id).where(schema.audit.c.customer_id.in_(person.names))
    return bool(wiring.customers.get(db, person.customer.id) or db.scalar(union(quoted, audited).limit(1)))
