"""Accounts and API keys."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Request, Response

from deskhand.errors import InputError
from deskhand.office.accounts import Role
from deskhand.office.team import LONGEST_NAME, SHORTEST_PASSWORD, Team, random_password
from deskhand.web.console import pages
from deskhand.web.console.session import Admin
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/team")


async def _team(desk: TheDesk, admin: Admin) -> Team:
    return Team(desk, admin.name)


TheTeam = Annotated[Team, Depends(_team)]
Typed = Annotated[str, Form()]
Chosen = Annotated[Role, Form()]


@router.get("")
async def listing(request: Request, team: TheTeam) -> Response:
    return await _page(request, team)


@router.post("/people/add")
async def add(
    request: Request, team: TheTeam, name: Typed = "", password: Typed = "", role: Chosen = Role.AGENT
) -> Response:
    chosen = password or random_password()
    try:
        member = await team.add(name, chosen, role)
    except InputError as error:
        return await _page(request, team, status=400, error=str(error), typed_name=name)
    return await _page(request, team, done="added", whose=member.name, secret="" if password else chosen)


@router.post("/people/password")
async def reset_password(request: Request, team: TheTeam, name: Typed = "") -> Response:
    chosen = random_password()
    await team.set_password(name, chosen)
    return await _page(request, team, done="reset", whose=name, secret=chosen)


@router.post("/people/role")
async def set_role(request: Request, team: TheTeam, admin: Admin, role: Chosen, name: Typed = "") -> Response:
    await team.set_role(name, role)
    return pages.go_to(request, "" if name == admin.name and role is Role.AGENT else "/team")


@router.post("/people/remove")
async def remove(request: Request, team: TheTeam, name: Typed = "") -> Response:
    await team.remove(name)
    return pages.go_to(request, "/team")


@router.post("/keys/add")
async def add_key(request: Request, team: TheTeam, name: Typed = "", role: Chosen = Role.AGENT) -> Response:
    try:
        key = await team.add_key(name, role)
    except InputError as error:
        return await _page(request, team, status=400, error=str(error), typed_key_name=name)
    return await _page(request, team, done="key", whose=name, secret=key)


@router.post("/keys/remove")
async def remove_key(request: Request, team: TheTeam, name: Typed = "") -> Response:
    await team.remove_key(name)
    return pages.go_to(request, "/team")


async def _page(request: Request, team: Team, **values: Any) -> Response:
    """A new secret is shown in the answer to its form, so that it is never kept or put in an address."""
    limits = {"longest_name": LONGEST_NAME, "shortest_password": SHORTEST_PASSWORD}
    return pages.page(
        request, "team.html", people=await team.people(), keys=await team.keys(), **limits | values
    )
