"""Cancels an order at Shopify. That takes no idempotency key, so the order is always looked at first."""

from deskhand.connectors.shopify.api import Api
from deskhand.connectors.shopify.shapes import (
    DISPATCH,
    TRANSACTION,
    Dispatch,
    Shape,
    Transaction,
    UserError,
    total,
)
from deskhand.core.results import Refused
from deskhand.language import Phrase

_STANDING = f"query Standing($id: ID!) {{ order(id: $id) {{ {DISPATCH} transactions {{ {TRANSACTION} }} }} }}"
# A refund made here could not be told from one made by staff, so the money goes back by `refundCreate`.
_CANCEL = """mutation Cancel($id: ID!) {
  orderCancel(
    orderId: $id, reason: CUSTOMER, restock: true, notifyCustomer: false,
    refundMethod: {originalPaymentMethodsRefund: false}, staffNote: "Asked for through Deskhand."
  ) { orderCancelUserErrors { message } }
}"""


class _Order(Dispatch):
    transactions: list[Transaction]

    @property
    def holds_money(self) -> bool:
        paid = total(each for each in self.transactions if each.is_payment)
        return paid > total(each for each in self.transactions if each.gives_back)


class _Standing(Shape):
    order: _Order | None


class _Outcome(Shape):
    order_cancel_user_errors: list[UserError]


class _Cancelled(Shape):
    order_cancel: _Outcome


def cancel(api: Api, order_id: str, *, with_refund: bool) -> bool:
    order = _look(api, order_id)
    if order.cancelled_at:
        return True
    if not order.is_untouched:
        raise Refused(Phrase("shopify.dispatched"))
    if order.holds_money and not with_refund:
        raise Refused(Phrase("shopify.paid_since"))
    if errors := api.ask(_Cancelled, _CANCEL, id=order_id).order_cancel.order_cancel_user_errors:
        raise Refused(Phrase("shopify.rejected", message=errors[0].message))
    # Shopify cancels in a job of its own, which may or may not have run by now.
    return _look(api, order_id).cancelled_at is not None


def _look(api: Api, order_id: str) -> _Order:
    if (order := api.ask(_Standing, _STANDING, id=order_id).order) is None:
        raise Refused(Phrase("shopify.no_order"))
    return order
