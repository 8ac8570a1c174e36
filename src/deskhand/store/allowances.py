"""Counts of requests that all servers share. Only PostgreSQL needs them."""

import hashlib
from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, case, func
from sqlalchemy.dialects.postgresql import insert

from deskhand.store.schema import Moment
from deskhand.store.tables.servers import allowances

_NOW = bindparam("now", type_=Moment)
_NEW = insert(allowances).values(digest=bindparam("who"), ends_at=bindparam("end"), spent=1)
_IS_OVER = allowances.c.ends_at <= _NOW
_SPEND = _NEW.on_conflict_do_update(
    index_elements=[allowances.c.digest],
    set_={
        "ends_at": case((_IS_OVER, _NEW.excluded.ends_at), else_=allowances.c.ends_at),
        "spent": case((_IS_OVER, 1), else_=allowances.c.spent + 1),
    },
    # A count is not worth a wait for the disk.
).returning(allowances.c.spent, allowances.c.ends_at, func.set_config("synchronous_commit", "off", True))


def spend(db: Connection, who: str, now: datetime, window: timedelta) -> tuple[int, datetime]:
    """The count so far, and when it starts again. Being one statement, it needs no writer's lock."""
    digest = hashlib.sha256(who.encode()).hexdigest()[:32]
    row = db.execute(_SPEND, {"who": digest, "now": now, "end": now + window}).one()
    return row.spent, row.ends_at
