"""Tickets."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, Request, Response

from deskhand.errors import InputError
from deskhand.office.duty import Held
from deskhand.office.tickets import Tickets
from deskhand.web.console import pages
from deskhand.web.console.lists import Chosen
from deskhand.web.console.session import SignedIn
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/tickets")


async def _tickets(desk: TheDesk, member: SignedIn) -> Tickets:
    return Tickets(desk, member.name)


Own = Annotated[Tickets, Depends(_tickets)]
Field = Annotated[str, Form()]


@router.get("")
async def listing(request: Request, tickets: Own, filters: Chosen) -> Response:
    listed = await tickets.page(**filters.arguments)
    return pages.page(request, "tickets.html", listed=listed, filters=filters, teams=await tickets.teams())


@router.get("/{number}")
async def reading(request: Request, tickets: Own, number: str) -> Response:
    ticket, notes = await tickets.read(number)
    return pages.page(
        request,
        "ticket.html",
        ticket=ticket,
        notes=notes,
        profile=await tickets.profile(ticket),
        colleagues=await tickets.colleagues(),
        teams=await tickets.teams(),
    )


@router.post("/{number}/note")
async def note(request: Request, tickets: Own, number: str, text: Field = "") -> Response:
    if not text.strip():
        raise InputError("Write something first.")
    await tickets.note(number, text)
    return _back(request, number)


@router.post("/{number}/reassign")
async def reassign(
    request: Request, tickets: Own, number: str, colleague: Field = "", team: Field = ""
) -> Response:
    await tickets.reassign(number, colleague=colleague, team=team)
    return _back(request, number)


@router.post("/{number}/priority")
async def set_priority(request: Request, tickets: Own, number: str, priority: Field = "") -> Response:
    await tickets.set_priority(number, priority)
    return _back(request, number)


@router.post("/{number}/status")
async def set_status(request: Request, tickets: Own, number: str, status: Field = "") -> Response:
    try:
        await tickets.set_status(number, status)
    except Held as held:
        raise InputError(f"{held.holder} has this ticket's conversation. Take that over first.") from None
    return _back(request, number)


def _back(request: Request, number: str) -> Response:
    return pages.go_to(request, f"/tickets/{quote(number, safe='')}")
