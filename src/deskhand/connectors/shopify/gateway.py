"""Pays refunds through Shopify, and finds them there again by our own id."""

from deskhand.connectors.shopify import account
from deskhand.connectors.shopify.account import MADE, Made, by_hand
from deskhand.connectors.shopify.api import Api
from deskhand.connectors.shopify.drafting import draft
from deskhand.connectors.shopify.shapes import Shape, UserError, total
from deskhand.core.results import NeedsPerson, Unavailable
from deskhand.skills.shop.ledger import Refund, Stage
from deskhand.skills.shop.service import Payout

_REFUND = f"""mutation Refund($input: RefundInput!, $key: String!) {{
  refundCreate(input: $input) @idempotent(key: $key) {{ refund {{ {MADE} }} userErrors {{ message }} }}
}}"""


class _Outcome(Shape):
    refund: Made | None
    user_errors: list[UserError]


class _Refunded(Shape):
    refund_create: _Outcome


class Gateway:
    def __init__(self, api: Api) -> None:
        self._api = api

    def find(self, refund: Refund) -> Payout | None:
        if (made := account.read(self._api, refund).made_for(refund)) is None:
            return None
        if (payout := _as_payout(made, refund)) is None:
            raise by_hand("unclear", statuses=_statuses(made))
        return payout

    def refund(self, refund: Refund) -> Payout:
        try:
            made = self._make(refund)
        except NeedsPerson as need:
            # An earlier request may still be at work, and Shopify's "in progress" has no code to tell it by.
            # So a repeat is never left for staff to pay: they take it over, which waits for stragglers.
            if refund.stage is Stage.SENDING:
                raise Unavailable(need.why) from None
            raise
        # One that is unclear exists, and must not be paid afresh. The next `find` gives it to staff.
        return _as_payout(made, refund) or Payout("pending", made.id)

    def _make(self, refund: Refund) -> Made:
        now = account.read(self._api, refund)
        if made := now.made_for(refund):
            return made
        wanted = draft(refund, now, now.all_lines(self._api))
        outcome = self._api.ask(_Refunded, _REFUND, input=wanted, key=refund.id).refund_create
        # A gateway's error can come back as a user error and still leave a record.
        if made := outcome.refund or account.read(self._api, refund).made_for(refund):
            return made
        if not outcome.user_errors:
            raise Unavailable("Shopify answered with neither a refund nor an error.")
        raise by_hand("rejected", message=outcome.user_errors[0].message)


def _as_payout(made: Made, refund: Refund) -> Payout | None:
    """A refund's record proves nothing, and only its transactions do. None if they tell no clear story."""
    transactions = made.transactions.nodes
    statuses = {each.status for each in transactions}
    if total(transactions) != refund.amount.minor:
        return None
    if statuses == {"SUCCESS"}:
        return Payout("done", made.id)
    if statuses == {"FAILURE"}:
        return Payout("failed", made.id, f"Shopify: {_statuses(made)}.")
    return Payout("pending", made.id) if statuses & {"PENDING", "AWAITING_RESPONSE"} else None


def _statuses(made: Made) -> str:
    return ", ".join(
        f"{each.amount_set.money} {each.error_code or each.status}" for each in made.transactions.nodes
    )
