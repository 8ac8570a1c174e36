"""Requests that wait for staff's word."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from deskhand.office import briefs
from deskhand.office.approvals import Approvals
from deskhand.web.console import pages
from deskhand.web.console.session import SignedIn
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/approvals")

_MOST_SHOWN = 30
_ENDINGS = ("approved", "rejected", "expired", "withdrawn")


async def _approvals(desk: TheDesk, member: SignedIn) -> Approvals:
    return Approvals(desk, member.name)


Post = Annotated[Approvals, Depends(_approvals)]


@router.get("")
async def listing(request: Request, desk: TheDesk, approvals: Post) -> Response:
    wiring, waiting = desk.wiring, [each.id for each in await approvals.waiting()]
    shown, decided = await wiring.database.read(
        lambda db: (briefs.briefs(db, wiring, waiting[:_MOST_SHOWN]), briefs.decisions(db, _ENDINGS))
    )
    more = len(waiting) - len(shown)
    return pages.page(
        request, "approvals.html", briefs=shown, more=more, decisions=decided, now=wiring.clock()
    )


@router.post("/{which}/approve")
async def approve(request: Request, approvals: Post, which: str) -> Response:
    await approvals.approve(which)
    return pages.go_to(request, "/approvals")


@router.post("/{which}/reject")
async def reject(
    request: Request, approvals: Post, which: str, reason: Annotated[str, Form()] = ""
) -> Response:
    await approvals.reject(which, reason)
    return pages.go_to(request, "/approvals")


@router.post("/{which}/settle")
async def settle(
    request: Request, approvals: Post, which: str, happened: Annotated[bool, Form()]
) -> Response:
    await approvals.settle(which, happened=happened)
    return pages.go_to(request, "/approvals")
