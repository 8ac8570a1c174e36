"""Gaps as staff see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, Select, distinct, func, select

from deskhand.errors import NotFound
from deskhand.language.text import shorten, words
from deskhand.office.insight.grouping import GapStatus
from deskhand.office.insight.turns import messages_of, text_of
from deskhand.store.tables.insight import gaps, reviews

LONGEST_QUESTION = 300
PAGE_SIZE = 25

_LATEST_READ = 20
_LARGEST_ID = 2**31 - 1


@dataclass(frozen=True)
class Question:
    text: str
    conversation: str
    asked_at: datetime


@dataclass(frozen=True)
class Gap:
    id: int
    status: GapStatus
    language: str
    conversations: int
    last_asked_at: datetime

    questions: Sequence[Question]
    """The latest, each wording once."""

    article: str | None
    topic: str | None
    closed_by: str | None
    closed_at: datetime | None


def page(db: Connection, status: GapStatus, number: int) -> list[Gap]:
    """Open ones by how many asked, and the others by when they were dealt with."""
    found = _summed().where(gaps.c.status == status)
    column = found.selected_columns
    first = column.conversations if status is GapStatus.OPEN else column.closed_at
    ordered = found.order_by(first.desc(), column.last_asked_at.desc(), column.id.desc())
    rows = db.execute(ordered.offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE)).all()
    return [_gap(db, row) for row in rows]


def counts(db: Connection) -> dict[GapStatus, int]:
    found = dict(db.execute(select(gaps.c.status, func.count()).group_by(gaps.c.status)).all())
    return {status: found.get(status, 0) for status in GapStatus}


def get(db: Connection, gap: int) -> Gap:
    row = db.execute(_summed().where(gaps.c.id == gap)).first() if 0 < gap <= _LARGEST_ID else None
    if row is None:
        raise NotFound("There is no such gap.")
    return _gap(db, row)


def _summed() -> Select[Any]:
    own = (column for column in gaps.c if column.name in Gap.__dataclass_fields__)
    asked = func.count(distinct(reviews.c.conversation_id)).label("conversations")
    latest = func.max(reviews.c.asked_at).label("last_asked_at")
    return select(*own, asked, latest).join_from(gaps, reviews).group_by(gaps.c.id)


def _gap(db: Connection, row: Row[Any]) -> Gap:
    fields = row._asdict()
    fields.update(status=GapStatus(row.status), questions=_questions(db, row.id))
    return Gap(**fields)


def _questions(db: Connection, gap: int) -> list[Question]:
    asked = select(reviews).where(reviews.c.gap_id == gap).order_by(reviews.c.asked_at.desc())
    by_wording: dict[tuple[str, ...], Question] = {}
    for row in db.execute(asked.limit(_LATEST_READ)).all():
        text = shorten(text_of(messages_of(db, row.conversation_id, row.answered_seq)), LONGEST_QUESTION)
        by_wording.setdefault(tuple(words(text)), Question(text, row.conversation_id, row.asked_at))
    return list(by_wording.values())
