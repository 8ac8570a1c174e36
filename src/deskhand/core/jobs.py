"""Work that must follow a commit, such as mail. A job commits with its cause, and is tried until done."""

import logging
import random
import uuid
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection, select

from deskhand.core.results import Refused, Stop, Unavailable
from deskhand.core.wiring import Wiring
from deskhand.store.schema import jobs

log = logging.getLogger(__name__)

_FIRST_WAIT = timedelta(seconds=15)
_LONGEST_WAIT = timedelta(hours=1)
_GRACE = timedelta(seconds=40)


class Later(Exception):
    """Nothing has gone wrong, but the job must look again, as when a payment is still on its way."""

    def __init__(self, wait: timedelta) -> None:
        self.wait = wait


@dataclass(frozen=True)
class _Job:
    id: int
    kind: str
    record_id: str
    attempts: int
    lease: str


def add(db: Connection, kind: str, record_id: str, now: datetime) -> None:
    job = {"kind": kind, "record_id": record_id, "created_at": now}
    db.execute(jobs.insert(), job | {"due_at": now, "attempts": 0})
    wake_worker(db)


def wake_worker(db: Connection) -> None:
    # The worker's first step is a write, so it waits for this transaction to end.
    db.get_execution_options()["bell"].ring()


def kinds_due(db: Connection, wiring: Wiring) -> set[str]:
    due = select(jobs.c.kind).where(jobs.c.due_at <= wiring.clock()).distinct()
    return set(db.scalars(due)) & wiring.handlers.keys()


async def run_due(wiring: Wiring, kind: str) -> bool:
    """Runs one kind's jobs in order. False if it gave way, since the rest would meet the same dead server."""
    write = wiring.database.write
    while job := await wiring.database.jot(partial(_claim, wiring=wiring, kind=kind), only=jobs.name):
        try:
            with wiring.monitor.span(f"job {kind}"):
                await wiring.handlers[kind](wiring, job.record_id)
        except Later as later:
            await write(partial(_put_back, job=job, due_at=wiring.clock() + later.wait, attempts=0))
        except Exception as error:
            await write(partial(_fail, wiring=wiring, job=job, error=error))
            if not isinstance(error, Refused):
                return False
        else:
            await write(partial(_remove, job=job))
    return True


def _fail(db: Connection, wiring: Wiring, job: _Job, error: Exception) -> None:
    # Only a handler's own words are kept, since a server's may quote an address.
    cause = wiring.say(error.say) if isinstance(error, Stop) else type(error).__name__
    is_final, now = isinstance(error, Refused), wiring.clock()
    log.warning("A %s job failed%s: %s", job.kind, "" if is_final else " and will be retried", cause)
    due = now + _wait_after(job.attempts)
    if isinstance(error, Unavailable) and error.retry_after:
        # The service has asked that of us, and not of this job alone.
        until, others = now + error.retry_after, (jobs.c.kind == job.kind, jobs.c.lease.is_(None))
        db.execute(jobs.update().where(*others, jobs.c.due_at < until), {"due_at": until})
        due = max(due, until)
    _put_back(db, job, due_at=None if is_final else due, last_error=cause)


def _wait_after(attempts: int) -> timedelta:
    # Jobs that failed together should not all come back together.
    return min(_FIRST_WAIT * (1 << min(attempts - 1, 10)), _LONGEST_WAIT) * random.uniform(0.8, 1)


def _claim(db: Connection, wiring: Wiring, kind: str) -> _Job | None:
    now = wiring.clock()
    due = select(jobs).where(jobs.c.due_at <= now, jobs.c.kind == kind).order_by(jobs.c.due_at, jobs.c.id)
    row = db.execute(due.limit(1).with_for_update(skip_locked=True)).first()
    if row is None:
        return None
    job = _Job(row.id, row.kind, row.record_id, row.attempts + 1, uuid.uuid4().hex)
    # If this process dies, the job falls due again once it can no longer be running.
    until = now + timedelta(seconds=wiring.settings.limits.tool_seconds) + _GRACE
    claimed = {"due_at": until, "attempts": job.attempts, "lease": job.lease}
    db.execute(jobs.update().where(jobs.c.id == job.id), claimed)
    return job


def _put_back(db: Connection, job: _Job, **changes: object) -> None:
    ours = jobs.c.id == job.id, jobs.c.lease == job.lease
    db.execute(jobs.update().where(*ours), {"lease": None, "last_error": None} | changes)


def _remove(db: Connection, job: _Job) -> None:
    db.execute(jobs.delete().where(jobs.c.id == job.id, jobs.c.lease == job.lease))
