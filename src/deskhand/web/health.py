"""What an operator's monitoring reads."""

import hmac
from typing import Annotated, Literal

from fastapi import APIRouter, Header, HTTPException, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from pydantic import BaseModel

from deskhand.errors import StorageError
from deskhand.web.meters import Meters
from deskhand.web.site import TheDesk

router = APIRouter(tags=["Operation"])

_TOKEN = "DESKHAND_METRICS_TOKEN"


class Health(BaseModel):
    status: Literal["ok"] = "ok"


@router.get("/healthz")
async def health() -> Health:
    """The process is alive. It asks nothing of the database, which restarting a server would not mend."""
    return Health()


@router.get("/readyz")
async def readiness(desk: TheDesk) -> Health:
    """It can take customers: the database answers, and so does Redis if there is one."""
    await desk.wiring.database.ping()
    return Health()


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def metrics(request: Request, desk: TheDesk, authorization: Annotated[str, Header()] = "") -> Response:
    """For Prometheus."""
    token = desk.engine.secrets.get(_TOKEN)
    if token and not hmac.compare_digest(authorization.encode(), f"Bearer {token}".encode()):
        raise HTTPException(401, f"Send {_TOKEN} as a bearer token.", {"WWW-Authenticate": "Bearer"})
    meters: Meters = request.app.state.meters
    try:
        await desk.wiring.database.read(meters.count_backlogs)
        await desk.wiring.database.ping()
        meters.ready.set(1)
    except StorageError:  # The other figures matter most when the database is down.
        meters.ready.set(0)
    meters.streams.set(request.app.state.watch.count())
    return Response(generate_latest(meters.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
