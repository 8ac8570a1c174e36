"""An action that runs within a customer's turn, which must still hold the conversation."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection

from deskhand.core import actions, approvals, audit, conversations, events, letters, notices, once
from deskhand.core.actions import Action
from deskhand.core.context import Context
from deskhand.core.conversations import Conversation
from deskhand.core.draft import Draft
from deskhand.core.lease import Overtaken
from deskhand.core.names import ActionStatus, Outcome
from deskhand.core.planning import Prepared
from deskhand.core.results import Refused, Result
from deskhand.core.tools import Tool
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase, Words


class NeedsApproval(Exception):
    def __init__(self, why: Words) -> None:
        self.why = why


def why_approval(prepared: Prepared, draft: Draft) -> Words | None:
    lacks_factor = prepared.second_factor and not draft.identity.has_two_factors
    return prepared.why_approval or (Phrase("approval.one_factor") if lacks_factor else None)


@dataclass
class InTurn:
    draft: Draft
    tool: Tool

    confirmed: bool
    """The customer has said yes to a read-back. Otherwise the tool needs none, or the owner has waived it."""

    was_overtaken: bool = False

    @property
    def wiring(self) -> Wiring:
        """In the desk's own language, since what a run says through it is for staff."""
        return self.draft.wiring.speaking(None)

    @property
    def context(self) -> Context:
        return self.draft.context

    def start(self, db: Connection, action: Action) -> None:
        self._move(db, action, ActionStatus.RUNNING)

    def admit(self, prepared: Prepared) -> None:
        if why := why_approval(prepared, self.draft):
            raise NeedsApproval(why)

    def finish(self, db: Connection, action: Action, result: Result) -> None:
        draft = self.draft
        draft.has_acted, draft.state.waiting = True, None
        draft.ran(action, result)
        receipt = self.context.say(result.say)
        if self.tool.needs_yes:
            draft.state.has_confirmed = True
            letters.post_about(db, draft.wiring, self.context.customer, action, receipt)
        try:
            # Read again, because the action may have changed the conversation itself.
            current = (
                conversations.get(db, action.conversation_id) if self.tool.in_transaction else draft.hold(db)
            )
        except Overtaken:
            note = Phrase("note.late_receipt", tool=action.tool, receipt=result.say)
            notices.alert_staff(db, action.conversation_id, self.context.note(note), self.wiring.clock())
            self.was_overtaken = True
            return
        draft.say(receipt, result.outcome, result.sources)
        draft.store(db, current, finished=not draft.state.has_more)

    def ask_staff(self, db: Connection, action: Action, why: Words) -> None:
        draft, ctx = self.draft, self.context
        if not ctx.settings.staff.enabled:
            raise Refused(Phrase("approval.no_staff"))
        current = self._move(db, action, ActionStatus.AWAITING_STAFF)
        alert = approvals.request(ctx.within(db), action, why)
        actions.save(db, action, ctx.now)
        audit.enter(
            db, action, action.status, audit.DESK, ctx.now, why.key if isinstance(why, Phrase) else None
        )
        events.alert(db, current, alert, ctx.now)
        letters.post_about(
            db, draft.wiring, ctx.customer, action, Phrase("approval.mail", request=action.read_back)
        )
        draft.has_acted = draft.state.has_confirmed = True
        draft.state.waiting = None
        draft.decided(f"gate: {action.tool} needs approval")
        patience = timedelta(hours=ctx.settings.limits.approval_hours)
        draft.say(Phrase("approval.requested", within=patience), Outcome.ROUTE)
        # The answer comes by itself, so there is no reply from staff to give an address for.
        draft.closing.gives_address = False
        draft.store(db, current, finished=not draft.state.has_more)

    def _move(self, db: Connection, action: Action, status: ActionStatus) -> Conversation:
        current, now = self.draft.hold(db), self.wiring.clock()
        if self.tool.needs_yes:
            once.refuse_if_under_way(db, action)
        if not self.confirmed:
            action.status = status
            actions.add(db, action, now)
        elif not actions.advance(db, action, ActionStatus.AWAITING_CUSTOMER, status, now):
            raise Refused(Phrase("tool.done_elsewhere"))
        audit.enter(db, action, "confirmed" if self.confirmed else "asked", audit.CUSTOMER, now)
        return current
