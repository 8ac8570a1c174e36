"""A desk on an application's own database: its users, its purchases and its payment gateway.

The desk's `database_url` is the application's, so a cancellation and its refund commit together.
"""

from datetime import UTC, datetime

from sqlalchemy import bindparam, text

from deskhand import Customer, Line, Money, Order, Refused, Unavailable

SCHEMA = """
CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT, email TEXT, active INTEGER DEFAULT 1);
CREATE TABLE purchases (
    id INTEGER PRIMARY KEY, user_id INTEGER, product TEXT, cents INTEGER,
    state TEXT, ship_to TEXT, made_at REAL
);
"""

STATUSES = {"new": "placed", "sent": "shipped", "void": "cancelled"}


class Users:
    def get(self, db, customer_id):
        return next(iter(self._where(db, "CAST(id AS TEXT)", [customer_id])), None)

    def with_email(self, db, email):
        return self._where(db, "lower(email)", [email])

    def named(self, db, names):
        # For names with accents or punctuation, keep a folded copy in a column of its own.
        return self._where(db, "lower(name)", names)

    def close(self, db, customer):
        db.execute(text("UPDATE users SET active = 0 WHERE id = :id"), {"id": customer.id})

    def _where(self, db, column, values):
        query = text(f"SELECT * FROM users WHERE {column} IN :values").bindparams(
            bindparam("values", expanding=True)
        )
        rows = db.execute(query, {"values": values})
        return [Customer(str(row.id), row.name, row.email, closed=not row.active) for row in rows]


class Purchases:
    def of_customer(self, db, customer):
        rows = db.execute(text("SELECT * FROM purchases WHERE user_id = :id"), {"id": customer.id})
        return [
            Order(
                number=str(row.id),
                placed_at=datetime.fromtimestamp(row.made_at, UTC),
                status=STATUSES.get(row.state, "unknown"),
                total=Money(row.cents),
                lines=[Line(row.product, 1, Money(row.cents))],
                address=row.ship_to,
            )
            for row in rows
        ]

    def cancel(self, db, order):
        db.execute(text("UPDATE purchases SET state = 'void' WHERE id = :id"), {"id": order.number})

    def change_address(self, db, order, address):
        change = text("UPDATE purchases SET ship_to = :address WHERE id = :id")
        db.execute(change, {"id": order.number, "address": address})


class Gateway:
    """Wraps a payment provider's client."""

    def __init__(self, client):
        self.client = client

    def refund(self, refund):
        try:
            accepted = self.client.refund(refund.order, refund.amount.minor, idempotency_key=refund.id)
        except ConnectionRefusedError:
            # The request never left, so it is safe to try again. After a time-out it would not be.
            raise Unavailable from None
        if not accepted:
            raise Refused("The provider declined it.")
