"""Finding conversations and tickets by what staff type.

A number, an id, a whole name or an address is looked up in an index, however old. Words are looked for in the
text itself, the latest first, so that there is no second copy of what customers wrote.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, func, or_, select

from deskhand.core import tickets
from deskhand.core.wiring import Wiring
from deskhand.errors import InputError
from deskhand.language.language import plain
from deskhand.language.text import printable
from deskhand.office.paging import Condition, Lane
from deskhand.office.staff import record_numbers
from deskhand.skills.restaurant.tables import food_orders
from deskhand.skills.shop.tables import orders
from deskhand.store import schema

MOST_SEARCHED = 10_000
"""Conversations or tickets whose text is read for one page of results."""

LONGEST = 200
_MOST_WORDS = 8
_MOST_NAMED = 200

_CONVERSATION, _TICKET = schema.conversations.c, schema.tickets.c


def checked(query: str) -> str:
    if len(query) > LONGEST or len(query.split()) > _MOST_WORDS:
        raise InputError(f"A search can have {_MOST_WORDS} words and {LONGEST} characters at most.")
    return unicodedata.normalize("NFC", printable(query).strip())


def for_conversations(db: Connection, wiring: Wiring, query: str, everything: Lane) -> list[Lane]:
    people, ticket = _people(db, wiring, query), tickets.named(db, query)
    named = _keys(db, _CONVERSATION.id, _CONVERSATION.updated_at, _CONVERSATION.owner.in_(people))
    named += _keys(db, _CONVERSATION.id, _CONVERSATION.updated_at, _CONVERSATION.verified_as.in_(people))
    named += _keys(db, _TICKET.conversation_id, _TICKET.number, _TICKET.contact.in_(people))
    named += [query, *_ordered_in(db, query), *([ticket.conversation_id] if ticket else [])]
    return _lanes(everything, named, [_in_conversation(word) for word in query.split()])


def for_tickets(db: Connection, wiring: Wiring, query: str, everything: Lane) -> list[Lane]:
    people, ticket = _people(db, wiring, query), tickets.named(db, query)
    theirs = _TICKET.customer_id.in_(people) | _TICKET.contact.in_(people)
    linked = _TICKET.conversation_id.in_([query, *_ordered_in(db, query)])
    named = [*_keys(db, _TICKET.id, _TICKET.created_at, theirs | linked), *([ticket.id] if ticket else [])]
    return _lanes(everything, named, [_in_ticket(word) for word in query.split()])


def _lanes(everything: Lane, named: Sequence[str | None], words: Sequence[Condition]) -> list[Lane]:
    is_named = everything.key.in_([key for key in named if key])
    return [
        replace(everything, stretches=[is_named]),
        replace(everything, sieve=[*everything.sieve, ~is_named, *words]),
    ]


def _keys(
    db: Connection, key: ColumnElement[Any], age: ColumnElement[Any], which: Condition
) -> list[str | None]:
    return list(db.scalars(select(key).where(which).order_by(age.desc()).limit(_MOST_NAMED)))


def _people(db: Connection, wiring: Wiring, query: str) -> list[str]:
    """The ids and addresses of whoever is named, or placed the order that is."""
    buyers = db.execute(
        select(orders.c.customer_id, orders.c.email).where(orders.c.number.in_(_numbers(query)))
    )
    names = [query, query.lower(), *(name for row in buyers for name in row if name)]
    known = wiring.customers
    found = [*known.with_email(db, query.lower()), *(known.named(db, [plain(query)]) if plain(query) else ())]
    found += filter(None, (known.get(db, name) for name in set(names)))
    return [*names, *(name for each in found[:_MOST_NAMED] for name in (each.id, each.email) if name)]


def _ordered_in(db: Connection, query: str) -> list[str]:
    return list(
        db.scalars(select(food_orders.c.conversation_id).where(food_orders.c.number.in_(_numbers(query))))
    )


def _numbers(query: str) -> list[str]:
    return [*record_numbers(query), query.upper(), f"ORD-{query.lstrip('#')}"]


def _in_conversation(word: str) -> Condition:
    event = schema.events.c
    said = exists().where(event.conversation_id == _CONVERSATION.id, _has(event.text, word))
    whose = func.coalesce(_CONVERSATION.owner, _CONVERSATION.verified_as)
    return said | _has(_CONVERSATION.contact, word) | _in_name(whose, word)


def _in_ticket(word: str) -> Condition:
    note = schema.ticket_notes.c
    noted = exists().where(note.ticket_id == _TICKET.id, _has(note.text, word))
    return (
        _has(_TICKET.summary, word)
        | _has(_TICKET.contact, word)
        | noted
        | _in_name(_TICKET.customer_id, word)
    )


def _in_name(customer_id: ColumnElement[Any], word: str) -> Condition:
    customer = schema.customers.c
    return exists().where(customer.id == customer_id, _has(customer.name_key, plain(word) or word))


def _has(column: ColumnElement[Any], word: str) -> Condition:
    # SQLite knows the two cases of ASCII letters alone.
    forms = [word] if word.isascii() else sorted({word, word.lower(), word.capitalize(), word.upper()})
    return or_(*(column.icontains(form, autoescape=True) for form in forms))
