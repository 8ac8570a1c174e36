"""Who may use a conversation's routes, from where, and how often."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Header, HTTPException, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from deskhand.web.api.customer import visits
from deskhand.web.api.customer.visits import Visit
from deskhand.web.browser import is_from_another_site
from deskhand.web.safety.allowance import Allowances
from deskhand.web.safety.proxies import address_of
from deskhand.web.site import TheDesk

_BEARER = HTTPBearer(
    scheme_name="ConversationToken", description="From `POST /api/v1/conversations`.", auto_error=False
)

Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        pattern=r"^[ -~]{0,150}$",
        description="Sent again with the same key, a request gets the same answer and causes nothing.",
    ),
]


def allowances(request: Request) -> Allowances:
    found: Allowances = request.app.state.allowances
    return found


async def given_a_place(request: Request) -> AsyncIterator[None]:
    """Past a point, a longer line only makes everybody late. A stream does no work, and needs no place."""
    if request.method != "POST":
        yield
        return
    places: asyncio.Semaphore = request.app.state.places
    if places.locked():
        raise HTTPException(503, "The desk is very busy. Try again in a moment.", {"Retry-After": "2"})
    async with places:
        yield


async def admitted(request: Request, desk: TheDesk) -> None:
    rules, origin = desk.wiring.settings.web, request.headers.get("origin")
    await allowances(request).spend(f"address {address_of(request)}", rules.address_requests)
    if origin and origin not in rules.origins and is_from_another_site(request):
        raise HTTPException(403, "That site may not use this desk. Add it to `origins` under [web].")


async def visit(
    request: Request,
    desk: TheDesk,
    id: Annotated[str, Path(description="The conversation's.")],
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
) -> Visit:
    wiring, found = desk.wiring, None
    if given:
        found = await wiring.database.glance(lambda db: visits.find(db, wiring, given.credentials))
    if found is None:
        message = 'Send the conversation\'s token as "Authorization: Bearer dc_...". It may have expired.'
        raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
    if found.conversation != id:
        raise HTTPException(403, "That token is for another conversation.")
    if request.method == "POST":
        await allowances(request).spend(f"conversation {id}", wiring.settings.web.conversation_requests)
    return found


TheVisit = Annotated[Visit, Depends(visit)]
