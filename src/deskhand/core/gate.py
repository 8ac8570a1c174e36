"""Every call passes here, whoever proposed it.

This agent may use the tool → the customer is verified → the arguments are valid and the records theirs →
the rules allow it → the customer confirms → staff approve → it runs, once.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from deskhand.core import once, running, stops
from deskhand.core.actions import Action
from deskhand.core.binding import admitted
from deskhand.core.closing import MOST_ASKINGS
from deskhand.core.draft import Draft
from deskhand.core.identity import challenge
from deskhand.core.in_turn import InTurn, NeedsApproval, why_approval
from deskhand.core.invoke import invoke
from deskhand.core.lease import Overtaken
from deskhand.core.names import ActionStatus, Outcome, Status
from deskhand.core.planning import FactsChanged, Prepared, prepare
from deskhand.core.results import NeedsPerson, Refused, Result, Unavailable, Unverified, as_result
from deskhand.core.state import Waiting
from deskhand.core.steps import Call, Observation
from deskhand.core.tools import Tool
from deskhand.errors import StorageError, nearest
from deskhand.language import Phrase, Words
from deskhand.language.questions import inquires


async def submit(draft: Draft, call: Call) -> Observation | None:
    """Takes a call as far as it may go. An observation goes back to the brain; None means code has spoken."""
    if call.any_agent:
        draft.team.turn_to_owner(call.tool)
    action = draft.new_action(call.tool)
    tool = draft.agent.tools.get(call.tool)
    if tool is None:
        action.status = ActionStatus.REFUSED
        fault = f"{draft.agent.name} has no tool '{call.tool}'. {nearest(call.tool, draft.agent.tools)}"
        draft.decided(f"gate: {fault}")
        if call.tool in draft.wiring.tools:
            draft.stopped.append((action, "not_this_agent"))
        return Observation(action, fault=fault)
    async with _stops_explained(draft, action):
        action.arguments = admitted(tool, call.arguments, draft.context)
        _check_caller(draft, tool)
        if tool.needs_yes:
            await _seek_yes(draft, tool, action)
        elif tool.in_transaction:
            # Its own question stands until the answer has been bound to one of the choices offered.
            if draft.state.waiting and draft.state.waiting.tool != tool.name:
                _drop_waiting(draft)
            await _run(InTurn(draft, tool, confirmed=False), action)
        else:
            result = await _look_up(draft, tool, action)
            if result.then is None:
                return Observation(action, result)
            await _go_on(draft, result, result.then)
    return None


async def pursue(draft: Draft, call: Call) -> None:
    """Submits a call that no brain is waiting on, so that code says the result too."""
    seen = await submit(draft, replace(call, any_agent=True))
    if seen and seen.result:
        draft.say(seen.result.say, seen.result.outcome, seen.result.sources)
    elif seen:
        draft.state.waiting = None
        is_queued = draft.conversation.status is Status.QUEUED
        draft.say(Phrase("queue.not_meanwhile" if is_queued else "answer.stuck"), Outcome.DECLINE)


async def resume(draft: Draft, action: Action) -> None:
    """Runs an action that the customer has just said yes to, if all that was true then is still true."""
    draft.calls.append(action)
    draft.state.waiting = None
    async with _stops_explained(draft, action):
        tool = draft.agent.tools.get(action.tool)
        if tool is None:
            raise Unavailable
        _check_caller(draft, tool)
        await _run(InTurn(draft, tool, confirmed=True), action)


async def read_back_afresh(draft: Draft, stale: Action, because: Words) -> None:
    stale.status = ActionStatus.CANCELLED
    draft.state.waiting = None
    draft.say(because)
    await submit(draft, Call(stale.tool, stale.arguments))


def _check_caller(draft: Draft, tool: Tool) -> None:
    customer = draft.context.customer
    if tool.role and tool.role not in draft.context.roles:
        raise Refused(Phrase("tool.not_allowed"))
    if tool.verified or tool.second_factor:
        if customer is None:
            raise Unverified
        if customer.closed:
            raise Refused(Phrase("tool.account_closed"))
        # A From header may be forged, and without a read-back there is no link to prove the mailbox.
        if draft.context.sender and tool.in_transaction and not tool.needs_yes:
            raise NeedsPerson("", why=Phrase("email_note.needs_proof", tool=tool.name))


async def _look_up(draft: Draft, tool: Tool, action: Action) -> Result:
    """A tool that only reads needs no record of its own."""
    ctx = replace(draft.context, idempotency_key=action.id)
    prepared = await prepare(tool, action, ctx)
    result = as_result(await invoke(prepared.run, ctx.settings.limits.tool_seconds))
    running.complete(action, result)
    draft.ran(action, result)
    # A question asked in passing leaves another call's own open. Another request drops a read-back.
    waiting = draft.state.waiting
    is_aside = not result.leads_to and not (
        waiting and waiting.action and not inquires(draft.text, ctx.language)
    )
    is_replaced = waiting is not None and waiting.tool == result.then
    if waiting and not is_replaced and (waiting.tool == tool.name or not (is_aside or result.is_aside)):
        _drop_waiting(draft)
    return result


async def _go_on(draft: Draft, result: Result, tool: str) -> None:
    """What the next tool reads back takes the place of its last read-back, with no word of that."""
    if draft.state.waiting and draft.state.waiting.tool == tool:
        draft.state.waiting = None
    draft.say(result.say, sources=result.sources)
    await pursue(draft, Call(tool))


async def _seek_yes(draft: Draft, tool: Tool, action: Action) -> None:
    prepared = await prepare(tool, action, draft.context)
    prepared.write_into(action)
    await draft.wiring.database.read(partial(once.refuse_if_under_way, action=action))
    if prepared.second_factor and not draft.identity.has_two_factors and await challenge.can_ask(draft):
        raise Unverified
    if not (prepared.in_doubt or draft.context.sender or draft.wiring.settings.reads_back(tool.name)):
        _drop_waiting(draft)
        await _run(InTurn(draft, tool, confirmed=False), action)
    else:
        _read_back(draft, action, prepared)


def _read_back(draft: Draft, action: Action, prepared: Prepared) -> None:
    draft.decided(f"gate: {action.tool} needs a yes")
    waiting = Waiting(action.tool, action.arguments, action.read_back, action=action.id)
    waiting.parts = [card.as_part() for card in prepared.cards]
    before = draft.state.waiting
    if before and before.action and before.question == waiting.question:
        waiting.asked, waiting.unclear = before.asked + 1, before.unclear + 1
        if waiting.unclear >= MOST_ASKINGS:
            raise Refused(Phrase("tool.gave_up"))
        draft.say(Phrase("ask.plain_yes"))
    elif why_approval(prepared, draft):
        draft.say(Phrase("approval.needed"))
    draft.state.waiting = waiting


async def _run(turn: InTurn, action: Action) -> None:
    try:
        await running.run(turn, turn.tool, action)
    except NeedsApproval as needed:
        await turn.wiring.database.write(partial(turn.ask_staff, action=action, why=needed.why))
    except FactsChanged:
        if not turn.confirmed:
            raise Refused(Phrase("tool.changed_meanwhile")) from None
        await read_back_afresh(turn.draft, action, Phrase("tool.changed"))
    if turn.was_overtaken:
        raise Overtaken


@asynccontextmanager
async def _stops_explained(draft: Draft, action: Action) -> AsyncIterator[None]:
    with draft.wiring.monitor.span(f"tool {action.tool}") as facts:
        try:
            yield
        except (Overtaken, StorageError):
            raise
        except Exception as error:
            await stops.explain(draft, action, error)
        facts["status"] = str(action.status)


def _drop_waiting(draft: Draft) -> None:
    # Unless told, the customer would go on believing that a yes is all it takes.
    if draft.state.waiting and draft.state.waiting.action:
        draft.say(Phrase("tool.dropped"))
    draft.state.waiting = None
