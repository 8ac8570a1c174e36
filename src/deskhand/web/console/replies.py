"""Saved replies."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from deskhand.office.saved_replies import LONGEST_TITLE, SavedReplies
from deskhand.web.console import pages
from deskhand.web.console.session import SignedIn
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/replies")


@router.get("")
async def listing(request: Request, desk: TheDesk, member: SignedIn) -> Response:
    saved = await SavedReplies(desk, member.name).all()
    return pages.page(request, "replies.html", saved=saved, longest_title=LONGEST_TITLE)


@router.post("")
async def save(
    request: Request,
    desk: TheDesk,
    member: SignedIn,
    title: Annotated[str, Form()] = "",
    text: Annotated[str, Form()] = "",
    reply: Annotated[int | None, Form()] = None,
) -> Response:
    await SavedReplies(desk, member.name).save(title, text, replacing=reply)
    return pages.go_to(request, "/replies")


@router.post("/delete")
async def delete(
    request: Request, desk: TheDesk, member: SignedIn, reply: Annotated[int, Form()]
) -> Response:
    await SavedReplies(desk, member.name).delete(reply)
    return pages.go_to(request, "/replies")
