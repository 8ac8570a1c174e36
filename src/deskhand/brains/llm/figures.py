"""Finds the amounts, numbers, dates and links in a reply that its sources do not have.

A reply may be in another language than its source, so figures are compared by value, in any notation.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache

from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.text import fold
from deskhand.language.values import emails, numbers, prices, without_emails

_LINK = re.compile(
    r"(?<=\]\()[^)\s]{1,2000}|(?:[a-z]{2,10}://|www\.)[^\s<>()\[\]\"]{1,2000}"
    r"|(?<![\w.-])(?:[a-z0-9-]{2,63}\.){1,5}[a-z]{2,24}\b(?:/[^\s<>()\[\]\"]{0,2000})?"
)
_LIST_NUMBER = re.compile(r"(?m)^\s{0,8}(?:\*\*)?\d{1,2}[.)](?:\*\*)?\s")
_CODE = re.compile(
    r"(?<![\w-])(?=[\w-]{0,40}\d)[a-z]{1,20}-?\d[a-z0-9-]{0,40}|\b\d{1,20}[a-z]{1,9}\d[a-z0-9]{0,40}"
)
_FIGURE = r"\d{1,3}(?:[ '’]\d{3}){1,4}(?:[.,]\d{1,2})?(?!\d)|\d{1,30}(?:[.,]\d{1,6}){0,5}"
_TIME = re.compile(r"\b(\d\d?)[:h](\d\d)\b")
_ISO_DAY = re.compile(r"\b\d{4}-(\d\d)-(\d\d)")


def without_list_numbers(text: str) -> str:
    return _LIST_NUMBER.sub("", text)


def unbacked(reply: str, sources: str, languages: Sequence[Language]) -> Iterator[str]:
    reply, sources = (without_list_numbers(fold(text)).replace("*", "") for text in (reply, sources))
    yield from sorted(set(emails(reply)) - set(emails(sources)))
    reply = without_emails(reply)
    if links := _links(reply):
        yield from sorted(links - _links(sources) - _links(sources.replace("@", " ")) - _hosts(sources))
    reply = _LINK.sub(" ", reply)
    known_codes = {code.replace("-", "") for code in _CODE.findall(sources)}
    yield from (code.upper() for code in _CODE.findall(reply) if code.replace("-", "") not in known_codes)
    reply = _CODE.sub(" ", reply)
    # Sources are many times as long as a reply, so they are read only for the kinds of figure that it has.
    if re.search(r"\d", reply) or numbers(reply, languages[0]):
        yield from _amounts_lacking(reply, sources, languages)
        yield from _numbers_lacking(reply, sources, languages)
    if days := list(_days(reply, languages[0])):
        known_days = {day for language in languages for day, _ in _days(sources, language)}
        yield from (words for day, words in days if day not in known_days)


def _links(text: str) -> set[str]:
    return {
        re.sub(r"^(?:https?://)?(?:www\.)?", "", each.rstrip(".,;:!?'/`")) for each in _LINK.findall(text)
    }


def _hosts(text: str) -> set[str]:
    return {link.partition("/")[0] for link in _links(text)}


def _amounts_lacking(reply: str, sources: str, languages: Sequence[Language]) -> Iterator[str]:
    """ "$1" needs more than a 1 somewhere: a sum of that much, and in no other currency."""
    spoken, field = languages[0], "|".join(each.marker("money_field") for each in languages)
    known = {(price.amount, price.sign) for language in languages for price in prices(sources, language)}
    fields = re.findall(rf"(?:{field})\W{{1,5}}({_FIGURE})", sources.replace("_", " "))
    known |= {(value, "") for figure in fields for value in _values(figure)}
    for price in prices(reply, spoken):
        signs = {sign for amount, sign in known if amount == price.amount}
        if not signs or (price.sign and signs - {""} and price.sign not in signs):
            yield reply[slice(*price.span)]
    in_words = (each for each in numbers(reply, spoken) if spoken.has("currency", each.after))
    yield from (f"{each.value} {each.after}" for each in in_words if each.value not in dict(known))


def _numbers_lacking(reply: str, sources: str, languages: Sequence[Language]) -> Iterator[str]:
    known = {value for figure in re.findall(_FIGURE, sources) for value in _values(figure)}
    known |= {each.value for language in languages for each in numbers(sources, language)}
    # "18:00" may be told as "6 pm", and "9 am" as "9:00".
    known |= {Decimal(int(hour) % 12) for hour, _ in _TIME.findall(sources)}
    on_the_hour = _TIME.sub(lambda time: time[1] if time[2] == "00" else time[0], reply)
    yield from (figure for figure in re.findall(_FIGURE, on_the_hour) if not _values(figure) & known)
    # "One moment" and "two ways" count nothing that a source would.
    for each in numbers(reply, languages[0]):
        is_span = languages[0].has("unit", each.after) or languages[0].has("span", each.after)
        if is_span and each.value > 1 and each.value not in known:
            yield f"{each.value} {each.after}"


def _values(figure: str) -> set[Decimal]:
    """What it may stand for: "1.200" is twelve hundred in Spain."""
    bare = re.sub(r"[ '’]", "", figure)
    found = set()
    for group, point in ((",", "."), (".", ",")):
        if re.fullmatch(rf"(?:\d+|\d{{1,3}}(?:[{group}]\d{{3}})+)(?:[{point}]\d+)?", bare):
            found.add(Decimal(bare.replace(group, "").replace(point, ".")))
    return found or {Decimal(re.sub(r"\D", "", bare))}


def _days(text: str, language: Language) -> Iterator[tuple[tuple[object, ...], str]]:
    """Each day that a text names, in a form that is the same in every language, and its words."""
    said, months, calendar = plain(text), _months(language.code), language.tables["calendar"]
    month, nth = "|".join(months), r"(\d\d?)[a-z]{0,2}"
    for found in re.finditer(rf"\b{nth} (?:\w\w )?({month})\b|\b({month}) (?:\w{{3}} )?{nth}\b", said):
        yield (months[found[2] or found[3]], int(found[1] or found[4])), found[0]
    yield from (((int(each[1]), int(each[2])), each[0]) for each in _ISO_DAY.finditer(text))
    for place, name in enumerate(calendar["weekdays"]):
        if re.search(rf"\b{name}s?\b", said):
            yield ("weekday", place), name
    if promised := re.search(language.marker("tomorrow"), said):
        yield ("tomorrow",), promised[0]


@cache
def _months(code: str) -> dict[str, int]:
    from babel.dates import get_month_names

    return {
        plain(name): number
        for names in (get_month_names("wide", locale=code), get_month_names("abbreviated", locale=code))
        for number, name in names.items()
    }
