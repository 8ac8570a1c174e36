"""Where Stripe sends its events."""

from fastapi import APIRouter, Request

from deskhand.connectors.stripe import events
from deskhand.web.safety import body
from deskhand.web.site import TheDesk

router = APIRouter()


@router.post("/hooks/stripe", status_code=204)
async def receive(request: Request, desk: TheDesk) -> None:
    event = await body.read(request, body.MOST_BYTES)
    await events.receive(desk.wiring, desk.engine.secrets, event, request.headers.get("Stripe-Signature"))
