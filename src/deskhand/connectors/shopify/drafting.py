"""Turns a refund into `refundCreate`'s input, or finds that it is for staff to look at."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from deskhand.connectors.shopify.account import NOTE, Account, by_hand
from deskhand.connectors.shopify.lines import LineItem
from deskhand.money import Money
from deskhand.skills.shop.ledger import Refund

# These are refunded first, so that a return cannot turn them into cash.
_VOUCHERS = ("gift_card", "shopify_store_credit")


def draft(refund: Refund, account: Account, lines: Sequence[LineItem]) -> dict[str, Any]:
    _check(refund, account)
    made = {
        "orderId": account.id,
        "currency": refund.amount.currency,
        "note": NOTE + refund.id,
        "notify": False,
        "transactions": _transactions(refund, account),
    }
    if account.cancelled_at:
        return made  # Cancelling has taken the goods off the order already.
    takes_shipping = refund.amount.minor == account.left and account.current_shipping_price_set.money.minor
    shipping = {"shipping": {"fullRefund": True}} if takes_shipping else {}
    return made | shipping | {"refundLineItems": _goods(refund, lines)}


def _check(refund: Refund, account: Account) -> None:
    """Days may have passed since the yes, as when goods had to come back."""
    currency = account.presentment_currency_code
    if currency != refund.amount.currency:
        raise by_hand("other_currency", currency=currency)
    if (since := account.refunded_since(refund)) > 0:
        raise by_hand("refunded_since", amount=Money(since, currency))
    if any(each.status != "WON" for each in account.disputes):
        raise by_hand("disputed")
    if any(each.stands and each.created_at > refund.created_at for each in account.fulfillments):
        raise by_hand("dispatched")
    if refund.amount.minor > account.left:
        raise by_hand("too_little")


def _transactions(refund: Refund, account: Account) -> list[dict[str, Any]]:
    """Without these, Shopify would only record the goods as refunded."""
    payments = [each for each in account.transactions if each.is_payment]
    owed, shares = refund.amount.minor, []
    for payment in sorted(payments, key=lambda each: (each.gateway not in _VOUCHERS, each.id)):
        if not (share := min(owed, account.left_of(payment))):
            continue
        # Shopify would call a refund of cash or a bank transfer a success, and move nothing.
        if payment.manual_payment_gateway or not payment.gateway:
            raise by_hand("manual")
        owed -= share
        source = {"orderId": account.id, "parentId": payment.id, "gateway": payment.gateway}
        shares.append(source | {"kind": "REFUND", "amount": str(Money(share, refund.amount.currency))})
    return shares


def _goods(refund: Refund, lines: Sequence[LineItem]) -> list[dict[str, Any]]:
    """Nothing is restocked: only staff know what state it is in, and where."""
    wanted, goods = Counter(refund.units), []
    for line in lines:
        key = line.sku or line.name
        if count := min(wanted[key], line.refundable_quantity):
            wanted[key] -= count
            goods.append({"lineItemId": line.id, "quantity": count, "restockType": "NO_RESTOCK"})
    if wanted.total():
        raise by_hand("goods_refunded")
    return goods
