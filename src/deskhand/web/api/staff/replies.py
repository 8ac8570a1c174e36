"""Saved replies."""

from fastapi import APIRouter

from deskhand.office.saved_replies import SavedReplies, SavedReply
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.shapes import Given, Shown
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/saved-replies", tags=["Saved replies"])


class NewSavedReply(Given):
    title: str
    text: str


class SavedReplyList(Shown):
    items: list[SavedReply]


@router.get("")
async def list_saved_replies(desk: TheDesk, holder: KeyHolder) -> SavedReplyList:
    return SavedReplyList(items=await SavedReplies(desk, holder.name).all())


@router.post("", status_code=201)
async def add_saved_reply(desk: TheDesk, holder: KeyHolder, reply: NewSavedReply) -> SavedReply:
    return await SavedReplies(desk, holder.name).save(reply.title, reply.text)


@router.put("/{id}")
async def change_saved_reply(desk: TheDesk, holder: KeyHolder, id: int, reply: NewSavedReply) -> SavedReply:
    return await SavedReplies(desk, holder.name).save(reply.title, reply.text, replacing=id)


@router.delete("/{id}", status_code=204)
async def delete_saved_reply(desk: TheDesk, holder: KeyHolder, id: int) -> None:
    await SavedReplies(desk, holder.name).delete(id)
