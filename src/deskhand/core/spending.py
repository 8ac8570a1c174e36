"""What language models have cost, day by day. It counts dropped drafts and triage, which leave no turn."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, bindparam, func, select

from deskhand.config import Settings
from deskhand.core.effort import Usage
from deskhand.store.schema import spending

_ADD = (
    spending.update()
    .where(spending.c.day == bindparam("on"), spending.c.model == bindparam("by"))
    .values({name: spending.c[name] + bindparam(f"more_{name}") for name in vars(Usage())})
)


def day_of(now: datetime, settings: Settings) -> date:
    return now.astimezone(ZoneInfo(settings.staff.timezone)).date()


def add(db: Connection, day: date, model: str, usage: Usage) -> None:
    more = {f"more_{name}": count for name, count in vars(usage).items()}
    if not db.execute(_ADD, more | {"on": day, "by": model}).rowcount:
        db.execute(spending.insert(), {"day": day, "model": model, **vars(usage)})


def micros_on(db: Connection, day: date) -> int:
    return int(db.scalar(select(func.sum(spending.c.cost_micros)).where(spending.c.day == day)) or 0)
