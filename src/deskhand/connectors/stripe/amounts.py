"""Amounts as Stripe counts them, which for some currencies is not in their minor units."""

from deskhand.money import Money

# From docs.stripe.com/currencies. ISK and UGX have no decimals either, but Stripe still counts hundredths.
_WHOLE = {
    "BIF",
    "CLP",
    "DJF",
    "GNF",
    "JPY",
    "KMF",
    "KRW",
    "MGA",
    "PYG",
    "RWF",
    "VND",
    "VUV",
    "XAF",
    "XOF",
    "XPF",
}
_THOUSANDTHS = {"BHD", "JOD", "KWD", "OMR", "TND"}


def for_stripe(money: Money) -> int | None:
    """None if Stripe cannot pay exactly that. It takes thousandths only in tens."""
    places, step = (
        (0, 1) if money.currency in _WHOLE else (3, 10) if money.currency in _THOUSANDTHS else (2, 1)
    )
    units = money.amount.scaleb(places)
    return None if units % step else int(units)
