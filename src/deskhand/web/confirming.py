"""The page behind an e-mailed link. Opening it does nothing, since mail filters open every link."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request
from fastapi.responses import HTMLResponse
from sqlalchemy import Connection

from deskhand.core import conversations, jobs, spoken
from deskhand.core.actions import Action
from deskhand.core.conversations import Conversation
from deskhand.core.customers import Caller
from deskhand.core.mail import links
from deskhand.core.message import Message
from deskhand.core.wiring import Wiring
from deskhand.errors import Conflict
from deskhand.language import Phrase
from deskhand.web.markup import TEMPLATES
from deskhand.web.site import TheDesk, language_among, root_of

router = APIRouter(prefix=links.PATH)


@router.get("/{token}")
async def ask(request: Request, desk: TheDesk, token: str) -> HTMLResponse:
    found = await desk.wiring.database.read(partial(_find, wiring=desk.wiring, token=token))
    if found is None:
        return _spent(request, desk)
    action, conversation = found
    return _page(request, spoken.now(desk.wiring, conversation), "ask", action.read_back)


@router.post("/{token}")
async def answer(
    request: Request, desk: TheDesk, token: str, choice: Annotated[Literal["yes", "no"], Form()]
) -> HTMLResponse:
    found = await desk.wiring.database.read(partial(_find, wiring=desk.wiring, token=token))
    if found is None:
        return _spent(request, desk)
    action, conversation = found
    wiring = spoken.now(desk.wiring, conversation)
    pressed = Message(
        wiring.say(Phrase(f"button.{choice}")),
        conversation.id,
        Caller(conversation.owner) if conversation.owner else None,
        f"{choice} to {action.id}",
        conversation.channel,
        extras=[{"type": "button", "action": action.id}],
        sender=conversation.contact,
    )
    try:
        turn = await desk.engine.answer(pressed)
    except Conflict:
        return _spent(request, desk)
    await wiring.database.write(jobs.wake_worker)
    return _page(request, wiring, "answered", turn.reply or wiring.say(Phrase("link.will_write")))


def _find(db: Connection, wiring: Wiring, token: str) -> tuple[Action, Conversation] | None:
    action = links.awaiting(db, wiring, token)
    return (action, conversations.get(db, action.conversation_id)) if action else None


def _spent(request: Request, desk: TheDesk) -> HTMLResponse:
    wiring = desk.wiring.speaking(
        language_among(desk, *request.headers.get("accept-language", "").split(","))
    )
    return _page(request, wiring, "spent", wiring.say(Phrase("link.why_spent")))


def _page(request: Request, wiring: Wiring, stage: str, text: str) -> HTMLResponse:
    page = TEMPLATES.get_template("confirm.html").render(
        stage=stage,
        text=text,
        say=lambda key: wiring.say(Phrase(key)),
        name=wiring.settings.name,
        language=wiring.language.code,
        static=f"{root_of(request)}/static",
    )
    return HTMLResponse(page, 410 if stage == "spent" else 200, {"Referrer-Policy": "no-referrer"})
