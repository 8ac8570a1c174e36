"""Who is signed in to the console, and whether a form really came from it."""

import hmac
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from deskhand.office import accounts
from deskhand.office.accounts import Member
from deskhand.web.site import TheDesk

COOKIE = "deskhand_session"


def csrf_token(request: Request) -> str:
    """Only a page that was served with the session's cookie can know it."""
    return accounts.digest(f"csrf:{request.cookies.get(COOKIE, '')}")


async def signed_in(request: Request, desk: TheDesk) -> Member:
    token, now = request.cookies.get(COOKIE, ""), desk.wiring.clock()
    member = await desk.wiring.database.read(lambda db: accounts.in_session(db, token, now))
    if member is None:
        raise HTTPException(401, "Please sign in.")
    request.state.member = member
    if request.method not in ("GET", "HEAD"):
        given = str((await request.form()).get("csrf", ""))
        if not hmac.compare_digest(given.encode(errors="replace"), csrf_token(request).encode()):
            raise HTTPException(403, "That form is out of date. Go back, reload the page and try again.")
    return member


SignedIn = Annotated[Member, Depends(signed_in)]


async def _admin(member: SignedIn) -> Member:
    if not member.is_admin:
        raise HTTPException(403, "Only an admin can do that.")
    return member


Admin = Annotated[Member, Depends(_admin)]
