"""Finds numbers, dates, addresses and references in what people type."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from deskhand.language.language import Language, plain
from deskhand.language.text import fold

_EMAIL = re.compile(r"(?<![\w.+'-])\w[\w.+'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_REFERENCE = re.compile(r"(?<![\w-])(?:[A-Za-z]{2,5}-|#)\d{3,12}\b")
_DIGITS = re.compile(r"-?(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,6})?")
_TOKEN = re.compile(r"-?\w+(?:[.,/:'-]\d+|(?<=\d)[a-z]+)*")


@dataclass(frozen=True)
class Number:
    value: Decimal
    before: str
    after: str
    """The word that follows, which often says what is being counted."""


def emails(text: str) -> list[str]:
    return _EMAIL.findall(text)


def without_emails(text: str) -> str:
    return _EMAIL.sub(" ", text)


def references(text: str) -> list[str]:
    """What look like the numbers of records, such as TKT-1042 and #5001."""
    return [found.upper() for found in _REFERENCE.findall(text)]


def numbers(text: str, language: Language) -> list[Number]:
    """The numbers in a text, in figures or in words. Dates, times and references are not numbers."""
    named: dict[str, int] = language.tables["numbers"]["cardinal"]
    spaced = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", fold(without_emails(text)))
    spaced = re.sub(
        rf"({language.marker('pointing')}(?: [a-z]+)?) {language.marker('stand_in')}(?! of\b)", r"\1", spaced
    )
    tokens = ["", *_TOKEN.findall(spaced), ""]
    found: list[Number] = []
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if _DIGITS.fullmatch(token):
            found.append(Number(Decimal(token.replace(",", "")), before, after))
        elif token in named and before in named and (whole := _join(found[-1].value, named[token])):
            found[-1] = Number(whole, found[-1].before, after)
        elif token in named:
            found.append(Number(Decimal(named[token]), before, after))
    return found


def _join(first: Decimal, second: int) -> Decimal | None:
    """Two number words as one number ("twenty five", "two hundred"), if they make one."""
    if second >= 100 > first:
        return first * second
    return first + second if first >= 20 and first % (10 if second < 10 else 100) == 0 else None


def ordinal(text: str, language: Language) -> int | None:
    """The place in a list that a text points at, as an index: 1 for "the second one", -1 for "the last"."""
    places: dict[str, int] = language.tables["numbers"]["ordinal"]
    found = {places[word] for word in plain(text).split() if word in places}
    return next(place - (place > 0) for place in found) if len(found) == 1 else None


def day(text: str, today: date, language: Language) -> date | None:
    """The date in a text. One that can be read two ways, such as 01/02/2027, is not guessed."""
    said = plain(text)
    calendar = language.tables["calendar"]
    if written := re.search(r"\b\d{1,4}([/.-])\d{1,2}\1\d{2,4}\b", text):
        return _written_day(written[0], today)
    month, nth = language.marker("month"), r"\d{1,2}[a-z]{0,2}"
    if named := re.search(rf"\b(?:{nth}(?: \w\w)? {month}|{month}(?: \w{{3}})? {nth})\b(?: \d{{4}})?", said):
        return _written_day(named[0], today)
    for expression, ahead in calendar["relative"].items():
        if re.search(rf"\b{expression}\b", said):
            return today + timedelta(days=ahead)
    for weekday, name in enumerate(calendar["weekdays"]):
        if name in said.split():
            return today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)
    return None


def _written_day(written: str, today: date) -> date | None:
    from dateutil import parser

    year_first = re.match(r"\d{4}", written) is not None
    try:
        readings = {
            parser.parse(written, default=datetime.combine(today, time()), dayfirst=first, fuzzy=True).date()
            for first in (False, not year_first)
        }
    except (ValueError, OverflowError):
        return None
    if len(readings) > 1:
        return None
    found = readings.pop()
    if re.search(r"\d{4}|[/.-]", written):
        return found
    # Without a year, the nearest such day is meant: "5 January", said in December, is next year's.
    years = round((today - found).days / 365)
    return found if (found.month, found.day) == (2, 29) else found.replace(year=found.year + years)
