"""Writes rows in batches, and counts which were new."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from sqlalchemy import Connection, RowMapping, Table, bindparam, select

from deskhand.office.imports.job import Job
from deskhand.office.imports.records import Entry

T = TypeVar("T", bound=Entry)

Merge = Callable[[str, T, RowMapping | None], dict[str, Any]]
"""The row to keep, from its key, what the file says and what is stored."""

_BATCH = 1000


def upsert(db: Connection, job: Job, table: Table, entries: Mapping[str, T], merge: Merge[T]) -> None:
    keys = list(entries)
    for start in range(0, len(keys), _BATCH):
        job.progress(f"Saving {job.report.kind}", start + 1, len(keys) + 1)
        _save_batch(db, job, table, {key: entries[key] for key in keys[start : start + _BATCH]}, merge)
    job.progress("", 0, 0)


def insert(db: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    for start in range(0, len(rows), _BATCH):
        db.execute(table.insert(), rows[start : start + _BATCH])


def _save_batch(db: Connection, job: Job, table: Table, entries: Mapping[str, T], merge: Merge[T]) -> None:
    [key_column] = table.primary_key
    found = db.execute(select(table).where(key_column.in_(entries))).mappings()
    stored = {row[key_column.name]: row for row in found}
    added, updated = [], []
    for key, entry in entries.items():
        with job.at(entry.line):
            row = merge(key, entry, old := stored.get(key))
            if old is None:
                added.append(row)
            elif any(old[column] != value for column, value in row.items()):
                updated.append(row | {"stored_key": key})
    insert(db, table, added)
    if updated:
        db.execute(table.update().where(key_column == bindparam("stored_key")), updated)
    job.report.counts.update(added=len(added), updated=len(updated), unchanged=len(stored) - len(updated))
