"""The customers already stored, and the stand-ins among them.

A stand-in is a customer whose id is their e-mail address, for want of a better one.
"""

from collections import defaultdict

from sqlalchemy import Connection, bindparam, select

from deskhand.errors import InputError
from deskhand.skills.shop.tables import orders, refunds
from deskhand.store import schema
from deskhand.store.schema import customers, pins

# The audit trail says what happened, so it keeps the id of the time.
_REFERENCES = (
    orders.c.customer_id,
    refunds.c.customer_id,
    schema.tickets.c.customer_id,
    schema.feedback.c.customer_id,
    schema.actions.c.customer_id,
    schema.codes.c.customer_id,
    schema.conversations.c.owner,
    schema.conversations.c.verified_as,
)


class Directory:
    def __init__(self, db: Connection) -> None:
        self.ids: set[str] = set()
        self.with_email: defaultdict[str, list[str]] = defaultdict(list)
        self._real_ids: dict[str, str] = {}
        for customer_id, email in db.execute(select(customers.c.id, customers.c.email)):
            self.add(customer_id, email)

    def add(self, customer_id: str, email: str | None) -> None:
        self.ids.add(customer_id)
        if email and customer_id not in self.with_email[email]:
            self.with_email[email].append(customer_id)

    def id_for(self, email: str) -> str:
        """The id of whoever has an address, or else the stand-in's."""
        sharing = self.with_email[email]
        if len(sharing) > 1 and email not in sharing:
            raise InputError("several customers have this e-mail address. Give the id of the one you mean.")
        return sharing[0] if len(sharing) == 1 else email

    def claim(self, email: str, real_id: str) -> None:
        """What is kept under an address is to pass to the customer who now has it."""
        if email != real_id and set(self.with_email[email]) <= {email, real_id}:
            self._real_ids[email] = real_id
            self.with_email[email] = [real_id]

    def replace_stand_ins(self, db: Connection) -> set[str]:
        """Carries out the claims, and gives the ids that took a stand-in's place."""
        replaced = {email: real_id for email, real_id in self._real_ids.items() if email in self.ids}
        closed = set(db.scalars(select(customers.c.id).where(customers.c.closed)))
        for column in (customers.c.id, pins.c.customer_id, *_REFERENCES):
            present = set(db.scalars(select(column).distinct()))
            moves = [{"old": old, "new": new} for old, new in self._real_ids.items() if old in present]
            held = column == bindparam("old")
            # Someone who has a row under both ids keeps the real one.
            if spare := [move for move in moves if column.primary_key and move["new"] in present]:
                db.execute(column.table.delete().where(held), spare)
            if moves:
                db.execute(column.table.update().where(held).values({column: bindparam("new")}), moves)
        for email in closed & replaced.keys():
            db.execute(customers.update().where(customers.c.id == replaced[email]), {"closed": True})
        return set(replaced.values())
