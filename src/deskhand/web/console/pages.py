"""Renders the console's pages."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from babel.dates import format_datetime, format_timedelta
from babel.numbers import format_currency
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from deskhand.desk import Desk
from deskhand.language import Phrase
from deskhand.web.console.session import csrf_token
from deskhand.web.markup import TEMPLATES
from deskhand.web.site import root_of

_LOCALE = "en"


def page(request: Request, template: str, *, status: int = 200, **values: Any) -> Response:
    text = TEMPLATES.get_template(f"console/{template}").render(_common(request) | values)
    return HTMLResponse(text, status, {"Cache-Control": "no-store"})


def go_to(request: Request, path: str) -> Response:
    """The answer to a form: one of the console's pages, by its path after /staff."""
    return RedirectResponse(f"{root_of(request)}/staff{path}", 303)


def is_for_the_console(request: Request) -> bool:
    return f"{request.url.path}/".startswith(f"{root_of(request)}/staff/")


def failure(request: Request, status: int, message: str, headers: Mapping[str, str] | None) -> Response:
    if status == 401:
        return go_to(request, "/sign-in")
    response = page(request, "failure.html", status=status, message=message)
    response.headers.update(headers or {})
    return response


def _common(request: Request) -> dict[str, Any]:
    desk: Desk = request.app.state.desk
    wiring, root = desk.wiring, root_of(request)
    now, zone = wiring.clock(), ZoneInfo(wiring.settings.staff.timezone)

    def gist(summary: str) -> str:
        """Without the label that would begin every row of a list."""
        return summary.removeprefix(wiring.note(Phrase("summary.problem", problem=""))).lstrip()

    return {
        "settings": wiring.settings,
        "member": getattr(request.state, "member", None),
        "csrf": csrf_token(request),
        "staff": f"{root}/staff",
        "static": f"{root}/static",
        "ago": lambda moment: _from_now(moment - now),
        "gist": gist,
        "when": lambda moment: format_datetime(moment, "d MMM y, HH:mm", zone, _LOCALE),
        "money": lambda amount: format_currency(amount.amount, amount.currency, locale=_LOCALE),
    }


def _from_now(gap: timedelta) -> str:
    if abs(gap) < timedelta(minutes=1):
        return "just now"
    # Refund windows are in days, so 45 of them must not read as two months.
    unit: dict[str, Any] = {"granularity": "day", "threshold": 100} if 2 <= abs(gap).days < 100 else {}
    return format_timedelta(gap, add_direction=True, format="short", locale=_LOCALE, **unit).replace(".", "")
