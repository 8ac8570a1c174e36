"""Pays refunds through Stripe, and finds them there again by our own id."""

import re

from deskhand.connectors.stripe import amounts, api
from deskhand.connectors.stripe.api import Api, Rejected
from deskhand.core.results import NeedsPerson, Refused, Stop, Unavailable
from deskhand.language import Phrase
from deskhand.skills.shop.ledger import Refund
from deskhand.skills.shop.service import Payout

OUR_ID = "deskhand_refund"
"""The key of a refund's metadata that holds our id for it."""

PAYMENT_PREFIXES = ("pi_", "ch_", "py_")

_PAYMENT_ID = re.compile(rf"({'|'.join(PAYMENT_PREFIXES)})\w+", re.ASCII)
# The money has gone back already, or is the bank's to decide, so paying by hand would pay twice.
_NOT_OWED = ("charge_already_refunded", "charge_disputed", "refund_disputed_payment", "amount_too_large")


class Gateway:
    def __init__(self, stripe: Api, order_metadata: str | None) -> None:
        self._stripe, self._order_metadata = stripe, order_metadata

    def refund(self, refund: Refund) -> Payout:
        if (amount := amounts.for_stripe(refund.amount)) is None:
            raise _by_hand("inexact")
        try:
            payment = self._stripe.payment(self._payment_id(refund))
            # An amount is sent without its currency, so 500 yen would be paid as five dollars.
            if payment.currency.upper() != refund.amount.currency:
                raise _by_hand("other_currency", payment=payment.id, currency=payment.currency.upper())
            metadata = {OUR_ID: refund.id, "deskhand_order": refund.order[:500]}
            return _as_payout(self._stripe.create_refund(payment.id, amount, metadata, key=refund.id))
        except Rejected as rejection:
            raise _meaning(rejection) from None

    def find(self, refund: Refund) -> Payout | None:
        try:
            if refund.reference:
                return _as_payout(self._stripe.refund(refund.reference))
            made = self._stripe.refunds_of(self._payment_id(refund))
            ours = next((each for each in made if (each.metadata or {}).get(OUR_ID) == refund.id), None)
        except Rejected as rejection:
            raise _by_hand("rejected", message=rejection.message) from None
        return _as_payout(ours) if ours else None

    def _payment_id(self, refund: Refund) -> str:
        if refund.payment and _PAYMENT_ID.fullmatch(refund.payment):
            return refund.payment
        if not (key := self._order_metadata):
            raise _by_hand("no_payment")
        found = [
            payment.id
            for number in dict.fromkeys((refund.order, refund.order.removeprefix("#")))
            for payment in self._stripe.payments_with(key, number)
            if payment.metadata.get(key) == number
        ]
        if len(found) != 1:
            raise _by_hand("several_found" if found else "none_found", name=key)
        return found[0]


def _as_payout(made: api.Refund) -> Payout:
    if made.status == "succeeded":
        return Payout("done", made.id)
    if made.status in ("failed", "canceled"):
        return Payout("failed", made.id, f"Stripe: {made.failure_reason or made.status}.")
    # Any other wait, such as for funds in the balance, does not end by itself.
    cause = made.pending_reason if made.status == "pending" else made.status
    return Payout(
        "pending", made.id, "" if cause in (None, "processing", "charge_pending") else f"Stripe: {cause}."
    )


def _meaning(rejection: Rejected) -> Stop:
    if rejection.code == "balance_insufficient":
        return Unavailable("The balance at Stripe is too low for this refund.")
    if rejection.code in _NOT_OWED or rejection.parameter == "amount":
        return Refused(Phrase("stripe.rejected", message=rejection.message))
    return _by_hand("rejected", message=rejection.message)


def _by_hand(why: str, **values: object) -> NeedsPerson:
    return NeedsPerson("", why=Phrase(f"stripe.{why}", **values))
