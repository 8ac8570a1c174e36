"""Whether the assistant is on, off or drafting in each channel."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from deskhand.config.channels import Mode
from deskhand.office.channels import DAYS_COUNTED, Channels
from deskhand.web.console import pages
from deskhand.web.console.session import Admin
from deskhand.web.site import TheDesk

router = APIRouter()


@router.get("/channels")
async def listing(request: Request, desk: TheDesk, admin: Admin) -> Response:
    return pages.page(
        request, "channels.html", channels=await Channels(desk, admin.name).all(), days=DAYS_COUNTED
    )


@router.post("/channels/{channel}")
async def set_mode(
    request: Request, desk: TheDesk, admin: Admin, channel: str, mode: Annotated[Mode, Form()]
) -> Response:
    await Channels(desk, admin.name).set_mode(channel, mode)
    return pages.go_to(request, "/channels")
