"""The parts that Shopify's answers share. What may be null must still be there, or the answer is broken."""

from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from deskhand.money import Money

T = TypeVar("T")

# Customers see, and are refunded in, the currency that they paid in.
MONEY = "presentmentMoney { amount currencyCode }"
PAGE = "pageInfo { hasNextPage endCursor }"
TRANSACTION = f"id kind status amountSet {{ {MONEY} }}"
PARCELS = "fulfillments { status createdAt deliveredAt trackingInfo { company number } }"

Amount = Annotated[Decimal, Field(ge=0, lt=10**14)]
Currency = Annotated[str, Field(pattern="^[A-Z]{3}$")]


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class Node(Shape):
    id: str


class PageInfo(Shape):
    has_next_page: bool
    end_cursor: str | None

    @model_validator(mode="after")
    def _leads_on(self) -> Self:
        if self.has_next_page and not self.end_cursor:
            raise ValueError("no cursor")
        return self


class Page(Shape, Generic[T]):
    nodes: list[T]
    page_info: PageInfo

    @property
    def next(self) -> str | None:
        return self.page_info.end_cursor if self.page_info.has_next_page else None


class Sum(Shape):
    amount: Amount
    currency_code: Currency


class Bag(Shape):
    presentment_money: Sum

    @property
    def money(self) -> Money:
        return Money.of(self.presentment_money.amount, self.presentment_money.currency_code)


class Transaction(Node):
    kind: str
    status: str
    amount_set: Bag

    @property
    def is_payment(self) -> bool:
        return self.kind in ("SALE", "CAPTURE") and self.status == "SUCCESS"

    @property
    def gives_back(self) -> bool:
        """A refund that has not surely failed counts, or the same money could be given twice."""
        return self.kind == "REFUND" and self.status != "FAILURE"


def total(transactions: Iterable[Transaction]) -> int:
    return sum(each.amount_set.money.minor for each in transactions)


class Tracking(Shape):
    company: str | None
    number: str | None


class Parcel(Shape):
    status: str
    created_at: AwareDatetime
    delivered_at: AwareDatetime | None
    tracking_info: list[Tracking]

    @property
    def stands(self) -> bool:
        return self.status not in ("CANCELLED", "ERROR", "FAILURE")


class Dispatch(Shape):
    """How far an order has got."""

    cancelled_at: AwareDatetime | None
    display_fulfillment_status: str
    fulfillments: list[Parcel]

    @property
    def is_untouched(self) -> bool:
        """Not once a warehouse has been asked to send it, although nothing may have left yet."""
        waiting = ("UNFULFILLED", "OPEN", "RESTOCKED", "ON_HOLD", "SCHEDULED", "REQUEST_DECLINED")
        return self.display_fulfillment_status in waiting and not any(p.stands for p in self.fulfillments)


DISPATCH = f"cancelledAt displayFulfillmentStatus {PARCELS}"


class UserError(Shape):
    message: str


class _Cause(Shape):
    code: str = "unnamed"


class _Error(Shape):
    message: str = ""
    extensions: _Cause = _Cause()


class _Budget(Shape):
    currently_available: float = Field(allow_inf_nan=False)
    restore_rate: float = Field(ge=1)


class _Cost(Shape):
    requested_query_cost: float = Field(default=0, allow_inf_nan=False)
    throttle_status: _Budget | None = None


class _Extensions(Shape):
    cost: _Cost = _Cost()


class Reply(Shape):
    data: Any = None
    errors: list[_Error] = []
    extensions: _Extensions = _Extensions()

    @property
    def pause(self) -> timedelta | None:
        """How long the budget needs to refill, if the call was throttled. That comes with status 200."""
        if not any("THROTTLED" in (each.extensions.code, each.message.upper()) for each in self.errors):
            return None
        cost, budget = self.extensions.cost.requested_query_cost, self.extensions.cost.throttle_status
        seconds = (cost - budget.currently_available) / budget.restore_rate if budget else 10
        return timedelta(seconds=min(max(seconds, 0), 3600))
