"""An amount of money: a whole number of minor units, such as cents, and a currency."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cache


@dataclass(frozen=True, slots=True)
class Money:
    minor: int
    currency: str = "USD"

    @staticmethod
    def of(amount: Decimal | str | int, currency: str = "USD") -> "Money":
        """From major units: `Money.of("41.43")`."""
        minor = Decimal(amount).scaleb(decimal_places(currency))
        return Money(int(minor.to_integral_value(ROUND_HALF_UP)), currency)

    @property
    def amount(self) -> Decimal:
        return Decimal(self.minor).scaleb(-decimal_places(self.currency))

    def __str__(self) -> str:
        return str(self.amount)


@cache
def decimal_places(currency: str) -> int:
    from babel.numbers import get_currency_precision

    return get_currency_precision(currency)


@cache
def is_currency(code: str) -> bool:
    from babel import numbers

    return numbers.is_currency(code)
