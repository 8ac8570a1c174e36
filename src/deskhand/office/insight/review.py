"""Reads past turns, once each, for what SQL cannot see: thanks, and questions that found no answer.

It happens when staff look, so that no customer waits for it.
"""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, Text, and_, cast, exists, func, or_, select

from deskhand.brains.local.cues import Cue
from deskhand.brains.local.sorter import Sorter
from deskhand.core import spoken
from deskhand.core.names import Outcome, Reason
from deskhand.core.wiring import Wiring
from deskhand.desk import Desk
from deskhand.language.yes_no import yes_or_no
from deskhand.office.insight.grouping import Groups, Meaning, meaning_of
from deskhand.office.insight.period import Span
from deskhand.office.insight.turns import has_substance, is_an_answer, messages_of, taken_since, text_of
from deskhand.office.paging import Condition
from deskhand.store.schema import turns
from deskhand.store.tables.insight import reviews

MOST_AT_ONCE = 1000

_ROWS_A_TRANSACTION = 50
_DECLINED_ON_PURPOSE = ("guard: % blocked", "identity: ", "settle: ", "hand over: ", "local: not handled")
_GRATEFUL = frozenset({Cue.THANKS, Cue.SOLVED})
_UNSATISFIED = frozenset({Cue.DID_NOT_HELP, Cue.WAITED, Cue.CANCEL, Cue.FURY})


@dataclass(frozen=True)
class _Turn:
    conversation: str
    answered_seq: int
    asked_at: datetime
    is_unanswered: bool
    text: str
    language: str


@dataclass(frozen=True)
class _Review:
    turn: _Turn
    is_thanks: bool = False
    question: Meaning | None = None


async def catch_up(desk: Desk) -> bool:
    """Reads the latest turns that are still unread. False if there were too many for one go."""
    wiring = desk.wiring
    unread = await wiring.database.read(lambda db: _unread(db, wiring))
    codes = {turn.language for turn in unread}
    sorters = {code: await desk.engine.sorter(wiring.languages[code]) for code in codes}
    for first in range(0, len(unread), _ROWS_A_TRANSACTION):
        await asyncio.to_thread(_review_all, unread[first : first + _ROWS_A_TRANSACTION], sorters, wiring)
    return len(unread) < MOST_AT_ONCE


def _unread(db: Connection, wiring: Wiring) -> list[_Turn]:
    turn, since = turns.c, wiring.clock() - timedelta(days=max(Span))
    wanted = select(turn.conversation_id, turn.answered_seq, turn.created_at, _is_unanswered()).where(
        taken_since(since),
        ~exists().where(
            reviews.c.conversation_id == turn.conversation_id, reviews.c.answered_seq == turn.answered_seq
        ),
        _is_unanswered() | _is_talk_after_an_answer(),
    )
    latest = wanted.order_by(turn.created_at.desc(), turn.answered_seq.desc()).limit(MOST_AT_ONCE)
    found = []
    for conversation, seq, at, is_unanswered in reversed(db.execute(latest).all()):
        messages = messages_of(db, conversation, seq)
        language = spoken.at_end_of(messages, wiring).language.code
        found.append(_Turn(conversation, seq, at, is_unanswered, text_of(messages), language))
    return found


def _is_unanswered() -> Condition:
    on_purpose = or_(*map(_decided, _DECLINED_ON_PURPOSE))
    is_declined = and_(
        turns.c.outcome == Outcome.DECLINE, func.json_array_length(turns.c.actions) == 0, ~on_purpose
    )
    return is_declined | _decided(f'hand over: {Reason.UNKNOWN}"')


def _decided(start: str) -> Condition:
    return cast(turns.c.decisions, Text).like(f'%"{start}%')


def _is_talk_after_an_answer() -> Condition:
    """An "ok" may come between the answer and the thanks, but a refusal or a question of ours may not."""
    before = turns.alias()
    was_answered = (
        select(is_an_answer(before))
        .where(
            before.c.conversation_id == turns.c.conversation_id,
            before.c.answered_seq < turns.c.answered_seq,
            (before.c.outcome != Outcome.ANSWER) | has_substance(before),
        )
        .order_by(before.c.answered_seq.desc())
        .limit(1)
    )
    is_talk = (turns.c.outcome == Outcome.ANSWER) & ~has_substance()
    return is_talk & was_answered.scalar_subquery()


def _review_all(unread: Sequence[_Turn], sorters: Mapping[str, Sorter], wiring: Wiring) -> None:
    read = [_review(turn, sorters[turn.language]) for turn in unread]
    with wiring.database.writing() as db:
        groups = Groups(db)
        for review in read:
            _save(db, review, groups)


def _review(turn: _Turn, sorter: Sorter) -> _Review:
    noticed = sorter.cues.notice(sorter.mend(turn.text))
    if turn.is_unanswered:
        is_fair = noticed.rest and Cue.OFF_TOPIC not in noticed
        return _Review(turn, question=meaning_of(noticed.rest, sorter) if is_fair else None)
    is_pleased = bool(noticed.cues & _GRATEFUL) and not noticed.cues & _UNSATISFIED
    is_no_thanks = Cue.SOLVED not in noticed and yes_or_no(turn.text, sorter.language) is False
    return _Review(turn, is_thanks=is_pleased and not is_no_thanks)


def _save(db: Connection, review: _Review, groups: Groups) -> None:
    turn = review.turn
    key = {"conversation_id": turn.conversation, "answered_seq": turn.answered_seq}
    # A colleague may have looked at the same moment.
    if db.execute(select(reviews).filter_by(**key)).first() is None:
        gap = groups.gap_for(review.question) if review.question else None
        found = {"is_thanks": review.is_thanks, "gap_id": gap, "asked_at": turn.asked_at}
        db.execute(reviews.insert(), key | found)
