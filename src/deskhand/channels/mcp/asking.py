"""Puts a read-back to the human, by elicitation. The calling model has no part in the answer."""

from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import ValidationError

from deskhand.core.wiring import Wiring
from deskhand.language import Phrase

Request = ServerRequestContext[Any, Any]

_KEY = "confirm"


def can_ask(request: Request) -> bool:
    declared = request.session.client_capabilities
    modes = declared.elicitation if declared else None
    # Before there were modes, a client declared an empty capability, and that meant forms.
    has_forms = modes is not None and (modes.form is not None or modes.url is None)
    return has_forms and (asks_by_result(request) or request.session.can_send_request)


def asks_by_result(request: Request) -> bool:
    """From revision 2026-07-28, the question is a call's result, and the answer comes with a second call."""
    return request.protocol_version in MODERN_PROTOCOL_VERSIONS


def as_result(wiring: Wiring, read_back: str, state: str) -> types.InputRequiredResult:
    form = types.ElicitRequestFormParams(message=read_back, requested_schema=_form(wiring))
    return types.InputRequiredResult(
        input_requests={_KEY: types.ElicitRequest(params=form)}, request_state=state
    )


def answer_in(params: types.CallToolRequestParams) -> bool | None:
    return _meaning((params.input_responses or {}).get(_KEY))


async def ask(request: Request, wiring: Wiring, read_back: str) -> bool | None:
    with anyio.move_on_after(wiring.settings.limits.confirm_minutes * 60):
        try:
            return _meaning(await request.session.elicit_form(read_back, _form(wiring), request.request_id))
        except (MCPError, ValidationError):
            pass
    return None


def _form(wiring: Wiring) -> dict[str, Any]:
    # A box to tick, because some clients accept a form without fields unseen.
    box = {"type": "boolean", "title": wiring.say(Phrase("mcp_server.confirm")), "default": False}
    return {"type": "object", "properties": {_KEY: box}, "required": [_KEY]}


def _meaning(answer: object) -> bool | None:
    """True for a yes, False for a no, and None if the customer gave neither."""
    if not isinstance(answer, types.ElicitResult) or answer.action == "cancel":
        return None
    ticked = answer.action == "accept" and (answer.content or {}).get(_KEY)
    return ticked if isinstance(ticked, bool) else None
