"""How each conversation has ended so far. Silence is never taken for success."""

from datetime import datetime, timedelta
from enum import StrEnum, auto

from sqlalchemy import ColumnElement, Table, case, exists, select

from deskhand.core.events import PUBLIC
from deskhand.core.names import ActionStatus, Author, Outcome, Status
from deskhand.office.insight.turns import PAPERWORK, has_substance, is_an_answer
from deskhand.office.paging import Condition, unindexed
from deskhand.skills import support
from deskhand.store.schema import actions, conversations, events, feedback, tickets, turns
from deskhand.store.tables.insight import reviews

_QUIET_AFTER = timedelta(minutes=30)
_GOOD_RATING, _POOR_RATING = 4, 2
_UNFINISHED = (ActionStatus.AWAITING_STAFF, ActionStatus.RUNNING, ActionStatus.PENDING, ActionStatus.UNKNOWN)


class Ending(StrEnum):
    BY_ASSISTANT = auto()
    BY_STAFF = auto()
    WITH_STAFF = auto()
    UNDER_WAY = auto()
    UNCONFIRMED = auto()
    ABANDONED = auto()
    RATED_POORLY = auto()


IS_STAFF_REPLY = (events.c.author == Author.STAFF) & (events.c.visibility == PUBLIC)


def ending(now: datetime) -> ColumnElement[str]:
    """Of a row of the conversations. The first rule that fits decides."""
    resolved = case((_had_staff(), Ending.BY_STAFF), else_=Ending.BY_ASSISTANT)
    return case(
        (_waits_for_staff(), Ending.WITH_STAFF),
        (_latest_rating() <= _POOR_RATING, Ending.RATED_POORLY),
        (conversations.c.status == Status.RESOLVED, Ending.BY_STAFF),
        (_latest_rating() >= _GOOD_RATING, resolved),
        (_has_evidence() & ~_last_request(turns.c.outcome.in_([Outcome.DECLINE, Outcome.ASK])), resolved),
        (conversations.c.updated_at > now - _QUIET_AFTER, Ending.UNDER_WAY),
        (_last_request(is_an_answer() | (turns.c.outcome == Outcome.SILENT)), Ending.UNCONFIRMED),
        else_=Ending.ABANDONED,
    )


def _has(table: Table, *conditions: Condition) -> Condition:
    return exists().where(table.c.conversation_id == conversations.c.id, *conditions)


def _waits_for_staff() -> Condition:
    return (
        conversations.c.status.in_([Status.QUEUED, Status.STAFF])
        | _has(tickets, unindexed(tickets.c.status) != "resolved")
        | _has(actions, unindexed(actions.c.status).in_(_UNFINISHED))
    )


def _had_staff() -> Condition:
    """A customer who leaves the queue with the problem solved closes their own ticket."""
    was_ticketed = _has(tickets) & ~_has(actions, actions.c.tool == support.leave_queue.name)
    return conversations.c.resolved_at.is_not(None) | was_ticketed | _has(events, IS_STAFF_REPLY)


def _has_evidence() -> Condition:
    return (
        conversations.c.resolved_at.is_not(None)
        | _has(tickets, unindexed(tickets.c.status) == "resolved")
        | _has(actions, unindexed(actions.c.status) == ActionStatus.DONE, actions.c.tool.not_in(PAPERWORK))
        | _has(reviews, reviews.c.is_thanks)
    )


def _latest_rating() -> ColumnElement[int]:
    given = select(feedback.c.rating).where(
        feedback.c.conversation_id == conversations.c.id, feedback.c.rating.is_not(None)
    )
    return given.order_by(feedback.c.id.desc()).limit(1).scalar_subquery()


def _last_request(condition: Condition) -> Condition:
    """Whether it holds of the latest turn that was more than small talk."""
    latest = select(condition).where(
        turns.c.conversation_id == conversations.c.id, (turns.c.outcome != Outcome.ANSWER) | has_substance()
    )
    return latest.order_by(turns.c.answered_seq.desc()).limit(1).scalar_subquery().is_(True)
