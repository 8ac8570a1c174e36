"""Numbers and amounts as people save them: 1,234.56, 1.234,56, 1 234,56 €."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from typing import Literal

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.numbers import get_currency_symbol, get_territory_currencies

from deskhand.errors import InputError
from deskhand.money import Money, decimal_places, is_currency
from deskhand.sheets.cells import Typed

DecimalMark = Literal["point", "comma"]

LARGEST = 10**12
_SIGNED = re.compile(r"(\D*?)([.,]?\d(?:[\d.,'’\s]*\d)?)(\D*)", re.ASCII)
_FORMS: dict[DecimalMark, re.Pattern[str]] = {
    # Groups of two are India's: 1,23,456.00.
    "point": re.compile(r"(\d*|[1-9]\d{0,2}(?:[,'’ ]\d{2,3})*[,'’ ]\d{3})(?:\.(\d+))?"),
    "comma": re.compile(r"(\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,(\d+))?"),
}


class Numbers:
    """Reads one file's numbers. The cells that can mean only one thing show how to read the others."""

    def __init__(self, currency: str, mark: DecimalMark | None = None) -> None:
        self.currency = currency
        """Of the rows that name none."""

        self._mark = mark
        self._marks_seen: set[DecimalMark] = set()
        self._signs_seen: set[str] = set()
        self._in_doubt = self._settled = False
        # Most cells repeat an earlier one, and reading them is a third of an import's time.
        self._read = lru_cache(maxsize=20_000, typed=True)(self._read_anew)

    def settle(self) -> bool:
        """Weighs the whole file's evidence, and says whether some cells must be read again."""
        if self._mark is None and len(self._marks_seen) == 1:
            [self._mark] = self._marks_seen
        named = {self.currency if _fits(sign, self.currency) else _named(sign) for sign in self._signs_seen}
        if len(named) == 1:
            self.currency = named.pop() or self.currency
        self._settled = True
        self._read.cache_clear()
        return self._in_doubt

    def whole(self, cell: str) -> int:
        number, sign, _ = self._read(cell, None)
        if sign or number != int(number) or abs(number) >= 2**31:
            raise InputError("is not a whole number.")
        return int(number)

    def money(self, cell: str, currency: str = "", averaged: bool = False) -> Money:
        """`currency` is the row's own, if it names one. An `averaged` price may hold a part of a cent."""
        code = currency or self.currency
        number, sign, ambiguous = self._read(cell, decimal_places(code))
        money = Money.of(number, code)
        if ambiguous and not averaged and money.amount != number:
            raise InputError(f"has more decimals than {code}. If it means thousands, leave out the mark.")
        if sign and not currency:
            self._signs_seen.add(sign)
        if sign and not _fits(sign, code):
            self._doubt(f"is not an amount in {code}. Give bare numbers, and their currency in a column.")
        return money

    def _read_anew(self, cell: str, places: int | None) -> tuple[Decimal, str, bool]:
        """A number, the currency sign beside it, and whether it could have been read another way."""
        if isinstance(cell, Typed) and isinstance(cell.value, float):
            number, sign, ambiguous = Decimal(cell), "", False
        elif parts := _SIGNED.fullmatch(" ".join(cell.split())):
            around = parts[1] + parts[3].removesuffix(",-").removesuffix(".-")
            readings, sign = self._readings(parts[2]), around.strip(" +-−().,'")
            ambiguous = len(set(readings.values())) > 1
            number = self._choose(readings, places) if ambiguous else min(readings.values())
            number = -number if re.search(r"[-−(]", around) else number
        else:
            raise InputError("is not a number.")
        if not number.is_finite() or abs(number) >= LARGEST:
            raise InputError("is too large.")
        return number, sign, ambiguous

    def _readings(self, written: str) -> dict[DecimalMark, Decimal]:
        readings = {
            mark: Decimal(re.sub(r"\D", "", parts[1]) + "." + (parts[2] or "0"))
            for mark, form in _FORMS.items()
            if (parts := form.fullmatch(written))
        }
        if not readings:
            raise InputError("is not a number.")
        if len(readings) == 1:
            self._marks_seen.update(readings)
        return readings

    def _choose(self, readings: dict[DecimalMark, Decimal], places: int | None) -> Decimal:
        small, large = sorted(readings.values())
        if self._mark:
            return readings[self._mark]
        if self._settled and places in (0, 3):
            # Yen have no decimals, and dinars are always written with three.
            return small if places else large
        self._doubt(f"may be {small.normalize():f} or {large:.0f}. Add --decimal point or --decimal comma.")
        return large

    def _doubt(self, cause: str) -> None:
        if self._settled:
            raise InputError(cause)
        self._in_doubt = True


@cache
def _named(sign: str) -> str | None:
    """The currency that a sign stands for abroad."""
    if is_currency(sign.upper()):
        return sign.upper()
    return next((code for code, symbol in Locale("en").currency_symbols.items() if symbol == sign), None)


@cache
def _fits(sign: str, currency: str) -> bool:
    """Whether a currency is written so, abroad or at home: "$" is also Canada's, and "kr" Sweden's."""
    if _named(sign) == currency:
        return True
    homes = [
        land for land in get_global("territory_currencies") if currency in get_territory_currencies(land)
    ]
    return any(sign.casefold() == _symbol_in(land, currency) for land in homes)


def _symbol_in(land: str, currency: str) -> str:
    try:
        return get_currency_symbol(currency, Locale.parse(f"und_{land}")).strip(".").casefold()
    except (UnknownLocaleError, ValueError):
        return ""
