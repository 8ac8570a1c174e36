"""Work that must follow a commit, such as mail. A job commits with its cause, and is tried until done."""

import logging
import uuid
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection, select

from deskhand.core.results import Refused, Stop
from deskhand.core.wiring import Wiring
from deskhand.store.schema import jobs

log = logging.getLogger(__name__)

_FIRST_WAIT = timedelta(seconds=15)
_LONGEST_WAIT = timedelta(hours=1)
_GRACE = timedelta(seconds=40)


@dataclass(frozen=True)
class _Job:
    id: int
    kind: str
    record_id: str
    attempts: int
    lease: str


def add(db: Connection, kind: str, record_id: str, now: datetime) -> None:
    db.execute(jobs.insert(), {"kind": kind, "record_id": record_id, "due_at": now, "attempts": 0})
    # The worker's first step is a write, so it waits for this transaction to end.
    db.get_execution_options()["bell"].ring()


async def run_due(wiring: Wiring) -> None:
    kinds = set(wiring.handlers)
    while job := await wiring.database.jot(partial(_claim, wiring=wiring, kinds=kinds)):
        try:
            await wiring.handlers[job.kind](wiring, job.record_id)
        except Exception as error:
            # Only a handler's own words are kept, since a server's may quote an address.
            cause = wiring.say(error.say) if isinstance(error, Stop) else type(error).__name__
            is_final = isinstance(error, Refused)
            log.warning("A %s job failed%s: %s", job.kind, "" if is_final else " and will be retried", cause)
            due = None if is_final else wiring.clock() + _wait_after(job.attempts)
            await wiring.database.write(partial(_put_back, job=job, due=due, cause=cause))
            # The rest of its kind would each wait for the same dead server.
            kinds -= set() if is_final else {job.kind}
        else:
            await wiring.database.write(partial(_remove, job=job))


def _wait_after(attempts: int) -> timedelta:
    return min(_FIRST_WAIT * (1 << min(attempts - 1, 10)), _LONGEST_WAIT)


def _claim(db: Connection, wiring: Wiring, kinds: Collection[str]) -> _Job | None:
    now = wiring.clock()
    due = select(jobs).where(jobs.c.due_at <= now, jobs.c.kind.in_(kinds)).order_by(jobs.c.due_at, jobs.c.id)
    row = db.execute(due.limit(1).with_for_update(skip_locked=True)).first()
    if row is None:
        return None
    job = _Job(row.id, row.kind, row.record_id, row.attempts + 1, uuid.uuid4().hex)
    # If this process dies, the job falls due again once it can no longer be running.
    until = now + timedelta(seconds=wiring.settings.limits.tool_seconds) + _GRACE
    claimed = {"due_at": until, "attempts": job.attempts, "lease": job.lease}
    db.execute(jobs.update().where(jobs.c.id == job.id), claimed)
    return job


def _put_back(db: Connection, job: _Job, due: datetime | None, cause: str) -> None:
    ours = jobs.c.id == job.id, jobs.c.lease == job.lease
    db.execute(jobs.update().where(*ours), {"due_at": due, "lease": None, "last_error": cause})


def _remove(db: Connection, job: _Job) -> None:
    db.execute(jobs.delete().where(jobs.c.id == job.id, jobs.c.lease == job.lease))
