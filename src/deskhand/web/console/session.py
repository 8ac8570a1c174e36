"""Who is signed in to the console, and whether a form really came from it."""

import hmac
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import Depends, HTTPException, Request

from deskhand.office import accounts
from deskhand.office.accounts import Member
from deskhand.web.site import TheDesk, root_of

COOKIE = "deskhand_session"


def csrf_token(request: Request) -> str:
    """Only a page that was served with the session's cookie can know it."""
    return accounts.digest(f"csrf:{request.cookies.get(COOKIE, '')}")


async def signed_in(request: Request, desk: TheDesk) -> Member:
    token, now = request.cookies.get(COOKIE, ""), desk.wiring.clock()
    member = await desk.wiring.database.read(lambda db: accounts.in_session(db, token, now))
    if member is None:
        raise HTTPException(303, "Please sign in.", {"Location": _way_to_sign_in(request)})
    request.state.member = member
    if request.method not in ("GET", "HEAD"):
        given = str((await request.form()).get("csrf", ""))
        if not hmac.compare_digest(given.encode(errors="replace"), csrf_token(request).encode()):
            raise HTTPException(403, "That form is out of date. Go back, reload the page and try again.")
    return member


def _way_to_sign_in(request: Request) -> str:
    """With the page that was asked for, by its path after /staff. A form's address is no page."""
    staff, query = f"{root_of(request)}/staff", request.scope["query_string"].decode("latin-1")
    asked = quote(request.scope["path"].removeprefix(staff), errors="replace") + (
        f"?{query}" if query else ""
    )
    is_a_page = request.method == "GET" and request.headers.get("sec-fetch-mode", "navigate") == "navigate"
    return f"{staff}/sign-in" + (f"?{urlencode({'next': asked})}" if asked and is_a_page else "")


SignedIn = Annotated[Member, Depends(signed_in)]


async def _admin(member: SignedIn) -> Member:
    if not member.is_admin:
        raise HTTPException(403, "Only an admin can do that.")
    return member


Admin = Annotated[Member, Depends(_admin)]
