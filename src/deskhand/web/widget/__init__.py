"""The chat: a loader for the business's site, the frame that it opens, and the same as a page of its own."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from deskhand.core import attachments
from deskhand.desk import Desk
from deskhand.language import Phrase
from deskhand.web.api.customer.tokens import MOST_TABLES
from deskhand.web.markup import TEMPLATES
from deskhand.web.safety.headers import policy
from deskhand.web.site import TheDesk, language_among, root_of
from deskhand.web.widget.colours import legible_on

router = APIRouter()

_LOADER = (Path(__file__).parent / "loader.js").read_text(encoding="utf-8")
_KEPT_BRIEFLY = {"Cache-Control": "public, max-age=300"}


@router.get("/")
async def front(request: Request) -> Response:
    return RedirectResponse(f"{root_of(request)}/chat")


@router.get("/widget.js")
async def loader(desk: TheDesk) -> Response:
    settings = desk.wiring.settings
    facts = {
        "origins": settings.web.origins,
        "colours": [settings.widget.colour, legible_on(settings.widget.colour)],
        "words": {
            code: list(map(_words(desk, code), ("open", "close", "unread", "title")))
            for code in desk.wiring.languages.codes
        },
    }
    script = f"{{const desk = {json.dumps(facts, separators=(',', ':'))};\n{_LOADER}}}"
    return Response(script, media_type="text/javascript", headers=_KEPT_BRIEFLY)


@router.get("/widget/colours.css")
async def colours(desk: TheDesk) -> Response:
    colour = desk.wiring.settings.widget.colour
    rules = f":root {{ --brand: {colour}; --on-brand: {legible_on(colour)}; }}"
    return Response(rules, media_type="text/css", headers=_KEPT_BRIEFLY)


@router.get("/widget/frame")
async def frame(request: Request, desk: TheDesk, language: str = "") -> Response:
    return _page(request, desk, language, table=None, is_framed=True)


@router.get("/chat")
async def chat(
    request: Request,
    desk: TheDesk,
    table: Annotated[int | None, Query(ge=1, le=MOST_TABLES)] = None,
    language: str = "",
) -> Response:
    return _page(request, desk, language, table=table, is_framed=False)


def _page(request: Request, desk: Desk, language: str, *, table: int | None, is_framed: bool) -> Response:
    settings, accepted = desk.wiring.settings, request.headers.get("accept-language", "").split(",")
    code = language_among(desk, language, *accepted) or desk.wiring.languages.own.code
    say = _words(desk, code)
    text = TEMPLATES.get_template("widget/chat.html").render(
        settings=settings,
        root=root_of(request),
        language=code,
        is_own_language=code == desk.wiring.languages.own.code,
        say=say,
        person=desk.wiring.speaking(code).say(Phrase("button.person")),
        table=table,
        is_framed=is_framed,
        attachments=attachments,
    )
    hosts = " ".join(["'self'", *settings.web.origins]) if is_framed else "'none'"
    return HTMLResponse(
        text, headers={"Content-Security-Policy": policy(framed_by=hosts, images="'self' blob:")}
    )


def _words(desk: Desk, code: str) -> Callable[[str], str]:
    return lambda name: desk.wiring.speaking(code).say(Phrase(f"widget.{name}"))
