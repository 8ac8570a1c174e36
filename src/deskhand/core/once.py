"""What keeps a request from running twice, whichever conversations it comes by."""

from datetime import datetime

from sqlalchemy import Connection

from deskhand.core import actions, audit
from deskhand.core.actions import Action
from deskhand.core.names import ActionStatus
from deskhand.core.results import Refused
from deskhand.language import Phrase


def refuse_if_under_way(db: Connection, action: Action) -> None:
    unsettled = ActionStatus.RUNNING, ActionStatus.UNKNOWN, ActionStatus.AWAITING_STAFF
    for other in actions.others(db, action, *unsettled):
        if other.status is not ActionStatus.AWAITING_STAFF and other.tool == action.tool:
            raise Refused(Phrase("tool.already_running"))
        # One request at a time for a record, or parts could wait side by side, each within the limits.
        shares_record = action.record is not None and other.record == action.record
        if other.status is ActionStatus.AWAITING_STAFF and (shares_record or _is_twin(other, action)):
            raise Refused(Phrase("approval.already_waiting"))


def cancel_twins(db: Connection, action: Action, now: datetime) -> None:
    """The same read-back may be open in another conversation. A yes to it is a yes to what is now done."""
    for other in actions.others(db, action, ActionStatus.AWAITING_CUSTOMER):
        if _is_twin(other, action):
            _cancel(db, other, now)


def cancel_read_backs(db: Connection, conversation_id: str, now: datetime) -> None:
    """Withdraws a conversation's read-backs, so that no later yes can reach them."""
    for action in actions.in_conversation(db, conversation_id, ActionStatus.AWAITING_CUSTOMER):
        _cancel(db, action, now)


def _cancel(db: Connection, action: Action, now: datetime) -> None:
    if actions.advance(db, action, ActionStatus.AWAITING_CUSTOMER, ActionStatus.CANCELLED, now):
        audit.enter(db, action, action.status, audit.DESK, now, "no_yes")


def _is_twin(one: Action, other: Action) -> bool:
    """The same request, whichever language it was read back in."""
    planned = [(each.facts or {}).get("facts") for each in (one, other)]
    return (one.tool, one.record, one.amount, planned[0]) == (
        other.tool,
        other.record,
        other.amount,
        planned[1],
    )
