"""Drops what was still to be sent about records that are gone."""

import json
from collections.abc import Set

from sqlalchemy import Connection, select

from deskhand.store.schema import jobs
from deskhand.store.tables.outside import deliveries


def drop(db: Connection, gone: Set[str]) -> None:
    """`gone` are ids, of whatever kind of record."""
    keys = set(gone)
    for delivery in db.execute(select(deliveries)).all():
        about = json.loads(delivery.body)["data"]
        if not gone.isdisjoint(about.get(name) for name in ("id", "conversation", "customer_id")):
            keys.add(delivery.id)
            db.execute(deliveries.delete().where(deliveries.c.id == delivery.id))
    for job, record in db.execute(select(jobs.c.id, jobs.c.record_id)).all():
        # A record's id may follow what is to be done with it, as in "send:TKT-1042".
        if not keys.isdisjoint((record, record.partition(":")[2])):
            db.execute(jobs.delete().where(jobs.c.id == job))
