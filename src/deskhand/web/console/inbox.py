"""The inbox: a list, a conversation and its customer."""

from collections.abc import Awaitable
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, Request, Response

from deskhand.errors import InputError
from deskhand.office.drafts import Drafts
from deskhand.office.duty import Held
from deskhand.office.inbox import Inbox
from deskhand.office.paging import Page
from deskhand.office.saved_replies import SavedReplies
from deskhand.web.console import counts, pages, workings
from deskhand.web.console.lists import Chosen, Filters
from deskhand.web.console.session import SignedIn
from deskhand.web.site import TheDesk

router = APIRouter()
router.include_router(counts.router)


async def _inbox(desk: TheDesk, member: SignedIn) -> Inbox:
    return Inbox(desk, member.name)


Own = Annotated[Inbox, Depends(_inbox)]
Field = Annotated[str, Form()]


@router.get("")
@router.get("/inbox")
async def listing(request: Request, inbox: Own, filters: Chosen) -> Response:
    return pages.page(request, "inbox.html", opened=None, **await _list(request, inbox, filters))


@router.get("/inbox/{conversation:path}")
async def reading(
    request: Request,
    desk: TheDesk,
    member: SignedIn,
    inbox: Own,
    filters: Chosen,
    conversation: str,
    whole: str = "",
) -> Response:
    opened = await inbox.background(conversation, whole=bool(whole))
    return pages.page(
        request,
        "inbox.html",
        opened=opened,
        drafts=await Drafts(desk, member.name).waiting(opened.row.conversation),
        colleagues=await inbox.colleagues(),
        saved=await SavedReplies(desk, member.name).all(),
        plainly=workings.plainly,
        **await _list(request, inbox, filters),
    )


@router.get("/suggestion")
async def suggestion(inbox: Own, conversation: str = "") -> dict[str, str]:
    found = await inbox.suggest(conversation)
    return {"text": found.text, "title": found.source.title} if found else {}


@router.post("/inbox/write")
async def write(
    request: Request,
    inbox: Own,
    filters: Chosen,
    conversation: Field = "",
    text: Field = "",
    kind: Field = "",
    key: Field = "",
) -> Response:
    if not text.strip():
        raise InputError("Write something first.")
    send = inbox.reply if kind == "reply" else inbox.note
    return await _back(request, filters, conversation, send(conversation, text, key=key or None))


@router.post("/inbox/take")
async def take(
    request: Request, inbox: Own, filters: Chosen, conversation: Field = "", force: Field = ""
) -> Response:
    return await _back(request, filters, conversation, inbox.take(conversation, force=bool(force)))


@router.post("/inbox/reassign")
async def reassign(
    request: Request,
    inbox: Own,
    filters: Chosen,
    conversation: Field = "",
    colleague: Field = "",
    team: Field = "",
) -> Response:
    return await _back(
        request, filters, conversation, inbox.reassign(conversation, colleague=colleague, team=team)
    )


@router.post("/inbox/hand-back")
async def hand_back(request: Request, inbox: Own, filters: Chosen, conversation: Field = "") -> Response:
    return await _back(request, filters, conversation, inbox.hand_back(conversation))


@router.post("/inbox/resolve")
async def resolve(request: Request, inbox: Own, filters: Chosen, conversation: Field = "") -> Response:
    return await _back(request, filters, conversation, inbox.resolve(conversation))


async def _list(request: Request, inbox: Inbox, filters: Filters) -> dict[str, Any]:
    # Results stay as they were found, so a page that only keeps itself fresh need not search again.
    is_needed = not (filters.q.strip() and request.headers.get("sec-fetch-dest") == "empty")
    listed = await inbox.page(**filters.arguments) if is_needed else Page([], None)
    return {"listed": listed, "filters": filters, "teams": await inbox.teams()}


async def _back(request: Request, filters: Filters, conversation: str, change: Awaitable[None]) -> Response:
    try:
        await change
    except Held as held:
        raise InputError(f"{held.holder} has this conversation. Take it over, or leave a note.") from None
    return pages.go_to(request, f"/inbox/{quote(conversation, safe='')}{filters.query()}")
