"""A turn as a tool's result."""

import json
from dataclasses import asdict
from typing import Any

from mcp import types

from deskhand.channels.mcp.menu import served
from deskhand.core.closing import contact_details
from deskhand.core.guarding import Place
from deskhand.core.names import ActionStatus, Outcome
from deskhand.core.records import Turn
from deskhand.core.state import State
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase, Words
from deskhand.skills.support import open_ticket

_TAKEN = (ActionStatus.DONE, ActionStatus.PENDING, ActionStatus.AWAITING_STAFF)


def of_turn(wiring: Wiring, turn: Turn, state: State) -> types.CallToolResult:
    call, text = turn.actions[-1] if turn.actions else None, _text(wiring, turn, state)
    facts = {
        "reply": text,
        "outcome": turn.outcome,
        "status": call.status if call else None,
        "result": call.result if call and _may_show(wiring, call.result) else None,
        "sources": [asdict(each) for each in turn.sources],
    }
    return _result(facts, is_error=call.status not in _TAKEN if call else not turn.sources)


def not_run(text: str, status: ActionStatus = ActionStatus.REFUSED) -> types.CallToolResult:
    facts = {"reply": text, "outcome": Outcome.DECLINE, "status": status, "result": None, "sources": ()}
    return _result(facts, is_error=True)


def contact(wiring: Wiring) -> Words | None:
    return contact_details(wiring.settings) if wiring.settings.contact else None


def _text(wiring: Wiring, turn: Turn, state: State) -> str:
    """A reply may end with a question, which no later call can answer. So it says what to do instead."""
    if state.waiting and state.waiting.argument:
        again = Phrase("mcp_server.missing", tool=state.waiting.tool, argument=state.waiting.argument)
        return f"{turn.reply}\n\n{wiring.say(again)}"
    if state.asked_for_address:
        return _ending_with(turn.reply, wiring.say(Phrase("mcp_server.no_address")))
    return _ending_with(turn.reply, _way_to_a_person(wiring)) if state.offered_person else turn.reply


def _ending_with(reply: str, paragraph: str) -> str:
    return "\n\n".join([*reply.split("\n\n")[:-1], paragraph])


def _way_to_a_person(wiring: Wiring) -> str:
    if open_ticket.name not in served(wiring):
        return wiring.say(contact_details(wiring.settings))
    return wiring.say(Phrase("mcp_server.by_ticket", tool=open_ticket.name), contact(wiring))


def _may_show(wiring: Wiring, data: object) -> bool:
    """What the guards would take out of a reply must not leave as data instead."""
    text = json.dumps(data, ensure_ascii=False)
    verdicts = (wiring.guards.inspect(text, place) for place in (Place.SOURCES, Place.REPLIES))
    return all(each.text == text and not each.blocked_by for each in verdicts)


def _result(facts: dict[str, Any], *, is_error: bool) -> types.CallToolResult:
    content = types.TextContent(type="text", text=facts["reply"])
    return types.CallToolResult(content=[content], structured_content=facts, is_error=is_error)
