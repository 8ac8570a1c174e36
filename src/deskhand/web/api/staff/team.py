"""Accounts and API keys. A name may hold a slash, so each route takes it as a path."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends

from deskhand.office.accounts import Role
from deskhand.office.team import Team, random_password
from deskhand.web.api.staff.keys import AdminKey
from deskhand.web.api.staff.shapes import Given, Shown
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/team", tags=["Team"])


async def _team(desk: TheDesk, admin: AdminKey) -> Team:
    return Team(desk, admin.name)


TheTeam = Annotated[Team, Depends(_team)]


class KeyRecord(Shown):
    name: str
    role: Role
    created_at: datetime


class Person(KeyRecord):
    signed_in_at: datetime | None


class Roster(Shown):
    people: list[Person]
    keys: list[KeyRecord]


class Newcomer(Given):
    name: str
    role: Role = Role.AGENT


class NewRole(Given):
    role: Role


class IssuedPassword(Shown):
    password: str
    """It cannot be had again."""


class IssuedKey(Shown):
    key: str
    """It cannot be had again."""


@router.get("")
async def read_team(team: TheTeam) -> Roster:
    return Roster.model_validate({"people": await team.people(), "keys": await team.keys()})


@router.post("/people", status_code=201)
async def add_person(team: TheTeam, person: Newcomer) -> IssuedPassword:
    """With a random password, which they can change in the console."""
    password = random_password()
    await team.add(person.name, password, person.role)
    return IssuedPassword(password=password)


@router.post("/people/{name:path}/password")
async def reset_password(team: TheTeam, name: str) -> IssuedPassword:
    """Signs them out everywhere."""
    password = random_password()
    await team.set_password(name, password)
    return IssuedPassword(password=password)


@router.post("/people/{name:path}/role", status_code=204)
async def set_role(team: TheTeam, name: str, change: NewRole) -> None:
    await team.set_role(name, change.role)


@router.delete("/people/{name:path}", status_code=204)
async def remove_person(team: TheTeam, name: str) -> None:
    await team.remove(name)


@router.post("/keys", status_code=201)
async def add_key(team: TheTeam, holder: Newcomer) -> IssuedKey:
    return IssuedKey(key=await team.add_key(holder.name, holder.role))


@router.delete("/keys/{name:path}", status_code=204)
async def remove_key(team: TheTeam, name: str) -> None:
    """It stops working at once."""
    await team.remove_key(name)
