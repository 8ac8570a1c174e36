"""The files that customers have sent."""

from fastapi import APIRouter, Response

from deskhand.office.privacy import reads
from deskhand.web.console.session import SignedIn
from deskhand.web.downloads import download
from deskhand.web.site import TheDesk

router = APIRouter()


@router.get("/attachments/{attachment}")
async def file(desk: TheDesk, member: SignedIn, attachment: str, conversation: str = "") -> Response:
    found = await download(desk, conversation, attachment)
    await reads.of_conversation(desk.wiring, member.name, conversation)
    return found
