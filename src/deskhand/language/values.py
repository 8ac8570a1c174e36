"""Finds numbers, prices, dates, addresses and references in what people type."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache

from deskhand.language.language import Language, plain
from deskhand.language.patterns import any_of, entries
from deskhand.language.text import fold

_EMAIL = re.compile(r"(?<![\w.+'-])\w[\w.+'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_REFERENCE = re.compile(r"(?<![\w-])(?:[A-Za-z]{2,5}-|#)\d{3,12}\b")
_TOKEN = re.compile(r"-?\w+(?:[.,/:'\u202f-]\d+|(?<=\d)[^\W\d]+)*")
_SPACED = re.compile(r"(?<![\w.,-])\d{1,3}(?:[ \xa0\u202f]\d{3}){1,4}(?!\d)")
# Such as $, US$ and $US.
_SIGN = r"(?-i:(?:\b[A-Z]{1,2}(?=\$)|(?<=\d)[A-Z]{1,2}(?=\$))?[$€£¥](?:(?<=\$)[A-Z]{2}\b)?)"
# Where a language has no sign for a currency, the desk writes its code after a no-break space.
_CODE = r"(?<=\xa0)(?-i:[A-Z]{3})\b"
_LONGEST_PRICE = 40
_MULTIPLIERS = (100, 1000, 1_000_000)
_LONGEST_NUMBER_NAME = 4


@dataclass(frozen=True)
class Price:
    amount: Decimal
    span: tuple[int, int]

    sign: str
    """The currency's sign. Empty where it is named in a word."""


@dataclass(frozen=True)
class Number:
    value: Decimal
    before: str
    after: str
    """The word that follows, which often says what is being counted."""


def emails(text: str) -> list[str]:
    return _EMAIL.findall(text)


def numbered_street(language: Language) -> str:
    """A pattern for a house and a street whose kind comes last: "12 Elm Road", "350 5th Ave"."""
    return rf"\d+[a-z]?,? (?:\d*[^\W\d]+ ){{1,3}}{language.marker('street')}"


def without_emails(text: str) -> str:
    return _EMAIL.sub(" ", text)


def references(text: str) -> list[str]:
    """What look like the numbers of records, such as TKT-1042 and #5001."""
    return [found.upper() for found in _REFERENCE.findall(text)]


def prices(text: str, language: Language) -> list[Price]:
    """The sums of money in a text: $1,200.50, 1.200,50 €, 1 200,50 $US, 25 dollars."""
    found = []
    for each in _price_pattern(language).finditer(text):
        whole, cents = each["whole"] or each["whole_first"], each["cents"] or each["cents_first"]
        amount = Decimal(re.sub(r"\D", "", whole) + (f".{cents}" if cents else ""))
        found.append(Price(amount, each.span(), "".join(re.findall("[$€£¥]", each[0]))))
    return found


def opening_price(text: str, language: Language) -> Price | None:
    """The sum that a text begins with, where one is expected and so needs no sign."""
    for sign in ("", "$"):
        for price in prices(sign + text[:_LONGEST_PRICE], language)[:1]:
            if price.span[0] == 0:
                return Price(price.amount, (0, price.span[1] - len(sign)), "" if sign else price.sign)
    return None


def without_prices(text: str, language: Language) -> str:
    return _price_pattern(language).sub(" ", text)


@lru_cache(maxsize=64)
def _price_pattern(language: Language) -> re.Pattern[str]:
    # No price has three decimals, so its marks can be told apart whatever the writer's habit.
    marks = r".,\xa0\u202f" + " " * (" " in language.tables["notation"]["group_marks"])
    whole = rf"[1-9]\d{{0,2}}(?:[{marks}]\d{{3}}){{1,4}}(?!\d)|\d{{1,15}}"
    return re.compile(
        rf"{_SIGN}\s?(?P<whole>{whole})(?:[.,](?P<cents>\d{{1,2}})(?!\d))?"
        rf"|(?<![\w#])(?<!\w-)(?P<whole_first>{whole})(?:[.,](?P<cents_first>\d{{1,2}}))?"
        rf"\s?(?:{_SIGN}(?!\s?\d)|{_CODE}|{language.marker('currency').removeprefix(chr(92) + 'b')})",
        re.I,
    )


def numbers(text: str, language: Language) -> list[Number]:
    """The numbers in a text, in figures or in words. Dates, times and references are not numbers."""
    tokens, found, at = ["", *_tokens(text, language), ""], [], 1
    while at < len(tokens) - 1:
        value, end = number_at(tokens, at, language)
        if value is not None:
            found.append(Number(value, tokens[at - 1], tokens[end]))
        at = end
    return found


def number_at(tokens: Sequence[str], at: int, language: Language) -> tuple[Decimal | None, int]:
    """The number that starts at one of some folded words, and where it ends. The last word must be empty."""
    value = _in_figures(tokens[at], language)
    return _in_words(tokens, at, language) if value is None else (value, at + 1)


def _tokens(text: str, language: Language) -> list[str]:
    marker = language.marker
    spaced = re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", fold(without_emails(text)))
    spaced = re.sub(
        rf"({marker('pointing')}(?: [^\W\d]+)?) {marker('stand_in')}(?! {marker('of')})", r"\1", spaced
    )
    if " " in language.tables["notation"]["group_marks"]:
        spaced = _SPACED.sub(lambda found: "".join(found[0].split()), spaced)
    return _TOKEN.findall(spaced)


def _in_figures(token: str, language: Language) -> Decimal | None:
    if not token[-1].isdigit():
        return None
    groups, decimals = (
        re.escape(language.tables["notation"][name]) for name in ("group_marks", "decimal_marks")
    )
    grouped = rf"[1-9]\d{{0,2}}(?:[{groups} ]\d{{3}}){{1,4}}"
    found = re.fullmatch(rf"(-?)({grouped}|\d{{1,15}})(?:[{decimals}](\d{{1,6}}))?", token)
    if found is None:
        return None
    return Decimal(found[1] + re.sub(r"\D", "", found[2]) + (f".{found[3]}" if found[3] else ""))


def _in_words(tokens: Sequence[str], start: int, language: Language) -> tuple[Decimal | None, int]:
    """The number that some words begin with, and where it ends."""
    named, parts, end = language.tables["numbers"]["cardinal"], list[int](), start
    while True:
        is_joined = bool(parts) and parts[-1] < 100 and language.has("joins_numbers", tokens[end])
        value, after = _named(tokens, end + is_joined, named)
        joined = None if value is None else _joined(parts, value)
        if joined is None:
            break
        parts, end = joined, after
    if not parts or (end == start + 1 and _is_an_article(tokens[start], tokens[end], language)):
        return None, start + 1
    return Decimal(sum(parts)), end


def _named(tokens: Sequence[str], start: int, named: Mapping[str, int]) -> tuple[int | None, int]:
    """A name may be several words, as "quatre vingt" is."""
    for end in range(min(start + _LONGEST_NUMBER_NAME, len(tokens) - 1), start, -1):
        if (name := " ".join(tokens[start:end])) in named:
            return named[name], end
    return None, start


def _joined(parts: list[int], value: int) -> list[int] | None:
    """A number's parts with one more word ("twenty five", "two hundred"), if that still makes one number."""
    if not parts:
        return [value]
    larger = [part for part in parts if part >= value]
    if value in _MULTIPLIERS and len(larger) < len(parts):
        return [*larger, sum(parts[len(larger) :]) * value]
    fits = parts[-1] >= 20 and parts[-1] % 10 ** len(str(value)) == 0
    return [*parts, value] if fits else None


def _is_an_article(word: str, after: str, language: Language) -> bool:
    """In "un reembolso", "un" counts nothing. In "un mes" and "solo una" it does."""
    if not (language.has("one", word) and language.terms(after)):
        return False
    return not any(language.has(marker, after) for marker in ("unit", "stars", "currency", "single"))


def ordinal(text: str, language: Language) -> int | None:
    """The place in a list that a text points at, as an index: 1 for "the second one", -1 for "the last"."""
    places: dict[str, int] = language.tables["numbers"]["ordinal"]
    found = {places[word] for word in plain(text).split() if word in places}
    return next(place - (place > 0) for place in found) if len(found) == 1 else None


def day(text: str, today: date, language: Language) -> date | None:
    """The date in a text. Where 01/02/2027 can be read two ways, it is not guessed."""
    if written := re.search(r"\b\d{1,4}([/.-])\d{1,2}\1\d{2,4}\b", text):
        return _written_day(written[0], today, language)
    said, calendar = plain(text), language.tables["calendar"]
    if named := _date_pattern(language).search(said):
        return _named_day(named, today, language)
    for expression, ahead in calendar["relative"].items():
        if re.search(rf"\b{expression}\b", said):
            return today + timedelta(days=ahead)
    for weekday, name in enumerate(calendar["weekdays"]):
        if f" {name} " in f" {said} ":
            return today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)
    return None


@lru_cache(maxsize=64)
def _months(language: Language) -> dict[str, int]:
    from babel.dates import get_month_names

    months = {
        plain(name): number
        for width in ("abbreviated", "wide")
        for number, name in get_month_names(width, locale=language.locale).items()
    }
    shortened = entries(language.tables["markers"]["month"])
    return {
        short: number for short in shortened for name, number in months.items() if name.startswith(short)
    } | months


def _days_in_words(language: Language) -> dict[str, int]:
    """Only where the day comes first: "may one" is no date."""
    named = language.tables["numbers"]["ordinal"] | language.tables["numbers"]["cardinal"]
    return {name: value for name, value in named.items() if 0 < value <= 31 and _is_day_first(language)}


@lru_cache(maxsize=64)
def _date_pattern(language: Language) -> re.Pattern[str]:
    month, ending, of = any_of(_months(language)), r"[^\W\d]{0,2}", language.marker("of")
    nth = any_of(_days_in_words(language))
    spelt = rf"(?P<spelt>(?:{nth} (?:{language.marker('joins_numbers')} )?)?{nth})"
    return re.compile(
        rf"\b(?:(?:(?P<day>\d{{1,2}}){ending}|{spelt})(?: {of})? (?P<month>{month})"
        rf"|(?P<month_first>{month})(?: {language.marker('definite')})? (?P<day_last>\d{{1,2}}){ending})\b"
        rf"(?:(?: {of})? (?P<year>\d{{4}})\b)?"
    )


def _named_day(named: re.Match[str], today: date, language: Language) -> date | None:
    month = _months(language)[named["month"] or named["month_first"]]
    if spelt := named["spelt"]:
        counted = numbers(spelt, language)
        nth = int(counted[-1].value) if counted else _days_in_words(language).get(spelt, 0)
    else:
        nth = int(named["day"] or named["day_last"])
    try:
        found = date(int(named["year"] or today.year), month, nth)
    except ValueError:
        return None
    if named["year"] or (month, nth) == (2, 29):
        return found
    # Without a year, the nearest such day is meant: "5 January", said in December, is next year's.
    return found.replace(year=found.year + round((today - found).days / 365))


@lru_cache(maxsize=64)
def _is_day_first(language: Language) -> bool:
    from babel.dates import get_date_format

    return get_date_format("short", language.locale).pattern.startswith("d")


def _written_day(written: str, today: date, language: Language) -> date | None:
    from dateutil import parser

    is_year_first = re.match(r"\d{4}", written) is not None
    orders = [False] if is_year_first else [True] if _is_day_first(language) else [False, True]
    try:
        readings = {
            parser.parse(written, default=datetime.combine(today, time()), dayfirst=first, fuzzy=True).date()
            for first in orders
        }
    except (ValueError, OverflowError):
        return None
    return readings.pop() if len(readings) == 1 else None
