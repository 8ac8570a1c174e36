"""Drafts for staff to send."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Request, Response

from deskhand.core.held import HeldReply
from deskhand.errors import InputError
from deskhand.office.drafts import Drafts
from deskhand.web.console import pages
from deskhand.web.console.lists import Chosen, Filters
from deskhand.web.console.session import SignedIn
from deskhand.web.site import TheDesk

router = APIRouter()


@router.post("/drafts/{draft}/send")
async def send(
    request: Request,
    desk: TheDesk,
    member: SignedIn,
    filters: Chosen,
    draft: int,
    text: Annotated[str, Form()] = "",
) -> Response:
    if not text.strip():
        raise InputError("Write something first, or discard the draft.")
    return _back(request, filters, await Drafts(desk, member.name).send(draft, text))


@router.post("/drafts/{draft}/discard")
async def discard(request: Request, desk: TheDesk, member: SignedIn, filters: Chosen, draft: int) -> Response:
    return _back(request, filters, await Drafts(desk, member.name).discard(draft))


def _back(request: Request, filters: Filters, draft: HeldReply) -> Response:
    return pages.go_to(request, f"/inbox/{quote(draft.conversation_id, safe='')}{filters.query()}")
