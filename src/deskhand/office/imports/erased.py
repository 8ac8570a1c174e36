"""Keeps erased customers out of an import, with their old orders and tickets."""

from collections.abc import Mapping
from typing import TypeVar

from sqlalchemy import Column, Connection, select

from deskhand.core.customers import NOBODY
from deskhand.core.erased import Erased
from deskhand.office.imports.job import Job
from deskhand.office.imports.records import Entry
from deskhand.store.schema import customers

T = TypeVar("T", bound=Entry)

_NOTE = "Passed over, having been erased"


def other_customers(db: Connection, job: Job, entries: list[Entry]) -> list[Entry]:
    """One who has a record again, by a later order, has come back."""
    erased, kept = Erased(db), []
    for entry in entries:
        key, email = entry.values.get("id"), entry.values.get("email")
        is_here = (customers.c.id == key) | (customers.c.email == (email or ""))
        if erased.when(key, email) and not db.scalar(select(customers.c.id).where(is_here)):
            job.report.note(_NOTE, entry.line)
        else:
            kept.append(entry)
    return kept


def others(db: Connection, job: Job, entries: Mapping[str, T], key: Column[str], dated: str) -> dict[str, T]:
    """Of orders or tickets, by the table's key. `dated` is the field that says when one was made."""
    emptied = set(db.scalars(select(key).where(key.table.c.customer_id == NOBODY)))
    erased, kept = Erased(db), {}
    for name, entry in entries.items():
        owner = map(entry.values.get, ("customer_id", "email", "contact"))
        if name in emptied or erased.covers(entry.values.get(dated), *owner):
            job.report.note(_NOTE, entry.line)
        else:
            kept[name] = entry
    return kept
