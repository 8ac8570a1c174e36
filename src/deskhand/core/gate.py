"""Every call passes here, whoever proposed it.

This agent may use the tool → the customer is verified → the arguments are valid and the records theirs →
the rules allow it → the customer confirms → it runs, once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from deskhand.core import running
from deskhand.core.actions import Action
from deskhand.core.closing import MOST_ASKINGS
from deskhand.core.draft import Draft
from deskhand.core.lease import Overtaken
from deskhand.core.names import ActionStatus, Outcome
from deskhand.core.planning import FactsChanged, prepare
from deskhand.core.results import Ask, Refused, Stop, Unavailable
from deskhand.core.state import Waiting
from deskhand.core.steps import Call, Observation
from deskhand.core.tools import Tool
from deskhand.errors import StorageError, nearest
from deskhand.language import Phrase, Words
from deskhand.language.questions import inquires


async def submit(draft: Draft, call: Call) -> Observation | None:
    """Takes a call as far as it may go. An observation goes back to the brain; None means code has spoken."""
    action = Action(call.tool, {})
    draft.calls.append(action)
    tool = draft.agent.tools.get(call.tool)
    if tool is None:
        action.status = ActionStatus.REFUSED
        fault = f"{draft.agent.name} has no tool '{call.tool}'. {nearest(call.tool, draft.agent.tools)}"
        draft.decided(f"gate: {fault}")
        return Observation(action, fault=fault)
    # Only declared arguments get through, so a brain cannot slip in a customer or a price.
    action.arguments = {
        each.name: call.arguments[each.name] for each in tool.parameters if each.name in call.arguments
    }
    with _stops_explained(draft, action):
        _check_identity(draft, tool)
        if tool.needs_yes:
            await _read_back(draft, tool, action)
        elif tool.in_transaction:
            _drop_waiting(draft)
            await running.transact(draft, tool, action)
        else:
            result = await running.look_up(draft, tool, action)
            _stop_waiting_for(draft, action)
            return Observation(action, result)
    return None


async def resume(draft: Draft, action: Action) -> None:
    """Runs an action that the customer has just said yes to, if all that was true then is still true."""
    draft.calls.append(action)
    draft.state.waiting = None
    with _stops_explained(draft, action):
        tool = draft.agent.tools.get(action.tool)
        if tool is None:
            raise Unavailable
        _check_identity(draft, tool)
        try:
            await (running.transact if tool.in_transaction else running.call_out)(draft, tool, action)
        except FactsChanged:
            await read_back_afresh(draft, action, Phrase("tool.changed"))


async def read_back_afresh(draft: Draft, stale: Action, because: Words) -> None:
    stale.status = ActionStatus.CANCELLED
    draft.state.waiting = None
    draft.say(because)
    await submit(draft, Call(stale.tool, stale.arguments))


def _check_identity(draft: Draft, tool: Tool) -> None:
    if tool.verified and draft.context.customer is None:
        draft.closing.offers_person = True
        raise Ask(Phrase("tool.sign_in"))


async def _read_back(draft: Draft, tool: Tool, action: Action) -> None:
    await draft.wiring.database.read(partial(running.refuse_if_in_doubt, draft=draft, action=action))
    prepared = await prepare(tool, action, draft.context)
    action.facts = prepared.facts
    draft.decided(f"gate: {tool.name} needs a yes")
    waiting = Waiting(tool.name, action.arguments, prepared.read_back, action=action.id)
    before = draft.state.waiting
    if before and before.action and before.question == waiting.question:
        waiting.asked = before.asked + 1
        if waiting.asked > MOST_ASKINGS:
            raise Refused(Phrase("tool.gave_up"))
        draft.say(Phrase("ask.plain_yes"))
    draft.state.waiting = waiting


@contextmanager
def _stops_explained(draft: Draft, action: Action) -> Iterator[None]:
    """Turns whatever stops a call into a status, and words for the customer."""
    try:
        yield
    except Stop as stop:
        _explain(draft, action, stop)
    except (Overtaken, StorageError):
        raise
    except Exception as error:
        running.report_fault(draft, action, error)
        _explain(
            draft, action, Unavailable(None if isinstance(error, TimeoutError) else Phrase("answer.broken"))
        )


def _explain(draft: Draft, action: Action, stop: Stop) -> None:
    if isinstance(stop, Ask):
        action.status = ActionStatus.AWAITING_CUSTOMER
        draft.decided(f"gate: {action.tool} needs {stop.argument or 'more'}")
        _ask(draft, action, stop)
        return
    action.status = ActionStatus.REFUSED if isinstance(stop, Refused) else ActionStatus.FAILED
    draft.decided(f"gate: {action.tool} {action.status}")
    draft.state.waiting = None
    draft.say(stop.say, Outcome.DECLINE)
    draft.closing.offers_person = True


def _ask(draft: Draft, action: Action, ask: Ask) -> None:
    before, draft.state.waiting = draft.state.waiting, None
    if ask.argument is None:
        draft.say(ask.say, Outcome.ASK)
        return
    action.arguments.pop(ask.argument, None)
    waiting = Waiting(
        action.tool, action.arguments, draft.context.say(ask.say), ask.argument, list(ask.choices)
    )
    if before and (before.tool, before.argument) == (waiting.tool, waiting.argument):
        waiting.asked = before.asked + 1
        if waiting.asked > MOST_ASKINGS:
            _explain(draft, action, Refused(Phrase("tool.gave_up")))
            return
        if before.question == waiting.question:
            draft.say(Phrase("ask.again"))
    draft.state.waiting = waiting


def _stop_waiting_for(draft: Draft, action: Action) -> None:
    """A question asked in passing leaves another call's own open. Another request drops a read-back."""
    waiting = draft.state.waiting
    if waiting and (
        waiting.tool == action.tool or (waiting.action and not inquires(draft.text, draft.wiring.language))
    ):
        _drop_waiting(draft)


def _drop_waiting(draft: Draft) -> None:
    # Unless told, the customer would go on believing that a yes is all it takes.
    if draft.state.waiting and draft.state.waiting.action:
        draft.say(Phrase("tool.dropped"))
    draft.state.waiting = None
