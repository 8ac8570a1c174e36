"""What an order has been paid and given back, as Shopify has it now."""

from datetime import timedelta

from pydantic import AwareDatetime

from deskhand.connectors.shopify.api import Api
from deskhand.connectors.shopify.lines import FIRST_LINES, Lined
from deskhand.connectors.shopify.orders import ORDER_PREFIX
from deskhand.connectors.shopify.shapes import (
    DISPATCH,
    MONEY,
    TRANSACTION,
    Bag,
    Dispatch,
    Node,
    Shape,
    Transaction,
    total,
)
from deskhand.core.results import NeedsPerson
from deskhand.language import Phrase
from deskhand.skills.shop.ledger import Refund

NOTE = "Deskhand refund "
"""With our id after it, this is a refund's note: Shopify gives refunds no other place for one."""

MADE = f"id note transactions(first: 25) {{ nodes {{ {TRANSACTION} errorCode }} }}"

# A plan reads a copy from the start of its turn, and Shopify's clock is not ours.
_SURELY_SEEN = timedelta(minutes=10)

# `refunds` and `transactions` are plain lists, and without `first` they come whole.
_ACCOUNT = f"""query Account($id: ID!) {{
  order(id: $id) {{
    id presentmentCurrencyCode currentShippingPriceSet {{ {MONEY} }} disputes {{ status }}
    transactions {{ {TRANSACTION} createdAt gateway manualPaymentGateway parentTransaction {{ id }} }}
    refunds {{ {MADE} }}
    {DISPATCH} {FIRST_LINES}
  }}
}}"""


class Payment(Transaction):
    created_at: AwareDatetime
    gateway: str | None
    manual_payment_gateway: bool
    parent_transaction: Node | None


class _Transfer(Transaction):
    error_code: str | None


class _Transfers(Shape):
    nodes: list[_Transfer]


class Made(Node):
    note: str | None
    transactions: _Transfers


class _Dispute(Shape):
    status: str


class Account(Lined, Dispatch):
    presentment_currency_code: str
    current_shipping_price_set: Bag
    disputes: list[_Dispute]
    transactions: list[Payment]
    refunds: list[Made]

    def made_for(self, refund: Refund) -> Made | None:
        ours = (
            each for each in self.refunds if refund.id in (each.note or "") or each.id == refund.reference
        )
        return next(ours, None)

    def refunded_since(self, refund: Refund) -> int:
        """What has been given back by other means, and was not known when this refund was planned."""
        ours = [each for each in self.refunds if (each.note or "").startswith(NOTE)]
        known = {each.id for made in ours for each in made.transactions.nodes}
        others = [each for each in self.transactions if each.gives_back and each.id not in known]
        # An earlier refund of ours that staff paid here has no note, and `refunded_elsewhere` leaves it out.
        recent = (each for each in others if each.created_at > refund.created_at - _SURELY_SEEN)
        return min(total(others) - refund.refunded_elsewhere, total(recent))

    def left_of(self, payment: Payment) -> int:
        given_back = (
            each
            for each in self.transactions
            if each.gives_back and each.parent_transaction and each.parent_transaction.id == payment.id
        )
        return max(0, total([payment]) - total(given_back))

    @property
    def left(self) -> int:
        paid = total(each for each in self.transactions if each.is_payment)
        return paid - total(each for each in self.transactions if each.gives_back)


class _Found(Shape):
    order: Account | None


def read(api: Api, refund: Refund) -> Account:
    is_shopifys = (refund.payment or "").startswith(ORDER_PREFIX)
    if not (is_shopifys and (account := api.ask(_Found, _ACCOUNT, id=refund.payment).order)):
        raise by_hand("no_order")
    return account


def by_hand(why: str, **values: object) -> NeedsPerson:
    return NeedsPerson("", why=Phrase(f"shopify.{why}", **values))
