"""The one form of every error."""

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from deskhand.errors import Denied, DeskhandError, InputError
from deskhand.web.console import pages


def handle_in(app: FastAPI) -> None:
    for kind in (HTTPException, DeskhandError):
        app.add_exception_handler(kind, _respond)


async def _respond(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    else:
        status = 403 if isinstance(error, Denied) else 400 if isinstance(error, InputError) else 503
        message, headers = str(error), None
    if pages.is_for_the_console(request):
        return pages.failure(request, status, message, headers)
    return JSONResponse({"error": {"message": message}}, status, headers)
