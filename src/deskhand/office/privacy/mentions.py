"""Blanks a person's name, addresses and phone number in what others wrote, or they wrote as a stranger."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Text, and_, cast, func, or_, select, true

from deskhand.core.customers import NOBODY
from deskhand.core.wiring import Wiring
from deskhand.language.language import plain
from deskhand.language.text import fold
from deskhand.office.privacy.person import Person
from deskhand.skills.restaurant.tables import food_orders
from deskhand.skills.shop.tables import orders
from deskhand.store import schema
from deskhand.store.tables.channels import drafts
from deskhand.store.tables.mail import mails
from deskhand.store.tables.outside import deliveries, mirrored

_FREE_TEXT: tuple[Column[Any], ...] = (
    *schema.conversations.c["state", "contact", "alert"],
    *schema.events.c["text", "parts"],
    *schema.turns.c["actions", "decisions"],
    *schema.actions.c["arguments", "facts", "result"],
    *schema.tickets.c["summary", "contact"],
    *drafts.c["text", "parts"],
    *mirrored.c["additions", "parcel"],
    *schema.letters.c["subject", "text"],
    schema.ticket_notes.c.text,
    schema.feedback.c.text,
    mails.c.subject,
    deliveries.c.body,
    food_orders.c.name,
)
_SHORTEST = 6

Place = tuple[Column[Any], ColumnElement[bool]]
"""A column, and the condition that picks one row."""


class Mentions:
    def __init__(self, db: Connection, wiring: Wiring, person: Person) -> None:
        """It reads every transcript, so it is not for a transaction that others wait on."""
        marks = [mark for mark in _marks(db, wiring, person) if len(mark) >= _SHORTEST]
        spellings = sorted({each for mark in marks for each in (mark, fold(mark))}, key=len, reverse=True)
        either = "|".join(r"\s+".join(map(re.escape, each.split())) for each in spellings)
        self._pattern = re.compile(rf"(?<![\w.+-])(?:{either})(?!\w)", re.IGNORECASE)
        self._places = [place for column in _FREE_TEXT if marks for place in self._within(db, column, marks)]

    def blank(self, db: Connection) -> None:
        for column, row in self._places:
            if found := db.scalar(select(column).where(row)):
                db.execute(column.table.update().where(row).values({column: self._blanked_in(column, found)}))

    def _within(self, db: Connection, column: Column[Any], marks: Sequence[str]) -> Iterator[Place]:
        keys = list(column.table.primary_key)
        likely = or_(*(_may_hold(column, mark) for mark in marks))
        for value, *key in db.execute(select(column, *keys).where(likely)):
            if self._blanked_in(column, value) != value:
                yield column, and_(*(each == own for each, own in zip(keys, key, strict=True)))

    def _blanked_in(self, column: Column[Any], value: Any) -> Any:
        """A webhook that waits to be sent is JSON already, with its accents and line breaks escaped."""
        is_json_text = column is deliveries.c.body
        return json.dumps(self._blanked(json.loads(value))) if is_json_text else self._blanked(value)

    def _blanked(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._blanked(each) for name, each in value.items()}
        if isinstance(value, list):
            return list(map(self._blanked, value))
        return self._pattern.sub(NOBODY, value) if isinstance(value, str) else value


def _may_hold(column: Column[Any], mark: str) -> ColumnElement[bool]:
    """By its plain letters alone: JSON escapes the others, and SQLite cannot lower them."""
    text = func.lower(cast(column, Text))
    return and_(true(), *(text.contains(run) for run in re.findall("[a-z0-9]+", mark.lower())))


def _marks(db: Connection, wiring: Wiring, person: Person) -> Iterator[str]:
    """Only what is theirs alone. A namesake keeps their name, and a household its address."""
    customer, row = person.customer, schema.customers.c
    yield from (name for name in person.names if "@" in name)
    namesakes = {each.id for each in wiring.customers.named(db, [plain(customer.name)])} - person.names
    if len(customer.name.split()) > 1 and not namesakes:
        yield customer.name
    theirs = select(orders.c.address, orders.c.new_address).where(orders.c.number.in_(person.orders))
    details = {customer.phone, customer.address, *(each for pair in db.execute(theirs) for each in pair)}
    for detail in filter(None, details):
        holders = select(row.id).where((row.phone == detail) | (row.address == detail))
        parcels = select(orders.c.number).where(
            (orders.c.address == detail) | (orders.c.new_address == detail)
        )
        if {*db.scalars(holders)} <= person.names and {*db.scalars(parcels)} <= person.orders:
            yield detail
