"""The files that customers have sent."""

from fastapi import APIRouter, Response

from deskhand.web.downloads import download
from deskhand.web.site import TheDesk

router = APIRouter()


@router.get("/attachments/{attachment}")
async def file(desk: TheDesk, attachment: str, conversation: str = "") -> Response:
    return await download(desk, conversation, attachment)
