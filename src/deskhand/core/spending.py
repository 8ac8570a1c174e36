"""What language models have cost, day by day. It counts dropped drafts and triage, which leave no turn."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, func, select

from deskhand.config import Settings
from deskhand.core.effort import Usage
from deskhand.store.schema import spending


def day_of(now: datetime, settings: Settings) -> date:
    return now.astimezone(ZoneInfo(settings.staff.timezone)).date()


def add(db: Connection, day: date, model: str, usage: Usage) -> None:
    row = spending.update().where(spending.c.day == day, spending.c.model == model)
    if not db.execute(
        row.values({name: spending.c[name] + more for name, more in vars(usage).items()})
    ).rowcount:
        db.execute(spending.insert(), {"day": day, "model": model, **vars(usage)})


def micros_on(db: Connection, day: date) -> int:
    return int(db.scalar(select(func.sum(spending.c.cost_micros)).where(spending.c.day == day)) or 0)
