"""The line of conversations that wait for a person, and an honest account of it."""

import math
import statistics
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, func, select

from deskhand.config import Priority
from deskhand.config.hours import next_opening
from deskhand.config.settings import StaffSettings
from deskhand.core.conversations import Conversation
from deskhand.core.names import Phase, Status
from deskhand.language import Phrase
from deskhand.store.schema import conversations, presence

_RECENT = 20
_ENOUGH_TO_ESTIMATE = 3


def join(conversation: Conversation, priority: Priority, staff: StaffSettings, now: datetime) -> None:
    """Queues a conversation. One that is queued already keeps its time, so it can only move up."""
    if conversation.status is not Status.QUEUED:
        conversation.queued_at = now
        conversation.overdue_at = (reopens(staff, now) or now) + timedelta(minutes=staff.pick_up_minutes)
    conversation.status, conversation.phase = Status.QUEUED, Phase.ESCALATE
    conversation.queue_rank = priority.rank


def leave(conversation: Conversation, status: Status) -> None:
    conversation.status = status
    conversation.queue_rank = conversation.queued_at = conversation.overdue_at = conversation.alert = None


def position(db: Connection, conversation: Conversation) -> int:
    """1 for the next to be served: the more urgent go first, then those who came earlier."""
    column, rank = conversations.c, conversation.queue_rank
    earlier = (column.queue_rank == rank) & (column.queued_at <= conversation.queued_at)
    ahead = (column.status == Status.QUEUED) & (column.id != conversation.id)
    return 1 + (db.scalar(select(func.count()).where(ahead, (column.queue_rank > rank) | earlier)) or 0)


def standing(db: Connection, conversation: Conversation, staff: StaffSettings, now: datetime) -> Phrase:
    """The customer's place and wait. A wait is given only when somebody is there to make it true."""
    if conversation.is_by_mail:
        return Phrase("queue.by_mail")  # A place would be out of date by the time that it was read.
    place = position(db, conversation)
    if online := staff_online(db, staff, now):
        return Phrase("queue.wait", position=place, wait=math.ceil(place / online) * _time_each(db, staff))
    if opens := reopens(staff, now):
        return Phrase("queue.closed", position=place, opens=opens)
    return Phrase("queue.nobody_online", position=place)


def reopens(staff: StaffSettings, now: datetime) -> datetime | None:
    """When the team is back, or None within opening hours."""
    return next_opening(staff.hours, staff.holidays, now.astimezone(ZoneInfo(staff.timezone)))


def staff_online(db: Connection, staff: StaffSettings, now: datetime) -> int:
    since = now - timedelta(minutes=staff.away_after_minutes)
    return db.scalar(select(func.count()).where(presence.c.seen_at >= since)) or 0


def mark_online(db: Connection, name: str, now: datetime) -> None:
    if not db.execute(presence.update().where(presence.c.staff == name), {"seen_at": now}).rowcount:
        db.execute(presence.insert(), {"staff": name, "seen_at": now})


def _time_each(db: Connection, staff: StaffSettings) -> timedelta:
    """How long staff have lately taken over a conversation, or the desk's own guess until there are a few."""
    column = conversations.c
    recent = select(column.taken_at, column.resolved_at).where(column.resolved_at >= column.taken_at)
    rows = db.execute(recent.order_by(column.resolved_at.desc()).limit(_RECENT)).all()
    if len(rows) < _ENOUGH_TO_ESTIMATE:
        return timedelta(minutes=staff.minutes_per_conversation)
    seconds = statistics.median((resolved - taken).total_seconds() for taken, resolved in rows)
    return timedelta(seconds=max(seconds, 60))
