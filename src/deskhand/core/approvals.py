"""How an action comes to wait for staff, and ends: approved, rejected, withdrawn, or left too long."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from sqlalchemy import Connection

from deskhand.core import actions, audit, conversations, notices, running, spoken
from deskhand.core.actions import Action
from deskhand.core.context import Context, Tx
from deskhand.core.names import ActionStatus
from deskhand.core.news import News, publish
from deskhand.core.planning import FactsChanged, Prepared
from deskhand.core.results import Result, Stop, Unavailable
from deskhand.core.state import State
from deskhand.core.wiring import Wiring
from deskhand.errors import DeskhandError, InputError
from deskhand.language import Phrase, Words
from deskhand.language.text import shorten
from deskhand.store import schema


def request(tx: Tx, action: Action, why: Words) -> str:
    """Saves an action with its reason and its deadline, and returns the alert for staff."""
    action.why_approval = tx.note(why)
    action.decide_by = tx.now + timedelta(hours=tx.settings.limits.approval_hours)
    actions.save(tx.db, action, tx.now)
    publish(tx.db, tx.services, News("approval.requested", action.id, tx.now))
    return tx.note(Phrase("note.approval", id=action.short_id, why=action.why_approval))


@dataclass(frozen=True)
class _OnApproval:
    wiring: Wiring
    context: Context
    staff: str

    def start(self, db: Connection, action: Action) -> None:
        now = self.wiring.clock()
        if action.decide_by and now > action.decide_by:
            raise InputError(f"{action.short_id} was not approved in time, so it counts as refused.")
        if not actions.advance(db, action, ActionStatus.AWAITING_STAFF, ActionStatus.RUNNING, now):
            raise already_decided(actions.get(db, action.id))
        _decided(db, self.wiring, action, "approved", audit.staff(self.staff))

    def admit(self, prepared: Prepared) -> None:
        """Staff's word is the last that any plan can ask for."""

    def finish(self, db: Connection, action: Action, result: Result) -> None:
        conversation = conversations.get(db, action.conversation_id)
        if conversation.state.get("customer") == action.customer_id:
            conversation.state = conversation.state | {"memory": self.context.memory}
            conversations.save(db, conversation)
        notices.tell_customer(db, self.wiring, action, Phrase("approval.approved", receipt=result.say))


async def approve(wiring: Wiring, action: Action, staff: str) -> None:
    """Runs an action, if its facts are still those that the customer said yes to and the rules allow it."""
    tool, write = wiring.tools.get(action.tool), wiring.database.write
    if action.status is not ActionStatus.AWAITING_STAFF:
        raise already_decided(action)
    if tool is None:
        raise InputError(f"This desk has no tool '{action.tool}' now, so the request can only be rejected.")
    ctx = await wiring.database.read(partial(_context, wiring=wiring, action=action))
    try:
        await running.run(_OnApproval(wiring, ctx, staff), tool, action)
    except running.InDoubt:
        await write(lambda db: notices.tell_customer(db, wiring, action, Phrase("tool.unknown")))
        raise InputError(wiring.say(running.doubt_note(action))) from None
    except (FactsChanged, Stop) as stop:
        raise InputError(await write(partial(_stopped, wiring=wiring, stale=action, stop=stop))) from None
    except DeskhandError:
        raise
    except Exception as error:
        raise InputError(
            f"{action.tool} {running.log_fault(action.tool, error)}. It is still waiting."
        ) from None


def reject(db: Connection, wiring: Wiring, action: Action, staff: str, reason: str) -> None:
    if not _end(db, wiring, action, ActionStatus.REFUSED, "rejected", audit.staff(staff)):
        raise already_decided(action)
    why = Phrase("approval.because", reason=reason) if reason else None
    _tell_not_done(db, wiring, action, Phrase("approval.rejected", request=_request(action)), why)


def withdraw(db: Connection, wiring: Wiring, action: Action) -> bool:
    return _end(db, wiring, action, ActionStatus.CANCELLED, "withdrawn", audit.CUSTOMER)


def expire(db: Connection, wiring: Wiring) -> None:
    """An approval that times out is a refusal."""
    column = schema.actions.c
    for action in actions.where(
        db, column.status == ActionStatus.AWAITING_STAFF, column.decide_by < wiring.clock()
    ):
        if _end(db, wiring, action, ActionStatus.REFUSED, "expired", audit.DESK):
            _tell_not_done(db, wiring, action, Phrase("approval.expired", request=_request(action)))


def settle(db: Connection, wiring: Wiring, action: Action, staff: str, *, happened: bool) -> None:
    """Records what staff found out about an outside call whose outcome was unknown."""
    now, status = wiring.clock(), ActionStatus.DONE if happened else ActionStatus.FAILED
    if not actions.advance(db, action, ActionStatus.UNKNOWN, status, now):
        raise InputError(f"{action.short_id} is {action.status}, so there is nothing to settle.")
    audit.enter(db, action, status, audit.staff(staff), now)
    notices.clear_alert(db, action)
    told = Phrase("approval.happened" if happened else "approval.did_not_happen", request=_request(action))
    notices.tell_customer(db, wiring, action, told)


def already_decided(action: Action) -> InputError:
    return InputError(f"{action.short_id} is not waiting for approval: it is {action.status}.")


def _context(db: Connection, wiring: Wiring, action: Action) -> Context:
    state = State.load(conversations.get(db, action.conversation_id).state)
    state = state if state.customer == action.customer_id else State()
    customer = notices.customer_of(db, wiring, action)
    # The read-back is among the facts, so they are the same only if planned in its language.
    theirs = spoken.at_read_back(db, wiring, action)
    return theirs.context(action.conversation_id, customer, state, asked_at=action.created_at)


def _stopped(db: Connection, wiring: Wiring, stale: Action, stop: FactsChanged | Stop) -> str:
    """Ends an approved action that could not run, and says so for staff."""
    action = actions.get(db, stale.id)
    why, rule = (
        (stop.say, stop.rule) if isinstance(stop, Stop) else (Phrase("approval.changed"), "facts_changed")
    )
    if action.status is ActionStatus.AWAITING_STAFF:
        if isinstance(stop, Unavailable):
            return f"{action.tool} is unavailable just now. It is still waiting."
        _end(db, wiring, action, ActionStatus.REFUSED, ActionStatus.REFUSED, audit.DESK, rule)
    elif stale.status in (ActionStatus.REFUSED, ActionStatus.FAILED):
        audit.enter(db, action, action.status, audit.DESK, wiring.clock(), rule)
    else:
        return str(already_decided(action))
    _tell_not_done(db, wiring, action, Phrase("approval.stopped", request=_request(action)), why)
    return f"{action.short_id} did not run, and the customer has been told: {wiring.say(why)}"


def _end(
    db: Connection,
    wiring: Wiring,
    action: Action,
    status: ActionStatus,
    event: str,
    actor: str,
    rule: str | None = None,
) -> bool:
    if not actions.advance(db, action, ActionStatus.AWAITING_STAFF, status, wiring.clock()):
        return False
    _decided(db, wiring, action, event, actor, rule)
    return True


def _decided(
    db: Connection, wiring: Wiring, action: Action, event: str, actor: str, rule: str | None = None
) -> None:
    now = wiring.clock()
    audit.enter(db, action, event, actor, now, rule)
    notices.clear_alert(db, action)
    publish(db, wiring.services, News("approval.decided", action.id, now))


def _tell_not_done(db: Connection, wiring: Wiring, action: Action, *words: Words | None) -> None:
    notices.tell_customer(db, wiring, action, *words, Phrase("person.available"))


def _request(action: Action) -> Phrase:
    """Names a request for someone who made it hours ago."""
    if action.record:
        return Phrase("approval.request_about", record=action.record)
    return Phrase("approval.request_quoted", read_back=shorten(action.read_back, 120))
