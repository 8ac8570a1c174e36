"""The refunds made here, and what they leave of an order."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto

from sqlalchemy import ColumnElement, Connection, select

from deskhand.core import actions
from deskhand.core.actions import Action
from deskhand.core.names import ActionStatus
from deskhand.money import Money
from deskhand.skills.shop.orders import Line, Order, cost, minor
from deskhand.skills.shop.tables import refunds
from deskhand.store import schema


class Stage(StrEnum):
    AWAITING_GOODS = auto()
    TO_PAY = auto()
    TO_SEND = auto()

    SENDING = auto()
    """The gateway may have it, and has given no clear answer yet."""

    ACCEPTED = auto()
    """The gateway has it, and calls it pending."""

    RECALLING = auto()
    """Staff want it back. It is sent no more, and is theirs once the gateway says that it made nothing."""

    UNKNOWN = auto()
    DONE = auto()
    FAILED = auto()

    @property
    def status(self) -> str:
        """As customers and exports have it."""
        return self.value if self in (Stage.DONE, Stage.FAILED) else "pending"


@dataclass(frozen=True, kw_only=True)
class Refund:
    id: str
    """The id of the action that made it."""

    order: str
    customer_id: str
    amount: Money
    stage: Stage

    units: dict[str, int]
    """How many of each line, by its SKU or else its name."""

    items: str
    reason: str | None

    refunded_elsewhere: int
    """What the shop had refunded by other means when this was made."""

    created_at: datetime

    payment: str | None = None
    """The order's `payment`."""

    reference: str | None = None
    """The gateway's own id for the refund."""

    note: str | None = None
    """What staff have been told of it at this stage."""

    @property
    def short_id(self) -> str:
        return self.id[:8]


@dataclass(frozen=True)
class Balance:
    order: Order

    made: list[Refund]
    """Every refund that has not failed. One that is still to be paid counts in full."""

    @staticmethod
    def of(db: Connection, order: Order) -> "Balance":
        return Balance(
            order, where(db, refunds.c.order_number == order.number, refunds.c.stage != Stage.FAILED)
        )

    @property
    def elsewhere(self) -> int:
        """Refunded by other means. The shop's figure comes to include ours, which count only once."""
        ours = sum(each.amount.minor for each in self.made if each.stage is not Stage.AWAITING_GOODS)
        return max([0, minor(self.order.refunded) - ours, *(each.refunded_elsewhere for each in self.made)])

    @property
    def is_in_doubt(self) -> bool:
        """Whether the shop shows a refund that ours do not explain, and which may be for any of the goods."""
        paid = sum(each.amount.minor for each in self.made if each.stage is Stage.DONE)
        return self.elsewhere > 0 or minor(self.order.refunded) > paid

    @property
    def refunded(self) -> int:
        return self.elsewhere + sum(each.amount.minor for each in self.made)

    @property
    def left(self) -> int:
        return max(0, self.order.total.minor - self.refunded) if self.order.paid else 0

    @property
    def units_left(self) -> Counter[str]:
        bought = sum((Counter({line.key: line.quantity}) for line in self.order.lines), Counter[str]())
        return bought - sum((Counter(each.units) for each in self.made), Counter[str]())

    def worth(self, units: Counter[str]) -> Money:
        """The units' share of what was paid for goods. The last refund takes the rest, with the shipping."""
        order = self.order
        if units == self.units_left:
            return Money(self.left, order.total.currency)
        share = 0
        goods, whole = max(0, order.total.minor - minor(order.shipping)), sum(map(_value, order.lines))
        for key, count in units.items():
            lines = [line for line in order.lines if line.key == key]
            share += (
                goods * sum(map(_value, lines)) * count // (sum(each.quantity for each in lines) * whole or 1)
            )
        return Money(min(share, self.left), order.total.currency)


def add(db: Connection, refund: Refund) -> None:
    row = vars(refund) | {"amount": refund.amount.minor, "currency": refund.amount.currency}
    row["order_number"] = row.pop("order")
    db.execute(refunds.insert(), row | {"updated_at": refund.created_at})


def advance(db: Connection, refund: Refund, stage: Stage, now: datetime) -> None:
    """Call it in the transaction that read the refund."""
    annotate(db, refund, stage=stage, updated_at=now, note=None)


def annotate(db: Connection, refund: Refund, **columns: object) -> None:
    db.execute(refunds.update().where(refunds.c.id == refund.id), columns)


def time_at_stage(db: Connection, refund: Refund, now: datetime) -> timedelta:
    since: datetime = db.execute(select(refunds.c.updated_at).where(refunds.c.id == refund.id)).scalar_one()
    return now - since


def get(db: Connection, refund_id: str) -> Refund:
    return where(db, refunds.c.id == refund_id)[0]


def of_customer(db: Connection, customer_id: str) -> list[Refund]:
    return where(db, refunds.c.customer_id == customer_id)


def put_to_staff(db: Connection, customer_id: str, status: ActionStatus) -> list[Action]:
    """Requests for money that needed approval. They are no refunds unless they get it."""
    column = schema.actions.c
    theirs = column.customer_id == customer_id
    return actions.where(
        db, theirs, column.status == status, column.amount > 0, column.decide_by.is_not(None)
    )


def where(db: Connection, *conditions: ColumnElement[bool]) -> list[Refund]:
    same = Refund.__dataclass_fields__.keys() - {"order", "amount", "stage"}
    return [
        Refund(
            **{name: row[name] for name in same},
            order=row["order_number"],
            amount=Money(row["amount"], row["currency"]),
            stage=Stage(row["stage"]),
        )
        for row in db.execute(select(refunds).where(*conditions).order_by(refunds.c.created_at)).mappings()
    ]


def _value(line: Line) -> int:
    return max(0, cost(line))
