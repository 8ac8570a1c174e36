"""Puts the routes together."""

from pathlib import Path

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles

from deskhand.desk import Desk
from deskhand.web import console, errors, widget
from deskhand.web.api import conversations, staff


def build(desk: Desk) -> FastAPI:
    app = FastAPI(title="Deskhand", docs_url=None, redoc_url=None, responses=errors.DOCUMENTED)
    app.state.desk = desk
    errors.handle_in(app)
    app.include_router(conversations.router, prefix="/api/v1")
    app.include_router(staff.router, prefix="/api/v1")
    app.include_router(widget.router, include_in_schema=False)
    app.include_router(console.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"), name="static")
    return app
