"""A conversation as server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Header, HTTPException, Request
from fastapi.sse import EventSourceResponse, ServerSentEvent
from sqlalchemy import Connection

from deskhand.core.wiring import Wiring
from deskhand.errors import DeskhandError
from deskhand.web.api.customer import view, visits
from deskhand.web.api.customer.access import TheVisit
from deskhand.web.api.customer.messages import HIGHEST_SEQ, After
from deskhand.web.api.customer.view import Standing, Transcript
from deskhand.web.api.customer.visits import Visit
from deskhand.web.api.customer.watch import Watch
from deskhand.web.site import TheDesk

router = APIRouter()

_MOST_FOR_A_CONVERSATION = 20
_MOST_IN_ALL = 10_000
_CHECK_TOKEN_SECONDS = 300


async def _with_room(request: Request, visit: TheVisit) -> Watch:
    watch: Watch = request.app.state.watch
    if watch.count(visit.conversation) >= _MOST_FOR_A_CONVERSATION or watch.count() >= _MOST_IN_ALL:
        raise HTTPException(429, "Too many streams are open.", {"Retry-After": "10"})
    return watch


@router.get("/events", response_class=EventSourceResponse)
async def follow(
    desk: TheDesk,
    visit: TheVisit,
    watch: Annotated[Watch, Depends(_with_room)],
    after: After = 0,
    last_event_id: Annotated[int, Header(ge=0, le=HIGHEST_SEQ)] = 0,
) -> AsyncIterator[ServerSentEvent]:
    """Sends each `message` so far and to come, with its `seq` as the id, and a `status` at each change."""
    seen, told = max(after, last_event_id), None
    with watch.over(visit.conversation) as changed:
        while not watch.is_closed and (news := await _news(desk.wiring, visit, seen)):
            for message in news.messages:
                yield ServerSentEvent(event="message", id=str(seen := message.seq), data=message)
            if (standing := Standing(status=news.status, working=news.working)) != told:
                yield ServerSentEvent(event="status", data=(told := standing))
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _CHECK_TOKEN_SECONDS)
            changed.clear()


async def _news(wiring: Wiring, visit: Visit, after: int) -> Transcript | None:
    """None ends the stream. The client learns why when it tries to open another."""
    with suppress(DeskhandError):
        return await wiring.glance_with_customers(partial(_read, wiring=wiring, visit=visit, after=after))
    return None


def _read(db: Connection, wiring: Wiring, visit: Visit, after: int) -> Transcript | None:
    return view.transcript(db, wiring, visit, after) if visits.find(db, wiring, visit.token) else None
