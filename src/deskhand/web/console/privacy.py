"""Exporting and erasing a customer. Their name is posted, so that it reaches no proxy's log."""

import json
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from deskhand.errors import InputError
from deskhand.office.privacy.requests import Requests
from deskhand.web.console import pages
from deskhand.web.console.session import Admin
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/privacy")


async def _requests(desk: TheDesk, admin: Admin) -> Requests:
    return Requests(desk, admin.name)


Post = Annotated[Requests, Depends(_requests)]
Typed = Annotated[str, Form()]


@router.get("", dependencies=[Depends(_requests)])
async def start(request: Request) -> Response:
    return pages.page(request, "privacy.html")


@router.post("")
async def look_up(request: Request, requests: Post, who: Typed = "") -> Response:
    try:
        return pages.page(request, "privacy.html", who=who, held=await requests.look_up(who))
    except InputError as error:
        return pages.page(request, "privacy.html", status=400, who=who, error=str(error))


@router.post("/export")
async def export(requests: Post, who: Typed = "") -> Response:
    headers = {"Content-Disposition": 'attachment; filename="customer.json"', "Cache-Control": "no-store"}
    found = json.dumps(await requests.export(who), indent=2)
    return Response(found, media_type="application/json", headers=headers)


@router.post("/erase")
async def erase(request: Request, requests: Post, who: Typed = "", sure: Typed = "") -> Response:
    if not sure:
        raise InputError("Tick the box to say that you mean it. Nothing was erased.")
    return pages.page(request, "privacy.html", erased=await requests.erase(who))
