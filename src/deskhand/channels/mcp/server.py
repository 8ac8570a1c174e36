"""Answers `tools/list` and `tools/call` for a desk, whichever transport they come by."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server import Server
from mcp.server.request_state import RequestStateBoundary, RequestStateSecurity

from deskhand.channels.mcp import asking, results
from deskhand.channels.mcp.asking import Request
from deskhand.channels.mcp.menu import QUERY, menu, search_name, served
from deskhand.channels.mcp.visit import Visit
from deskhand.core.customers import Caller
from deskhand.core.names import ActionStatus
from deskhand.core.records import Turn
from deskhand.desk import Desk
from deskhand.errors import DeskhandError, InputError, nearest
from deskhand.language import Phrase

log = logging.getLogger(__name__)

Answer = types.CallToolResult | types.InputRequiredResult

_NAME = "deskhand"
# Facts that change after a yes need a new one. If they keep changing, the customer is not asked for ever.
_MOST_READ_BACKS = 3
# The gate judges whether a yes is too late, and asks afresh. This only bounds a forgotten question.
_STATE_SECONDS = 24 * 60 * 60


def server_for(desk: Desk, caller_of: Callable[[Request], Caller | None]) -> Server[Any]:
    handlers = _Handlers(desk, caller_of)
    server: Server[Any] = Server(
        _NAME,
        version=version(_NAME),
        title=desk.wiring.settings.name or None,
        instructions=desk.wiring.say(Phrase("mcp_server.instructions")),
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call_tool,
    )
    # This seals the state that travels with a question, and ties it to the call and the token.
    sealing = RequestStateSecurity.ephemeral(ttl=_STATE_SECONDS)
    server.middleware.append(RequestStateBoundary(sealing, default_audience=_NAME))
    return server


@dataclass(frozen=True)
class _Handlers:
    desk: Desk
    caller_of: Callable[[Request], Caller | None]

    async def list_tools(self, request: Request, params: object) -> types.ListToolsResult:
        await self.desk.engine.toolbox.connect()
        return types.ListToolsResult(tools=menu(self.desk.wiring))

    async def call_tool(self, request: Request, params: types.CallToolRequestParams) -> Answer:
        try:
            await self.desk.engine.toolbox.connect()
            if params.request_state:
                return await self._resume(request, params.request_state, asking.answer_in(params))
            visit = Visit(self.desk, self.caller_of(request))
            return await self._finish(
                request, visit, await self._begin(visit, params.name, params.arguments or {})
            )
        except InputError as error:
            return results.not_run(str(error))
        except DeskhandError as error:
            # Its text is for the operator, and the call may have got some way.
            log.error("%s", error)
            raise MCPError(types.INTERNAL_ERROR, self.desk.wiring.say(Phrase("mcp_server.failed"))) from None

    async def _begin(self, visit: Visit, name: str, arguments: dict[str, Any]) -> Turn:
        wiring = self.desk.wiring
        takes = {each.name: [one.name for one in each.parameters] for each in served(wiring).values()}
        takes[search_name(wiring)] = [QUERY]
        if name not in takes:
            raise MCPError(
                types.INVALID_PARAMS, f"There is no tool '{name[:64]}'. {nearest(name[:64], takes)}"
            )
        # Dropped in silence, a misspelt "items" would turn the refund of a part into that of the whole.
        for stray in sorted(arguments.keys() - takes[name]):
            known = takes[name] or Phrase("mcp.none")
            raise InputError(
                wiring.say(Phrase("mcp_server.unknown_argument", tool=name, argument=stray[:64], known=known))
            )
        if name != search_name(wiring):
            return await visit.call(name, arguments)
        if not (isinstance(query := arguments.get(QUERY), str) and query.strip()):
            raise InputError(wiring.say(Phrase("mcp_server.missing", tool=name, argument=QUERY)))
        return await visit.search(query)

    async def _resume(self, request: Request, state: str, is_yes: bool | None) -> Answer:
        conversation, action = state.split()
        visit = Visit(self.desk, self.caller_of(request), conversation)
        # An answer is good for the read-back that was shown, and not for one that has replaced it.
        if (latest := await visit.read_back()) and latest.action != action:
            return asking.as_result(self.desk.wiring, latest.text, f"{conversation} {latest.action}")
        if is_yes is None and latest:
            return await self._withdraw(visit, Phrase("mcp_server.unconfirmed"))
        return await self._finish(request, visit, await visit.answer(action, is_yes=bool(is_yes)))

    async def _finish(self, request: Request, visit: Visit, turn: Turn) -> Answer:
        wiring = self.desk.wiring
        for asked in range(_MOST_READ_BACKS + 1):
            if (read_back := await visit.read_back()) is None:
                return results.of_turn(wiring, turn, await visit.state())
            if not asking.can_ask(request):
                return await self._withdraw(
                    visit, wiring.say(Phrase("mcp_server.cannot_confirm"), results.contact(wiring))
                )
            if asking.asks_by_result(request):
                return asking.as_result(wiring, read_back.text, f"{visit.conversation} {read_back.action}")
            if (
                asked == _MOST_READ_BACKS
                or (is_yes := await asking.ask(request, wiring, read_back.text)) is None
            ):
                break
            turn = await visit.answer(read_back.action, is_yes=is_yes)
        return await self._withdraw(visit, Phrase("mcp_server.unconfirmed"))

    async def _withdraw(self, visit: Visit, why: Phrase | str) -> types.CallToolResult:
        await visit.withdraw()
        return results.not_run(self.desk.wiring.say(why), ActionStatus.CANCELLED)
