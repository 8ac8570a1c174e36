"""One member of staff looking at the desk's unfinished jobs."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, case, func, select

from deskhand.core import audit
from deskhand.core.jobs import wake_worker
from deskhand.core.wiring import Wiring
from deskhand.errors import Conflict, NotFound
from deskhand.office import job_subjects
from deskhand.office.job_subjects import Subject
from deskhand.office.remark import Remark
from deskhand.office.staff import Staff
from deskhand.skills.shop import payouts
from deskhand.store.schema import jobs, letters
from deskhand.store.tables.outside import deliveries

MOST_LISTED = 100

_WORRYING_ATTEMPTS = 3
_LARGEST_ID = 2**63 - 1
_NO_HANDLER = "The service that this job is for is no longer set up on this desk."
_CUT_OFF = "It was cut off, as by a restart."

_JOB = jobs.c
# Only `serve` takes this one on.
_IS_MAILBOX = _JOB.kind == "mailbox"
# These look for news for as long as the desk runs, so they are no backlog.
_IS_STANDING = _IS_MAILBOX | ((_JOB.kind == "help_desk") & (_JOB.record_id == "round"))


class State(StrEnum):
    """In the order in which they are listed."""

    STOPPED = auto()
    FAILING = auto()
    RUNNING = auto()
    WAITING = auto()


@dataclass(frozen=True)
class Job:
    id: int
    kind: str
    title: str
    about: Subject
    state: State
    cause: str | None
    attempts: int
    created_at: datetime | None

    due_at: datetime | None
    """When it is next tried."""

    @property
    def can_discard(self) -> bool:
        return self.state is State.STOPPED and self.kind != payouts.JOB


@dataclass(frozen=True)
class Backlog:
    items: list[Job]
    total: int


def is_worrying(wiring: Wiring) -> ColumnElement[bool]:
    """It has stopped, or has failed too often for that to be a hiccup."""
    return _is_stopped(wiring) | (
        _JOB.attempts - case((_JOB.lease.is_(None), 0), else_=1) >= _WORRYING_ATTEMPTS
    )


def troubles(wiring: Wiring) -> Iterator[Remark]:
    """For `doctor`: one warning for each kind of job and cause."""
    groups = _JOB.kind, _state(wiring), _cause(wiring)
    query = select(*groups, func.count()).where(_cause(wiring).is_not(None)).group_by(*groups)
    with wiring.database.reading() as db:
        found = db.execute(query).all()
    for kind, state, cause, count in sorted(found):
        fate = "given up" if state == State.STOPPED else "being retried"
        yield Remark("warning", "jobs", f"{count} of kind {kind} {fate}: {cause}")


class Jobs(Staff):
    async def unfinished(self) -> Backlog:
        """The first `MOST_LISTED`, by state and then the oldest first."""
        shown = ~_IS_STANDING | _cause(self._wiring).is_not(None)
        rank = case({each.value: place for place, each in enumerate(State)}, value=_state(self._wiring))
        first = _described(self._wiring).where(shown).order_by(rank, _JOB.id).limit(MOST_LISTED)

        def read(db: Connection) -> Backlog:
            total = db.scalar(select(func.count()).select_from(jobs).where(shown)) or 0
            return Backlog([_as_job(db, row) for row in db.execute(first).all()], total)

        return await self._wiring.database.read(read)

    async def retry(self, job_id: int) -> None:
        """Makes it due now."""

        def work(db: Connection) -> None:
            job = self._get(db, job_id)
            if job.state is State.RUNNING:
                raise Conflict(f"Job {job.id} is running now.")
            if not self._make_due(db, _JOB.id == job.id):
                raise Conflict(_NO_HANDLER)
            self._enter(db, "job_retried", str(job.id), job.kind)

        await self._wiring.database.write(work)

    async def retry_failed(self) -> int:
        """Makes every job that has stopped or is failing due now, and says how many."""

        def work(db: Connection) -> int:
            if count := self._make_due(db, _state(self._wiring).in_([State.STOPPED, State.FAILING])):
                self._enter(db, "job_retried", "all", "all")
            return count

        return await self._wiring.database.write(work)

    async def discard(self, job_id: int) -> None:
        """Forgets a job that has stopped, and the message that it was to send."""

        def work(db: Connection) -> None:
            job = self._get(db, job_id)
            if not job.can_discard:
                raise Conflict("Only a job that has stopped can be discarded, and never a refund's payment.")
            record = db.scalar(jobs.delete().where(_JOB.id == job.id).returning(_JOB.record_id))
            for messages in (letters, deliveries):
                db.execute(messages.delete().where(messages.c.id == record))
            self._enter(db, "job_discarded", str(job.id), job.kind)

        await self._wiring.database.write(work)

    def _get(self, db: Connection, job_id: int) -> Job:
        query = _described(self._wiring).where(_JOB.id == job_id)
        if not (0 < job_id <= _LARGEST_ID and (row := db.execute(query).first())):
            raise NotFound(f"There is no job {job_id}. It may have just been done.")
        return _as_job(db, row)

    def _make_due(self, db: Connection, which: ColumnElement[bool]) -> int:
        wake_worker(db)
        due = jobs.update().where(which, _has_handler(self._wiring))
        return db.execute(due, {"due_at": self._wiring.clock()}).rowcount

    def _enter(self, db: Connection, event: str, job: str, kind: str) -> None:
        audit.enter_change(db, job, event, audit.staff(self._staff), self._wiring.clock(), kind)


def _has_handler(wiring: Wiring) -> ColumnElement[bool]:
    return _JOB.kind.in_(list(wiring.handlers)) | _IS_MAILBOX


def _is_stopped(wiring: Wiring) -> ColumnElement[bool]:
    return _JOB.due_at.is_(None) | ~_has_handler(wiring)


def _state(wiring: Wiring) -> ColumnElement[str]:
    is_leased = _JOB.lease.is_not(None)
    return case(
        (is_leased & (_JOB.due_at > wiring.clock()), State.RUNNING),
        (_is_stopped(wiring), State.STOPPED),
        (is_leased | _JOB.last_error.is_not(None), State.FAILING),
        else_=State.WAITING,
    )


def _cause(wiring: Wiring) -> ColumnElement[str]:
    is_cut_off = _JOB.lease.is_not(None) & (_JOB.due_at <= wiring.clock())
    return case((~_has_handler(wiring), _NO_HANDLER), (is_cut_off, _CUT_OFF), else_=_JOB.last_error)


def _described(wiring: Wiring) -> Select[*tuple[Any, ...]]:
    return select(jobs, _state(wiring).label("state"), _cause(wiring).label("cause"))


def _as_job(db: Connection, row: Row[*tuple[Any, ...]]) -> Job:
    state = State(row.state)
    return Job(
        row.id,
        row.kind,
        job_subjects.title(row.kind),
        job_subjects.subject(db, row.kind, row.record_id),
        state,
        row.cause,
        row.attempts,
        row.created_at,
        row.due_at if state in (State.FAILING, State.WAITING) else None,
    )
