"""The one form of every error."""

import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from deskhand.errors import Conflict, Denied, DeskhandError, InputError, NotFound
from deskhand.language.text import printable, shorten
from deskhand.web.console import pages

log = logging.getLogger(__name__)

_CODES = {
    400: "invalid",
    401: "unauthorised",
    403: "forbidden",
    404: "not_found",
    405: "wrong_method",
    409: "conflict",
    413: "too_large",
    415: "wrong_type",
    429: "too_many",
    500: "fault",
    503: "unavailable",
}
_STATUSES = ((NotFound, 404), (Conflict, 409), (Denied, 403), (InputError, 400))
_MOST_FAULTS_NAMED = 5


class Problem(BaseModel):
    code: str = Field(examples=list(_CODES.values()))
    message: str = Field(description="Fit to show as it is.")


class Failure(BaseModel):
    error: Problem


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Failure, "description": "The request was refused."},
    503: {"model": Failure, "description": "The desk cannot work just now."},
}


def handle_in(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, DeskhandError, Exception):
        app.add_exception_handler(kind, _respond)


def failure(
    request: Request, status: int, message: str, headers: Mapping[str, str] | None = None
) -> Response:
    """A page for the console, and JSON for everything else."""
    message = printable(message)
    if pages.is_for_the_console(request):
        return pages.failure(request, status, message, headers)
    return JSONResponse(
        {"error": {"code": _CODES.get(status, "invalid"), "message": message}}, status, headers
    )


async def _respond(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return failure(request, error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        return failure(request, 400, " ".join(map(_fault, error.errors()[:_MOST_FAULTS_NAMED])))
    if status := next((status for kind, status in _STATUSES if isinstance(error, kind)), None):
        return failure(request, status, str(error))
    if isinstance(error, DeskhandError):
        # Its words are for the operator, and may name a file on the server.
        log.error("%s", error)
        return failure(request, 503, "The desk cannot work just now. Please try again shortly.")
    return failure(request, 500, "Something went wrong on our side.")


def _fault(error: Mapping[str, Any]) -> str:
    """Without the value, which may be a PIN."""
    if error["type"] == "json_invalid":
        return "The body is not JSON."
    place = ".".join(shorten(str(part), 60) for part in error["loc"][1:] or error["loc"])
    return f"{place}: {error['msg']}."
