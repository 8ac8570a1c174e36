"""Signing in and out, and changing one's own password."""

import re
from typing import Annotated, Any
from urllib.parse import unquote

from fastapi import APIRouter, Form, Request, Response

from deskhand.desk import Desk
from deskhand.errors import InputError
from deskhand.office import accounts, signing_in
from deskhand.office.signing_in import TooManyTries, WrongPassword
from deskhand.office.team import SHORTEST_PASSWORD, Team
from deskhand.web import browser
from deskhand.web.console import pages
from deskhand.web.console.session import COOKIE, SignedIn
from deskhand.web.safety.proxies import address_of
from deskhand.web.site import TheDesk, root_of

router = APIRouter()

Typed = Annotated[str, Form()]

_PAGE = re.compile(r"[/?][!-~]{0,2000}")


@router.get("/sign-in")
async def form(request: Request, desk: TheDesk, next: str = "") -> Response:
    return await _form(request, desk, next)


@router.post("/sign-in")
async def sign_in(
    request: Request, desk: TheDesk, name: Typed = "", password: Typed = "", next: Typed = ""
) -> Response:
    if "origin" in request.headers and browser.is_unencrypted(request):
        return await _form(request, desk, next, status=403)
    # This form comes before any session that a token could be tied to.
    if browser.is_from_another_site(request):
        return await _form(
            request, desk, "", status=403, error="That form came from another site. Sign in here."
        )
    try:
        token = await signing_in.sign_in(desk.wiring, name, password, address_of(request))
    except (WrongPassword, TooManyTries) as error:
        return _refused(await _form(request, desk, next, status=401, name=name, error=str(error)), error)
    return await _with_session(request, desk, token, _within_the_console(next))


@router.post("/sign-out")
async def sign_out(request: Request, desk: TheDesk, member: SignedIn) -> Response:
    await desk.wiring.database.write(lambda db: accounts.end_session(db, request.cookies[COOKIE]))
    response = pages.go_to(request, "/sign-in")
    response.delete_cookie(COOKIE, **_cookie_rules(request))
    return response


@router.get("/password")
async def password_form(request: Request, member: SignedIn) -> Response:
    return _password_form(request, is_changed="changed" in request.query_params)


@router.post("/password")
async def change_password(
    request: Request, desk: TheDesk, member: SignedIn, current: Typed = "", new: Typed = "", again: Typed = ""
) -> Response:
    try:
        if new != again:
            raise InputError("The two new passwords differ.")
        await signing_in.check_password(desk.wiring, member.name, current, address_of(request))
        await Team(desk, member.name).set_password(member.name, new)
    except InputError as error:
        why = "That isn't your current password." if isinstance(error, WrongPassword) else str(error)
        return _refused(_password_form(request, status=400, error=why), error)
    token = await signing_in.sign_in(desk.wiring, member.name, new, address_of(request))
    return await _with_session(request, desk, token, "/password?changed")


async def _form(request: Request, desk: Desk, next: str, **values: Any) -> Response:
    facts = {
        "has_accounts": await desk.wiring.database.read(accounts.count) > 0,
        "is_unencrypted": browser.is_unencrypted(request),
    }
    return pages.page(request, "sign_in.html", next=_within_the_console(next), **facts | values)


def _password_form(request: Request, **values: Any) -> Response:
    return pages.page(request, "password.html", shortest=SHORTEST_PASSWORD, **values)


def _refused(response: Response, error: InputError) -> Response:
    if isinstance(error, TooManyTries):
        response.status_code, response.headers["Retry-After"] = 429, str(error.seconds)
    return response


async def _with_session(request: Request, desk: Desk, token: str, path: str) -> Response:
    if earlier := request.cookies.get(COOKIE):
        await desk.wiring.database.write(lambda db: accounts.end_session(db, earlier))
    response = pages.go_to(request, path)
    response.set_cookie(COOKIE, token, **_cookie_rules(request))
    return response


def _cookie_rules(request: Request) -> dict[str, Any]:
    # Lax, so that a link in an e-mail opens the console. Forms have their own token.
    rules = {"path": f"{root_of(request)}/staff", "httponly": True, "samesite": "lax"}
    return rules | {"secure": not browser.is_on_plain_loopback(request)}


def _within_the_console(path: str) -> str:
    """It is put after /staff, so only ".." could lead anywhere else."""
    steps = re.split(r"[/\\]", unquote(re.split(r"[?#]", path)[0]))
    return path if _PAGE.fullmatch(path) and ".." not in steps else ""
