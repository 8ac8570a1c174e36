"""Replies that the assistant has drafted for staff."""

from datetime import datetime
from typing import Annotated, Self

from fastapi import APIRouter, Query

from deskhand.core.held import HeldReply
from deskhand.office.drafts import Drafts
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.shapes import Given, Shown
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/drafts", tags=["Drafts"])


class Draft(Shown):
    id: int
    conversation: str
    channel: str
    text: str

    is_read_back: bool
    """It can be sent or discarded, but not edited."""

    created_at: datetime

    @classmethod
    def of(cls, reply: HeldReply) -> Self:
        facts = {"conversation": reply.conversation_id, "is_read_back": reply.reads_back is not None}
        return cls.model_validate(vars(reply) | facts)


class DraftList(Shown):
    items: list[Draft]


class Edit(Given):
    text: str | None = None
    """In place of the assistant's."""


@router.get("")
async def list_drafts(
    desk: TheDesk,
    holder: KeyHolder,
    conversation: Annotated[str | None, Query(pattern=r"^[^\x00]*$")] = None,
) -> DraftList:
    """The oldest 500 that are waiting."""
    return DraftList(items=list(map(Draft.of, await Drafts(desk, holder.name).waiting(conversation))))


@router.post("/{id}/send", status_code=204)
async def send_draft(desk: TheDesk, holder: KeyHolder, id: int, edit: Edit | None = None) -> None:
    await Drafts(desk, holder.name).send(id, edit.text if edit else None)


@router.post("/{id}/discard", status_code=204)
async def discard_draft(desk: TheDesk, holder: KeyHolder, id: int) -> None:
    await Drafts(desk, holder.name).discard(id)
