"""Removes a person from the desk's records. Amounts, dates and goods stay, under nobody's name."""

from datetime import datetime

from sqlalchemy import Connection, case

from deskhand.core import audit
from deskhand.core.customers import NOBODY
from deskhand.core.erased import Erased
from deskhand.errors import Conflict
from deskhand.forgetting import errands, talk, tickets
from deskhand.office.privacy.person import Person
from deskhand.skills.restaurant.tables import food_orders
from deskhand.skills.shop.tables import orders, refunds
from deskhand.store import schema
from deskhand.store.tables.shopify import addresses

_OWN_ROWS = (
    schema.customers.c.id,
    schema.pins.c.customer_id,
    schema.codes.c.customer_id,
    schema.feedback.c.customer_id,
    addresses.c.customer_id,
)
_PARTICULARS = ("email", "address", "new_address", "tracking")


def check_can_go(db: Connection, person: Person) -> None:
    if left := person.unfinished(db):
        raise Conflict(
            f"Nothing was erased, because this is still unfinished: {', '.join(left)}. "
            "See it through first, in the console or with `refunds`, `approvals` or `kitchen`, "
            "while the customer can still be told."
        )


def erase(db: Connection, person: Person, actor: str, now: datetime) -> None:
    letters, names = schema.letters, person.names
    unsent = db.scalars(letters.delete().where(letters.c.recipient.in_(names)).returning(letters.c.id)).all()
    errands.drop(db, {*names, *unsent})
    tickets.forget(db, person.tickets)
    talk.forget(db, person.conversations)
    for column in _OWN_ROWS:
        db.execute(column.table.delete().where(column.in_(names)))
    anonymous = {**dict.fromkeys(_PARTICULARS), "customer_id": NOBODY}
    db.execute(orders.update().where(orders.c.number.in_(person.orders)), anonymous)
    action = schema.actions.c
    db.execute(
        schema.actions.update().where(action.record.in_(names), action.customer_id.in_(names)),
        {"record": None},
    )
    for table in (refunds, food_orders, schema.actions):
        db.execute(table.update().where(table.c.customer_id.in_(names)), {"customer_id": NOBODY})
    Erased(db).add(names, now, _leave_the_trail(db, person, actor, now))


def _leave_the_trail(db: Connection, person: Person, actor: str, now: datetime) -> int:
    entry = schema.audit.c
    theirs = entry.customer_id.in_(person.names) | entry.conversation_id.in_(person.conversations)
    # An order's number belongs to the financial record. A tool of the business's own may have put anything.
    record = case((entry.amount.is_not(None) & entry.record.not_in(person.names), entry.record))
    return audit.enter_erasure(db, theirs, {"conversation_id": None, "record": record}, actor, now)
