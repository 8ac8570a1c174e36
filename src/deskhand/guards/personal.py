"""Finds personal data by its form, its check digits and what the writer calls it."""

import ipaddress
import re
from collections.abc import Collection, Iterator
from functools import cached_property

from deskhand.core.guarding import Place, Spot
from deskhand.guards.lexicon import Lexicon
from deskhand.language.labels import Labels
from deskhand.language.values import emails

KINDS = ("email", "phone", "iban", "bank_account", "national_id", "ip", "birth_date", "address", "postcode")

# Compiled at their first use, since a desk without a language model never needs them.
_IBAN = r"(?i)\b[A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?: [A-Z\d]{4}){2,7}(?: [A-Z\d]{1,3})?)\b"
_IP = r"(?<![^\W_]|\.)(?:\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)|(?<!:)(?:[\da-fA-F]{0,4}:){2,7}[\da-fA-F]{1,4})\b"
# The United States, the United Kingdom, Spain, France and Mexico.
_NATIONAL_ID = (
    r"(?<![\w-])(?:\d{3}-\d\d-\d{4}|[A-CEGHJ-PR-TW-Z]{2}(?: ?\d\d){3} ?[A-D]|(?:\d{8}|[XYZ]-?\d{7})-?[A-Z]"
    r"|[12] \d\d [01]\d \d[\dAB] \d{3} \d{3}(?: \d\d)?|[A-Z]{4}\d{6}[HM][A-Z]{5}\w\d)(?![\w-])"
)
_NUMBER = (
    r"(?<![\w$€£¥#/+-])(?<!\d[.,:])(?:\+|\(\+?(?=\d{1,4}\)))?\d{1,17}+"
    r"(?:(?:[ .-]|\) ?-?| ?\((?=\d{1,4}\)))\d{1,12}+){0,7}(?: ?(?:x|ext\.? ?)\d{1,6})?(?![\w/%€]|[,:]\d)"
)
_PHONE = (
    r"\+.*|(?:(?:00)?1[ .-])?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[ .-]\d{4}(?:\D+\d+)?|\(\d{2,4}\).*"
    r"|0\d(?:[ .-]\d\d){4}|0\d{1,4}(?:[ -]\d{2,6}){1,4}|[6-9]\d\d(?: \d\d){3}"
)
_DATE = r"\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-](?:19|20)\d\d"
_AMOUNT_OR_YEARS = r"[\d ]+\.\d\d|\d{4}-\d{4}"
_WRITTEN_DATE = r"\d\d?\w{0,2} (?:\w\w )?[^\W\d]{3,10},? (?:\w\w )?\d{4}|[^\W\d]{3,10} \d\d?\w{0,2},? \d{4}"
_DOCUMENT = r"(?<![\w-])[A-Za-z]{0,5}-?\d[\dA-Za-z-]{4,19}\b"
_POSTCODE = r"(?<![\w-])(?:\d{3,5}(?:[ -]\d{2,4})?|[A-Za-z]{1,2}\d[A-Za-z\d]? ?\d[A-Za-z][A-Za-z\d])\b"
_NAME = r"(?:[A-ZÀ-Þ][\w'’.-]{0,30}|\d{1,3}[a-z]{2})"
_PART = r"(?:[^\W\d_a-z][\w'’-]{0,30}+|\d{1,6}+[A-Za-z]?(?![\w/-]|[.,:]\d))(?![@:])"
_NAMES_AND_NUMBERS = rf"(?<![\w@.-]){_PART}(?:(?:\.(?= \d))?[ ,\n]{{1,8}}{_PART}){{1,15}}"


class PersonalData:
    def __init__(self, lexicon: Lexicon, kinds: Collection[str]) -> None:
        self._lexicon, self._kinds = lexicon, kinds

    def find(self, text: str, place: Place) -> list[Spot]:
        spots = list(_emails(text)) if "@" in text else []
        if re.search(r"\d", text):
            for finder in (_ibans, self._ips, self._named, self._national_ids, self._phones, self._addresses):
                spots += finder(text)
        return [spot for spot in spots if spot.kind in self._kinds]

    @cached_property
    def _labels(self) -> Labels:
        return Labels(each["guard_labels"] for each in self._lexicon.tables)

    def _is_a_record(self, text: str, at: int) -> bool:
        return self._labels.before(text, at) == ("record", True)

    def _ips(self, text: str) -> Iterator[Spot]:
        for found in re.finditer(_IP, text):
            if _is_ip(found[0]) and not self._is_a_record(text, found.start()):
                yield Spot(*found.span(), "ip")

    def _national_ids(self, text: str) -> Iterator[Spot]:
        for found in re.finditer(_NATIONAL_ID, text):
            if not self._is_a_record(text, found.start()):
                yield Spot(*found.span(), "national_id")

    def _named(self, text: str) -> Iterator[Spot]:
        """What could be anything, but for the words before it."""
        for pattern, kinds in (
            (rf"\b(?:{_DATE}|{_WRITTEN_DATE})\b", ["birth_date"]),
            (_NUMBER, ["national_id", "bank_account"]),
            (_DOCUMENT, ["national_id"]),
            (_POSTCODE, ["postcode"]),
        ):
            for found in re.finditer(pattern, text):
                label = self._labels.before(text, found.start())
                if label.is_direct and label.kind in kinds and (len(found[0]) > 5 or pattern is _POSTCODE):
                    yield Spot(*found.span(), label.kind)

    def _phones(self, text: str) -> Iterator[Spot]:
        for found in re.finditer(_NUMBER, text):
            digits = len(re.findall(r"\d", re.split(r"[ex]", found[0])[0]))
            if 7 <= digits <= 15 and self._is_phone(text, found, digits):
                yield Spot(*found.span(), "phone")

    def _is_phone(self, text: str, found: re.Match[str], digits: int) -> bool:
        number, label = found[0], self._labels.before(text, found.start())
        if re.match(rf"(?:{_DATE})\b", number) or (label.is_direct and label.kind != "phone"):
            return False
        if re.fullmatch(_AMOUNT_OR_YEARS, number) and not label.is_direct:
            return False
        is_called_one = label.kind == "phone" or self._labels.after(text, found.end()) == ("phone", True)
        if number.isdigit():
            return is_called_one and digits < 13
        return is_called_one or (re.fullmatch(_PHONE, number) is not None and digits > 7)

    def _addresses(self, text: str) -> Iterator[Spot]:
        yield from (Spot(*found.span(), "address") for found in self._address.finditer(text))
        # Streets abroad have too many forms. After "my address is", it is enough to be names and numbers.
        for found in re.finditer(_NAMES_AND_NUMBERS, text):
            is_mixed = re.search(r"\d", found[0]) and re.search(r"[^\W\d]{3}", found[0]) and " " in found[0]
            if is_mixed and self._labels.before(text, found.start()) == ("address", True):
                yield Spot(*found.span(), "address")

    @cached_property
    def _address(self) -> re.Pattern[str]:
        after, before, unit, particle = (
            self._lexicon.any_of("guard_places", name)
            for name in ("street_after", "street_before", "unit", "particle")
        )
        house, names = r"\d{1,5}[A-Za-z]?\b", rf"(?:(?:{particle} |[ld]['’]){{0,2}}{_NAME} ?){{1,4}}"
        street = (
            rf"{house},? (?:{_NAME} ){{1,3}}{after}|\d{{1,5}} (?:[a-z]{{3,20}} ){{1,2}}{self._plain_street}"
            rf"|{house},? {before}\.? {names}(?<![ .])|{before}\.? {names},? ?(?:n[º°o]\.? ?)?{house}"
        )
        code = r"(?:\d{5}|[A-Z]{1,2}\d\w? \d[A-Z]{2})\b"
        town = rf"(?:,? \d{{5}} {_NAME}(?<!\.)|, (?:{_NAME},? ){{1,3}}{code})?"
        return re.compile(rf"(?<![\w$€£#.,-])(?:{street})(?:\.?,? {unit}\.? ?#?\d\w{{0,4}})?{town}")

    @property
    def _plain_street(self) -> str:
        return self._lexicon.any_of("guard_places", "street_in_lower_case")


def _emails(text: str) -> Iterator[Spot]:
    end = 0
    for address in emails(text):
        start = text.index(address, end)
        end = start + len(address)
        # In JSON, the "n" of an escaped line break is no part of the address after it.
        yield Spot(start + (text[start - 1 : start + 1] == "\\n"), end, "email")


def _ibans(text: str) -> Iterator[Spot]:
    for found in re.finditer(_IBAN, text, re.ASCII):
        # The last groups may be the words that follow it.
        groups = found[0].split()
        for count in range(len(groups), 0, -1):
            code = "".join(groups[:count])
            if len(code) >= 15 and int("".join(str(int(char, 36)) for char in code[4:] + code[:4])) % 97 == 1:
                yield Spot(found.start(), found.start() + len(code) + count - 1, "iban")
                break


def _is_ip(text: str) -> bool:
    try:
        return bool(ipaddress.ip_address(text)) and len(text) > 6
    except ValueError:
        return False
