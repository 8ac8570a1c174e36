"""Whether the assistant is on, off or drafting in each channel."""

from fastapi import APIRouter

from deskhand.config.channels import Mode
from deskhand.office.channels import Channel, Channels
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.shapes import Given, Shown
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/channels", tags=["Channels"])


class ChannelList(Shown):
    items: list[Channel]


class NewMode(Given):
    mode: Mode


@router.get("")
async def list_channels(desk: TheDesk, holder: KeyHolder) -> ChannelList:
    """With what staff did with each one's drafts in the last 30 days."""
    return ChannelList(items=await Channels(desk, holder.name).all())


@router.post("/{name}/mode", status_code=204)
async def set_mode(desk: TheDesk, holder: KeyHolder, name: str, given: NewMode) -> None:
    await Channels(desk, holder.name).set_mode(name, given.mode)
