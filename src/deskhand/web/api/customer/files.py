"""Sending a photo or a PDF, and getting it back."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from sqlalchemy import Connection

from deskhand.core import attachments, events
from deskhand.core.events import Part
from deskhand.errors import Conflict
from deskhand.web.api.customer.access import Key, TheVisit, allowances
from deskhand.web.api.customer.messages import Answer, gesture, speaking
from deskhand.web.api.customer.visits import stored_key
from deskhand.web.downloads import download
from deskhand.web.safety import body
from deskhand.web.safety.proxies import address_of
from deskhand.web.site import TheDesk

router = APIRouter()

_FROM_AN_ADDRESS_IN_A_MINUTE = 30
_FILES = {kind: {"schema": {"type": "string", "format": "binary"}} for kind in attachments.MEDIA_TYPES}


@router.post("/attachments", openapi_extra={"requestBody": {"required": True, "content": _FILES}})
async def send_file(
    request: Request,
    desk: TheDesk,
    visit: TheVisit,
    name: Annotated[str, Query(max_length=1000)] = "",
    key: Key = None,
) -> Answer:
    """The body is the file itself, of 10 MB at most."""
    if not desk.wiring.settings.staff.enabled:
        raise Conflict("This desk has no staff to look at a file.")
    await allowances(request).spend(f"files {address_of(request)}", _FROM_AN_ADDRESS_IN_A_MINUTE)
    content, wiring = await body.read(request, attachments.MOST_BYTES), await speaking(desk, visit)

    def keep(db: Connection) -> Part:
        if (delivery := stored_key(key)) and events.delivered(db, visit.conversation, delivery):
            return {"type": "attachment"}  # The first answer is given again, and this is not stored.
        return attachments.add(db, wiring, visit.conversation, name, content).as_part()

    return await gesture(desk, visit, "attachment.sent", key, await wiring.database.write(keep))


@router.get("/attachments/{attachment}", response_class=Response, responses={200: {"content": _FILES}})
async def get_file(
    desk: TheDesk, visit: TheVisit, attachment: Annotated[str, Path(pattern=r"^[0-9a-f]{32}$")]
) -> Response:
    return await download(desk, visit.conversation, attachment)
