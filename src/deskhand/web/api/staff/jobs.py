"""Mail, payments and other calls to the outside that have not gone through yet."""

from datetime import datetime

from fastapi import APIRouter
from pydantic import Field

from deskhand.office.jobs import MOST_LISTED, Jobs, State
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.shapes import Shown
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/jobs", tags=["Jobs"])


class JobSubject(Shown):
    name: str
    conversation: str | None
    ticket: str | None


class Job(Shown):
    id: int
    kind: str
    title: str
    about: JobSubject
    state: State
    cause: str | None
    attempts: int
    created_at: datetime | None

    due_at: datetime | None
    """When it is next tried."""


class JobList(Shown):
    items: list[Job]
    total: int = Field(description=f"How many there are. The first {MOST_LISTED} are listed.")


class Retried(Shown):
    count: int


@router.get("")
async def list_jobs(desk: TheDesk, holder: KeyHolder) -> JobList:
    """Those that have stopped come first, and then those that are failing."""
    return JobList.model_validate(await Jobs(desk, holder.name).unfinished())


@router.post("/retry")
async def retry_failed_jobs(desk: TheDesk, holder: KeyHolder) -> Retried:
    """Makes every job that has stopped or is failing due now."""
    return Retried(count=await Jobs(desk, holder.name).retry_failed())


@router.post("/{id}/retry", status_code=204)
async def retry_job(desk: TheDesk, holder: KeyHolder, id: int) -> None:
    """Makes it due now. One that is running answers 409."""
    await Jobs(desk, holder.name).retry(id)


@router.post("/{id}/discard", status_code=204)
async def discard_job(desk: TheDesk, holder: KeyHolder, id: int) -> None:
    """Forgets a job that has stopped. What it was to send is never sent."""
    await Jobs(desk, holder.name).discard(id)
