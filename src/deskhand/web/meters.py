"""What a server counts for Prometheus."""

import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from sqlalchemy import Connection, func, select
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deskhand.core.names import ActionStatus, Status
from deskhand.core.records import Turn
from deskhand.store.schema import actions, conversations, jobs

_BACKLOGS = {
    "queued_conversations": ("Customers who wait for a person.", conversations.c.status == Status.QUEUED),
    "waiting_approvals": ("Requests that wait for staff.", actions.c.status == ActionStatus.AWAITING_STAFF),
    "unknown_actions": ("Calls whose outcome staff must find out.", actions.c.status == ActionStatus.UNKNOWN),
    "failing_jobs": ("Jobs whose latest try failed.", jobs.c.last_error.is_not(None)),
}


class Meters:
    """Each application has its own, since one process may hold many desks. None holds anything personal."""

    def __init__(self) -> None:
        self.registry = own = CollectorRegistry()
        ProcessCollector(registry=own)
        self.requests = Histogram(
            "deskhand_request_seconds", "Time until a response begins.", ["route", "status"], registry=own
        )
        self.streams = Gauge("deskhand_open_streams", "Event streams that are open.", registry=own)
        self.ready = Gauge("deskhand_ready", "Whether the database and Redis answer.", registry=own)
        self._turns = Histogram(
            "deskhand_turn_seconds", "Time of a turn.", ["outcome", "brain"], registry=own
        )
        self._tools = Counter("deskhand_tool_calls", "Calls in turns.", ["tool", "status"], registry=own)
        self._tokens = Counter("deskhand_model_tokens", "Read and written.", ["direction"], registry=own)
        self._cost = Counter("deskhand_model_dollars", "What models have cost.", registry=own)
        self._backlogs = [
            (Gauge(f"deskhand_{name}", meaning, registry=own), select(func.count()).where(condition))
            for name, (meaning, condition) in _BACKLOGS.items()
        ]

    def count_turn(self, turn: Turn, seconds: float) -> None:
        self._turns.labels(turn.outcome, turn.brain or "code").observe(seconds)
        for call in turn.actions:
            self._tools.labels(call.tool, call.status).inc()
        if turn.model_calls:
            self._tokens.labels("input").inc(turn.input_tokens)
            self._tokens.labels("output").inc(turn.output_tokens)
            self._cost.inc(turn.cost_micros / 1_000_000)

    def count_backlogs(self, db: Connection) -> None:
        for gauge, query in self._backlogs:
            gauge.set(db.scalar(query) or 0)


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
