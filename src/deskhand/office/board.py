"""The kitchen's view of a service: what to cook, what has just left, and what is running out."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from deskhand.office.kitchen import LOW_STOCK, Stock
from deskhand.office.slips import Slip, slips
from deskhand.skills.restaurant.orders import Stage
from deskhand.skills.restaurant.tables import food_orders, menu

_MOST_OPEN, _MOST_FINISHED = 100, 8
_LATELY = timedelta(hours=1)
# Finished orders are looked for among only so many, so that years of them cost nothing.
_LATEST_ORDERS = 1_000


@dataclass(frozen=True)
class Board:
    new: list[Slip]
    preparing: list[Slip]

    finished: list[Slip]
    """Served or cancelled lately, the latest first."""

    counts: dict[str, int]
    """Of open orders by stage, with those that there is no room to show."""

    running_out: list[Stock]


def read(db: Connection, now: datetime) -> Board:
    column = food_orders.c
    is_open = column.status.in_([Stage.PLACED, Stage.PREPARING])
    is_recent = column.serial > select(func.max(column.serial) - _LATEST_ORDERS).scalar_subquery()
    lately = is_recent & ~is_open & (column.updated_at > now - _LATELY)
    counts = db.execute(select(column.status, func.count()).where(is_open).group_by(column.status))
    low = db.execute(select(menu).where(menu.c.stock <= LOW_STOCK).order_by(menu.c.stock, menu.c.place))
    return Board(
        slips(db, column.status == Stage.PLACED, column.serial, _MOST_OPEN),
        slips(db, column.status == Stage.PREPARING, column.serial, _MOST_OPEN),
        slips(db, lately, column.updated_at.desc(), _MOST_FINISHED),
        dict(counts.all()),
        [Stock(row.name, row.option_of, row.stock) for row in low],
    )
