"""How long customers who were handed over waited for a person's first reply."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from sqlalchemy import Connection, Subquery, case, extract, func, select

from deskhand.core.names import Outcome
from deskhand.office.insight.endings import IS_STAFF_REPLY
from deskhand.office.insight.period import Period
from deskhand.office.insight.turns import taken_since
from deskhand.store.schema import events, turns

_BANDS_FROM_MINUTES = (0, 1, 5, 15, 60, 240)


@dataclass(frozen=True)
class Band:
    from_minutes: int

    under_minutes: int | None
    """Empty for the longest waits."""

    count: int


@dataclass(frozen=True)
class Waits:
    replied: int
    not_replied: int
    median_seconds: int | None
    nine_in_ten_seconds: int | None
    bands: Sequence[Band]


def waits(db: Connection, period: Period) -> Waits:
    seconds = _waited(period).c.seconds
    limits = [(seconds >= minutes * 60, minutes) for minutes in reversed(_BANDS_FROM_MINUTES)]
    banded = select(case(*limits, else_=0).label("band")).where(seconds.is_not(None)).subquery()
    counts = dict(db.execute(select(banded.c.band, func.count()).group_by(banded.c.band)).all())
    replied = sum(counts.values())

    def within(share: float) -> int | None:
        in_order = select(seconds).where(seconds.is_not(None)).order_by(seconds)
        return db.scalar(in_order.offset(math.ceil(replied * share) - 1).limit(1)) if replied else None

    return Waits(
        replied,
        db.scalar(select(func.count()).where(seconds.is_(None))) or 0,
        within(0.5),
        within(0.9),
        [
            Band(low, high, counts.get(low, 0))
            for low, high in zip_longest(_BANDS_FROM_MINUTES, _BANDS_FROM_MINUTES[1:])
        ],
    )


def _waited(period: Period) -> Subquery:
    """A row for each conversation's first handover in the period."""
    turn = turns.c
    handed_over = (
        select(
            turn.conversation_id,
            func.min(turn.answered_seq).label("seq"),
            func.min(turn.created_at).label("at"),
        )
        .where(taken_since(period.start), turn.outcome == Outcome.ESCALATE)
        .group_by(turn.conversation_id)
        .subquery()
    )
    reply = select(func.min(events.c.created_at)).where(
        events.c.conversation_id == handed_over.c.conversation_id,
        events.c.seq > handed_over.c.seq,
        IS_STAFF_REPLY,
    )
    seconds = extract("epoch", reply.scalar_subquery()) - extract("epoch", handed_over.c.at)
    return select(seconds.label("seconds")).select_from(handed_over).subquery()
