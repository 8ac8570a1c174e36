"""The sums behind a report. The database does them, so that no conversation is loaded."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Connection, cast, distinct, func, literal, select

from deskhand.core.names import ActionStatus
from deskhand.knowledge.classifier import NONE
from deskhand.office.insight.endings import Ending, ending
from deskhand.office.insight.period import Period
from deskhand.office.insight.turns import active_since, taken_since
from deskhand.office.paging import Condition
from deskhand.skills.shop.ledger import Stage
from deskhand.skills.shop.tables import refunds
from deskhand.store.schema import audit, conversations, feedback, jobs, spending, turns

Daily = list[int]
"""A figure for each day of the period."""

_MOST_RANKED = 8
_STARS = range(1, 6)


@dataclass(frozen=True)
class Rank:
    name: str
    conversations: int


@dataclass(frozen=True)
class Subjects:
    topics: Sequence[Rank]
    tools: Sequence[Rank]
    articles: Sequence[Rank]


@dataclass(frozen=True)
class Ratings:
    count: int
    average: float | None
    stars: Mapping[int, int]


@dataclass(frozen=True)
class Refunded:
    """In minor units, by the day that each refund was asked for. Those that failed are left out."""

    currency: str
    count: int
    paid: Daily
    pending: Daily


@dataclass(frozen=True)
class Errors:
    tool_failed: Daily
    outcome_unknown: Daily
    model_failed: Daily
    jobs_failing_now: int


@dataclass(frozen=True)
class ModelUse:
    model: str
    calls: int
    input_tokens: int
    output_tokens: int
    cost_micros: int


@dataclass(frozen=True)
class Cost:
    """In millionths of a US dollar."""

    micros: Daily
    models: Sequence[ModelUse]


def endings(db: Connection, period: Period) -> dict[Ending, Daily]:
    """By the day that each conversation began."""
    began = conversations.c.created_at
    # An order from another system is filed as a conversation, but nobody spoke in it.
    is_spoken = active_since(period.start) & (conversations.c.asked_seq > 0)
    found = _daily(db, period, began, ending(period.now), is_spoken)
    return {each: found[each] for each in Ending}


def subjects(db: Connection, period: Period, sure_from: float) -> Subjects:
    """A turn keeps its best guess at a topic, however poor. One that a model chose has no confidence."""
    turn = turns.c
    is_sure = func.coalesce(turn.confidence, 1) >= sure_from
    return Subjects(
        _ranked(db, period, turn.topic, is_sure, turn.topic != NONE),
        _ranked(db, period, turn.actions[0, "tool"].as_string()),
        _ranked(db, period, turn.sources[0, "title"].as_string()),
    )


def ratings(db: Connection, period: Period) -> Ratings:
    """A conversation counts once, with its latest."""
    given = feedback.c.rating.is_not(None), feedback.c.created_at >= period.start
    latest = (
        select(func.max(feedback.c.id)).where(*given).group_by(feedback.c.conversation_id).correlate(None)
    )
    counted = select(feedback.c.rating, func.count()).where(feedback.c.id.in_(latest))
    found = dict(db.execute(counted.group_by(feedback.c.rating)).all())
    count, total = sum(found.values()), sum(stars * times for stars, times in found.items())
    return Ratings(count, total / count if count else None, {stars: found.get(stars, 0) for stars in _STARS})


def refunded(db: Connection, period: Period) -> list[Refunded]:
    """One for each currency."""
    refund = refunds.c
    stands = (refund.stage != Stage.FAILED) & (refund.created_at >= period.start)
    found = []
    for currency, count in db.execute(
        select(refund.currency, func.count()).where(stands).group_by(refund.currency)
    ).all():
        which = stands & (refund.currency == currency)
        is_paid = _daily(db, period, refund.created_at, refund.stage == Stage.DONE, which, refund.amount)
        found.append(Refunded(currency, count, is_paid[True], is_paid[False]))
    return found


def errors(db: Connection, period: Period) -> Errors:
    went_wrong = audit.c.event.in_([ActionStatus.FAILED, ActionStatus.UNKNOWN])
    tools = _daily(db, period, audit.c.at, audit.c.event, went_wrong)
    fell_back = taken_since(period.start) & (turns.c.brain == "fallback")
    brains = _daily(db, period, turns.c.created_at, turns.c.brain, fell_back)
    failing = db.scalar(select(func.count(jobs.c.last_error))) or 0
    return Errors(tools[ActionStatus.FAILED], tools[ActionStatus.UNKNOWN], brains["fallback"], failing)


def cost(db: Connection, period: Period) -> Cost:
    spent, lately = spending.c, spending.c.day >= period.days[0]
    by_day = select(spent.day, _total(spent.cost_micros)).where(lately).group_by(spent.day)
    sums = map(_total, (spent.model_calls, spent.input_tokens, spent.output_tokens, spent.cost_micros))
    by_model = select(spent.model, *sums).where(lately).group_by(spent.model).order_by(spent.model)
    micros = dict(db.execute(by_day).all())
    return Cost([micros.get(day, 0) for day in period.days], [ModelUse(*row) for row in db.execute(by_model)])


def _daily(
    db: Connection,
    period: Period,
    moment: ColumnElement[datetime],
    kind: ColumnElement[Any],
    which: Condition,
    amount: ColumnElement[int] | None = None,
) -> defaultdict[Any, Daily]:
    """Counts rows, or adds up their amounts, for each kind and day."""
    each = literal(1) if amount is None else amount
    chosen = select(kind.label("kind"), period.place_of(moment).label("place"), each.label("amount"))
    rows = chosen.where(which, moment >= period.start).subquery().c
    found: defaultdict[Any, Daily] = defaultdict(lambda: [0] * len(period.days))
    for name, place, total in db.execute(
        select(rows.kind, rows.place, _total(rows.amount)).group_by(rows.kind, rows.place)
    ):
        found[name][place] = total
    return found


def _ranked(db: Connection, period: Period, name: ColumnElement[str], *conditions: Condition) -> list[Rank]:
    named = select(name.label("name"), turns.c.conversation_id)
    rows = named.where(taken_since(period.start), name.is_not(None), *conditions).subquery().c
    count = func.count(distinct(rows.conversation_id))
    ranked = select(rows.name, count).group_by(rows.name).order_by(count.desc(), rows.name)
    return [Rank(*row) for row in db.execute(ranked.limit(_MOST_RANKED))]


def _total(column: ColumnElement[int]) -> ColumnElement[int]:
    """PostgreSQL sums big integers as decimals, which JSON would show as text."""
    return cast(func.sum(column), BigInteger)
