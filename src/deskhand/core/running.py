"""The two ways that a change runs, each with the guarantee that it can give."""

import logging
from dataclasses import replace
from functools import partial
from typing import Protocol

from pydantic_core import to_jsonable_python
from sqlalchemy import Connection

from deskhand.core import actions, audit, notices, once, replica
from deskhand.core.actions import Action
from deskhand.core.context import Context
from deskhand.core.invoke import invoke
from deskhand.core.names import ActionStatus
from deskhand.core.planning import Prepared, prepare, prepare_here
from deskhand.core.results import Refused, Result, Stop, as_result
from deskhand.core.tools import Tool
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase

log = logging.getLogger(__name__)


class InDoubt(Exception):
    """An outside call failed, and may have taken effect first. Staff have been alerted."""


class Occasion(Protocol):
    """What sets an action going: a customer's turn, or an approval by staff."""

    @property
    def wiring(self) -> Wiring: ...

    @property
    def context(self) -> Context: ...

    def start(self, db: Connection, action: Action) -> None:
        """Marks the action as running, or raises if it is not this occasion's to run."""

    def admit(self, prepared: Prepared) -> None:
        """Raises if the plan, as it now stands, needs more than this occasion gives."""

    def finish(self, db: Connection, action: Action, result: Result) -> None:
        """Gives the receipt."""


async def run(occasion: Occasion, tool: Tool, action: Action) -> None:
    ctx = replace(occasion.context, idempotency_key=action.id)
    await replica.refresh(occasion.wiring, ctx)
    if tool.in_transaction:
        await ctx.database.write(lambda db: _transact(db, occasion, tool, action, ctx))
    else:
        await _call_out(occasion, tool, action, ctx)


def _transact(db: Connection, occasion: Occasion, tool: Tool, action: Action, ctx: Context) -> None:
    """An action's checks, writes, status, audit entry and receipt commit together, or none of them does."""
    occasion.start(db, action)
    tx = ctx.within(db)
    result = as_result(_checked(prepare_here(tool, action, tx), occasion, action).run())
    _finish(db, occasion, action, result)


async def _call_out(occasion: Occasion, tool: Tool, action: Action, ctx: Context) -> None:
    """A tool that calls the outside gets no transaction: commit "running", call, then commit how it ended."""
    write = ctx.database.write
    prepared = _checked(await prepare(tool, action, ctx), occasion, action)
    await write(lambda db: occasion.start(db, action))
    try:
        result = as_result(await invoke(prepared.run, ctx.settings.limits.tool_seconds))
    except Stop as stop:
        action.status = status_after(stop)
        await write(lambda db: actions.save(db, action, occasion.wiring.clock()))
        raise
    except Exception as error:
        # It may have failed before the outside acted, or after. Only a person can find out.
        log_fault(action.tool, error)
        await write(partial(doubt, wiring=occasion.wiring, action=action))
        raise InDoubt from error
    await write(lambda db: _finish(db, occasion, action, result))


def _checked(prepared: Prepared, occasion: Occasion, action: Action) -> Prepared:
    prepared.check_against(action)
    occasion.admit(prepared)
    return prepared


def _finish(db: Connection, occasion: Occasion, action: Action, result: Result) -> None:
    now = occasion.wiring.clock()
    if action.facts:
        once.cancel_twins(db, action, now)
    complete(action, result)
    actions.save(db, action, now)
    audit.enter(db, action, action.status, audit.DESK, now)
    occasion.finish(db, action, result)


def complete(action: Action, result: Result) -> None:
    action.status = ActionStatus.PENDING if result.pending else ActionStatus.DONE
    action.result = to_jsonable_python(result.data)
    # A record that the action has only now made had no number when it was planned.
    action.record = action.record or (result.record if action.facts else None)


def status_after(stop: Stop) -> ActionStatus:
    return ActionStatus.REFUSED if isinstance(stop, Refused) else ActionStatus.FAILED


def doubt(db: Connection, wiring: Wiring, action: Action) -> None:
    """Marks a running action as unknown, which blocks a repeat, and alerts staff."""
    now = wiring.clock()
    if actions.advance(db, action, ActionStatus.RUNNING, ActionStatus.UNKNOWN, now):
        audit.enter(db, action, action.status, audit.DESK, now)
        notices.alert_staff(db, action.conversation_id, wiring.say(doubt_note(action)), now)


def doubt_note(action: Action) -> Phrase:
    return Phrase("note.unknown_action", tool=action.tool, id=action.short_id)


def log_fault(tool: str, error: Exception) -> str:
    fault = "did not finish in time" if isinstance(error, TimeoutError) else f"raised {type(error).__name__}"
    log.error("The tool %s %s.", tool, fault, exc_info=error)
    return fault
