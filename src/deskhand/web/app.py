"""Puts the routes together."""

import asyncio
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from deskhand.desk import Desk
from deskhand.web import confirming, console, errors, health, safety, widget
from deskhand.web.api import customer, staff
from deskhand.web.api.customer.user_tokens import signing_secret
from deskhand.web.api.customer.watch import Watch
from deskhand.web.hooks import stripe
from deskhand.web.meters import Metered, Meters
from deskhand.web.safety.allowance import Allowances

_API = "/api/v1"


def build(desk: Desk) -> FastAPI:
    signing_secret(desk)  # A weak one stops the start, and not the first customer who signs in.
    desk.engine.stand_by()
    app = FastAPI(
        title="Deskhand",
        version=version("deskhand"),
        docs_url=None,
        redoc_url=None,
        responses=errors.DOCUMENTED,
        # FastAPI would start sending traces on finding OpenTelemetry's variables in the environment.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.desk, app.state.meters = desk, Meters()
    desk.wiring.monitor.hearers.append(app.state.meters.count_turn)
    app.state.places = asyncio.Semaphore(desk.wiring.settings.web.requests_at_once)
    app.state.watch, app.state.allowances = Watch(desk.wiring.database), Allowances(desk.wiring)
    errors.handle_in(app)
    safety.guard(app, desk.wiring.settings.web, shared_path=_API + customer.PATH)
    app.add_middleware(Metered, meters=app.state.meters)
    app.include_router(customer.router, prefix=_API)
    app.include_router(staff.router, prefix=_API)
    app.include_router(health.router)
    app.include_router(widget.router, include_in_schema=False)
    app.include_router(stripe.router, include_in_schema=False)
    app.include_router(confirming.router, include_in_schema=False)
    app.include_router(console.router, include_in_schema=False)
    # Only files are compressed: a page's compressed size could give away the token in it.
    app.mount("/static", GZipMiddleware(StaticFiles(directory=Path(__file__).parent / "static")), "static")
    return app
