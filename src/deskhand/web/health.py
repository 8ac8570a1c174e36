"""What an operator's monitoring reads."""

import time
from typing import Literal

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, Gauge, Histogram, generate_latest
from pydantic import BaseModel
from sqlalchemy import func, select
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deskhand.core.names import Status
from deskhand.store.schema import conversations
from deskhand.web.site import TheDesk

router = APIRouter(tags=["Operation"])


class Health(BaseModel):
    status: Literal["ok"] = "ok"


class Meters:
    """Each application has its own, since one process may hold many desks. None holds anything personal."""

    def __init__(self) -> None:
        self.registry = own = CollectorRegistry()
        self.requests = Histogram(
            "deskhand_request_seconds", "Time until a response begins.", ["route", "status"], registry=own
        )
        self.streams = Gauge("deskhand_open_streams", "Event streams that are open.", registry=own)
        self.queued = Gauge("deskhand_queued_conversations", "Customers who wait for a person.", registry=own)


class Metered:
    def __init__(self, app: ASGIApp, meters: Meters) -> None:
        self._app, self._meters = app, meters

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = time.perf_counter()

        async def timed(message: Message) -> None:
            if message["type"] == "http.response.start":
                # By the route's name: a path would make a series for every conversation.
                route = getattr(scope.get("route"), "name", "other")
                self._meters.requests.labels(route, message["status"]).observe(time.perf_counter() - began)
            await send(message)

        await self._app(scope, receive, timed)


@router.get("/healthz")
async def health(desk: TheDesk) -> Health:
    """Answers if the database does."""
    await desk.wiring.database.read(lambda db: db.execute(select(conversations.c.id).limit(1)).all())
    return Health()


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def metrics(request: Request, desk: TheDesk) -> Response:
    """For Prometheus."""
    meters: Meters = request.app.state.meters
    queued = select(func.count()).where(conversations.c.status == Status.QUEUED)
    meters.queued.set(await desk.wiring.database.read(lambda db: db.scalar(queued) or 0))
    meters.streams.set(request.app.state.watch.count())
    return Response(generate_latest(meters.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
