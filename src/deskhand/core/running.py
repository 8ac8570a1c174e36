"""The three ways that a tool runs, each with the guarantee that it can give."""

import logging
from dataclasses import replace
from functools import partial

from pydantic_core import to_jsonable_python
from sqlalchemy import Connection

from deskhand.config import Priority
from deskhand.core import actions, conversations, events
from deskhand.core.actions import Action
from deskhand.core.conversations import Conversation
from deskhand.core.draft import Draft
from deskhand.core.handoff import hand_over
from deskhand.core.invoke import invoke
from deskhand.core.lease import Overtaken
from deskhand.core.names import ActionStatus
from deskhand.core.planning import prepare, prepare_here
from deskhand.core.results import Refused, Result, Stop, Unavailable, as_result
from deskhand.core.state import LastCall
from deskhand.core.steps import Handoff
from deskhand.core.tools import Tool
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase

log = logging.getLogger(__name__)


async def look_up(draft: Draft, tool: Tool, action: Action) -> Result:
    """A tool that only reads needs no record of its own."""
    ctx = replace(draft.context, idempotency_key=action.id)
    prepared = await prepare(tool, action, ctx)
    return _done(draft, action, await invoke(prepared.run, ctx.settings.limits.tool_seconds))


async def transact(draft: Draft, tool: Tool, action: Action) -> None:
    """An action's checks, writes, status and receipt commit together, or none of them does."""

    def work(db: Connection) -> None:
        tx = draft.tx(db, action.id)
        if tool.needs_yes:
            _start(db, draft, action)
        else:
            draft.hold(db)
        prepared = prepare_here(tool, action, tx)
        prepared.check_against(action)
        result = _done(draft, action, prepared.run())
        if tool.needs_yes:
            actions.save(db, action, tx.now)
        else:
            actions.add(db, action, tx)
        # Read again, because the action may have changed the conversation itself.
        _give_receipt(db, draft, conversations.get(db, tx.conversation), result)

    await draft.wiring.database.write(work)


async def call_out(draft: Draft, tool: Tool, action: Action) -> None:
    """A tool that calls the outside gets no transaction: commit "running", call, then commit how it ended."""
    ctx, write = replace(draft.context, idempotency_key=action.id), draft.wiring.database.write
    prepared = await prepare(tool, action, ctx)
    prepared.check_against(action)
    await write(partial(_start, draft=draft, action=action))
    try:
        result = _done(draft, action, await invoke(prepared.run, ctx.settings.limits.tool_seconds))
    except Stop as stop:
        action.status = ActionStatus.REFUSED if isinstance(stop, Refused) else ActionStatus.FAILED
        await write(lambda db: actions.save(db, action, draft.wiring.clock()))
        raise
    except Exception as error:
        # It may have failed before the outside acted, or after. Only a person can find out.
        report_fault(draft, action, error)
        await leave_to_staff(draft, action)
        return
    if not await write(partial(_finish, draft=draft, action=action, result=result)):
        raise Overtaken


async def leave_to_staff(draft: Draft, action: Action) -> None:
    """Ends a turn whose action may or may not have taken effect."""
    draft.has_acted, action.status = True, ActionStatus.UNKNOWN
    await draft.wiring.database.write(partial(doubt, wiring=draft.wiring, action_id=action.id))
    draft.say(Phrase("tool.unknown"))
    reason = draft.context.say(Phrase("note.unknown_action", tool=action.tool))
    await hand_over(draft, Handoff(reason, Priority.HIGH))


def doubt(db: Connection, wiring: Wiring, action_id: str) -> None:
    """Marks a running action as unknown, which blocks a repeat, and alerts staff."""
    now = wiring.clock()
    if actions.advance(db, action_id, ActionStatus.RUNNING, ActionStatus.UNKNOWN, now):
        conversation = conversations.get(db, actions.conversation_of(db, action_id))
        alert = Phrase("note.unknown_action", tool=actions.get(db, action_id).tool)
        events.alert(db, conversation, wiring.language.phrasebook.say(alert), now)
        conversations.save(db, conversation)


def report_fault(draft: Draft, action: Action, error: Exception) -> None:
    fault = "did not finish in time" if isinstance(error, TimeoutError) else f"raised {type(error).__name__}"
    draft.decided(f"gate: {action.tool} {fault}")
    log.error("The tool %s %s.", action.tool, fault, exc_info=error)


def refuse_if_in_doubt(db: Connection, draft: Draft, action: Action) -> None:
    if actions.in_doubt(db, action.tool, draft.context):
        raise Refused(Phrase("tool.already_running"))


def _start(db: Connection, draft: Draft, action: Action) -> None:
    draft.hold(db)
    refuse_if_in_doubt(db, draft, action)
    if not actions.advance(
        db, action.id, ActionStatus.AWAITING_CUSTOMER, ActionStatus.RUNNING, draft.wiring.clock()
    ):
        raise Unavailable


def _finish(db: Connection, draft: Draft, action: Action, result: Result) -> bool:
    """Records how an outside call ended. False if the conversation has passed out of this turn's hands."""
    now, draft.has_acted = draft.wiring.clock(), True
    actions.save(db, action, now)
    try:
        current = draft.hold(db)
    except Overtaken:
        current = conversations.get(db, draft.conversation.id)
        note = Phrase("note.late_receipt", tool=action.tool, receipt=result.say)
        events.alert(db, current, draft.context.say(note), now)
        conversations.save(db, current)
        return False
    _give_receipt(db, draft, current, result)
    return True


def _give_receipt(db: Connection, draft: Draft, current: Conversation, result: Result) -> None:
    draft.has_acted = True
    draft.say(result.say, result.outcome, result.sources)
    draft.store(db, current, finished=not draft.state.later)


def _done(draft: Draft, action: Action, returned: object) -> Result:
    result = as_result(returned)
    action.status, action.result = ActionStatus.DONE, to_jsonable_python(result.data)
    draft.decided(f"gate: {action.tool} is done")
    draft.state.last_call = LastCall(action.tool, action.arguments)
    if result.record:
        draft.state.case.add_record(result.record)
    return result
