"""Customers' PINs, of which only hashes are kept."""

import re

from sqlalchemy import Connection, select

from deskhand.core.identity.hashes import hashed
from deskhand.errors import InputError
from deskhand.store.schema import pins

FORM = r"[0-9]{4,8}"


def check_form(pin: str) -> None:
    if not (isinstance(pin, str) and re.fullmatch(FORM, pin)):
        raise InputError("A PIN must be text of 4 to 8 digits.")


def hash_pin(pin: str) -> str:
    """Slow by design, so call it outside any transaction."""
    check_form(pin)
    return hashed(pin)


def save(db: Connection, customer_id: str, pin_hash: str) -> None:
    db.execute(pins.delete().where(pins.c.customer_id == customer_id))
    db.execute(pins.insert(), {"customer_id": customer_id, "hash": pin_hash})


def hash_of(db: Connection, customer_id: str) -> str | None:
    found: str | None = db.scalar(select(pins.c.hash).where(pins.c.customer_id == customer_id))
    return found


def in_use(db: Connection) -> bool:
    return db.scalar(select(pins.c.customer_id).limit(1)) is not None
