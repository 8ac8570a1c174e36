"""How the desk has done lately."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection

from deskhand.desk import Desk
from deskhand.office.insight import figures, review
from deskhand.office.insight.endings import Ending
from deskhand.office.insight.figures import Cost, Daily, Errors, Ratings, Refunded, Subjects
from deskhand.office.insight.period import Period, Span
from deskhand.office.insight.waits import Waits, waits


@dataclass(frozen=True)
class Report:
    """Each list of numbers has one for each of `days`."""

    days: Sequence[date]
    conversations: int
    outcomes: Mapping[Ending, int]
    volume: Mapping[Ending, Daily]
    subjects: Subjects
    ratings: Ratings
    waits: Waits
    refunds: Sequence[Refunded]
    errors: Errors
    cost: Cost

    is_complete: bool
    """False while a backlog of turns is still to be read for thanks. Each report reads more of it."""


async def report(desk: Desk, span: Span) -> Report:
    period, sure_from = Period.ending_today(span, desk.wiring), (await desk.engine.sorter()).topics.threshold
    is_complete = await review.catch_up(desk)

    def read(db: Connection) -> Report:
        volume = figures.endings(db, period)
        outcomes = {ending: sum(daily) for ending, daily in volume.items()}
        return Report(
            days=period.days,
            conversations=sum(outcomes.values()),
            outcomes=outcomes,
            volume=volume,
            subjects=figures.subjects(db, period, sure_from),
            ratings=figures.ratings(db, period),
            waits=waits(db, period),
            refunds=figures.refunded(db, period),
            errors=figures.errors(db, period),
            cost=figures.cost(db, period),
            is_complete=is_complete,
        )

    return await desk.wiring.database.read(read)
