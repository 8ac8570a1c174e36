"""Mail, payments and other calls to the outside that have not gone through yet."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from deskhand.office.jobs import Jobs
from deskhand.web.console import pages
from deskhand.web.console.session import SignedIn
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/jobs")


async def _jobs(desk: TheDesk, member: SignedIn) -> Jobs:
    return Jobs(desk, member.name)


Post = Annotated[Jobs, Depends(_jobs)]


@router.get("")
async def listing(request: Request, jobs: Post) -> Response:
    return pages.page(request, "jobs.html", backlog=await jobs.unfinished())


@router.post("/retry")
async def retry_failed(request: Request, jobs: Post) -> Response:
    await jobs.retry_failed()
    return pages.go_to(request, "/jobs")


@router.post("/{which}/retry")
async def retry(request: Request, jobs: Post, which: int) -> Response:
    await jobs.retry(which)
    return pages.go_to(request, "/jobs")


@router.post("/{which}/discard")
async def discard(request: Request, jobs: Post, which: int) -> Response:
    await jobs.discard(which)
    return pages.go_to(request, "/jobs")
