"""Signing in and out."""

import asyncio
from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from deskhand.core.identity.hashes import matches
from deskhand.office import accounts
from deskhand.web.console import pages
from deskhand.web.console.session import COOKIE, SignedIn
from deskhand.web.site import TheDesk, root_of

router = APIRouter()


@router.get("/sign-in")
async def form(request: Request) -> Response:
    return pages.page(request, "sign_in.html")


@router.post("/sign-in")
async def sign_in(
    request: Request, desk: TheDesk, name: Annotated[str, Form()] = "", password: Annotated[str, Form()] = ""
) -> Response:
    database, life = desk.wiring.database, timedelta(hours=desk.wiring.settings.web.session_hours)
    stored = await database.read(lambda db: accounts.password_hash(db, name))
    if not await asyncio.to_thread(matches, stored, password):
        return pages.page(
            request, "sign_in.html", status=401, name=name, error="That name and password don't match."
        )
    token = await database.write(lambda db: accounts.begin_session(db, name, life, desk.wiring.clock()))
    response = pages.go_to(request, "")
    is_secure = request.url.scheme == "https"
    response.set_cookie(COOKIE, token, path=f"{root_of(request)}/staff", secure=is_secure, httponly=True)
    return response


@router.post("/sign-out")
async def sign_out(request: Request, desk: TheDesk, member: SignedIn) -> Response:
    await desk.wiring.database.write(lambda db: accounts.end_session(db, request.cookies[COOKIE]))
    response = pages.go_to(request, "/sign-in")
    response.delete_cookie(COOKIE, path=f"{root_of(request)}/staff")
    return response
