"""The API, the widget and the staff console. None of it holds a rule."""

from typing import TYPE_CHECKING

from deskhand.desk import Desk

if TYPE_CHECKING:
    from fastapi import FastAPI


def web_app(desk: Desk) -> "FastAPI":
    """An ASGI application for a desk, to serve or to mount in another. Run it within `async with desk`."""
    from deskhand.web.app import build

    return build(desk)
